import type { Status } from '../../results/results.ts';
import { decodeText } from '../../text/encoding.ts';
import { type ReportFormat, type ReportRow, UnreadableReport } from '../format.ts';
import { JsonScanner } from '../json/scanner.ts';
import { FAILURE_LENGTH, idOf, shortfall } from '../rows.ts';
import { TextStream } from '../text/lines.ts';
import { LatestTime } from '../written.ts';

const TEST = '/results/tests/*';
const KEPT = new Set(['/results', '/results/summary', '/results/tests', TEST, `${TEST}/suite`]);

const STATUSES = new Map<unknown, Status>([
  ['passed', 'passed'],
  ['failed', 'failed'],
  ['skipped', 'skipped'],
  ['pending', 'skipped'],
  ['other', 'skipped'],
]);

// Reporters bend the schema's types, and a field that is only shown is no reason to refuse a report.
const fieldsOf = (value: unknown): Record<string, unknown> => Object(value);
const text = (value: unknown): string => (typeof value === 'string' ? value : '');

/** `files` numbers the files that have been seen. */
function rowOf(value: unknown, files: Map<string, number>): ReportRow {
  const test = fieldsOf(value);
  const status = STATUSES.get(test.status);
  if (!status || typeof test.name !== 'string')
    throw new UnreadableReport('is malformed CTRF: a test has no name, or no known status');
  const file = text(test.filePath);
  if (!files.has(file)) files.set(file, files.size);
  // A suite was one string before it became a list.
  const suites = Array.isArray(test.suite) ? test.suite.map(text) : text(test.suite).split(' > ');
  return {
    id: idOf(suites.filter(Boolean).join('::') || file, test.name),
    suite: files.get(file),
    status,
    isFlaky: test.flaky === true,
    failure: () => ({
      summary: text(test.message).slice(0, FAILURE_LENGTH),
      text: text(test.trace).slice(0, FAILURE_LENGTH),
      file,
      line: Number.isSafeInteger(test.line) ? Number(test.line) : undefined,
    }),
  };
}

export const ctrf: ReportFormat = {
  recognises(head) {
    const start = decodeText(head);
    if (!/^\s*\{/.test(start) || !/"results"\s*:\s*\{/.test(start)) return false;
    // Early reporters do not name the format.
    const hasItsParts = /"tool"\s*:\s*\{/.test(start) && /"summary"\s*:\s*\{[^{}]{0,500}"pending"\s*:\s*\d/.test(start);
    return hasItsParts || /"reportFormat"\s*:\s*"CTRF"/.test(start);
  },

  open(emit) {
    const decoder = new TextStream();
    const files = new Map<string, number>();
    let held = 0;
    const scanner = new JsonScanner({
      kept: KEPT,
      streamed: TEST,
      item(test) {
        held++;
        emit(rowOf(test, files));
      },
    });
    return {
      write: (piece) => scanner.write(decoder.write(piece)),
      end() {
        scanner.write(decoder.end());
        const { results, timestamp } = fieldsOf(scanner.end());
        const { tests, summary } = fieldsOf(results);
        if (!Array.isArray(tests) || tests.length !== held)
          throw new UnreadableReport('is JSON, but not CTRF: it has no list of tests at results.tests');
        // Its other totals are not held against the rows: Playwright's count an expected failure as failed.
        const { tests: declared, stop } = fieldsOf(summary);
        const written = new LatestTime();
        written.add(text(timestamp));
        // The specification says milliseconds, and some reporters write seconds.
        if (typeof stop === 'number') written.addInstant(stop < 1e11 ? stop * 1000 : stop);
        return { short: typeof declared === 'number' ? shortfall(declared, held) : undefined, written: written.value };
      },
    };
  },
};
