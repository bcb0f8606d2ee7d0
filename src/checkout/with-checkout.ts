import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Repository } from '../git/repository.ts';
import { sha256Of } from '../os/digest.ts';
import { ifPresent, isWriteDenied, remove } from '../os/files.ts';
import type { Io } from '../os/io.ts';
import { takeLock } from '../os/lock.ts';
import { WAITING } from './daemons.ts';
import { Journal, PURPOSES } from './journal.ts';
import { recover } from './recover.ts';
import { Rescue, unlessDenied } from './rescue.ts';

/** Runs `work` as the only run in this checkout, after putting back whatever a killed run left. */
export async function withCheckout<T>(io: Io, repository: Repository, work: () => Promise<T>): Promise<T> {
  const release = lock(repository);
  try {
    unlessDenied(() => remove(join(repository.stateDir, WAITING)));
    for (const purpose of PURPOSES) {
      const journal = Journal.find(repository, purpose);
      if (journal) await recover(io, repository, journal);
    }
    const rescue = new Rescue(repository);
    // A run in another worktree may be adopting the same files.
    unlessDenied(() => ifPresent(() => rescue.adoptOrphans()));
    rescue.report(io.log, 'To keep what an earlier run set aside');
    const result = await work();
    io.signal.throwIfAborted();
    return result;
  } finally {
    release();
  }
}

function lock({ stateDir, root }: Repository): () => void {
  try {
    return takeLock(join(stateDir, 'lock'));
  } catch (error) {
    // Some agents' sandboxes let the working tree be written but not .git.
    if (!isWriteDenied(error)) throw error;
    return takeLock(join(tmpdir(), `receipt-check-${sha256Of(root).slice(0, 16)}.lock`));
  }
}
