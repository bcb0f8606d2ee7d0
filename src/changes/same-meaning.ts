/** Whether test code says what it said before, and only keeps up with the names and parameters of the code under test. */
import { keepsInOrder } from '../results/lists.ts';
import { binaryOf, callOf, isBlock, isPath, isReturn, literalOf, stringOf, unwrap } from '../syntax/shapes.ts';
import { descendants, field, isVerbatim, type Node } from '../syntax/tree.ts';
import { type ApiChange, isRenamed } from './api.ts';
import { standInsFor } from './renames.ts';

const FUNCTION = /function|method|lambda|func_literal|closure/;
const SAYS_NOTHING = /^(?:[,;]|async|mut|mutable_specifier)$/;
/** Lists that may grow without changing what their old members do. */
const OPEN_LIST = /declaration_list$|parameter(?:s|_list)$|^(?:class_body|interface_type)$/;
const NAMED_VALUE = /^(?:keyword_argument|field_initializer|keyed_element)$/;
const COLLECTS = /^(?:list|Array\.from|slices\.Collect)$/;
const MAKES_POINTER = /^(?:new|(?:\w{1,20}\.)?(?:[tT]o)?[pP]tr|ptr\.To)$/;

/** A string by itself does nothing. In Python it is documentation. */
export const isDocumentation = (node: Node): boolean =>
  node.type === 'expression_statement' && stringOf(unwrap(node)) !== undefined;

/**
 * Makes the comparison for the parts of two versions of a test or a helper. The new one may have more statements, and
 * other names for its own variables. `titles` are the test's old and new title.
 */
export function follower(
  api: ApiChange,
  before: Node,
  after: Node,
  titles: string[],
): (old: Node, now: Node) => boolean {
  const locals = standInsFor({ before: [before], after: [after] }, { before: [], after: [] });
  const isSameWord = (old: string, now: string): boolean =>
    isRenamed(api, old, now) || (locals.has(old) && locals.has(now));

  const follows = (oldNode: Node, newNode: Node): boolean => {
    const [old, now] = [unwrap(oldNode), unwrap(newNode)];
    const held = collectedIn(now) ?? heldIn(now, api);
    if ((held && follows(old, held)) || isNameFor(old, now, api)) return true;
    const [oldText, newText] = [stringOf(old), stringOf(now)];
    if (oldText !== undefined || newText !== undefined) {
      const isTitle = oldText === titles[0] && newText === titles[1];
      if (isTitle || (oldText !== undefined && newText !== undefined && isRenamed(api, oldText, newText))) return true;
      // A template has code in it.
      if (literalOf(old) ?? literalOf(now)) return false;
    }
    // A Go function that gains a result gives its callers one more variable, and one that loses a result one `_` fewer.
    if (newNode.field === 'left' && newNode.type === 'expression_list')
      return oldNode.children.every(
        (name) => name.text === '_' || newNode.children.some((other) => follows(name, other)),
      );
    if (oldNode.parent?.type === 'field_declaration' && oldNode.field === 'type') return true;
    if (leadsToNewHome(api, oldNode, newNode)) return true;
    if (old.type !== now.type) return false;
    if (isVerbatim(old)) return isSameWord(old.text, now.text);
    if (isMessage(old) && isMessage(now)) return true;
    if (isArgumentsOf(api.reshaped, now))
      return isPassedOn(old, now) || (now.children.length < old.children.length && isPassedOn(now, old, true));
    const [olds = [], news = []] = [old, now].map(({ parts }) =>
      parts.filter((part) => !SAYS_NOTHING.test(part.type) && !isDocumentation(part)),
    );
    return keepsInOrder(olds, news, follows, (part) => mayBeAdded(part, now, api));
  };

  /** Each argument is still there, though perhaps by keyword or inside an object of options. */
  const isPassedOn = (from: Node, to: Node, isReversed = false): boolean =>
    from.children.every((argument) => {
      const value = argument.type === 'keyword_argument' ? (field(argument, 'value') ?? argument) : argument;
      return descendants(to).some((other) => (isReversed ? follows(other, value) : follows(value, other)));
    });
  return follows;
}

/** Where a list has become an iterator, the `x` of `list(x)` or `[...x]`. */
function collectedIn(node: Node): Node | undefined {
  const [call, [only, more]] = [callOf(node), node.children];
  if (call) return COLLECTS.test(call.callee) && call.args.length === 1 ? call.args[0] : undefined;
  return node.type === 'array' && only?.type === 'spread_element' && !more ? only.children[0] : undefined;
}

/** Where a Go value has become a pointer or a field of a new struct, the part of an expression that is that value. */
function heldIn(node: Node, { come }: ApiChange): Node | undefined {
  const [operand, call, either] = [field(node, 'operand'), callOf(node), binaryOf(node)];
  if (node.type === 'selector_expression') return come.has(field(node, 'field')?.text ?? '') ? operand : undefined;
  if (call) return MAKES_POINTER.test(call.callee) ? call.args[0] : undefined;
  // That is one more way for a test's `if` to fail it.
  if (either && node.field === 'condition' && either.operator === '||' && either.left.text.endsWith(' == nil'))
    return either.right;
  return /^[*&]/.test(node.text) ? operand : undefined;
}

/** `"sold_out"` has become the new constant `Status.SOLD_OUT`, or `StatusSoldOut`. */
function isNameFor(old: Node, now: Node, { come }: ApiChange): boolean {
  const [text, name] = [stringOf(old), isPath(now) ? now.text.split(/\.|::/).at(-1) : undefined];
  if (!text || !name || !come.has(name)) return false;
  const spaced = (words: string): string =>
    ` ${words.replace(/(?<=[a-z\d])(?=[A-Z])|[\W_]+/g, ' ').trim()}`.toLowerCase();
  return spaced(name).endsWith(spaced(text)) && !/ no[nt]?$/.test(spaced(name).slice(0, -spaced(text).length));
}

/** What stands before the dot of a name that has moved: another module or class, or one more step from the same object. */
function leadsToNewHome({ gone, moved, homes }: ApiChange, old: Node, now: Node): boolean {
  const [first, dot, member] = old.parent?.parts ?? [];
  if (first !== old || !/^(?:\.|::)$/.test(dot?.text ?? '') || !member) return false;
  if (!moved.has(member.text) && !gone.has(member.text)) return false;
  return (homes.has(old.text) && homes.has(now.text)) || now.text.startsWith(`${old.text}.`);
}

/** What a Go test prints as it fails. */
const isMessage = (node: Node): boolean => /^t\.(?:Error|Fatal)f?$/.test(callOf(node)?.callee ?? '');

/** Inside a Rust macro, arguments are only tokens in brackets. */
function isArgumentsOf(names: ReadonlySet<string>, { field: role, type, previous }: Node): boolean {
  const callee = role === 'arguments' || type === 'token_tree' ? previous?.text.slice(-100) : undefined;
  return names.has(callee?.match(/[\w$]+/g)?.at(-1) ?? '');
}

function mayBeAdded(part: Node, list: Node, { come }: ApiChange): boolean {
  const [key] = part.children;
  if (key && NAMED_VALUE.test(part.type)) return come.has(key.text);
  // Python spreads a dictionary over the fields of a class.
  if (key && part.type === 'pair') return come.has(stringOf(key) ?? '');
  if (!isBlock(list)) return OPEN_LIST.test(list.type);
  // A new statement must not end the test early, or stand in for the code.
  const endsOrFakes = (node: Node): boolean =>
    isReturn(node) || /^(?:patch|setattr|spyOn|stub|mock\w*)$/.test(callOf(node)?.name ?? '');
  return FUNCTION.test(part.type) || !descendants(part, ({ type }) => !FUNCTION.test(type)).some(endsOrFakes);
}
