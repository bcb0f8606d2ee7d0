import { tally } from '../results/lists.ts';
import { allIds, type Results, type Status } from '../results/results.ts';

/**
 * Tells how a test that failed in `main` did in another run. Tests may share an id, so that run says nothing unless it
 * has them all, and one namesake's failure does not stand for two.
 */
export function statusReader(other: Results | undefined, main: Results): (id: string) => Status | undefined {
  if (!other) return () => undefined;
  const [rows, failed, passed] = [counter(allIds(other)), counter(other.failed), counter(other.passed)];
  const [mainRows, mainFailed, mainPassed] = [counter(allIds(main)), counter(main.failed), counter(main.passed)];
  return (id) => {
    if (rows(id) < mainRows(id)) return undefined;
    if (failed(id) > 0) return failed(id) >= mainFailed(id) ? 'failed' : undefined;
    return passed(id) >= mainPassed(id) + mainFailed(id) ? 'passed' : 'skipped';
  };
}

function counter(ids: readonly string[]): (id: string) => number {
  const counts = tally(ids);
  return (id) => counts.get(id) ?? 0;
}
