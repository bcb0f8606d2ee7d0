/** The lines of a function that are worth showing to a reviewer, because no test checks them. */

import type { BlockRecord, BreakRecord, FunctionRecord } from '../evidence/trace.ts';
import type { ShownLine } from '../findings/finding.ts';
import { isWhole } from './order.ts';
import { isUnnoticed } from './survey.ts';
import { type Gap, gapOfBreak, gapOfUnreached } from './weights.ts';
import { describeGap, describeLines, describeUnreached } from './wording.ts';

/** A function that a finding names. */
export interface Entry {
  fn: FunctionRecord;
  note: string;
  lines?: ShownLine[];
}

export function entryOf(fn: FunctionRecord, lines: readonly ShownLine[]): Entry {
  return { fn, lines: lines.map(({ line, text, note }) => ({ line, text, note })), note: describeLines(lines) };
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

/** In a function that tests do run. Whatever lies inside a block that they do not reach, or do not miss, goes without saying. */
export function uncheckedLines(fn: FunctionRecord): (ShownLine & Gap)[] {
  const { blocks } = fn;
  if (blocks[0].reach !== 'reached') return [];
  // Where nothing checks the function, that is an old gap, and only a tweak or a path that never runs adds news to it.
  const isOldGap = isUnchecked(fn);
  const isWorthReporting = (each: BreakRecord): boolean =>
    !isWhole(each) && isReported(each) && (!isOldGap || each.outcome === 'unreached' || each.kind === 'revert');
  const isNotMissed = ({ breaks, line, within }: BlockRecord): boolean =>
    within !== undefined &&
    breaks.some((each) => each.kind === 'false' && each.line === line && isWorthReporting(each));
  const isImplied = ({ within }: BlockRecord): boolean => {
    const outer = within === undefined ? undefined : blocks[within];
    return outer !== undefined && (outer.reach !== 'reached' || isNotMissed(outer) || isImplied(outer));
  };
  const linesOf = (block: BlockRecord): (ShownLine & Gap)[] => {
    if (block.isOnlyTouched || isImplied(block)) return [];
    if (block.reach === 'unreached')
      return [{ line: block.line, text: block.text, note: describeUnreached(block), ...gapOfUnreached(block) }];
    return block.breaks
      .filter((each) => isWorthReporting(each) && (each.line === block.line || !isNotMissed(block)))
      .map((each) => ({
        line: each.line,
        text: each.code ?? each.text,
        note: describeGap(each),
        ...gapOfBreak(each),
      }));
  };
  const lines = blocks
    .flatMap(linesOf)
    .sort((a, b) => a.line - b.line || Number(a.size === 'clause') - Number(b.size === 'clause'));
  return lines.filter(({ line }, index) => line !== lines[index - 1]?.line);
}

/** Of a block that is unreached or unchecked, whether or not that is worth a finding. */
export function firstGapIn(block: BlockRecord): Pick<ShownLine, 'line' | 'note'> {
  const gap = block.reach === 'reached' ? block.breaks.find(isUnnoticed) : undefined;
  return gap ? { line: gap.line, note: describeGap(gap) } : { line: block.line, note: describeUnreached(block) };
}
