/** A test may keep its number of assertions, and turn one of them to another field. */

import { logicalOf } from '../languages/blocks.ts';
import { binaryOf, fieldsIn, isPath } from '../syntax/shapes.ts';
import type { Node } from '../syntax/tree.ts';
import { type Assertion, wordsOf } from './assertions.ts';
import type { Case } from './cases.ts';

interface Field {
  owner: string;
  name: string;
}

/** Tells whether an old assertion is about a field that its test no longer reads, and that none of `news` asserts. */
export function swappedIn(news: readonly Case[]): (old: Assertion, now: Case) => boolean {
  const asserted = new Set(news.flatMap(({ assertions }) => assertions.flatMap(wordsOf)));
  const isCheckedWhole = (owner: string, { assertions }: Case): boolean =>
    assertions.some(({ strength, operands }) => strength !== 'weak' && operands.some(({ text }) => text === owner));
  return (old, now) =>
    checkedFields(old).some(
      ({ owner, name }) => !asserted.has(name) && !now.body.text.includes(name) && !isCheckedWhole(owner, now),
    );
}

/** The `total` and the `tax` of `cart.total == 5 && cart.tax > rates.least`. */
export function checkedFields({ matcher, operands: [subject] }: Assertion): Field[] {
  return subject && !/raises|throws/i.test(matcher) ? fieldsComparedIn(subject) : [];
}

function fieldsComparedIn(node: Node): Field[] {
  const binary = binaryOf(node);
  if (binary) return (logicalOf(node) ? [binary.left, binary.right] : [binary.left]).flatMap(fieldsComparedIn);
  const [owner, name] = [node.children[0]?.text, fieldsIn(node).at(-1)];
  return isPath(node) && owner && name ? [{ owner, name }] : [];
}
