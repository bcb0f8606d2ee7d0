/** If a whole report is missing, its tests were probably not run, rather than deleted. They still count as removed. */

import type { Run } from '../evidence/shards.ts';
import { howToAccept } from '../findings/acceptance.ts';
import { ifAny, type Observation } from '../findings/finding.ts';
import type { Policy } from '../policy/policy.ts';
import type { ByReport } from '../results/by-report.ts';
import { intersect, subtract } from '../results/lists.ts';
import { allIds } from '../results/results.ts';
import { cachedTasksOf, likelyCause, WITHOUT_THE_CACHE } from '../suite/cache-rules.ts';
import { plural, someOf } from '../text/wording.ts';

/** The base's reports of which this run has neither the file nor any test. */
function reportsLost({ highlights: { onlyAtBase = [] }, results }: Run): ByReport {
  const here = new Set(onlyAtBase.length > 0 ? allIds(results) : []);
  return onlyAtBase.filter(({ tests }) => !tests.some((id) => here.has(id)));
}

/** `tests-removed` for those of `removed` that were in such reports. */
export function removedWithReports(
  removed: readonly string[],
  run: Run,
  deletedFiles: readonly string[],
  policy: Policy,
): Observation[] {
  // Many runners write a report for each test file, and then a deleted file is the plainer cause.
  if (deletedFiles.length > 0 && cachedTasksOf(run.receipts).length === 0) return [];
  // A cache cannot explain the loss of a test whose old version ran and failed.
  const unexplained = new Set(subtract(removed, run.extra['base-tests']?.failed ?? []));
  const lost = reportsLost(run).filter((report) => report.tests.some((id) => unexplained.has(id)));
  const inLost = lost.flatMap((report) => report.tests);
  const tests = intersect(removed, inLost).filter((id) => unexplained.has(id));
  const paths = lost.map(({ path }) => path);
  return ifAny({
    code: 'tests-removed',
    message: `${plural(lost.length, 'whole report')} from the base ${lost.length === 1 ? 'is' : 'are'} missing, with ${plural(tests.length, 'test')}.`,
    facts: { missing: someOf(paths, 10), ...likelyCause(run.receipts) },
    tests,
    fix: (open) =>
      `${WITHOUT_THE_CACHE} If the tests are really gone, put them back, or ${howToAccept('tests-removed', policy['accept-from'], open)}`,
  });
}
