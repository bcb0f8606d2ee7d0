import { readdirSync, readlinkSync } from 'node:fs';
import { processIds } from '../os/children.ts';
import { pathFrom } from '../os/files.ts';
import { PathSet } from './path-set.ts';

/**
 * Tells whether a running program, such as a database server, uses a local file or the ignored folder that it is in.
 * It works on Linux only.
 */
export function inUseMatcher(root: string, localPaths: readonly string[]): (path: string) => boolean {
  const open = new PathSet(
    processIds()
      .flatMap(openPaths)
      .map((path) => pathFrom(root, path)),
  );
  const used = new PathSet(localPaths.filter((path) => open.has(path)));
  return (path) => used.covers(path);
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
