/** A node of a syntax tree, as plain data. Comments are left out. */
export interface Node {
  type: string;
  /** What it is to its parent, such as `body`. */
  field: string | undefined;
  text: string;
  /** Offsets in the file's text. */
  start: number;
  end: number;
  /** From 1. */
  line: number;
  parent: Node | undefined;
  /** The child of its parent that comes before it. */
  previous: Node | undefined;
  children: readonly Node[];
  /** The children, with the keywords and punctuation between them. */
  parts: readonly Node[];
}

/** Each of a file's thousand functions may ask about the same ancestor, whose parts are then gone through only once. */
const partsInFields = new WeakMap<Node, Node[]>();
const MANY_PARTS = 50;

/** The first part that fills one of these fields. Grammars differ in what they call the same thing. */
export function field(node: Node | undefined, ...names: string[]): Node | undefined {
  if (!node) return undefined;
  if (node.parts.length > MANY_PARTS && !partsInFields.has(node))
    partsInFields.set(
      node,
      node.parts.filter((part) => part.field),
    );
  return (partsInFields.get(node) ?? node.parts).find((part) => part.field !== undefined && names.includes(part.field));
}

/** A node and all below it, in the order of the text. It looks inside only those that `enter` allows. */
export function descendants(node: Node, enter?: (node: Node) => boolean): Node[] {
  const found: Node[] = [];
  const waiting = [node];
  for (let each = waiting.pop(); each; each = waiting.pop()) {
    found.push(each);
    if (each.children.length === 0 || (enter && each !== node && !enter(each))) continue;
    for (const child of each.children.toReversed()) waiting.push(child);
  }
  return found;
}

/** From the parent outwards. */
export function ancestors(node: Node): Node[] {
  const found: Node[] = [];
  for (let each = node.parent; each; each = each.parent) found.push(each);
  return found;
}

export const rootOf = (node: Node): Node => ancestors(node).at(-1) ?? node;

export function hasToken(node: Node, token: string): boolean {
  return node.parts.some((part) => part.text === token);
}

const LAYOUT = /^(?:[,;()'"`]|string_start|string_end|empty_statement)$/;
const VERBATIM = /content$|fragment$|^format_specifier$/;
const RUST_JUMP = /^(?:return|break|continue)_expression$/;
const GROUPING = /^(?:parenthesized_expression|formal_parameters|required_parameter)$/;

/** Its parts, if it has any, do not hold all of its text. */
export const isVerbatim = ({ parts, type }: Node): boolean => parts.length === 0 || VERBATIM.test(type);

/**
 * Equal for code that differs only in what a formatter changes. `rewrite` may give other text for a node,
 * and an empty one leaves the node out.
 */
export function fingerprint(node: Node, rewrite?: (node: Node) => string | undefined): string {
  const rewritten = rewrite?.(node);
  if (rewritten !== undefined) return rewritten;
  if (LAYOUT.test(node.type)) return '';
  if (node.type === 'jsx_text' || node.type === 'unparsed') return node.text.trim().replace(/\s+/g, ' ');
  if (isVerbatim(node)) return node.text.replaceAll('\r\n', '\n');
  const inner = node.parts.map((part) => fingerprint(part, rewrite)).filter(Boolean);
  // rustfmt adds the semicolon that makes a statement of a last `return`.
  const isBare =
    GROUPING.test(node.type) || (node.type === 'expression_statement' && RUST_JUMP.test(node.children[0]?.type ?? ''));
  return isBare ? inner.join(' ') : `(${node.type} ${inner.join(' ')})`;
}

/** Makes the test for code that says the same as `sought`. The types go first, since a fingerprint takes a walk. */
export function sameCodeAs(sought: Node): (node: Node) => boolean {
  const print = fingerprint(sought);
  return (node) => node.type === sought.type && fingerprint(node) === print;
}
