import { readdirSync, readlinkSync } from 'node:fs';
import { processIds } from '../os/children.ts';
import { entryBelow, pathFrom } from '../os/files.ts';
import type { SwitchContext } from './context.ts';
import { PathSet } from './path-set.ts';

/** Tells whether a running program, such as a database server, uses a local file or the ignored folder that it is in. */
export function inUseMatcher({ top: { root }, journal, isAfterKill }: SwitchContext): (path: string) => boolean {
  // Only Linux lists open files, and after a kill the user may have worked for days. Then any file that exists counts.
  const exists = (path: string): boolean => entryBelow(root, path) !== undefined;
  if (isAfterKill || process.platform !== 'linux') return exists;
  const findUsed = (): PathSet => {
    const openOnMachine = processIds().flatMap(openPaths);
    const open = new PathSet(openOnMachine.map((path) => pathFrom(root, path)));
    return new PathSet(journal.startStates.flatMap(({ present }) => present).filter((path) => open.has(path)));
  };
  let used: PathSet | undefined;
  return (path) => {
    // Someone may be at work in the checkout that a link leads to.
    if (path.startsWith('../')) return exists(path);
    used ??= findUsed();
    return used.covers(path);
  };
}

function openPaths(pid: number): string[] {
  const links = ['cwd', ...unlessGone(() => readdirSync(`/proc/${pid}/fd`)).map((descriptor) => `fd/${descriptor}`)];
  return links
    .flatMap((link) => unlessGone(() => [readlinkSync(`/proc/${pid}/${link}`)]))
    .filter((path) => path[0] === '/');
}

function unlessGone(read: () => string[]): string[] {
  try {
    return read();
  } catch {
    // The process has ended, or is another user's.
    return [];
  }
}
