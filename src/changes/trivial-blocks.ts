/** Changed blocks and conditions that a reviewer would not ask a test for. */

import { type Block, clausesOf, guardOf, isIf, operandOfNot } from '../languages/blocks.ts';
import type { Fn } from '../languages/functions.ts';
import {
  assignmentOf,
  binaryOf,
  callOf,
  isCatchClause,
  isReturn,
  isThrow,
  literalOf,
  namesIn,
  unwrap,
  valueIn,
} from '../syntax/shapes.ts';
import { ancestors, field, type Node } from '../syntax/tree.ts';
import { isAside, statementsIn } from './asides.ts';
import { callMadeBy, endsProgram, isTidying } from './calls.ts';
import { findsNoValue, presenceTest, usualValue } from './guards.ts';

const PLATFORM =
  /\b(?:process\.(?:platform|arch|versions?)|os\.(?:name|platform)|sys\.(?:platform|version_info)|platform\.system|runtime\.GO(?:OS|ARCH)|cfg!|TYPE_CHECKING|typeof (?:window|document|process|globalThis)|__DEV__|is(?:Debug|Trace|Info)Enabled|isEnabledFor|isTTY|isatty)|\b(?:is_?|on_?)(?:windows|mac(?:os)?|linux|darwin)\b/i;
/** A flag of the project's own. Compared with something, such a name is data. */
const PLATFORM_FLAG = /^\(?(?:not |!)?_?(?:IS_)?(?:WIN(?:DOWS|32)?|MAC(?:OS)?|LINUX|PYPY)\)?$/;
const ERROR_VALUE =
  /^(?:Err\(|bail!|Promise\.reject\(|reject\(|next\(err|new \w{0,50}(?:Error|Exception)\(|(?:\w{1,20}\.Errorf|errors\.\w{1,20}|\w{0,10}err(?:ors)?\.(?:New|Wrap|With|Join)\w{0,10}|new\w{0,50}Error)\(|&?[\w.]{0,50}Error\{|[\w.]{0,50}\b[eE]rr(?:[A-Z]\w{0,50})?$)/;
const LEAVES = /^(?:return|continue|break)(?: (?:null|None|nil|undefined))?;?$/;
const EMPTY =
  /^(?:null|None|nil|undefined|false|False|0|-1|""|''|\[\]|[\w.]{0,50}\{\}|(?:new )?(?:[A-Z]\w{0,50}|list|dict|set)\(\))$/;
const VISITS = /walk|visit|traverse|iterate|each/i;
const CONVERTS = /^(?:Path|str|String|int|float|Number|bool|Boolean|list|tuple|dict|cast|freeze)$/;

/** A call that gives back the same value, perhaps as another type. */
export const isConversion = (name: string): boolean => CONVERTS.test(name);

export function isAboutPlatform({ text }: Node): boolean {
  return PLATFORM.test(text) || PLATFORM_FLAG.test(text);
}

/** It stands in one arm of an `if` about the system or the language's version. */
export function isForSomePlatforms(node: Node): boolean {
  return ancestors(node).some((each) => {
    const condition = isIf(each) && field(each, 'condition');
    return condition && isAboutPlatform(condition);
  });
}

/** It only logs, counts, reports an error or passes a stop on, or is for another platform. */
export function isTrivialBlock(block: Block, fn: Fn): boolean {
  const guard = guardOf(block);
  if ((guard && isAboutPlatform(guard)) || isForSomeBuilds(block.node) || passesStopOn(block, fn)) return true;
  const work = workIn(block);
  const last = work.at(-1);
  // Go's `if err != nil` stands where other languages have nothing at all.
  if (guard && /^\w{0,30}[eE]rr\w{0,30} != nil$/.test(guard.text))
    return !last || isReturn(last) || LEAVES.test(last.text) || fails(last);
  return (last !== undefined && work.length === 1 && isTrivialStep(last, block)) || onlyFails(work);
}

/** For the only statement of a block that does any work. */
function isTrivialStep(step: Node, block: Block): boolean {
  const guard = guardOf(block);
  if (writesSeparator(step)) return true;
  if (guard && presenceTest(guard) === 'absent') return copes(step, guard);
  if (guard) return binaryOf(guard)?.operator === 'not in' && fillsIn(step, guard);
  // The `else` that leaves a part of some text out.
  if (literalOf(assignmentOf(unwrap(step))?.right) === '""') return true;
  // A `catch` that logs and goes on.
  return LEAVES.test(step.text) && statementsIn(block).length > 1;
}

/** It adds a blank line or a space between two pieces of output. */
export function writesSeparator(statement: Node): boolean {
  const { name = '', args = [] } = callOf(unwrap(statement)) ?? {};
  return /^(?:write\w*|append|push\w*)$/i.test(name) && /^"(?:\\n| )*"$/.test(literalOf(args.at(-1)) ?? '');
}

/** `if !walk(child) { return false }`, inside `walk`. As with Go's errors, each child has one, and all do the same. */
function passesStopOn(block: Block, { name }: Fn): boolean {
  const [guard, only] = [guardOf(block), onlyWorkIn(block)];
  const last = guard && clausesOf(guard).at(-1)?.node;
  const isRecursive = last !== undefined && callOf(operandOfNot(last))?.name === name;
  return isRecursive && only !== undefined && literalOf(valueIn(only)) === 'false' && VISITS.test(name);
}

/** `if (node.left != null) node.left.accept(visitor)`. That is one more line, for a part that may be missing. */
export function handsPartOn(block: Block): boolean {
  const [guard, only] = [guardOf(block), onlyWorkIn(block)];
  const part = guard && presenceTest(guard) === 'present' ? binaryOf(guard)?.left.text : undefined;
  if (!part || !only) return false;
  const call = callMadeBy(only);
  return call?.callee === `${part}.${call?.name}`;
}

/** It raises or returns an error of its own. */
export function isRefusal(block: Block): boolean {
  const [guard, work] = [guardOf(block), workIn(block)];
  return guard !== undefined && !isAboutPlatform(guard) && work.length > 0 && onlyFails(work);
}

/** Before it fails, it may word the error in variables of its own, and tidy up. */
function onlyFails(work: readonly Node[]): boolean {
  const prepares = (statement: Node, index: number): boolean => {
    const name = variableSetBy(statement);
    const isUsed = work.slice(index + 1).some((later) => name !== undefined && namesIn(later).includes(name));
    return isUsed || isTidying(statement);
  };
  const last = work.at(-1);
  return !last || (fails(last) && work.every((each, index) => fails(each) || prepares(each, index)));
}

/** The plain variable that a statement gives some text, or a choice of values. */
function variableSetBy(statement: Node): string | undefined {
  const node = statement.children.find(({ type }) => type === 'variable_declarator') ?? unwrap(statement);
  const [target, value] = [field(node, 'left', 'name'), field(node, 'right', 'value')];
  const isWording = value !== undefined && /string|conditional|ternary/.test(unwrap(value).type);
  return isWording && target && /^\w+$/.test(target.text) ? target.text : undefined;
}

/** It copes with malformed input in one step: it gives up, puts the value right, or is the `else` of a check of the data. */
export function isDefensive(block: Block): boolean {
  const [guard, only] = [guardOf(block), onlyWorkIn(block)];
  if (!only) return false;
  // To answer no is to apply a rule.
  if (guard && literalOf(valueIn(only)) === 'false') return findsNoValue(guard);
  // Go lets a method be called on nil, and a careful one has some answer for that.
  if (guard && /^\w+ == nil$/.test(guard.text) && isReturn(only)) return literalOf(valueIn(only)) !== 'true';
  if (guard) return usualValue(guard) === false && copes(only, guard);
  const { parent } = block.node;
  // The `default` of a `switch` is mostly for values that were ruled out before.
  if (/default/.test(block.node.type)) return true;
  if (isCatch(block)) return givesUp(only) || assignsNothing(only);
  const holder = parent?.type === 'else_clause' ? parent.parent : parent;
  const condition = isIf(holder) ? field(holder, 'condition') : undefined;
  // A variable by itself is as often a flag.
  return condition !== undefined && unwrap(condition).children.length > 0 && usualValue(unwrap(condition)) === true;
}

export const isCatch = ({ node }: Block): boolean => isCatchClause(node.parent);

/** It catches an error, and at most logs it. */
export const swallows = (block: Block): boolean => isCatch(block) && workIn(block).length === 0;

export const workIn = (block: Block): Node[] => statementsIn(block).filter((each) => !isAside(each));

export function onlyWorkIn(block: Block): Node | undefined {
  const [only, more] = workIn(block);
  return more ? undefined : only;
}

export const isForSomeBuilds = (node: Node): boolean => [node, ...ancestors(node)].some(isBuiltOnCondition);

/** Rust's `#[cfg]` on a statement or on an arm of a `match`. */
function isBuiltOnCondition({ type, previous, children }: Node): boolean {
  const attribute = type === 'match_arm' && children[0]?.type === 'attribute_item' ? children[0] : previous;
  return !type.endsWith('_item') && attribute?.type === 'attribute_item' && attribute.text.startsWith('#[cfg(');
}

/** `return` or `continue` and no more. It is how a condition that was turned round is usually spelled. */
export function onlyLeaves({ statements }: Block): boolean {
  return statements.every(({ text }) => LEAVES.test(text));
}

export function fails(statement: Node): boolean {
  const value = valueIn(statement);
  // Go returns its error last.
  const last = value?.type === 'expression_list' ? value.children.at(-1) : value;
  if (last !== value && /^\w{1,50}Error\(/.test(last?.text ?? '')) return true;
  return (
    isThrow(statement) || ERROR_VALUE.test(last?.text.slice(0, 120) ?? '') || (last !== undefined && endsProgram(last))
  );
}

/** It gives up, or makes do with what its guard found. */
export function copes(statement: Node, guard: Node | undefined): boolean {
  return givesUp(statement) || (guard !== undefined && (fillsIn(statement, guard) || handsBack(statement, guard)));
}

/** It gives the missing or unknown value a default. */
function fillsIn(statement: Node, guard: Node): boolean {
  const target = assignmentOf(unwrap(statement))?.left.text;
  const subject = (binaryOf(guard)?.left ?? operandOfNot(guard))?.text;
  return target !== undefined && [target, `len(${target})`, `${target}.length`].includes(subject ?? '');
}

/** It returns the very thing that it found empty or unfit. */
function handsBack(statement: Node, guard: Node): boolean {
  const value = isReturn(statement) ? valueIn(statement) : undefined;
  return value !== undefined && namesIn(guard).includes(value.text);
}

/** Go's `return nil, 0`, which changes with every result that its function gains. */
export function answersNothing(statement: Node): boolean {
  return valueIn(statement)?.type === 'expression_list' && givesUp(statement);
}

/** It leaves with nothing. */
export function givesUp(statement: Node): boolean {
  const value = isReturn(statement) ? valueIn(statement) : undefined;
  const values = value?.type === 'expression_list' ? value.children : [value];
  return LEAVES.test(statement.text) || values.every((each) => EMPTY.test(each?.text ?? ''));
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
  return (
    /^(?:null|false|0|-1|"")$/.test(literalOf(value) ?? '') || /^(?:\[\]|\{\}|make\(map\[.*)$/.test(value?.text ?? '')
  );
}
