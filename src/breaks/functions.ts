/** Which functions are examined how: by their probes where those report, else blind, and what survives under the base's tests too. */

import type { Changes } from '../changes/changes.ts';
import type { Evidence } from '../evidence/evidence.ts';
import type { FunctionRecord } from '../evidence/trace.ts';
import { commitEdits } from '../trace/instrument.ts';
import { OVER_BUDGET, type Runs } from '../trace/runs.ts';
import { describeBlind, describeTraced, describeUnexamined } from './describe.ts';
import { type Examined, examine, type Subject } from './loop.ts';
import { isWhole } from './order.ts';
import { type Package, passesWithoutSource } from './packages.ts';
import type { PlannedFunction } from './plan.ts';
import {
  instrumentPackages,
  isTraceable,
  oldTestFiles,
  underOldTests,
  underOwnTests,
  withoutProbes,
} from './subjects.ts';
import type { TestWork } from './test-work.ts';

export interface Context {
  runs: Runs;
  changes: Changes;
  main: Evidence;
  work: TestWork;
  packages: readonly Package[];
  nextSite(): number;
}

type Records = Map<PlannedFunction, FunctionRecord>;

const UNSEEN = 'the tests do not run its source: they use a build or an installed copy, or none of it';
const MOST_DISCOUNTED = 100;

/** Fills in `records`. Gives the tests that were discounted because they fail with no break. */
export async function examineFunctions(context: Context, records: Records): Promise<string[]> {
  const { runs, changes, main, work, packages, nextSite } = context;
  const traceable = packages.flatMap(({ functions }) => functions).filter(isTraceable);
  const instrumented =
    traceable.length > 0 ? await instrumentPackages(runs, packages, changes.head, nextSite) : undefined;
  const subject = instrumented && {
    ...underOwnTests(runs, traceable, changes, work.files, main.results),
    commit: instrumented.commit,
  };
  const examined = subject && (await examine(runs, subject));

  const blind: PlannedFunction[] = [];
  for (const each of packages) {
    const way = await howToExamine(context, each, examined, instrumented?.loadSites.get(each) ?? []);
    for (const fn of each.functions) {
      const isReached = Boolean(examined?.coverage.reaching(fn.blocks[0].site).length);
      if (way === 'unseen') records.set(fn, describeUnexamined(fn, UNSEEN, 'unseen'));
      else if (examined && isTraceable(fn) && (way === 'traced' || isReached))
        records.set(fn, describeTraced(fn, examined));
      else blind.push(fn);
    }
  }
  if (subject) await askOldTests(context, subject, records);
  if (blind.length > 0) {
    const whole = withoutProbes(
      runs,
      { ...underOwnTests(runs, blind, changes, work.files, main.results), commit: changes.head },
      changes.head,
    );
    const unprobed = await examine(runs, whole);
    const own: Records = new Map(blind.map((fn) => [fn, describeBlind(fn, unprobed)]));
    await askOldTests(context, whole, own);
    for (const [fn, record] of own) records.set(fn, record);
  }
  return (examined?.discounted ?? []).slice(0, MOST_DISCOUNTED);
}

/** Silence from a package's probes means "unreached" only if the tests would have run them. */
async function howToExamine(
  { runs, changes, main }: Context,
  inPackage: Package,
  examined: Examined | undefined,
  loadSites: readonly number[],
): Promise<'traced' | 'blind' | 'unseen'> {
  const { probes, functions, mayBeRunUnseen, holdsAllTests } = inPackage;
  const why = examined?.whyIncomplete;
  const sites = [...loadSites, ...functions.map(({ blocks }) => blocks[0].site)];
  const hasReported = sites.some((site) => examined?.coverage.reaching(site).length);
  const isSilentAndSound = probes !== undefined && examined !== undefined && !why;
  if (
    probes &&
    (why === OVER_BUDGET ||
      (hasReported && (!why || functions.every(({ blocks }) => examined?.coverage.reaching(blocks[0].site).length))))
  )
    return 'traced';
  // For these the question is only whether the base's tests do better.
  if (isSilentAndSound && functions.every(({ reason }) => reason === 'named')) return 'traced';
  if (isSilentAndSound && (!mayBeRunUnseen || (holdsAllTests && !probes.reportsLoading))) return 'traced';
  if (hasReported || !runs.context.runner.restricted || !runs.hasRoomFor(runs.context.mainMs)) return 'blind';
  if (await passesWithoutSource(runs, inPackage, changes.head, main.results)) return 'unseen';
  // A compiler takes the source or nothing, so there the probes would have reported.
  return isSilentAndSound && !probes.reportsLoading ? 'traced' : 'blind';
}

/** Tries the whole functions that this PR's tests do not check on the base's tests, and notes those that they do. */
async function askOldTests({ runs, changes, main, work }: Context, subject: Subject, records: Records): Promise<void> {
  const expected = main.extra['base-tests'];
  const recordOf = ({ fn, planned }: Subject['steps'][number]) =>
    records.get(fn)?.blocks[0].breaks.find(({ kind }) => kind === planned.kind);
  const steps = subject.steps.filter(
    (step) =>
      step.fn.reason !== 'new' &&
      isWhole(step.planned) &&
      /^(?:survived|unreached)$/.test(recordOf(step)?.outcome ?? ''),
  );
  if (!expected || !work.canCompare || steps.length === 0 || !runs.context.runner.restricted) return;
  const files = oldTestFiles(changes);
  const commit = await commitEdits(runs.context.job.repository, subject.commit, new Map(), files);
  const old = { ...underOldTests(steps, changes, expected), commit };
  const examined = await examine(runs, subject.commitWith ? withoutProbes(runs, old, changes.head, files) : old);
  for (const step of steps) {
    const [record, { outcome, by = [] }] = [recordOf(step), examined.outcomeOf(step)];
    if (record && outcome === 'noticed') record.noticedAtBase = by;
  }
}
