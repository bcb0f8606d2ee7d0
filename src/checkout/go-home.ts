/** The way back, whether the trip ended well, failed, was interrupted or was killed. Every step can be made twice. */

import { lookUp } from '../git/objects.ts';
import { hasItsBlobsBytes, isOnlyInIndex, type Snapshot, takeOwnSnapshot, takeSnapshot } from '../git/status.ts';
import { entryBelow } from '../os/files.ts';
import { CannotCheck, explainError } from '../text/errors.ts';
import { endDaemons } from './daemons.ts';
import { nameOf, openHome } from './homes.ts';
import { inUseMatcher } from './in-use.ts';
import type { Home } from './journal.ts';
import { moveHome } from './move.ts';
import { sharedDir } from './storage.ts';
import { runSetup, type Trip } from './trip.ts';

/** After a signal there are only seconds left, and the user's files are yet to be put back. */
const HURRIED_SETUP = { timeoutMs: 1000, graceMs: 0 };

interface Whereabouts {
  /** False if HEAD never left, or the user has brought it back by hand. */
  isAway: boolean;
  /** Whether `setup` may have run for another commit. */
  needsSetup: boolean;
  /** A snapshot from a moment ago. */
  lastLook?: Snapshot | undefined;
}

export async function goHome(trip: Trip, { isAway, needsSetup, lastLook }: Whereabouts): Promise<void> {
  const { io, top, journal, children, backup, rescue } = trip;
  const { homes, visited, setup } = journal.entries;
  const [home, ...submodules] = homes;
  try {
    if (isAway) io.log.step(`Switching back to ${nameOf(home)}`);
    const mayHaveWritten = await endDaemons(io, top, children);
    if (isAway) await moveHome(trip, { tidies: 'everything', lastLook: mayHaveWritten ? undefined : lastLook });
    // Someone who came back by hand may have gone on working, but has probably left the submodules behind.
    else if (visited.length > 0) await moveHome(trip, { tidies: 'nothing' }, submodules);
    // Before the backup, since `setup` may rebuild what is in it.
    if (setup && needsSetup) {
      await setUpAgain(trip);
      if (isAway) await moveHome(trip, { tidies: 'changes' });
    }
    for (const each of homes.filter(({ hasOwnIndex }) => hasOwnIndex)) await rescueStaged(trip, each);
    await restoreFiles(trip);
    for (const each of homes.filter(({ hasOwnIndex }) => hasOwnIndex)) await restoreIndex(trip, each);
    backup.close();
    journal.close();
    rescue.expire();
  } catch (error) {
    throw new CannotCheck(
      `Could not switch back to ${nameOf(home)}. Nothing is lost: your files are in ${sharedDir(top)}. Mend the cause, and the next run puts everything back.\n${explainError(error)}`,
    );
  } finally {
    rescue.report(io.log);
  }
}

async function setUpAgain(trip: Trip): Promise<void> {
  const { signal, log } = trip.io;
  const options = signal.aborted ? { ...HURRIED_SETUP, signal: new AbortController().signal } : {};
  const failure = await runSetup(trip, options).catch((error) => {
    if (!signal.aborted) throw error;
    return 'the setup command was interrupted';
  });
  if (failure) log.warn(`After switching back, ${failure}. Run it yourself.`);
}

async function restoreFiles({ top, journal, backup, isAfterKill }: Trip): Promise<void> {
  const { homes, backedUp } = journal.entries;
  let matcher: ((path: string) => boolean) | undefined;
  // After a kill, the user may have worked on a local file for days. One that is simply gone can always come back.
  const isInUse = (path: string): boolean => {
    if (isAfterKill || process.platform !== 'linux') return entryBelow(top.root, path) !== undefined;
    matcher ??= inUseMatcher(
      top.root,
      homes.flatMap(({ present }) => present),
    );
    return matcher(path);
  };
  // What stands in the place of output is output, whoever wrote it, so git need not be asked.
  if (!isAfterKill && backedUp.every(({ kind, how }) => kind === 'output' || how === 'guarded'))
    return backup.restore((_path, kind) => kind, isInUse);
  const { changes, tracked } = await takeSnapshot(top);
  const edited = new Set(changes.filter((change) => !hasItsBlobsBytes(top, change)).map(({ path }) => path));
  backup.restore((path, kind) => {
    if (tracked.has(path) && !edited.has(path)) return 'checked-out';
    return isAfterKill ? 'work' : kind;
  }, isInUse);
}

/** The old index is about to replace this one, which may by now hold the only copy of something. */
async function rescueStaged({ top, backup }: Trip, home: Home): Promise<void> {
  const repository = await openHome(top, home);
  if (!repository) return;
  const { changes } = await takeOwnSnapshot(repository, { listsIgnored: false });
  const paths = changes.filter(isOnlyInIndex).map(({ path }) => path);
  await backup.rescueStagedSince(repository, home, paths);
}

/** An index is only good for its own commit. On a branch that has moved on, it would undo the new commits. */
async function restoreIndex({ top, backup }: Trip, home: Home): Promise<void> {
  const repository = await openHome(top, home);
  if (repository && (await lookUp(repository, 'HEAD', 'commit')) === home.commit) backup.restoreIndex(repository, home);
  else backup.giveUpIndex(home);
}
