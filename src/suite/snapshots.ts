import { join } from 'node:path';
import { readIfPresent } from '../os/files.ts';

export const SNAPSHOT = /\.(?:snap|ambr)$/;
/** Where Jest, Vitest and syrupy start each snapshot of a file. */
const NEXT_ENTRY = /^(?=exports\[|# name: )/m;

/** Call it before a run. Afterwards it tells whether one of these files has gained snapshots, with none lost or rewritten. */
export function watchSnapshots(root: string, paths: readonly string[]): (path: string) => boolean {
  const entriesOf = (path: string): string[] | undefined => {
    const text = readIfPresent(join(root, path))?.toString();
    return text?.split(NEXT_ENTRY).map((entry) => entry.trim());
  };
  const atStart = new Map(paths.filter((path) => SNAPSHOT.test(path)).map((path) => [path, entriesOf(path)]));
  return (path) => {
    const before = atStart.get(path);
    if (!before) return false;
    const now = new Set(entriesOf(path));
    return now.size > before.length && before.every((entry) => now.has(entry));
  };
}
