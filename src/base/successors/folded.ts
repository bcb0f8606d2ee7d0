/** A test may become a row of a table that another test goes through, and then has no id of its own. */

import { movedInput } from '../../patterns/taken-in.ts';
import { namesIn } from '../../syntax/shapes.ts';
import { ancestors } from '../../syntax/tree.ts';
import { memoized } from '../../text/memoized.ts';
import type { BothSides } from '../test-code/find.ts';

/** Finds the test of the same file that now has the input which only this test had. */
export function foldedIntoFinder({ before, after }: BothSides): (id: string) => string | undefined {
  const testsIn = memoized((path: string) =>
    after.ids.flatMap((id) =>
      after.find(id).flatMap((test) => (test.path === path && test.kind === 'test' ? { id, test } : [])),
    ),
  );
  return (id) => {
    const [old] = before.find(id);
    const [root] = (old && after.files.get(old.path)?.roots) ?? [];
    if (old?.kind !== 'test' || !root) return undefined;
    const now = movedInput(old.node, old.text, root);
    if (!now) return undefined;
    const table = ancestors(now).find(({ parent }) => parent === root);
    const [name = ''] = table ? namesIn(table) : [];
    const around = new Set(ancestors(now));
    const tests = testsIn(old.path);
    return (tests.find(({ test }) => around.has(test.node)) ?? tests.find(({ test }) => test.tokens.includes(name)))
      ?.id;
  };
}
