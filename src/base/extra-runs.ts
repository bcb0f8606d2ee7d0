/** What the receipts of all shards say of their extra runs, beside what was due against this base. */
import type { Changes } from '../changes/changes.ts';
import { type LostChecks, mergeLostChecks } from '../evidence/lost-checks.ts';
import type { Comparison, ExtraRun, ExtraRunKind } from '../evidence/receipt.ts';
import type { Run } from '../evidence/shards.ts';
import type { Base } from '../job/job.ts';
import type { Policy } from '../policy/policy.ts';
import { describeComparison, runsWanted } from './plan.ts';

export interface ExtraRuns extends Required<Omit<Comparison, 'base' | 'runs' | 'cachedAtBase'>> {
  /** The merge base. Undefined if there is none, as for a plain run. */
  base: string | undefined;
  due: ExtraRunKind[];
  /** Empty unless every shard was compared with this base. */
  results: Run['extra'];
  whyNone(kind: ExtraRunKind): Reason;
  /** Why a run of the base's tests could not be made or believed, if one could not. */
  unsound: Reason | undefined;
  /** What the trace showed of the tests that the PR deletes or shortens. */
  lost: LostChecks;
}

/** Why an extra run has no results. Rules go by `kind`, and only show `text`. */
export interface Reason {
  kind: 'not-recorded' | 'stopped-early' | 'failed';
  text: string;
}

const NOT_RECORDED: Reason = {
  kind: 'not-recorded',
  text: 'the evidence was recorded without this run against this base',
};

/** If this clone lacks the base, the first receipt says what the base was and which runs were due. */
export function extraRunsOf(
  run: Run,
  base: Base | undefined,
  policy: Policy,
  triesFix: boolean,
  changes?: Changes,
): ExtraRuns {
  const recorded = run.receipts.map(({ comparison }) => comparison);
  const expected = base ? describeComparison(base, policy) : recorded[0];
  const runs = recorded.flatMap((each) => each?.runs ?? []);
  return {
    base: expected?.base,
    baseHasPolicy: expected?.baseHasPolicy ?? false,
    editedTestFiles: expected?.editedTestFiles ?? [],
    deletedTestFiles: expected?.deletedTestFiles ?? [],
    due: base ? runsWanted(base, policy, triesFix, changes) : runs.map(({ kind }) => kind),
    results: recorded.every((each) => each && each.base === expected?.base) ? run.extra : {},
    whyNone: (kind) => reasonOf(runs.find((each) => each.kind === kind && each.problem)) ?? NOT_RECORDED,
    lost: mergeLostChecks(run.receipts.map(({ trace }) => (trace?.base === expected?.base ? trace?.lost : undefined))),
    // The test of a fix may well crash the old code, and the comparison does not rest on that run.
    unsound: reasonOf(runs.find(({ kind, isUnsound }) => isUnsound && (kind === 'base' || kind === 'base-tests'))),
  };
}

function reasonOf(run: ExtraRun | undefined): Reason | undefined {
  if (!run?.problem) return undefined;
  return { kind: 'failed', text: run.problem };
}
