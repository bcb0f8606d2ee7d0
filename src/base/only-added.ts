/** Most PRs only add tests. The old ones are then as they were, and the main run has had them on the new code already. */
import type { Changes } from '../changes/changes.ts';
import { type ChangedFile, treeAt } from '../changes/files.ts';
import { partsOf, splitImports } from '../languages/imports.ts';
import type { Source } from '../languages/source.ts';
import { testsIn, type WrittenTest } from '../languages/tests.ts';
import { HARNESS_FILES } from '../policy/test-files.ts';
import { intersect, subtract, without } from '../results/lists.ts';
import { allIds, type Results } from '../results/results.ts';
import { ancestors, type Node } from '../syntax/tree.ts';
import { pathMatcher } from '../text/glob.ts';
import { withMarks } from './test-code/titles.ts';

/** How the base's tests fare on the PR's code, if that takes no run to know. */
export function oldTestsInMainRun(changes: Changes, base: Results, head: Results): Results | undefined {
  const areAllGreen = base.failed.length === 0 && subtract(base.passed, head.passed).length === 0;
  if (!areAllGreen || !onlyAddsTests(changes)) return undefined;
  const old = allIds(base);
  return { passed: intersect(head.passed, old), failed: [], skipped: intersect(head.skipped, old) };
}

export function onlyAddsTests({ testSide, tests, inlineTests }: Changes): boolean {
  const [isHarness, files] = [pathMatcher(HARNESS_FILES), new Map(tests.map((file) => [file.path, file]))];
  return (
    inlineTests.length === 0 &&
    testSide.every(({ path, status }) => {
      const file = status === 'modified' && files.get(path);
      return file ? onlyGainsTests(file) : status === 'added' && !isHarness(path);
    })
  );
}

function onlyGainsTests(file: ChangedFile): boolean {
  const [before, after] = [treeAt(file, 'before'), treeAt(file, 'after')];
  if (!before || !after || after.leftOut.length > 0) return false;
  const titleOf = ({ groups, title }: WrittenTest): string => [...groups, title].join('\n');
  // By their text, since a Go example expects its output in a comment.
  const keyOf = (test: WrittenTest): string => `${titleOf(test)}\n${test.node.text}`;
  const [olds, all] = [testsIn(before), testsIn(after)];
  const news = new Set(without(all, olds, keyOf));
  // In Python, a second function of the same name replaces the first.
  const oldTitles = new Set(olds.map(titleOf));
  if (news.size === 0 || [...news].some((test) => oldTitles.has(titleOf(test)))) return false;

  const aroundOld = new Set([after.root, ...all.flatMap((test) => (news.has(test) ? [] : ancestors(test.node)))]);
  const outermost = (node: Node): Node => (node.parent && !aroundOld.has(node.parent) ? outermost(node.parent) : node);
  return onlyGains(before, after, new Set([...news].flatMap(({ node }) => withMarks(outermost(node)))));
}

/** Whether `after` is `before` with the `added` statements, and with new imports that only those use. */
function onlyGains(before: Source, after: Source, added: ReadonlySet<Node>): boolean {
  const [old, now] = [splitImports(before, added), splitImports(after, added)];
  if (old.rest !== now.rest || subtract(old.words, now.words).length > 0) return false;
  const { names, unused } = partsOf(before);
  return intersect(subtract(now.words, old.words), names).length === 0 && partsOf(after).unused <= unused;
}
