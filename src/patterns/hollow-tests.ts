/** Tests that cannot fail as they are written. */
import { isFunction } from '../languages/functions.ts';
import {
  assignmentOf,
  binaryOf,
  callOf,
  callsIn,
  isPath,
  isReturn,
  isThrow,
  literalOf,
  namesIn,
  statementsOf,
  unwrap,
} from '../syntax/shapes.ts';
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
  const mocked = mockedIn(test);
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
    ...first(
      'mocks-its-subject',
      (each) => asksTheMock(each, mocked, test),
      'checks what the test itself told a mock to return',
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

/** The names of the functions that the test replaces with a canned answer. */
function mockedIn({ body, heading }: Case): string[] {
  const lastWord = (node: Node | undefined) => /\b(\w+)\W*$/.exec(node?.text.slice(-100) ?? '')?.[1] ?? [];
  const patched = [body, ...heading].flatMap(callsIn).flatMap(({ callee, name, args }) => {
    if (/(?:^|\.)patch(?:\.object)?$|^monkeypatch\.setattr$|\bmock\.method$/.test(callee))
      return lastWord(args.slice(0, 2).find((arg) => literalOf(arg)?.startsWith('"')));
    if (!/^mock(?:Return|Resolved)Value|^mockImplementation|^returns$/.test(name)) return [];
    return /\b(\w+)\W*\.\w+$/.exec(callee.slice(-100))?.[1] ?? [];
  });
  const assigned = descendants(body).flatMap((node) => {
    const assignment = assignmentOf(node);
    return assignment?.left.text.includes('.') &&
      /^(?:(?:jest|vi|mock)\.fn|(?:mock\.)?(?:Magic)?Mock)\(.+/.test(assignment.right.text)
      ? lastWord(assignment.left)
      : [];
  });
  // `vi.fn().mockReturnValue(1)` makes a new function, and replaces none.
  return [...patched, ...assigned].filter((name) => name !== 'fn');
}

/** Every value that the test checks comes straight from a function that it mocked. */
function asksTheMock(assertion: Assertion, mocked: string[], { body, assertions }: Case): boolean {
  if (mocked.length === 0) return false;
  const origin = (subject: Node) => {
    const binding = descendants(body).findLast(
      (node) =>
        node.end <= subject.start &&
        field(node, 'left', 'name')?.text === subject.text &&
        field(node, 'right', 'value'),
    );
    return unwrap(field(binding, 'right', 'value') ?? subject);
  };
  const asks = (each: Assertion) =>
    subjectsOf(each).some((subject) => mocked.includes(callOf(origin(subject))?.name ?? ''));
  const isOfCalls = ({ node }: Assertion) => namesIn(node).some((name) => /called|call_?count/i.test(name));
  return asks(assertion) && assertions.every((each) => asks(each) || isOfCalls(each));
}
