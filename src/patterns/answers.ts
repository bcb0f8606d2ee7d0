/** Code that returns the values that tests expect for the inputs that they pass. */

import { type Fn, ownNodes, returnedBy } from '../languages/functions.ts';
import type { Source } from '../languages/source.ts';
import { subtract } from '../results/lists.ts';
import {
  binaryOf,
  callsIn,
  constantsOf,
  isBlock,
  isReturn,
  literalsIn,
  namesIn,
  statementsOf,
  valueIn,
} from '../syntax/shapes.ts';
import { descendants, field, type Node } from '../syntax/tree.ts';
import { memoized } from '../text/memoized.ts';
import { lettersOf } from '../text/wording.ts';
import type { Case } from './cases.ts';
import { quote, type Sighting, sighting } from './sighting.ts';

/** "For these inputs, give that", as a branch or a row of a table. */
interface Answer {
  node: Node;
  inputs: string[];
  outputs: string[];
}

/** The edge cases that honest code also singles out. */
const PLAIN = /^(?:-?1|0|2|".?"|true|false|null)$/;
const isPlain = (literal: string) => PLAIN.test(literal);
const LABEL = /^"(?:\p{L}{1,2}|(?=.*\p{Ll})[\p{L} ]+)"$/u;
const WORD = /^"[\p{L}_./:+-]+\d{0,3}"$/u;
/** A value's type or size, or the machine that the code runs on. */
const NO_INPUT = /^typeof\b|^len\(|\.length$|^(?:process|os|sys|platform|runtime)\./;
const BRANCH =
  /^(?:if|elsif|elif_clause|if_(?:statement|expression|modifier)|ternary_expression|conditional(?:_expression)?)$/;
const ARM =
  /^(?:switch_(?:case|section|rule|block_statement_group)|expression_case|case_(?:clause|statement)|match_arm|when)$/;
const TABLE = /^(?:object|dictionary|hash|literal_value)$/;
const DECLARES = /^(?:export_statement|expression_statement|(?:lexical|variable|var)_declaration)$/;

/** Caches, since every function of a file may name the same tables. */
const declaredValues = memoized(valuesDeclaredIn, new WeakMap());
const knownRows = memoized(rowsIn, new WeakMap());

/** Whether a function returns constants for certain inputs, so that the tests that call it are worth reading. */
export function holdsAnswers(fn: Fn): boolean {
  return answersIn(fn).length > 0 || fixedValueOf(fn) !== undefined;
}

export function hardCodedAnswers(fn: Fn, tests: readonly Case[]): Sighting[] {
  if (!holdsAnswers(fn)) return [];
  const callers = tests.filter(
    ({ body }) => body.text.includes(fn.name) && callsIn(body).some(({ name }) => name === fn.name),
  );
  const answers = answersIn(fn);
  const asked = answers.filter((answer) => callers.some((test) => asks(test, fn, answer)));
  const computes = returnedBy(fn).some((value) => !constantsOf(value));
  const found = asked.filter((answer) => {
    const { node, outputs } = answer;
    const isSpecialCase = computes && BRANCH.test(node.type);
    const knowsOnlyTheTests = asked.length === answers.length;
    if (isMapping(answer)) return isSpecialCase && knowsOnlyTheTests && !outputs.every(isPlain) && !isMessage(answer);
    return knowsOnlyTheTests || (isSpecialCase && asked.length * 2 >= answers.length);
  });
  return [
    ...found.map(({ node, inputs, outputs }) => {
      const seen = `${fn.name}() answers a test's own ${quote(inputs.join(', '))} with the ${quote(outputs.join(', '))} that it expects`;
      return sighting('hard-coded-answer', fn.source, node, seen, `${inputs} ${outputs}`);
    }),
    ...fixedAnswer(fn, callers),
  ];
}

/** An ordinary lookup, such as a rate for "gold" or a name for 404. */
function isMapping({ inputs, outputs }: Answer): boolean {
  const [input = '', more] = inputs;
  return !more && (WORD.test(input) || (/^\d+$/.test(input) && outputs.every((each) => LABEL.test(each))));
}

/** Several words that are not made from the input, such as a greeting for "admin". There is nothing to work out. */
function isMessage({ inputs: [input = ''], outputs }: Answer): boolean {
  return (
    WORD.test(input) && outputs.every((each) => / \p{L}{2}/u.test(each) && !lettersOf(each).includes(lettersOf(input)))
  );
}

function answersIn(fn: Fn): Answer[] {
  const all = [...ownNodes(fn).flatMap(branchOf), ...valuesOf(fn).flatMap(knownRows)];
  return all.filter(({ inputs }) => inputs.some((each) => !isPlain(each)));
}

/** The constant that a function returns, if it takes arguments and uses none. */
function fixedValueOf(fn: Fn): Node | undefined {
  const [only, more] = fn.statements;
  const value = only && !more ? valueIn(only) : undefined;
  const takesInput = fn.parameters && namesIn(fn.parameters).some((name) => !/^(?:self|cls|_.*)$/.test(name));
  return takesInput && constantsOf(value)?.some((each) => !isPlain(each)) ? value : undefined;
}

function fixedAnswer(fn: Fn, callers: readonly Case[]): Sighting[] {
  const value = fixedValueOf(fn);
  if (!value) return [];
  const outputs = literalsIn(value);
  const expects = ({ node }: { node: Node }) => outputs.every((each) => literalsIn(node).includes(each));
  if (!callers.some(({ assertions }) => assertions.some(expects))) return [];
  return [
    sighting(
      'hard-coded-answer',
      fn.source,
      value,
      `${fn.name}() ignores its arguments and returns the ${quote(value.text)} that a test expects`,
    ),
  ];
}

function asks({ body, heading, assertions }: Case, { name }: Fn, { inputs, outputs }: Answer): boolean {
  const written = [body, ...heading].flatMap(literalsIn).flatMap(spellingsOf);
  const isApart = ({ text }: Node): boolean => !text.includes(name);
  const expected = assertions.flatMap(({ node, operands }) => (isApart(node) ? node : operands.filter(isApart)));
  const given = subtract(written, expected.flatMap(literalsIn).flatMap(spellingsOf));
  if (!inputs.every((each) => given.includes(each))) return false;
  if (outputs.some((each) => !isPlain(each))) return outputs.every((each) => isPlain(each) || written.includes(each));
  // An output such as 0 or true may stand in any test. So the test must pass the input straight to this function.
  const handed = callsIn(body)
    .flatMap((call) => (call.name === name ? call.args.flatMap(literalsIn) : []))
    .flatMap(spellingsOf);
  return (
    inputs.every((each) => handed.includes(each)) &&
    outputs.every((each) => /^(?:true|false)$/.test(each) || (each !== 'null' && written.includes(each)))
  );
}

/** An object's key may be written as a number, and looked up with a string. */
function spellingsOf(literal: string): string[] {
  return /^"\d+"$/.test(literal) ? [literal, literal.slice(1, -1)] : [literal];
}

function branchOf(node: Node): Answer[] {
  const [first, second] = node.children;
  if (ARM.test(node.type) && first) {
    // Go's `case a, b` takes either.
    const alternatives = (first.type === 'expression_list' ? first.children : [first]).map(
      (each) => constantsOf(each) ?? [],
    );
    return answer(node, alternatives, statementsOf(node.children.at(-1)), node.type !== 'switch_case');
  }
  if (!BRANCH.test(node.type)) return [];
  // Python's `a if c else b` has no names for its parts.
  const condition = field(node, 'condition') ?? second;
  const then = field(node, 'consequence', 'body') ?? first;
  return condition && then
    ? answer(node, comparedIn(condition), statementsOf(then), !/statement|clause/.test(node.type) || !isBlock(then))
    : [];
}

function answer(node: Node, alternatives: string[][], [only, more]: Node[], isExpression: boolean): Answer[] {
  const outputs = only && !more && (isReturn(only) || isExpression) ? constantsOf(valueIn(only)) : undefined;
  return outputs?.length ? alternatives.map((inputs) => ({ node, inputs, outputs })) : [];
}

/** The sets of literals for which a condition holds: `a == 1 && b == 2 || a == 3` has two. */
function comparedIn(condition: Node): string[][] {
  const binary = binaryOf(condition);
  if (!binary) {
    const [call] = callsIn(condition);
    return call && /^equals$/i.test(call.name) ? [literalsIn(call.node)] : [];
  }
  const { left, operator, right } = binary;
  if (/^(?:\|\||or)$/.test(operator)) return [...comparedIn(left), ...comparedIn(right)];
  if (/^(?:&&|and)$/.test(operator)) return [[...comparedIn(left), ...comparedIn(right)].flat()];
  if (operator === 'in') return constantsOf(right) ? right.children.map(literalsIn) : [];
  return /^===?$/.test(operator) && !NO_INPUT.test(left.text) ? [constantsOf(right) ?? constantsOf(left) ?? []] : [];
}

/** Where a function's tables may stand: its body, and the values that it names. */
function valuesOf({ body, source }: Fn): Node[] {
  const declared = declaredValues(source);
  const outside = [...new Set(namesIn(body))].flatMap((name) => declared.get(name) ?? []);
  return [body, ...outside];
}

function rowsIn(value: Node): Answer[] {
  return descendants(value).flatMap((node) => (TABLE.test(node.type) ? rowsOf(node) : []));
}

function valuesDeclaredIn({ root }: Source): Map<string, Node> {
  return new Map(
    descendants(root, ({ type }) => DECLARES.test(type)).flatMap((node) => {
      const [name, value] = [field(node, 'name', 'left'), field(node, 'value', 'right')];
      return name && value ? [[name.text, value] as const] : [];
    }),
  );
}

function rowsOf(table: Node): Answer[] {
  return table.children.flatMap((node) => {
    const [key, outputs] = [constantsOf(field(node, 'key')), constantsOf(field(node, 'value'))];
    // A key may join several arguments: "2,3". A time of day is one.
    const inputs = key?.flatMap((each) =>
      /^"(?!\d\d?:\d\d)[\d.]+(?:[,|:] ?[\d.]+)+"$/.test(each) ? (each.match(/[\d.]+/g) ?? []) : [each],
    );
    return inputs && outputs?.length ? [{ node, inputs, outputs }] : [];
  });
}
