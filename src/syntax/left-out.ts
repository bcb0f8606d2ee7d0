/** Grammars lag behind their languages, so valid code may have errors. Only the statement that holds one is given up. */
import { isBlock } from './shapes.ts';
import { descendants, field, type Node } from './tree.ts';

export type Span = Pick<Node, 'start' | 'end'>;

/** Besides blocks, the nodes whose children can each be read without the others. */
const LIST = /_body$|declaration_list$|^object$|^preproc_(?:if|el)/;
const MOST_RETRIED = 100;

export const isUnparsed = ({ type }: Node): boolean => type === 'unparsed';

/** Turns the statement around each error into a leaf, and gives those leaves. They keep their text, so edits still show. */
export function leaveOut(root: Node, errors: readonly Span[]): Node[] {
  for (const node of errors.map((error) => statementAround(smallestAround(root, error))))
    Object.assign(node, { type: 'unparsed', children: [], parts: [] });
  return descendants(root).filter(isUnparsed);
}

function smallestAround(node: Node, span: Span): Node {
  const inner = node.children.find(({ start, end }) => start <= span.start && span.end <= end);
  const isExact = node.start === span.start && node.end === span.end && node.type === 'ERROR';
  return inner && !isExact ? smallestAround(inner, span) : node;
}

/** An error in the heading of a class, a function or a loop does not cost its body. */
function statementAround(node: Node): Node {
  const { parent } = node;
  if (!parent?.parent || isBlock(parent) || LIST.test(parent.type)) return node;
  return node.end <= (field(parent, 'body')?.start ?? -1) ? node : statementAround(parent);
}

/** The lines on which these errors start, if each closes its own brackets. Indentation and a last `;` or `,` are not included. */
export function linesAround(text: string, errors: readonly Span[]): Span[] {
  const starts = new Set(errors.slice(0, MOST_RETRIED).map(({ start }) => text.lastIndexOf('\n', start) + 1));
  return [...starts].flatMap((from) => {
    const [line = ''] = text.slice(from).split('\n', 1);
    const code = line.trim().replace(/[;,]$/, '');
    const start = from + line.indexOf(code);
    return code && code.split(/[([{]/).length === code.split(/[)\]}]/).length
      ? { start, end: start + code.length }
      : [];
  });
}

/** The text with a name of the same length in place of each span, so that all else keeps its offset. */
export function mask(text: string, spans: readonly Span[]): string {
  return spans.reduce((rest, { start, end }) => rest.slice(0, start) + 'x'.repeat(end - start) + rest.slice(end), text);
}

/**
 * Tells whether code of one version stands in what was left out of the other. Then it only seems added or removed.
 * What was left out of both alike explains nothing.
 */
export function hiddenBy(leftOut: readonly Node[], leftOutHere: readonly Node[]): (node: Node) => boolean {
  const bare = ({ text }: Node) => text.replace(/\s+/g, '');
  const inBoth = new Set(leftOutHere.map(bare));
  const texts = leftOut.map(bare).filter((text) => !inBoth.has(text));
  return (node) => texts.length > 0 && texts.join('\n').includes(bare(node));
}
