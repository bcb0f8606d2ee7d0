/** Finds a test's code in the changed files, from nothing but its id. A file with no syntax tree has no tests to find. */
import { type ChangedFile, isParsed, type Side, treeAt } from '../../changes/files.ts';
import { inlineTestsIn } from '../../changes/inline-tests.ts';
import { groupBy, without } from '../../results/lists.ts';
import type { Node } from '../../syntax/tree.ts';
import { memoized } from '../../text/memoized.ts';
import { splitId } from '../id-parts.ts';
import { fit, groupsInId, type NamesakeMatcher, namesakeMatcher } from './namesakes.ts';
import { fitsTemplate, fixedParts, type Title, titleKey, titlesIn } from './titles.ts';

/** Where a test is written. `isRow` if other tests, with other values, come from the same code. */
export type FoundTest = Title & { isRow?: boolean };

export interface TestFile {
  path: string;
  bytes: Uint8Array;
  /** Its test code, if it was parsed: all of a test file, and some items of a source file. */
  roots: Node[] | undefined;
  /** The first stands for the whole file. */
  titles: readonly Title[];
}

/** The changed files that may hold tests, as they are in one commit. */
export interface TestCode {
  files: Map<string, TestFile>;
  ids: readonly string[];
  /** Several where tests have the same id, and none for a test that is in no changed file or cannot be found. */
  find: (id: string) => FoundTest[];
}

export type BothSides = Record<Side, TestCode>;

interface TitleIndex {
  byKey: Map<string, Title[]>;
  templates: Title[];
}

/** No more titles than this are tried for one id. A test that is not found counts as shared code. */
const MOST_TRIED = 200;

export function readTests(changed: readonly ChangedFile[], side: Side, ids: readonly string[]): TestCode {
  const files = new Map(changed.flatMap((file) => testFileAt(file, side) ?? []).map((file) => [file.path, file]));
  const indexFor = indexesByGroup([...files.values()], ids);
  const isOfNamesake = namesakeMatcher(ids);
  // node:test names a file that has no tests of its own by its path.
  const find = memoized(
    (id: string) => files.get(id)?.titles.slice(0, 1) ?? lookUp(id, indexFor(splitId(id).group), isOfNamesake),
  );
  return { files, ids, find: files.size > 0 ? find : () => [] };
}

/** Both versions of the tests with these ids. */
export function readBothSides(changed: readonly ChangedFile[], ids: readonly string[]): BothSides {
  return { before: readTests(changed, 'before', ids), after: readTests(changed, 'after', ids) };
}

/** Whether the PR adds or edits a test with this id. */
export function hasNewCode(id: string, { before, after }: BothSides): boolean {
  return without(after.find(id), before.find(id), ({ code }) => code).length > 0;
}

function testFileAt(file: ChangedFile, side: Side): TestFile | undefined {
  const [bytes, path] = [file[side], (side === 'before' && file.oldPath) || file.path];
  const source = isParsed(file) ? treeAt(file, side) : undefined;
  if (!bytes || !(file.isTest || source?.language.tests.inSourceFiles)) return undefined;
  const roots = source && (file.isTest ? [source.root] : inlineTestsIn(source));
  return { path, bytes, roots, titles: source ? titlesIn(source.path === path ? source : { ...source, path }) : [] };
}

function indexTitles(files: readonly TestFile[]): TitleIndex {
  const titles = files.flatMap((file) => file.titles.slice(1));
  return { byKey: groupBy(titles, ({ key }) => key), templates: titles.filter(({ kind }) => kind === 'template') };
}

/** Where to look for a group's tests: in the changed files that it names, or else in those that no group names. */
function indexesByGroup(files: readonly TestFile[], ids: readonly string[]): (group: string) => TitleIndex {
  const byName = groupBy(
    files.flatMap((file) => namesOfFile(file.path).map((name) => ({ name, file }))),
    ({ name }) => name,
  );
  const filesOf = (group: string): TestFile[] =>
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

/** Tries the ways in which runners build an id from a title, the surest first. */
function lookUp(id: string, { byKey, templates }: TitleIndex, isOfNamesake: NamesakeMatcher): FoundTest[] {
  const { name, title, family } = splitId(id);
  const [whole, own] = [titleKey(id), titleKey(title)];
  const titled = (key: string, isWanted: (each: Title) => boolean): Title[] =>
    (byKey.get(key) ?? []).slice(0, MOST_TRIED).filter(isWanted);
  const isTest = ({ kind }: Title): boolean => kind !== 'string';
  const isInGroup = (each: Title): boolean => groupsInId(each, whole) > 0;
  const asRows = (titles: Title[]): FoundTest[] => titles.map((each) => ({ ...each, isRow: true }));
  const isGoSubtest = family !== undefined && name.startsWith(`${family}/`);
  const attempts = [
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
          .filter((each) => fitsTemplate(each.text, whole) && (isInGroup(each) || fixedLength(each) > 2)),
      ),
    () => titled(own, () => true),
  ];
  for (const attempt of attempts) {
    const titles: FoundTest[] = attempt().filter((each) => !isOfNamesake(each, id));
    const scores = titles.map((each) => fit(each, id, whole) + fixedLength(each));
    const best = Math.max(...scores);
    if (titles.length > 0) return titles.filter((_, index) => scores[index] === best);
  }
  return [];
}

const fixedLength = (title: Title): number =>
  (title.kind === 'template' ? fixedParts(title.text).join('') : title.key).length;
