/** Moves away whatever would block one `git checkout`. The user's files go to the backup, and the rest is rescued. */

import { join } from 'node:path';
import { isEvidencePath } from '../evidence/paths.ts';
import { clearFlags, linkedWorktrees, unstage } from '../git/checkout.ts';
import type { TreeChange } from '../git/objects.ts';
import type { Repository } from '../git/repository.ts';
import { type Change, hasItsBlobsBytes, isOnlyInIndex, isStaged, type Snapshot } from '../git/status.ts';
import { entryAt } from '../os/files.ts';
import type { SwitchContext } from './context.ts';
import type { StartState } from './journal.ts';
import { isGenerated } from './local-files.ts';
import { obstaclesTo } from './obstacles.ts';
import { Ownership } from './ownership.ts';
import { PathSet } from './path-set.ts';
import { makeWritable } from './rescue.ts';

/** What is moved away even if it blocks nothing: no file, new changes to the tree, or new ignored files too. */
export type CleanLevel = 'nothing' | 'changes' | 'everything';

/** One repository, about to be switched. */
export interface CheckoutStep {
  repository: Repository;
  start: StartState;
  now: Snapshot;
  /** What the checkout will change. */
  differences: readonly TreeChange[];
  isSwitchingBack: boolean;
  cleans: CleanLevel;
}

/** Gives the tracked files that git must write again after the checkout. */
export async function prepareCheckout(context: SwitchContext, step: CheckoutStep): Promise<string[]> {
  const { repository, start, now, differences, isSwitchingBack, cleans } = step;
  const ownership = new Ownership(start, context.backup);
  const switched = new PathSet(pathsOf(differences));
  const edits = now.changes
    .filter((change) => change.code !== '??' && (!change.inSubmodule || isStaged(change)))
    .filter(({ path }) => switched.touches(path) || (cleans !== 'nothing' && !ownership.isOwnEdit(path)));
  const editedFiles = edits.filter(({ inSubmodule }) => !inSubmodule);
  const obstacles = obstaclesTo(repository.root, now.tracked, differences);

  // A staged version may exist nowhere else. The user's own are in the backup already.
  const onlyStaged = edits.filter((edit) => isOnlyInIndex(edit) && !ownership.isOwnEdit(edit.path));
  await context.backup.rescueStaged(repository, start, pathsOf(onlyStaged));
  await clearFlags(repository, flagsInTheWay(step, switched, edits));

  if (!isSwitchingBack) backUpOwnFiles(context, ownership, pathsOf(editedFiles), obstacles);
  // The files that were just backed up are gone, and rescuing skips a path with nothing at it.
  for (const edit of editedFiles)
    context.rescue.take(ownership.fromTop(edit.path), hasItsBlobsBytes(repository, edit) ? 'output' : 'work');
  for (const path of obstacles) rescueUntracked(context, ownership, path);
  if (cleans !== 'nothing') rescueLeftovers(context, step, ownership);

  await unstage(repository, pathsOf(edits.filter(isStaged)));
  for (const { path } of differences) makeWritable(repository.root, path);
  return pathsOf(editedFiles);
}

function backUpOwnFiles({ backup }: SwitchContext, ownership: Ownership, edited: string[], obstacles: string[]): void {
  const own = [
    ...edited.filter((path) => ownership.isOwnEdit(path)),
    ...obstacles.filter((path) => ownership.isOwnFile(path)),
  ];
  const paths = own.map((path) => ownership.fromTop(path));
  backup.add(paths, 'moved', 'work');
}

/** Moves away the files that one run created, so that they do not reach the next. */
function rescueLeftovers(context: SwitchContext, step: CheckoutStep, ownership: Ownership): void {
  const { repository, now, cleans } = step;
  // A worktree that was added meanwhile is someone's work, and no leftover of a run.
  const worktrees = new PathSet(linkedWorktrees(repository));
  const isLeftover = (path: string): boolean =>
    !isEvidencePath(path) && ownership.isNew(path) && !worktrees.touches(path.replace(/\/$/, ''));
  const untracked = pathsOf(now.changes.filter(({ code }) => code === '??'));
  const ignored = cleans === 'everything' ? now.ignored : [];
  for (const path of untracked.filter(isLeftover)) rescueUntracked(context, ownership, path);
  for (const path of ignored.filter(isLeftover))
    rescueUntracked(context, ownership, path, isGenerated(join(repository.root, path)));
  for (const path of strandedSubmodules(step).filter(isLeftover)) rescueUntracked(context, ownership, path, true);
}

function rescueUntracked(
  { rescue, isAfterKill }: SwitchContext,
  ownership: Ownership,
  path: string,
  isRemakable = false,
): void {
  const isOutput = !isAfterKill && (isRemakable || ownership.isOutput(path));
  rescue.take(ownership.fromTop(path), isOutput ? 'output' : 'work');
}

/** git will not write a file under assume-unchanged or skip-worktree. One that a sparse checkout leaves out stays out. */
function flagsInTheWay({ repository, now }: CheckoutStep, switched: PathSet, edits: readonly Change[]): string[] {
  const edited = new Set(pathsOf(edits));
  return pathsOf(now.tracked.flagged()).filter(
    (path) => edited.has(path) || (switched.covers(path) && entryAt(join(repository.root, path))),
  );
}

/** git leaves a submodule's files behind when the next commit has no such submodule. */
function strandedSubmodules({ repository, differences }: CheckoutStep): string[] {
  const deleted = differences.filter(({ status, isSubmodule }) => status === 'deleted' && isSubmodule);
  return pathsOf(deleted).filter((path) => entryAt(join(repository.root, path, '.git')));
}

function pathsOf(items: readonly { path: string }[]): string[] {
  return items.map(({ path }) => path);
}
