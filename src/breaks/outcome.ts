/** What one run says about a break. It says "noticed" or "survived" only where the run shows it. */

import { isStandIn } from '../base/stand-ins.ts';
import type { Trial } from '../evidence/breaks.ts';
import type { Evidence } from '../evidence/evidence.ts';
import { languageOf } from '../languages/all.ts';
import { intersect, subtract } from '../results/lists.ts';
import { allIds, noResults, type Results } from '../results/results.ts';
import type { Outcome } from '../suite/variants.ts';
import { plural, someOf } from '../text/wording.ts';
import type { Experiment } from './trees.ts';

export type Judged = Pick<Trial, 'outcome' | 'by' | 'problem' | 'isFocused'>;

type Unbroken = Pick<Evidence, 'results' | 'extra'>;

/** Some runners, such as tape, die of the first exception. The report had begun, so no linter or build stopped the run. */
const CUT_OFF = /^the report .* is cut off/;
const MOST_NAMED = 20;

export const notTried = (problem: string): Judged => ({ outcome: 'not-tried', problem });

/** `fewest` is how many tests must pass for the break to have survived. By default, as many as on the unbroken code. */
export function judgeRun(experiment: Experiment, run: Outcome, main: Unbroken, fewest?: number): Judged {
  const { break: kind, tests, targets } = experiment;
  const whole = tests === 'head' ? main.results : (main.extra['base-tests'] ?? noResults());
  const { results, problem } = run;
  if (run.hasHung) return { outcome: 'noticed' };
  if (run.isUnsound) return notTried(run.problem);
  const ranAll = results !== undefined && results.passed.length >= (fewest ?? whole.passed.length);
  if (kind === 'no-source') return { outcome: ranAll && results.failed.length === 0 ? 'survived' : 'noticed' };
  const mayNotBuild = targets.some(({ file }) => languageOf(file)?.isCompiled !== false);
  if (!results) {
    // Among the base's tests, the one that threw may be one that fails anyway.
    const hasCrashed = tests === 'head' && !mayNotBuild && CUT_OFF.test(problem);
    return hasCrashed ? { outcome: 'noticed' } : notTried(`it may not build: ${problem}`);
  }

  const standsIn = isStandIn(whole);
  // Some of the base's tests fail on the PR's code as it is.
  const failed = tests === 'base' ? intersect(results.failed, whole.passed) : results.failed;
  const by = failed.filter((id) => !mayNotBuild || !standsIn(id));
  if (by.length > 0) return { outcome: 'noticed', by: [...new Set(by)].slice(0, MOST_NAMED) };
  if (failed.length > 0) return notTried('it does not build or load');
  return ranAll ? { outcome: 'survived' } : notTried('not all of the tests ran');
}

/** A focused run may hold any part of the tests. If it has none that the PR adds, it has left out the likeliest. */
export function judgeFocusedRun(experiment: Experiment, run: Outcome, main: Unbroken): Judged {
  const judged = judgeRun(experiment, run, main, 1);
  const added =
    main.extra.base && experiment.tests === 'head' ? subtract(main.results.passed, allIds(main.extra.base)) : [];
  const missesThem = added.length > 0 && intersect(added, run.results?.passed ?? []).length === 0;
  return judged.outcome === 'survived' && missesThem
    ? notTried('`focus` runs none of the tests that this PR adds')
    : { ...judged, isFocused: true };
}

/** Why these results of `focus` on the unbroken code give no reason to trust it, if they give none. */
export function whyNotGreen({ passed, failed }: Results): string | undefined {
  if (failed.length > 0) return `${plural(failed.length, 'test')} failed with no break`;
  return passed.length === 0 ? 'no test passed' : undefined;
}

/** Why a run with no break, judged as if it had one, leaves the breaks nothing to show. */
export function whyControlFails({ outcome, by }: Judged, run: Outcome, conditions: string): string | undefined {
  if (outcome === 'survived') return undefined;
  const failed = by ?? run.results?.failed ?? [];
  const cause = run.problem ?? (failed.length > 0 ? `${someOf(failed, 3)} failed` : 'some were skipped or did not run');
  return `even with no break, the tests do not pass ${conditions || 'a second time'}: ${cause}`;
}
