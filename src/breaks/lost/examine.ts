/** Traces the old versions of deleted and shortened tests, and sees whether the PR's tests still reach and check the same code. */

import type { Evidence } from '../../evidence/evidence.ts';
import { type LostChecks, NOT_COMPARED } from '../../evidence/lost-checks.ts';
import { subtract } from '../../results/lists.ts';
import type { Results } from '../../results/results.ts';
import { OVER_BUDGET, Runs } from '../../trace/runs.ts';
import type { Context } from '../context.ts';
import { examine, type Subject } from '../loop.ts';
import { withOldTests } from '../old-tests.ts';
import { inOrder } from '../order.ts';
import { packagesOf } from '../packages.ts';
import { type PlannedFunction, planBreaks } from '../plan.ts';
import { brokenCodeOf, instrumentPackages, isTraceable, underOwnTests } from '../subjects.ts';
import type { TestWork } from '../test-work.ts';
import { functionsNear } from './code.ts';
import { reachedAmongOthers, traceOldTests } from './old-reach.ts';
import { mayLoseAssertion, passingRows, type Rows, refsTo } from './shortened.ts';
import { likeliestFirst, unchecked, unreachedIn } from './sites.ts';

const MOST_BREAKS = 6;
const MOST_LOSSES = 500;

/** Whether a deleted or shortened test would still pass. What a failing one checked, the comparison has told. */
export function mayLoseChecks({ shortened }: TestWork, { extra: { 'base-tests': expected } }: Evidence): boolean {
  return expected !== undefined && shortened.length > 0 && passingRows(shortened, expected).size > 0;
}

/** Makes its own runs, in what is left of the whole budget, and adds them to the count. */
export async function findLostChecks(context: Context, budgetMs: number): Promise<LostChecks | undefined> {
  const { changes, main, work, nextSite } = context;
  const { job, tracked, startedAt } = context.runs.context;
  const expected = main.extra['base-tests'];
  if (!expected || work.shortened.length === 0) return undefined;
  const passing = passingRows(work.shortened, expected);
  // Another shard may have those tests, and then needs to know what this one reaches.
  if (passing.size === 0 && !job.shard) return undefined;
  if (Date.now() >= startedAt + budgetMs) return { ...NOT_COMPARED, problem: OVER_BUDGET };

  const near = { tests: work.shortened.map(({ path }) => path), called: work.named.map(({ file }) => file) };
  const first = nextSite();
  const targets = await functionsNear(job, changes, tracked, near);
  const functions = planBreaks(targets, { editsTests: true }, nextSite).filter(isTraceable);
  if (functions.length === 0) return undefined;
  const runs = new Runs({ ...context.runs.context, ...brokenCodeOf(functions), budgetMs });
  const found = await compare({ ...context, runs }, functions, passing, expected);
  context.runs.count += runs.count;

  // The sites are numbered from 0, so that all shards agree.
  const renumbered = (sites: number[]): number[] => sites.map((site) => site - first);
  const { losses, shard } = found;
  return {
    ...found,
    losses: losses
      .slice(0, MOST_LOSSES)
      .map((loss) => ({ ...loss, site: loss.site - first, around: renumbered(loss.around) })),
    shard: shard && { reached: renumbered(shard.reached), survived: renumbered(shard.survived) },
  };
}

async function compare(
  context: Context,
  functions: PlannedFunction[],
  passing: Rows,
  expected: Results,
): Promise<LostChecks> {
  const { runs, changes, main, work, nextSite } = context;
  const { job, tracked } = runs.context;
  const { commit } = await instrumentPackages(
    runs,
    packagesOf(functions, changes, tracked, []),
    changes.head,
    nextSite,
  );
  const old: Subject = {
    commit: await withOldTests(job.repository, commit, changes),
    expected,
    hasProbes: true,
    name: "base's tests",
    near: refsTo(passing),
    others: undefined,
    steps: [],
    sites: [],
    confirms: 'all',
  };
  const allSteps = inOrder(functions);
  const probed = [...functions.flatMap(({ blocks }) => blocks), ...allSteps.map((step) => step.planned)];
  const allSites = [...new Set(probed.map(({ site }) => site))];
  const { oldRows, problem: whyUntraced, runsSetup } = await traceOldTests(runs, old, passing, allSites);
  if (oldRows.size === 0 && !job.shard) return { ...NOT_COMPARED, problem: whyUntraced };

  const ranked = mayLoseAssertion(job.shard ? work.shortened : [...passing.keys()], changes.files)
    ? likeliestFirst(allSteps, context)
    : [];
  const reached = ranked.filter(({ planned }) => oldRows.has(planned.site));
  const steps = [...new Set([...reached.slice(0, MOST_BREAKS), ...(job.shard ? ranked.slice(0, MOST_BREAKS) : [])])];
  const inReach = functions.filter(({ blocks }) => oldRows.has(blocks[0].site));
  const untouched = new Set(subtract(expected.passed, [...passing.values()].flat()));
  const sites = job.shard ? allSites : [...oldRows.keys()];
  const now = await examine(runs, {
    ...underOwnTests(runs, inReach, changes, work, main.results),
    commit,
    steps,
    sites,
    confirms: 'none',
    skipsOldFunctions: false,
    tracesFirst: true,
    own: [],
    isAboutChange: (id) => !untouched.has(id),
  });
  const isReached = (site: number): boolean => now.coverage.reaching(site).length > 0;
  const problem = now.whyIncomplete;
  if (problem && !sites.every(isReached)) return { ...NOT_COMPARED, problem };

  const survivors = steps.filter((step) => now.outcomeOf(step).outcome === 'survived');
  const asked = survivors.filter(({ planned }) => oldRows.has(planned.site));
  const then = asked.length > 0 ? await examine(runs, { ...old, steps: asked }) : undefined;
  const unreached = new Map([...oldRows].filter(([site]) => !isReached(site)));
  const lostRows = await reachedAmongOthers(runs, old, unreached, runsSetup);
  return {
    tests: [...new Set([...oldRows.values()].flat())],
    problem: problem ?? steps.map((step) => (asked.includes(step) ? then : now)?.outcomeOf(step).problem).find(Boolean),
    losses: [
      ...functions.flatMap((fn) => unreachedIn(fn, lostRows)),
      ...asked.flatMap((step) => unchecked(step, then)),
    ],
    ...(job.shard && {
      shard: { reached: allSites.filter(isReached), survived: survivors.map(({ planned }) => planned.site) },
    }),
  };
}
