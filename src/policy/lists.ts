/** The policy's lists, as people type them. An entry that holds several is taken apart, or refused if that is in doubt. */

import * as z from 'zod';

/** `isAlone` says that the text stands in place of a YAML list, and is not an item of one. */
type Split = (text: string, isAlone: boolean) => string[];

const WRITE_A_LIST = 'give each its own line, with "- " before it';
/** `test/** spec/**` or `*.snap *.golden`, and not `My Tests/**`. */
const SPACE_BETWEEN_GLOBS = /(?:\*\*|[/}])\s|\s(?:\*\*|\*\.|!|\.?\/)|(?:\*|\.[a-z]{1,6})\s+(?:\*|[^\s/]{1,255}\/)/;

/** Globs for paths. */
export function globList(glob: z.ZodType<string, string>) {
  const split: Split = (line, isAlone) => {
    const pieces = piecesOf(unbracketed(line));
    const paths = pieces.filter((piece) => /[*/.]/.test(piece));
    // A file's name may hold a comma, as `a,b.txt` does.
    const isList =
      paths.length === pieces.length ||
      (isAlone && (paths.length === 0 || /[,;]\s/.test(line))) ||
      /[*/][,;]/.test(line);
    return isList ? pieces : [line];
  };
  const single = z
    .string()
    .refine(
      (text) => !SPACE_BETWEEN_GLOBS.test(text.replace(/, +/g, ',')),
      `this looks like several globs; ${WRITE_A_LIST}. For a space in a name, write ?`,
    );
  return typedList(single.pipe(glob), (text, isAlone) =>
    linesOf(text)
      .flatMap((line) => split(unquoted(withoutComment(line)), isAlone))
      .filter(Boolean),
  );
}

/** Patterns for test ids. An id may hold any text, so only a line of whole patterns is taken apart. */
export const idList = typedList(
  z
    .string()
    .min(1)
    .overwrite((pattern) => pattern.replaceAll('\\', '/'))
    .refine((pattern) => !/^(?:\^|\.\*)/.test(pattern), 'expected an id with * for any text, not a regular expression'),
  (text, isAlone) => {
    const lines = text.includes('\n') ? linesOf(text).map(withoutComment).map(unquoted) : [text];
    return lines.filter(Boolean).flatMap((line) => idsIn(line, isAlone));
  },
);

/** `*macos*, *windows*` is two patterns, and `*adds 1, 2*` is one. */
function idsIn(line: string, isAlone: boolean): string[] {
  const pieces = piecesOf(unbracketed(line)).flatMap((piece) => piece.split(/(?<=[^\s*]\*) +(?=\*[^\s*])/));
  const allAre = (shape: RegExp): boolean => pieces.length > 1 && pieces.every((piece) => shape.test(piece));
  if (allAre(/^\*[^\s*].*\*$/) || (isAlone && (allAre(/^\*[^\s*]/) || allAre(/[^\s*]\*$/)))) return pieces;
  // One id can hold `::` twice, so the whole line stays a pattern too.
  return isAlone && allAre(/::|^\*[^\s*].*\*$/) ? [...pieces, line] : [line];
}

/** Logins and branches, which hold no spaces. */
export function nameList(pattern: RegExp, expected: string) {
  const name = z
    .string()
    .overwrite((text) => text.replace(/^@|^refs\/heads\//, '').replace(/\/$/, '/*'))
    .regex(pattern, expected);
  return typedList(name, (text) =>
    linesOf(text).flatMap((line) => unbracketed(withoutComment(line)).match(/[^\s,;"'`“”‘’]+/g) ?? []),
  );
}

/** Regular expressions, in which only the end of a line can be told for a separator. */
export function lineList(item: z.ZodType<string, string>) {
  return typedList(item, (text) => (text.includes('\n') ? linesOf(text) : [text]));
}

function typedList(item: z.ZodType<string, string>, split: Split) {
  const entry = (isAlone: boolean) =>
    z
      .string()
      .min(1)
      .max(100_000)
      .transform((text) => split(text, isAlone))
      .pipe(z.array(item));
  return z.union([z.array(entry(false)).transform((entries) => entries.flat()), entry(true)]);
}

/** The lines of a block scalar, less their bullets. */
function linesOf(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.trim().replace(/^- +/, ''))
    .filter(Boolean);
}

/** YAML leaves a comment in a block scalar or in quotes. In `Issue #1` there is none. */
function withoutComment(line: string): string {
  return line.replace(/(?:^|(?<=[\s*]))#(?!\S).*/s, '').trim();
}

function unquoted(text: string): string {
  return /^["'`“‘]([^"'`“”‘’]+)["'`”’]$/.exec(text)?.[1] ?? text;
}

/** `[a, b]` and `[test/**]` are lists, and `[id]` is a name. */
function unbracketed(line: string): string {
  const [, inside = ''] = /^\[([^[\]]*)\]$/.exec(line) ?? [];
  return /[*/]|, /.test(inside) ? inside : line;
}

/** Splits at each comma, semicolon or bar outside brackets, so that `{a,b}` and `add(1, 2)` stay whole. */
function piecesOf(line: string): string[] {
  const pieces = [''];
  let depth = 0;
  for (const character of line) {
    if ('{[('.includes(character)) depth++;
    if ('}])'.includes(character) && depth > 0) depth--;
    if (depth === 0 && ',;|'.includes(character)) pieces.push('');
    else pieces[pieces.length - 1] += character;
  }
  return pieces.map((piece) => unquoted(piece.trim())).filter(Boolean);
}
