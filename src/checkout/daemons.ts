import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { allGitDirs } from '../git/checkout.ts';
import type { Repository } from '../git/repository.ts';
import type { Children } from '../os/children.ts';
import { entryAt, isWritable, remove } from '../os/files.ts';
import type { Io } from '../os/io.ts';
import { isLocked } from '../os/lock.ts';

/** A run has this file beside its lock while it waits for the others, so that two never wait for each other. */
export const WAITING = 'waiting';
const MAX_WAIT_MS = 30_000;
const waitedOut = new WeakSet<Children>();

/**
 * Ends what our commands left running, and says if there was any. A run in another worktree may be using one of them,
 * such as a build daemon. So this waits for that run, and leaves them alive if it goes on for long.
 */
export async function endDaemons({ signal, log }: Io, repository: Repository, children: Children): Promise<boolean> {
  const isShared = (): boolean => isAnotherWorktreeBusy(repository) && children.alive().length > 0;
  if (!isShared()) return children.endAll(signal);
  if (waitedOut.has(children) || !isWritable(repository.gitDir)) return true;
  log.step('Waiting for a run in another worktree, which may be using a process that the tests left running');
  const flag = join(repository.stateDir, WAITING);
  writeFileSync(flag, '');
  for (const end = Date.now() + MAX_WAIT_MS; isShared() && !signal.aborted && Date.now() < end; ) await sleep(100);
  if (isShared()) {
    waitedOut.add(children);
    log.warn('That run is still going, so the process stays. If it is a server with your code loaded, run this again.');
  } else await children.endAll(signal);
  remove(flag);
  return true;
}

function isAnotherWorktreeBusy(repository: Repository): boolean {
  return allGitDirs(repository)
    .filter((gitDir) => gitDir !== repository.gitDir)
    .map((gitDir) => join(gitDir, 'receipt-check'))
    .some((stateDir) => isLocked(join(stateDir, 'lock')) && !entryAt(join(stateDir, WAITING)));
}
