import type { Parser, Tree, TreeCursor } from '@vscode/tree-sitter-wasm';
import { parserFor } from './grammars.ts';
import { surplusRows, withoutRows } from './tables.ts';
import type { Node } from './tree.ts';

/** Commands are only read, never broken, so the shell is not among the languages. */
export const SHELL_GRAMMAR = 'bash';
/** Nobody writes more by hand. */
export const MAX_BYTES = 1024 * 1024;
/** Code that walks a tree may recurse, because none is deeper than this. */
const MAX_DEPTH = 600;
const NONE: readonly Node[] = [];

export async function parseShell(script: string): Promise<Node | undefined> {
  return script.length > MAX_BYTES ? undefined : parse(SHELL_GRAMMAR, script);
}

export async function parse(grammar: string, text: string): Promise<Node | undefined> {
  const parser = await parserFor(grammar);
  const rows = grammar === SHELL_GRAMMAR ? new Map<number, number>() : surplusRows(text);
  const tree = tryParse(parser, withoutRows(text, rows));
  if (!tree) return undefined;
  const cursor = tree.walk();
  try {
    return tree.rootNode.hasError ? undefined : copy(cursor, text, rows, undefined, 0);
  } finally {
    cursor.delete();
    tree.delete();
  }
}

/** On some input a grammar calls a C function that the runtime lacks. */
function tryParse(parser: Parser, text: string): Tree | null {
  try {
    return parser.parse(text);
  } catch {
    parser.reset();
    return null;
  }
}

/** Copies a tree out of WebAssembly's memory, so that no caller has to free it. Gives nothing if it is too deep. */
function copy(
  cursor: TreeCursor,
  text: string,
  rows: ReadonlyMap<number, number>,
  parent: Node | undefined,
  depth: number,
): Node | undefined {
  if (depth > MAX_DEPTH) return undefined;
  const { nodeType, startIndex: start, endIndex } = cursor;
  // The comma before rows that were not parsed takes in their text, so that an edit to them still shows.
  const rowsEnd = nodeType === ',' ? rows.get(start) : undefined;
  const [type, end] = rowsEnd ? ['unparsed_rows', rowsEnd] : [nodeType, endIndex];
  const line = cursor.startPosition.row + 1;
  const field = cursor.currentFieldName ?? undefined;
  const node: Node = {
    type,
    field,
    text: text.slice(start, end),
    start,
    end,
    line,
    parent,
    previous: undefined,
    children: NONE,
    parts: NONE,
  };
  if (!cursor.gotoFirstChild()) return node;
  const [parts, children]: [Node[], Node[]] = [[], []];
  do {
    const part = copy(cursor, text, rows, node, depth + 1);
    if (!part) return undefined;
    if (/comment$|^line_continuation$/.test(part.type)) continue;
    part.previous = children.at(-1);
    parts.push(part);
    if (cursor.nodeIsNamed) children.push(part);
  } while (cursor.gotoNextSibling());
  cursor.gotoParent();
  // A list that has grown keeps room for 16 more, which would double the size of a tree.
  node.parts = [...parts];
  node.children = children.length === parts.length ? node.parts : [...children];
  return node;
}
