import { resolve } from 'node:path';
import { Refusal } from '../checkout/refusal.ts';
import { Switch } from '../checkout/switch.ts';
import type { Reports } from '../evidence/receipt.ts';
import { takeSnapshot } from '../git/status.ts';
import { listTracked } from '../git/tracked.ts';
import type { Job } from '../job/job.ts';
import type { CommandOptions } from '../os/command.ts';
import { remove } from '../os/files.ts';
import { Meter } from '../os/usage.ts';
import type { Failure } from '../reports/highlights.ts';
import { subtract } from '../results/lists.ts';
import type { Results } from '../results/results.ts';
import { CannotCheck } from '../text/errors.ts';
import { whyNoResults, whyNotWhole } from './incomplete.ts';
import type { Leftovers } from './leftovers.ts';
import { findOldReports } from './report-files.ts';
import { type MainRunSize, runTests, type TestRun } from './run.ts';
import { cutShort, TreeGuard } from './tree-guard.ts';

/** Another tree to run the suite on. Every kind of extra run is one of these. */
export interface Variant {
  /** Names it in the log. */
  label: string;
  commit: string;
  timeoutMs: number;
  /** Its results are to stand for the whole suite, as the base's do. A run that may have stopped early gives none. */
  mustBeWhole?: boolean;
  probing?: Probing | undefined;
  /** What its tests run with, in place of the job's own. */
  under?: Surroundings;
}

/**
 * For code with probes or breaks in it. The run goes on from the main run's build, may take little more of the machine
 * than that run did, and leaves no report behind.
 */
export interface Probing {
  runsSetup: boolean;
  /** When it is ended, however far it has got. */
  deadline: number;
}

export type Surroundings = Pick<Job, 'policy' | 'env' | 'log'>;

/** Results, or why there are none. */
export type Outcome = Result & { durationMs: number };
/** A run that ran out of time, or printed without end, has hung. */
export type Result = (Found | NotFound) & { hasHung?: boolean };
type Found = { results: Results; reports?: Reports; failures?: Failure[]; problem?: never; isUnsound?: never };
/** `isUnsound` says that the run could not be made or believed, as opposed to the suite giving no report on that tree. */
type NotFound = { results?: never; reports?: never; failures?: never; problem: string; isUnsound?: boolean };
export type RunVariant = (variant: Variant) => Promise<Outcome>;

/** Makes each run in a switch of its own. */
export function oneByOne(job: Job, leftovers: Leftovers): RunVariant {
  return (variant) => inOneSwitch(job, [variant.commit], leftovers, (run) => run(variant));
}

/** `withVariants`, but where the checkout allows no switch, each run says so. */
export async function inOneSwitch<T>(
  job: Job,
  commits: readonly string[],
  leftovers: Leftovers,
  work: (run: RunVariant) => Promise<T>,
): Promise<T> {
  try {
    return await withVariants(job, commits, leftovers, work);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return work(async () => ({ ...unsound(error.message), durationMs: 0 }));
  }
}

/** For `work` that picks each variant as it goes. `commits` must have all the submodules that the variants will. */
export async function withVariants<T>(
  job: Job,
  commits: readonly string[],
  leftovers: Leftovers,
  work: (run: RunVariant) => Promise<T>,
): Promise<T> {
  const { inTheWay: moveAside, recorded: preserve } = leftovers;
  const plan = {
    purpose: 'base',
    commits,
    moveAside,
    preserve,
    runsSetup: true,
    freshSnapshot: leftovers.takeSnapshot(),
  } as const;
  return Switch.make(job, plan, (checkout) =>
    work(async (variant) => {
      job.log.step(`Extra run: ${variant.label}`, { isProgress: variant.probing !== undefined });
      const start = Date.now();
      return { ...(await runAt(job, checkout, variant, leftovers)), durationMs: Date.now() - start };
    }),
  );
}

export const unsound = (problem: string): NotFound => ({ problem, isUnsound: true });

async function runAt(job: Job, checkout: Switch, variant: Variant, leftovers: Leftovers): Promise<Result> {
  const { commit, mustBeWhole, probing, under = job } = variant;
  const setupOptions = probing && limitsOfSetup({ ...job, ...under }, probing, job.repository.root, leftovers);
  let guard: TreeGuard;
  try {
    const failure = await checkout.visit(commit, probing && { runsSetup: probing.runsSetup, setupOptions });
    if (failure) return { problem: failure };
    guard = new TreeGuard({ ...job, ...under }, checkout, commit, leftovers.generated);
  } catch (error) {
    job.signal.throwIfAborted();
    if (!(error instanceof CannotCheck)) throw error;
    return unsound(error.message);
  }
  const before = checkout.hasRunSetup && guard.disturbance(await takeSnapshot(job.repository));
  if (before) return unsound(before);

  const tracked = await listTracked(job.repository);
  const { old, bystanders } = findOldReports(job, tracked);
  checkout.rescueReports(old);
  const limited = { ...job, ...under, policy: { ...under.policy, timeout: timeLeft(variant) } };
  const run = await runTests(limited, tracked, bystanders, { limitedBy: probing && leftovers });
  if (probing)
    for (const path of subtract(run.written, [...bystanders.keys()])) remove(resolve(job.repository.root, path));
  checkout.rescueReports(findOldReports(job, tracked).old);
  const doubt = cutShort(run) ?? guard.disturbance(await checkout.snapshotAfterRun()) ?? guard.missingSubmodule(run);
  return doubt ? unsound(doubt) : outcomeOf(run, mustBeWhole ? leftovers.usualReports : undefined);
}

export function timeLeft({ timeoutMs, probing }: Pick<Variant, 'timeoutMs' | 'probing'>): number {
  return Math.max(1, Math.min(timeoutMs, (probing?.deadline ?? Infinity) - Date.now()));
}

/** `setup` may run broken code too, so it is held in as the tests are. It writes to `folder`. */
export function limitsOfSetup(
  { env, log, policy }: Job,
  probing: Probing,
  folder: string,
  { usage }: MainRunSize,
): Partial<CommandOptions> {
  const meter = new Meter(folder);
  const timeoutMs = timeLeft({ timeoutMs: policy.timeout, probing });
  return { env, output: log.output, timeoutMs, whyStop: () => meter.excessOver(usage) };
}

/** What a run that can be believed has shown. With `usualReports`, it must have run the whole suite to show anything. */
export function outcomeOf(run: TestRun, usualReports?: readonly string[]): Result {
  const { stoppedBy, reports, highlights } = run;
  const problem = whyNoResults(run) ?? (usualReports && whyNotWhole(run, usualReports));
  if (!problem) return { results: run.results, reports, failures: highlights.failures };
  // Memory and disk are measured over the whole machine, so another program may have taken them.
  if (stoppedBy === 'memory' || stoppedBy === 'disk') return unsound(problem);
  return { problem, hasHung: stoppedBy === 'time' || stoppedBy === 'output' };
}
