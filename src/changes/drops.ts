/** Which new statements the tests should miss. */

import { assignmentOf, callOf, unwrap } from '../syntax/shapes.ts';
import { ancestors, field, type Node } from '../syntax/tree.ts';
import { callMadeBy, isTidying } from './calls.ts';
import { isMinorStatement } from './details.ts';
import type { Comparison, Edits } from './edits.ts';
import { TRIMS } from './guards.ts';
import { fillsCache } from './shortcuts.ts';
import { assignsNothing, fails, isConversion, isForSomeBuilds, writesSeparator } from './trivial-blocks.ts';

export interface Drop {
  statement: Node;
  /** That the tests pass without it is no finding. */
  isMinor?: boolean;
}

const MAKES_ROOM = /^(?:Grow|ensureCapacity|reserve_exact|shrink_to_fit)$/;
/** Go's `rows.Err()` does no work. It only hands on an error. */
const ASKS_FOR_ERROR = 'Err';
const MOST_CALLS = 2;

/** `isSkipped` says that another break leaves out the whole block. */
export function dropsOf(edits: Edits, { compared, old }: Comparison, isSkipped: boolean): Drop[] {
  const { work, fresh, news, tweaks, isNewWay, isInNewCode } = edits;
  if (isSkipped && work.length === 1) return [];
  const candidates = (isNewWay ? fresh : news).filter(
    (each) => !tweaks.some(({ holder }) => holder === each) && !fillsCache(each, compared.fn) && !isForSomeBuilds(each),
  );
  const isNewCall = (statement: Node): boolean => {
    // In the head of an `if`, only a call whose error is checked does work. Any other looks something up.
    const looksUp = field(statement, 'initializer') && !field(statement, 'condition')?.text.endsWith('!= nil');
    const call = looksUp ? undefined : callMadeBy(statement);
    const callee = field(call?.node, 'function', 'name');
    return Boolean(
      call &&
        callee &&
        !isTidying(statement) &&
        !MAKES_ROOM.test(call.name) &&
        call.name !== ASKS_FOR_ERROR &&
        !fails(statement) &&
        !writesSeparator(statement) &&
        old.words.addsIn(callee, compared),
    );
  };
  // Most calls in new code only serve the lines around them.
  const calls = isInNewCode || isSkipped ? [] : candidates.filter(isNewCall).slice(0, MOST_CALLS);
  const statements = [...candidates.filter((each) => changesValue(unwrap(each), isInNewCode)), ...calls];
  return statements.map((statement) => ({ statement, isMinor: isMinorStatement(statement, edits) }));
}

export const isAssignment = (statement: Node): boolean =>
  /assignment|^(?:update|inc|dec)_/.test(unwrap(statement).type);

function changesValue(node: Node, isInNewCode: boolean): boolean {
  if (!isAssignment(node) || assignsNothing(node)) return false;
  const target = (field(node, 'left') ?? node.children[0])?.text ?? '';
  const { name = '', callee, args = [] } = callOf(assignmentOf(node)?.right) ?? {};
  // Python's `cast` takes the type first.
  const values = name === 'cast' ? args.slice(1) : args;
  const isOfItself = values.length > 0 ? values.every(({ text }) => text === target) : callee === `${target}.${name}`;
  // To trim a value is a habit in new code, and a fix in old.
  const keepsValue = isOfItself && (isConversion(name) || (isInNewCode && TRIMS.test(name)));
  return !keepsValue && !ancestors(node).some((each) => loopsOn(each, target));
}

/** Without a step of its counter, such a loop would only hang. */
function loopsOn(loop: Node, variable: string): boolean {
  if (!/^(?:while|for)_/.test(loop.type)) return false;
  const condition = field(loop, 'condition') ?? loop.children.find(({ type }) => type === 'binary_expression');
  return Boolean(condition?.text.split(/[^\w.$]+/).includes(variable));
}
