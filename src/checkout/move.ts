import { basename, join } from 'node:path';
import { checkOut, keepCommit, type Position, submoduleCommits, writeFromIndex } from '../git/checkout.ts';
import { diffTrees } from '../git/objects.ts';
import { requireCommit } from '../git/remote.ts';
import type { Repository } from '../git/repository.ts';
import { type Snapshot, takeOwnSnapshot } from '../git/status.ts';
import { CannotCheck } from '../text/errors.ts';
import { isAt, openHome, wayBack } from './homes.ts';
import type { Home } from './journal.ts';
import { lastingLocks } from './refusal.ts';
import { makeRoom, type Room, type Tidiness } from './room.ts';
import type { Trip } from './trip.ts';

const ATTEMPTS = 3;

interface Manner {
  isHomeward: boolean;
  tidies: Tidiness;
  /** A snapshot from a moment ago, which saves taking another. */
  lastLook?: Snapshot | undefined;
}

/** Checks a commit out, and in each submodule the commit that it names. */
export async function moveOut(
  trip: Trip,
  commit: string,
  manner: Manner,
  home = trip.journal.entries.homes[0],
): Promise<void> {
  const repository = await openHome(trip.top, home);
  if (!repository) return;
  if (home.prefix) await requireCommit(repository, commit, `the submodule ${home.prefix}`);
  // A submodule that this commit leaves where it is need not leave its branch.
  const to = home.prefix && commit === home.commit ? await wayBack(repository, home) : { commit };
  await moveOne(trip, repository, home, to, manner);
  const below = trip.journal.entries.homes.filter(
    ({ prefix }) => prefix.startsWith(home.prefix) && prefix !== home.prefix,
  );
  const inner = new Map(below.map((each) => [each.prefix.slice(home.prefix.length, -1), each]));
  for (const [path, pinned] of await submoduleCommits(repository, commit, [...inner.keys()]))
    if (inner.has(path)) await moveOut(trip, pinned, { ...manner, lastLook: undefined }, inner.get(path));
}

/** Takes the repository and its submodules back to where they were. */
export async function moveHome(
  trip: Trip,
  manner: Omit<Manner, 'isHomeward'>,
  homes: readonly Home[] = trip.journal.entries.homes,
): Promise<void> {
  for (const home of homes) {
    const repository = await openHome(trip.top, home);
    const lastLook = home.prefix ? undefined : manner.lastLook;
    if (repository)
      await moveOne(trip, repository, home, await wayBack(repository, home), { ...manner, isHomeward: true, lastLook });
  }
  trip.journal.write({ isSwitching: false });
}

/** git refuses to check out if a file is saved after our snapshot. Another attempt takes a new snapshot. */
async function moveOne(trip: Trip, repository: Repository, home: Home, to: Position, manner: Manner): Promise<void> {
  const { isHomeward } = manner;
  // The run at a PR's head is the main one, so what it leaves stays, as it would without a switch.
  const tidies = trip.journal.purpose === 'head' ? 'nothing' : manner.tidies;
  const movedFiles: string[] = [];
  for (let attempt = 1; ; attempt++) {
    // There was no lock at the start, and our commands have ended, so one that stays is stale.
    for (const lock of await lastingLocks(repository)) trip.rescue.keep(lock, basename(lock), 'work');
    try {
      const now =
        (attempt === 1 && manner.lastLook) ||
        (await takeOwnSnapshot(repository, { listsIgnored: tidies === 'everything' }));
      await keepDetachedCommit(trip, repository, home, now);
      const differences = await diffTrees(repository, now.head, to.commit);
      return await attemptCheckout(trip, { repository, home, now, differences, isHomeward, tidies }, to, movedFiles);
    } catch (error) {
      if (!isHomeward) trip.io.signal.throwIfAborted();
      if (!(error instanceof CannotCheck) || attempt === ATTEMPTS) throw error;
    }
  }
}

/** `movedFiles` collects, over all attempts, the edited files that were moved away and that git must write again. */
async function attemptCheckout(trip: Trip, room: Room, to: Position, movedFiles: string[]): Promise<void> {
  const { io, journal, clock } = trip;
  const { repository, now, differences, isHomeward } = room;
  const files = differences.map(({ path }) => join(repository.root, path));
  clock.remember(files);
  journal.write({ isSwitching: true, visited: [...new Set([...journal.entries.visited, to.commit])] });
  movedFiles.push(...(await makeRoom(trip, room)));
  if (!isAt(to, now)) await checkOut(repository, to, { cwd: io.cwd, mustFinish: isHomeward });
  await writeFromIndex(repository, movedFiles);
  await clock.setApart(files);
}

/** A commit that someone made on our detached HEAD would be on no branch after the next checkout. */
async function keepDetachedCommit(
  { io, journal }: Trip,
  repository: Repository,
  home: Home,
  now: Snapshot,
): Promise<void> {
  if (now.branch || now.head === home.commit || journal.entries.visited.includes(now.head)) return;
  io.log.warn(`A commit was made while HEAD was detached. It is kept as ${await keepCommit(repository, now.head)}.`);
}
