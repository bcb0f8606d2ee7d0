import { digestPieces, type FileDigest } from '../os/digest.ts';
import { heapUse } from '../os/heap.ts';
import { noResults, type Results } from '../results/results.ts';
import { withSpellings } from '../results/spellings.ts';
import { idNormaliser } from '../results/test-id.ts';
import type { Locate } from './failure.ts';
import {
  type Emit,
  HEAD_BYTES,
  type ReportNotes,
  type ReportRow,
  type ReportStream,
  TooManyTests,
  UnreadableReport,
  type WrittenAt,
} from './format.ts';
import { formatOf, isKnownFormat, withHeadOf } from './formats.ts';
import { type Highlights, highlight, noHighlights, roomForFailures } from './highlights.ts';
import { REPORT_LIMITS } from './limits.ts';

/** A report's bytes, which can be read more than once. A piece need only be valid until the next is asked for. */
export interface ReportSource {
  path: string;
  read(): Iterable<Buffer>;
}

export interface ReportsRead {
  /** In the order of the reports, not yet sorted or folded. */
  tests: Results;
  highlights: Highlights;
  files: FileDigest[];
  unreadable: { path: string; reason: string }[];
  /** Reports that declare more tests than they hold. */
  short: { path: string; declared: number; held: number }[];
  /** What each report that could be read says of when and how it came about. */
  origins: { path: string; written: WrittenAt | undefined; cached: string[] }[];
}

/** Reads and hashes the reports in one pass. `root` is the repository's path where they were written. */
export function readReports(sources: readonly ReportSource[], root: string, locate: Locate): ReportsRead {
  const read: ReportsRead = {
    tests: noResults(),
    highlights: noHighlights(),
    files: [],
    unreadable: [],
    short: [],
    origins: [],
  };
  const idOfRow = rowNamer(root);
  const checkTestLimit = testLimit(sources);
  const add = (row: ReportRow): void => {
    checkTestLimit();
    const id = idOfRow(row);
    read.tests[row.status].push(id);
    highlight(read.highlights, id, row, locate);
  };
  for (const source of sources) {
    const { path } = source;
    const { digest, notes, problem } = readReport(source, add, roomForFailures(read.highlights));
    read.files.push({ path, ...digest });
    if (problem) read.unreadable.push({ path, reason: problem.message });
    else read.origins.push({ path, written: notes.written, cached: notes.cached ?? [] });
    if (notes.short) read.short.push({ path, ...notes.short });
    if (problem instanceof TooManyTests) return { ...read, tests: noResults() };
  }
  return read;
}

/** Returns the function that gives a row's id before any mask. */
export function rowNamer(root: string): (row: ReportRow) => string {
  const normalise = idNormaliser(root);
  return ({ id, spellings }) => (spellings ? withSpellings(id, spellings, normalise) : normalise(id));
}

/** Whether a file starts as some runner's report does, whole or not. */
export function looksLikeReport(source: ReportSource): boolean {
  for (const head of source.read()) return isKnownFormat(head);
  return false;
}

/** After a problem the rest of the report is still hashed. */
export function readReport(source: ReportSource, emit: Emit, failuresWanted: number) {
  let stream: ReportStream | undefined;
  let problem: UnreadableReport | undefined;
  const unlessUnreadable = <T>(step: () => T): T | undefined => {
    try {
      return problem ? undefined : step();
    } catch (error) {
      if (!(error instanceof UnreadableReport)) throw error;
      problem = error;
      return undefined;
    }
  };
  const digest = digestPieces(withHeadOf(HEAD_BYTES, source.read()), (piece) => {
    stream ??= formatOf(piece, () => source.read()).open(emit, failuresWanted);
    unlessUnreadable(() => stream?.write(piece));
  });
  const notes: ReportNotes = unlessUnreadable(() => stream?.end()) ?? {};
  return { digest, notes, problem };
}

/**
 * Returns a function to call for each test. A small heap would fill before the limit is reached, so once it is half
 * full the tests are counted without being kept, and a run that is past the limit is still refused by name.
 */
function testLimit(sources: readonly ReportSource[]): () => void {
  let tests = 0;
  let isCounted = false;
  return () => {
    if (++tests > REPORT_LIMITS.tests) throw new TooManyTests();
    if (isCounted || tests % 16_384 !== 0) return;
    isCounted = heapUse() > 0.4;
    let total = 0;
    for (const source of isCounted ? sources : []) readReport(source, () => total++, 0);
    if (total > REPORT_LIMITS.tests) throw new TooManyTests();
  };
}
