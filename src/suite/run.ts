import { isAbsolute, resolve } from 'node:path';
import type { Reports } from '../evidence/receipt.ts';
import type { TrackedFiles } from '../git/tracked.ts';
import { commandOptions, type Job } from '../job/job.ts';
import { type CommandOptions, type Exit, runCommand } from '../os/command.ts';
import type { FileDigest } from '../os/digest.ts';
import { entryAt, readPieces, stampsOf, writeStamp } from '../os/files.ts';
import { findFiles } from '../os/find.ts';
import { withTightHeap } from '../os/heap.ts';
import { Meter, type Usage } from '../os/usage.ts';
import type { Policy } from '../policy/policy.ts';
import { findRetried } from '../reports/attempts.ts';
import { type Highlights, KEPT_FLAKY } from '../reports/highlights.ts';
import { REPORT_LIMITS } from '../reports/limits.ts';
import { looksLikeReport, type ReportSource, type ReportsRead, readReports } from '../reports/read.ts';
import { withoutSecrets } from '../reports/secrets.ts';
import { subtract } from '../results/lists.ts';
import { idMasker, viewResults } from '../results/masks.ts';
import { type Results, settleResults } from '../results/results.ts';
import type { Command } from '../text/command-line.ts';
import { CannotCheck } from '../text/errors.ts';
import { number } from '../text/wording.ts';
import { CacheHits, signsOfCache } from './cache-signs.ts';
import { hideSecretsInReports } from './hide-secrets.ts';
import { locator } from './locate.ts';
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

/** The matches of `report` that were there before a run and were left alone, by how they were last written. */
export type Bystanders = Map<string, string | undefined>;

const MOST_PASSED_OVER = 20;

/** The untracked reports that are there now. They must be moved away, so that only what the next run writes can count. */
export function findOldReports(job: Job, tracked: TrackedFiles): { old: string[]; bystanders: Bystanders } {
  const { root } = job.repository;
  const matches = findReports(job).filter((match) => !tracked.has(match));
  // A runner that crashed leaves an empty one.
  const old = matches.filter(
    (path) => entryAt(resolve(root, path))?.size === 0 || looksLikeReport(sourceAt(root, path)),
  );
  return { old, bystanders: stampsOf(root, subtract(matches, old)) };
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

/** The matches of `report` that the run wrote, and why the first of the others do not count. */
function findNewReports(
  root: string,
  matches: readonly string[],
  tracked: TrackedFiles,
  bystanders: Bystanders,
): { written: string[]; passedOver: Reports['passedOver'] } {
  const isUntouched = (path: string): boolean =>
    bystanders.has(path) && bystanders.get(path) === writeStamp(resolve(root, path));
  const written: string[] = [];
  const passedOver: Reports['passedOver'] = [];
  for (const path of matches) {
    if (tracked.has(path))
      passedOver.push({ path, reason: 'is committed, so it never counts: untrack it with git rm --cached' });
    else if (isUntouched(path)) passedOver.push({ path, reason: 'is no test report, and this run did not write it' });
    else written.push(path);
  }
  return { written, passedOver: passedOver.slice(0, MOST_PASSED_OVER) };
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

export function findReports({ repository, policy }: Job): string[] {
  return findFiles(repository.root, policy.directory, policy.report);
}

function sourceAt(root: string, path: string): ReportSource {
  return { path, read: () => readPieces(resolve(root, path)) };
}

export function commandOf({ policy, policySource }: Job): Command {
  if (policy.command) return policy.command;
  throw new CannotCheck(
    `There is no test command. Put \`command:\` in ${policySource.path} (\`receipt-check init\` writes one), or give it after \`--\` or as the Action's \`command\` input.`,
  );
}
