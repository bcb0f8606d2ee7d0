/** Which sites are worth a break, and how one that is lost is recorded. */

import type { Loss } from '../../evidence/lost-checks.ts';
import { tally } from '../../results/lists.ts';
import type { Context } from '../context.ts';
import type { Examined } from '../loop.ts';
import { isWhole, type PlacedBreak } from '../order.ts';
import type { PlannedBlock, PlannedFunction } from '../plan.ts';
import { labelOf } from '../wording.ts';

const MOST_NAMED = 50;

/** A break is the likelier to be lost, the more rare words its code shares with the removed lines. */
export function likeliestFirst(steps: readonly PlacedBreak[], { changes, work }: Context): PlacedBreak[] {
  const wordsOf = (text: string): string[] => [
    ...new Set(text.match(/\p{Lu}?\p{Ll}{2,}|\p{Lu}{3,}|\d+/gu)?.map((word) => word.toLowerCase())),
  ];
  const removed = new Set(work.removed.flatMap(({ text }) => wordsOf(text)));
  const [named, changed] = [work.named, changes.targets].map((targets) => new Set(targets.map(labelOf)));
  // These have been broken whole already.
  const open = steps.filter(
    ({ fn, planned }) => !isWhole(planned) || !(named?.has(labelOf(fn)) || changed?.has(labelOf(fn))),
  );
  const worded = open.map((step) => ({
    step,
    words: wordsOf(`${isWhole(step.planned) ? '' : step.planned.text} ${step.block.text}`).filter((word) =>
      removed.has(word),
    ),
  }));
  const counts = tally(worded.flatMap(({ words }) => words));
  // Among equals, the deeper a block is, the fewer other tests check it.
  const scoreOf = ({ fn, block }: PlacedBreak, words: string[]): number =>
    words.reduce((sum, word) => sum + (counts.get(word) ?? 1) ** -0.5, 0) +
    (named?.has(labelOf(fn)) ? 0.5 : 0) +
    aroundOf(fn, block).length / 100;
  return worded
    .map(({ step, words }) => ({ step, score: scoreOf(step, words) }))
    .sort((a, b) => b.score - a.score)
    .map(({ step }) => step);
}

/** The sites of the blocks around this one. */
function aroundOf(fn: PlannedFunction, { within }: PlannedBlock): number[] {
  const outer = within === undefined ? undefined : fn.blocks[within];
  return outer ? [outer.site, ...aroundOf(fn, outer)] : [];
}

/** Blocks, and ways in which a condition no longer comes out. */
export function unreachedIn(fn: PlannedFunction, lostRows: ReadonlyMap<number, string[]>): Loss[] {
  return fn.blocks.flatMap((block) => {
    const { site, line, text: code } = block;
    const own = { site, around: aroundOf(fn, block), file: fn.file, name: fn.name, line, code };
    const conditions = block.breaks.filter(({ kind }) => kind === 'true' || kind === 'false');
    return [own, ...conditions.map((planned) => placeOf({ fn, block, planned }))].flatMap((place) => {
      const rows = lostRows.get(place.site);
      return rows ? { ...place, outcome: 'unreached' as const, by: rows.slice(0, MOST_NAMED) } : [];
    });
  });
}

export function unchecked(step: PlacedBreak, underOldTests: Examined | undefined): Loss[] {
  const { outcome, by = [] } = underOldTests?.outcomeOf(step) ?? {};
  return outcome === 'noticed' ? [{ ...placeOf(step), outcome: 'survived', by }] : [];
}

function placeOf({ fn, block, planned }: PlacedBreak): Omit<Loss, 'outcome' | 'by'> {
  const { site, line, kind, text, code = isWhole(planned) ? block.text : text } = planned;
  const around = [block.site, ...aroundOf(fn, block)].filter((each) => each !== site);
  return { site, around, file: fn.file, name: fn.name, line, code, break: { kind, text } };
}
