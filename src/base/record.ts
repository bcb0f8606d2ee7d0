import { join } from 'node:path';
import type { Changes } from '../changes/changes.ts';
import { spliceTests } from '../changes/inline-tests.ts';
import { durationOf, type Evidence } from '../evidence/evidence.ts';
import { makeIgnoredFolder, saveResults } from '../evidence/folder.ts';
import { EXTRA_RUNS, type ExtraRun, type ExtraRunKind } from '../evidence/receipt.ts';
import { makeCommit } from '../git/make-commit.ts';
import { treeOf } from '../git/objects.ts';
import type { Base, Job } from '../job/job.ts';
import { countResults, formatCounts } from '../results/results.ts';
import type { Leftovers } from '../suite/leftovers.ts';
import { onlyFiles } from '../suite/some-tests.ts';
import { type Outcome, runVariants, type Variant } from '../suite/variants.ts';
import { shortId } from '../text/wording.ts';
import { writeCache } from './cache.ts';
import { runEditedTests } from './edited-tests.ts';
import { describeComparison, describeSource, EXTRA_RUN_NAMES, type FixSign, runsWanted, timeLimit } from './plan.ts';
import { confirmFailures } from './second-run.ts';
import { confirmStaleBuild, suggestsStaleBuild } from './stale-build.ts';
import { filesOfOldTests, withUntouched } from './untouched-tests.ts';

/** `whole` is the same run with all of its tests, if this one has only some. */
type BaseVariant = Variant & { kind: ExtraRunKind; tree: string; whole?: Variant };

/** An extra run's outcome, and whether it was run, cached or taken from another run of the same tree. */
type SourcedOutcome = Outcome & { source: ExtraRun['source']; flaky?: string[] };
type RunsByKind = Partial<Record<ExtraRunKind, SourcedOutcome>>;

/** Makes the extra runs that are due, and gives the main run's evidence with theirs added. */
export async function recordComparison(
  job: Job,
  changes: Changes,
  main: Evidence,
  fix: FixSign,
  leftovers: Leftovers,
): Promise<Evidence> {
  const { base } = changes;
  const kinds = runsWanted(base, job.policy, fix !== undefined, changes);
  const variants = await Promise.all(kinds.map((kind) => planVariant(job, changes, main, kind, fix)));
  const made = await runEachTreeOnce(job, variants, main, leftovers);
  const oldTests = variants.find(({ kind }) => kind === 'base-tests');
  const [some, atBase] = [made['base-tests'], made.base?.results];
  let lastRun: Variant | undefined = oldTests;
  if (oldTests?.whole && some?.source === 'run' && !some.isUnsound && !some.hasHung && atBase) {
    const results = some.results && withUntouched(some.results, { base: atBase, head: main.results, changes });
    // With no results, the command may just not run those files, and so have had nothing to report.
    const all = results
      ? { results, failures: some.failures ?? [], durationMs: some.durationMs }
      : (await runVariants(job, [oldTests.whole], leftovers)).get(oldTests.whole);
    made['base-tests'] = { ...(all ?? some), source: 'run' };
    if (!results) lastRun = oldTests.whole;
  }

  const stale =
    suggestsStaleBuild(resultsOf(made), main.results) && (await confirmStaleBuild(job, base, main, leftovers));
  if (stale) for (const kind of kinds) made[kind] = { ...stale, source: made[kind]?.source ?? 'reused' };

  const fresh = made.base?.source === 'run' ? made.base : undefined;
  // A task that came from a cache may have left no report, and other PRs must not inherit that gap.
  if (fresh?.results && !fresh.reports?.cachedTasks) writeCache(job, base.commit, fresh.results);

  const first = made['base-tests'];
  if (lastRun && first && made.base?.results) {
    const sides = { base: made.base.results, head: main.results };
    const confirmed = await confirmFailures(job, lastRun, first, sides, leftovers);
    if (confirmed) made['base-tests'] = { ...confirmed, source: 'run' };
    const runs = { ...sides, oldTests: made['base-tests']?.results, oldCode: made['base-code']?.results, changes };
    const timeoutMs = timeLimit('edited-tests', fix, job.policy, durationOf(main));
    const edited = await runEditedTests(job, runs, timeoutMs, leftovers);
    if (edited) made['edited-tests'] = { ...edited, source: 'run' };
  }
  return withComparison(job, base, main, made);
}

/** Two kinds may have the same tree, the main run may have tested one, and the base's results may be at hand. */
async function runEachTreeOnce(
  job: Job,
  variants: readonly BaseVariant[],
  main: Evidence,
  leftovers: Leftovers,
): Promise<RunsByKind> {
  const asItIs = variants.find(({ kind }) => kind === 'base');
  const cached = asItIs && job.baseResults;
  const known = new Map<string, Outcome>([[main.receipt.tree, { results: main.results, durationMs: 0 }]]);
  if (cached) known.set(asItIs.tree, { results: cached, durationMs: 0 });
  const toRun = variants.filter(
    (variant) => !known.has(variant.tree) && variant === variants.find(({ tree }) => tree === variant.tree),
  );
  const oldTests = variants.find(({ kind }) => kind === 'base-tests');
  // With no results from the base, its tests have nothing to be compared with.
  if (asItIs && oldTests) oldTests.isDue = (outcomes) => !outcomes.get(asItIs)?.problem;
  const outcomes = await runVariants(job, toRun, leftovers);
  for (const variant of toRun) {
    const outcome = outcomes.get(variant);
    if (outcome) known.set(variant.tree, outcome);
  }

  const made: RunsByKind = {};
  for (const variant of variants) {
    const outcome = known.get(variant.tree);
    const source = outcomes.has(variant) ? 'run' : variant === asItIs && cached ? 'cache' : 'reused';
    if (outcome) made[variant.kind] = { ...outcome, source };
  }
  return made;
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
  const whole = { kind, label, timeoutMs, ...made };
  const paths = kind === 'base-tests' && filesOfOldTests(changes);
  const some = paths && (await onlyFiles(job, whole, paths));
  return some ? { ...whole, ...some, whole } : whole;
}
