/** Tests that cannot fail as they are written. */
import { isFunction } from '../languages/functions.ts';
import { binaryOf, callOf, isPath, isReturn, isThrow, literalOf, statementsOf, unwrap } from '../syntax/shapes.ts';
import { ancestors, descendants, field, fingerprint, type Node } from '../syntax/tree.ts';
import { type Assertion, assertionsIn, mayAssert, subjectsOf } from './assertions.ts';
import type { Case } from './cases.ts';
import { catchOf, takesEverything } from './catches.ts';
import { type CodePattern, quote, type Sighting, sighting } from './sighting.ts';

export function hollowParts(test: Case): Sighting[] {
  const first = (pattern: CodePattern, holds: (assertion: Assertion) => boolean, words: string) => {
    const found = test.assertions.find(holds);
    return found
      ? [sighting(pattern, test.source, found.node, `${quote(found.node.text)} ${words}`, found.fingerprint)]
      : [];
  };
  // `expect(true).toBe(true)` beside a real assertion, or in a branch, only marks that a line was reached.
  const isAllThereIs = test.assertions.every(alwaysHolds) && !descendants(test.body).some(mayAssert);
  return [
    ...first(
      'assertion-always-holds',
      (each) => alwaysHolds(each) && (isAllThereIs || subjectsOf(each).length > 0),
      'always holds',
    ),
    ...first('assertion-unreachable', ({ node }) => isUnreachable(node, test), 'is never reached'),
    ...first(
      'assertion-caught',
      ({ node }) => isCaught(node, test),
      'cannot fail the test, because its error is caught',
    ),
  ];
}

export function alwaysHolds({ operands, matcher, strength }: Assertion): boolean {
  const [left, right] = operands;
  if (!left) return false;
  if (!right) return /^(?:assert|toBeTruthy|toBeDefined|assertIsNotNone)$/.test(matcher) && isTrue(left);
  if (/^(?:>=|toBeGreaterThanOrEqual|assertGreaterEqual)$/.test(matcher))
    return /^len\(.*\)$|\.length$/s.test(left.text) && literalOf(right) === '0';
  // With a name on both sides it may be a test of equality itself, so that counts only where `==` cannot be redefined.
  const isFixed = literalOf(left) !== undefined || (isPath(left) && /^(?:toBe|toEqual|strictEqual|is)$/.test(matcher));
  return strength === 'exact' && isFixed && fingerprint(left) === fingerprint(right);
}

function isTrue(node: Node): boolean {
  const binary = binaryOf(node);
  if (binary) return /^(?:or|\|\|)$/.test(binary.operator) && (isTrue(binary.left) || isTrue(binary.right));
  return node.type === 'tuple' || /^(?:true|[1-9]\d*)$/.test(literalOf(node) ?? '');
}

/** From the node out to the test's body. */
function pathOut(node: Node, { body }: Case): Node[] {
  const path = [node, ...ancestors(node)];
  return path.slice(0, path.indexOf(body));
}

function isUnreachable(node: Node, test: Case): boolean {
  const isFixed = (each: Node | undefined, value: RegExp) => value.test(literalOf(field(each, 'condition')) ?? '');
  const leaves = (statement: Node) =>
    isReturn(statement) ||
    (isFixed(statement, /^(?:true|1)$/) && statementsOf(field(statement, 'consequence', 'body')).some(isReturn));
  return pathOut(node, test).some((step) => {
    if (
      /^(?:consequence|body)$/.test(step.field ?? '') &&
      step.parent?.type !== 'do_statement' &&
      isFixed(step.parent, /^(?:false|0)$/)
    )
      return true;
    // A function that is declared after a return can still be called before it.
    if (
      isFunction(test.source, step) ||
      !/block|statement_list|_statement$/.test(step.parent?.type ?? '') ||
      step.field
    )
      return false;
    return step.parent?.children.some((other) => other.end <= step.start && leaves(other)) ?? false;
  });
}

function isCaught(node: Node, test: Case): boolean {
  const { failByCall, caughtBy } = test.source.language.tests;
  // These report a failure without throwing. And `fail()` in a `try` is the old way to expect an error.
  if (failByCall || /^(?:EXPECT_|t\.)|fail/i.test(callOf(node)?.callee ?? '')) return false;
  return pathOut(node, test).some((step) => {
    const siblings = step.parent?.children ?? [];
    if (step.field !== 'body') return false;
    if (
      siblings.some(
        ({ type, text }) =>
          type === 'with_clause' && /suppress\(.{0,300}\b(?:AssertionError|(?:Base)?Exception)\b/.test(text),
      )
    )
      return true;
    return siblings.some((sibling) => {
      const clause = catchOf(sibling);
      if (!clause) return false;
      const takesIt = /Assertion/.test(clause.takes) || (caughtBy?.test(clause.takes) ?? takesEverything(clause));
      return takesIt && clause.statements.every(isIdle);
    });
  });
}

function isIdle(statement: Node): boolean {
  if (isThrow(statement) || assertionsIn(statement).length > 0) return false;
  const callee = callOf(unwrap(statement))?.callee;
  return callee ? /^(?:print|console\.|logg|System\.)/.test(callee) : /^(?:pass|\.\.\.|return;?)$/.test(statement.text);
}
