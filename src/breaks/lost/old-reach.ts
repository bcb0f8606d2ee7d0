/** What the old versions of deleted and shortened tests reach in the PR's code. */

import type { TestRef } from '../../runners/suite.ts';
import { memoized } from '../../text/memoized.ts';
import { someOf } from '../../text/wording.ts';
import { Coverage } from '../../trace/coverage.ts';
import { distinct } from '../../trace/hits.ts';
import type { Runs } from '../../trace/runs.ts';
import type { Subject } from '../loop.ts';
import { wholeFile } from '../subjects.ts';
import { type Rows, rowsOf } from './shortened.ts';

/** For each site that the old tests reach, the rows of those that do. */
type RowsBySite = Map<number, string[]>;

interface OldReach {
  oldRows: RowsBySite;
  problem: string | undefined;
  /** Whether `setup` had to build the code for its probes to report. */
  runsSetup: boolean;
}

export async function traceOldTests(
  runs: Runs,
  old: Subject,
  passing: Rows,
  sites: readonly number[],
  runsSetup = false,
): Promise<OldReach> {
  const coverage = new Coverage(runs, old, runsSetup);
  if (passing.size > 0) await coverage.widen().next();
  const [trace] = coverage.traces;
  // The tests may have run a build that `setup` made for the changed code, with other probes in it.
  if (trace?.hasHits && runs.setupMayBuild && !runsSetup && !sites.some((site) => trace.reaching(site)[0]))
    return traceOldTests(runs, old, passing, sites, true);
  const rowsFor = memoized((test: TestRef) => rowsOf(test, passing, trace?.failing ?? []));
  const entries = sites.map((site): [number, string[]] => [
    site,
    [...new Set(coverage.reaching(site).flatMap(rowsFor))],
  ]);
  return {
    oldRows: new Map(entries.filter(([, rows]) => rows.length > 0)),
    problem: trace?.failing[0]
      ? `with probes in the code, ${someOf(trace.failing, 3)} failed`
      : coverage.whyIncomplete(),
    runsSetup,
  };
}

/**
 * Keeps the sites that the old tests also reach when their whole files run. A test that runs alone may find shared state
 * still empty, and take a path that it never takes in the suite.
 */
export async function reachedAmongOthers(
  runs: Runs,
  old: Subject,
  rowsAt: RowsBySite,
  runsSetup: boolean,
): Promise<RowsBySite> {
  if (rowsAt.size === 0 || old.near.every(({ name }) => !name)) return rowsAt;
  const coverage = new Coverage(
    runs,
    { ...old, near: distinct(old.near.map(({ file }) => wholeFile(file))) },
    runsSetup,
  );
  await coverage.widen().next();
  const [trace] = coverage.traces;
  if (!trace?.hasHits) return rowsAt;
  // Another old test may crash the run before these have their turn.
  const passed = new Set(trace.results.passed);
  return new Map(
    [...rowsAt].filter(([site, rows]) => trace.reaching(site).length > 0 || !rows.every((id) => passed.has(id))),
  );
}
