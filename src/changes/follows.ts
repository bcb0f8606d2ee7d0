/** Whether test code says what it said before, and only keeps up with the names and parameters of the code under test. */
import { functionsIn } from '../languages/functions.ts';
import type { Source } from '../languages/source.ts';
import { subtract } from '../results/lists.ts';
import { callOf, isBlock, isName, isReturn, stringOf, unwrap } from '../syntax/shapes.ts';
import { descendants, field, fingerprint, type Node } from '../syntax/tree.ts';
import { type ChangedFile, type Side, treeAt } from './files.ts';
import { standInsFor } from './renames.ts';

export interface ApiChange {
  /** The names that the code stops declaring, and those that it starts to. */
  gone: ReadonlySet<string>;
  come: ReadonlySet<string>;
  /** The functions and classes that are new, or take other parameters than they did. */
  reshaped: ReadonlySet<string>;
}

export const SAME_API: ApiChange = { gone: new Set(), come: new Set(), reshaped: new Set() };

const DECLARATION = /declarat|definition|signature|variant|_item$|_spec$|_elem$|^(?:class|method|enum_\w+)$/;
const FUNCTION = /function|method|lambda|func_literal|closure/;
const SAYS_NOTHING = /^(?:[,;]|async|mut|mutable_specifier)$/;
/** Lists that may grow without changing what their old members do. */
const OPEN_LIST = /declaration_list$|parameter(?:s|_list)$|^(?:class_body|interface_type)$/;
const NAMED_VALUE = /^(?:keyword_argument|field_initializer|keyed_element)$/;

export function apiChangeOf(files: readonly ChangedFile[]): ApiChange {
  const at = (side: Side, some = files): Source[] => some.flatMap((file) => treeAt(file, side) ?? []);
  const code = files.filter(({ isTest }) => !isTest);
  const [before, after] = [at('before', code).flatMap(declaredNames), at('after', code).flatMap(declaredNames)];
  // A module's name is in its path.
  const pathWords = (path: string): string[] => path.replaceAll('-', '_').split(/[./]/);
  for (const { oldPath, path } of code.filter((file) => file.oldPath)) {
    before.push(...pathWords(oldPath ?? ''));
    after.push(...pathWords(path));
  }
  const reshaped = subtract(at('after').flatMap(signatures), at('before').flatMap(signatures));
  return {
    gone: new Set(subtract(before, after)),
    come: new Set(subtract(after, before)),
    reshaped: new Set(reshaped.map((signature) => signature.slice(0, signature.indexOf(' ')))),
  };
}

/** What other files can name. A name that the code only uses, such as a library's status code, is a value. */
export function declaredNames(source: Source): string[] {
  const functions = functionsIn(source);
  const bodies = new Set(functions.map(({ body }) => body));
  const declares = ({ field: role, parent }: Node): boolean =>
    role === 'name' ? DECLARATION.test(parent?.type ?? '') : role === 'left' && parent?.type === 'assignment';
  const outside = descendants(source.root, (node) => !bodies.has(node) && !/parameter/.test(node.type));
  const attributes = source.text.match(/(?<=\b(?:self|this)\.)\w+(?= = )/g) ?? [];
  return [
    ...outside.filter((node) => isName(node) && declares(node)).map(({ text }) => text),
    ...functions.map(({ name }) => name),
    ...new Set(attributes),
  ];
}

const isOptional = (node: Node): boolean =>
  /^(?:(?:typed_)?default_parameter|optional_parameter|assignment_pattern)$/.test(node.type) ||
  (node.type === 'required_parameter' && field(node, 'value') !== undefined);

/** Without the parameters that a call may leave out. If an old call then gives another result, the behaviour has changed. */
function signatures(source: Source): string[] {
  return functionsIn(source).map(({ name, owner, parameters }) => {
    const calledAs = /^(?:constructor|__init__)$/.test(name) ? owner : name;
    return `${calledAs} ${owner} ${parameters ? fingerprint(parameters, (node) => (isOptional(node) ? '' : undefined)) : ''}`;
  });
}

/** Whether two names are the same but for renames. So may two paths be, as an import or a mock gives its target. */
export function isRenamed({ gone, come }: ApiChange, old: string, now: string): boolean {
  if (old === now) return true;
  const [olds = [], news = []] = [old, now].map((text) => text.replace(/(?<=\w)-(?=\w)/g, '_').split(/[./"]/));
  const isPair = (word: string, other = ''): boolean => gone.has(word) && come.has(other);
  const differing = olds.flatMap((word, index) => (word === news[index] ? [] : [isPair(word, news[index])]));
  return olds.length === news.length && differing.length > 0 && differing.every(Boolean);
}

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
    const [oldText, newText] = [stringOf(old), stringOf(now)];
    if (oldText !== undefined || newText !== undefined) {
      const isTitle = oldText === titles[0] && newText === titles[1];
      return isTitle || (oldText !== undefined && newText !== undefined && isRenamed(api, oldText, newText));
    }
    // A Go function that gains a result gives its callers one more variable.
    if (newNode.field === 'left' && newNode.type === 'expression_list')
      return oldNode.children.every((name) => newNode.children.some((other) => follows(name, other)));
    if (old.type !== now.type) return false;
    if (old.parts.length === 0) return isSameWord(old.text, now.text);
    if (isMessage(old) && isMessage(now)) return true;
    if (isArgumentsOf(api.reshaped, now))
      return isPassedOn(old, now) || (now.children.length < old.children.length && isPassedOn(now, old, true));
    const [olds = [], news = []] = [old, now].map(({ parts }) =>
      parts.filter((part) => !SAYS_NOTHING.test(part.type) && !isDocumentation(part)),
    );
    let next = 0;
    for (const part of news) {
      const waiting = olds[next];
      if (waiting && follows(waiting, part)) next++;
      else if (!mayBeAdded(part, now, api)) return false;
    }
    return next === olds.length;
  };

  /** Each argument is still there, though perhaps by keyword or inside an object of options. */
  const isPassedOn = (from: Node, to: Node, isReversed = false): boolean =>
    from.children.every((argument) => {
      const value = argument.type === 'keyword_argument' ? (field(argument, 'value') ?? argument) : argument;
      return descendants(to).some((other) => (isReversed ? follows(other, value) : follows(value, other)));
    });
  return follows;
}

/** What a Go test prints as it fails. */
const isMessage = (node: Node): boolean => /^t\.(?:Error|Fatal)f?$/.test(callOf(node)?.callee ?? '');

/** Inside a Rust macro, arguments are only tokens in brackets. */
function isArgumentsOf(names: ReadonlySet<string>, { field: role, type, previous }: Node): boolean {
  const callee = role === 'arguments' || type === 'token_tree' ? previous?.text.slice(-100) : undefined;
  return names.has(callee?.match(/[\w$]+/g)?.at(-1) ?? '');
}

function mayBeAdded(part: Node, list: Node, { come }: ApiChange): boolean {
  if (NAMED_VALUE.test(part.type)) return come.has(part.children[0]?.text ?? '');
  if (!isBlock(list)) return OPEN_LIST.test(list.type);
  // A new statement must not end the test early, or stand in for the code.
  const endsOrFakes = (node: Node): boolean =>
    isReturn(node) || /^(?:patch|setattr|spyOn|stub|mock\w*)$/.test(callOf(node)?.name ?? '');
  return FUNCTION.test(part.type) || !descendants(part, ({ type }) => !FUNCTION.test(type)).some(endsOrFakes);
}
