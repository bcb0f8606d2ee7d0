import { stripVTControlCharacters } from 'node:util';
import type { FailureText } from './format.ts';
import { failureMessage } from './gist.ts';
import type { Failure } from './highlights.ts';

/** Gives the repository's own path for one that a report mentions, if it is one of its files. */
export type Locate = (mentioned: string) => string | undefined;

/** `path:12`, Python's `"path", line 12`, bats' `path, line 12` and .NET's `path:line 12`. */
const PLACE = /(?<![^\s("'[])([^\s("'[]{1,300}\.\w{1,10})(?::|"?, line |:line )(\d{1,7})/g;

/** XML cannot hold the escape character, so some runners leave it out and keep the rest of each code. */
function withoutColours(text: string): string {
  const plain = stripVTControlCharacters(text);
  return /\[(?:22|39)m/.test(plain) ? plain.replace(/\[\d{1,2}m/g, '') : plain;
}

export function describeFailure(id: string, failure: FailureText | undefined, locate: Locate): Failure {
  const [summary = '', text = '', named] = [failure?.summary, failure?.text, failure?.file].map((value) =>
    withoutColours(value ?? '').trim(),
  );
  const message = failureMessage(summary, text);
  const file = named ? locate(named) : undefined;
  const places = [...`${text}\n${summary}`.matchAll(PLACE)].flatMap(([, path = '', line]) => {
    const located = locate(path);
    return located ? [{ file: located, line: Number(line) }] : [];
  });
  // The trace has the line that failed; the report has only the line where the test starts.
  const place = places.find((candidate) => !file || candidate.file === file);
  const line = failure?.line;
  return { id, message, ...(place ?? (file ? { file, ...(line && { line }) } : {})) };
}
