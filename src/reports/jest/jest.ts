/** What `jest --json` writes. It is the one report that Jest has without a package from someone else. */
import type { Status } from '../../results/results.ts';
import { decodeText } from '../../text/encoding.ts';
import { type FailureText, type ReportFormat, type ReportRow, UnreadableReport } from '../format.ts';
import { JsonScanner } from '../json/scanner.ts';
import { FAILURE_LENGTH, idOf, shortfall, suiteFailure, withoutColour } from '../rows.ts';
import { TextStream } from '../text/lines.ts';
import { LatestTime } from '../written.ts';

const FILE = '/testResults/*';
const TEST = `${FILE}/assertionResults/*`;
const KEPT = new Set([
  '/testResults',
  FILE,
  `${FILE}/assertionResults`,
  TEST,
  `${TEST}/ancestorTitles`,
  `${TEST}/failureMessages`,
]);

const STATUSES = new Map<unknown, Status>([
  ['passed', 'passed'],
  ['failed', 'failed'],
  ...['pending', 'skipped', 'todo', 'disabled'].map((name) => [name, 'skipped'] as const),
]);

const fieldsOf = (value: unknown): Record<string, unknown> => Object(value);

function failureIn(file: string, message: unknown): FailureText {
  const text = withoutColour(String(message ?? '').slice(0, FAILURE_LENGTH));
  const summary = text.replace('● Test suite failed to run', '').split(/\n +at /)[0] ?? '';
  return { summary: summary.trim(), text, file };
}

/** `suite` numbers the file. */
function rowsOf(value: unknown, suite: number): ReportRow[] {
  const { name: file, assertionResults: tests, status, message } = fieldsOf(value);
  if (typeof file !== 'string' || !Array.isArray(tests))
    throw new UnreadableReport("is malformed JSON of Jest's: a file has no name, or no list of tests");
  const rows = tests.map(fieldsOf).map((test): ReportRow => {
    const status = STATUSES.get(test.status);
    if (!status || typeof test.title !== 'string')
      throw new UnreadableReport("is malformed JSON of Jest's: a test has no title, or no known status");
    return {
      id: idOf(file, [test.ancestorTitles ?? [], test.title].flat().join(' > ')),
      suite,
      status,
      isFlaky: status === 'passed' && Number(test.invocations) > 1,
      failure: () => failureIn(file, [test.failureMessages].flat()[0]),
    };
  });
  const failedOutsideTests = status === 'failed' && !rows.some((row) => row.status === 'failed');
  return failedOutsideTests ? [...rows, suiteFailure(file, failureIn(file, message))] : rows;
}

export const jestJson: ReportFormat = {
  recognises: (head) => /^\s*\{\s*"num(?:Failed|Total)TestSuites"\s*:/.test(decodeText(head)),

  open(emit) {
    const decoder = new TextStream();
    let [files, held] = [0, 0];
    const scanner = new JsonScanner({
      kept: KEPT,
      streamed: FILE,
      item(file) {
        const rows = rowsOf(file, files++);
        held += rows.length;
        for (const row of rows) emit(row);
      },
    });
    return {
      write: (piece) => scanner.write(decoder.write(piece)),
      end() {
        scanner.write(decoder.end());
        const { testResults, numTotalTests, startTime } = fieldsOf(scanner.end());
        if (!Array.isArray(testResults) || testResults.length !== files)
          throw new UnreadableReport("is malformed JSON of Jest's: it has no list of files at testResults");
        const written = new LatestTime();
        if (typeof startTime === 'number') written.addInstant(startTime);
        return { short: shortfall(Number(numTotalTests), held), written: written.value };
      },
    };
  },
};
