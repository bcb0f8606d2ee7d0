/** Signs that a task cache, and not the tests, gave a run its results. */

import { posix } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { Reports } from '../evidence/receipt.ts';
import type { TrackedFiles } from '../git/tracked.ts';
import type { Job } from '../job/job.ts';
import type { ReportsRead } from '../reports/read.ts';
import { intersect, subtract } from '../results/lists.ts';
import { RUNNERS } from '../runners/all.ts';
import { pathMatcher } from '../text/glob.ts';
import { clip } from '../text/wording.ts';
import type { PlannedTask } from './tasks/workspace.ts';

/** Clocks differ, as between a container or a device and its host. */
const CLOCK_SLACK_MS = 10 * 60_000;
/** A time with no zone may have been taken as far west as UTC-12. */
const ZONE_SLACK_MS = 12 * 3_600_000;
const MOST_SIGNS = 100;
const MOST_TASKS = 2000;

interface Signs {
  origins: ReportsRead['origins'];
  hits: CacheHits;
  startedAt: string;
  /** The test tasks that a task runner told of. */
  tests: readonly PlannedTask[];
  tracked: TrackedFiles;
}

/** What a cache answered for. That is no concern in a package that the PR does not touch, unless the policy forbids any. */
export function signsOfCache(job: Job, signs: Signs): Pick<Reports, 'replayed' | 'cachedTasks' | 'reusedTasks'> {
  const { origins, hits, startedAt, tests, tracked } = signs;
  const cached = [...new Set([...hits.tasks, ...origins.flatMap((each) => each.cached)])].sort();
  const mayReuse = job.policy.rules['report-replayed'] !== 'error';
  const untouched = mayReuse ? tests.filter(({ cache, isTouched }) => cache && !isTouched) : [];
  // Gradle and Go are not asked beforehand, so only a task's name says where it belongs.
  const unplanned = mayReuse ? subtract(cached, tests.map(nameOf)) : [];
  const paths = unplanned.length > 0 ? [...tracked.paths()] : [];
  const untouchedByName = unplanned.filter((task) => isUntouched(task, job, paths));
  const reused = intersect(cached, [...untouched.map(nameOf), ...untouchedByName]);
  const isRestored = pathMatcher(untouched.flatMap(({ cache }) => cache?.outputs ?? []));
  const replayed = replayedReports(origins, startedAt).filter(
    ({ path }) => !isRestored(path) && !untouchedByName.some((task) => `/${path}`.includes(folderNameOf(task))),
  );
  const others = subtract(cached, reused);
  return {
    ...(replayed.length > 0 && { replayed: replayed.slice(0, MOST_SIGNS) }),
    ...(others.length > 0 && { cachedTasks: others.slice(0, MOST_SIGNS) }),
    ...(reused.length > 0 && { reusedTasks: reused }),
  };
}

const nameOf = (task: PlannedTask): string => `${task.package}:${task.name}`;

/** Gradle and Go name a package after its folder: `:shop:cart:test`, `example.com/shop/cart`. */
function folderNameOf(task: string): string {
  return `/${posix.basename(task.split(':').at(-2) ?? task)}/`;
}

function isUntouched(task: string, { base }: Job, tracked: readonly string[]): boolean {
  const name = folderNameOf(task);
  const isIn = (path: string): boolean => `/${path}`.includes(name);
  return !base?.changes.some(({ path }) => isIn(path)) && tracked.some(isIn);
}

/** The reports whose own time lies well before the run. */
export function replayedReports(origins: ReportsRead['origins'], startedAt: string): NonNullable<Reports['replayed']> {
  const earliest = Date.parse(startedAt) - CLOCK_SLACK_MS;
  return origins.flatMap(({ path, written }) => {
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
      if (task && this.tasks.size < MOST_TASKS) this.tasks.add(clip(task, 200));
  }
}
