/** Calls, literals and statements, whichever grammar they come from. */
import { descendants, field, type Node } from './tree.ts';

export interface Call {
  node: Node;
  /** All that stands before the arguments, without white space: `self.cart.add`. */
  callee: string;
  /** Its last word: `add`. */
  name: string;
  args: Node[];
}

const CALL = /^(?:call|(?:\w+_)?call_expression|method_invocation|invocation_expression|macro_invocation)$/;
const BLOCK = /^(?:block|\w+_block|statement_list|compound_statement|body_statement|constructor_body|then|block_body)$/;
const WRAPPER =
  /^(?:expression_statement|parenthesized_expression|await|await_expression|argument|expression_list|literal_element|arrow_expression_clause|condition_clause|match_pattern|case_pattern|switch_label|constant_pattern)$/;
const STRING = /^(?:string|template_string|encapsed_string|(?:\w+_)?string_literal|(?:char|character|rune)_literal)$/;
/** With any prefix, such as Python's `r` or C#'s `@`, and Rust's `#` on both sides. */
const QUOTED = /^[\w@#]*("""|'''|["'`])(.*)\1#*$/s;
const NUMBER = /^(?:number|integer|float|(?:\w+_)?(?:int|integer|float|floating_point|real|number)_literal)$/;
const PATH = /^[$@]*[\p{L}_][\p{L}\d_]*(?:(?:\??\.|->|::)#?[\p{L}_][\p{L}\d_]*)*$/u;

export function callOf(node: Node | undefined): Call | undefined {
  if (!node || !CALL.test(node.type)) return undefined;
  const list = field(node, 'arguments') ?? node.children.find(({ type }) => type === 'token_tree');
  const end = (list ?? field(node, 'block'))?.start ?? node.end;
  const callee = node.text.slice(0, end - node.start).replace(/\s+/g, '');
  const name = /(?<![\w$])([\w$]+)[!?]?(?:<[^()]{0,200}>)?$/.exec(callee.slice(-200))?.[1] ?? '';
  const args = list?.type === 'generator_expression' ? [list] : (list?.children ?? []);
  return { node, callee, name, args: args.map(unwrap) };
}

export function callsIn(node: Node): Call[] {
  return descendants(node).flatMap((each) => callOf(each) ?? []);
}

/** The expression itself, without the brackets, `await` or statement around it. */
export function unwrap(node: Node): Node {
  const [only, other] = node.children;
  // Go's `_, _ = write()` only says that the results are not needed.
  if (only && other && node.type === 'assignment_statement' && /^[_, ]+$/.test(only.text)) return unwrap(other);
  return only && !other && WRAPPER.test(node.type) ? unwrap(only) : node;
}

/** The value of a literal, spelled alike in all languages: `"text"`, `-1.5`, `true` or `null`. */
export function literalOf(wrapped: Node | undefined): string | undefined {
  if (!wrapped) return undefined;
  const { type, text, children } = unwrap(wrapped);
  if (STRING.test(type)) {
    const isComputed = children.some((child) => /interpolation|substitution|variable/.test(child.type));
    return isComputed ? undefined : `"${text.replace(QUOTED, '$2')}"`;
  }
  if (NUMBER.test(type) || (/^unary/.test(type) && /^-[\d.]+$/.test(text)))
    return String(Number(text.replaceAll('_', '')) || Number.parseFloat(text));
  if (children.length > 0 || text.length > 'undefined'.length) return undefined;
  if (/^(?:true|false)$/i.test(text)) return text.toLowerCase();
  return /^(?:null|NULL|nil|None|undefined|nullptr)$/.test(text) ? 'null' : undefined;
}

/** What stands between a string's quotes, as it is written. */
export function stringOf({ type, text }: Node): string | undefined {
  return STRING.test(type) ? text.replace(QUOTED, '$2') : undefined;
}

export function stringsIn(root: Node): string[] {
  return descendants(root).flatMap((node) => stringOf(node) ?? []);
}

export function literalsIn(node: Node): string[] {
  const nodes = descendants(node, (each) => literalOf(each) === undefined);
  return nodes.flatMap((each) => literalOf(each) ?? []);
}

/** A name, or fields of one: `total`, `this.cart.total`. */
export function isPath(node: Node): boolean {
  return PATH.test(node.text) && literalOf(node) === undefined;
}

export function isName({ type, children }: Node): boolean {
  return children.length === 0 && /identifier|^name$|^constant$/.test(type);
}

export function namesIn(node: Node): string[] {
  return descendants(node).flatMap((each) => (isName(each) ? [each.text] : []));
}

/** The names after a dot. */
export function fieldsIn(node: Node): string[] {
  return descendants(node).flatMap(({ field: role = '', text }) =>
    /^(?:property|attribute|field)$/.test(role) ? text : [],
  );
}

export function isBlock(node: Node): boolean {
  return BLOCK.test(node.type);
}

/** The statements of a block. Anything else is its own one statement. */
export function statementsOf(node: Node | undefined): Node[] {
  if (!node) return [];
  if (!isBlock(node)) return [node];
  return node.children.flatMap((child) => (child.type === 'statement_list' ? child.children : [child]));
}

export function isReturn(node: Node): boolean {
  return /^return(?:_statement|_expression)?$/.test(unwrap(node).type);
}

export function isThrow(node: Node): boolean {
  const inner = unwrap(node);
  const callee = callOf(inner)?.callee ?? '';
  return /^(?:throw|raise)_/.test(inner.type) || /^(?:raise|panic!?|todo!|unimplemented!|unreachable!)$/.test(callee);
}

/** What a statement returns, or else the expression that it is. */
export function valueIn(statement: Node): Node | undefined {
  const node = unwrap(statement);
  if (!isReturn(node)) return node;
  const [value] = node.children;
  const listed = value?.type === 'argument_list' && value.children.length === 1 ? value.children[0] : value;
  return listed && unwrap(listed);
}

export function assignmentOf(node: Node): { left: Node; right: Node } | undefined {
  if (!/^assignment(?:_expression|_statement)?$/.test(node.type)) return undefined;
  const [left, right] = [field(node, 'left'), field(node, 'right')];
  return left && right && node.parts.some(({ type }) => type === '=') ? { left, right: unwrap(right) } : undefined;
}

export function binaryOf(wrapped: Node): { left: Node; operator: string; right: Node } | undefined {
  const { type, children, parts } = unwrap(wrapped);
  const [left, right, more] = children;
  if (!/^(?:binary|comparison_operator|boolean_operator)/.test(type) || !left || !right || more) return undefined;
  const operator = parts.flatMap((part) => (children.includes(part) ? [] : [part.text])).join(' ');
  return { left: unwrap(left), operator, right: unwrap(right) };
}

export const isCatchClause = (node: Node | undefined): boolean =>
  /^(?:(?:catch|except(?:_group)?)_clause|rescue)$/.test(node?.type ?? '');

/** The literals of a value that is made of nothing else. */
export function constantsOf(node: Node | undefined): string[] | undefined {
  if (!node) return undefined;
  const literal = literalOf(node);
  if (literal !== undefined) return [literal];
  if (node.type === 'property_identifier') return [];
  if (!/^(?:array|list|tuple|set|object|dictionary|hash|pair|expression_list)$/.test(node.type)) return undefined;
  const parts = node.children.map(constantsOf);
  return parts.includes(undefined) ? undefined : parts.flatMap((part) => part ?? []);
}
