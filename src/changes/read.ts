/** Reads files out of git and parses them, within limits that keep a huge PR from using up the memory. */

import { describeObjects, filesNaming, readBlobs, readFilesAt, type TreeChange } from '../git/objects.ts';
import { git, splitNul } from '../git/run.ts';
import type { Base, Job } from '../job/job.ts';
import { languageOf } from '../languages/all.ts';
import { SOURCE_FILE } from '../languages/endings.ts';
import { parseSource, type Source, type Unread } from '../languages/source.ts';
import { thoseThatFit } from '../results/lists.ts';
import type { Matcher } from '../text/glob.ts';
import type { ChangedFile, FileBytes, UnparsedFile } from './files.ts';
import { isGenerated, markedGenerated } from './generated.ts';
import { isLeftAlonePath } from './left-alone-paths.ts';

const MOST_FILE_BYTES = 2 ** 20;
const MOST_BYTES = 32 * 2 ** 20;
/** A tree takes a hundred times the memory of its text. */
const MOST_PARSED_BYTES = 4 * 2 ** 20;
const MOST_FOUND_FILES = 200;

/** Both versions of each file that the PR changes. `tooLarge` names the code that was left out. */
export async function readFiles(
  job: Job,
  base: Base,
  head: string,
  isTest: Matcher,
): Promise<{ files: ChangedFile[]; tooLarge: Unread[] }> {
  const { repository } = job;
  // A link's blob is its target's path, and no text of its own.
  const regular = base.changes.filter(({ before, after }) => /^(?:100|000)/.test(before) && /^(?:100|000)/.test(after));
  const idsOf = (some: TreeChange[]): string[] =>
    some.flatMap(({ before, after }) => [before, after].map((side) => side.replace(/^\d+ /, '')));
  const objects = await describeObjects(repository, idsOf(regular));
  const sized = regular.map((change, index) => ({
    ...change,
    size: Math.max(objects[2 * index]?.size ?? 0, objects[2 * index + 1]?.size ?? 0),
  }));
  const small = sized.filter(({ size }) => size <= MOST_FILE_BYTES);
  const fitting = thoseThatFit(small, ({ size }) => 2 * size, MOST_BYTES);
  const blobs = await readBlobs(repository, idsOf([...fitting]));
  const paths = regular.map(({ path }) => path).filter((path) => SOURCE_FILE.test(path));
  const marked = await markedGenerated(repository, base.commit, paths);
  const files = [...fitting].map(({ path }, index) => ({
    path,
    before: blobs[2 * index],
    after: blobs[2 * index + 1],
    isTest: isTest(path),
    isMarkedGenerated: marked.has(path),
  }));
  return {
    files: await parseFiles(await joinRenames(job, base, head, files)),
    tooLarge: sized
      .filter((each) => !fitting.has(each) && each.status !== 'deleted' && SOURCE_FILE.test(each.path))
      .filter(({ path }) => !isLeftAlonePath(path) && !marked.has(path))
      .map(({ path }) => ({ path, why: 'too-large' })),
  };
}

/** Makes one file of a deleted and an added one, where git takes them for a rename of source code. */
async function joinRenames(
  { repository }: Job,
  base: Base,
  head: string,
  files: UnparsedFile[],
): Promise<UnparsedFile[]> {
  const byPath = new Map(files.map((file) => [file.path, file]));
  const code = files.filter(({ path }) => languageOf(path));
  if (code.every(({ before }) => before) || code.every(({ after }) => after)) return files;
  const args = ['diff-tree', '-r', '-z', '--find-renames', '-l1000', '--diff-filter=R', '--name-status'];
  const fields = splitNul(await git(repository, [...args, base.commit, head]));
  // Each rename is a score, the old path and the new one.
  for (let index = 0; index < fields.length; index += 3) {
    const [old, now] = fields.slice(index + 1, index + 3).map((path) => byPath.get(path));
    // A test that is renamed out of the tests is gone, and so is code that is renamed to a kind of file that never runs.
    if (!old || !now || old.isTest !== now.isTest || !languageOf(old.path) || !languageOf(now.path)) continue;
    byPath.set(now.path, { ...now, oldPath: old.path, before: old.before }).delete(old.path);
  }
  return [...byPath.values()];
}

/** The files with their syntax trees. Generated code gets none. */
export async function parseFiles(files: readonly UnparsedFile[]): Promise<ChangedFile[]> {
  const written = new Set(files.filter((file) => file.isTest || !isGenerated(file)));
  const sizeOf = ({ path, before, after }: UnparsedFile): number =>
    languageOf(path) ? (before?.length ?? 0) + (after?.length ?? 0) : 0;
  const fitting = thoseThatFit([...written], sizeOf, MOST_PARSED_BYTES);
  const parsed: ChangedFile[] = [];
  for (const file of files) {
    const { path, oldPath = path, before, after } = file;
    const parse = async (parsedAs: string, bytes: Uint8Array | undefined): Promise<Source | Unread | undefined> => {
      if (!bytes || !written.has(file)) return undefined;
      return fitting.has(file) ? { ...(await parseSource(parsedAs, bytes)), path } : { path, why: 'too-large' };
    };
    parsed.push({ ...file, trees: { before: await parse(oldPath, before), after: await parse(path, after) } });
  }
  return parsed;
}

/** The source files at `head` that `isWanted` and that hold one of these names. */
export async function filesThatName(
  { repository }: Job,
  head: string,
  names: readonly string[],
  isWanted: Matcher,
): Promise<FileBytes[]> {
  const paths = (await filesNaming(repository, head, [...new Set(names)]))
    .filter((path) => SOURCE_FILE.test(path) && isWanted(path))
    .slice(0, MOST_FOUND_FILES);
  const files = [...(await readFilesAt(repository, head, paths))].map(([path, bytes]) => ({ path, bytes }));
  return [...thoseThatFit(files, ({ bytes }) => bytes.length, MOST_PARSED_BYTES)];
}
