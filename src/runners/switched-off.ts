/** Within a JavaScript file, a runner is made to run fewer tests by never declaring the others. */

import type { NewFile } from '../git/make-commit.ts';
import type { Source } from '../languages/source.ts';
import { type Edit, insert } from '../languages/spelling.ts';
import { selectionName, testsIn } from '../languages/tests.ts';
import { groupBy } from '../results/lists.ts';
import { callOf, unwrap } from '../syntax/shapes.ts';
import { ancestors, type Node } from '../syntax/tree.ts';
import type { Suite, TestRef } from './suite.ts';

/** The files of `tests` in which only some are asked for, with the rest switched off. */
export async function withOnly(tests: readonly TestRef[], suite: Suite): Promise<NewFile[]> {
  const files: NewFile[] = [];
  for (const [path, asked] of groupBy(tests, ({ file }) => file)) {
    const names = new Set(asked.map(({ name }) => name));
    const edited = names.has('') ? undefined : await suite.edit(path, (source) => switchOffOthers(source, names));
    if (edited) files.push(edited);
  }
  return files;
}

/** A group goes as a whole where it can, since Jest and Vitest fail on one that is left with no test. */
function switchOffOthers(source: Source, names: ReadonlySet<string>): Edit[] {
  const tests = testsIn(source).filter(({ parent }) => !parent);
  const wanted = tests.filter((test) => names.has(selectionName(test)));
  if (new Set(wanted.map(selectionName)).size < names.size) return [];
  const kept = new Set(wanted.flatMap(({ node }) => ancestors(node)));
  const statements = tests.flatMap(
    ({ node }) => ancestors(node).findLast((each) => !kept.has(each) && isCall(each)) ?? [],
  );
  return [...new Set(statements)].map(({ start }) => insert(start, 'false && '));
}

const isCall = (node: Node): boolean => node.type === 'expression_statement' && callOf(unwrap(node)) !== undefined;
