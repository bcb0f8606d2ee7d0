import { chmodSync, mkdirSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { writeFromIndex } from '../git/checkout.ts';
import type { Repository } from '../git/repository.ts';
import { digestFile, sha256Of } from '../os/digest.ts';
import { copy, entryAt, entryBelow, firstNonFolder, ifPresent, move, remove } from '../os/files.ts';
import type { BackedUp, Journal, StartState } from './journal.ts';
import { type Kind, makeWritable, type Rescue } from './rescue.ts';
import { checkoutName, sharedDir, storedName, UNSEARCHED } from './storage.ts';

/** What stands in the place of a file that is to be put back. It may be just what git checked out. */
type Occupant = Kind | 'checked-out';

/** Keeps the user's files safe while other commits are checked out. A file is in the backup whole or not at all. */
export class Backup {
  readonly #root: string;
  readonly #folder: string;
  readonly #oldFolder: string;
  /** Holds the copies of staged files. */
  readonly #staged: string;
  readonly #journal: Journal;
  readonly #rescue: Rescue;

  constructor(repository: Repository, journal: Journal, rescue: Rescue) {
    this.#root = repository.root;
    this.#journal = journal;
    this.#rescue = rescue;
    this.#oldFolder = join(repository.stateDir, `${journal.purpose}-backup`);
    this.#folder = join(sharedDir(repository), 'backups', checkoutName(repository), journal.purpose);
    this.#staged = join(this.#folder, UNSEARCHED);
  }

  /** A backup with no journal is from a run whose journal was deleted by hand. It may still hold someone's files. */
  start(): void {
    for (const folder of [this.#oldFolder, this.#folder]) this.#rescue.keepContents(folder, 'backup/');
    mkdirSync(this.#folder, { recursive: true });
    // A file may have been protected only by the permissions of its folder.
    chmodSync(this.#folder, 0o700);
  }

  /** Call it before finishing a killed run's work. Earlier releases kept the backup beside the journal. */
  resume(): void {
    if (entryAt(this.#oldFolder) && !entryAt(this.#folder)) move(this.#oldFolder, this.#folder);
    if (entryAt(join(this.#folder, 'staged'))) move(join(this.#folder, 'staged'), join(this.#staged, 'staged'));
  }

  add(paths: readonly string[], how: Exclude<BackedUp['how'], 'absent'>, kind: Kind): void {
    if (paths.length === 0) return;
    const earlier = this.#journal.entries.backedUp;
    const added = paths.map((path): BackedUp => {
      const storedAs = storedName(path, resolve(this.#root, path));
      // A local file that vanished since it was listed was a temporary one, and not one that the user deleted.
      return { path, kind, storedAs, how: how === 'guarded' || entryBelow(this.#root, path) ? how : 'absent' };
    });
    this.#journal.write({ backedUp: [...earlier, ...added] });
    for (const [index, entry] of added.entries()) {
      const [source, slot] = [resolve(this.#root, entry.path), this.#slot(earlier.length + index, entry)];
      if (!entryBelow(this.#root, entry.path)) continue;
      if (how === 'moved' || how === 'unlinked') move(source, slot);
      else ifPresent(() => copyWhole(source, slot));
    }
  }

  /** Keeps a repository's index, and its staged files as files, in case the index cannot be put back. */
  async addIndex(repository: Repository, { prefix }: StartState, staged: readonly string[]): Promise<void> {
    await writeFromIndex(repository, staged, join(this.#staged, 'staged', prefix));
    copyWhole(join(repository.gitDir, 'index'), this.#indexOf(prefix));
  }

  /** Rescues the index's version of each of these files, unless it is the one that was staged at the start. */
  async rescueStagedSince(repository: Repository, { prefix }: StartState, paths: readonly string[]): Promise<void> {
    const [before, now] = [join(this.#staged, 'staged', prefix), join(this.#staged, 'staged-since', prefix)];
    remove(now);
    await writeFromIndex(repository, paths, now);
    for (const path of paths)
      if (entryAt(join(now, path)) && !isSameFile(join(now, path), join(before, path)))
        this.#rescue.keep(join(now, path), `staged/${prefix}${path}`, 'work');
  }

  /** Rescues the index's version of each of these files. */
  async rescueStaged(repository: Repository, { prefix }: StartState, paths: readonly string[]): Promise<void> {
    const copies = join(this.#staged, 'unsaved');
    await writeFromIndex(repository, paths, copies);
    this.#rescue.keepContents(copies, `staged/${prefix}`);
  }

  restoreIndex({ gitDir }: Repository, { prefix }: StartState): void {
    if (entryAt(this.#indexOf(prefix))) move(this.#indexOf(prefix), join(gitDir, 'index'));
  }

  /** For an index that cannot be put back: what was staged is rescued as files. */
  rescueSavedIndex({ prefix }: StartState): void {
    this.#rescue.keepContents(join(this.#staged, 'staged', prefix), `staged/${prefix}`);
  }

  /** The files that are no longer in the working tree. The journal alone cannot say, since it is written before the move. */
  movedAway(): BackedUp[] {
    return this.#newestFirst().filter(({ how, slot }) => how === 'absent' || (how === 'moved' && entryAt(slot)));
  }

  /** Copies the main run's output back into the working tree, so that a build can be incremental. */
  copyOutputBack(): void {
    for (const { slot, path, how, kind } of this.#newestFirst())
      if (how === 'moved' && kind === 'output' && this.#isFree(path)) copy(slot, resolve(this.#root, path));
  }

  /** Puts the files back, the earliest version of each last. A local file that a program has open is not replaced. */
  restore(identify: (path: string, kind: Kind) => Occupant, isInUse: (path: string) => boolean): void {
    const restored = new Set<string>();
    for (const entry of this.#newestFirst()) {
      const { slot, path, how, kind } = entry;
      if (how !== 'absent' && !entryAt(slot)) continue;
      const place = resolve(this.#root, path);
      // A file or a link may stand where one of its folders was.
      const occupant = firstNonFolder(this.#root, path) ?? path;
      if (occupant === path && isSameFile(place, slot)) continue;
      if (how === 'guarded' && isInUse(path)) {
        if (!hasOnlyGrown(slot, place)) this.#rescue.keep(slot, `before-the-run/${path}`, 'work');
        continue;
      }
      this.#clearPlace(entry, occupant, restored.has(occupant) ? kind : identify(occupant, kind));
      if (how !== 'absent') move(slot, place);
      restored.add(path);
    }
  }

  #clearPlace({ slot, path, how }: BackedUp & { slot: string }, occupant: string, found: Occupant): void {
    const place = resolve(this.#root, path);
    makeWritable(this.#root, path);
    if (occupant === path) {
      const isEmptyFolder = entryAt(place)?.isDirectory() && readdirSync(place).length === 0;
      // We made the copy that stands in for a link, and one of dependencies is too large to keep.
      const isOurCopy =
        how === 'unlinked' && (found === 'output' || isSameFile(place, resolve(dirname(place), readlinkSync(slot))));
      if (isEmptyFolder || isOurCopy) remove(place);
    }
    // A file that the user had deleted is deleted again only if git brought it back.
    if (how !== 'absent' || (found === 'checked-out' && occupant === path))
      this.#rescue.take(occupant, found === 'checked-out' ? 'output' : found);
  }

  /** Deletes the backup. By now it holds only copies of files that are back in place. */
  close(): void {
    remove(this.#folder);
  }

  /** For a checkout that the user has taken over: a file goes back only if its place is free, and the rest is rescued. */
  restoreWhereFree(): void {
    for (const { slot, path } of this.#newestFirst().reverse()) {
      const place = resolve(this.#root, path);
      if (!entryAt(slot) || isSameFile(place, slot)) continue;
      if (this.#isFree(path)) move(slot, place);
      else this.#rescue.keep(slot, path, 'work');
    }
    this.rescueSavedIndex(this.#journal.startStates[0]);
    this.close();
  }

  #isFree(path: string): boolean {
    return !entryAt(resolve(this.#root, firstNonFolder(this.#root, path) ?? path));
  }

  #newestFirst(): (BackedUp & { slot: string })[] {
    return this.#journal.entries.backedUp
      .map((entry, index) => ({ ...entry, slot: this.#slot(index, entry) }))
      .reverse();
  }

  /** Each has a folder of its own, since one path may be backed up twice, or be inside another. */
  #slot(index: number, { path, storedAs = basename(path) }: BackedUp): string {
    return join(this.#folder, String(index), storedAs);
  }

  #indexOf(prefix: string): string {
    return join(this.#folder, `index-${sha256Of(prefix).slice(0, 16)}`);
  }
}

function copyWhole(source: string, target: string): void {
  copy(source, `${target}.partial`);
  move(`${target}.partial`, target);
}

/** Whether the file was only appended to, as a log is. Its earlier version is then not worth keeping. */
function hasOnlyGrown(earlier: string, later: string): boolean {
  const stats = entryAt(later);
  if (!stats?.isFile() || stats.size > 2 ** 26) return false;
  const start = readFileSync(earlier);
  return readFileSync(later).subarray(0, start.length).equals(start);
}

function isSameFile(a: string, b: string): boolean {
  const [first, second] = [entryAt(a), entryAt(b)];
  if (!first || !second || first.mode !== second.mode || first.size !== second.size) return false;
  if (first.isSymbolicLink()) return readlinkSync(a) === readlinkSync(b);
  return first.isFile() && digestFile(a)?.sha256 === digestFile(b)?.sha256;
}
