/** Which tests of a file rest on the lines between them. */

import { lineKey } from '../../changes/test-edits.ts';
import { type Fn, functionsIn } from '../../languages/functions.ts';
import type { Source } from '../../languages/source.ts';
import { testsIn } from '../../languages/tests.ts';
import { groupBy } from '../../results/lists.ts';
import { isName } from '../../syntax/shapes.ts';
import { ancestors, descendants, type Node } from '../../syntax/tree.ts';

/** The tests that call the helpers with these lines. Undefined if any test may need one, as with a table or a hook. */
export function testsThatUse(source: Source, lineKeys: readonly string[]): Set<Node> | undefined {
  const tests = new Set(testsIn(source).flatMap(({ node, parent }) => (parent ? [] : node)));
  const aroundTests = new Set([...tests].flatMap((node) => [node, ...ancestors(node)]));
  const helpers = functionsIn(source).filter(({ node, marks }) => marks.length === 0 && !aroundTests.has(node));
  const lines = helpers.flatMap((helper) =>
    helper.node.text.split('\n').map((line) => ({ helper, key: lineKey(line) })),
  );
  const byLine = groupBy(lines, ({ key }) => key);
  if (!lineKeys.every((key) => byLine.has(key))) return undefined;

  const helperAt = new Map<Node, Fn>(helpers.map((helper) => [helper.node, helper]));
  const mentions = groupBy(descendants(source.root).filter(isName), ({ text }) => text);
  const used = new Set(lineKeys.flatMap((key) => byLine.get(key) ?? []).map(({ helper }) => helper));
  const users = new Set<Node>();
  // The set grows as it is gone through, by the helpers that call those in it.
  for (const { name, node } of used) {
    const isDeclaration = ({ parent }: Node): boolean => parent === node || parent === node.parent;
    const calls = (mentions.get(name) ?? []).filter((mention) => !isDeclaration(mention));
    if (calls.length === 0) return undefined;
    for (const around of calls.map(ancestors)) {
      const [test, caller] = [
        around.find((each) => tests.has(each)),
        around.flatMap((each) => helperAt.get(each) ?? [])[0],
      ];
      if (test) users.add(test);
      else if (caller) used.add(caller);
      else return undefined;
    }
  }
  return users;
}
