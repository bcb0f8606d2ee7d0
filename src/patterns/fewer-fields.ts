/** A test that compared a whole object may now look at only some of its fields. */

import { stringOf, unwrap } from '../syntax/shapes.ts';
import { descendants, field, fingerprint, type Node } from '../syntax/tree.ts';
import type { Assertion } from './assertions.ts';
import type { Case } from './cases.ts';

const isObject = ({ type }: Node): boolean => type === 'object' || type === 'dictionary';

/** The first of `gained` that takes the place of `old` in that way. `retired` are the names that the code has lost. */
export function checksFewerFields(
  old: Assertion,
  gained: readonly Assertion[],
  now: Case,
  retired: ReadonlySet<string>,
): Assertion | undefined {
  const operands = old.operands.map(unwrap);
  const [expected, subject] = [operands.find(isObject), operands.find((each) => !isObject(each))];
  if (old.strength !== 'exact' || !expected || !subject) return undefined;
  const print = fingerprint(subject);
  const isSubject = (node: Node): boolean => node.type === subject.type && fingerprint(node) === print;
  const about = gained.filter(({ node }) => descendants(node).some(isSubject));
  const isStillWhole = about.some(({ strength, operands }) => strength === 'exact' && operands.some(isSubject));
  const words = new Set(now.body.text.match(/[\w$]+/g));
  const isLeftOut = (key: string): boolean => /^[\w$]+$/.test(key) && !words.has(key) && !retired.has(key);
  const isPartial = ({ matcher }: Assertion): boolean => !/snapshot/i.test(matcher);
  return !isStillWhole && about.every(isPartial) && keysOf(expected).some(isLeftOut) ? about[0] : undefined;
}

function keysOf({ children }: Node): string[] {
  return children.flatMap((pair) => field(pair, 'key') ?? []).map((key) => stringOf(key) ?? key.text);
}
