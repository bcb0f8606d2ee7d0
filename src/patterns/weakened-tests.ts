/** A test that is still there, and asks for less than it did. */

import { isFunction } from '../languages/functions.ts';
import { groupBy, without } from '../results/lists.ts';
import { callOf, callsIn, isReturn, literalOf, statementsOf } from '../syntax/shapes.ts';
import { descendants, field, type Node, sameCodeAs } from '../syntax/tree.ts';
import { type Assertion, gainsUnparsed, subjectsOf } from './assertions.ts';
import type { Case } from './cases.ts';
import { narrowings } from './fewer-fields.ts';
import { alwaysHolds } from './hollow-tests.ts';
import { type CodePattern, quote, type Suspect } from './sighting.ts';
import { countsOnly, holdsItsTexts, saysItIsEmpty, takesInItsGuard } from './taken-in.ts';

/** What the rest of the PR did, which may explain why an assertion is gone. */
export interface Elsewhere {
  /** The assertions that it adds to any test. */
  added: readonly Assertion[];
  /** The names and strings that it takes out of the code under test. */
  retired: ReadonlySet<string>;
  /** Whether old code now stands in a statement that could not be parsed, and whether new code did before. */
  isUnreadNow(node: Node): boolean;
  wasUnread(node: Node): boolean;
}

const EXPECTS_FAILURE =
  /\bxfail\b|expectedFailure|^(?:it|test)\.(?:fails|failing|fail|todo)\b|^\{.*\b(?:todo|fails|expectFailure):|should_panic/s;

export function weakenings(old: Case, now: Case, elsewhere: Elsewhere): Suspect<CodePattern>[] {
  const test = now.title.replace(/^"|"$/g, '');
  const at = (pattern: CodePattern, { line }: Node, seen: string) => ({
    pattern,
    file: now.source.path,
    line,
    seen,
    test,
  });
  const keyOf = (assertion: Assertion) => assertion.fingerprint;
  const gained = without(now.assertions, old.assertions, keyOf);
  const lost = gainsUnparsed(old.body, now.body) ? [] : without(old.assertions, now.assertions, keyOf);
  const gone = lost.filter(
    (each) => !elsewhere.added.some((other) => keyOf(other) === keyOf(each)) && !elsewhere.isUnreadNow(each.node),
  );

  const unmet = gone.filter(
    (each) => !gained.some((other) => takesInItsGuard(each, other) || saysItIsEmpty(each, other)),
  );
  const vaguer = loosenings(unmet, gained, old, now);
  const pairs = vaguer.length > 0 ? vaguer : narrowings(unmet, gained, now, elsewhere.retired);
  const loosened = pairs.map(([before, after]) =>
    at('assertion-loosened', after.node, `${quote(before.node.text)} became ${quote(after.node.text)}`),
  );
  const isNew = (node: Node) => !elsewhere.wasUnread(node);
  const mark = failureMarks(old).length === 0 && failureMarks(now).find(isNew);
  const exit = bypasses(old).length === 0 && old.assertions.length > 0 && bypasses(now).find(isNew);
  return [
    ...loosened,
    ...(mark ? [at('expects-failure', mark, `${now.title} may now fail: ${quote(mark.text)}`)] : []),
    ...(exit
      ? [at('assertion-unreachable', exit, `${now.title} can now pass without asserting: ${quote(exit.text)}`)]
      : []),
  ];
}

/** Each assertion that is gone, with the looser one that takes its place. */
function loosenings(gone: Assertion[], gained: Assertion[], old: Case, now: Case): [Assertion, Assertion][] {
  const canFail = gained.filter((each) => !alwaysHolds(each));
  const afters = groupBy(canFail, (after) => gone.find((each) => isLooser(each, after, gained)));
  const pairs = [...afters].flatMap(([before, [after]]): [Assertion, Assertion][] =>
    before && after ? [[before, after]] : [],
  );
  const exact = gone.find((each) => pinsValue(each) && !canFail.some((after) => holdsItsTexts(each, after)));
  // A weak assertion that only follows another takes the place of no exact one.
  const first = canFail.find(
    ({ matcher }) => !gone.some((each) => each.strength === 'weak' && each.matcher === matcher),
  );
  if (pairs.length > 0 || !exact || !first) return pairs;
  // When only weak assertions remain, any exact one that is gone counts, whatever its subject.
  const isAllVague = now.assertions.every(({ strength }) => strength === 'weak') && !callsMore(old, now);
  return isAllVague ? [[exact, first]] : [];
}

function isLooser(before: Assertion, after: Assertion, gained: readonly Assertion[]): boolean {
  if (expectsAnyError(after) && !expectsAnyError(before) && before.matcher === after.matcher) return true;
  const subject = subjectsOf(before).find(({ text }) => !/approx\(/.test(text));
  const isAbout = ({ node }: Assertion) => subject !== undefined && descendants(node).some(sameCodeAs(subject));
  if (!isAbout(after)) return false;
  const [was, is] = [toleranceOf(before), toleranceOf(after)];
  // Allowing for rounding is no loosening.
  if (is !== undefined) return is > (was ?? (before.strength === 'exact' ? 0 : Number.POSITIVE_INFINITY)) && is >= 0.01;
  if (pinsValue(before) && !countsOnly(before) && countsOnly(after) && gained.length === 1) return true;
  if (before.strength !== 'exact' || after.strength !== 'weak') return false;
  if (!pinsValue(before) && after.operands.length === 1 && !/Defined|None|Null/.test(after.matcher)) return false;
  return !gained.some((other) => other.strength === 'exact' && isAbout(other));
}

/** Whether it demands one exact value. `assert x == True` does not count, as it says little more than `assert x`. */
function pinsValue({ strength, operands }: Assertion): boolean {
  return strength === 'exact' && !operands.some((operand) => /^(?:true|false|null)$/.test(literalOf(operand) ?? ''));
}

function expectsAnyError({ matcher, operands }: Assertion): boolean {
  if (/^(?:toThrow(?:Error)?|throws|rejects)$/.test(matcher)) return operands.length === 1;
  return (
    /^(?:raises|assertRaises|assertThrows)$/.test(matcher) &&
    /^(?:(?:Base)?Exception|Throwable)\b/.test(operands[0]?.text ?? '')
  );
}

/** How far the value may be from the expected one, if the assertion says. */
function toleranceOf({ node, matcher, operands }: Assertion): number | undefined {
  const numberIn = (each: Node | undefined) =>
    each && Number.isFinite(Number(literalOf(each))) ? Number(literalOf(each)) : undefined;
  const args = callOf(node)?.args ?? [];
  const places = (count: number | undefined) => (count === undefined ? undefined : 10 ** -count / 2);
  for (const each of descendants(node).filter(({ type }) => type === 'keyword_argument')) {
    const [name, value] = [field(each, 'name')?.text ?? '', numberIn(field(each, 'value'))];
    if (/^(?:abs|rel|delta|[ar]tol|(?:abs|rel)_tol)$/.test(name)) return value;
    if (/^(?:places|decimal)$/.test(name)) return places(value);
  }
  if (matcher === 'toBeCloseTo') return places(numberIn(args[1]) ?? 2);
  if (matcher === 'assertAlmostEqual') return places(numberIn(args[2]) ?? 7);
  if (/^(?:assertEquals|InDelta|InEpsilon|closeTo|\w+_NEAR)$/.test(matcher) && args.length > 2)
    return numberIn(args.at(-1));
  return /^<=?$|Less/.test(matcher) && /^(?:[Mm]ath\.)?abs\(/.test(operands[0]?.text ?? '')
    ? numberIn(operands[1])
    : undefined;
}

/** A new call may be to a helper that now does the asserting. */
export function callsMore(old: Case, now: Case): boolean {
  const known = new Set(callsIn(old.body).map(({ name }) => name));
  const isAsserted = (node: Node) =>
    now.assertions.some((each) => each.node.start <= node.start && node.end <= each.node.end);
  return callsIn(now.body).some(
    ({ name, node }) => !known.has(name) && !isAsserted(node) && !/^(?:print|log)$/.test(name),
  );
}

function failureMarks({ heading, body }: Case): Node[] {
  const calls = callsIn(body).filter(({ callee }) => /^(?:pytest\.xfail|t\.todo|test\.fail|pending)$/.test(callee));
  const marks = heading.filter((node) => literalOf(node) === undefined && EXPECTS_FAILURE.test(node.text));
  return [...marks, ...calls.map(({ node }) => node)];
}

/** An `if` that returns before an assertion, or holds every assertion. Unlike a skip, it does not show in the report. */
function bypasses({ body, assertions, source }: Case): Node[] {
  const last = assertions.at(-1)?.node.start ?? 0;
  return descendants(body, (node) => !isFunction(source, node)).filter((node) => {
    if (!/^if(?:_statement|_modifier)?$/.test(node.type) || literalOf(field(node, 'condition')) !== undefined)
      return false;
    const holdsAll =
      assertions.length > 0 && assertions.every((each) => each.node.start >= node.start && each.node.end <= node.end);
    // In Go, an `if` around a failure is the assertion.
    if (holdsAll) return !field(node, 'alternative') && !source.language.tests.failByCall;
    const [only, more] = statementsOf(field(node, 'consequence', 'body'));
    return only && !more && isReturn(only) && only.children.length === 0 && node.end <= last;
  });
}
