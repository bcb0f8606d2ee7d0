/** What a PR changes that the trace and the breaks cannot speak for. */

import { type Fn, functionsIn } from '../languages/functions.ts';
import type { Source } from '../languages/source.ts';
import { isTestCode } from '../languages/tests.ts';
import type { Policy } from '../policy/policy.ts';
import { groupBy, without } from '../results/lists.ts';
import { descendants, type Node } from '../syntax/tree.ts';
import { pathMatcher } from '../text/glob.ts';
import type { Changes } from './changes.ts';
import { treeAt } from './files.ts';
import { outsideMatcher } from './outside.ts';

export interface Unexamined {
  /** Data, configuration, generated code, and code that could not be parsed. Tests and docs are not listed. */
  files: string[];
  /** Changed functions that are not traced, such as `main`. */
  functions: { file: string; line: number; name: string }[];
  /** New lines outside any function, as `file:line`. */
  lines: string[];
}

interface Line {
  file: string;
  line: number;
  fn: Fn | undefined;
  text: string;
}

/** Imports, types and docstrings leave a test nothing to check. */
const NEVER_RUNS =
  /^(?:import|future_import|use_declaration|package|interface_declaration|type_declaration|struct_item|type_alias|export_clause)/;
const DOCSTRING_OR_REQUIRE = /^(?:r?["']|(?:const|let|var) [^=]{1,500}= require\()/;

export function findUnexamined({ base, files, targets, moved, isTest }: Changes, policy: Policy): Unexamined {
  const [isDocs, isOutside] = [pathMatcher(policy.docs), outsideMatcher(policy)];
  const code = files.filter((file) => !file.isTest && !isOutside(file.path));
  const parsed = code.flatMap((file) => treeAt(file, 'after') ?? []);
  const parsedPaths = new Set(parsed.map(({ path }) => path));
  const seen = new Set([...targets.map(({ fn }) => fn), ...moved].map(({ node }) => node));
  const found: Unexamined = {
    files: base.changes
      .filter(({ path, status }) => status !== 'deleted' && !parsedPaths.has(path) && !isTest(path) && !isDocs(path))
      .map(({ path }) => path)
      .filter((path) => !isOutside(path)),
    functions: [],
    lines: [],
  };
  const [before, after] = [
    code.flatMap((file) => treeAt(file, 'before') ?? []).flatMap(linesOf),
    parsed.flatMap(linesOf),
  ];
  // Lines that stay where they were are paired first, so that a new copy of one does not make the old one look new.
  const inPlace = ({ file, fn, text }: Line): string => [file, fn?.owner, fn?.name, text].join('\0');
  const fresh = without(without(after, before, inPlace), without(before, after, inPlace), ({ text }) => text);
  for (const [fn, lines] of groupBy(fresh, (each) => each.fn)) {
    if (!fn) found.lines = lines.map(({ file, line }) => `${file}:${line}`);
    else if (!seen.has(fn.node) && !isTestCode(fn))
      found.functions.push({ file: fn.source.path, line: fn.node.line, name: fn.name });
  }
  return found;
}

/** The lines that hold code, each with the innermost function that it is in. */
function linesOf(source: Source): Line[] {
  const runs = ({ type, text }: Node): boolean =>
    !NEVER_RUNS.test(type) && !(/statement$|declaration$/.test(type) && DOCSTRING_OR_REQUIRE.test(text));
  const spanOf = ({ line, text }: Node): number[] => text.split('\n').map((_, index) => line + index);
  const owners = new Map(
    functionsIn(source).flatMap((fn) => [fn.node, ...fn.marks].flatMap(spanOf).map((line) => [line, fn] as const)),
  );
  const leaves = descendants(source.root, runs).filter(({ children, parent }) => parent && children.length === 0);
  const texts = source.text.split('\n');
  return [...new Set(leaves.filter(runs).flatMap(spanOf))]
    .map((line) => ({
      file: source.path,
      line,
      fn: owners.get(line),
      text: texts[line - 1]?.replace(/[\s;,'"]/g, '') ?? '',
    }))
    .filter(({ text }) => text);
}
