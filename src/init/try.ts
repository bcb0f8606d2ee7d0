/** Runs the command once, as `run` would, and leaves the user's files as they were. */

import { endDaemons } from '../checkout/daemons.ts';
import { withCheckout } from '../checkout/with-checkout.ts';
import type { Repository } from '../git/repository.ts';
import { git, splitNul } from '../git/run.ts';
import { listTracked } from '../git/tracked.ts';
import type { Job } from '../job/job.ts';
import { parentsOfPath } from '../os/files.ts';
import { commandOf, findOldReports, findReports, runTests, type TestRun } from '../suite/run.ts';
import { formatCommand } from '../text/command-line.ts';
import { findUnsaved, keepSafe } from './safekeeping.ts';

export interface Tried {
  run: TestRun;
  /** The files that appeared. A folder that is wholly new is one entry, which ends in a slash. */
  left: string[];
  /** The committed files that it changed. */
  changed: string[];
}

/** Undefined if the user's files are too much to keep safe, so that nothing was run. */
export function tryCommand(job: Job): Promise<Tried | undefined> {
  const { repository, log } = job;
  return withCheckout(job, repository, async () => {
    const tracked = await listTracked(repository);
    const [untracked, modified] = await listUncommitted(repository);
    const { old, bystanders } = findOldReports(job, tracked);
    const hidden = tracked.flagged().map(({ path }) => path);
    const unsaved = findUnsaved(job, tracked);
    if (!unsaved) return undefined;
    const putBack = keepSafe(job, [...unsaved, ...untracked, ...modified, ...hidden, ...findReports(job)], old);
    log.step(`Trying ${formatCommand(commandOf(job))}`);
    let run: TestRun | undefined;
    try {
      run = await runTests(job, tracked, bystanders);
    } finally {
      await endDaemons(job, repository, job.children);
      putBack(run?.written ?? []);
    }
    const [untrackedNow, modifiedNow] = await listUncommitted(repository);
    const known = new Set([...untracked, ...tracked.paths()].flatMap((path) => [...parentsOfPath(path), path]));
    const outermostNew = (path: string): string => {
      const folder = parentsOfPath(path).find((parent) => !known.has(parent));
      return folder ? `${folder}/` : path;
    };
    const left = untrackedNow.filter((path) => !known.has(path)).map(outermostNew);
    return { run, left: [...new Set(left)], changed: modifiedNow.filter((path) => !modified.includes(path)) };
  });
}

/** Unlike a status, this needs no first commit. A person's global excludes do not travel to CI, so they are left out. */
function listUncommitted(repository: Repository): Promise<[untracked: string[], modified: string[]]> {
  const list = async (...flags: string[]): Promise<string[]> =>
    splitNul(await git(repository, ['ls-files', '-z', ...flags], { config: [['core.excludesFile', '/dev/null']] }));
  return Promise.all([list('--others', '--exclude-standard'), list('--modified')]);
}
