import {
  callOf,
  isBlock,
  isName,
  isPath,
  isReturn,
  literalOf,
  namesIn,
  statementsOf,
  unwrap,
  valueIn,
} from '../syntax/shapes.ts';
import { ancestors, descendants, field, type Node } from '../syntax/tree.ts';
import { memoized } from '../text/memoized.ts';
import type { Source } from './source.ts';

/** A function or method in a parsed file. */
export interface Fn {
  source: Source;
  node: Node;
  /** A callback is named after the call that takes it: `app.get("/cart")`. */
  name: string;
  /** The class, type or function that it belongs to. */
  owner: string | undefined;
  parameters: Node | undefined;
  body: Node;
  /** Without the documentation or directives at the top. An expression body is one statement. */
  statements: Node[];
  /** Its decorators, annotations or attributes, and those of whatever holds it. */
  marks: Node[];
}

const BINDER =
  /^(?:variable_declarator|pair|assignment|assignment_expression|(?:public_)?field_definition|var_spec|keyed_element)$/;
const SEE_THROUGH = /^(?:parenthesized_expression|as_expression|satisfies_expression|expression_list|literal_element)$/;
const OWNER =
  /^(?:(?:abstract_)?class|struct|enum|record|interface|trait|impl|module)(?:_declaration|_definition|_item|_specifier)?$/;
const MARK = /^(?:decorator|attribute_item|attribute_list|annotation|marker_annotation)$/;

/**
 * Every named function, however deeply nested. An anonymous function is a part of the function around it.
 * At the top level, a callback with a block for its body counts as a function of its own.
 */
export const functionsIn = memoized(findFunctions, new WeakMap());

function findFunctions(source: Source): readonly Fn[] {
  const found = new Map<Node, Fn>();
  // A class or file of a thousand functions is searched for its marks only once.
  const marksOf = memoized(marksOn);
  for (const node of descendants(source.root)) {
    const body = isFunction(source, node) ? field(node, 'body') : undefined;
    if (!body) continue;
    const outer = ancestors(node).flatMap((each) => found.get(each) ?? [])[0];
    const name = nameOf(node) ?? (outer ? undefined : callbackName(node, body));
    if (!name) continue;
    const marks = [node, ...ancestors(node)].flatMap(marksOf);
    const [owner, statements] = [ownerOf(node, outer), ownStatements(source, body)];
    found.set(node, { source, node, name, owner, parameters: parametersOf(node), body, statements, marks });
  }
  return [...found.values()];
}

export function isFunction(source: Source, node: Node): boolean {
  return source.language.functions.includes(node.type);
}

/** The nodes of a body that do not belong to a function inside it. */
export function ownNodes({ source, body }: Fn): Node[] {
  if (isFunction(source, body)) return [body];
  return descendants(body, (node) => !isFunction(source, node) && !/^(?:lambda|closure)_expression$/.test(node.type));
}

/** The expressions whose value it returns. */
export function returnedBy(fn: Fn): Node[] {
  const last = fn.statements.at(-1);
  const implicit = !isBlock(fn.body) || fn.source.language.hasImplicitReturns;
  const tail = last && implicit && !isReturn(last) && !last.text.endsWith(';') ? [last] : [];
  const returns = ownNodes(fn).filter((node) => unwrap(node) === node && isReturn(node));
  return [...returns, ...tail].flatMap((node) => valueIn(node) ?? []);
}

/** C nests a function's name in its declarators: a pointer to a function of some name. */
export function declaratorsOf(node: Node): Node[] {
  const inner = field(node, 'declarator') ?? (node.type === 'reference_declarator' ? node.children[0] : undefined);
  return inner ? [inner, ...declaratorsOf(inner)] : [];
}

/** The decorators, annotations or attributes on this very node. */
export function marksOn(node: Node): Node[] {
  const above: Node[] = [];
  for (let each = node.previous; each && MARK.test(each.type); each = each.previous) above.push(each);
  const inside = node.children.flatMap((child) => (child.type === 'modifiers' ? child.children : [child]));
  // In a list of items, a mark belongs to the item after it and not to the list.
  const own = inside.filter(({ type }) => type === 'inner_attribute_item' || (MARK.test(type) && field(node, 'name')));
  return [...above, ...own];
}

export function hasMark(marks: readonly Node[], pattern: RegExp): boolean {
  return marks.some(({ text }) => pattern.test(text));
}

/** A class, or the like. Python calls the whole file a `module`, which is none. */
export function isOwner({ type, parent }: Node): boolean {
  return OWNER.test(type) && parent !== undefined;
}

function nameOf(node: Node): string | undefined {
  const own = field(node, 'name', 'operator') ?? declaratorsOf(node).at(-1);
  if (own) return own.text.split('::').at(-1);
  const holder = ancestors(node).find(({ type }) => !SEE_THROUGH.test(type));
  if (holder?.type === 'export_statement') return 'default';
  const bound = holder && BINDER.test(holder.type) ? field(holder, 'name', 'key', 'left', 'property') : undefined;
  if (!bound) return undefined;
  // The keys of a Go map may be constants of one name from many packages.
  if (holder?.type === 'keyed_element' && isPath(unwrap(bound))) return bound.text;
  return literalOf(bound)?.replaceAll('"', '') ?? descendants(bound).findLast(isName)?.text;
}

const TYPE_ARGUMENTS = /<[^()]{0,200}>$/;

function callbackName(node: Node, body: Node): string | undefined {
  const isArgument = node.field !== 'function' && /argument/.test(node.parent?.type ?? '');
  const call = isArgument && ancestors(node).map(callOf).find(Boolean);
  if (!call) return undefined;
  const afterCall = `${call.callee.slice(-200).replace(TYPE_ARGUMENTS, '').slice(-40)}(${literalOf(call.args[0]) ?? ''})`;
  return nameOf(call.node) ?? (isBlock(body) ? afterCall : undefined);
}

function ownerOf(node: Node, outer: Fn | undefined): string | undefined {
  const receiver = field(node, 'receiver');
  if (receiver) return descendants(receiver).find(({ type }) => type === 'type_identifier')?.text;
  const scope = field(declaratorsOf(node).at(-1), 'scope');
  const holder = ancestors(node).find((each) => each === outer?.node || isOwner(each));
  return (
    scope?.text ??
    (holder === outer?.node ? outer?.name : field(holder, 'name', 'type')?.text.replace(TYPE_ARGUMENTS, ''))
  );
}

function parametersOf(node: Node): Node | undefined {
  const declarator = declaratorsOf(node).findLast((each) => field(each, 'parameters'));
  return field(declarator ?? node, 'parameters', 'parameter');
}

function ownStatements(source: Source, body: Node): Node[] {
  if (!isBlock(body)) return [body];
  const all = statementsOf(body);
  const first = all.findIndex((each, index) => !isPreamble(source, each, index));
  return first < 0 ? [] : all.slice(first);
}

/** A Rust attribute, a directive such as "use strict", or a Python docstring, of which there is only one. */
function isPreamble({ language }: Source, statement: Node, index: number): boolean {
  if (statement.type === 'inner_attribute_item') return true;
  if (statement.type !== 'expression_statement' || unwrap(statement).type !== 'string') return false;
  return !language.hasDocstrings || index === 0;
}

/** The names in its list of parameters, less Python's for the object or the class. */
export function argumentsOf({ parameters }: Fn): string[] {
  return (parameters ? namesIn(parameters) : []).filter((name) => name !== 'self' && name !== 'cls');
}

/** What a Go method calls its object. */
export function receiverOf({ node }: Fn): string | undefined {
  return field(field(node, 'receiver')?.children[0], 'name')?.text;
}
