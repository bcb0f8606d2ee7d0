/**
 * Whether a gap is enough of a PR to warn about. Even careful tests miss a few breaks, mostly ones that change nothing which
 * matters. So slight gaps are news only where the tests do not check much more than they miss.
 */

import type { BlockRecord, BreakRecord, FunctionRecord } from '../evidence/trace.ts';
import { type BlockResult, type BreakSurvey, changedFunctions, resultOf } from './survey.ts';

export interface Gap {
  /** `work` is unreached code that does something. An `edit` is a number or an operator whose old form passes too. */
  size: 'clause' | 'line' | 'work' | 'edit';
  /** How many blocks it stands for, if more than one. */
  blocks?: number;
}

interface Scale {
  /** So many good blocks outweigh a gap. */
  weights: Record<Gap['size'], number>;
  good: BlockResult[];
}

const USUAL: Scale = { weights: { clause: 3, line: 6, work: Infinity, edit: Infinity }, good: ['checked'] };
/** A speed-up or a refactoring moves old gaps about, and its tests need only run the code. */
const FOR_UPKEEP: Scale = { weights: { ...USUAL.weights, work: USUAL.weights.line }, good: ['checked', 'reached'] };

export function gapOfBreak({ kind, isPartial }: BreakRecord): Gap {
  if (kind === 'revert') return { size: 'edit' };
  return { size: isPartial ? 'clause' : 'line' };
}

export const gapOfUnreached = ({ isSlight }: BlockRecord): Gap => ({ size: isSlight ? 'line' : 'work' });

/** Of a function that no test checks at all. */
export function gapOfFunction({ blocks }: FunctionRecord): Gap {
  return blocks[0].reach === 'unreached' ? gapOfUnreached(blocks[0]) : { size: 'line', blocks: blocks.length };
}

/** Those that can be outweighed stand or fall together. */
export function notOutweighed<T extends Gap>(gaps: readonly T[], survey: BreakSurvey): T[] {
  const { weights, good } = survey.isUpkeep ? FOR_UPKEEP : USUAL;
  const results = changedFunctions(survey).flatMap((fn) => fn.blocks.map((block) => resultOf(block, fn)));
  const isSlight = ({ size }: T): boolean => weights[size] < Infinity;
  const weight = gaps.filter(isSlight).reduce((sum, { size, blocks = 1 }) => sum + blocks * weights[size], 0);
  const isOutweighed = weight <= results.filter((each) => good.includes(each)).length;
  return gaps.filter((gap) => !isOutweighed || !isSlight(gap));
}
