import { posix } from 'node:path';
import { intersect, subtract, without } from '../results/lists.ts';
import { allIds, type Results } from '../results/results.ts';
import { isRenumberedSeed } from './fuzz-seeds.ts';
import { FILE_CASE, parentTests, splitId } from './id-parts.ts';
import { isStandIn } from './stand-ins.ts';
import { type GoneTest, type Shown, traceGone } from './successors/gone.ts';
import { type BothSides, readTests } from './test-code/find.ts';
import { touchedByEdits } from './test-code/touched.ts';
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
  /** Those of `removed` that called a function which is gone too. */
  goneWithCode: string[];
  /** The names of those functions. */
  goneCode: string[];
  /** Those that had no assertion which could fail. */
  assertedNothing: string[];
  /** Those whose file has new tests, which no run has shown to check the same. */
  perhapsReplaced: string[];
  newlySkipped: string[];
  expectationChanged: string[];
  /** Its old version fails on the PR's code. Its new one has lost a check, and passes on the base's code too. */
  weakened: string[];
  /** The same with no check lost: only its set-up is new, as with an `await` or a mock. */
  adapted: string[];
  /** Failed at the base, still fails in the base's version, and passes in the PR's. */
  repairedByEdit: string[];
  notCompared: string[];
  /** Test code outside any test that is edited, while tests that may rest on it did not run in their old version. */
  sharedNotCompared: string[];
  /** The new ids of those in `expectationChanged` and `notCompared` that have one. */
  retitled: Succession[];
  /** Its old version failed on the PR's code, and passed in another run. */
  flaky: string[];
}

export interface ComparedResults extends Shown {
  base: Results;
  flaky?: string[];
  deletedFiles?: readonly string[];
}

const ran = ({ passed, failed }: Results): string[] => [...passed, ...failed];

export function suiteChange(runs: ComparedResults): SuiteChange {
  const { head, changes, flaky = [] } = runs;
  const base = withUnlisted(runs);
  const isRenumbered = isRenumberedSeed(ran(base), ran(head));
  const lost = subtract(ran(base), ran(head)).filter((id) => !isRenumbered(id));
  const newlySkipped = intersect(lost, subtract(head.skipped, base.skipped));
  const arrived = subtract(allIds(head), allIds(base));
  const arrivedPassing = subtract(arrived, intersect(arrived, head.skipped));
  const isNoLoss = noLossMatcher(runs);
  const code = lazyTestCode(runs);
  const goneIds = subtract(lost, newlySkipped).filter((id) => !isNoLoss(id));
  const gone = traceGone(goneIds, arrivedPassing, runs, code);
  const oldTests = runs.oldTests && underOldIds(runs.oldTests, gone);
  const removed = gone.filter(({ successor }) => successor === undefined).map(({ id }) => id);
  const successions = gone.flatMap(({ id, successor }) => (successor === undefined ? [] : { from: id, to: successor }));

  // A test that is removed or skipped is reported as that, and not again for how its old version fares.
  const stillHere = (ids: string[]): string[] => subtract(ids, [...removed, ...newlySkipped]);
  const failed = intersect(oldTests?.failed ?? [], ran(base));
  // In Go a failing subtest fails its parent too. Only the subtest is reported, unless the PR's code brings it.
  const failsUnedited = stillHere(subtract(failed, [...new Set(oldTests?.failed.flatMap(parentTests))]));
  const expectationChanged = intersect(subtract(failsUnedited, base.failed), base.passed);
  // The subtests of a test that fails before it starts them go without saying.
  const stopped = new Set(expectationChanged);
  // Where only the changed files ran, the others' results are the main run's, which may number their rows otherwise.
  const renumbered = successions.filter(({ from, to }) => unnumbered(from) === unnumbered(to));
  const untouched = new Set(renumbered.flatMap(({ from }) => (code().before.find(from).length > 0 ? [] : from)));
  const isAccountedFor = (id: string): boolean =>
    isNoLoss(id) || untouched.has(id) || parentTests(id).some((each) => stopped.has(each));
  const notRun = oldTests ? stillHere(missingFrom(ran(oldTests), base.passed)).filter((id) => !isAccountedFor(id)) : [];
  const { notCompared, sharedNotCompared } =
    changes && oldTests && notRun.length > 0
      ? uncheckedEdits(notRun, gone, oldTests, changes, code())
      : { notCompared: notRun, sharedNotCompared: [] };

  // A test that is the same on both sides has passed in the main run by chance.
  const stillRed = intersect(failsUnedited, base.failed);
  const repairedByEdit = changes && stillRed.length > 0 ? touchedByEdits(stillRed, changes, code()) : stillRed;

  const reported = new Set([...expectationChanged, ...notCompared]);
  const excused = (why: GoneTest['excuse']): string[] => gone.flatMap(({ id, excuse }) => (excuse === why ? id : []));
  const isMove = ({ from, to }: Succession): boolean => splitId(from).name === splitId(to).name;
  // If the base's run left tests out, one that it lacks may be old. Then only those in the PR's own files are new.
  const isBaseWhole = runs.base.failed.length > 0 || base.passed.length === runs.base.passed.length;
  const newIds = (some: Succession[]): string[] => some.map(({ to }) => to);
  return {
    added: subtract(arrived, newIds(successions)).filter((id) => isBaseWhole || code().after.find(id).length > 0),
    moved: intersect(arrived, newIds(successions.filter(isMove))),
    replaced: successions.filter((pair) => !isMove(pair) && !reported.has(pair.from)),
    removed: removed.sort(),
    goneWithCode: gone.flatMap(({ id, goneWith }) => (goneWith ? id : [])),
    goneCode: [...new Set(gone.flatMap(({ goneWith }) => goneWith ?? []))],
    assertedNothing: excused('asserted nothing'),
    perhapsReplaced: excused('perhaps replaced'),
    newlySkipped: newlySkipped.sort(),
    expectationChanged,
    weakened: [],
    adapted: [],
    repairedByEdit,
    notCompared,
    sharedNotCompared,
    retitled: successions.filter(({ from }) => reported.has(from)),
    flaky: [...flaky, ...subtract(stillRed, repairedByEdit)],
  };
}

/** The rows of a table may be numbered in another order in each run, as those made from a set are. */
const unnumbered = (id: string): string => (splitId(id).isRow ? id.replace(/\d+/g, '') : id);

/** Those of `ids` that a run lacks, even under another number. */
function missingFrom(run: readonly string[], ids: readonly string[]): string[] {
  return without(subtract(ids, run), subtract(run, ids), unnumbered);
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
export function lazyTestCode({ head, base, oldTests, changes }: ComparedResults): () => BothSides {
  let code: BothSides | undefined;
  return () => {
    code ??= {
      before: readTests(changes?.files ?? [], 'before', [...allIds(base), ...(oldTests?.failed ?? [])]),
      after: readTests(changes?.files ?? [], 'after', allIds(head)),
    };
    return code;
  };
}

/**
 * The base's results, with the tests that show only among the old tests. Their file did not load at the base, a failure
 * stopped that run, or the command runs only the tests that a change affects.
 */
function withUnlisted({ head, base, oldTests }: ComparedResults): Results {
  if (!oldTests) return base;
  const standsIn = isStandIn(head, base);
  // The code may give an old test a new row.
  const passed = new Set(base.passed);
  const isRow = (id: string): boolean => splitId(id).isRow || parentTests(id).some((parent) => passed.has(parent));
  const newRows = subtract(head.passed, ran(base)).filter(isRow);
  // pytest writes a second row for a test whose teardown fails too.
  const unlisted = subtract(missingFrom(ran(base), [...new Set(ran(oldTests))]), newRows).filter((id) => !standsIn(id));
  // A test whose id depends on the code or on the run is listed, under another id.
  const respelled = base.failed.length > 0 ? [] : subtract(missingFrom(allIds(oldTests), base.passed), allIds(head));
  const byName = (id: string): string => splitId(id).name;
  const others = without(
    without(unlisted, respelled, byName),
    without(respelled, unlisted, byName),
    (id) => splitId(id).module,
  );
  return { ...base, passed: [...base.passed, ...others], skipped: subtract(base.skipped, others) };
}

/** Ids that may vanish without a test being lost: the row for a hook or file that is repaired, or a test that became a group. */
function noLossMatcher({ head, base, changes, deletedFiles = [] }: ComparedResults): (id: string) => boolean {
  const arrivedPassing = subtract(ran(head), allIds(base));
  const [failed, listed] = [new Set(base.failed), new Set(base.passed)];
  const groups = new Set(arrivedPassing.map((id) => splitId(id).group));
  const deleted = new Set(deletedFiles.map((path) => posix.basename(path)));
  const standsIn = isStandIn(head);
  return (id) => {
    if (FILE_CASE.test(id)) return arrivedPassing.length > 0 && !deleted.has(posix.basename(id));
    // A module in which pytest finds or selects no test has a row only while it does not load.
    const { group, name } = splitId(id);
    const module = group === 'pytest' ? `${name.replaceAll('.', '/')}.py` : undefined;
    if (failed.has(id)) return standsIn(id) || (module !== undefined && changes?.isTest(module) === false);
    return groups.has(id) || (module !== undefined && !listed.has(id) && !deleted.has(posix.basename(module)));
  };
}
