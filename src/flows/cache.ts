import { realpathSync } from 'node:fs';
import { listTracked } from '../git/tracked.ts';
import { CannotCheck, explainError } from '../model/errors.ts';
import type { Evidence } from '../model/evidence.ts';
import type { Shard } from '../model/receipt.ts';
import type { Results } from '../model/results.ts';
import { ifPresent, pathFrom } from '../system/files.ts';
import { ResultsCache } from '../system/results-cache.ts';
import type { Gate } from './gate.ts';
import type { Session } from './session.ts';

/** The cache of base results in `folder`. A PR could commit one that leaves out the test it deleted. */
export async function openCache(
  { repository, policy }: Gate,
  folder: string,
  shard: Shard | undefined,
): Promise<ResultsCache> {
  const tracked = await listTracked(repository);
  const names = [folder, ifPresent(() => realpathSync(folder)) ?? folder].map((path) =>
    pathFrom(repository.root, path),
  );
  const committed = names.find((name) => name === '' || tracked.hasAnyUnder(name));
  if (committed === undefined) return new ResultsCache(folder, policy, shard);
  throw new CannotCheck(
    `The cache folder, ${committed || '.'}, holds tracked files, which a PR could forge. Use a folder outside the checkout.`,
  );
}

/** Leaves a commit's results for the PRs that will branch from it, if they are whole and truly that commit's. */
export function cacheAsBase(session: Session, cache: ResultsCache | undefined, { receipt, results }: Evidence): void {
  const { porcelain, stopped, reports, head } = receipt;
  if (porcelain.before.length === 0 && !stopped && reports.unreadable.length === 0)
    keepInCache(session, cache, head, results);
}

/** A cache is a convenience, so a folder that cannot be written only warns. */
export function keepInCache(session: Session, cache: ResultsCache | undefined, commit: string, results: Results): void {
  try {
    if (results.passed.length > 0) cache?.write(commit, results);
  } catch (error) {
    session.warn(`The results could not be cached: ${explainError(error)}`);
  }
}
