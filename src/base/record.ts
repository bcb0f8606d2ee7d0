import { join } from 'node:path';
import type { Changes } from '../changes/changes.ts';
import { spliceTests } from '../changes/inline-tests.ts';
import { durationOf, type Evidence } from '../evidence/evidence.ts';
import { makeIgnoredFolder, saveResults } from '../evidence/folder.ts';
import { EXTRA_RUNS, type ExtraRun, type ExtraRunKind } from '../evidence/receipt.ts';
import { makeCommit } from '../git/make-commit.ts';
import { treeOf } from '../git/objects.ts';
import type { Base, Job } from '../job/job.ts';
import { countResults, formatCounts, type Results } from '../results/results.ts';
import type { Leftovers } from '../suite/leftovers.ts';
import { inOneSwitch, type Outcome, oneByOne, type RunVariant, type Variant } from '../suite/variants.ts';
import { shortId } from '../text/wording.ts';
import { writeCache } from './cache.ts';
import { runEditedTests } from './edited-tests.ts';
import { type Comparing, runOldTests, runOnOldCode } from './mixed-runs.ts';
import { oldTestsInMainRun } from './only-added.ts';
import { describeComparison, describeSource, EXTRA_RUN_NAMES, type FixSign, runsWanted, timeLimit } from './plan.ts';
import { confirmFailures } from './second-run.ts';
import { confirmStaleBuild, suggestsStaleBuild } from './stale-build.ts';
import { touchedFiles } from './untouched-tests.ts';

type BaseVariant = Variant & { kind: ExtraRunKind; tree: string };

/** An extra run's outcome, and whether it was run, cached or taken from another run. */
type SourcedOutcome = Outcome & { source: ExtraRun['source']; variant?: Variant; flaky?: string[] };
type RunsByKind = Partial<Record<ExtraRunKind, SourcedOutcome>>;

/** Makes the extra runs that are due, and gives the main run's evidence with theirs added. */
export async function recordComparison(
  job: Job,
  changes: Changes,
  main: Evidence,
  fix: FixSign,
  leftovers: Leftovers,
): Promise<Evidence> {
  const { base, head } = changes;
  const kinds = runsWanted(base, job.policy, fix !== undefined, changes);
  const variants = await Promise.all(kinds.map((kind) => planVariant(job, changes, main, kind, fix)));
  const known = new Map([[main.receipt.tree, main.results]]);
  if (job.baseResults && variants[0]?.kind === 'base') known.set(variants[0].tree, job.baseResults);
  const compare = async (run: RunVariant): Promise<RunsByKind> => {
    const comparing = { job, changes, main, run };
    return followUp(comparing, variants, await runEachTreeOnce(comparing, variants, known), fix);
  };
  // Each switch back runs `setup`, so all the runs share one.
  const made = variants.every(({ tree }) => known.has(tree))
    ? await compare(oneByOne(job, leftovers))
    : await inOneSwitch(job, [base.commit, head], leftovers, compare);

  const fresh = made.base?.source === 'run' ? made.base : undefined;
  // A task that came from a cache may have left no report, and other PRs must not inherit that gap.
  if (fresh?.results && !fresh.reports?.cachedTasks) writeCache(job, base.commit, fresh.results);
  return withComparison(job, base, main, made);
}

/** `known` has the results for the trees that need no run. A mix may also have the tree of the base, which goes first. */
async function runEachTreeOnce(
  comparing: Comparing,
  variants: readonly BaseVariant[],
  known: ReadonlyMap<string, Results>,
): Promise<RunsByKind> {
  const made: RunsByKind = {};
  for (const variant of variants) {
    const { kind, tree } = variant;
    const results = known.get(tree);
    const source = kind === 'base' && comparing.job.baseResults ? 'cache' : 'reused';
    if (results) made[kind] = { results, durationMs: 0, source, variant };
    else if (kind === 'base') made.base = { ...(await comparing.run(variant)), source: 'run' };
    else if (made.base && tree === variants[0]?.tree) made[kind] = { ...made.base, source, variant };
    else if (kind === 'base-code')
      made[kind] = { ...(await runOnOldCode(comparing, variant, made.base?.results)), source: 'run' };
    // With no results from the base, its tests have nothing to be compared with.
    else if (made.base?.results) {
      const { changes, main } = comparing;
      const inMainRun = oldTestsInMainRun(changes, made.base.results, main.results);
      made[kind] = inMainRun
        ? { results: inMainRun, durationMs: 0, source }
        : { ...(await runOldTests(comparing, variant, made.base.results)), source: 'run' };
    }
  }
  return made;
}

/** Makes the runs that depend on how those turned out. */
async function followUp(
  comparing: Comparing,
  variants: readonly BaseVariant[],
  made: RunsByKind,
  fix: FixSign,
): Promise<RunsByKind> {
  const { job, changes, main, run } = comparing;
  const passedAlone = (): string[] | undefined =>
    made['base-code']?.results?.failed.length === 0 ? touchedFiles(changes, 'after')?.paths : undefined;
  const stale =
    suggestsStaleBuild(resultsOf(made), main.results) &&
    (await confirmStaleBuild(job, changes.base, main, run, passedAlone()));
  if (stale) return Object.fromEntries(Object.entries(made).map(([kind, { source }]) => [kind, { ...stale, source }]));

  const first = made['base-tests'];
  if (!first?.variant || !made.base?.results) return made;
  const sides = { base: made.base.results, head: main.results };
  const whole = variants.find(({ kind }) => kind === 'base-tests') ?? first.variant;
  const confirmed = await confirmFailures(comparing, { ran: first.variant, whole }, first, sides);
  const oldTests: SourcedOutcome = confirmed ? { ...confirmed, source: 'run' } : first;
  const runs = { ...sides, oldTests: oldTests.results, oldCode: made['base-code']?.results, changes };
  const edited = await runEditedTests(comparing, runs, timeLimit('edited-tests', fix, job.policy, durationOf(main)));
  return { ...made, 'base-tests': oldTests, ...(edited && { 'edited-tests': { ...edited, source: 'run' } }) };
}

function resultsOf(made: RunsByKind): Evidence['extra'] {
  return Object.fromEntries(Object.entries(made).map(([kind, { results }]) => [kind, results]));
}

function withComparison(job: Job, base: Base, main: Evidence, made: RunsByKind): Evidence {
  const oldTests = made['base-tests'];
  makeIgnoredFolder(job.folder);
  const runs = EXTRA_RUNS.flatMap((kind) => (made[kind] ? [saveRun(job, kind, made[kind])] : []));
  const comparison = { ...describeComparison(base, job.policy), runs };
  return {
    ...main,
    extra: resultsOf(made),
    baseTests: oldTests && { failures: oldTests.failures ?? [], flaky: oldTests.flaky ?? [] },
    receipt: { ...main.receipt, comparison },
  };
}

/** Puts a run's results into the evidence folder, and gives its entry for the receipt. */
function saveRun({ log, folder }: Job, kind: ExtraRunKind, made: SourcedOutcome): ExtraRun {
  const { source, results, problem, isUnsound } = made;
  const run: ExtraRun = {
    kind,
    source,
    durationMs: source === 'run' ? made.durationMs : 0,
    problem,
    isUnsound,
  };
  log.note(
    `${EXTRA_RUN_NAMES[kind]}: ${results ? formatCounts(countResults(results)) : problem} (${describeSource(run)})`,
  );
  return { ...run, sha256: results && saveResults(join(folder, `${kind}.txt`), results).sha256 };
}

/** A mix of two commits becomes a commit of its own, so that every variant is a clean checkout. */
async function planVariant(
  job: Job,
  changes: Changes,
  main: Evidence,
  kind: ExtraRunKind,
  fix: FixSign,
): Promise<BaseVariant> {
  const [{ repository, policy }, { base, head, testSide, inlineTests }] = [job, changes];
  const [label, timeoutMs] = [EXTRA_RUN_NAMES[kind], timeLimit(kind, fix, policy, durationOf(main))];
  if (kind === 'base') {
    const { commit } = base;
    return {
      kind,
      label: `${label} (${shortId(commit)})`,
      timeoutMs,
      mustBeWhole: true,
      commit,
      tree: await treeOf(repository, commit),
    };
  }
  const [code, side] = kind === 'base-tests' ? ([head, 'before'] as const) : ([base.commit, 'after'] as const);
  const tests = testSide.map((change) => ({ path: change.path, entry: change[side] }));
  const files = [...tests, ...(await spliceTests(repository, code, inlineTests, side))];
  const made = await makeCommit(repository, { parent: code, files, message: `receipt-check: ${label}` });
  return { kind, label, timeoutMs, ...made };
}
