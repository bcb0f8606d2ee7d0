/** A check that leaves one test is not lost if another test of the file now has it, with a new expected value. */

import { type Assertion, assertionsIn, failsIf } from '../../patterns/assertions.ts';
import { groupBy, subtract, without } from '../../results/lists.ts';
import { callsIn, constantsOf, isBlock, literalsIn, stringsIn } from '../../syntax/shapes.ts';
import { ancestors, fingerprint, type Node, rootOf } from '../../syntax/tree.ts';
import { memoized } from '../../text/memoized.ts';

/** `check` is in the test `old`, which has become `now`. */
export function isRestated(check: Node, old: Node, now: Node): boolean {
  const lost = assertionsIn(old).find(({ node }) => (failsIf(node) ?? node) === check);
  const subject = lost && subjectOf(lost);
  if (!lost || !subject) return false;
  const others = gainedBySubject(rootOf(now))(rootOf(old)).get(fingerprint(subject)) ?? [];
  // A variable means the same in another test only if the inputs that gave it its value have moved there too.
  const left = subtract(inputsIn(old), inputsIn(now));
  const hasSameInputs = ({ node }: Assertion): boolean =>
    holdsItsInput(subject) ||
    (left.length > 0 && subtract(left, inputsIn(ancestors(node).find(isBlock) ?? node)).length === 0);
  const isElsewhere = ({ node }: Assertion): boolean => node.end <= now.start || node.start >= now.end;
  const isAsStrong = ({ strength }: Assertion): boolean => strength !== 'weak' || lost.strength === 'weak';
  return others.some((other) => isElsewhere(other) && isAsStrong(other) && hasSameInputs(other));
}

/** The 0 of `result[0]` is no input. */
const holdsItsInput = (subject: Node): boolean =>
  stringsIn(subject).length > 0 || callsIn(subject).some(({ args }) => args.flatMap(literalsIn).length > 0);

/** The literals outside its assertions. */
const inputsIn = (code: Node): string[] =>
  subtract(
    literalsIn(code),
    assertionsIn(code).flatMap(({ node }) => literalsIn(node)),
  );

/** Undefined unless a value is expected of just one thing. */
function subjectOf({ operands }: Assertion): Node | undefined {
  const [subject, more] = operands.filter((operand) => !constantsOf(operand));
  return !more && operands.length > 1 ? subject : undefined;
}

const gainedBySubject = memoized(
  (now: Node) =>
    memoized((old: Node) => {
      const gained = without(assertionsIn(now), assertionsIn(old), (each) => each.fingerprint);
      return groupBy(gained, (each) => {
        const subject = subjectOf(each);
        return subject && fingerprint(subject);
      });
    }),
  new WeakMap(),
);
