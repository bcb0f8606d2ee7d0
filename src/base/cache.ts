import { randomUUID } from 'node:crypto';
import { readdirSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import type { Evidence } from '../evidence/evidence.ts';
import { makeIgnoredFolder } from '../evidence/folder.ts';
import { settingsOf } from '../evidence/receipt.ts';
import { listTracked } from '../git/tracked.ts';
import type { Job } from '../job/job.ts';
import { digestFile, sha256Of } from '../os/digest.ts';
import { entryAt, ifPresent, namesIn, pathFrom, readIfPresent, remove, writeAtomically } from '../os/files.ts';
import { parseResults, type Results, resultsBytes } from '../results/results.ts';
import { IDS_REVISION } from '../results/spellings.ts';
import { isNoneAffected } from '../suite/rules.ts';
import { CannotCheck, errorCode, explainError } from '../text/errors.ts';
import { plural } from '../text/wording.ts';

const ENTRY = /^[0-9a-f]{40,64}-[0-9a-f]{16}\.txt\.gz$/;
/** A marker that lies in the folder while a repository's code runs. */
const IN_USE = /^in-use-[0-9a-f-]{36}$/;
const MAX_ENTRIES = 40;
const MAX_BYTES = 32 * 2 ** 20;

/** An entry is for one commit, under today's ids and settings, on this kind of machine. */
function entryPath(cache: string, { policy, policySource, secrets, shard }: Job, commit: string): string {
  // A flag or an input may bring a new token to every run.
  const command = policySource.overridden.includes('command') ? secrets.hideIn(policy.command) : policy.command;
  const settings = [IDS_REVISION, process.platform, process.arch, command, settingsOf(policy), shard];
  return join(cache, `${commit}-${sha256Of(JSON.stringify(settings)).slice(0, 16)}.txt.gz`);
}

function namesLike(cache: string, pattern: RegExp): string[] {
  return namesIn(cache).filter((name) => pattern.test(name));
}

function makeFolder(cache: string): void {
  // A folder that has other things in it is the user's, and so are its ignore rules.
  if (!entryAt(cache) || readdirSync(cache).length === 0) makeIgnoredFolder(cache);
}

/** A PR could commit a cache that leaves out the test it deleted. */
export async function refuseTrackedCache({ repository, cache }: Job): Promise<void> {
  if (!cache) return;
  const tracked = await listTracked(repository);
  const names = [cache, ifPresent(() => realpathSync(cache)) ?? cache].map((path) => pathFrom(repository.root, path));
  const committed = names.find((name) => name === '' || tracked.hasAnyUnder(name));
  if (committed === undefined) return;
  throw new CannotCheck(
    `The cache folder, ${committed || '.'}, holds tracked files, which a PR could forge. Use a folder outside the checkout.`,
  );
}

/**
 * Runs `work`, which runs the repository's code. An entry cannot show who wrote it, so each one that appears or changes
 * meanwhile is dropped. If an earlier run was killed before it could do that, all of them are.
 */
export async function guardingCache<T>({ cache, log }: Job, work: () => Promise<T>): Promise<T> {
  if (!cache) return work();
  const digestOf = (name: string): string | undefined => digestFile(join(cache, name))?.sha256;
  const mark = join(cache, `in-use-${randomUUID()}`);
  try {
    const left = namesLike(cache, IN_USE);
    if (left.length > 0) for (const name of [...namesLike(cache, ENTRY), ...left]) remove(join(cache, name));
    makeFolder(cache);
    writeFileSync(mark, '');
  } catch (error) {
    // If we cannot write the folder, the tests cannot either, so it needs no guard.
    if (!errorCode(error)) throw error;
  }
  const before = new Map(namesLike(cache, ENTRY).map((name) => [name, digestOf(name)]));
  try {
    return await work();
  } finally {
    const changed = namesLike(cache, ENTRY).filter((name) => !before.has(name) || before.get(name) !== digestOf(name));
    for (const name of changed) remove(join(cache, name));
    if (changed.length > 0)
      log.warn(`Dropped ${plural(changed.length, 'entry', 'entries')} of the cache, written while the tests ran.`);
    if (entryAt(mark)) remove(mark);
  }
}

/** A damaged entry is a miss, and so is any in a folder that another run has not finished with. */
export function readCache(job: Job, commit: string): Results | undefined {
  try {
    if (!job.cache || namesLike(job.cache, IN_USE).length > 0) return undefined;
    const bytes = readIfPresent(entryPath(job.cache, job, commit));
    const results = bytes && parseResults(gunzipSync(bytes).toString());
    return !results || 'badLine' in results ? undefined : results;
  } catch {
    return undefined;
  }
}

/** A cache is a convenience, so a folder that cannot be written only warns. */
export function writeCache(job: Job, commit: string, results: Results): void {
  const { cache } = job;
  if (!cache || results.passed.length === 0) return;
  try {
    makeFolder(cache);
    writeAtomically(entryPath(cache, job, commit), gzipSync(resultsBytes(results)));
    prune(cache);
  } catch (error) {
    job.log.warn(`The results could not be cached: ${explainError(error)}`);
  }
}

/** Leaves a commit's results for the PRs that will branch from it, if they are whole and truly that commit's. */
export function cacheAsBase(job: Job, evidence: Evidence): void {
  if (isWholeRun(evidence) && isOfEveryPackage(evidence)) writeCache(job, evidence.receipt.head, evidence.results);
}

/** A run of the packages that a commit affected says nothing of those that a PR will. */
export const isOfEveryPackage = ({ receipt }: Evidence): boolean => !receipt.reports.affected;

/** Whether a run ran to its end, on its commit and nothing else. A red one may have stopped at its first failure. */
export function isWholeRun({ receipt, damage }: Evidence): boolean {
  const { head, headAfter, porcelain, exitCode, reports } = receipt;
  const isUndisturbed = head === headAfter && porcelain.before.length === 0 && porcelain.after.length === 0;
  const hasReports = reports.paths.length > 0 || isNoneAffected([receipt]);
  const isRead = hasReports && reports.unreadable.length === 0 && damage.length === 0;
  // A task that came from a cache may have left no report.
  return isUndisturbed && exitCode === 0 && isRead && !reports.cachedTasks;
}

function prune(cache: string): void {
  const newestFirst = namesLike(cache, ENTRY)
    .map((name) => ({ path: join(cache, name), stats: entryAt(join(cache, name)) }))
    .sort((a, b) => (b.stats?.mtimeMs ?? 0) - (a.stats?.mtimeMs ?? 0));
  let bytes = 0;
  for (const [index, { path, stats }] of newestFirst.entries()) {
    bytes += stats?.size ?? 0;
    if (index >= MAX_ENTRIES || (index > 0 && bytes > MAX_BYTES)) remove(path);
  }
}
