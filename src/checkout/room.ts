/** Clears the way for one checkout. What is the user's goes to the backup, and all else that must go is rescued. */

import { join } from 'node:path';
import { clearFlags, linkedWorktrees, unstage } from '../git/checkout.ts';
import type { TreeChange } from '../git/objects.ts';
import type { Repository } from '../git/repository.ts';
import { type Change, hasItsBlobsBytes, isOnlyInIndex, isStaged, type Snapshot } from '../git/status.ts';
import { entryAt } from '../os/files.ts';
import { Belongings } from './belongings.ts';
import type { Home } from './journal.ts';
import { isGenerated } from './local-files.ts';
import { obstaclesTo } from './obstacles.ts';
import { PathSet } from './path-set.ts';
import { makeWritable } from './rescue.ts';
import type { Trip } from './trip.ts';

/** What else goes, though it is not in the way: nothing, what makes the tree dirty, or new ignored files too. */
export type Tidiness = 'nothing' | 'changes' | 'everything';

/** One repository, about to be switched. */
export interface Room {
  repository: Repository;
  home: Home;
  now: Snapshot;
  /** What the checkout will change. */
  differences: readonly TreeChange[];
  isHomeward: boolean;
  tidies: Tidiness;
}

/** Gives the tracked files that git must write again after the checkout. */
export async function makeRoom(trip: Trip, room: Room): Promise<string[]> {
  const { repository, home, now, differences, isHomeward, tidies } = room;
  const mine = new Belongings(home, trip.backup);
  const switched = new PathSet(pathsOf(differences));
  const edits = now.changes
    .filter((change) => change.code !== '??' && (!change.inSubmodule || isStaged(change)))
    .filter(({ path }) => switched.touches(path) || (tidies !== 'nothing' && !mine.isOwnEdit(path)));
  const editedFiles = edits.filter(({ inSubmodule }) => !inSubmodule);
  const obstacles = obstaclesTo(repository.root, now.tracked, differences);

  // A staged version may exist nowhere else. The user's own are in the backup already.
  const onlyStaged = edits.filter((edit) => isOnlyInIndex(edit) && !mine.isOwnEdit(edit.path));
  await trip.backup.rescueStaged(repository, home, pathsOf(onlyStaged));
  await clearFlags(repository, flagsInTheWay(room, switched, edits));

  if (!isHomeward) backUpOwnFiles(trip, mine, pathsOf(editedFiles), obstacles);
  // The files that were just backed up are gone, and rescuing skips a path with nothing at it.
  for (const edit of editedFiles)
    trip.rescue.take(mine.fromTop(edit.path), hasItsBlobsBytes(repository, edit) ? 'output' : 'work');
  for (const path of obstacles) rescueUntracked(trip, mine, path);
  if (tidies !== 'nothing') rescueLeftovers(trip, room, mine);

  await unstage(repository, pathsOf(edits.filter(isStaged)));
  for (const { path } of differences) makeWritable(repository.root, path);
  return pathsOf(editedFiles);
}

function backUpOwnFiles({ backup }: Trip, mine: Belongings, edited: string[], obstacles: string[]): void {
  const own = [...edited.filter((path) => mine.isOwnEdit(path)), ...obstacles.filter((path) => mine.isOwnFile(path))];
  const paths = own.map((path) => mine.fromTop(path));
  backup.add(paths, 'moved', 'work');
}

/** Moves away the files that one run created, so that they do not reach the next. */
function rescueLeftovers(trip: Trip, room: Room, mine: Belongings): void {
  const { repository, now, tidies } = room;
  // A worktree that was added meanwhile has someone at work in it.
  const worktrees = new PathSet(linkedWorktrees(repository));
  const isLeftover = (path: string): boolean =>
    !path.startsWith('.receipt') && mine.isNew(path) && !worktrees.touches(path.replace(/\/$/, ''));
  const untracked = pathsOf(now.changes.filter(({ code }) => code === '??'));
  const ignored = tidies === 'everything' ? now.ignored : [];
  for (const path of untracked.filter(isLeftover)) rescueUntracked(trip, mine, path);
  for (const path of ignored.filter(isLeftover))
    rescueUntracked(trip, mine, path, isGenerated(join(repository.root, path)));
  for (const path of strandedSubmodules(room).filter(isLeftover)) rescueUntracked(trip, mine, path, true);
}

function rescueUntracked({ rescue, isAfterKill }: Trip, mine: Belongings, path: string, isRemakable = false): void {
  const isOutput = !isAfterKill && (isRemakable || mine.isOutput(path));
  rescue.take(mine.fromTop(path), isOutput ? 'output' : 'work');
}

/** git will not write a file under assume-unchanged or skip-worktree. One that a sparse checkout leaves out stays out. */
function flagsInTheWay({ repository, now }: Room, switched: PathSet, edits: readonly Change[]): string[] {
  const edited = new Set(pathsOf(edits));
  return pathsOf(now.tracked.flagged()).filter(
    (path) => edited.has(path) || (switched.covers(path) && entryAt(join(repository.root, path))),
  );
}

/** git leaves a submodule's files behind when the next commit has no such submodule. */
function strandedSubmodules({ repository, differences }: Room): string[] {
  const deleted = differences.filter(({ status, isSubmodule }) => status === 'deleted' && isSubmodule);
  return pathsOf(deleted).filter((path) => entryAt(join(repository.root, path, '.git')));
}

function pathsOf(items: readonly { path: string }[]): string[] {
  return items.map(({ path }) => path);
}
