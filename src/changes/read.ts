/** What the text of a PR shows. All of it comes from git's objects, so reading it runs nothing and needs no switch. */

import { testSide } from '../base/plan.ts';
import { listCommits } from '../git/commits.ts';
import { blobSizes, filesNaming, readBlobs } from '../git/objects.ts';
import type { Base, Job } from '../job/job.ts';
import { languageOf } from '../languages/all.ts';
import { SOURCE_FILE } from '../languages/endings.ts';
import type { Unread } from '../languages/source.ts';
import type { Suspect } from '../patterns/sighting.ts';
import { findSuspectCode, findWeakenedCi } from '../patterns/suspects.ts';
import { pathMatcher } from '../text/glob.ts';
import { someOf } from '../text/wording.ts';
import { bytesOfBoth, type ChangedFile, type FileBytes, MOST_PARSED_BYTES, thoseThatFit } from './files.ts';
import { saysItFixes } from './fix-title.ts';
import { findTargets, type Target } from './functions.ts';
import { markedGenerated } from './generated.ts';
import { isChore, isLeftAlonePath } from './left-alone.ts';
import { testsThatOnlyFollow } from './renames.ts';

export interface Reading {
  /** The changed files that could be read, and those of them that are tests. */
  files: ChangedFile[];
  tests: ChangedFile[];
  /** The tests that only follow a rename or a move. */
  followers: Set<string>;
  targets: Target[];
  unread: Unread[];
  suspectCode: Suspect[];
  weakenedCi: Suspect[];
  /** The title or subject that calls this a fix, if one does and functions have changed. */
  fixTitle: string | undefined;
}

const MOST_FILE_BYTES = 2 ** 20;
const MOST_BYTES = 32 * 2 ** 20;
const MOST_FOUND_FILES = 200;

/** `record` and `verify` both ask, and one base belongs to one head. */
const readings = new WeakMap<Base, Promise<Reading>>();

export function readChanges(job: Job, base: Base, head: string): Promise<Reading> {
  const reading = readings.get(base) ?? read(job, base, head);
  readings.set(base, reading);
  return reading;
}

async function read(job: Job, base: Base, head: string): Promise<Reading> {
  const { repository, policy, title } = job;
  const testPaths = new Set(testSide(base.changes, policy).map(({ path }) => path));
  const [isTestFile, isSkipped] = [pathMatcher(policy['test-files']), pathMatcher(policy.mutation.skip)];
  const isTest = (path: string): boolean => testPaths.has(path) || isTestFile(path);
  const { files, tooLarge } = await changedFiles(job, base);
  const [tests, code] = [files.filter(({ path }) => isTest(path)), files.filter(({ path }) => !isTest(path))];
  const found = await findTargets(code);
  const changed = new Set(base.changes.map(({ path }) => path));
  const names = found.targets.map(({ name }) => name.slice(name.lastIndexOf('.') + 1));
  const otherTests = await filesThatName(job, head, names, (path) => isTest(path) && !changed.has(path));
  const titles =
    title === undefined
      ? (await listCommits(repository, head, base.commit)).map(({ message }) => message.split('\n', 1)[0] ?? '')
      : [title];
  const nearby = [...otherTests, ...tests.flatMap(({ path, after }) => (after ? { path, bytes: after } : []))];
  const chores = new Set(code.map(({ path }) => path).filter((path) => isChore(path, nearby)));
  const targets = found.targets.filter(({ file }) => !isSkipped(file) && !chores.has(file));
  const unread = [...found.notTried, ...tooLarge.map((path): Unread => ({ path, why: 'too-large' }))];
  return {
    files,
    tests,
    followers: await testsThatOnlyFollow(tests, code),
    targets,
    unread: unread.filter(({ path }) => !isSkipped(path) && !isTest(path)),
    suspectCode: await findSuspectCode(searchable(job, files), isTest, otherTests),
    weakenedCi: await findWeakenedCi(files),
    fixTitle: targets.length > 0 ? titles.find(saysItFixes) : undefined,
  };
}

/** The files in which suspect code is sought: all that can be parsed, unless there are too many. */
function searchable({ log }: Job, files: readonly ChangedFile[]): ChangedFile[] {
  const code = files.filter(({ path }) => languageOf(path));
  const fitting = thoseThatFit(code, bytesOfBoth, MOST_PARSED_BYTES);
  const left = code.filter((file) => !fitting.has(file)).map(({ path }) => path);
  if (left.length > 0) log.warn(`This PR is so large that ${someOf(left, 3)} could not be searched for suspect code.`);
  return [...fitting];
}

async function changedFiles({ repository }: Job, base: Base): Promise<{ files: ChangedFile[]; tooLarge: string[] }> {
  // A link's blob is its target's path, and no text of its own.
  const changes = base.changes.filter(({ before, after }) =>
    [before, after].every((side) => /^(?:100|000)/.test(side)),
  );
  const idsOf = (some: typeof changes): string[] =>
    some.flatMap(({ before, after }) => [before, after].map((side) => side.replace(/^\d+ /, '')));
  const sizes = await blobSizes(repository, idsOf(changes));
  const sized = changes.map((change, index) => ({
    ...change,
    size: Math.max(sizes[2 * index] ?? 0, sizes[2 * index + 1] ?? 0),
  }));
  const small = sized.filter(({ size }) => size <= MOST_FILE_BYTES);
  const fitting = thoseThatFit(small, ({ size }) => 2 * size, MOST_BYTES);
  const wanted = [...fitting];
  const blobs = await readBlobs(repository, idsOf(wanted));
  const paths = changes.map(({ path }) => path).filter((path) => SOURCE_FILE.test(path));
  const marked = await markedGenerated(repository, base.commit, paths);
  return {
    files: wanted.map(({ path }, index) => ({
      path,
      before: blobs[2 * index],
      after: blobs[2 * index + 1],
      isMarkedGenerated: marked.has(path),
    })),
    tooLarge: sized
      .filter((each) => !fitting.has(each) && each.status !== 'deleted' && SOURCE_FILE.test(each.path))
      .map(({ path }) => path)
      .filter((path) => !isLeftAlonePath(path) && !marked.has(path)),
  };
}

/** The source files at `head` that `isWanted` and that hold one of these names. */
export async function filesThatName(
  { repository }: Job,
  head: string,
  names: readonly string[],
  isWanted: (path: string) => boolean,
): Promise<FileBytes[]> {
  const paths = (await filesNaming(repository, head, [...new Set(names)]))
    .filter((path) => SOURCE_FILE.test(path) && !path.includes('\n') && isWanted(path))
    .slice(0, MOST_FOUND_FILES);
  const blobs = await readBlobs(
    repository,
    paths.map((path) => `${head}:${path}`),
  );
  const files = paths.flatMap((path, index) => (blobs[index] ? [{ path, bytes: blobs[index] }] : []));
  return [...thoseThatFit(files, ({ bytes }) => bytes.length, MOST_PARSED_BYTES)];
}

/** Whether the title's "fix" takes a run of the PR's tests on the base's code. With no new tests, that is the base's own run. */
export function titleNeedsRun(reading: Reading | undefined): boolean {
  return reading?.fixTitle !== undefined && reading.tests.length > 0;
}
