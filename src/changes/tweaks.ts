/** Small edits that change what an expression gives. If the tests pass with the old expression too, none checks the edit. */

import { clausesOf } from '../languages/blocks.ts';
import type { Fn } from '../languages/functions.ts';
import { mustCompile } from '../languages/language.ts';
import { groupBy, without } from '../results/lists.ts';
import { callOf, isBlock, isReturn, literalOf, unwrap, valueIn } from '../syntax/shapes.ts';
import { ancestors, descendants, field, type Node } from '../syntax/tree.ts';
import { isAside } from './asides.ts';
import { presenceTest, usualValue } from './guards.ts';
import type { Outline } from './outline.ts';
import { isConversion } from './trivial-blocks.ts';

export interface Tweak {
  /** The condition, or the statement, that holds the expression. */
  holder: Node;
  node: Node;
  was: Node;
}

interface Expression extends Omit<Tweak, 'was'> {
  /** What stands before it, such as `return` or `total =`. */
  head: string;
  tokens: Node[];
}

/** An operator may change to another of its row. Those that share a group say the same, or turn the condition round. */
const OPERATORS = [/^(?:(\+)|(-)|(\*)|(\/)|(\/\/)|(%))$/, /^(?:([=!]==?)|(<|>=)|(>|<=))$/, /^(?:(&&|and)|(\|\||or))$/];
const TUNING = /timeout|delay|sleep|interval|buffer|capacity|chunk|batch|width|height|indent|version/i;
const IS_NO_PLAIN_VALUE = /^jsx_|function|lambda|closure|func_literal|assignment|spread|splat|yield/;
const MOST_COMPARED = 50;

/** `addsLogic` tells whether code is more than a rearrangement. */
export function tweaksBetween(before: Outline, after: Outline, fn: Fn, addsLogic: (node: Node) => boolean): Tweak[] {
  const [old, now] = [allExpressionsIn(before), allExpressionsIn(after)];
  const keyOf = ({ head, tokens }: Expression): string => head + textOf(tokens);
  const [gone, come] = [without(old, now, keyOf), without(now, old, keyOf)];
  const byHead = groupBy(gone, ({ head }) => head);
  const pairedBy = (isOrigin: (old: Expression, now: Expression) => boolean): Tweak[] =>
    come.flatMap((each) => {
      const was = byHead
        .get(each.head)
        ?.slice(0, MOST_COMPARED)
        .find((other) => isOrigin(other, each))?.node;
      return was && !TUNING.test(each.head + each.node.text) ? { holder: each.holder, node: each.node, was } : [];
    });
  const exact = pairedBy((was, is) => differsInOperator(was, is) || (differsInValues(was, is) && addsLogic(is.node)));
  // Beyond those, the old expression may have another type or name what is gone, and would then not compile.
  if (mustCompile(fn.source.language)) return exact;
  const wider = pairedBy(
    (was, is) => (addsStep(was, is) && addsLogic(is.node)) || (come.length <= gone.length && losesClause(was, is, fn)),
  );
  // Another edit to the function may make up for one of these.
  return gone.length <= exact.length + wider.length ? [...exact, ...wider] : exact;
}

const textOf = (tokens: readonly Node[]): string => tokens.map(({ text }) => text).join(' ');
const tokensOf = (node: Node): Node[] =>
  node.parts.length === 0 || /string/.test(node.type) ? [node] : node.parts.flatMap(tokensOf);

const allExpressionsIn = (outline: Outline): Expression[] => [
  ...expressionsIn(outline),
  ...outline.inner.flatMap(allExpressionsIn),
];

/** The expressions of one block that could be switched for others. */
export function expressionsIn({ conditions, statements }: Outline): Expression[] {
  const tests = conditions
    .filter(({ node, role }) => role === 'guard' || ancestors(node).some(({ type }) => type === 'jsx_expression'))
    .map(({ node }) => ({ holder: node, node, head: 'if' }));
  const values = statements
    .filter((holder) => !isAside(holder))
    .flatMap((holder) =>
      valuesIn(holder).map((node) => {
        const head = holder.text.slice(0, node.start - holder.start).replace(/\s/g, '');
        return { holder, node, head };
      }),
    );
  return [...tests, ...values]
    .filter(({ node }) => !descendants(node).some((each) => isBlock(each) || IS_NO_PLAIN_VALUE.test(each.type)))
    .map((each) => ({ ...each, tokens: tokensOf(each.node) }));
}

/** What a statement returns, stores or passes to a call. */
function valuesIn(statement: Node): Node[] {
  const node = unwrap(statement);
  if (isReturn(node) || statement.parent?.type === 'arrow_function') return [valueIn(node) ?? []].flat();
  const args = callOf(node)?.args.map((arg) => (arg.type === 'keyword_argument' && field(arg, 'value')) || arg);
  const stores = /assignment|declaration/.test(node.type) ? [node, ...node.children] : [];
  return args ?? stores.flatMap((each) => field(each, 'right', 'value') ?? []).slice(0, 1);
}

/** The tokens that differ, if the rest is the same. */
function differences(old: Expression, now: Expression): (readonly [was: Node, is: Node])[] {
  if (old.tokens.length !== now.tokens.length || (presenceTest(old.node) && presenceTest(now.node))) return [];
  return now.tokens.flatMap((token, index) => {
    const was = old.tokens[index];
    return was && (literalOf(was) ?? was.text) !== (literalOf(token) ?? token.text) ? [[was, token] as const] : [];
  });
}

function differsInOperator(old: Expression, now: Expression): boolean {
  const [pair = [], more] = differences(old, now);
  return (
    !more &&
    OPERATORS.some((row) => {
      const [was, is] = pair.map(({ text }) => row.exec(text)?.findLastIndex(Boolean));
      return was !== undefined && is !== undefined && was !== is;
    })
  );
}

/** In numbers, in flags, or in the strings that a condition compares with. */
function differsInValues(old: Expression, now: Expression): boolean {
  const pairs = differences(old, now);
  const isFlag = ({ text }: Node): boolean => /^(?:true|false)$/i.test(text);
  // A condition that is turned round swaps `return true` for `return false`.
  const mayBeTurned = now.tokens.length === 1 && isReturn(now.holder);
  const isValue = ({ text, type }: Node): boolean => /^\.?\d/.test(text) || (now.head === 'if' && /string/.test(type));
  return (
    pairs.length > 0 &&
    pairs.every(([was, is]) => (was.type === is.type ? isValue(is) : isFlag(was) && isFlag(is) && !mayBeTurned))
  );
}

/** A condition asks less than it did, and what it leaves out was a rule and no check of the data. */
function losesClause(old: Expression, now: Expression, fn: Fn): boolean {
  const [had, has] = [clausesOf(old.node), clausesOf(now.node)];
  const lost = without(had, has, ({ node }) => textOf(tokensOf(node))).map(({ node }) => node);
  const isInScope = ({ type, field: role, text }: Node): boolean =>
    type !== 'identifier' || role === 'attribute' || fn.node.text.includes(text);
  return (
    lost.length > 0 &&
    lost.length === had.length - has.length &&
    now.head === 'if' &&
    lost.every((node) => usualValue(node) === undefined && descendants(node).every(isInScope))
  );
}

/** The old value now goes through one more call or sum, as `fee` does in `Math.min(fee, 500)`. */
function addsStep(old: Expression, { head, node }: Expression): boolean {
  const was = textOf(old.tokens);
  const isStep = (each: Node): boolean => !/&&|\|\||\?|^(?:and|or|if)$/.test(each.parts[1]?.text.slice(0, 4) ?? '');
  const isOld = (each: Node): boolean => each !== node && each.type === old.node.type && textOf(tokensOf(each)) === was;
  const keepsValue = isConversion(callOf(node)?.name ?? '');
  return (
    head !== 'if' &&
    !keepsValue &&
    literalOf(old.node) === undefined &&
    isStep(node) &&
    descendants(node, isStep).some(isOld)
  );
}
