/** Tests that stand in source files, as Rust's do. To run one side's tests on the other's code, they are spliced into it. */

import type { NewFile } from '../git/make-commit.ts';
import { readFilesAt } from '../git/objects.ts';
import type { Repository } from '../git/repository.ts';
import { applyEdits } from '../languages/breaks.ts';
import { marksOn } from '../languages/functions.ts';
import type { Source } from '../languages/source.ts';
import { type Edit, insert } from '../languages/spelling.ts';
import { without } from '../results/lists.ts';
import { field, fingerprint, type Node } from '../syntax/tree.ts';
import { type ChangedFile, isParsed, type Side, sourceOf, treeAt } from './files.ts';

/** A module, function or import that only the tests are built with. */
interface Item {
  /** The headings of the modules and `impl` blocks around it. */
  scope: string;
  /** Its attributes, and then itself. */
  nodes: Node[];
}

/** The source files whose tests the PR adds to, edits or takes away. */
export function withEditedInlineTests(code: readonly ChangedFile[]): ChangedFile[] {
  const keysAt = (file: ChangedFile, side: Side): string => itemsIn(treeAt(file, side)).map(keyOf).sort().join();
  return code.filter((file) => isParsed(file) && keysAt(file, 'before') !== keysAt(file, 'after'));
}

/** Whether the PR still has the file, and the base had tests in it. */
export function hadInlineTests(file: ChangedFile): boolean {
  return file.after !== undefined && itemsIn(treeAt(file, 'before')).length > 0;
}

/** The items of a source file that are only for its tests. */
export function inlineTestsIn(source: Source): Node[] {
  return itemsIn(source).flatMap(({ nodes }) => nodes.slice(-1));
}

/** Those of `files` that `commit` has, with the tests of one side in place of their own. */
export async function spliceTests(
  repository: Repository,
  commit: string,
  files: readonly ChangedFile[],
  side: Side,
): Promise<NewFile[]> {
  const paths = files.map(({ path, oldPath }) => (side === 'after' && oldPath) || path);
  const blobs = await readFilesAt(repository, commit, paths);
  const spliced: NewFile[] = [];
  for (const [index, file] of files.entries()) {
    const path = paths[index] ?? '';
    const bytes = blobs.get(path);
    const code = await sourceOf(path, bytes);
    if (bytes && code) spliced.push({ path, mode: '100644', bytes: applyEdits(bytes, swap(code, treeAt(file, side))) });
  }
  return spliced;
}

/** An item that both have stays in its place, since a macro must be defined before its use. The others go last. */
function swap(code: Source, tests: Source | undefined): Edit[] {
  const [own, wanted, scopes] = [itemsIn(code), itemsIn(tests), scopesIn(code.root)];
  const removals = without(own, wanted, keyOf).map(({ nodes: [first, ...rest] }) => ({
    // From the end of what comes before, so that its documentation goes too.
    start: first?.previous?.end ?? first?.start ?? 0,
    end: (rest.at(-1) ?? first)?.end ?? 0,
    text: '',
  }));
  const additions = without(wanted, own, keyOf).flatMap(({ scope, nodes }) => {
    const list = scopes.findLast((each) => each.scope === scope)?.list;
    const text = `\n\n${nodes.map((node) => node.text).join('\n')}\n`;
    return list ? insert(list.parent ? list.end - '}'.length : code.text.trimEnd().length, text) : [];
  });
  return [...removals, ...additions];
}

function itemsIn(source: Source | undefined): Item[] {
  const mark = source?.language.tests.inSourceFiles;
  if (!mark) return [];
  const isTest = (node: Node): boolean =>
    node.type !== 'attribute_item' && marksOn(node).some(({ text }) => mark.test(text));
  return scopesIn(source.root, isTest).flatMap(({ scope, list }) =>
    list.children.filter(isTest).map((node) => ({ scope, nodes: [...marksOn(node).toReversed(), node] })),
  );
}

/** The file, and each list of items in it. */
function scopesIn(list: Node, isLeftOut?: (node: Node) => boolean, scope = ''): { scope: string; list: Node }[] {
  const inner = list.children.flatMap((item) => {
    const body = field(item, 'body');
    if (body?.type !== 'declaration_list' || isLeftOut?.(item)) return [];
    const heading = ['trait', 'type', 'name'].map((name) => field(item, name)?.text);
    return scopesIn(body, isLeftOut, `${scope}/${heading}`);
  });
  return [{ scope, list }, ...inner];
}

const keyOf = ({ scope, nodes }: Item): string => [scope, ...nodes.map((node) => fingerprint(node))].join(' ');
