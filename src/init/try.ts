/** Runs the command once, as `run` would, and leaves the user's files as they were. */

import { join } from 'node:path';
import { endDaemons } from '../checkout/daemons.ts';
import { isGenerated } from '../checkout/local-files.ts';
import { withCheckout } from '../checkout/with-checkout.ts';
import type { Repository } from '../git/repository.ts';
import { git, splitNul } from '../git/run.ts';
import { listTracked } from '../git/tracked.ts';
import type { Job } from '../job/job.ts';
import { parentsOfPath, rewrittenSince, stampsOf } from '../os/files.ts';
import { holdingBack } from '../os/stream.ts';
import { findOldReports, findReports } from '../suite/report-files.ts';
import { commandOf, runTests, type TestRun } from '../suite/run.ts';
import { formatCommand } from '../text/command-line.ts';
import { pathMatcher } from '../text/glob.ts';
import { findUnsaved, keepSafe, listModified, restoreCommitted } from './safekeeping.ts';

const MOST_OUTPUT_BYTES = 2 ** 20;

export interface Tried {
  run: TestRun;
  /** The files that appeared. A folder that is wholly new is one entry, which ends in a slash. */
  left: string[];
  /** The committed files that it changed, less those that the policy ignores. All are back as they were. */
  changed: string[];
  /** Those that it wrote to, even with the bytes that they had. */
  rewritten: string[];
}

/** Undefined if the user's files are too much to keep safe, so that nothing was run. */
export function tryCommand(job: Job): Promise<Tried | undefined> {
  const { repository, log } = job;
  return withCheckout(job, repository, async () => {
    const tracked = await listTracked(repository);
    const [untracked, modified] = await Promise.all([listUntracked(repository), listModified(repository)]);
    const { old, bystanders } = findOldReports(job, tracked);
    const hidden = tracked.flagged().map(({ path }) => path);
    const unsaved = findUnsaved(job, tracked);
    if (!unsaved) return undefined;
    const notIgnored = new Set([...untracked, ...modified, ...hidden]);
    const isBuilt = (path: string): boolean =>
      !notIgnored.has(path) && parentsOfPath(path).some((folder) => isGenerated(join(repository.root, folder)));
    const putBack = keepSafe(job, [...unsaved, ...notIgnored, ...findReports(job)], old, isBuilt);
    log.step(`Trying ${formatCommand(commandOf(job))}`);
    const { output, last } = holdingBack(MOST_OUTPUT_BYTES);
    let run: TestRun | undefined;
    let changed: string[];
    let rewritten: string[];
    const stamps = stampsOf(repository.root, [...tracked.paths()]);
    try {
      run = await runTests({ ...job, log: { ...log, output } }, tracked, bystanders);
    } finally {
      // The output of a good run would only bury what init has to say.
      if (run?.exitCode !== 0 || run.reports.paths.length === 0) log.output.write(last());
      await endDaemons(job, repository, job.children);
      rewritten = rewrittenSince(repository.root, stamps);
      putBack(run?.written ?? []);
      changed = await restoreCommitted(job, modified);
    }
    const known = new Set([...untracked, ...tracked.paths()].flatMap((path) => [...parentsOfPath(path), path]));
    const outermostNew = (path: string): string => {
      const folder = parentsOfPath(path).find((parent) => !known.has(parent));
      return folder ? `${folder}/` : path;
    };
    const left = (await listUntracked(repository)).filter((path) => !known.has(path)).map(outermostNew);
    const isIgnored = pathMatcher(job.policy.ignore);
    const counts = (path: string): boolean => !isIgnored(path);
    return { run, left: [...new Set(left)], changed: changed.filter(counts), rewritten: rewritten.filter(counts) };
  });
}

/** Unlike a status, this needs no first commit. A person's global excludes do not travel to CI, so they are left out. */
async function listUntracked(repository: Repository): Promise<string[]> {
  const flags = ['-z', '--others', '--exclude-standard'];
  return splitNul(await git(repository, ['ls-files', ...flags], { config: [['core.excludesFile', '/dev/null']] }));
}
