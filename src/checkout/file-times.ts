import { utimesSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { entryAt, ifPresent } from '../os/files.ts';

/** File times come from a coarser clock than ours, which can lag by a tick. */
const CLOCK_SLACK_MS = 30;
/** The make that macOS ships compares the times of these files in whole seconds, and ignores their size. */
const BUILT_BY_MAKE = /\.(?:[chm]|cc|[ch]pp|cxx|mm|f90)$/i;
/** Python's bytecode cache, Bootsnap, OPcache, Mix and rebar3 compare these by size and whole seconds. */
const CACHED_BY_SECONDS = /\.(?:py|rb|php|exs?|[eh]rl)$/i;

/** Build tools detect a change by a file's time and size. This gives a new time to a version that they would miss. */
export class FileTimes {
  readonly #seen = new Set<string>();

  /** Call it before these files are replaced. */
  remember(files: readonly string[]): void {
    for (const file of files) this.#seen.add(cacheKeyOf(file));
  }

  /** Call it after they are replaced. It waits for the next second only if some file needs a new time. */
  async makeDistinct(files: readonly string[]): Promise<void> {
    const alike = files.filter((file) => entryAt(file)?.isFile() && this.#seen.has(cacheKeyOf(file)));
    if (alike.length === 0) return;
    await sleep(1000 - (Date.now() % 1000) + CLOCK_SLACK_MS);
    for (const file of alike) ifPresent(() => utimesSync(file, new Date(), new Date()));
  }
}

function cacheKeyOf(file: string): string {
  const { size, mtimeMs = 0 } = entryAt(file) ?? {};
  const second = Math.floor(mtimeMs / 1000);
  if (BUILT_BY_MAKE.test(file)) return `${second} ${file}`;
  // Other tools go by content or by the exact time, which is a whole second only on a file system that keeps no more.
  return `${CACHED_BY_SECONDS.test(file) ? second : mtimeMs} ${size} ${file}`;
}
