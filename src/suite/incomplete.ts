/** Signs that a run's results are missing, or are not those of the whole suite. */

import { subtract } from '../results/lists.ts';
import { allIds } from '../results/results.ts';
import { someOf } from '../text/wording.ts';
import type { TestRun } from './run.ts';

const PYTEST_NO_TESTS = 5;

/** Why a run gave no results, if it gave none. */
export function whyNoResults({ stopped, reports, results, exitCode }: TestRun): string | undefined {
  const [unreadable] = reports.unreadable;
  if (stopped) return `the command ${stopped}`;
  if (unreadable) return `the report ${unreadable.path} ${unreadable.reason}`;
  if (reports.paths.length === 0 && !(reports.affected?.isNone && exitCode === 0)) return 'the command wrote no report';
  // Among other shards' results, one that could not start would pass for one that has no tests.
  const isEmpty = allIds(results).length === 0;
  return isEmpty && exitCode !== 0 && exitCode !== PYTEST_NO_TESTS
    ? `the command exited with code ${exitCode} and ran no test`
    : undefined;
}

/** Why the rest of the suite may never have run, if there is a sign of that. */
export function whyNotWhole(
  { results, exitCode, reports }: TestRun,
  usualReports: readonly string[],
): string | undefined {
  if (exitCode === 0 || allIds(results).length === 0) return undefined;
  if (results.failed.length === 0)
    return `the command exited with code ${exitCode} although no test failed, so some tests may not have run`;
  // As when the first half of `a && b` fails. Reports are counted, since their names may change with each run.
  return reports.paths.length < usualReports.length
    ? `the command failed and did not write ${someOf(subtract(usualReports, reports.paths))}, so some tests may not have run`
    : undefined;
}
