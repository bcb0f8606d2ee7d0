/**
 * Lines that only serve the lines around them. Good tests mostly pass without one, since the code gets to the same answer
 * another way. So they are broken and counted like any others, but a break that survives is no finding.
 */

import { clausesOf, guardOf } from '../languages/blocks.ts';
import { argumentsOf, type Fn } from '../languages/functions.ts';
import { assignmentOf, namesIn, unwrap } from '../syntax/shapes.ts';
import { ancestors, field, type Node } from '../syntax/tree.ts';
import { calleeOf, isTidying } from './calls.ts';
import type { Edits } from './edits.ts';
import { usualValue } from './guards.ts';
import { assignsNothing, copes, fails, givesUp, isCatch } from './trivial-blocks.ts';

const IS_NEGATIVE = /^\w+ < 0$/;
const MESSAGE = /^(?:\w{1,30}_)?(?:msg|message|hint)$|[a-z](?:Msg|Message|Hint)$/;

/** The block tidies up. Or, in new code, it gives up early, or hangs on whether some state of the code's own is there. */
export function isMinorBlock({ outline, work, isInNewCode }: Edits, fn: Fn): boolean {
  const guard = guardOf(outline.block);
  if (!guard) return false;
  if (work.some(isTidying) && work.every((each) => isTidying(each) || assignsNothing(each))) return true;
  // An argument that may be left out is a feature.
  const given = argumentsOf(fn);
  const isOfOwnState = ({ node }: { node: Node }): boolean =>
    usualValue(node) !== undefined && !namesIn(node).some((name) => given.includes(name));
  return isInNewCode && (work.every(givesUp) || clausesOf(guard).every(isOfOwnState));
}

/** A function of one plain statement, an old branch with one step edited, or one whose one step only copes with what is amiss. */
export function isSlightBlock(edits: Edits, isBody: boolean, isRewritten: boolean): boolean {
  const {
    outline: { block, inner },
    work,
    fresh,
    isInNewCode,
  } = edits;
  if (!isBody && isRewritten && fresh.length < 2) return true;
  const [[only, more], guard] = [work, guardOf(block)];
  if (more || inner.length > 0) return false;
  const isForOddData = guard !== undefined && (usualValue(guard) === false || IS_NEGATIVE.test(guard.text));
  return isBody || !only || fails(only) || isCatch(block) || copes(only, guard) || (isInNewCode && isForOddData);
}

/** It words a message, or is one of the points at which work may be called off. Or, in new code, it only stores a value, and does not work on one as `total += tax` does. */
export function isMinorStatement(statement: Node, { isInNewCode }: Edits): boolean {
  const node = unwrap(statement);
  const { left, right } = assignmentOf(node) ?? {};
  const isStore = left && right && !right.text.includes(left.text);
  return wordsMessage(node) || calleeOf(statement).endsWith('.throwIfAborted') || (isInNewCode && Boolean(isStore));
}

/** It is, or is part of, an assignment to a variable such as `msg`. */
export function wordsMessage(node: Node): boolean {
  const holder = [node, ...ancestors(node).slice(0, 4)].find(({ type }) => /assignment|declarator/.test(type));
  return MESSAGE.test(field(holder, 'left', 'name')?.text ?? '');
}
