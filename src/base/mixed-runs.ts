/** The runs of one commit's tests on the other's code. Each runs as few tests as will give the whole suite's results. */
import type { Changes } from '../changes/changes.ts';
import { refsToNewTests } from '../changes/new-tests.ts';
import { durationOf, type Evidence } from '../evidence/evidence.ts';
import type { Job } from '../job/job.ts';
import { subtract } from '../results/lists.ts';
import { allIds, type Results } from '../results/results.ts';
import { SLOW_SUITE_MS } from '../runners/selection.ts';
import { onlyFiles, onlyTests } from '../suite/some-tests.ts';
import type { Outcome, RunVariant, Variant } from '../suite/variants.ts';
import { lazyTestCode } from './suite-change.ts';
import { hasNewCode } from './test-code/find.ts';
import { isWrittenIn, touchedFiles, withUntouched, withUntouchedAtBase } from './untouched-tests.ts';

export interface Comparing {
  job: Job;
  changes: Changes;
  main: Evidence;
  run: RunVariant;
}

/** `variant` is what was really run. */
export type MixedOutcome = Outcome & { variant: Variant };

export async function runOldTests(comparing: Comparing, whole: Variant, base: Results): Promise<MixedOutcome> {
  const { job, changes, main } = comparing;
  const touched = touchedFiles(changes, 'before');
  const some = touched && (await onlyFiles(job, whole, touched.paths));
  return runSomeOrAll(comparing, some, whole, (own) => withUntouched(own, { base, head: main.results, changes }));
}

export async function runOnOldCode(comparing: Comparing, whole: Variant, base?: Results): Promise<MixedOutcome> {
  const { job, changes, main, run } = comparing;
  const touched = base && touchedFiles(changes, 'after');
  const some = touched && (await onlyFiles(job, whole, touched.paths));
  if (!some) return { ...(await run(whole)), variant: whole };
  const runs = { base, head: main.results, changes };
  const code = lazyTestCode(runs)();
  const written = touched.isOnlyTests ? await runWrittenTests(comparing, whole, touched.paths) : undefined;
  if (written && !written.results) return written;
  const results = written && withUntouchedAtBase(written.results, runs, (id) => hasNewCode(id, code));
  if (results && subtract(allIds(main.results), allIds(results)).length === 0) return { ...written, results };
  return runSomeOrAll(comparing, some, whole, (own) =>
    withUntouchedAtBase(own, runs, (id) => isWrittenIn(code.after, id)),
  );
}

async function runSomeOrAll(
  { run }: Comparing,
  some: Variant | undefined,
  whole: Variant,
  complete: (own: Results) => Results | undefined,
): Promise<MixedOutcome> {
  if (some) {
    const outcome = await run(some);
    if (outcome.isUnsound || outcome.hasHung) return { ...outcome, variant: some };
    const results = outcome.results && complete(outcome.results);
    if (results) return { results, failures: outcome.failures ?? [], durationMs: outcome.durationMs, variant: some };
  }
  // With no results, the command may just not run those files, and so have had nothing to report.
  return { ...(await run(whole)), variant: whole };
}

/**
 * In a slow suite, runs only the tests that the PR adds to these files or edits there. Undefined if one may have failed
 * for want of the tests before it.
 */
export async function runWrittenTests(
  { job, changes, main, run }: Comparing,
  whole: Variant,
  paths: readonly string[],
): Promise<MixedOutcome | undefined> {
  if (job.shard || durationOf(main) < SLOW_SUITE_MS) return undefined;
  const tests = changes.tests.filter(({ path }) => paths.includes(path)).flatMap(refsToNewTests);
  const variant = tests.some(({ name }) => name) && (await onlyTests(job, whole, tests));
  if (!variant) return undefined;
  const outcome = await run(variant);
  if (outcome.isUnsound || outcome.hasHung) return { ...outcome, variant };
  const failed = outcome.results?.failed;
  // A row for a file that did not load does not say which of the other tests would have run.
  if (!failed || subtract(failed, main.results.passed).length > 0) return undefined;
  if (failed.length === 0) return { ...outcome, variant };
  const label = "The same tests on the PR's code";
  const control = await onlyTests(job, { ...whole, label, commit: changes.head }, tests);
  const { results, durationMs = 0 } = (control && (await run(control))) ?? {};
  const isSound = results && subtract(failed, results.passed).length === 0;
  return isSound ? { ...outcome, variant, durationMs: outcome.durationMs + durationMs } : undefined;
}
