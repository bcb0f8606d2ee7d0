import { posix } from 'node:path';
import { functionsIn, hasMark } from '../languages/functions.ts';
import type { Source } from '../languages/source.ts';
import { isTestCode, testsIn, type WrittenTest } from '../languages/tests.ts';
import { without } from '../results/lists.ts';
import type { Node } from '../syntax/tree.ts';
import { type Assertion, assertionsIn } from './assertions.ts';

/** A test, or a helper that asserts for tests, with its assertions. */
export interface Case {
  source: Source;
  title: string;
  /** With the titles of the groups around it. */
  id: string;
  body: Node;
  /** What stands before the body: decorators, a table of examples, the call that declares it. */
  heading: Node[];
  assertions: Assertion[];
}

const isInsideFunction = ({ parent }: WrittenTest): boolean =>
  parent !== undefined && (parent.declaredBy === 'function' || isInsideFunction(parent));

export function casesIn(source: Source): Case[] {
  const caseOf = (title: string, groups: string[], body: Node, heading: Node[]): Case => {
    return { source, title, id: [...groups, title].join(), body, heading, assertions: assertionsIn(body) };
  };
  // The assertions of a subtest count for the function that holds it.
  const tests = testsIn(source).filter((test) => !isInsideFunction(test));
  const bodies = new Set(tests.map(({ body }) => body));
  const helpers = (source.language.tests.isTest ? functionsIn(source) : []).filter(
    (fn) => (/^test/i.test(fn.name) || isTestCode(fn)) && !bodies.has(fn.body) && !hasMark(fn.marks, /fixture/),
  );
  return [
    ...tests.map(({ declaredBy, title, groups, body, heading }) =>
      caseOf(declaredBy === 'function' ? title : title ? `"${title}"` : 'a test', groups, body, heading),
    ),
    ...helpers.map(({ name, owner = '', body, marks }) => caseOf(name, [owner], body, marks)),
  ];
}

/** What a test file asserts outside its `cases`, as a script does, or a helper in JavaScript. */
export function restOf(source: Source, cases: readonly Case[]): Case {
  const assertions = assertionsIn(source.root, new Set(cases.map(({ body }) => body)));
  return { source, title: posix.basename(source.path), id: '', body: source.root, heading: [], assertions };
}

export const placeOf = ({ source, id }: Case): string => `${source.path}\0${id}\0`;

/** The assertions that `some` cases have, and their versions among the `others` lack. */
export function onlyIn(some: readonly Case[], others: readonly Case[]): Assertion[] {
  const keyed = (cases: readonly Case[]): { key: string; assertion: Assertion }[] =>
    cases.flatMap((test) =>
      test.assertions.map((assertion) => ({ key: placeOf(test) + assertion.fingerprint, assertion })),
    );
  return without(keyed(some), keyed(others), ({ key }) => key).map(({ assertion }) => assertion);
}
