/** What one run says about a break. It says "noticed" or "survived" only where the run shows it. */

import type { BreakRecord } from '../evidence/trace.ts';
import type { RunResult } from '../trace/runs.ts';

export type BreakResult = Pick<BreakRecord, 'outcome' | 'by' | 'problem'>;

const MOST_NAMED = 20;

export const notTried = (problem: string): BreakResult => ({ outcome: 'not-tried', problem });

export interface Signs {
  /** The rows that fail with no break too, or only now and then. */
  discounted: ReadonlySet<string>;
  /** Whether a probe saw the break run. Undefined where there are no probes. */
  hasRun: boolean | undefined;
  /** Tells the rows that stand for a file or a package that did not build. */
  isBuildFailure(id: string): boolean;
}

export function judgeRun(
  { results, problem, hasHung, isUnsound }: RunResult,
  { discounted, hasRun, isBuildFailure }: Signs,
): BreakResult {
  if (isUnsound) return notTried(problem);
  if (hasHung && hasRun !== false) return { outcome: 'noticed', by: [] };
  // Some runners, such as tape, die of the first exception.
  if (!results)
    return hasRun
      ? { outcome: 'noticed', by: [] }
      : notTried(hasRun === false ? problem : `it may not build: ${problem}`);
  const failed = results.failed.filter((id) => !discounted.has(id));
  const by = [...new Set(failed.filter((id) => !isBuildFailure(id)))].slice(0, MOST_NAMED);
  if (by.length > 0)
    return hasRun === false ? notTried(`${by[0]} failed before any test got there`) : { outcome: 'noticed', by };
  if (failed.length > 0) return notTried('it does not build or load');
  // A test that is expected to fail does run, though it is reported as skipped.
  const anyRan = results.passed.length > 0 || (hasRun && results.skipped.length > 0);
  return anyRan ? { outcome: 'survived' } : notTried('no test ran');
}
