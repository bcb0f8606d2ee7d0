/** The order in which the breaks are made. */

import type { Changes } from '../changes/changes.ts';
import { Refusal } from '../checkout/refusal.ts';
import { withBrokenCode } from '../confine/broken-code.ts';
import { NoSafePlace } from '../confine/place.ts';
import type { Mutation, Trial } from '../evidence/breaks.ts';
import { durationOf, type Evidence } from '../evidence/evidence.ts';
import type { Base, Job } from '../job/job.ts';
import type { BreakKind } from '../languages/breaks.ts';
import { groupBy, intersect } from '../results/lists.ts';
import type { Leftovers } from '../suite/variants.ts';
import { leavingNoBrokenBuild } from './broken-builds.ts';
import { notTried } from './outcome.ts';
import { describeFunction, type Planned, planBreaks } from './plan.ts';
import { isPackageSeen } from './standing.ts';
import { Trials } from './trials.ts';

/** Breaks the PR's functions and runs the tests. Gives the evidence with what happened added. */
export async function recordBreaks(
  job: Job,
  base: Base,
  main: Evidence,
  changes: Changes,
  leftovers: Leftovers,
): Promise<Evidence> {
  const { policy } = job;
  const { head } = main.receipt;
  const canCompare = main.extra['base-tests'] !== undefined && policy.rules['tests-weakened'] !== 'off';
  const { planned, writesTests } = await planBreaks(job, main, changes, canCompare);
  const mutation: Mutation = {
    base: base.commit,
    writesTests,
    functions: planned.map(describeFunction),
    unread: changes.unread,
    trials: [],
    isOverBudget: false,
  };
  const { focus, budget } = policy.mutation;
  const hasBreaks = planned.some(({ breaks }) => breaks.nothing);
  if (hasBreaks && !focus && durationOf(main) > budget) mutation.isOverBudget = true;
  else if (hasBreaks) {
    await withBrokenCode(job, [head, base.commit], leftovers, async (runner) => {
      const trials = new Trials(job, base, main, planned, runner);
      mutation.trials = trials.made;
      await leavingNoBrokenBuild(job, trials, runner.exposed, async () => {
        await makeBreaks(trials, planned, mutation, { canCompare, isShard: job.shard !== undefined });
      });
      mutation.isOverBudget = trials.isOverBudget;
    }).catch((error) => {
      if (!(error instanceof Refusal || error instanceof NoSafePlace)) throw error;
      const functions = planned.map((_, index) => index);
      mutation.trials.push({ break: 'nothing', functions, tests: 'head', ...notTried(error.message), durationMs: 0 });
    });
  }
  return { ...main, receipt: { ...main.receipt, mutation } };
}

async function makeBreaks(
  trials: Trials,
  planned: readonly Planned[],
  mutation: Mutation,
  { canCompare, isShard }: { canCompare: boolean; isShard: boolean },
): Promise<void> {
  const breakable = planned.filter(({ breaks }) => breaks.nothing);
  const changed = breakable.filter(({ reason }) => reason !== 'named');
  await trials.prepare(breakable);

  /** The outcome of one break of one function. No run is made twice. */
  const alone = async (target: Planned, kind: BreakKind): Promise<Trial['outcome'] | undefined> =>
    madeAlone(trials, planned.indexOf(target), kind)?.outcome ??
    trials.make({ break: kind, tests: 'head', targets: [target] });

  // One function's own run may show that the run of all at once would be noticed, and is due in any case.
  const scout = isShard || !trials.hasRoomFor(RUNS_TO_FIND_HOLLOW) ? undefined : pickScout(changed);
  if (scout) await alone(scout, scout.breaks.constant ? 'constant' : 'nothing');
  const together =
    changed.length > 0 &&
    !trials.made.some((trial) => standsForAllAtOnce(trial, trials.oldTests)) &&
    (await trials.make({ break: 'nothing', tests: 'head', targets: changed }));
  // Before the budget goes on anything else, since this alone stands between that run and a finding.
  await askWhetherSourceIsSeen(trials, planned, mutation);

  // One shard's green settles nothing, since another may have noticed.
  const settled = new Set(together === 'survived' && !isShard ? changed : []);
  const cleared = await clearedUnderOldTests(trials, canCompare ? [...settled] : []);

  for (const target of breakable.filter((each) => !cleared.has(each))) {
    const isSettled = settled.has(target);
    /** One break, and if it survives, the same under the base's tests. */
    const settle = async (kind: BreakKind): Promise<Trial['outcome'] | undefined> => {
      const outcome = isSettled ? 'survived' : await alone(target, kind);
      const underOldTests = { break: kind, tests: 'base', targets: [target] } as const;
      // Twice, so that a flaky test is not taken for one that noticed.
      if (outcome === 'survived' && canCompare && target.reason !== 'new')
        if ((await trials.make(underOldTests)) === 'noticed') await trials.make(underOldTests);
      return outcome;
    };
    const outcome = target.breaks.constant && !isSettled ? await settle('constant') : 'not-tried';
    // A predicate has just two answers, and a test that was taken away may have been the one for either.
    const hasOtherAnswer = target.reason === 'named' && /^true$/i.test(target.breaks.constant?.returns ?? '');
    if (outcome === 'not-tried' || hasOtherAnswer) await settle('nothing');
  }
  await askWhetherSourceIsSeen(trials, planned, mutation);
  mutation.focusProblem = trials.focusProblem;
}

/** If the base's tests pass with all of these survivors broken at once, none needs a run of its own under them. */
async function clearedUnderOldTests(trials: Trials, survivors: readonly Planned[]): Promise<Set<Planned>> {
  const targets = survivors.filter(({ reason }) => reason !== 'new');
  const outcome = targets.length > 1 && (await trials.make({ break: 'nothing', tests: 'base', targets }));
  return new Set(outcome === 'survived' ? targets : []);
}

/** One function alone, all at once and no source, each of which may have to be confirmed. */
const RUNS_TO_FIND_HOLLOW = 6;

function madeAlone({ made }: Trials, index: number, kind: BreakKind): Trial | undefined {
  return made.find(
    ({ break: its, tests, functions }) =>
      its === kind && tests === 'head' && functions.length === 1 && functions[0] === index,
  );
}

/** The function whose own run is likeliest to stand for that of all at once. */
function pickScout(changed: readonly Planned[]): Planned | undefined {
  return (
    changed.find(({ breaks }) => !breaks.constant && changed.length > 1) ??
    changed.find(({ reason, breaks, keepsItsTests }) => reason === 'changed' && breaks.constant && keepsItsTests)
  );
}

/**
 * Tests that notice "nothing" in one function notice it in all. A constant shows less, since `x is None or x == 5`
 * notices that too. So it counts only if the test is one that the base had, and not this PR's work.
 */
function standsForAllAtOnce({ break: kind, outcome, by = [] }: Trial, oldTests: readonly string[]): boolean {
  return kind === 'nothing' ? outcome === 'noticed' : intersect(by, oldTests).length > 0;
}

/** A suite that runs a stale build survives every break, and is not hollow for that. */
async function askWhetherSourceIsSeen(trials: Trials, planned: readonly Planned[], mutation: Mutation): Promise<void> {
  const survivors = trials.made
    .filter(({ outcome, tests }) => outcome === 'survived' && tests === 'head')
    .flatMap(({ functions }) => functions.flatMap((index) => planned[index] ?? []))
    .filter(({ reason }) => reason !== 'named');
  const wasAsked = (folder: string): boolean =>
    trials.made.some((trial) => trial.break === 'no-source' && planned[trial.functions[0] ?? 0]?.package === folder);
  for (const [folder, targets] of groupBy([...new Set(survivors)], (target) => target.package))
    if (!isPackageSeen([mutation], folder) && !wasAsked(folder))
      await trials.make({ break: 'no-source', tests: 'head', targets });
}
