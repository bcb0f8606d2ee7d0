/** An ignored folder that was already there is not put back after a switch, so a build of a break would stay in it. */

import { join } from 'node:path';
import type { Job } from '../job/job.ts';
import { entryAt } from '../os/files.ts';
import { findFiles } from '../os/find.ts';
import { someOf } from '../text/wording.ts';
import type { Trials } from './trials.ts';

/** Caches know which source they are for, and nobody runs a report. */
const NO_BUILD =
  /(?:^|\/)(?:node_modules|\.?venv|__pycache__|coverage|htmlcov|\.[\w-]*cache|\.(?:receipt[\w-]*|nyc_output|hypothesis|tox|nox|gradle|turbo|nx|idea|vscode))(?:\/|$)|(?:^|\/)\.coverage[^/]*$|\.(?:log|xml|trx|tap|txt|jsonl?|info|lcov|pyc|tsbuildinfo)$/;

/** Runs `work`, and then builds the unbroken code if a break was built into one of the `ignored`. Or else says so. */
export async function leavingNoBrokenBuild(
  job: Job,
  trials: Trials,
  ignored: readonly string[],
  work: () => Promise<void>,
): Promise<void> {
  const startedAt = Date.now();
  let isSound = false;
  try {
    await work();
    isSound = builtSince(job, ignored, startedAt).length === 0 || (await trials.rebuild());
  } finally {
    const built = isSound ? [] : builtSince(job, ignored, startedAt);
    if (built.length > 0)
      job.log.warn(`${someOf(built)} may hold a build of code that was broken on purpose. Build again.`);
  }
}

/** Those of the `ignored` files and folders in which something that can be a build was written since `sinceMs`. */
function builtSince({ repository: { root } }: Job, ignored: readonly string[], sinceMs: number): string[] {
  const isNew = (path: string): boolean => !NO_BUILD.test(path) && (entryAt(join(root, path))?.mtimeMs ?? 0) >= sinceMs;
  return ignored.filter((path) => !NO_BUILD.test(path) && findFiles(root, '.', [path.replace(/\/$/, '')]).some(isNew));
}
