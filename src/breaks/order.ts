/** Which break is tried next, and on which tests. */

import { posix } from 'node:path';
import { isNamedAfter } from '../changes/named-after.ts';
import { groupBy } from '../results/lists.ts';
import type { TestRef } from '../runners/suite.ts';
import type { BreakResult } from './outcome.ts';
import type { PlannedBlock, PlannedBreak, PlannedFunction } from './plan.ts';

export interface PlacedBreak {
  fn: PlannedFunction;
  block: PlannedBlock;
  planned: PlannedBreak;
}

/** So many test files are tried before the rest. One of them usually notices. */
const FIRST_FILES = 3;

export const isWhole = ({ kind }: Pick<PlannedBreak, 'kind'>): boolean => kind === 'nothing' || kind === 'constant';

/**
 * Every block gets one break before any gets two, so that a short budget leaves the fewest unanswered. A function is
 * broken whole only if no break inside it is noticed. In a new one that is asked early, since its tests may be hollow.
 */
export function inOrder(functions: readonly PlannedFunction[]): PlacedBreak[] {
  const stepsOf = (fn: PlannedFunction, block: PlannedBlock): (PlacedBreak & { rank: number })[] => {
    const inside = block.breaks.filter((each) => !isWhole(each));
    const ranks = { nothing: fn.reason === 'new' ? 0.5 : 1.5, constant: Infinity };
    const rankOf = (planned: PlannedBreak): number =>
      planned.kind === 'nothing' || planned.kind === 'constant' ? ranks[planned.kind] : inside.indexOf(planned);
    return block.breaks.map((planned) => ({ fn, block, planned, rank: rankOf(planned) }));
  };
  return functions
    .flatMap((fn) => fn.blocks.flatMap((block) => stepsOf(fn, block)))
    .sort((a, b) => a.rank - b.rank || 0);
}

/** A constant shows up tests that only check that there is a result, so it adds nothing if they do not check even that. */
export function isUnanswered(
  { fn: { blocks }, planned }: PlacedBreak,
  resultOf: (site: number) => BreakResult | undefined,
): boolean {
  if (!isWhole(planned)) return true;
  const [nothing] = blocks[0].breaks;
  if (planned.kind === 'constant' && nothing && resultOf(nothing.site)?.outcome === 'survived') return false;
  return !blocks.some(({ breaks }) =>
    breaks.some((each) => !isWhole(each) && resultOf(each.site)?.outcome === 'noticed'),
  );
}

/**
 * To break an old function whole says little of its changed lines, and is never reported by itself. It tells whether a break
 * that survives inside is news or part of an old gap, and whether tests that have noticed nothing so far are hollow.
 */
export function addsNoFinding(
  { fn, planned }: PlacedBreak,
  resultOf: (site: number) => BreakResult | undefined,
  mayBeHollow: boolean,
): boolean {
  if (!isWhole(planned) || planned.reports.length > 0 || fn.reason === 'new') return false;
  if (planned.kind === 'constant') return true;
  const inside = fn.blocks.flatMap(({ breaks }) => breaks.filter((each) => !isWhole(each)));
  return !mayBeHollow && !inside.some(({ site }) => resultOf(site)?.outcome === 'survived');
}

/** The tests that reach a break in `file`, likeliest first. */
export function batchesOf(tests: readonly TestRef[], file: string): TestRef[][] {
  if (tests.length === 0) return [];
  const nearness = (test: string): number =>
    2 * Number(isNamedAfter(test, file)) + Number(posix.dirname(test) === posix.dirname(file));
  const files = [...groupBy(tests, (test) => test.file)].sort(([a], [b]) => nearness(b) - nearness(a));
  const batches = files.length > 2 * FIRST_FILES ? [files.slice(0, FIRST_FILES), files.slice(FIRST_FILES)] : [files];
  return batches.map((batch) => batch.flatMap(([, each]) => each));
}
