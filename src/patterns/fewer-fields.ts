/** A test that compared a whole object may now look at only some of its fields. */

import { stringOf, unwrap } from '../syntax/shapes.ts';
import { descendants, field, type Node, sameCodeAs } from '../syntax/tree.ts';
import type { Assertion } from './assertions.ts';
import type { Case } from './cases.ts';

const isObject = ({ type }: Node): boolean => type === 'object' || type === 'dictionary';

/** Each assertion that is gone, with the first that takes its place in that way. `retired` are the names that the code has lost. */
export function narrowings(
  gone: readonly Assertion[],
  gained: readonly Assertion[],
  now: Case,
  retired: ReadonlySet<string>,
): [Assertion, Assertion][] {
  if (gone.length === 0) return [];
  const words = new Set(now.body.text.match(/[\w$]+/g));
  const isLeftOut = (key: string): boolean => /^[\w$]+$/.test(key) && !words.has(key) && !retired.has(key);
  return gone.flatMap((old): [Assertion, Assertion][] => {
    const operands = old.operands.map(unwrap);
    const [expected, subject] = [operands.find(isObject), operands.find((each) => !isObject(each))];
    if (old.strength !== 'exact' || !expected || !subject || !keysOf(expected).some(isLeftOut)) return [];
    const isSubject = sameCodeAs(subject);
    const checksWhole = ({ strength, operands, matcher }: Assertion): boolean =>
      (strength === 'exact' && operands.some(isSubject)) || /snapshot/i.test(matcher);
    const about = gained.filter(({ node }) => descendants(node).some(isSubject));
    return about[0] && !about.some(checksWhole) ? [[old, about[0]]] : [];
  });
}

function keysOf({ children }: Node): string[] {
  return children.flatMap((pair) => field(pair, 'key') ?? []).map((key) => stringOf(key) ?? key.text);
}
