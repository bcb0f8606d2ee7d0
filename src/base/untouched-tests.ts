/** A test whose file and shared code the PR leaves alone has one version. The main run and the base's have run it. */

import { SAME_API } from '../changes/api.ts';
import type { Changes } from '../changes/changes.ts';
import { type Side, treeAt } from '../changes/files.ts';
import { testsIn } from '../languages/tests.ts';
import { intersect, subtract } from '../results/lists.ts';
import { allIds, mergeResults, type Results } from '../results/results.ts';
import { testName } from '../results/test-id.ts';
import { callOf } from '../syntax/shapes.ts';
import { parentTests } from './id-parts.ts';
import { type ComparedResults, lazyTestCode } from './suite-change.ts';
import { readTests, type TestCode } from './test-code/find.ts';
import { editedSharedCode } from './test-code/shared-code.ts';

export interface Touched {
  /** The changed test files that this side has. */
  paths: string[];
  /** The PR changes only tests in them, and nothing that their other tests may rest on. */
  isOnlyTests: boolean;
}

/** Undefined if the PR edits something that the tests of other files may rest on. */
export function touchedFiles(changes: Changes, side: Side): Touched | undefined {
  const { files, tests, testSide, inlineTests } = changes;
  const read = (each: Side) => {
    const sources = tests.flatMap((file) => treeAt(file, each) ?? []);
    return readTests(
      files,
      each,
      sources.flatMap(testsIn).map(({ title }) => title),
    );
  };
  const code = { before: read('before'), after: read('after') };
  const pathsAt = (each: Side): string[] =>
    testSide.flatMap(({ path, status }) => (status === (each === 'before' ? 'added' : 'deleted') ? [] : path));
  const allHoldTests = (each: Side): boolean =>
    subtract(pathsAt(each), [...new Set(code[each].ids.flatMap(code[each].find).map(({ path }) => path))]).length === 0;
  const paths = pathsAt(side);
  if (inlineTests.length > 0 || paths.length === 0 || !allHoldTests('before') || !allHoldTests(side)) return undefined;
  const all = code.before.ids.map((id) => ({ from: id, to: id }));
  const { edited, staysInGroups } = editedSharedCode(changes, code, all, SAME_API);
  return staysInGroups ? { paths, isOnlyTests: edited.length === 0 } : undefined;
}

/**
 * The results of a run of only those files, with the main run's for the base's other tests. Nothing if that leaves a test
 * out and no failure says why, as when a class in another file inherits it.
 */
export function withUntouched(oldTests: Results, runs: ComparedResults): Results | undefined {
  const [{ base, head }, { before }] = [runs, lazyTestCode(runs)()];
  const missing = subtract(allIds(base), allIds(oldTests));
  const untouched = missing.filter((id) => !isWrittenIn(before, id));
  if (untouched.length < missing.length && oldTests.failed.length === 0) return undefined;
  // The code may have given them other ids, as a Go module's new name does.
  const namesOnlyIn = (ids: string[], others: Results): string[] => subtract(ids, allIds(others)).map(testName);
  if (intersect(namesOnlyIn(untouched, head), namesOnlyIn(allIds(head), base)).length > 0) return undefined;
  const [passed, skipped] = [intersect(head.passed, untouched), intersect(head.skipped, untouched)];
  return mergeResults([oldTests, { passed, failed: [], skipped }], false);
}

/** The same for a run of some of the PR's tests on the base's code, with the base's results for the others. */
export function withUntouchedAtBase(
  oldCode: Results,
  { base, head }: ComparedResults,
  isTouched: (id: string) => boolean,
): Results | undefined {
  // A selection may pass the files that it empties, and skip the tests that it leaves out.
  const passed = intersect(oldCode.passed, allIds(head));
  const skippedAnyway = new Set(head.skipped);
  const skipped = oldCode.skipped.filter((id) => isTouched(id) || skippedAnyway.has(id));
  const own = { passed, failed: oldCode.failed, skipped };
  const missing = subtract(allIds(head), allIds(own));
  const untouched = intersect(missing, allIds(base)).filter((id) => !isTouched(id));
  if (untouched.length < missing.length && oldCode.failed.length === 0) return undefined;
  const known = (ids: string[]): string[] => intersect(ids, untouched);
  return mergeResults(
    [own, { passed: known(base.passed), failed: known(base.failed), skipped: known(base.skipped) }],
    false,
  );
}

/** Whether a changed file holds this test. A Go subtest of another file may share its title with a string or a subtest there. */
export function isWrittenIn({ find }: TestCode, id: string): boolean {
  const parents = parentTests(id);
  if (parents.length === 0) return find(id).length > 0;
  // Only a function's name is its own: that of the test around it, or of a suite's method.
  return [id, ...parents].flatMap(find).some(({ kind, node }) => kind === 'test' && !callOf(node));
}
