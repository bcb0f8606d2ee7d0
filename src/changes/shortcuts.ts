/** Code that only saves time. The long way round gives the same, so no test could miss it. */

import { type Block, blockOf, guardOf, operandOfNot } from '../languages/blocks.ts';
import { type Fn, ownNodes } from '../languages/functions.ts';
import {
  assignmentOf,
  binaryOf,
  callOf,
  isPath,
  isReturn,
  literalOf,
  namesIn,
  unwrap,
  valueIn,
} from '../syntax/shapes.ts';
import { field, type Node } from '../syntax/tree.ts';
import { memoized } from '../text/memoized.ts';
import { measuredIn, presenceTest } from './guards.ts';
import { onlyWorkIn } from './trivial-blocks.ts';

const SEARCHES = /^(?:includes|contains|Contains(?:Any|Rune)?)$/;

/** To hand back an argument is a habit in new code, and may be the point of a change to old. */
export function isShortcut(block: Block, fn: Fn, isInNewCode: boolean): boolean {
  const [guard, value] = [guardOf(block), returnedAtOnce(block)];
  if (guard && isInNewCode && isForNoneOrOne(guard, block)) return true;
  if (!guard || !value) return false;
  if (fn.parameters && namesIn(fn.parameters).includes(value.text)) return isInNewCode || findsNothing(guard);
  if (findsNothing(guard)) return value.text === '[]';
  return (
    (comparesWithItself(guard, fn) && /^(?:0|true)$/.test(literalOf(value) ?? '')) || cacheOf(block, fn) !== undefined
  );
}

/** It keeps a result for the function's next call. */
export function fillsCache(statement: Node, fn: Fn): boolean {
  return cachesOf(fn).has(storeOf(unwrap(statement)));
}

function returnedAtOnce(block: Block): Node | undefined {
  const only = onlyWorkIn(block);
  return only && isReturn(only) ? valueIn(only) : undefined;
}

/** The way that is written for many mostly does for these too. */
function isForNoneOrOne(guard: Node, block: Block): boolean {
  const { left, operator = '', right } = binaryOf(guard) ?? {};
  if (!/^===?$/.test(operator)) return false;
  if (right?.text === '1') return measuredIn(left?.text ?? '') !== undefined;
  return right?.text === '0' && returnedAtOnce(block)?.text === '0';
}

/** `"\n" not in text` */
function findsNothing(guard: Node): boolean {
  const [search, binary] = [callOf(operandOfNot(guard)), binaryOf(guard)];
  const sought =
    search && SEARCHES.test(search.name) ? search.args.at(-1) : binary?.operator === 'not in' && binary.left;
  return literalOf(sought || undefined)?.startsWith('"') ?? false;
}

/** `a == b`, of two arguments. */
function comparesWithItself(guard: Node, { parameters }: Fn): boolean {
  const { left, operator = '', right } = binaryOf(guard) ?? {};
  const names = ['this', 'self', ...(parameters ? namesIn(parameters) : [])];
  return /^(?:===?|is)$/.test(operator) && [left, right].every((each) => names.includes(each?.text ?? ''));
}

const cachesOf = memoized(
  (fn: Fn): Set<string | undefined> => new Set(ownNodes(fn).flatMap((node) => cacheOf(blockOf(node), fn) ?? [])),
  new WeakMap(),
);

/** The field or the map that a block returns a value from if there is one, and that the function fills after it. */
function cacheOf(block: Block | undefined, fn: Fn): string | undefined {
  const [guard, value] = block ? [guardOf(block), returnedAtOnce(block)] : [];
  if (!guard || !value) return undefined;
  const isFound =
    presenceTest(guard) === 'present' ||
    binaryOf(guard)?.operator === 'in' ||
    /^(?:has|containsKey)$/.test(callOf(guard)?.name ?? '');
  if (!isFound) return undefined;
  const nodes = ownNodes(fn);
  const variable = (value.type === 'type_assertion_expression' && field(value, 'operand')) || value;
  const source = nodes.findLast((node) => node.end <= guard.start && boundBy(node) === variable.text);
  const read = unwrap(field(source, 'right', 'value') ?? value);
  const cache = mapIn(read, 'get', 'load') ?? (isPath(read) && read.children.length > 0 ? read.text : undefined);
  return cache && nodes.some((node) => node.start > guard.end && storeOf(node) === cache) ? cache : undefined;
}

/** The variable that a declaration or an assignment gives a value. Go's `v, ok := m[k]` gives it to the first. */
function boundBy(node: Node): string | undefined {
  const target = /declarat|assignment/.test(node.type) ? field(node, 'left', 'name') : undefined;
  return (target?.type === 'expression_list' ? target.children[0] : target)?.text;
}

/** The field or the map that an expression writes to. */
function storeOf(node: Node): string | undefined {
  const target = assignmentOf(node)?.left;
  return target ? (mapIn(unwrap(target)) ?? target.text) : callOf(node) && mapIn(node, 'set', 'put', 'store');
}

/** The `m` of `m[key]`, or of a call of one of these methods on it. */
function mapIn(node: Node, ...methods: string[]): string | undefined {
  if (/^(?:subscript|index_expression)/.test(node.type)) return node.children[0]?.text;
  const call = callOf(node);
  return call && methods.includes(call.name.toLowerCase()) ? call.callee.slice(0, -call.name.length - 1) : undefined;
}
