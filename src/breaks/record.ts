/** Traces and breaks the PR's changed code, and gives the evidence with what that showed. */

import type { Changes } from '../changes/changes.ts';
import { Refusal } from '../checkout/refusal.ts';
import { withBrokenCode } from '../confine/broken-code.ts';
import { durationOf, type Evidence } from '../evidence/evidence.ts';
import type { LostChecks } from '../evidence/lost-checks.ts';
import { listOwnTracked } from '../git/tracked.ts';
import type { Job } from '../job/job.ts';
import type { Policy } from '../policy/policy.ts';
import type { Leftovers } from '../suite/leftovers.ts';
import { Channel } from '../trace/channel.ts';
import { Runs } from '../trace/runs.ts';
import type { Context, Records } from './context.ts';
import { untriedRecord } from './function-records.ts';
import { examineFunctions } from './functions.ts';
import { findLostChecks, mayLoseChecks } from './lost/examine.ts';
import { packagesOf } from './packages.ts';
import { type PlannedFunction, planBreaks, siteCounter } from './plan.ts';
import { brokenCodeOf } from './subjects.ts';
import { readTestWork } from './test-work.ts';

const USUAL_BUDGET_MS = 120_000;
/** What the search for lost checks takes at most: a few runs, and a moment to start them. */
const LOST_CHECKS = { runs: 6, plusMs: 5000 };

/** With the three rules about whole functions off, there are no such runs unless the policy names `branch-untested`. */
export function isMutationOn({ mutation, rules }: Policy): boolean {
  const codes = ['tests-hollow', 'code-untested', 'tests-weakened'] as const;
  return (
    mutation.budget !== 0 &&
    (codes.some((code) => rules[code] !== 'off') || (rules['branch-untested'] ?? 'off') !== 'off')
  );
}

interface Plan extends Omit<Context, 'runs' | 'packages'> {
  functions: PlannedFunction[];
  startedAt: number;
}

interface Shown {
  records: Records;
  discounted: string[];
  lost?: LostChecks | undefined;
  runs: number;
  /** Why the functions with no record were not examined. */
  problem: string;
}

export async function recordBreaks(
  job: Job,
  changes: Changes,
  main: Evidence,
  leftovers: Leftovers,
): Promise<Evidence> {
  const startedAt = Date.now();
  const work = await readTestWork(job, changes, main);
  const nextSite = siteCounter();
  const purpose = { editsTests: work.editsTests, upkeep: changes.upkeep };
  const functions = planBreaks([...changes.targets, ...work.named], purpose, nextSite);
  const plan = { changes, main, work, nextSite, functions, startedAt };
  const { records, problem, discounted, lost, runs } = await runBreaks(job, plan, leftovers);
  const trace = {
    base: changes.base.commit,
    writesTests: work.writesTests,
    hasOtherSubject: work.hasOtherSubject,
    isUpkeep: changes.upkeep && true,
    functions: functions.map((fn) => records.get(fn) ?? untriedRecord(fn, problem)),
    discounted,
    lost,
    unread: changes.unread,
    runs,
    durationMs: Date.now() - startedAt,
  };
  return { ...main, receipt: { ...main.receipt, trace } };
}

/** What was found out before the checkout refused a run is kept. */
async function runBreaks(job: Job, plan: Plan, leftovers: Leftovers): Promise<Shown> {
  const { changes, main, work, functions, startedAt } = plan;
  const shown: Shown = { records: new Map(), discounted: [], runs: 0, problem: '' };
  if (functions.length === 0 && work.shortened.length === 0) return shown;
  const tracked = await listOwnTracked(job.repository);
  const packages = packagesOf(functions, changes, tracked, leftovers.ignored);
  const mainMs = durationOf(main);
  const { wholeMs, breaksMs } = budgetFor(job.policy, mainMs, mayLoseChecks(work, main));
  const channel = new Channel();
  const setting = { job, channel, tracked, ids: main.results.passed, ...brokenCodeOf(functions), startedAt, mainMs };
  try {
    await withBrokenCode(job, [changes.head, changes.base.commit], leftovers, async (runner) => {
      const context = { ...plan, packages, runs: new Runs({ ...setting, runner, budgetMs: breaksMs }) };
      shown.discounted = await examineFunctions(context, shown.records);
      shown.lost = await findLostChecks(context, wholeMs);
      shown.runs = context.runs.count;
    });
    return shown;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { ...shown, problem: error.message };
  } finally {
    channel.remove();
  }
}

/** The breaks must leave time to trace the shortened tests, though one trace of the whole suite comes first. */
function budgetFor(policy: Policy, mainMs: number, mayLose: boolean): { wholeMs: number; breaksMs: number } {
  const wholeMs = policy.mutation.budget ?? USUAL_BUDGET_MS + mainMs;
  const spareMs = Math.max(0, wholeMs - mainMs);
  const keptMs = mayLose ? Math.min(spareMs / 2, LOST_CHECKS.runs * mainMs + LOST_CHECKS.plusMs) : 0;
  return { wholeMs, breaksMs: wholeMs - keptMs };
}
