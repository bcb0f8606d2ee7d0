/** What a PR does to the names and parameters that tests reach its code by. */
import { posix } from 'node:path';
import { functionsIn } from '../languages/functions.ts';
import type { Source } from '../languages/source.ts';
import { intersect, subtract } from '../results/lists.ts';
import { isName } from '../syntax/shapes.ts';
import { descendants, field, fingerprint, type Node } from '../syntax/tree.ts';
import { decodeText } from '../text/encoding.ts';
import { type ChangedFile, type Side, treeAt } from './files.ts';

export interface ApiChange {
  /** The names that the code stops declaring, and those that it starts to. */
  gone: ReadonlySet<string>;
  come: ReadonlySet<string>;
  /** The names that one file stops declaring, and another starts to. */
  moved: ReadonlySet<string>;
  /** The modules that the PR changes, and all that they declare. */
  homes: ReadonlySet<string>;
  /** The functions and classes that are new, or take other parameters than they did. */
  reshaped: ReadonlySet<string>;
  /** The old and the new path of each Go module that has both. */
  goModules: readonly (readonly [old: string, now: string])[];
}

const NONE: ReadonlySet<string> = new Set();
export const SAME_API: ApiChange = { gone: NONE, come: NONE, moved: NONE, homes: NONE, reshaped: NONE, goModules: [] };

const DECLARATION = /declarat|definition|signature|variant|_item$|_spec$|_elem$|^(?:class|method|enum_\w+)$/;

export function apiChangeOf(files: readonly ChangedFile[]): ApiChange {
  const at = (side: Side, some = files): Source[] => some.flatMap((file) => treeAt(file, side) ?? []);
  const code = files.filter(({ isTest }) => !isTest);
  // A module's name is in its path.
  const pathWords = (path: string): string[] => path.replaceAll('-', '_').split(/[./]/);
  const declared = code.map((file) => {
    const [olds, news] = [at('before', [file]).flatMap(declaredNames), at('after', [file]).flatMap(declaredNames)];
    const { oldPath, path } = file;
    return oldPath ? { olds: [...olds, ...pathWords(oldPath)], news: [...news, ...pathWords(path)] } : { olds, news };
  });
  const [before, after] = [declared.flatMap(({ olds }) => olds), declared.flatMap(({ news }) => news)];
  const left = declared.flatMap(({ olds, news }) => subtract(olds, news));
  const arrived = declared.flatMap(({ olds, news }) => subtract(news, olds));
  const reshaped = subtract(at('after').flatMap(signatures), at('before').flatMap(signatures));
  return {
    gone: new Set(subtract(before, after)),
    come: new Set(subtract(after, before)),
    moved: new Set(intersect(left, arrived)),
    homes: new Set([...code.flatMap(({ path }) => pathWords(path)), ...before, ...after]),
    reshaped: new Set(reshaped.map((signature) => signature.slice(0, signature.indexOf(' ')))),
    goModules: files.flatMap(goModulePaths),
  };
}

function goModulePaths({ path, before, after }: ChangedFile): ApiChange['goModules'] {
  if (posix.basename(path) !== 'go.mod' || !before || !after) return [];
  const [old, now] = [before, after].map((bytes) => /^module\s+"?([^\s"]+)/m.exec(decodeText(bytes))?.[1]);
  return old && now ? [[old, now]] : [];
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
