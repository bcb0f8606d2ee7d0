import type { Status } from '../results/results.ts';
import type { Spellings } from '../results/spellings.ts';
import { number } from '../text/wording.ts';
import { REPORT_LIMITS } from './limits.ts';

/** A report that cannot be trusted. The message finishes the sentence "The report ...". */
export class UnreadableReport extends Error {}

export function cutOff(detail: string): UnreadableReport {
  return new UnreadableReport(`is cut off: ${detail}`);
}

export function pastLimit(limit: string): UnreadableReport {
  return new UnreadableReport(`is past the limit of ${limit}`);
}

export class TooManyTests extends UnreadableReport {
  constructor() {
    super(`takes the run past the limit of ${number(REPORT_LIMITS.tests)} tests`);
  }
}

/** What a report says about a failure. */
export interface FailureText {
  summary: string;
  /** The start of its trace. */
  text: string;
  /** Where the test is, as the report names it. */
  file?: string | undefined;
  line?: number | undefined;
}

/** One test, in any format. */
export interface ReportRow {
  /** `group::name`, not yet normalised. */
  id: string;
  spellings?: Spellings;
  status: Status;
  /** Tells apart the suites of one report. Rows with one id can be attempts of one test only if they share one. */
  suite?: number | undefined;
  /** Tells apart tests of one id in several reports. */
  file?: string | undefined;
  /** The runner's own id for the test, which no other test has in any report. */
  uniqueKey?: string | undefined;
  /** It passed on a retry. */
  isFlaky?: boolean;
  /** Called only for the few failures that are shown. */
  failure?: (() => FailureText) | undefined;
}

export type Emit = (row: ReportRow) => void;

export interface WrittenAt {
  /** Since 1970. A time without a zone is read as UTC, so the true one is up to 14 hours earlier or 12 later. */
  milliseconds: number;
  hasZone: boolean;
}

/** What a report says about itself. */
export interface ReportNotes {
  /** The totals, if it declares more tests than it holds. */
  short?: { declared: number; held: number } | undefined;
  /** The latest of its own times. That may be when a suite started. */
  written?: WrittenAt | undefined;
  /** The packages for which the runner says that it answered from a cache. */
  cached?: string[];
}

/** Enough for a byte order mark or an XML declaration. */
export const HEAD_BYTES = 256;

/** One report that is being read. Both methods throw `UnreadableReport` if it cannot be trusted. */
export interface ReportStream {
  /** A piece is valid only during the call. The first has at least `HEAD_BYTES`, unless it is the whole report. */
  write(piece: Buffer): void;
  end(): ReportNotes;
}

/** To add a format, write one of these and list it in formats.ts. */
export interface ReportFormat {
  /** Whether a file that starts with these bytes is surely in this format, whole or not. An old one is moved aside. */
  recognises(head: Buffer): boolean;
  /** For a runner's console output, which may follow other text: whether this line belongs to it. */
  isMarkedBy?(line: string): boolean;
  /** Starts on a report. Only its first `failuresWanted` failures need their text. */
  open(emit: Emit, failuresWanted: number): ReportStream;
}
