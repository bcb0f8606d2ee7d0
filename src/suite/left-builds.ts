/** An ignored folder that was there before the main run is not put back after a switch, so another commit's build would stay in it. */

import { join } from 'node:path';
import type { Job } from '../job/job.ts';
import { CHANNEL_PREFIX } from '../languages/probes.ts';
import { entryAt, readPieces } from '../os/files.ts';
import { findFiles } from '../os/find.ts';
import { subtract } from '../results/lists.ts';
import { someOf } from '../text/wording.ts';
import type { Leftovers } from './leftovers.ts';
import { oneByOne } from './variants.ts';

/** Only these need a new build: the backup puts other local files back. */
const BUILD_FOLDER = /(?:^|\/)(?:_?build|dist|out|obj|target|\.?venv|vendor|\.next|\.nuxt|\.build)$/;
/** Caches know which source they are for, and nobody runs a report. */
const NO_BUILD =
  /(?:^|\/)(?:__pycache__|[\w.-]{0,50}(?:cache|reports|results)|coverage|tmp)\/|\.(?:log|xml|trx|tap|lcov|pyc|tsbuildinfo)$/;
/** cargo builds afresh whatever is older than its source, and its output is not used without it. */
const MENDS_ITSELF = '.rustc_info.json';

/** Runs `work`. If that has built into such a folder, builds the PR's own code there again, or else says so. */
export async function leavingOwnBuild<T>(
  job: Job,
  head: string,
  leftovers: Leftovers,
  work: () => Promise<T>,
): Promise<T> {
  const { root } = job.repository;
  const folders = subtract(leftovers.ignored, leftovers.inTheWay).filter((path) => BUILD_FOLDER.test(path));
  const builtSince = (sinceMs: number, paths: readonly string[]): string[] =>
    paths.filter((path) => !NO_BUILD.test(path) && (entryAt(join(root, path))?.mtimeMs ?? 0) >= sinceMs);
  const warn = (paths: readonly string[]): void => {
    if (paths.length > 0)
      job.log.warn(
        `${someOf(paths, 3)} may hold a build of other code than yours. Build again from clean before you use that folder.`,
      );
  };
  const startedAt = Date.now();
  const built = (): string[] => builtSince(startedAt, findFiles(root, '.', folders));
  const result = await work().catch((error) => {
    warn(built());
    throw error;
  });
  const files = built();
  const needsBuild = folders.some(
    (folder) => !entryAt(join(root, folder, MENDS_ITSELF)) && files.some((path) => path.startsWith(`${folder}/`)),
  );
  if (needsBuild) {
    const label = "The PR's own code, so that no other build is left";
    const variant = {
      label,
      commit: head,
      timeoutMs: job.policy.timeout,
      probing: { runsSetup: false, deadline: Infinity },
    };
    const { results } = await oneByOne(job, leftovers)(variant);
    if (!results) warn(files);
  }
  const probed = folders.filter((folder) =>
    files.some((path) => path.startsWith(`${folder}/`) && holdsProbes(join(root, path))),
  );
  if (probed.length > 0)
    job.log.note(
      `Old builds in ${someOf(probed)} still hold probes of ours, which do nothing now. A clean build has none.`,
    );
  return result;
}

function holdsProbes(path: string): boolean {
  for (const piece of entryAt(path)?.isFile() ? readPieces(path) : []) if (piece.includes(CHANNEL_PREFIX)) return true;
  return false;
}
