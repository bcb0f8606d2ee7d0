/** The base's tests that the PR deletes or takes lines out of. */

import { readTests } from '../../base/test-code/find.ts';
import { withMarks } from '../../base/test-code/titles.ts';
import { type ChangedFile, type Side, treeAt } from '../../changes/files.ts';
import { lineKey, type RemovedLine } from '../../changes/test-edits.ts';
import { functionsIn } from '../../languages/functions.ts';
import { isTestCode, selectionName, testsIn, type WrittenTest } from '../../languages/tests.ts';
import { assertionsIn } from '../../patterns/assertions.ts';
import { groupBy, subtract, without } from '../../results/lists.ts';
import { allIds, type Results } from '../../results/results.ts';
import type { TestRef } from '../../runners/suite.ts';
import { stringOf } from '../../syntax/shapes.ts';
import { ancestors, descendants, fingerprint, type Node } from '../../syntax/tree.ts';
import { distinct } from '../../trace/hits.ts';
import { testsThatUse } from './helpers.ts';

export interface OldTest extends WrittenTest {
  file: ChangedFile;
  /** Where it is when the base's tests are put back. */
  path: string;
}

/** The heading of a group only names its tests. */
const GROUP_HEADING = /^\s*(?:(?:describe|context|suite) ?\(|class )/;

/** A line that is taken from between the tests, as from a table or a helper, counts for each test of its file that may use it. */
export function shortenedTests(files: readonly ChangedFile[], removed: readonly RemovedLine[]): OldTest[] {
  const linesByFile = groupBy(removed, ({ path }) => path);
  const [olds, news] = [testsAt(files, 'before'), testsAt(files, 'after')];
  // With a string that the code no longer knows, an old test takes paths that it never took at the base.
  const respelled = changedStrings(files);
  const rewrite = (node: Node): string | undefined => (respelled.has(stringOf(node)) ? '""' : undefined);
  const codeOf = ({ body, heading, titleNode }: OldTest): string =>
    [...heading.filter((node) => node !== titleNode), body].map((node) => fingerprint(node, rewrite)).join(' ');
  const [edited, titles] = [new Set(without(olds, news, codeOf)), new Set(news.map(({ title }) => title))];
  return [...groupBy(olds, ({ file }) => file)].flatMap(([file, tests]) => {
    const texts = (linesByFile.get(file.path) ?? []).map(({ text }) => text);
    const lines = new Set(texts.filter((text) => !GROUP_HEADING.test(text)).map(lineKey));
    const linesOf = ({ node }: OldTest): string[] =>
      withMarks(node).flatMap(({ text }) => text.split('\n').map(lineKey));
    const inTests = new Set(tests.flatMap(linesOf));
    const [shared, source] = [[...lines].filter((line) => !inTests.has(line)), treeAt(file, 'before')];
    const users = source && shared.length > 0 ? testsThatUse(source, shared) : new Set();
    const isShortened = (test: OldTest): boolean =>
      !titles.has(test.title) || linesOf(test).some((line) => lines.has(line));
    return tests.filter((test) => !users || users.has(test.node) || (edited.has(test) && isShortened(test)));
  });
}

/** Those that the code under test loses or gains. */
function changedStrings(files: readonly ChangedFile[]): Set<string | undefined> {
  const stringsAt = (side: Side): Set<string> => {
    const sources = files.flatMap((file) => (file.isTest ? [] : (treeAt(file, side) ?? [])));
    const bodies = sources.flatMap(functionsIn).flatMap((fn) => (isTestCode(fn) ? [] : fn.body));
    return new Set(bodies.flatMap((body) => descendants(body).flatMap((node) => stringOf(node) ?? [])));
  };
  const [before, after] = [stringsAt('before'), stringsAt('after')];
  return new Set([...before, ...after].filter((text) => before.has(text) !== after.has(text)));
}

/** The outermost tests, in the languages that can be traced. */
function testsAt(files: readonly ChangedFile[], side: Side): OldTest[] {
  return files.flatMap((file) => {
    const source = treeAt(file, side);
    if (!source?.language.probes || !(file.isTest || source.language.tests.inSourceFiles)) return [];
    const path = (file.isTest && file.oldPath) || file.path;
    return testsIn(source).flatMap((test) => (test.parent ? [] : { ...test, file, path }));
  });
}

/** Whether an assertion of these tests is in none of the PR's. A test with none in sight may assert through a helper. */
export function mayLoseAssertion(tests: readonly OldTest[], files: readonly ChangedFile[]): boolean {
  const printsIn = ({ body }: OldTest): string[] => assertionsIn(body).map((each) => each.fingerprint);
  const lost = new Set(subtract(testsAt(files, 'before').flatMap(printsIn), testsAt(files, 'after').flatMap(printsIn)));
  return tests.map(printsIn).some((prints) => prints.length === 0 || prints.some((print) => lost.has(print)));
}

/** Some tests, each with its rows in the results. */
export type Rows = Map<OldTest, string[]>;

/** Those that pass on the PR's code. What a failing test reaches, it may reach by mistake. */
export function passingRows(tests: readonly OldTest[], results: Results): Rows {
  const byNode = new Map(tests.map((test) => [test.node, test]));
  const { find } = readTests([...new Set(tests.map(({ file }) => file))], 'before', allIds(results));
  const testOf = (id: string): OldTest | undefined =>
    find(id)
      .flatMap(({ node }) => [node, ...ancestors(node)])
      .flatMap((node) => byNode.get(node) ?? [])[0];
  const failing = new Set(results.failed.map(testOf));
  const groups = [...groupBy(results.passed, testOf)];
  return new Map(groups.flatMap(([test, ids]) => (test && !failing.has(test) ? [[test, ids] as const] : [])));
}

export function refsTo(tests: Rows): TestRef[] {
  return distinct([...tests.keys()].map((test) => ({ file: test.path, name: selectionName(test) })));
}

/** The rows that a probe's test may stand for. None if it may be one of those that were `failing` in the same run. */
export function rowsOf({ file, name }: TestRef, tests: Rows, failing: readonly string[]): string[] {
  if (!name && failing.length > 0) return [];
  const words = name.split(/[^\p{L}\d_$]+/u);
  const isMeant = ({ path, title }: OldTest): boolean =>
    (path === file || !file || file.endsWith('/')) && (!name || words.includes(title));
  return [...tests].flatMap(([test, ids]) => (isMeant(test) && !ids.some((id) => failing.includes(id)) ? ids : []));
}
