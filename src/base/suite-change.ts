import { posix } from 'node:path';
import type { Changes } from '../changes/changes.ts';
import { intersect, subtract } from '../results/lists.ts';
import { allIds, type Results } from '../results/results.ts';
import { FILE_CASE, parentTests, splitId } from './id-parts.ts';
import { isStandIn } from './stand-ins.ts';
import { type GoneTest, traceGone } from './successors/gone.ts';
import { type BothSides, readTests } from './test-code/find.ts';
import { uncheckedEdits } from './test-code/unchecked-edits.ts';

export interface Succession {
  from: string;
  to: string;
}

/** How a PR changes the suite, as lists of test ids. A test that is gone goes by its old id, except in `moved`. */
export interface SuiteChange {
  added: string[];
  moved: string[];
  /** Retitled, split or merged, with nothing to report. */
  replaced: Succession[];
  removed: string[];
  newlySkipped: string[];
  expectationChanged: string[];
  /** Failed at the base, still fails in the base's version, and passes in the PR's. */
  repairedByEdit: string[];
  notCompared: string[];
  /** Test code outside any test that is edited, while tests that may rest on it did not run in their old version. */
  sharedNotCompared: string[];
  /** The new ids of those in `expectationChanged` and `notCompared` that have one. */
  retitled: Succession[];
  /** Its old version failed on the PR's code, and passed when it ran again. */
  flaky: string[];
}

export interface Runs {
  head: Results;
  base: Results;
  /** The base's tests on the PR's code, if that run was due. */
  oldTests?: Results | undefined;
  flaky?: string[];
  deletedFiles?: readonly string[];
  changes?: Changes | undefined;
}

const ran = ({ passed, failed }: Results): string[] => [...passed, ...failed];

export function suiteChange(runs: Runs): SuiteChange {
  const { head, base, changes, flaky = [] } = runs;
  const lost = subtract(ran(base), ran(head));
  const newlySkipped = intersect(lost, subtract(head.skipped, base.skipped));
  const arrived = subtract(allIds(head), allIds(base));
  const arrivedPassing = subtract(arrived, intersect(arrived, head.skipped));
  const isNoLoss = noLossMatcher(runs, arrivedPassing);
  const code = lazyTestCode(runs);
  const goneIds = [...subtract(lost, newlySkipped).filter((id) => !isNoLoss(id)), ...goneUnseenAtBase(runs)];
  const gone = traceGone(goneIds, arrivedPassing, head, runs.oldTests, code);
  const oldTests = runs.oldTests && underOldIds(runs.oldTests, gone);
  const removed = gone.filter(({ successor }) => successor === undefined).map(({ id }) => id);
  const successions = gone.flatMap(({ id, successor }) => (successor === undefined ? [] : { from: id, to: successor }));

  // A test that is removed or skipped is reported as that, and not again for how its old version fares.
  const stillHere = (ids: string[]): string[] => subtract(ids, [...removed, ...newlySkipped]);
  const failed = oldTests?.failed ?? [];
  // In Go a failing subtest fails its parent too. Only the subtest is reported.
  const failsUnedited = stillHere(subtract(failed, [...new Set(failed.flatMap(parentTests))]));
  const expectationChanged = intersect(subtract(failsUnedited, base.failed), base.passed);
  const notRun = oldTests ? stillHere(subtract(base.passed, ran(oldTests))).filter((id) => !isNoLoss(id)) : [];
  const { notCompared, sharedNotCompared } =
    changes && oldTests && notRun.length > 0
      ? uncheckedEdits(notRun, gone, oldTests, changes, code())
      : { notCompared: notRun, sharedNotCompared: [] };

  const reported = new Set([...expectationChanged, ...notCompared]);
  const isMove = ({ from, to }: Succession): boolean => splitId(from).name === splitId(to).name;
  const newIds = (some: Succession[]): string[] => some.map(({ to }) => to);
  return {
    added: subtract(arrived, newIds(successions)),
    moved: intersect(arrived, newIds(successions.filter(isMove))),
    replaced: successions.filter((pair) => !isMove(pair) && !reported.has(pair.from)),
    removed: removed.sort(),
    newlySkipped: newlySkipped.sort(),
    expectationChanged,
    repairedByEdit: intersect(failsUnedited, base.failed),
    notCompared,
    sharedNotCompared,
    retitled: successions.filter(({ from }) => reported.has(from)),
    flaky,
  };
}

/** Where the code decides a test's id, as a Go module's name does, its old version runs under the new id. */
function underOldIds(oldTests: Results, gone: readonly GoneTest[]): Results {
  const oldIds = new Map(
    gone.filter(({ oldVersion }) => oldVersion === 'did not run').map(({ id, successor }) => [successor, id]),
  );
  const rename = (ids: string[]): string[] => ids.map((id) => oldIds.get(id) ?? id);
  return { ...oldTests, passed: rename(oldTests.passed), failed: rename(oldTests.failed) };
}

/** Most PRs lose no test, and then no file need be searched. */
function lazyTestCode({ head, base, oldTests, changes }: Runs): () => BothSides {
  let code: BothSides | undefined;
  return () => {
    code ??= {
      before: readTests(changes?.files ?? [], 'before', [...allIds(base), ...(oldTests?.failed ?? [])]),
      after: readTests(changes?.files ?? [], 'after', allIds(head)),
    };
    return code;
  };
}

/** A file that did not load at the base, or came after a failure that stopped the run, shows only among the old tests. */
function goneUnseenAtBase({ head, base, oldTests }: Runs): string[] {
  if (!oldTests || base.failed.length === 0) return [];
  const standsIn = isStandIn(head, base);
  return subtract(ran(oldTests), [...allIds(base), ...allIds(head)]).filter((id) => !standsIn(id));
}

/** Ids that may vanish without a test being lost: the row for a hook or file that is repaired, or a test that became a group. */
function noLossMatcher(
  { head, base, deletedFiles = [] }: Runs,
  arrivedPassing: readonly string[],
): (id: string) => boolean {
  const failed = new Set(base.failed);
  const groups = new Set(arrivedPassing.map((id) => splitId(id).group));
  const deleted = new Set(deletedFiles.map((path) => posix.basename(path)));
  const standsIn = isStandIn(head);
  return (id) => {
    if (FILE_CASE.test(id)) return arrivedPassing.length > 0 && !deleted.has(posix.basename(id));
    return failed.has(id) ? standsIn(id) : groups.has(id);
  };
}
