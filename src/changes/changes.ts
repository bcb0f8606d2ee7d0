/** The PR, read once. All of it comes from git's objects, so reading it runs nothing and needs no switch. */

import { posix } from 'node:path';
import { listCommits } from '../git/commits.ts';
import type { TreeChange } from '../git/objects.ts';
import type { Base, Job } from '../job/job.ts';
import type { Fn } from '../languages/functions.ts';
import type { Unread } from '../languages/source.ts';
import type { Policy } from '../policy/policy.ts';
import { HARNESS_FILES } from '../policy/test-files.ts';
import { type Matcher, pathMatcher } from '../text/glob.ts';
import { isInside } from '../text/paths.ts';
import type { ChangedFile, FileBytes } from './files.ts';
import { testsThatOnlyFollow } from './followers.ts';
import { findTargets, type Target } from './functions.ts';
import { withEditedInlineTests } from './inline-tests.ts';
import { isChore } from './left-alone-paths.ts';
import { outsideMatcher } from './outside.ts';
import { filesThatName, readFiles } from './read.ts';
import { leadingSubject, saysItFixes, type Upkeep, upkeepIn } from './title.ts';

export interface Changes {
  base: Base;
  head: string;
  /** The changed files that could be read, and those of them that are tests. */
  files: ChangedFile[];
  tests: ChangedFile[];
  /** Git's entry for each changed test file, readable or not. The extra runs swap these. */
  testSide: TreeChange[];
  /** The source files in which it changes tests, as in Rust. The extra runs swap those tests too. */
  inlineTests: ChangedFile[];
  /** For any path, changed or not. */
  isTest: Matcher;
  /** The paths of the test files that only follow a rename or a move in the code. They count as unchanged. */
  followers: Set<string>;
  /** The unchanged test files that name a changed function. */
  otherTests: FileBytes[];
  /** The functions that the PR adds or changes. */
  targets: Target[];
  /** Those that it only renames or moves. */
  moved: Fn[];
  /** Changed code whose functions could not be found. */
  unread: Unread[];
  /** The title or subject that calls this a fix, if one does and functions have changed. */
  fixTitle: string | undefined;
  /** Set if its title says that it keeps the code's behaviour. */
  upkeep: Upkeep | undefined;
}

export async function readChanges(job: Job, base: Base, head: string): Promise<Changes> {
  const { policy } = job;
  const testSide = testSideOf(base, policy);
  const testPaths = new Set(testSide.map(({ path }) => path));
  const [isTestFile, isListed] = [pathMatcher(policy['test-files']), pathMatcher(policy.mutation.skip)];
  const isTest = (path: string): boolean => testPaths.has(path) || isTestFile(path);
  const isOutside = outsideMatcher(policy);
  const { files: all, tooLarge } = await readFiles(job, base, head, isTest);
  // Code outside is still read, since the gate's tests may follow a rename in it.
  const files = all.filter((file) => !file.isTest || testPaths.has(file.path));
  const isSkipped = (path: string): boolean => isOutside(path) || isListed(path);
  const [tests, code] = [files.filter((file) => file.isTest), files.filter((file) => !file.isTest)];

  const found = await findTargets(code, tests);
  const names = found.targets.map(({ name }) => name.slice(name.lastIndexOf('.') + 1));
  const otherTests = await filesThatName(
    job,
    head,
    names,
    (path) => isTest(path) && !testPaths.has(path) && !isOutside(path),
  );
  const nearby = [...otherTests, ...tests.flatMap(({ path, after }) => (after ? { path, bytes: after } : []))];
  const chores = new Set(code.filter((file) => isChore(file, nearby)).map(({ path }) => path));
  const targets = found.targets.filter(({ file }) => !isSkipped(file) && !chores.has(file));
  const unread = [...found.notTried, ...tooLarge].filter(({ path }) => !isSkipped(path) && !isTest(path));
  const followers = await testsThatOnlyFollow(tests, code);
  const title = targets.length > 0 ? await titleOf(job, base, head) : '';
  const fixTitle = saysItFixes(title) ? title : undefined;
  const inlineTests = withEditedInlineTests(code.filter(({ path }) => !isOutside(path)));
  return {
    base,
    head,
    files,
    tests,
    testSide,
    inlineTests,
    isTest,
    followers,
    otherTests,
    targets,
    moved: found.moved,
    unread,
    fixTitle,
    upkeep: upkeepIn(title),
  };
}

/** The changes that are to the tests rather than to the code. Their paths alone tell. */
export function testSideOf({ changes }: Base, policy: Policy): TreeChange[] {
  const [isTestFile, isHarness] = [pathMatcher(policy['test-files']), pathMatcher(HARNESS_FILES)];
  const isOutside = outsideMatcher(policy);
  // A harness in a folder above, such as a conftest.py, is loaded too.
  const isAbove = (path: string): boolean => isHarness(path) && isInside(policy.directory, posix.dirname(path));
  return changes
    .filter(({ path, status }) => isTestFile(path) || (status === 'added' && isHarness(path)))
    .filter(({ path }) => !isOutside(path) || isAbove(path));
}

/** Where there is no PR to have a title, the commits' subjects stand for it. */
async function titleOf({ repository, title }: Job, base: Base, head: string): Promise<string> {
  return title ?? leadingSubject((await listCommits(repository, head, base.commit)).map(({ message }) => message));
}

/** Whether the title's "fix" takes a run of the PR's tests on the base's code. With no new tests, that is the base's own run. */
export function titleNeedsRun(changes: Changes | undefined): boolean {
  return changes?.fixTitle !== undefined && changes.tests.length + changes.inlineTests.length > 0;
}
