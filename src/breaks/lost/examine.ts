/** Traces the old versions of deleted and shortened tests, and sees whether the PR's tests still reach and check the same code. */

import { buildsOf } from '../../changes/committed-builds.ts';
import { type Loss, type LostChecks, NOT_COMPARED } from '../../evidence/lost-checks.ts';
import { subtract, tally } from '../../results/lists.ts';
import type { Results } from '../../results/results.ts';
import type { TestRef } from '../../runners/selection.ts';
import { memoized } from '../../text/memoized.ts';
import { Coverage } from '../../trace/coverage.ts';
import { Runs } from '../../trace/runs.ts';
import type { Context } from '../context.ts';
import { type Examined, examine, type Subject } from '../loop.ts';
import { withOldTests } from '../old-tests.ts';
import { inOrder, isWhole, type Step } from '../order.ts';
import { packagesOf } from '../packages.ts';
import { type PlannedBlock, type PlannedFunction, planBreaks } from '../plan.ts';
import { instrumentPackages, isTraceable, underOwnTests } from '../subjects.ts';
import { labelOf } from '../wording.ts';
import { functionsNear } from './code.ts';
import { mayLoseAssertion, passingRows, type Rows, refsTo, rowsOf } from './shortened.ts';

const MOST_BREAKS = 6;
const MOST_LOSSES = 500;
const MOST_NAMED = 50;

/** Makes its own runs, within the same budget, and adds them to the count. */
export async function findLostChecks(context: Context): Promise<LostChecks | undefined> {
  const { changes, main, work, nextSite } = context;
  const { job, tracked } = context.runs.context;
  const expected = main.extra['base-tests'];
  if (!expected || work.shortened.length === 0 || context.runs.isOver) return undefined;
  const passing = passingRows(work.shortened, expected);
  // Another shard may have those tests, and then needs to know what this one reaches.
  if (passing.size === 0 && !job.shard) return undefined;

  const near = { tests: work.shortened.map(({ path }) => path), called: work.named.map(({ file }) => file) };
  const first = nextSite();
  const functions = planBreaks(await functionsNear(job, changes, tracked, near), true, nextSite).filter(isTraceable);
  if (functions.length === 0) return undefined;
  const files = [...new Set(functions.map(({ file }) => file))];
  const keepsBuild = functions.some(
    ({ fn: { source } }) => source.language.isCompiled && !source.language.hasErasedTypes,
  );
  const runs = new Runs({ ...context.runs.context, files, builds: buildsOf(files), keepsBuild });
  const found = await compare({ ...context, runs }, functions, passing, expected);
  context.runs.count += runs.count;

  // Shards may have used up different numbers before these.
  const renumbered = (sites: number[]): number[] => sites.map((site) => site - first);
  const { tests, losses, shard } = found;
  return {
    tests,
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
  const before = new Coverage(runs, old);
  if (old.near.length > 0) await before.widen().next();
  const failing = before.traces.flatMap((trace) => trace.failing);
  const rowsFor = memoized((test: TestRef) => rowsOf(test, passing, failing));
  const rowsAt = (site: number): string[] => [...new Set(before.reaching(site).flatMap(rowsFor))];

  const allSteps = inOrder(functions);
  const allSites = [
    ...new Set(
      [...functions.flatMap(({ blocks }) => blocks), ...allSteps.map(({ planned }) => planned)].map(({ site }) => site),
    ),
  ];
  const oldRows = new Map(allSites.map((site) => [site, rowsAt(site)] as const).filter(([, rows]) => rows.length > 0));
  if (oldRows.size === 0 && !job.shard) return NOT_COMPARED;

  const ranked = mayLoseAssertion(work.shortened, changes.files) ? likeliestFirst(allSteps, context) : [];
  const reached = ranked.filter(({ planned }) => oldRows.has(planned.site));
  const steps = [...new Set([...reached.slice(0, MOST_BREAKS), ...(job.shard ? ranked.slice(0, MOST_BREAKS) : [])])];
  const inReach = functions.filter(({ blocks }) => oldRows.has(blocks[0].site));
  const untouched = new Set(subtract(expected.passed, [...passing.values()].flat()));
  const now = await examine(runs, {
    ...underOwnTests(runs, inReach, changes, work, main.results),
    commit,
    steps,
    sites: job.shard ? allSites : [...oldRows.keys()],
    confirms: 'none',
    skipsNeedless: false,
    own: [],
    isAboutChange: (id) => !untouched.has(id),
  });
  if (now.whyIncomplete) return NOT_COMPARED;

  const isReached = (site: number): boolean => now.coverage.reaching(site).length > 0;
  const survivors = steps.filter((step) => now.outcomeOf(step).outcome === 'survived');
  const asked = survivors.filter(({ planned }) => oldRows.has(planned.site));
  const then = asked.length > 0 ? await examine(runs, { ...old, steps: asked }) : undefined;
  const lostRows = (site: number): string[] | undefined => (isReached(site) ? undefined : oldRows.get(site));
  return {
    tests: [...new Set([...oldRows.values()].flat())],
    losses: [
      ...functions.flatMap((fn) => unreachedIn(fn, lostRows)),
      ...asked.flatMap((step) => unchecked(step, then)),
    ],
    ...(job.shard && {
      shard: { reached: allSites.filter(isReached), survived: survivors.map(({ planned }) => planned.site) },
    }),
  };
}

/** A break is the likelier to be lost, the more rare words its code shares with the removed lines. */
function likeliestFirst(steps: readonly Step[], { changes, work }: Context): Step[] {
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
    words: wordsOf(`${step.planned.text} ${step.block.text}`).filter((word) => removed.has(word)),
  }));
  const counts = tally(worded.flatMap(({ words }) => words));
  // Among equals, the deeper a block is, the fewer other tests check it.
  const scoreOf = ({ fn, block }: Step, words: string[]): number =>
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
function unreachedIn(fn: PlannedFunction, lostRows: (site: number) => string[] | undefined): Loss[] {
  return fn.blocks.flatMap((block) => {
    const { site, line, text: code } = block;
    const own = { site, around: aroundOf(fn, block), file: fn.file, name: fn.name, line, code };
    const conditions = block.breaks.filter(({ kind }) => kind === 'true' || kind === 'false');
    return [own, ...conditions.map((planned) => placeOf({ fn, block, planned }))].flatMap((place) => {
      const rows = lostRows(place.site);
      return rows ? { ...place, outcome: 'unreached' as const, by: rows.slice(0, MOST_NAMED) } : [];
    });
  });
}

function unchecked(step: Step, underOldTests: Examined | undefined): Loss[] {
  const { outcome, by = [] } = underOldTests?.outcomeOf(step) ?? {};
  return outcome === 'noticed' ? [{ ...placeOf(step), outcome: 'survived', by }] : [];
}

function placeOf({ fn, block, planned }: Step): Omit<Loss, 'outcome' | 'by'> {
  const { site, line, kind, text, code = isWhole(planned) ? block.text : text } = planned;
  const around = [block.site, ...aroundOf(fn, block)].filter((each) => each !== site);
  return { site, around, file: fn.file, name: fn.name, line, code, break: { kind, text } };
}
