/** Finds a test's text in the changed files, from nothing but its id. */
import { groupBy } from '../../results/lists.ts';
import { splitId } from '../id-parts.ts';
import type { Block } from './outline.ts';
import { GAP, indexTitles, readTitles, type Title, type TitledFile, type TitleIndex, titleKey } from './titles.ts';

/** Where a test is written. `isRow` if other tests, with other values, come from the same text. */
export type WrittenTest = Title & { isRow?: boolean };

/** The tests in the changed files of one commit. */
export interface TestCode {
  files: TitledFile[];
  ids: readonly string[];
  /** Several where tests have the same id, and none for a test that is in no changed file or cannot be found. */
  find: (id: string) => WrittenTest[];
}

export interface BothSides {
  before: TestCode;
  after: TestCode;
}

/** Of the titles that are alike, no more are told apart. What is not found counts as shared code. */
const MOST_TRIED = 200;

export function readTests(sources: ReadonlyMap<string, string>, ids: readonly string[]): TestCode {
  const files = [...sources].map(([path, text]) => readTitles(path, text));
  const indexFor = indexesByGroup(files, ids);
  const found = new Map<string, WrittenTest[]>();
  const scripts = new Map(files.map((file) => [file.path, file]));
  const find = (id: string): WrittenTest[] => {
    // node:test names a file that has no tests of its own by its path.
    const file = scripts.get(id);
    if (file) return [{ file, block: file.root, at: -1, text: id, key: id, kind: 'test' }];
    const written = found.get(id) ?? lookUp(id, indexFor(splitId(id).group));
    found.set(id, written);
    return written;
  };
  return { files, ids, find: files.length > 0 ? find : () => [] };
}

/** The tokens of a test, without its title. */
export function tokensOf({ file, block, at, extraTokens = 0 }: WrittenTest): string[] {
  return file.tokens
    .slice(block.from, block.to)
    .filter((_, index) => block.from + index < at || block.from + index > at + extraTokens);
}

const texts = new WeakMap<Block, string>();

/** The same as one string, which the rows of a large table share. */
export function textOf(written: WrittenTest): string {
  const text = texts.get(written.block) ?? tokensOf(written).join(' ');
  texts.set(written.block, text);
  return text;
}

/** A group that names a file, module or package is looked for only there, and no other such group is. */
function indexesByGroup(files: readonly TitledFile[], ids: readonly string[]): (group: string) => TitleIndex {
  const byName = groupBy(
    files.flatMap((file) => namesOfFile(file.path).map((name) => ({ name, file }))),
    ({ name }) => name,
  );
  const filesOf = (group: string): TitledFile[] =>
    (byName.get(namesOfGroup(group).find((name) => byName.has(name)) ?? '') ?? []).map(({ file }) => file);
  const isPath = (group: string): boolean => /^[^\s:./]*[./][^\s:]*$|^test_\w+$/.test(group);
  const groups = [...new Set(ids.map((id) => splitId(id).group))].filter(isPath);
  const named = new Set(groups.flatMap(filesOf));
  const [all, unnamed] = [indexTitles(files), indexTitles(files.filter((file) => !named.has(file)))];
  const byFiles = new Map<string, TitleIndex>();
  const byGroup = new Map(
    groups.map((group) => {
      const own = filesOf(group);
      const key = own.map(({ path }) => path).join('\n');
      const index = own.length === 0 ? unnamed : (byFiles.get(key) ?? indexTitles(own));
      byFiles.set(key, index);
      return [group, index];
    }),
  );
  return (group) => byGroup.get(group) ?? all;
}

const tails = (parts: string[], joint: string): string[] => parts.map((_, index) => parts.slice(index).join(joint));

/** `a/b.py` may be called `a/b.py`, `b.py`, `a.b` or `b`, and be in the package `a/`. */
function namesOfFile(path: string): string[] {
  const folder = path.slice(0, path.lastIndexOf('/') + 1);
  return [
    ...tails(path.split('/'), '/'),
    ...tails(path.replace(/\.\w+$/, '').split('/'), '.'),
    ...(folder ? [folder] : []),
  ];
}

function namesOfGroup(group: string): string[] {
  const parts = group.split(/[.$]/);
  const modules = parts.map((_, index) => parts.slice(0, parts.length - index).join('.'));
  return [group, ...modules, ...tails(`${group}/`.split('/'), '/')].filter(Boolean);
}

/** From the surest reading of the id to the least sure. */
function lookUp(id: string, { byKey, templates }: TitleIndex): WrittenTest[] {
  const { name, title, family } = splitId(id);
  const [whole, own] = [titleKey(id), titleKey(title)];
  const titled = (key: string, isWanted: (each: Title) => boolean): Title[] =>
    (byKey.get(key) ?? []).slice(0, MOST_TRIED).filter(isWanted);
  const isTest = ({ kind }: Title): boolean => kind !== 'string';
  const isInGroup = (each: Title): boolean => groupsInId(each, whole) > 0;
  const asRows = (titles: Title[]): WrittenTest[] => titles.map((each) => ({ ...each, isRow: true }));
  const isGoSubtest = family !== undefined && name.startsWith(`${family}/`);
  const readings = [
    () => titled(own, (each) => (isGoSubtest ? isInGroup(each) : isTest(each))),
    // Jest joins the titles of the groups and the test with plain blanks.
    () =>
      tails(titleKey(name).split(' ', 100), ' ').flatMap((key, index) =>
        titled(key, (each) => isTest(each) && (index === 0 || isInGroup(each))),
      ),
    () => asRows(family === undefined ? [] : titled(titleKey(family), isTest)),
    () =>
      asRows(
        templates
          .slice(0, MOST_TRIED)
          .filter((each) => fitsTemplate(each, whole) && (isInGroup(each) || fixedLength(each) > 2)),
      ),
    () => titled(own, () => true),
  ];
  for (const reading of readings) {
    const titles: WrittenTest[] = reading();
    const scores = titles.map((each) => groupsInId(each, whole) + fixedLength(each));
    const best = Math.max(...scores);
    if (titles.length > 0) return titles.filter((_, index) => scores[index] === best);
  }
  return [];
}

/** How much of the id the titles of the blocks around this one account for. */
function groupsInId({ file, block }: Title, id: string): number {
  let length = 0;
  for (let outer: Block | undefined = block.parent; outer; outer = outer.parent) {
    const title = file.titleOf.get(outer);
    if (title && id.includes(title)) length += title.length;
  }
  return length;
}

const fixedParts = ({ text }: Title): string[] => text.split(GAP).map(titleKey);
const fixedLength = (title: Title): number =>
  (title.kind === 'template' ? fixedParts(title).join('') : title.key).length;

function fitsTemplate(template: Title, id: string): boolean {
  const parts = fixedParts(template);
  let position = 0;
  for (const part of parts) {
    const found = id.indexOf(part, position);
    if (found < 0) return false;
    position = found + part.length;
  }
  return id.endsWith(parts.at(-1) ?? '');
}
