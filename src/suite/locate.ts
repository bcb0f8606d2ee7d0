import { posix, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { TrackedFiles } from '../git/tracked.ts';
import type { Job } from '../job/job.ts';
import { pathFrom } from '../os/files.ts';
import type { Locate } from '../reports/failure.ts';
import { groupBy } from '../results/lists.ts';
import { memoized } from '../text/memoized.ts';

/** Finds the tracked file that a trace means: by its path from the command's directory, or by a unique ending. */
export function locator({ repository: { root }, policy }: Job, tracked: TrackedFiles): Locate {
  let byName: Map<string, string[]> | undefined;
  // Most traces pass through the same few files.
  return memoized((mentioned: string) => {
    const path = asPath(mentioned).replaceAll('\\', '/');
    const exact = [pathFrom(root, resolve(root, policy.directory, path)), path].find((each) => tracked.has(each));
    if (exact || path.startsWith('/')) return exact;
    byName ??= groupBy(tracked.paths(), (each) => posix.basename(each));
    const candidates = byName.get(posix.basename(path))?.filter((each) => each.endsWith(`/${path}`));
    return candidates?.length === 1 ? candidates[0] : undefined;
  });
}

function asPath(mentioned: string): string {
  try {
    return mentioned.startsWith('file:') ? fileURLToPath(mentioned) : mentioned;
  } catch {
    return mentioned;
  }
}
