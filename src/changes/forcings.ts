/** Which changed conditions are worth forcing, and which way. */

import { clausesOf, guardOf, isIf, isList } from '../languages/blocks.ts';
import { callOf, isReturn, isThrow } from '../syntax/shapes.ts';
import { ancestors, descendants, field, type Node } from '../syntax/tree.ts';
import { isAside } from './asides.ts';
import { isMinorBlock, wordsMessage } from './details.ts';
import type { Comparison, Edits } from './edits.ts';
import { endsAlphabet, isSafeguard, narrowsType, presenceTest, usualValue } from './guards.ts';
import type { Condition } from './outline.ts';
import { isShortcut } from './shortcuts.ts';
import { isAboutPlatform, isForSomeBuilds, onlyWords } from './trivial-blocks.ts';

export interface Forcing {
  condition: Node;
  value: boolean;
  /** If no test ever gives the opposite value, then new behaviour has never run, as with a block that none reaches. */
  opensPath: boolean;
  /** That is all there is to ask. If the tests passed with it forced, the condition would most likely just save work. */
  isOnlyTraced?: boolean;
  /** It is tried, but that the tests pass with it is no finding. */
  isMinor?: boolean;
  /** It decides less than whether a block runs. */
  isPartial?: boolean;
}

const IS_SET = /(?:>|!==?) 0$/;
const MOST_FORCINGS = 6;

export function forcingsOf(edits: Edits, comparison: Comparison): Forcing[] {
  const isTweaked = ({ start, end }: Node): boolean =>
    edits.tweaks.some(({ node }) => node.start <= start && end <= node.end);
  const isInMessage = (node: Node): boolean =>
    ancestors(node).some((each) => isThrow(each) || (callOf(each) && isAside(each)));
  return edits.outline.conditions
    .filter(({ node, role }) => !isAboutPlatform(node) && !isTweaked(node) && !(role === 'choice' && onlyWords(node)))
    .flatMap((each) => ofCondition(each, edits, comparison))
    .filter(({ condition }) => !isInMessage(condition) && !isForSomeBuilds(condition))
    .slice(0, MOST_FORCINGS);
}

/** With nothing else to break in a new line, see whether its block matters at all. */
export function lastResort(edits: Edits, comparison: Comparison): Forcing[] {
  const condition = guardOf(edits.outline.block);
  const hasNewLine = edits.news.some((each) => !descendants(each).some(isList));
  return condition && hasNewLine && !savesTime(edits, comparison) ? [skipping(condition, edits, comparison)] : [];
}

function skipping(condition: Node, edits: Edits, { compared }: Comparison): Forcing {
  return { condition, value: false, opensPath: false, isMinor: isMinorBlock(edits, compared.fn) };
}

/** A condition that is all new is forced as a whole. Of one that only gains clauses, each new clause is. */
function ofCondition({ node, role }: Condition, edits: Edits, comparison: Comparison): Forcing[] {
  const { path } = comparison.compared.fn.source;
  const narrows = narrowsType(node, path);
  const isDetail = edits.isInNewCode || narrows;
  const clauses = clausesOf(node);
  const fresh = clauses.filter((clause) => comparison.old.isNewClause(clause.node, comparison.compared));
  const isAdded = fresh.length < clauses.length;
  if (!isAdded && role !== 'value')
    return role === 'guard'
      ? ofGuard(node, edits, comparison)
      : ofChoice(node, isDetail, narrows || wordsMessage(node));
  return fresh
    .filter(
      (clause) => !isSafeguard(clause) && !endsAlphabet(clause) && !(clause.neutral && narrowsType(clause.node, path)),
    )
    .filter((clause) => !isDetail || usualValue(clause.node) !== clause.neutral)
    .map(({ node: condition, neutral }) => ({
      condition,
      value: neutral,
      opensPath: isAdded || (role === 'value' && !neutral),
      isPartial: true,
    }));
}

/** The break is the code as it was before: a new block never runs, and old statements under a new `if` always do. */
function ofGuard(condition: Node, edits: Edits, comparison: Comparison): Forcing[] {
  if (savesTime(edits, comparison)) return [];
  const [first, second] = edits.work;
  const leaves = first && !second && leavesBlock(first);
  const wrapsOldCode = !edits.hasNewWork && !leaves && comparison.old.words.addsDecision(comparison.compared);
  if (wrapsOldCode && !isInChain(condition))
    return presenceTest(condition) ? [] : [{ condition, value: true, opensPath: true }];
  const never = skipping(condition, edits, comparison);
  // Where the code goes on after the block, to pass the block by runs no line of its own.
  const goesOn = edits.isInNewCode && !edits.work.some(leavesBlock);
  const isTakenForGranted =
    goesOn || usualValue(condition) === true || IS_SET.test(condition.text) || isInChain(condition);
  return isTakenForGranted ? [never] : [never, { condition, value: true, opensPath: false, isOnlyTraced: true }];
}

const leavesBlock = (statement: Node): boolean => isReturn(statement) || /^(?:continue|break)\b/.test(statement.text);

const savesTime = ({ outline, isInNewCode }: Edits, { compared }: Comparison): boolean =>
  isShortcut(outline.block, compared.fn, isInNewCode);

/** An `else` is traced by itself, and the last `else if` of a chain often takes all that is left. */
function isInChain(condition: Node): boolean {
  const holder = ancestors(condition).find(isIf);
  return (
    Boolean(field(holder, 'alternative')) || [holder, holder?.parent].some((each) => each?.field === 'alternative')
  );
}

/** Forcing a choice one way shows up the other arm. JSX after `&&` has only one. */
function ofChoice(condition: Node, isDetail: boolean, isMinor: boolean): Forcing[] {
  const usual = isDetail || presenceTest(condition) ? usualValue(condition) : undefined;
  const hasTwoArms = /ternary|conditional/.test(condition.parent?.type ?? '');
  return [false, true]
    .filter((value) => value !== usual)
    .map((value) => ({
      condition,
      value,
      opensPath: usual === undefined && (!value || hasTwoArms),
      isMinor,
      isPartial: true,
    }));
}
