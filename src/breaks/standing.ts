/** What the recorded breaks show about each function, over all the shards of a run. */

import type { BrokenFunction, Mutation, Trial } from '../evidence/breaks.ts';
import type { Run } from '../evidence/shards.ts';
import type { Base } from '../job/job.ts';
import type { BreakKind } from '../languages/breaks.ts';
import { labelOf } from './plan.ts';

export interface Survival {
  kind: BreakKind;
  isFocused: boolean;
  /** The base's tests that notice this same break, if they were run and do. A hang has no names. */
  noticedAtBase: string[] | undefined;
}

export type Standing = BrokenFunction &
  ({ is: 'tested' } | { is: 'untested'; survived: Survival } | { is: 'unseen' } | { is: 'not-tried'; problem: string });

export interface BreakSurvey {
  functions: Standing[];
  /** Changed files whose functions could not be found, each with the reason. */
  unread: string[];
  /** Every test passed with all the changed functions broken at once. */
  survivesAll: boolean;
  writesTests: boolean;
  isOverBudget: boolean;
  focusProblem: string | undefined;
}

const UNREAD: Record<string, string> = {
  'other-language': 'its language is not one that can be broken',
  'too-large': 'it is too large, or the PR is',
  'does-not-parse': 'it does not parse',
};

/** `shards` has one record for each shard. A break is noticed if any of them noticed it, and survives only in all. */
export function surveyBreaks(shards: readonly Mutation[]): BreakSurvey | undefined {
  const [first] = shards;
  if (!first) return undefined;
  const trialsOf = shards.map(trialsByFunction);
  const functions = first.functions.map((fn) =>
    standingOf(
      shards,
      fn,
      trialsOf.map((trials) => trials.get(labelOf(fn)) ?? []),
    ),
  );
  const changed = first.functions.flatMap(({ reason }, index) => (reason === 'named' ? [] : [index]));
  const survivesAll = ({ trials }: Mutation): boolean =>
    trials.some(
      ({ outcome, break: kind, tests, functions }) =>
        outcome === 'survived' &&
        kind === 'nothing' &&
        tests === 'head' &&
        changed.every((index) => functions.includes(index)),
    );
  return {
    functions,
    unread: first.unread.map(({ path, why }) => `${path}: ${UNREAD[why] ?? why}`),
    survivesAll:
      changed.length > 0 &&
      shards.every(survivesAll) &&
      functions.every(({ reason, is }) => reason === 'named' || is === 'untested'),
    writesTests: first.writesTests,
    isOverBudget: shards.some(({ isOverBudget }) => isOverBudget),
    focusProblem: shards.find(({ focusProblem }) => focusProblem)?.focusProblem,
  };
}

/** The trials that each function was in, by its label. */
function trialsByFunction({ functions, trials }: Mutation): Map<string, Trial[]> {
  const own = functions.map((fn): [string, Trial[]] => [labelOf(fn), []]);
  for (const trial of trials) for (const index of trial.functions) own[index]?.[1].push(trial);
  return new Map(own);
}

/** `own` has the function's trials in each shard. */
function standingOf(shards: readonly Mutation[], fn: BrokenFunction, own: Trial[][]): Standing {
  // That something in a crowd was noticed says nothing of this one. That nothing was, does.
  const noticed = ({ outcome, functions }: Trial): boolean => outcome === 'noticed' && functions.length === 1;
  const of = (trials: Trial[], kind: BreakKind, tests: Trial['tests']): Trial[] =>
    trials.filter((trial) => trial.break === kind && trial.tests === tests);

  const survivals = (['nothing', 'constant'] as const).flatMap((kind): Survival[] => {
    const runs = own.map((trials) => of(trials, kind, 'head'));
    if (runs.flat().some(noticed) || !runs.every((trials) => trials.some(({ outcome }) => outcome === 'survived')))
      return [];
    const confirmed = own.map((trials) => of(trials, kind, 'base').filter(noticed)).filter(({ length }) => length > 1);
    const inBoth = ([one, two]: Trial[]): string[] => (one?.by ?? []).filter((id) => two?.by?.includes(id));
    const isHang = confirmed.some((trials) => trials.every(({ by }) => !by));
    const by = confirmed.flatMap(inBoth);
    const isFocused = runs.flat().some((trial) => trial.isFocused && trial.outcome === 'survived');
    return [{ kind, isFocused, noticedAtBase: by.length > 0 || isHang ? by : undefined }];
  });
  const survived = survivals.find(({ noticedAtBase }) => noticedAtBase) ?? survivals[0];
  const all = own.flat();
  if (survived) {
    if (fn.reason === 'named' || isPackageSeen(shards, fn.package)) return { ...fn, is: 'untested', survived };
    const isUnseen = own.every((trials) =>
      trials.some((each) => each.break === 'no-source' && each.outcome === 'survived'),
    );
    if (isUnseen) return { ...fn, is: 'unseen' };
  } else if (all.some((trial) => noticed(trial) && trial.tests === 'head' && trial.break !== 'no-source'))
    return { ...fn, is: 'tested' };
  const fallback =
    fn.returns.nothing === undefined ? 'no break of it is sure to compile' : 'it did not fit in the budget';
  return { ...fn, is: 'not-tried', problem: all.findLast(({ problem }) => problem)?.problem ?? fallback };
}

/** Whether some run shows that the tests use this package's source. */
export function isPackageSeen(shards: readonly Mutation[], folder: string): boolean {
  return shards.some(({ functions, trials }) =>
    trials.some(
      (trial) => trial.outcome === 'noticed' && trial.functions.every((index) => functions[index]?.package === folder),
    ),
  );
}

/** Each shard's record, if all of them made their breaks against this base. */
export function breaksAgainst({ commit }: Base, { receipts }: Run): Mutation[] {
  const records = receipts.flatMap(({ mutation }) => (mutation?.base === commit ? [mutation] : []));
  return records.length === receipts.length ? records : [];
}
