/** Where and how a user's files are kept under `.git`. */

import { basename, join } from 'node:path';
import type { Repository } from '../git/repository.ts';
import { entryAt, mirrored } from '../os/files.ts';

export const SUFFIX = '.rescued';
/** The one folder that every test runner skips. `node --test` searches the rest of `.git`. */
export const UNSEARCHED = 'node_modules';

/** The folder that all worktrees share. git deletes a linked worktree's own `stateDir` along with the worktree. */
export function sharedDir({ commonDir }: Repository): string {
  return join(commonDir, 'receipt-check');
}

/** Tells this checkout's files from those of other worktrees in the shared folder. */
export function checkoutName({ gitDir, commonDir }: Pick<Repository, 'gitDir' | 'commonDir'>): string {
  return gitDir === commonDir ? 'main' : `worktree-${basename(gitDir)}`;
}

/**
 * The name under which no test runner finds `source`, a version of `path`. A plain file gets a suffix rather than a
 * place in `node_modules`, because some clean-up scripts delete every folder of that name.
 */
export function storedName(path: string, source?: string): string {
  // A name within a few bytes of the file system's limit has no room for the suffix.
  const takesSuffix = source && entryAt(source)?.isFile() && Buffer.byteLength(basename(path)) < 230;
  if (!takesSuffix) return `${UNSEARCHED}/${mirrored(path)}`;
  return mirrored(path.endsWith(SUFFIX) ? path : path + SUFFIX);
}
