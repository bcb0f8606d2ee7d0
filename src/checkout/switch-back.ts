/** Puts the checkout back, whether the runs passed, failed, were interrupted or were killed. Every step is safe to repeat. */

import { lookUp } from '../git/objects.ts';
import { hasItsBlobsBytes, isOnlyInIndex, type Snapshot, takeOwnSnapshot, takeSnapshot } from '../git/status.ts';
import { CannotCheck, explainError } from '../text/errors.ts';
import { checkOutStart } from './check-out.ts';
import { runSetup, type SwitchContext } from './context.ts';
import { endDaemons } from './daemons.ts';
import { inUseMatcher } from './in-use.ts';
import type { StartState } from './journal.ts';
import { nameOf, openRepositoryOf } from './start-state.ts';
import { sharedDir } from './storage.ts';

/** After a signal there are only seconds left, and the user's files are yet to be put back. */
const HURRIED_SETUP = { timeoutMs: 1000, graceMs: 0 };

interface Progress {
  /** False if HEAD never left, or the user has brought it back by hand. */
  isAway: boolean;
  /** Whether `setup` may have run for another commit. */
  needsSetup: boolean;
  /** A snapshot from a moment ago. */
  freshSnapshot?: Snapshot | undefined;
}

export async function switchBack(
  context: SwitchContext,
  { isAway, needsSetup, freshSnapshot }: Progress,
): Promise<void> {
  const { io, top, journal, children, backup, rescue } = context;
  const { visited, setup } = journal.entries;
  const [start, ...submodules] = journal.startStates;
  const withOwnIndex = journal.startStates.filter(({ hasOwnIndex }) => hasOwnIndex);
  try {
    if (isAway) io.log.step(`Switching back to ${nameOf(start)}`);
    const mayHaveWritten = await endDaemons(io, top, children);
    if (isAway)
      await checkOutStart(context, { cleans: 'everything', freshSnapshot: mayHaveWritten ? undefined : freshSnapshot });
    // A user who checked their branch out by hand may have gone on working, but probably left the submodules as they were.
    else if (visited.length > 0) await checkOutStart(context, { cleans: 'nothing' }, submodules);
    // `setup` runs before the backup is restored, since it may overwrite the same files.
    if (setup && needsSetup) {
      await setUpAgain(context);
      if (isAway) await checkOutStart(context, { cleans: 'changes' });
    }
    for (const each of withOwnIndex) await rescueStaged(context, each);
    await restoreFiles(context);
    for (const each of withOwnIndex) await restoreIndex(context, each);
    backup.close();
    journal.close();
    rescue.expire();
  } catch (error) {
    throw new CannotCheck(
      `Could not switch back to ${nameOf(start)}. Nothing is lost: your files are in ${sharedDir(top)}. Mend the cause, and the next run puts everything back.\n${explainError(error)}`,
    );
  } finally {
    rescue.report(io.log);
  }
}

async function setUpAgain(context: SwitchContext): Promise<void> {
  const { signal, log } = context.io;
  const options = signal.aborted ? { ...HURRIED_SETUP, signal: new AbortController().signal } : {};
  const failure = await runSetup(context, options).catch((error) => {
    if (!signal.aborted) throw error;
    return 'the setup command was interrupted';
  });
  if (failure) log.warn(`After switching back, ${failure}. Run it yourself.`);
}

async function restoreFiles(context: SwitchContext): Promise<void> {
  const { top, journal, backup, isAfterKill } = context;
  const isInUse = inUseMatcher(context);
  // No tracked file is involved, so there is no need to ask git.
  if (!isAfterKill && journal.entries.backedUp.every(({ kind, how }) => kind === 'output' || how === 'guarded'))
    return backup.restore((_path, kind) => kind, isInUse);
  const { changes, tracked } = await takeSnapshot(top);
  const edited = new Set(changes.filter((change) => !hasItsBlobsBytes(top, change)).map(({ path }) => path));
  backup.restore((path, kind) => {
    if (tracked.has(path) && !edited.has(path)) return 'checked-out';
    return isAfterKill ? 'work' : kind;
  }, isInUse);
}

/** The old index is about to replace this one, which may by now hold the only copy of something. */
async function rescueStaged({ top, backup }: SwitchContext, start: StartState): Promise<void> {
  const repository = await openRepositoryOf(top, start);
  if (!repository) return;
  const { changes } = await takeOwnSnapshot(repository, { listsIgnored: false });
  const paths = changes.filter(isOnlyInIndex).map(({ path }) => path);
  await backup.rescueStagedSince(repository, start, paths);
}

/** An index is only good for its own commit. On a branch that has moved on, it would undo the new commits. */
async function restoreIndex({ top, backup }: SwitchContext, start: StartState): Promise<void> {
  const repository = await openRepositoryOf(top, start);
  if (repository && (await lookUp(repository, 'HEAD', 'commit')) === start.commit)
    backup.restoreIndex(repository, start);
  else backup.rescueSavedIndex(start);
}
