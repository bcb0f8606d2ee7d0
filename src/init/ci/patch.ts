/** Edits to a YAML file as a patch that `git apply` takes. Every other line stays as it is, and so does every comment. */
import { isDeepStrictEqual } from 'node:util';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import {
  type Document,
  isCollection,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  stringify,
  visit,
} from 'yaml';
import { faultIn } from './workflows.ts';

type Path = (string | number)[];

/** Puts the entries or items of `value` in the place of the one at `path`, or beside it. */
interface Splice {
  path: Path;
  value: object;
  beside?: 'before' | 'after';
}

/** Makes the value at `path` into `grown`, which has every key that it has, by touching as few lines as it can. */
interface Growth {
  path: Path;
  grown: unknown;
}

export type Edit = Splice | Growth;

interface Source {
  text: string;
  lines: string[];
  document: Document;
  lineCounter: LineCounter;
}

/** Undefined for a file whose layout leaves no whole lines to replace, such as one in flow style. */
export function patchOf(file: string, text: string, edits: readonly Edit[]): string | undefined {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter });
  const lines = text.split(/(?<=\n)/);
  const comments = commentsIn(document);
  const ending = text.includes('\r\n') ? '\r\n' : '\n';
  // For each line of the file, what takes its place. So no splice moves the lines of another.
  const edited = lines.map((line) => ({ before: '', line, after: '' }));
  const splices = edits.flatMap((edit) => ('grown' in edit ? splicesFor(document, edit) : edit));
  for (const { path, value, beside } of splices) {
    const span = spanOf({ text, lines, document, lineCounter }, path);
    if (!span) return undefined;
    const { from, to, margin } = span;
    const indent = ' '.repeat(margin.length);
    const added = stringify(value, { lineWidth: 0, nullStr: '', aliasDuplicateObjects: false })
      .trimEnd()
      .split('\n')
      .map((each, at) => `${at === 0 && !beside ? margin : indent}${each.trimEnd()}${ending}`);
    const [first, last] = [edited[from], edited[to - 1]];
    if (!first || !last) return undefined;
    if (beside === 'before') first.before += added.join('');
    else if (beside === 'after') last.after += added.join('');
    else {
      const kept = commentsAtRisk(lines.slice(from, to), added, comments).map((each) => `${indent}${each}${ending}`);
      for (const each of edited.slice(from, to)) each.line = '';
      first.line = [...kept, ...added].join('');
    }
  }
  // Nothing can follow a file's last line until that has a line ending.
  const result = edited
    .map(({ before, line, after }) => before + line + (after && /[^\n]$/.test(line) ? ending : '') + after)
    .join('');
  if (faultIn(parseDocument(result))) return undefined;
  const options = { context: 2, headerOptions: FILE_HEADERS_ONLY };
  return createTwoFilesPatch(`a/${file}`, `b/${file}`, text, result, undefined, undefined, options);
}

/** The lines from `from` up to `to` that hold the entry or item at `path`, and what stands before it on the first. */
function spanOf(
  { text, lines, document, lineCounter }: Source,
  path: Path,
): { from: number; to: number; margin: string } | undefined {
  const [parent, last] = [document.getIn(path.slice(0, -1), true), document.getIn(path, true)];
  if (!isCollection(parent) || parent.flow) return undefined;
  const first = isMap(parent) ? parent.items.find(({ key }) => isScalar(key) && key.value === path.at(-1))?.key : last;
  if (!isNode(first) || !isNode(last) || !first.range || !last.range) return undefined;
  const { line, col } = lineCounter.linePos(first.range[0]);
  // An item's dash may be on an earlier line, alone or with a comment.
  const from = isSeq(parent) ? lines.slice(0, line).findLastIndex((each) => /^ *-\s/.test(each)) : line - 1;
  const to = lineCounter.linePos(text.slice(0, last.range[1]).trimEnd().length).line;
  // A step's first key stands after the step's dash.
  const margin = (isMap(parent) ? lines[from]?.slice(0, col - 1) : /^ */.exec(lines[from] ?? '')?.[0]) ?? '';
  return { from, to, margin };
}

/** The comments on those of the `old` lines that do not come back among the `added`. */
function commentsAtRisk(old: readonly string[], added: readonly string[], comments: readonly string[]): string[] {
  return old
    .map((line) => line.trim())
    .filter((line) => !added.some((each) => each.trim() === line))
    .flatMap((line) => (line.startsWith('#') ? line : (comments.find((comment) => line.endsWith(comment)) ?? [])));
}

function splicesFor(document: Document, { path, grown }: Growth): Splice[] {
  const node = document.getIn(path, true);
  const present: unknown = isNode(node) ? node.toJS(document) : node;
  if (isDeepStrictEqual(present, grown)) return [];
  const name = path.at(-1);
  const whole = { path, value: typeof name === 'string' ? { [name]: grown } : [grown] };
  // What is added under an anchor would also be added wherever that is used.
  if (!isCollection(node) || node.flow || node.anchor || isSeq(node) !== Array.isArray(grown)) return [whole];
  const entries = Object.entries(Object(grown)).map(
    ([key, value]) => [isSeq(node) ? Number(key) : key, value] as const,
  );
  const [old, fresh] = [entries.filter(([key]) => node.has(key)), entries.filter(([key]) => !node.has(key))];
  const [lastKey] = old.at(-1) ?? [];
  if (lastKey === undefined) return [whole];
  const value = isSeq(node) ? fresh.map(([, item]) => item) : Object.fromEntries(fresh);
  return [
    ...old.flatMap(([key, inner]) => splicesFor(document, { path: [...path, key], grown: inner })),
    ...(fresh.length > 0 ? [{ path: [...path, lastKey], value, beside: 'after' as const }] : []),
  ];
}

/** Each with its `#`, the longest first. */
function commentsIn(document: Document): string[] {
  const found: string[] = [];
  visit(document, {
    Node: (_, { commentBefore, comment }) => {
      found.push(...`${commentBefore ?? ''}\n${comment ?? ''}`.split('\n').map((line) => line.trimEnd()));
    },
  });
  return found
    .filter(Boolean)
    .map((line) => `#${line}`)
    .sort((a, b) => b.length - a.length);
}
