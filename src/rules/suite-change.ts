import { allIds, intersect, type Results, subtract } from '../model/results.ts';
import { SUITE_ERROR, testName } from '../model/test-id.ts';
import type { SuiteChange } from '../model/verdict.ts';

/** Works out how a PR changes the suite, from its results, the base's, and those of the base's tests on its code. */
export function suiteChange(
  head: Results,
  base: Results,
  oldTests: Results | undefined,
  deletedFiles: readonly string[],
): SuiteChange {
  const ran = ({ passed, failed }: Results): string[] => [...passed, ...failed];
  const lost = subtract(ran(base), ran(head));
  const newlySkipped = intersect(lost, subtract(head.skipped, base.skipped));
  const arrived = subtract(allIds(head), allIds(base));
  const arrivedPassing = subtract(arrived, intersect(arrived, head.skipped));
  const isStandIn = standInTest(base, arrived, deletedFiles);
  const gone = subtract(lost, newlySkipped).filter((id) => !isStandIn(id));
  const { removed, moved } = pairByName(gone, arrivedPassing);

  // A test that is gone or skipped is reported as that, and not again for how its old version fares.
  const stillHere = (ids: string[]): string[] =>
    subtract(ids, [...removed, ...newlySkipped]).filter((id) => !isStandIn(id));
  const failsUnedited = stillHere(oldTests?.failed ?? []);
  return {
    added: subtract(arrived, moved),
    moved,
    removed: removed.sort(),
    newlySkipped: newlySkipped.sort(),
    expectationChanged: intersect(subtract(failsUnedited, base.failed), base.passed),
    repairedByEdit: intersect(failsUnedited, base.failed),
    notCompared: oldTests ? stillHere(subtract(base.passed, ran(oldTests))) : [],
  };
}

/** Pairs each gone test with one new passing test of the same name. `moved` holds the new ids. */
function pairByName(gone: readonly string[], arrived: readonly string[]): { removed: string[]; moved: string[] } {
  const byName = new Map<string, string[]>();
  for (const id of arrived) {
    const sameName = byName.get(testName(id)) ?? [];
    sameName.push(id);
    byName.set(testName(id), sameName);
  }
  const [removed, moved]: [string[], string[]] = [[], []];
  for (const id of gone) {
    const partner = byName.get(testName(id))?.pop();
    if (partner === undefined) removed.push(id);
    else moved.push(partner);
  }
  return { removed, moved };
}

/**
 * Runners write one case in place of a file that did not load or has no tests. It vanishes when the file is repaired,
 * and that is no removal. Nor is it one when a test becomes the parent of subtests.
 */
function standInTest(
  base: Results,
  arrived: readonly string[],
  deletedFiles: readonly string[],
): (id: string) => boolean {
  const failed = new Set(base.failed);
  const groups = new Set(arrived.map((id) => id.slice(0, -testName(id).length - '::'.length)));
  const deletedNames = new Set(deletedFiles.map((path) => path.slice(path.lastIndexOf('/') + 1)));
  return (id) => {
    const name = testName(id);
    if (groups.has(id)) return true;
    if (/^[^\s:]+\.[cm]?[jt]sx?$/.test(id) && id.includes('test'))
      return !deletedNames.has(id.slice(id.lastIndexOf('/') + 1));
    return failed.has(id) && (groups.has(name) || name === SUITE_ERROR || name === 'TestMain');
  };
}
