/** Before touching anything, we refuse a checkout whose state could not be put back, and say why. */

import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { lookUp } from '../git/objects.ts';
import type { Repository } from '../git/repository.ts';
import type { Snapshot } from '../git/status.ts';
import { entryAt, isWritable } from '../os/files.ts';
import { CannotCheck } from '../text/errors.ts';
import { readOnlyFolders } from './rescue.ts';

export class Refusal extends CannotCheck {
  constructor(reason: string) {
    super(`No other commit can be checked out: ${reason}.`);
  }
}

/** Each marks an unfinished git operation, which `git checkout` would silently end. */
const OPERATION_FILES = {
  MERGE_HEAD: 'merge',
  SQUASH_MSG: 'squash merge',
  CHERRY_PICK_HEAD: 'cherry-pick',
  REVERT_HEAD: 'revert',
};
const LOCKS = ['index.lock', 'HEAD.lock'];

/** `paths` are those that the switches will write, from the root of this repository. */
export async function refuseToLeave(
  repository: Repository,
  { changes }: Snapshot,
  paths: readonly string[],
): Promise<void> {
  const { root, gitDir } = repository;
  await refuseDuringGitOperation(repository);
  if (!isWritable(gitDir)) throw new Refusal(`${gitDir} cannot be written to. Run this where it can`);
  const conflict = changes.find(({ code }) => /U|AA|DD/.test(code));
  if (conflict) throw new Refusal(`${conflict.path} has a conflict that is not resolved. Resolve it`);
  const [readOnly] = paths.flatMap((path) => readOnlyFolders(root, path));
  if (readOnly)
    throw new Refusal(
      `${join(root, readOnly)} is read-only, and a switch of commit has to write there. Make it writable`,
    );
  await refuseIfLocked(repository);
}

export async function refuseIfLocked(repository: Repository): Promise<void> {
  const [lock] = await waitForLocks(repository);
  if (lock)
    throw new Refusal(`${lock} exists, so another git may be at work. Wait for it, or delete the file if none is`);
}

export async function refuseDuringGitOperation(repository: Repository): Promise<void> {
  const { root, gitDir } = repository;
  for (const [name, action] of Object.entries(OPERATION_FILES)) {
    const isThere =
      entryAt(join(gitDir, name)) || (entryAt(join(gitDir, 'reftable')) && (await lookUp(repository, name, 'commit')));
    if (isThere)
      throw new Refusal(`a ${action} is under way in ${root}, and a switch of commit would end it. Finish or abort it`);
  }
}

/** Waits for git's lock files to go, since an editor may hold one for a moment. Gives those that stay. */
export async function waitForLocks({ gitDir, signal }: Repository): Promise<string[]> {
  const held = (): string[] => LOCKS.map((name) => join(gitDir, name)).filter((path) => entryAt(path));
  // After a signal there are only seconds left.
  for (let waited = 0; held().length > 0 && waited < (signal?.aborted ? 500 : 5000); waited += 50) await sleep(50);
  return held();
}
