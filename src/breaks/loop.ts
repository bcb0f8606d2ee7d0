/** Traces the nearest tests, and tries each break on those that reach it. If anything is still open, does the same with the rest. */

import { Coverage, type TracedTests } from '../trace/coverage.ts';
import { ANY_TEST } from '../trace/hits.ts';
import { OVER_BUDGET, type Runs } from '../trace/runs.ts';
import { type Breaking, BreakRunner } from './break-runner.ts';
import { addsNoFinding, batchesOf, isUnanswered, type PlacedBreak } from './order.ts';
import { type BreakResult, notTried } from './outcome.ts';

export interface Subject extends TracedTests, Breaking {
  steps: readonly PlacedBreak[];
  /** False if it is asked of every function whether the tests check it at all. */
  skipsOldFunctions?: boolean;
  /** The PR changes no test, and the suite is too slow for a break that could add no finding. */
  onlyForFindings?: boolean;
  /** What no test reaches is the surer answer, so no break may use up the budget before that is known. */
  tracesFirst?: boolean;
  /** Tells the tests that the PR writes for its changed code. If one fails with no break, no other can answer for it. */
  isAboutChange?(id: string): boolean;
}

export interface Examined {
  coverage: Coverage;
  /** Why what is unreached or unnoticed may not be so for all the tests. */
  whyIncomplete: string | undefined;
  /** The tests that fail with no break on. */
  discounted: string[];
  outcomeOf(step: PlacedBreak): BreakResult;
}

export async function examine(runs: Runs, subject: Subject): Promise<Examined> {
  const coverage = new Coverage(runs, subject);
  const breaker = new BreakRunner(runs, subject, coverage);
  const isReached = (site: number): boolean => coverage.reaching(site).length > 0;
  const resultOf = (site: number): BreakResult | undefined => breaker.resultOf(site);
  const isSkipped = (step: PlacedBreak): boolean =>
    Boolean(subject.skipsOldFunctions) &&
    addsNoFinding(step, resultOf, !subject.onlyForFindings && !breaker.hasConfirmed);
  // A block that no test reaches says all that forcing its condition could.
  const isDue = (step: PlacedBreak): boolean =>
    isReached(step.block.site) && isUnanswered(step, resultOf) && !isSkipped(step);
  const isOpen = (step: PlacedBreak): boolean => isDue(step) && resultOf(step.planned.site)?.outcome !== 'noticed';
  const tryOn = async (step: PlacedBreak, progress: string): Promise<void> => {
    for (const trace of coverage.traces)
      for (const batch of batchesOf(breaker.untried(step, trace), step.fn.file))
        if (isOpen(step) && !runs.isOver && !coverage.isLastChance) await breaker.make(step, batch, trace, progress);
  };

  let isSettled = false;
  for await (const _ of coverage.widen()) {
    if (subject.tracesFirst && !subject.sites.every(isReached) && coverage.whyIncomplete()) continue;
    // A break that survives can make another needed, which then has its turn in a second round.
    for (const _ of [1, 2]) {
      const due = subject.steps.filter((step) => isOpen(step) && breaker.canTry(step));
      for (const [index, step] of due.entries()) await tryOn(step, `break ${index + 1} of up to ${due.length}`);
    }
    isSettled = coverage.traces.length > 0 && subject.sites.every(isReached) && !subject.steps.some(isOpen);
    if (isSettled) break;
  }
  // Code that runs once and is cached, as in a shared fixture, is traced only to the first test that needs it.
  for (const step of subject.confirms === 'none' ? [] : subject.steps) {
    const { site, kind } = step.planned;
    if (resultOf(site)?.outcome !== 'survived' || !isOpen(step) || runs.isOver) continue;
    const trace = (kind === 'nothing' || coverage.reaching(site).length === 1) && coverage.nearestReaching(site);
    if (trace) await breaker.make(step, [ANY_TEST], trace, 'once more');
  }
  await breaker.controlLastNotice();

  const discounted = [...breaker.discounted()];
  const lost = discounted.find((id) => subject.isAboutChange?.(id));
  const whyIncomplete = isSettled
    ? undefined
    : (coverage.whyIncomplete() ?? (lost && `${lost} fails even with no break`));
  const outcomeOf = (step: PlacedBreak): BreakResult => {
    const { site, isTried } = step.planned;
    const result = breaker.resultOf(site);
    if (result?.outcome === 'noticed' || result?.problem) return result;
    if (!isReached(site)) return whyIncomplete ? notTried(whyIncomplete) : { outcome: 'unreached' };
    if (isSkipped(step) || (!result && !(isTried && isDue(step)))) return { outcome: 'not-tried' };
    const heldBack = coverage.traces.map((trace) => trace.usable(site).problem).find(Boolean);
    const doubt = heldBack ?? (breaker.canTry(step) ? OVER_BUDGET : whyIncomplete);
    return doubt ? notTried(doubt) : { outcome: 'survived' };
  };
  return { coverage, whyIncomplete, discounted, outcomeOf };
}
