/** The lines of a function that are worth showing to a reviewer, because no test checks them. */

import type { BlockRecord, BreakRecord, FunctionRecord } from '../evidence/trace.ts';
import type { ShownLine } from '../findings/finding.ts';
import { isWhole } from './order.ts';
import { isUnnoticed } from './survey.ts';
import { describeGap, describeUnreached } from './wording.ts';

/** A function that a finding names. */
export interface Entry {
  fn: FunctionRecord;
  note: string;
  lines?: ShownLine[];
}

const isReported = ({ outcome, reports }: BreakRecord): boolean => reports.some((each) => each === outcome);

/** The first break of the whole function that this PR's tests do not notice. */
export function wholeGap({ blocks: [{ breaks }] }: FunctionRecord): BreakRecord | undefined {
  return breaks.filter(isWhole).find(isUnnoticed);
}

/** Why the function as a whole is untested, if it is and that is news. */
export function whyUntested(fn: FunctionRecord): string | undefined {
  const gap = wholeGap(fn);
  if (fn.reason === 'named') return undefined;
  if (fn.blocks[0].reach === 'unreached') return fn.reason === 'changed' ? undefined : 'no test runs it';
  return gap && isReported(gap) ? describeGap(gap) : undefined;
}

/** No test would fail if the function did nothing at all. */
export function isUnchecked({ blocks }: FunctionRecord): boolean {
  const breaks = blocks.flatMap((block) => block.breaks).filter(({ kind }) => kind !== 'constant');
  const isSkippable = breaks.some((each) => each.kind === 'nothing' && isUnnoticed(each));
  return blocks[0].reach === 'unreached' || (isSkippable && !breaks.some(({ outcome }) => outcome === 'noticed'));
}

/** In a function that tests do run. Whatever lies inside an unreached block goes without saying. */
export function uncheckedLines(fn: FunctionRecord): ShownLine[] {
  const { blocks } = fn;
  if (blocks[0].reach !== 'reached') return [];
  // Where nothing checks the function, that is an old gap, and the PR's lines add no news to it.
  const showsBreaks = !isUnchecked(fn);
  const linesOf = (block: BlockRecord): ShownLine[] => {
    if (block.reach === 'unreached')
      return blocks[block.within ?? 0]?.reach === 'reached'
        ? [{ line: block.line, text: block.text, note: describeUnreached(block) }]
        : [];
    return block.breaks
      .filter((each) => !isWhole(each) && isReported(each) && (showsBreaks || each.outcome === 'unreached'))
      .map((each) => ({ line: each.line, text: each.code ?? each.text, note: describeGap(each) }));
  };
  const lines = blocks.flatMap(linesOf).sort((a, b) => a.line - b.line);
  return lines.filter(({ line }, index) => line !== lines[index - 1]?.line);
}
