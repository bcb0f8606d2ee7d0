import { basename, join } from 'node:path';
import { dirtyChanges } from '../checkout/dirty.ts';
import type { Evidence } from '../evidence/evidence.ts';
import {
  copyOfReport,
  keepReports,
  makeIgnoredFolder,
  PREVIOUS_REPORTS,
  RESULTS_FILE,
  refuseUnsafeFolder,
  resetEvidence,
  saveResults,
  UNMASKED_FILE,
} from '../evidence/folder.ts';
import { filesOfLastRun } from '../evidence/load.ts';
import { resultsPath } from '../evidence/paths.ts';
import type { Readings } from '../evidence/readings.ts';
import { type CheckRun, type Receipt, settingsOf } from '../evidence/receipt.ts';
import { treeOf } from '../git/objects.ts';
import {
  pendingTree,
  type Snapshot,
  statusLine,
  takeSnapshot,
  type WholeSnapshot,
  withOnlyANewMode,
} from '../git/status.ts';
import type { Job } from '../job/job.ts';
import { vetSecrets } from '../job/vet.ts';
import { rewrittenSince, stampsOf } from '../os/files.ts';
import type { Usage } from '../os/usage.ts';
import { countResults, findTest } from '../results/results.ts';
import { formatCommand } from '../text/command-line.ts';
import { plural } from '../text/wording.ts';
import { runChecks } from './checks.ts';
import { hideSecretsInReports } from './hide-secrets.ts';
import { type Bystanders, findOldReports, moveOldReports, putBackReports } from './report-files.ts';
import { commandOf, runTests, type TestRun } from './run.ts';

/** How things stood just before the main run. */
export interface Start {
  before: Snapshot;
  /** The old reports that were moved aside. */
  moved: string[];
  bystanders: Bystanders;
  /** The tree that committing everything would give, if the tree is dirty. */
  pendingTree: string | undefined;
  /** A status line stays the same however a dirty file is edited. Its times do not. */
  dirtyStamps: Map<string, string | undefined>;
}

/** Looks at the tree, and clears away the last receipt and old reports. */
export async function prepareMainRun(job: Job): Promise<Start> {
  const { repository, folder, log } = job;
  // With no command, this refuses before the last evidence is cleared.
  commandOf(job);
  log.step('Checking the tree');
  const snapshot = job.arrival?.snapshot ?? (await lookAtTree(job));
  await vetSecrets(job, snapshot.head);
  refuseUnsafeFolder(folder, snapshot.tracked);
  const lastRun = filesOfLastRun(folder);
  resetEvidence(folder);
  const own = `${basename(folder)}/`;
  const before = { ...snapshot, changes: snapshot.changes.filter(({ path }) => !path.startsWith(own)) };
  const { old: moved, bystanders } = findOldReports(job, before.tracked);
  await moveOldReports(job, moved, lastRun);
  if (moved.length > 0) log.note(`Moved ${plural(moved.length, 'old report')} to ${own}${PREVIOUS_REPORTS}/.`);
  const dirty = dirtyChanges(job, before.changes, moved);
  const mayBeCommitted = dirty.length > 0 && dirtyChanges(job, job.arrival?.setAside ?? [], []).length === 0;
  const pending = mayBeCommitted ? await pendingTree(repository, before.tracked, dirty) : undefined;
  const dirtyStamps = stampsOf(
    repository.root,
    dirty.map(({ path }) => path),
  );
  return { before, moved, bystanders, pendingTree: pending, dirtyStamps };
}

export interface MainRun extends TestRun {
  checks: CheckRun[];
}

/** The checks come once the reports are read and saved, so that nothing they write can count as one. */
export async function makeMainRun(job: Job, { before, bystanders }: Start): Promise<MainRun> {
  const { repository, folder } = job;
  const { directory } = job.policy;
  job.log.step(`Running ${formatCommand(commandOf(job))}${directory === '.' ? '' : ` in ${directory}`}`);
  const run = await runTests(job, before.tracked, bystanders);
  // The command may have cleaned the tree, our folder included.
  refuseUnsafeFolder(folder, before.tracked);
  makeIgnoredFolder(folder);
  const copies = new Map(run.reports.paths.map((path) => [path, copyOfReport(folder, job.secrets.hide(path))]));
  keepReports(repository.root, copies);
  if (run.hasUnhidden) await hideSecretsInReports(job, [...copies.values()]);
  const checks = await runChecks(job);
  if (checks.length > 0) await putBackReports(job, run);
  return { ...run, checks };
}

/** The extra runs need to know which ignored files the main run added. */
function lookAtTree({ repository }: Job): Promise<WholeSnapshot> {
  return takeSnapshot(repository, { listsIgnored: true });
}

/** The main run as evidence, with how the tree was before and after it. */
export interface Recorded {
  evidence: Evidence;
  before: Snapshot;
  after: WholeSnapshot;
  usage: Usage;
  taskScopes: TestRun['taskScopes'];
}

/** Looks at the tree again, and saves the results. The receipt is not written yet. */
export async function describeMainRun(job: Job, start: Start, run: MainRun, readings: Readings): Promise<Recorded> {
  const { repository, policy, folder } = job;
  const { before } = start;
  job.log.step('Writing the receipt');
  // A probe may have cleaned the tree too.
  refuseUnsafeFolder(folder, before.tracked);
  makeIgnoredFolder(folder);
  const [after, tree] = await Promise.all([lookAtTree(job), treeOf(repository, before.head)]);
  const results = { path: resultsPath(policy.name), ...saveResults(join(folder, RESULTS_FILE), run.results) };
  const lines = ({ changes }: Snapshot): string[] =>
    dirtyChanges(job, [...(job.arrival?.setAside ?? []), ...changes], [...start.moved, ...run.written]).map(statusLine);
  const unmasked = run.unmasked === run.results ? undefined : run.unmasked;
  const modeOnly = withOnlyANewMode(repository, after.changes);
  const receipt: Receipt = {
    version: 1,
    head: before.head,
    tree,
    headAfter: after.head,
    pendingTree: (rewrittenSince(repository.root, start.dirtyStamps).length === 0 && start.pendingTree) || null,
    porcelain: { before: lines(before), after: lines(after) },
    ...(modeOnly.length > 0 && { modeOnly }),
    command: commandOf(job),
    exitCode: run.exitCode,
    stopped: run.stopped,
    stoppedBy: run.stoppedBy,
    startedAt: run.startedAt,
    finishedAt: run.finishedAt,
    task: job.task ?? null,
    shard: job.shard ?? null,
    tests: countResults(run.results),
    files: [...run.reportFiles, results],
    unmaskedSha256: unmasked && saveResults(join(folder, UNMASKED_FILE), unmasked).sha256,
    reports: run.reports,
    ...(run.checks.length > 0 && { checks: run.checks }),
    settings: settingsOf(policy),
    overridden: job.policySource.overridden,
    // A mistyped `--fixes` is refused when the run is judged. It must not stick to the run.
    declared: {
      ...job.declared,
      fixes: job.declared.fixes.flatMap((part) => findTest(run.results, part) ?? []),
    },
    comparison: null,
    ...readings,
  };
  const evidence: Evidence = {
    origin: 'this-run',
    folder,
    receipt,
    results: run.results,
    unmasked,
    extra: {},
    highlights: run.highlights,
    damage: [],
  };
  return { evidence, before, after, usage: run.usage, taskScopes: run.taskScopes };
}

/** The job of the extra runs. Results that are stored for a commit are those of every package, or else of unknown ones. */
export function afterMainRun(job: Job, { evidence, taskScopes }: Recorded): Job {
  return { ...job, taskScopes, ...(evidence.receipt.reports.affected && { baseResults: undefined, cache: undefined }) };
}
