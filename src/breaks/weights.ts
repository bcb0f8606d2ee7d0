/**
 * Whether a gap is enough of a PR to warn about. Even careful tests miss a few breaks, mostly ones that change nothing which
 * matters. So slight gaps are news only where the tests do not check much more than they miss.
 */

import type { BlockRecord, BreakRecord, FunctionRecord } from '../evidence/trace.ts';
import { type BreakSurvey, changedFunctions, resultOf } from './survey.ts';

export interface Weighed {
  /** So many checked blocks outweigh it. */
  weight: number;
}

const OF_A_CLAUSE = 3;
const OF_A_LINE = 6;
const NEVER_OUTWEIGHED = Infinity;

/** An old number or operator that passes too is the PR's very edit, unchecked. */
export function weightOfBreak({ kind, isPartial }: BreakRecord): number {
  if (kind === 'revert') return NEVER_OUTWEIGHED;
  return isPartial ? OF_A_CLAUSE : OF_A_LINE;
}

export const weightOfUnreached = ({ isSlight }: BlockRecord): number => (isSlight ? OF_A_LINE : NEVER_OUTWEIGHED);

/** Of a function that no test checks at all. */
export function weightOfFunction({ blocks }: FunctionRecord): number {
  return blocks[0].reach === 'unreached' ? weightOfUnreached(blocks[0]) : OF_A_LINE * blocks.length;
}

export function checkedBlocks(survey: BreakSurvey): number {
  return changedFunctions(survey).flatMap((fn) => fn.blocks.filter((block) => resultOf(block, fn) === 'checked'))
    .length;
}

/** The slight ones stand or fall together. */
export function notOutweighed<T extends Weighed>(gaps: readonly T[], checked: number): T[] {
  const isSlight = ({ weight }: T): boolean => weight < NEVER_OUTWEIGHED;
  const together = gaps.filter(isSlight).reduce((sum, { weight }) => sum + weight, 0);
  return gaps.filter((gap) => together > checked || !isSlight(gap));
}
