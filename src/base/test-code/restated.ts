/** A check that leaves one test is not lost if another test of the file now has it, with a new expected value. */

import { type Assertion, assertionsIn, failsIf } from '../../patterns/assertions.ts';
import { groupBy, without } from '../../results/lists.ts';
import { constantsOf, literalsIn } from '../../syntax/shapes.ts';
import { fingerprint, type Node, rootOf } from '../../syntax/tree.ts';
import { memoized } from '../../text/memoized.ts';

/** `check` is in the test `old`, which has become `now`. */
export function isRestated(check: Node, old: Node, now: Node): boolean {
  const lost = assertionsIn(old).find(({ node }) => (failsIf(node) ?? node) === check);
  const subject = lost && subjectOf(lost);
  const others = (subject && gainedBySubject(rootOf(now))(rootOf(old)).get(subject)) || [];
  return others.some(({ node }) => node.end <= now.start || node.start >= now.end);
}

/** Only a call with its own inputs means the same in any test. Undefined too if no value is expected of it. */
function subjectOf(assertion: Assertion): string | undefined {
  const [subject, more] = assertion.operands.filter((operand) => !constantsOf(operand));
  const isPlain = subject && !more && assertion.operands.length > 1 && literalsIn(subject).length > 0;
  return isPlain ? fingerprint(subject) : undefined;
}

const gainedBySubject = memoized(
  (now: Node) =>
    memoized((old: Node) => {
      const gained = without(assertionsIn(now), assertionsIn(old), (each) => each.fingerprint);
      return groupBy(gained, subjectOf);
    }),
  new WeakMap(),
);
