/**
 * Finds out whose failures they are. A test may need the others, or be disturbed by them. So a run of only the failed
 * tests can show that a failure is the PR's, and it takes a run of the whole suite to show that it is not.
 */

import { writeCache } from '../base/cache.ts';
import { confirmStaleBuild } from '../base/stale-build.ts';
import type { Changes } from '../changes/changes.ts';
import type { FailedTest } from '../evidence/blame.ts';
import { durationOf, type Evidence } from '../evidence/evidence.ts';
import type { Base, Job } from '../job/job.ts';
import { nowhere } from '../os/stream.ts';
import { subtract } from '../results/lists.ts';
import { allIds, type Results } from '../results/results.ts';
import { INSTALLED_FROM } from '../runners/all.ts';
import { leavingOwnBuild } from '../suite/left-builds.ts';
import type { Leftovers } from '../suite/leftovers.ts';
import { everyTest, onlyTests } from '../suite/some-tests.ts';
import { inOneSwitch, type Outcome, oneByOne, type Variant } from '../suite/variants.ts';
import { pathMatcher } from '../text/glob.ts';
import { shortId, someOf } from '../text/wording.ts';
import { editedTests } from './edited.ts';
import { findRefs } from './refs.ts';
import { statusReader } from './status.ts';

/** With no base, a person is waiting for a plain run. They will not mind a second one if it is as short as this. */
const SHORT_MS = 10_000;
/** The receipt names each one, and must stay small. */
const MOST_FAILURES = 1000;

interface Context {
  job: Job;
  main: Evidence;
  leftovers: Leftovers;
}

interface Blamed {
  tests: FailedTest[];
  problem?: string | undefined;
}

/** The evidence of a main run in which tests failed, with what is known of each failure. */
export async function recordBlame(
  job: Job,
  changes: Changes | undefined,
  main: Evidence,
  leftovers: Leftovers,
): Promise<Evidence> {
  if (main.results.failed.length > MOST_FAILURES) return main;
  // The main run has shown the failures, and more output would bury them.
  const context = { job: { ...job, log: { ...job.log, output: nowhere() } }, main, leftovers };
  const edited = changes && editedTests(changes, main.results);
  const failed = main.results.failed.map((id) => ({ id, isEdited: edited?.has(id) }));
  const again = await runAgain(context, failed);
  const atBase = changes && (await lookAtBase(context, changes.base, again.tests));
  const { tests } = atBase ?? again;
  const blame = { base: changes?.base.commit, problem: atBase?.problem ?? again.problem, tests };
  return { ...main, receipt: { ...main.receipt, blame } };
}

async function runAgain(context: Context, failed: FailedTest[]): Promise<Blamed> {
  const { job, main } = context;
  const atHead = { commit: main.receipt.head, timeoutMs: job.policy.timeout };
  const [isPlain, mainMs] = [job.base === undefined, durationOf(main)];
  const probing = { runsSetup: false, deadline: isPlain ? Date.now() + SHORT_MS + mainMs / 2 : Infinity };
  const refs = await findRefs(job, main, failed);
  const some = refs && (await onlyTests(job, { ...atHead, label: 'The failed tests, once more', probing }, refs));
  const all = await everyTest(job, {
    ...atHead,
    label: 'Every test, once more',
    // A fresh checkout, or a test could pass on what the first run left. A plain run never runs `setup`.
    probing: isPlain ? { ...probing, deadline: Infinity } : undefined,
  });
  const { few, whole } = await runSomeThenAll(context, some, all, (results) => {
    const alone = statusReader(results, main.results);
    return (!isPlain || mainMs <= SHORT_MS) && failed.some(({ id }) => alone(id) !== 'failed');
  });
  // A runner that stopped at a flaky test has now got further.
  const unseen = subtract(whole?.results?.failed ?? [], allIds(main.results));
  const alone = statusReader(few?.results, main.results);
  const again = statusReader(unseen.length > 0 ? undefined : whole?.results, main.results);
  return {
    tests: failed.map((test) => ({ ...test, alone: alone(test.id), again: again(test.id) })),
    problem: unseen.length > 0 ? `the second run got further, and ${someOf(unseen, 3)} failed` : whole?.problem,
  };
}

async function lookAtBase(context: Context, base: Base, tests: FailedTest[]): Promise<Blamed> {
  const { job, main, leftovers } = context;
  const open = tests.filter(({ isEdited }) => !isEdited);
  if (open.length === 0) return { tests };
  // A branch with no commit of its own is the base, and has just been run again.
  if (base.commit === main.receipt.head)
    return { tests: tests.map((test) => ({ ...test, atBase: test.again ?? test.alone })) };
  const { results, problem }: Partial<Outcome> = job.baseResults
    ? { results: job.baseResults }
    : await leavingOwnBuild(job, main.receipt.head, leftovers, () => runBase(context, base, open));
  const statusOf = statusReader(results, main.results);
  const listed = new Set(results && allIds(results));
  // A test that is not in this shard of the base may be in another.
  const isAbsent = (id: string): boolean => results !== undefined && !job.shard && !listed.has(id);
  const atBase = (id: string): FailedTest['atBase'] => (isAbsent(id) ? 'absent' : statusOf(id));
  return {
    tests: tests.map((test) => (test.isEdited ? test : { ...test, atBase: atBase(test.id) })),
    problem,
  };
}

async function runBase(context: Context, base: Base, open: FailedTest[]): Promise<Partial<Outcome>> {
  const { job, main } = context;
  const { commit } = base;
  const atBase = { commit, timeoutMs: job.policy.timeout };
  const label = `The failed tests at the base (${shortId(commit)})`;
  const needsOthers = open.some(({ alone, again }) => alone === 'passed' && again === 'failed');
  const refs = needsOthers ? undefined : await findRefs(job, main, open);
  const some = refs && (await onlyTests(job, { ...atBase, label }, refs));
  const all = await everyTest(job, {
    ...atBase,
    label: `Every test at the base (${shortId(commit)})`,
    mustBeWhole: true,
  });
  const { few, whole } = await runSomeThenAll(context, some, all, (results) => {
    const statusOf = statusReader(results, main.results);
    return open.some(({ id }) => statusOf(id) !== 'passed');
  });
  if (!whole?.results) return whole ?? few ?? {};
  const problem = whole.results.failed.length > 0 && (await whyNotItsOwn(context, base));
  if (problem) return { problem };
  if (!whole.reports?.cachedTasks) writeCache(job, commit, whole.results);
  return whole;
}

/** Runs `all` only if what came of `some` leaves the question open. */
function runSomeThenAll(
  { job, leftovers }: Context,
  some: Variant | undefined,
  all: Variant,
  isOpen: (results: Results | undefined) => boolean,
): Promise<Record<'few' | 'whole', Outcome | undefined>> {
  return inOneSwitch(job, [all.commit], leftovers, async (run) => {
    const few = some && (await run(some));
    return { few, whole: isOpen(few?.results) ? await run(all) : undefined };
  });
}

/** A run of the base that still has the PR's packages, or its build, has the PR's failures too. */
async function whyNotItsOwn({ job, main, leftovers }: Context, base: Base): Promise<string | undefined> {
  const isManifest = pathMatcher(INSTALLED_FROM);
  const manifest = job.policy.setup ? undefined : base.changes.find(({ path }) => isManifest(path));
  if (manifest) return `this PR changes ${manifest.path}, and there is no \`setup\` to install the base's packages`;
  const isStale = await confirmStaleBuild(job, base, main, oneByOne(job, leftovers));
  return isStale && 'the results are the same without the source files. If the tests run a build, have `setup` make it';
}
