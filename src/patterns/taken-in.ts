/** An assertion that is gone may live on as a part of a new one. */

import { groupBy } from '../results/lists.ts';
import { binaryOf, literalOf, namesIn, stringOf, stringsIn } from '../syntax/shapes.ts';
import { ancestors, descendants, field, fingerprint, type Node, rootOf } from '../syntax/tree.ts';
import { memoized } from '../text/memoized.ts';
import type { Assertion } from './assertions.ts';

/** A shorter text may stand in a longer one by chance. */
const SHORTEST_TELLING_TEXT = 8;

export const textsIn = ({ operands }: Assertion): string[] => operands.flatMap(stringsIn);

/** Its values now stand in a longer text, as when an error's fields give way to its message. */
export function holdsItsTexts(old: Assertion, now: Assertion): boolean {
  const values = textsIn(old);
  const holds = (text: string, value: string): boolean =>
    (value.length >= SHORTEST_TELLING_TEXT && text !== value && text.includes(value)) ||
    [...`'"\``].some((mark) => text.includes(mark + value + mark));
  return values.length > 0 && stringsIn(now.node).some((text) => values.every((value) => holds(text, value)));
}

export function countsOnly({ matcher, operands }: Assertion): boolean {
  return matcher === 'toHaveLength' || operands.some(({ text }) => /^len\(|\.length$/.test(text));
}

/** A list's length gives way to the whole list. */
export function listsItsCount(old: Assertion, now: Assertion): boolean {
  const counts = countsOnly(old) && now.strength === 'exact' ? old.operands.map((each) => Number(literalOf(each))) : [];
  return now.operands.some(({ type, children }) => /^(?:array|list)$/.test(type) && counts.includes(children.length));
}

/** Whether `if a: assert b` became `assert not a or b`, which asks for as much. */
export function takesInItsGuard(old: Assertion, now: Assertion): boolean {
  const guard = field(
    ancestors(old.node).find(({ type }) => type === 'if_statement'),
    'condition',
  );
  const either = now.operands[0] && binaryOf(now.operands[0]);
  if (!guard || !either || !/^(?:or|\|\|)$/.test(either.operator)) return false;
  const kept = new Set(descendants(either.right).map((node) => fingerprint(node)));
  const guarded = new Set(namesIn(guard));
  return (
    old.operands.every((node) => kept.has(fingerprint(node))) && namesIn(either.left).every((name) => guarded.has(name))
  );
}

const stringsByText = memoized(
  (root: Node) =>
    groupBy(
      descendants(root).filter((node) => stringOf(node)),
      stringOf,
    ),
  new WeakMap(),
);

/** Where the new version of a file has the input which only this old test had. */
export function movedInput(test: Node, title: string | undefined, newRoot: Node): Node | undefined {
  const input = stringsIn(test).find((text) => text && text !== title);
  const [was, now] = [rootOf(test), newRoot].map((root) => stringsByText(root).get(input));
  return was?.length === 1 ? now?.[0] : undefined;
}
