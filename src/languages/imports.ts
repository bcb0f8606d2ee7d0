import { callOf, isName, literalOf, literalsIn, unwrap } from '../syntax/shapes.ts';
import { descendants, field, fingerprint, type Node } from '../syntax/tree.ts';
import type { Source } from './source.ts';

const IMPORT =
  /^(?:import_(?:from_)?statement|import_declaration|use_declaration|using_directive|namespace_use_declaration|preproc_include)$/;
const LOADS = /^(?:require|require_relative|import)$/;
/** To take one of these from somewhere else changes what a test means. */
const FRAMEWORK =
  /^(?:assert\w*|expect|should|test|it|describe|pytest|unittest|TestCase|raises|approx|require|testing)$/i;

/**
 * Whether two versions of a test differ only in where their imports come from and what they are called.
 * A name that left the imports may have given way to one that joined them, if it did so in every place.
 */
export function onlyImportsChanged(old: Source, now: Source): boolean {
  const [was, is] = [partsOf(old), partsOf(now)];
  if (was.shape !== is.shape || was.framework !== is.framework || is.unused > was.unused) return false;
  const isImportSwapped = (from: string, to: string): boolean =>
    was.imported.has(from) && !is.imported.has(from) && is.imported.has(to) && !was.imported.has(to);
  // An import that takes over a name which the file had by other means may change what that name does.
  const isTakenOver = (name: string): boolean => is.imported.has(name) && !was.imported.has(name) && !was.hasWildcard;
  const renames = new Map(was.names.map((name, index) => [name, is.names[index] ?? '']));
  const isOneForOne =
    was.names.every((name, index) => renames.get(name) === is.names[index]) &&
    new Set(renames.values()).size === renames.size;
  return (
    isOneForOne &&
    [...renames].every(([from, to]) =>
      from === to ? !isTakenOver(from) : isImportSwapped(from, to) && !FRAMEWORK.test(from),
    )
  );
}

/** A file without its imports and the nodes that are `leftOut`, and every name and path in those imports. */
export function splitImports({ root }: Source, leftOut: ReadonlySet<Node>): { rest: string; words: string[] } {
  const isApart = (node: Node): boolean => isImport(node) || leftOut.has(node);
  const imports = descendants(root, (node) => !isApart(node)).filter(isImport);
  return {
    rest: fingerprint(root, (node) => (isApart(node) ? '' : undefined)),
    words: imports.flatMap((node) => [...wordsOf(node), ...literalsIn(node)]),
  };
}

/** A file as its imports, the names in the rest of it, and that rest with the names blanked. */
export function partsOf({ root }: Source) {
  const imports = descendants(root, (node) => !isImport(node)).filter(isImport);
  const [names, importNodes]: [string[], Set<Node>] = [[], new Set(imports)];
  const shape = fingerprint(root, (node) => {
    if (importNodes.has(node)) return '';
    if (!isName(node) || node.type === 'property_identifier') return undefined;
    names.push(node.text);
    return 'name';
  });
  const used = new Set(names);
  const framework = imports.filter((node) =>
    wordsOf(node).some((word) => FRAMEWORK.test(word) && !/^(?:require|test)$/.test(word)),
  );
  return {
    shape,
    names,
    imported: new Set(imports.flatMap(wordsOf)),
    // An import that no line uses is there for what it does as it loads.
    unused: imports.filter((node) => !wordsOf(node).some((word) => used.has(word))).length,
    hasWildcard: imports.some(({ text }) => /\*;?$/.test(text)),
    framework: framework
      .map((node) => fingerprint(node).replace('node:', ''))
      .sort()
      .join(),
  };
}

/** The names in an import. Go's is the last part of its path. */
function wordsOf(node: Node): string[] {
  return descendants(node).flatMap((each) => {
    if (each.field === 'path' && each.parent?.type === 'import_spec') return /\b(\w+)"$/.exec(each.text)?.[1] ?? [];
    return isName(each) || each.type === 'shorthand_property_identifier_pattern' ? [each.text] : [];
  });
}

function isImport(node: Node): boolean {
  if (IMPORT.test(node.type)) return true;
  if (!/^(?:lexical|variable)_declaration$/.test(node.type)) return node.parent?.type === 'program' && loads(node);
  return node.children.every((declarator) => loads(field(declarator, 'value')));
}

/** `require('./cart')`, or a field of it. */
function loads(node: Node | undefined): boolean {
  const value = node && unwrap(node);
  if (value?.type === 'member_expression') return loads(field(value, 'object'));
  const call = callOf(value);
  return call !== undefined && LOADS.test(call.callee) && literalOf(call.args[0]) !== undefined;
}
