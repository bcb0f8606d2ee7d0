/** One failure of an old test could be chance, so the base's tests run again before it is held against the PR. */
import { durationOf } from '../evidence/evidence.ts';
import type { Policy } from '../policy/policy.ts';
import { intersect, subtract } from '../results/lists.ts';
import { allIds, type Results } from '../results/results.ts';
import { SLOW_SUITE_MS } from '../runners/selection.ts';
import type { Outcome, Variant } from '../suite/variants.ts';
import type { Comparing } from './mixed-runs.ts';
import { isStandIn } from './stand-ins.ts';
import { hasNewCode, readBothSides } from './test-code/find.ts';

interface Sides {
  base: Results;
  head: Results;
}

/** `first` and a second run as one outcome, or nothing if no finding would rest on a failure in `first`. */
export async function confirmFailures(
  comparing: Comparing,
  { ran, whole }: { ran: Variant; whole: Variant },
  first: Outcome,
  sides: Sides,
): Promise<(Outcome & { flaky: string[] }) | undefined> {
  const { job, run } = comparing;
  if (!first.results || !needsSecondRun(first.results, sides, job.policy)) return undefined;
  const oldTests = ran !== whole && mayNeedOthers(comparing, first.results) ? whole : ran;
  const second = await run({ ...oldTests, label: `${oldTests.label}, again, to confirm a failure` });
  const durationMs = first.durationMs + second.durationMs;
  if (!second.results) return { ...first, durationMs, flaky: [] };
  const failures = second.failures?.length ? second.failures : (first.failures ?? []);
  const { results, flaky } = bestOfTwo(first.results, second.results);
  return { results, flaky: oldTests === ran ? flaky : [], failures, durationMs };
}

/**
 * A test may fail for want of the files that a run left out. In a slow suite that is worth a whole run only for a test that
 * the PR does not edit, since the main run has passed that very code.
 */
function mayNeedOthers({ main, changes }: Comparing, { failed }: Results): boolean {
  if (durationOf(main) < SLOW_SUITE_MS) return true;
  const code = readBothSides(changes.files, allIds(main.results));
  return intersect(failed, main.results.passed).some((id) => !hasNewCode(id, code));
}

export function needsSecondRun(first: Results, { base, head }: Sides, { rules }: Policy): boolean {
  // A test that was red at the base and is still here has been repaired, which is no finding.
  const failed = subtract(first.failed, intersect(base.failed, allIds(head)));
  // A file seldom fails to load by chance, so that is worth a run only where it would block.
  const standsIn = isStandIn(head, base);
  return failed.some((id) => !standsIn(id) || (rules['tests-not-compared'] === 'error' && !base.failed.includes(id)));
}

/** A test has passed if it passed in either run. */
export function bestOfTwo(first: Results, second: Results): { results: Results; flaky: string[] } {
  const passedLater = subtract(second.passed, first.passed);
  const flaky = intersect(subtract(first.failed, second.failed), passedLater);
  const results = {
    passed: [...first.passed, ...passedLater].sort(),
    failed: [...subtract(first.failed, flaky), ...subtract(second.failed, allIds(first))].sort(),
    skipped: subtract(first.skipped, passedLater),
  };
  return { results, flaky };
}
