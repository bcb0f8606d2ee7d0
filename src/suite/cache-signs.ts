/** Signs that a task cache, and not the tests, gave a run its results. */

import { stripVTControlCharacters } from 'node:util';
import type { Reports } from '../evidence/receipt.ts';
import type { ReportsRead } from '../reports/read.ts';
import { RUNNERS } from '../runners/all.ts';
import { clip } from '../text/wording.ts';

/** Clocks differ, as between a container or a device and its host. */
const CLOCK_SLACK_MS = 10 * 60_000;
/** A time with no zone may have been taken as far west as UTC-12. */
const ZONE_SLACK_MS = 12 * 3_600_000;
export const MOST_SIGNS = 100;

/** The reports that say that they come from a cache, or whose own time lies well before the run. */
export function replayedReports(origins: ReportsRead['origins'], startedAt: string): NonNullable<Reports['replayed']> {
  const earliest = Date.parse(startedAt) - CLOCK_SLACK_MS;
  return origins.flatMap(({ path, written, isCached }) => {
    if (isCached) return [{ path }];
    if (!written || written.milliseconds + (written.hasZone ? 0 : ZONE_SLACK_MS) >= earliest) return [];
    const time = new Date(written.milliseconds).toISOString().slice(0, 19);
    return [{ path, written: `${time}${written.hasZone ? 'Z' : ''}` }];
  });
}

/** Each names a test task. A build that comes from the cache is no concern. */
const CACHE_HITS = [
  // turbo, and turbo in a workflow, where the name heads a group
  /^([\w@./-]+:test(?:[:_-][\w:-]+)?): cache hit\b/gm,
  /^::group::([\w@./-]+:test(?:[:_-][\w:-]+)?)\r?\ncache hit\b/gm,
  // nx
  /\bnx run ([\w@./-]+:test(?:[:_-][\w:-]+)?) +\[(?:local cache|remote cache|existing outputs match the cache)/g,
  ...new Set(RUNNERS.flatMap(({ cacheHit }) => cacheHit ?? [])),
];
const WORDS = ['cache', 'CACHE', 'UP-TO-DATE'];
/** Enough for the two lines of a sign that a piece ends in. */
const OVERLAP_BYTES = 512;

/** Reads a command's output for the test tasks that a runner says it answered from its cache. */
export class CacheHits {
  readonly tasks = new Set<string>();
  #tail = Buffer.alloc(0);

  add(piece: Buffer): void {
    const bytes = Buffer.concat([this.#tail, piece]);
    // From the start of a line, or the end of a name would pass for a name.
    const start = bytes.length > OVERLAP_BYTES ? bytes.indexOf('\n', bytes.length - OVERLAP_BYTES) : 0;
    this.#tail = bytes.subarray(start < 0 ? bytes.length : start);
    if (!WORDS.some((word) => bytes.includes(word))) return;
    const text = stripVTControlCharacters(bytes.toString());
    for (const [, task] of CACHE_HITS.flatMap((sign) => [...text.matchAll(sign)]))
      if (task && this.tasks.size < MOST_SIGNS) this.tasks.add(clip(task, 200));
  }
}
