/** Traces and breaks the PR's changed code, and gives the evidence with what that showed. */

import type { Changes } from '../changes/changes.ts';
import { buildsOf } from '../changes/committed-builds.ts';
import { Refusal } from '../checkout/refusal.ts';
import { withBrokenCode } from '../confine/broken-code.ts';
import { durationOf, type Evidence } from '../evidence/evidence.ts';
import type { LostChecks } from '../evidence/lost-checks.ts';
import type { FunctionRecord } from '../evidence/trace.ts';
import { listOwnTracked } from '../git/tracked.ts';
import type { Job } from '../job/job.ts';
import type { Policy } from '../policy/policy.ts';
import type { Leftovers } from '../suite/leftovers.ts';
import { Channel } from '../trace/channel.ts';
import { Runs } from '../trace/runs.ts';
import { describeUnexamined } from './describe.ts';
import { examineFunctions } from './functions.ts';
import { findLostChecks, mayLoseChecks } from './lost/examine.ts';
import { packagesOf } from './packages.ts';
import { type PlannedFunction, planBreaks, siteCounter } from './plan.ts';
import { readTestWork } from './test-work.ts';

const USUAL_BUDGET_MS = 120_000;

export function isMutationOn({ mutation, rules }: Policy): boolean {
  const codes = ['tests-hollow', 'code-untested', 'tests-weakened'] as const;
  // A policy that turns those three off has always meant no such runs, so the later finding must be asked for by name.
  return (
    mutation.budget !== 0 &&
    (codes.some((code) => rules[code] !== 'off') || (rules['branch-untested'] ?? 'off') !== 'off')
  );
}

export async function recordBreaks(
  job: Job,
  changes: Changes,
  main: Evidence,
  leftovers: Leftovers,
): Promise<Evidence> {
  const { base, head, targets, unread } = changes;
  const startedAt = Date.now();
  const work = await readTestWork(job, changes, main);
  const nextSite = siteCounter();
  const functions = planBreaks([...targets, ...work.named], work.editsTests, nextSite);
  const records = new Map<PlannedFunction, FunctionRecord>();
  let [count, problem, discounted]: [number, string, string[]] = [0, '', []];
  let lost: LostChecks | undefined;
  if (functions.length > 0 || work.shortened.length > 0) {
    const channel = new Channel();
    try {
      const tracked = await listOwnTracked(job.repository);
      const packages = packagesOf(functions, changes, tracked, leftovers.ignored);
      const files = [...new Set(functions.map(({ file }) => file))];
      const mainMs = durationOf(main);
      const budgetMs = job.policy.mutation.budget ?? USUAL_BUDGET_MS + mainMs;
      // Breaks must not leave the shortened tests untraced, which takes a few runs. One trace of the whole suite comes first.
      const spareMs = Math.max(0, budgetMs - mainMs);
      const keptMs = mayLoseChecks(work, main) ? Math.min(spareMs / 2, 6 * mainMs + 5000) : 0;
      const keepsBuild = functions.some(
        ({ fn }) => fn.source.language.isCompiled && !fn.source.language.hasErasedTypes,
      );
      await withBrokenCode(job, [head, base.commit], leftovers, async (runner) => {
        const runs = new Runs({
          job,
          runner,
          channel,
          tracked,
          ids: main.results.passed,
          files,
          builds: buildsOf(files),
          keepsBuild,
          startedAt,
          budgetMs: budgetMs - keptMs,
          mainMs,
        });
        const context = { runs, changes, main, work, packages, nextSite };
        discounted = await examineFunctions(context, records);
        lost = await findLostChecks(context, budgetMs);
        count = runs.count;
      });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problem = error.message;
    } finally {
      channel.remove();
    }
  }
  const trace = {
    base: base.commit,
    writesTests: work.writesTests,
    hasOtherSubject: work.hasOtherSubject,
    functions: functions.map((fn) => records.get(fn) ?? describeUnexamined(fn, problem)),
    discounted,
    lost,
    unread,
    runs: count,
    durationMs: Date.now() - startedAt,
  };
  return { ...main, receipt: { ...main.receipt, trace } };
}
