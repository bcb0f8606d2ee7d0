import { Parser, type Result } from 'tap-parser';
import { parseDocument } from 'yaml';
import type { Emit, FailureText, ReportRow } from '../format.ts';
import { hold, idOf, suiteFailure } from '../rows.ts';
import { keepsPlan } from './plan.ts';

/** The start of the text under a test point. It is filled in after the point's own line has gone to the parser. */
export interface Notes {
  yaml: string;
  comments: string;
  isSuite: boolean;
}

/** A number would change whenever a test is added above. */
const UNNAMED = '(unnamed)';

/** A parser that turns test points into rows. `notesOf` gives the notes of a point by its number. */
export function pointParser(emit: Emit, notesOf: (number: number) => Notes | undefined): Parser {
  const follow = (parser: Parser, give: Emit): void => {
    // A subtest's name and directive are on the point that closes it, so its rows wait for that.
    let subtest: Subtest | undefined;
    parser.on('child', (child: Parser) => {
      const rows: ReportRow[] = subtest?.rows ?? [];
      subtest = { parser: child, rows };
      follow(child, (row) => hold(rows, row));
    });
    parser.on('assert', (point: Result) => {
      for (const row of rowsOf(point, notesOf(point.id), subtest)) give(row);
      subtest = undefined;
      // The parser would keep every point to the end.
      if (parser.count % 1000 !== 0) return;
      parser.pointsSeen.clear();
      for (const kept of [parser.comments, parser.failures, parser.skips, parser.todos]) kept.length = 0;
    });
    // A subtest that nothing closes must not take its failures with it.
    parser.on('complete', () => {
      for (const row of subtest?.rows ?? []) give(row);
    });
  };
  const root = new Parser();
  follow(root, emit);
  return root;
}

interface Subtest {
  parser: Parser;
  rows: ReportRow[];
}

function rowsOf(point: Result, notes: Notes | undefined, subtest: Subtest | undefined): ReportRow[] {
  const name = point.name || UNNAMED;
  const isExcused = Boolean(point.skip || point.todo);
  const status = isExcused ? 'skipped' : point.ok ? 'passed' : 'failed';
  const failure = status === 'failed' ? () => failureText(notes) : undefined;
  if (!subtest?.rows.length) {
    if (status === 'passed' && (notes?.isSuite || (subtest && subtest.parser.count > 0))) return [];
    const isSkippedWhole =
      status === 'passed' && subtest?.parser.planEnd === 0 && /^skip/i.test(subtest.parser.planComment);
    if (status !== 'passed' || !subtest || keepsPlan(subtest.parser))
      return [{ id: name, status: isSkippedWhole ? 'skipped' : status, failure }];
  }
  const { rows, parser } = subtest;
  for (const row of rows) {
    row.id = idOf(name, row.id);
    if (isExcused && row.status === 'failed') row.status = 'skipped';
  }
  if (isExcused || rows.some((row) => row.status === 'failed')) return rows;
  if (failure) rows.push({ ...suiteFailure(name, { summary: '', text: '' }), failure });
  else if (!keepsPlan(parser)) rows.push(suiteFailure(name, { summary: 'It did not keep to its plan.', text: '' }));
  return rows;
}

/** TAP does not fix the keys. These are the ones that node:test, tap, tape and ava use. */
function failureText(notes: Notes | undefined): FailureText {
  const document = parseDocument(notes?.yaml ?? '');
  const summary = [['message'], ['error'], ['error', 'message']]
    .map((path) => document.getIn(path))
    .find((value) => typeof value === 'string');
  return { summary: summary ?? '', text: [summary, notes?.comments, notes?.yaml].filter(Boolean).join('\n') };
}
