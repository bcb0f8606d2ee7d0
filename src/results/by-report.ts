import * as z from 'zod';
import { type View, viewResults } from './masks.ts';
import { noResults, type Results } from './results.ts';

/** Which report held which tests. It is kept only to explain a finding: no verdict rests on it. */
export const byReportSchema = z.array(z.object({ path: z.string(), tests: z.array(z.string()) }));
export type ByReport = z.output<typeof byReportSchema>;

/** Past this many tests, a better message is not worth the memory. */
export const MOST_TESTS_BY_REPORT = 50_000;

/** With the ids that the results have: masked, and without the volatile tests. */
export function viewByReport(reports: ByReport, view: View): ByReport {
  return reports.map(({ path, tests }) => ({
    path,
    tests: viewResults({ ...noResults(), passed: tests }, view).passed,
  }));
}

/** Results that may also say which report held each test. */
export type TracedResults = Results & { byReport?: ByReport | undefined };
