import { isAbsolute, resolve } from 'node:path';
import type { Reports } from '../evidence/receipt.ts';
import type { TrackedFiles } from '../git/tracked.ts';
import { commandOptions, type Job } from '../job/job.ts';
import { type CommandOptions, type Exit, runCommand } from '../os/command.ts';
import type { FileDigest } from '../os/digest.ts';
import { findFiles } from '../os/find.ts';
import { withTightHeap } from '../os/heap.ts';
import { Meter, type Usage } from '../os/usage.ts';
import type { Policy } from '../policy/policy.ts';
import { findRetried } from '../reports/attempts.ts';
import { type Highlights, KEPT_FLAKY } from '../reports/highlights.ts';
import { REPORT_LIMITS } from '../reports/limits.ts';
import { type ReportSource, type ReportsRead, readReports } from '../reports/read.ts';
import { withoutSecrets } from '../reports/secrets.ts';
import { idMasker, viewResults } from '../results/masks.ts';
import { type Results, settleResults } from '../results/results.ts';
import type { Command } from '../text/command-line.ts';
import { CannotCheck } from '../text/errors.ts';
import { number } from '../text/wording.ts';
import { CacheHits, signsOfCache } from './cache-signs.ts';
import { hideSecretsInReports } from './hide-secrets.ts';
import { locator } from './locate.ts';
import { type Bystanders, findNewReports, sourceAt } from './report-files.ts';
import { planTasks, type TaskPlan } from './tasks/plan.ts';

/** One run of the test command, with the reports that it wrote. */
export interface TestRun extends Exit {
  startedAt: string;
  finishedAt: string;
  results: Results;
  /** The same before any mask and with their earlier spellings, volatile tests included. */
  unmasked: Results;
  highlights: Highlights;
  reports: Reports;
  reportFiles: FileDigest[];
  /** Every report that it wrote, even past a limit. */
  written: string[];
  /** A report that could not be rewritten still holds a secret on disk. It was read and hashed without it. */
  hasUnhidden: boolean;
  usage: Usage;
  taskScopes: TaskPlan['scopes'];
}

/** The reports that the main run wrote, and what it took of the machine. */
export interface MainRunSize {
  reports: readonly string[];
  usage: Usage;
}

/** How a run of broken code is held in. */
export interface Restraints extends Pick<CommandOptions, 'launcher'> {
  /** Where the launcher keeps what is written to a path. */
  pathOf?: (path: string) => string;
  limitedBy?: MainRunSize | undefined;
}

/** Runs the command and reads its reports. Move the old ones away first. */
export async function runTests(
  job: Job,
  tracked: TrackedFiles,
  bystanders: Bystanders,
  restraints: Restraints = {},
): Promise<TestRun> {
  const { pathOf = (path) => path } = restraints;
  const root = pathOf(job.repository.root);
  const plan = await planTasks(job, commandOf(job), tracked, restraints.limitedBy !== undefined);
  const startedAt = new Date().toISOString();
  const { exit, hits, peak } = await runWatched(job, plan, root, restraints);
  const finishedAt = new Date().toISOString();

  const globs = job.policy.report.map((glob) => (isAbsolute(glob) ? pathOf(glob) : glob));
  const matches = findFiles(root, job.policy.directory, globs);
  const { written, passedOver } = findNewReports(root, matches, tracked, bystanders);
  const withSecrets = new Set(
    await hideSecretsInReports(
      job,
      written.map((path) => resolve(root, path)),
    ),
  );
  const sources = written.map((path) =>
    withSecrets.has(resolve(root, path))
      ? { path, read: () => withoutSecrets(sourceAt(root, path).read(), job.secrets.finder) }
      : sourceAt(root, path),
  );
  const read = readWithinLimit(job, tracked, sources);
  const usage = { ...peak, output: read.files.reduce((sum, { bytes }) => sum + bytes, peak.output) };
  const { retries } = job.policy;
  const retried = retries && exit.exitCode === 0 ? findRetried(sources, job.repository.root, read.tests.failed) : [];
  const unmasked = settleResults(read.tests, retries, retried);
  const results = viewResults(unmasked, job.policy);
  const highlights = settleHighlights(read, unmasked, job.policy);
  const reports = {
    paths: read.files.map(({ path }) => path),
    unreadable: read.unreadable,
    short: read.short,
    passedOver,
    ...signsOfCache(job, { origins: read.origins, hits, startedAt, tests: plan.tests, tracked }),
    ...(plan.affected && { affected: plan.affected }),
  };
  return {
    ...exit,
    startedAt,
    finishedAt,
    results,
    unmasked,
    highlights,
    reports,
    reportFiles: read.files,
    written,
    hasUnhidden: withSecrets.size > 0,
    usage,
    taskScopes: plan.scopes,
  };
}

/** `root` is where the run's writes to the checkout land. */
async function runWatched(
  job: Job,
  { command, env }: TaskPlan,
  root: string,
  { launcher, limitedBy }: Restraints,
): Promise<{ exit: Exit; hits: CacheHits; peak: Usage }> {
  const hits = new CacheHits();
  const meter = new Meter(root, limitedBy?.reports);
  const exit = await runCommand(command, {
    ...commandOptions(job),
    env: { ...job.env, ...env },
    launcher,
    watch: (bytes) => {
      hits.add(bytes);
      meter.countPrinted(bytes);
    },
    whyStop: () => (limitedBy ? meter.excessOver(limitedBy.usage) : void meter.sample()),
  });
  return { exit, hits, peak: meter.peak };
}

/** Past the limit on their number, none is read. */
function readWithinLimit(job: Job, tracked: TrackedFiles, all: ReportSource[]): ReportsRead {
  const read = (sources: ReportSource[]): ReportsRead =>
    withTightHeap(() => readReports(sources, job.repository.root, locator(job, tracked)));
  if (all.length <= REPORT_LIMITS.files) return read(all);
  const reason = `is past the limit of ${number(REPORT_LIMITS.files)} report files`;
  return { ...read([]), unreadable: [{ path: String(job.policy.report), reason }] };
}

/** Brings the highlights into line with the results, after `retries`, `mask` and `volatile`. */
function settleHighlights({ tests, highlights }: ReportsRead, unmasked: Results, policy: Policy): Highlights {
  const [failed, masked] = [new Set(unmasked.failed), idMasker(policy.mask)];
  // With `retries`, a failure that did not stay one was a flaky attempt.
  const recovered = tests.failed.filter((id) => !failed.has(id)).slice(0, KEPT_FLAKY);
  return {
    ...highlights,
    failures: highlights.failures.filter(({ id }) => failed.has(id)).map((each) => ({ ...each, id: masked(each.id) })),
    flaky: [...new Set([...highlights.flaky, ...recovered].map(masked))],
  };
}

export function commandOf({ policy, policySource }: Job): Command {
  if (policy.command) return policy.command;
  throw new CannotCheck(
    `There is no test command. Put \`command:\` in ${policySource.path} (\`receipt-check init\` writes one), or give it after \`--\` or as the Action's \`command\` input.`,
  );
}
