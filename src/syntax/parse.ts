import type { Parser, Node as RawNode, Tree, TreeCursor } from '@vscode/tree-sitter-wasm';
import { parserFor } from './grammars.ts';
import { isUnparsed, leaveOut, linesAround, mask, type Span } from './left-out.ts';
import { surplusRows, withoutRows } from './tables.ts';
import type { Node } from './tree.ts';

/** Commands are only read, never broken, so the shell is not among the languages. */
export const SHELL_GRAMMAR = 'bash';
/** Nobody writes more by hand. */
export const MAX_BYTES = 1024 * 1024;
/** Code that walks a tree may recurse, because none is deeper than this. */
const MAX_DEPTH = 600;
const NONE: readonly Node[] = [];

export interface Parsed {
  root: Node;
  /** The statements that the grammar could not read. Each stands in the tree as a leaf of type `unparsed`. */
  leftOut: Node[];
}

/** Gives nothing if no part of the text can be read. */
export async function parse(grammar: string, text: string): Promise<Parsed | undefined> {
  const parser = await parserFor(grammar);
  const rows = grammar === SHELL_GRAMMAR ? new Map<number, number>() : surplusRows(text);
  const read = (input: string, masked: Span[]) => {
    const tree = tryParse(parser, input);
    if (!tree) return {};
    const cursor = tree.walk();
    try {
      const root = copy(cursor, text, rows, undefined, 0);
      if (!root || (!tree.rootNode.hasError && masked.length === 0)) return { parsed: root && { root, leftOut: [] } };
      const errors = tree.rootNode.hasError ? errorsIn(tree.rootNode) : [];
      const leftOut = leaveOut(root, [...masked, ...errors]);
      return { parsed: root.children.every(isUnparsed) ? undefined : { root, leftOut }, errors };
    } finally {
      cursor.delete();
      tree.delete();
    }
  };
  const input = withoutRows(text, rows);
  const { parsed, errors } = read(input, []);
  // To recover from an error, the parser may swallow the statements after it. So try again without the faulty lines.
  const lines = errors ? linesAround(input, errors) : [];
  return lines.length > 0 ? mostComplete(parsed, read(mask(input, lines), lines).parsed) : parsed;
}

/** The one that leaves out less, or else the first. */
export function mostComplete(first: Parsed | undefined, second: Parsed | undefined): Parsed | undefined {
  const lost = (parsed?: Parsed) =>
    parsed?.leftOut.reduce((sum, { text }) => sum + text.length, 0) ?? Number.POSITIVE_INFINITY;
  return lost(second) < lost(first) ? second : first;
}

/** A missing token has no text, so the node that lacks it counts as the error. */
function errorsIn(node: RawNode): Span[] {
  const faulty = node.isError ? [] : node.children.flatMap((child) => (child?.hasError || child?.isError ? child : []));
  const isCause = faulty.length === 0 || faulty.some(({ isMissing }) => isMissing);
  return isCause ? [{ start: node.startIndex, end: node.endIndex }] : faulty.flatMap(errorsIn);
}

/** On some input a grammar calls a C function that the runtime lacks. */
export function tryParse(parser: Parser, text: string): Tree | null {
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
  // A statement with no semicolon takes in the comment after it, where nothing that we append would be code.
  const codeEnd = parts.at(-1)?.end ?? end;
  if (parent && codeEnd < end && cursor.endIndex === end) [node.end, node.text] = [codeEnd, text.slice(start, codeEnd)];
  cursor.gotoParent();
  // A list that has grown keeps room for 16 more, which would double the size of a tree.
  node.parts = [...parts];
  node.children = children.length === parts.length ? node.parts : [...children];
  return node;
}
