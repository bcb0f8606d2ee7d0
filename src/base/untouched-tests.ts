/** A test whose file and shared code the PR leaves alone has no old version to run: the main run has run it. */
import type { Changes } from '../changes/changes.ts';
import { type Side, treeAt } from '../changes/files.ts';
import { SAME_API } from '../changes/follows.ts';
import { testsIn } from '../languages/tests.ts';
import { intersect, subtract } from '../results/lists.ts';
import { allIds, mergeResults, type Results } from '../results/results.ts';
import { lazyTestCode, type Runs } from './suite-change.ts';
import { readTests } from './test-code/find.ts';
import { editedSharedCode } from './test-code/shared-code.ts';

/** The test files that the PR edits or deletes, unless it also edits something that other tests may rest on. */
export function filesOfOldTests(changes: Changes): string[] | undefined {
  const { files, tests, testSide, inlineTests } = changes;
  const read = (side: Side) => {
    const sources = tests.flatMap((file) => treeAt(file, side) ?? []);
    return readTests(
      files,
      side,
      sources.flatMap(testsIn).map(({ title }) => title),
    );
  };
  const code = { before: read('before'), after: read('after') };
  const holdsTests = new Set(code.before.ids.flatMap(code.before.find).map(({ path }) => path));
  const paths = testSide.flatMap(({ path, status }) => (status === 'added' ? [] : path));
  if (inlineTests.length > 0 || paths.length === 0 || !paths.every((path) => holdsTests.has(path))) return undefined;
  const all = code.before.ids.map((id) => ({ from: id, to: id }));
  return editedSharedCode(changes, code, all, SAME_API).edited.length === 0 ? paths : undefined;
}

/**
 * The results of a run of only those files, with the main run's for the base's other tests. Nothing if that leaves a test
 * out and no failure says why, as when a class in another file inherits it.
 */
export function withUntouched(oldTests: Results, runs: Runs): Results | undefined {
  const [{ base, head }, { before }] = [runs, lazyTestCode(runs)()];
  const missing = subtract(allIds(base), allIds(oldTests));
  const untouched = missing.filter((id) => before.find(id).length === 0);
  if (untouched.length < missing.length && oldTests.failed.length === 0) return undefined;
  const [passed, skipped] = [intersect(head.passed, untouched), intersect(head.skipped, untouched)];
  return mergeResults([oldTests, { passed, failed: [], skipped }], false);
}
