/** Changed blocks and conditions that a reviewer would not ask a test for. */

import { type Block, type Clause, guardOf, looksBoolean, operandOfNot } from '../languages/blocks.ts';
import {
  assignmentOf,
  binaryOf,
  callOf,
  isPath,
  isReturn,
  isThrow,
  literalOf,
  unwrap,
  valueIn,
} from '../syntax/shapes.ts';
import { ancestors, type Node } from '../syntax/tree.ts';
import { isLogCall } from './left-alone.ts';

const PLATFORM =
  /\b(?:process\.(?:platform|arch|versions?)|os\.(?:name|platform)|sys\.(?:platform|version_info)|platform\.system|runtime\.GO(?:OS|ARCH)|cfg!|TYPE_CHECKING|typeof (?:window|document|process|globalThis)|__DEV__|is(?:Debug|Trace|Info)Enabled|isEnabledFor|isTTY|isatty)|\b(?:is_?|on_?)(?:windows|mac(?:os)?|linux|darwin)\b/i;
const ERROR_VALUE =
  /^(?:Err\(|bail!|Promise\.reject\(|reject\(|next\(err|new \w{0,50}(?:Error|Exception)\(|(?:fmt\.Errorf|errors\.\w{1,20})\(|&?[\w.]{0,50}Error\{|[\w.]{0,50}\b[eE]rr(?:[A-Z]\w{0,50})?$)/;
const ENDS_PROGRAM = /^(?:process\.exit|sys\.exit|os\.Exit|System\.exit|(?:std::)?process::exit|exit|log\.Fatal\w*)$/;
const COUNTS =
  /^(?:[\w.]{0,50}\.)?(?:metrics?|stats|statsd|telemetry|analytics|span|counter)\w{0,20}\.(?:inc|dec|observe|timing|gauge|histogram|track|record|capture|set_?attr|add_?event|end$)/i;
const PRINTS =
  /^(?:print|(?:click|typer)\.s?echo|e?println!|fmt\.F?[Pp]rint(?:ln|f)?|System\.err\.println|\w{1,20}\.printStackTrace)$/;
const SAYS_NOTHING = /^(?:pass|\.\.\.|\(\)|\{ ?\}|;)$/;
const LEAVES = /^(?:return|continue|break)(?: (?:null|None|nil|undefined))?;?$/;

export function isAboutPlatform({ text }: Node): boolean {
  return PLATFORM.test(text);
}

/** It only logs, counts or reports an error, or is for another platform. */
export function isNoise(block: Block): boolean {
  const guard = guardOf(block);
  if ((guard && isAboutPlatform(guard)) || [block.node, ...ancestors(block.node)].some(isBuiltOnCondition)) return true;
  const work = statementsIn(block).filter((each) => !isAside(each));
  const last = work.at(-1);
  // Go's `if err != nil` stands where other languages have nothing at all.
  if (guard && /^\w{0,30}[eE]rr\w{0,30} != nil$/.test(guard.text))
    return !last || isReturn(last) || LEAVES.test(last.text) || fails(last);
  if (guard && work.length === 1 && last && presenceTest(guard) === 'absent' && (givesUp(last) || fillsIn(last, guard)))
    return true;
  // A `catch` that logs and goes on.
  if (!guard && work.length === 1 && last && LEAVES.test(last.text)) return statementsIn(block).length > 1;
  return work.every(fails);
}

/** Rust's `#[cfg]` on a statement or on an arm of a `match`. */
function isBuiltOnCondition({ type, previous, children }: Node): boolean {
  const attribute = type === 'match_arm' && children[0]?.type === 'attribute_item' ? children[0] : previous;
  return !type.endsWith('_item') && attribute?.type === 'attribute_item' && attribute.text.startsWith('#[cfg(');
}

/** A `case` may hold its statements in braces. */
function statementsIn({ statements }: Block): readonly Node[] {
  const [first, second] = statements;
  return first && !second && /block$/.test(first.type) ? first.children : statements;
}

/** Logging, counting, and statements that do nothing. */
export function isAside(statement: Node): boolean {
  const callee = callOf(unwrap(statement))?.callee ?? '';
  return isLogCall(statement) || COUNTS.test(callee) || PRINTS.test(callee) || SAYS_NOTHING.test(statement.text);
}

/** `return` or `continue` and no more. It is how a condition that was turned round is usually spelled. */
export function onlyLeaves({ statements }: Block): boolean {
  return statements.every(({ text }) => LEAVES.test(text));
}

function fails(statement: Node): boolean {
  const value = valueIn(statement);
  // Go returns its error last.
  const last = value?.type === 'expression_list' ? value.children.at(-1) : value;
  return (
    isThrow(statement) ||
    ERROR_VALUE.test(last?.text.slice(0, 120) ?? '') ||
    ENDS_PROGRAM.test(callOf(last)?.callee ?? '')
  );
}

/** Whether a condition only asks if there is a value, as `if (items)`, `x != null` and `len(x) == 0` do. */
export function presenceTest(condition: Node): 'present' | 'absent' | undefined {
  const negated = operandOfNot(condition);
  if (negated)
    return ({ present: 'absent', absent: 'present', none: undefined } as const)[presenceTest(negated) ?? 'none'];
  // A field of something else, as in `order.gift`, is more often a flag.
  const isVariable = /^(?:(?:this|self)\.)?[\w#$]+$|\.length$/.test(condition.text);
  if (isPath(condition)) return isVariable && !looksBoolean(condition) ? 'present' : undefined;
  if (/^(?:is_?(?:empty|none|blank))$/i.test(callOf(condition)?.name ?? '')) return 'absent';
  const { left, operator = '', right } = binaryOf(condition) ?? {};
  const value = literalOf(right);
  const isOfSize = value === '0' && /len|size/i.test(left?.text ?? '');
  if (value !== 'null' && value !== '""' && value !== '"undefined"' && !isOfSize) return undefined;
  return /^(?:===?|is)$/.test(operator) ? 'absent' : 'present';
}

/** It gives the missing value a default. */
function fillsIn(statement: Node, guard: Node): boolean {
  const target = assignmentOf(unwrap(statement))?.left.text;
  return target !== undefined && target === (binaryOf(guard)?.left ?? operandOfNot(guard))?.text;
}

/** It leaves with nothing. */
function givesUp(statement: Node): boolean {
  const value = isReturn(statement) ? valueIn(statement) : undefined;
  return LEAVES.test(statement.text) || /^(?:false|False|0|""|''|\[\]|\{\}|nil, nil)$/.test(value?.text ?? '');
}

/** The `x != null` or the `x` that only makes the next clause safe. */
export function isSafeguard({ node }: Clause, others: readonly Clause[]): boolean {
  const subject = (binaryOf(node)?.left ?? operandOfNot(node) ?? node).text.replace(/^typeof /, '');
  const isOfPresence = presenceTest(node) !== undefined || node.text.startsWith('typeof ');
  return isOfPresence && others.some((other) => other.node.start > node.start && other.node.text.includes(subject));
}

/** A choice between two wordings, such as a plural's ending or a class name. */
export function onlyWords(condition: Node): boolean {
  const around = ancestors(condition).slice(0, 5);
  const arms =
    around
      .find(({ type }) => /ternary|conditional/.test(type))
      ?.children.filter(({ start, end }) => end <= condition.start || start >= condition.end) ?? [];
  const isInText = around.some(({ type }) => /^(?:interpolation|template_substitution|jsx_attribute)$/.test(type));
  return (
    arms.length > 0 &&
    arms.every((arm) => /string/.test(arm.type)) &&
    (isInText || arms.some((arm) => literalOf(arm) === '""'))
  );
}

/** Resetting a variable is seldom seen from outside. */
export function assignsNothing(statement: Node): boolean {
  const value = unwrap(statement).children.at(-1);
  return /^(?:null|false|0|"")$/.test(literalOf(value) ?? '') || /^(?:\[\]|\{\})$/.test(value?.text ?? '');
}
