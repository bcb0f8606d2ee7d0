/** What it means that a probe never reports. */

import { sourceRemoved, WITHOUT_SOURCE } from '../base/stale-build.ts';
import { mayBeBuildOf } from '../changes/committed-builds.ts';
import { familyOf } from '../languages/all.ts';
import type { Results } from '../results/results.ts';
import { commitEdits } from '../trace/instrument.ts';
import { OVER_BUDGET, type Runs } from '../trace/runs.ts';
import type { Context } from './context.ts';
import type { Examined } from './loop.ts';
import type { Package } from './packages.ts';

/** That a package's probe never reports means "unreached" only if the tests would have run it. */
export async function reachWithoutHits(
  { runs, changes, main }: Context,
  inPackage: Package,
  examined: Examined | undefined,
  hasReported: boolean,
): Promise<'unreached' | 'unseen' | 'unknown'> {
  const { probes, functions, mayBeRunUnseen, holdsAllTests } = inPackage;
  // There is no time to find out. The records of its blocks then give the budget as the reason.
  if (probes && examined?.whyIncomplete === OVER_BUDGET) return 'unreached';
  const isComplete = probes !== undefined && examined !== undefined && !examined.whyIncomplete;
  if (hasReported) return isComplete ? 'unreached' : 'unknown';
  // A compiler takes the source or nothing, so tests that use such a package run its probes.
  const isCompiled = isComplete && !probes.reportsLoading;
  const isOnlyForOldTests = functions.every(({ reason }) => reason === 'named');
  if (isComplete && (!mayBeRunUnseen || isOnlyForOldTests || (isCompiled && holdsAllTests))) return 'unreached';
  if (!runs.context.runner.restricted || !runs.hasRoomFor(runs.context.mainMs)) return 'unknown';
  if (await passesWithoutSource(runs, inPackage, changes.head, main.results)) return 'unseen';
  return isCompiled ? 'unreached' : 'unknown';
}

/** Tests that pass without its source run a stale build or an installed copy, or none of it. */
async function passesWithoutSource(
  runs: Runs,
  { folder, functions }: Package,
  head: string,
  expected: Results,
): Promise<boolean> {
  const { job, mainMs } = runs.context;
  const files = functions.map(({ file }) => file);
  const [isBuild, family] = [mayBeBuildOf(files), familyOf(files[0] ?? '')];
  const isWanted = (path: string): boolean =>
    (folder === '.' || path.startsWith(`${folder}/`)) && !isBuild(path) && familyOf(path) === family;
  const commit = await commitEdits(job.repository, head, new Map(), await sourceRemoved(job, head, isWanted));
  const { results } = await runs.run({
    label: WITHOUT_SOURCE,
    commit,
    scope: 'all',
    stopsEarly: true,
    runsSetup: true,
    expectedMs: mainMs,
  });
  return results?.failed.length === 0 && results.passed.length >= expected.passed.length;
}
