/** An assertion that is gone may live on as a part of a new one. */

import { operandOfNot } from '../languages/blocks.ts';
import { groupBy } from '../results/lists.ts';
import { binaryOf, callOf, literalOf, namesIn, stringOf, stringsIn, unwrap } from '../syntax/shapes.ts';
import { ancestors, descendants, field, fingerprint, type Node, rootOf } from '../syntax/tree.ts';
import { memoized } from '../text/memoized.ts';
import { type Assertion, wordsOf } from './assertions.ts';

/** A shorter text may stand in a longer one by chance. */
const SHORTEST_TELLING_TEXT = 8;
const TABLE = /^(?:array\w*|list|tuple|dictionary|literal_value)$/;

export const textsIn = ({ operands }: Assertion): string[] => operands.flatMap(stringsIn);

/** Its values now stand in a longer text, as when an error's fields give way to its message. */
export function holdsItsTexts(old: Assertion, now: Assertion): boolean {
  const values = textsIn(old);
  const holds = (text: string, value: string): boolean =>
    (value.length >= SHORTEST_TELLING_TEXT && text !== value && text.includes(value)) ||
    [...`'"\``].some((mark) => text.includes(mark + value + mark));
  return values.length > 0 && textsIn(now).some((text) => values.every((value) => holds(text, value)));
}

export function countsOnly({ matcher, operands }: Assertion): boolean {
  return matcher === 'toHaveLength' || operands.some(({ text }) => /^len\(|\.length$/.test(text));
}

/** A list's length gives way to the whole list. */
export function listsItsCount(old: Assertion, now: Assertion): boolean {
  const counts = countsOnly(old) && now.strength === 'exact' ? old.operands.map((each) => Number(literalOf(each))) : [];
  const names = new Set(wordsOf(old));
  const isOfSameList = now.operands.flatMap(namesIn).some((name) => names.has(name));
  return (
    isOfSameList &&
    now.operands.some(({ type, children }) => /^(?:array|list)$/.test(type) && counts.includes(children.length))
  );
}

/** Whether `if a: assert b` became `assert not a or b`, which asks for as much. */
export function takesInItsGuard(old: Assertion, now: Assertion): boolean {
  const guard = field(
    ancestors(old.node).find(({ type }) => type === 'if_statement'),
    'condition',
  );
  const either = now.operands[0] && binaryOf(now.operands[0]);
  if (!guard || !either || !/^(?:or|\|\|)$/.test(either.operator)) return false;
  const [condition = old.node] = callOf(old.node)?.args ?? old.node.children;
  return fingerprint(either.right) === fingerprint(condition) && isOpposite(guard, either.left);
}

function isOpposite(one: Node, other: Node): boolean {
  const NEGATION = /\bnot\b|!/g;
  const [a = '', b = ''] = [one, other].map((node) => unwrap(node).text);
  const bare = (text: string): string => text.replace(NEGATION, '').replace(/[\s=()]/g, '');
  const count = (text: string): number => text.match(NEGATION)?.length ?? 0;
  return bare(a) === bare(b) && Math.abs(count(a) - count(b)) === 1;
}

const stringsByText = memoized(
  (root: Node) =>
    groupBy(
      descendants(root).filter((node) => stringOf(node)),
      stringOf,
    ),
  new WeakMap(),
);

/** Where a table in the new version of a file has the input which only this old test had. */
export function movedInput(test: Node, title: string | undefined, newRoot: Node): Node | undefined {
  const input = stringsIn(test).find((text) => text && text !== title);
  const [was, now] = [rootOf(test), newRoot].map((root) => stringsByText(root).get(input));
  const isInTable = (node: Node): boolean => ancestors(node).some(({ type }) => TABLE.test(type));
  return was?.length === 1 ? now?.find(isInTable) : undefined;
}

/** Whether `assert x == []` became `assert not x`, as linters ask. */
export function saysItIsEmpty({ matcher, operands: [subject, value] }: Assertion, now: Assertion): boolean {
  const negated = now.operands[0] && operandOfNot(now.operands[0]);
  if (!subject || !negated || matcher !== '==') return false;
  return /^(?:\[\]|\{\}|\(\)|""|'')$/.test(value?.text ?? '') && fingerprint(negated) === fingerprint(subject);
}
