/** What the recorded trace shows of each changed block, over all the shards of a run. */

import { mergeLostChecks } from '../evidence/lost-checks.ts';
import { asTrace } from '../evidence/old-breaks.ts';
import type { Receipt } from '../evidence/receipt.ts';
import type { BlockRecord, BreakRecord, FunctionRecord, TraceRecord } from '../evidence/trace.ts';
import { isWhole } from './order.ts';
import { labelOf } from './wording.ts';

export type BreakSurvey = Omit<TraceRecord, 'base'>;

/** `reached`: tests run it, but none of its own lines was broken. */
export type BlockResult = 'checked' | 'unchecked' | 'unreached' | 'reached' | 'not-tried';

/** Undefined unless every shard was traced against this base. */
export function surveyBreaks(receipts: readonly Receipt[], base: string): BreakSurvey | undefined {
  const old = receipts.flatMap(({ mutation }) => mutation ?? []);
  const shards = receipts
    .map(({ trace, mutation }) => trace ?? (mutation && asTrace(mutation, old)))
    .filter((each) => each?.base === base);
  const [first] = shards;
  if (!first || shards.length < receipts.length) return undefined;
  const byLabel = shards.map((shard) => new Map(shard?.functions.map((fn) => [labelOf(fn), fn])));
  return {
    ...first,
    // Each shard knows only the test files that it runs.
    writesTests: shards.some((shard) => shard?.writesTests),
    hasOtherSubject: shards.every((shard) => shard?.hasOtherSubject),
    functions: first.functions.map((fn) =>
      mergeFunction(
        fn,
        byLabel.map((shard) => shard.get(labelOf(fn))),
      ),
    ),
    discounted: shards.flatMap((shard) => shard?.discounted ?? []),
    lost: mergeLostChecks(shards.map((shard) => shard?.lost)),
  };
}

/** A block is reached, and a break noticed, if it is in any shard. The opposite takes all of them. */
function mergeFunction(first: FunctionRecord, all: readonly (FunctionRecord | undefined)[]): FunctionRecord {
  // A shard whose tests do not load a package has nothing to say about it, if another's do.
  const seeing = all.filter((fn) => fn?.blocks[0].reach !== 'unseen');
  const shards = seeing.length > 0 ? seeing : all;
  const [body, ...inner] = (shards.find(Boolean) ?? first).blocks;
  const merge = (block: BlockRecord, index: number): BlockRecord => {
    const own = shards.map((fn) => fn?.blocks[index]);
    const best =
      own.find((each) => each?.reach === 'reached') ?? own.find((each) => each?.reach !== 'unreached') ?? block;
    const reach = best.reach === 'unreached' && own.includes(undefined) ? 'unknown' : best.reach;
    return {
      ...best,
      reach,
      breaks: block.breaks.map((each, place) =>
        mergeBreak(
          each,
          own.map((one) => outcomeIn(one, place)),
        ),
      ),
    };
  };
  return { ...first, blocks: [merge(body, 0), ...inner.map((block, index) => merge(block, index + 1))] };
}

/** Tests that do not notice "nothing" are not asked about a constant. */
function outcomeIn(block: BlockRecord | undefined, place: number): BreakRecord | undefined {
  const own = block?.breaks[place];
  const isSettled = own?.kind === 'constant' && own.outcome === 'not-tried' && block?.breaks[0]?.outcome === 'survived';
  return isSettled ? { ...own, outcome: 'survived' } : own;
}

function mergeBreak(first: BreakRecord, all: readonly (BreakRecord | undefined)[]): BreakRecord {
  const withOutcome = (outcome: BreakRecord['outcome']): BreakRecord | undefined =>
    all.find((each) => each?.outcome === outcome);
  const missing = all.includes(undefined) ? { ...first, outcome: 'not-tried' as const } : undefined;
  const merged = withOutcome('noticed') ?? withOutcome('not-tried') ?? missing ?? withOutcome('survived') ?? first;
  const atBase = all.flatMap((each) => (each?.noticedAtBase ? [each.noticedAtBase] : []));
  return { ...merged, noticedAtBase: isUnnoticed(merged) && atBase.length > 0 ? atBase.flat() : undefined };
}

export function isUnnoticed({ outcome }: BreakRecord): boolean {
  return outcome === 'survived' || outcome === 'unreached';
}

export function resultOf(block: BlockRecord, { blocks, reason }: FunctionRecord): BlockResult {
  const { reach, breaks } = block;
  if (reach === 'unreached') return 'unreached';
  if (breaks.some(isUnnoticed)) return 'unchecked';
  // A function's body holds its other blocks, so a break that is noticed in one of those counts for it too.
  const noticed = (block === blocks[0] ? blocks.flatMap((each) => each.breaks) : breaks).filter(
    ({ outcome }) => outcome === 'noticed',
  );
  // That an old function is missed when it does nothing at all says little of its changed lines.
  if (noticed.length > 0) return reason === 'new' || !noticed.every(isWhole) ? 'checked' : 'reached';
  return reach === 'reached' && !breaks.some(({ problem }) => problem) ? 'reached' : 'not-tried';
}

export const NOT_NEEDED = 'it was not needed';

export function whyNotTried({ problem, breaks }: BlockRecord): string {
  return problem ?? breaks.find((each) => each.problem)?.problem ?? NOT_NEEDED;
}

/** Those that the PR adds or changes. */
export function changedFunctions({ functions }: BreakSurvey): FunctionRecord[] {
  return functions.filter(({ reason }) => reason !== 'named');
}

/** The tests enter none of the changed functions, as a server's tests do not enter its web page or its `main`. */
export function isBeyondTests(survey: BreakSurvey): boolean {
  const changed = changedFunctions(survey);
  return changed.length > 0 && changed.every(({ blocks }) => ['unseen', 'unreached'].includes(blocks[0].reach));
}
