/** Statements that are no part of what a function does. */

import { type Block, blockOf, isIf } from '../languages/blocks.ts';
import { unwrap } from '../syntax/shapes.ts';
import { descendants, field, type Node } from '../syntax/tree.ts';
import { calleeOf, isLogCall, prints } from './calls.ts';

const COUNTS =
  /^(?:[\w.]{0,50}\.)?(?:metrics?|stats|statsd|telemetry|analytics|span|counter)\w{0,20}\.(?:inc|dec|observe|timing|gauge|histogram|track|record|capture|set_?attr|add_?event|end$)/i;
const SAYS_NOTHING = /^(?:pass|\.\.\.|\(\)|\{ ?\}|;)$/;

/** A `case` may hold its statements in braces. */
export function statementsIn({ statements }: Block): readonly Node[] {
  const [first, second] = statements;
  return first && !second && /block$/.test(first.type) ? first.children : statements;
}

/** Logging, counting, statements that do nothing, and an `if` or a loop that holds nothing else. */
export function isAside(statement: Node): boolean {
  const node = unwrap(statement);
  // Go may make a call in the head of an `if`.
  if (isIf(node) ? !field(node, 'initializer') : /^for_/.test(node.type)) {
    const [, ...inside] = descendants(node, (each) => !blockOf(each));
    return inside.flatMap((each) => blockOf(each) ?? []).every((block) => statementsIn(block).every(isAside));
  }
  return (
    isLogCall(statement) || prints(statement) || COUNTS.test(calleeOf(statement)) || SAYS_NOTHING.test(statement.text)
  );
}
