/** What the formats' readers share in making rows. */

import { stripVTControlCharacters } from 'node:util';
import { SUITE_ERROR } from '../results/test-id.ts';
import { byteSize } from '../text/wording.ts';
import { type FailureText, pastLimit, type ReportNotes, type ReportRow, TooManyTests } from './format.ts';
import { REPORT_LIMITS } from './limits.ts';

/** How much of a failure's text is kept. */
export const FAILURE_LENGTH = 4096;

export function withoutColour(text: string): string {
  // Some terminals end a colour with a shift-in character.
  return text.includes('\x1b') ? stripVTControlCharacters(text).replaceAll('\x0f', '') : text;
}

/** A substring keeps alive the whole piece that it was cut from, logs and all. This is a copy that does not. */
export function detached(text: string): string {
  return ` ${text}`.slice(1);
}

export function idOf(group: string, name: string): string {
  return withoutColour(group ? `${group}::${name}` : name);
}

/** A suite's name becomes part of every id in the suite, so a huge one would be multiplied. */
export function checkedSuiteName(name: string): string {
  if (name.length <= REPORT_LIMITS.suiteNameLength) return name;
  throw pastLimit(`${byteSize(REPORT_LIMITS.suiteNameLength)} for a suite's name`);
}

/** The row for a failure outside any test. */
export function suiteFailure(group: string, failure: FailureText): ReportRow {
  return { id: idOf(group, SUITE_ERROR), status: 'failed', failure: () => failure };
}

/** Adds to a list of tests that cannot be emitted yet, and so are not yet counted against the limit. */
export function hold<T>(tests: T[], test: T): void {
  if (tests.push(test) > REPORT_LIMITS.tests) throw new TooManyTests();
}

export function shortfall(declared: number, held: number): ReportNotes['short'] {
  return Number.isSafeInteger(declared) && declared > held ? { declared, held } : undefined;
}

/** Adds a line to the start of a failure's text. */
export function appendLine(text: string, line: string): string {
  return text.length < FAILURE_LENGTH ? detached(`${text}${line}\n`.slice(0, FAILURE_LENGTH)) : text;
}
