/** Tells the early attempts of a test that then passed from the failures of another test with the same id. */
import { dirname } from 'node:path';
import { groupBy } from '../results/lists.ts';
import type { Emit } from './format.ts';
import { type ReportSource, readReport, rowNamer } from './read.ts';

interface Attempt {
  id: string;
  hasPassed: boolean;
  suite: number | undefined;
  /** All that the report says of which test this is. */
  test: string;
  isUnique: boolean;
}

interface Report {
  folder: string;
  /** NaN if it does not say when it was written, and then it comes neither before nor after any other. */
  time: number;
  /** Its rows with an id that failed somewhere. */
  attempts: Attempt[];
  ranOthers: boolean;
}

/** Those of the `failed` rows that a later attempt passed. This reads the reports again, which most runs never need. */
export function findRetried(sources: readonly ReportSource[], root: string, failed: readonly string[]): string[] {
  if (failed.length === 0) return [];
  const ids = new Set(failed);
  const reports = sources.map((source) => readAttempts(source, root, ids));
  const retried = new Set([...reports.flatMap(retriedWithin), ...retriedAcross(reports)]);
  return [...retried].map(({ id }) => id);
}

function readAttempts(source: ReportSource, root: string, failed: ReadonlySet<string>): Report {
  const idOfRow = rowNamer(root);
  const attempts: Attempt[] = [];
  let ranOthers = false;
  const add: Emit = (row) => {
    const { status, suite, uniqueKey, file = '' } = row;
    if (status === 'skipped') return;
    const id = idOfRow(row);
    const test = `${uniqueKey ?? file} ${id}`;
    if (failed.has(id)) attempts.push({ id, hasPassed: status === 'passed', suite, test, isUnique: !!uniqueKey });
    else ranOthers = true;
  };
  const { written } = readReport(source, add, 0).notes;
  return { folder: dirname(source.path), time: written?.milliseconds ?? Number.NaN, attempts, ranOthers };
}

const failuresIn = (attempts: readonly Attempt[]): Attempt[] => attempts.filter(({ hasPassed }) => !hasPassed);

/** In one report, the attempts of a test follow each other in one suite. */
function retriedWithin({ attempts }: Report): Attempt[] {
  const inSuites = attempts.filter(({ suite }) => suite !== undefined);
  return [...groupBy(inSuites, ({ suite, id }) => `${suite} ${id}`).values()].flatMap((rows) =>
    failuresIn(rows.slice(0, rows.findLastIndex(({ hasPassed }) => hasPassed) + 1)),
  );
}

function retriedAcross(all: readonly Report[]): Attempt[] {
  const reports = all.filter(({ attempts, time }) => attempts.length > 0 && !Number.isNaN(time));
  const rows = reports.flatMap((report, index) => {
    const repeated = reports.findLastIndex((earlier) => isRerunOf(report, earlier));
    const series = repeated < 0 ? index : repeated;
    return report.attempts.map((attempt) => ({
      attempt,
      report,
      key: `${attempt.isUnique || series} ${attempt.test}`,
    }));
  });
  return [...groupBy(rows, ({ key }) => key).values()].flatMap((ofOneTest) => {
    const runs = [...groupBy(ofOneTest, ({ report }) => report)].map(([{ time }, own]) => {
      const failures = failuresIn(own.map(({ attempt }) => attempt));
      return { time, failures, passes: own.length - failures.length };
    });
    return runs
      .filter(({ time, failures }) => runs.some((later) => later.time > time && later.passes >= failures.length))
      .flatMap(({ failures }) => failures);
  });
}

/**
 * A rerun, as by `pytest --lf`, leaves out what passed and runs nothing but what failed. Another package's report lies
 * in another folder or has tests of its own, and a run under another interpreter or browser has all the tests.
 */
function isRerunOf(report: Report, earlier: Report): boolean {
  if (report.ranOthers || !earlier.ranOthers || report.folder !== earlier.folder || report.time <= earlier.time)
    return false;
  const failed = new Set(failuresIn(earlier.attempts).map(({ test }) => test));
  return report.attempts.every(({ test }) => failed.has(test));
}
