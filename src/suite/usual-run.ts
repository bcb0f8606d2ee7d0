import { join, posix } from 'node:path';
import type { TrackedFiles } from '../git/tracked.ts';
import type { Job } from '../job/job.ts';
import { SOURCE_FILE } from '../languages/endings.ts';
import { entryAt } from '../os/files.ts';
import { pathMatcher } from '../text/glob.ts';
import { findOldReports } from './run.ts';

/** What the main run shows about how the tests behave when nothing disturbs them. */
export interface UsualRun {
  /** Those of the PR's files that the tests write. */
  generated: Set<string>;
  /** Its reports, less those that are named after a test file which the PR adds. */
  reports: string[];
}

/** Call it before any switch. `startedAt` is the main run's. */
export function describeUsualRun(job: Job, startedAt: string, tracked: TrackedFiles): UsualRun {
  const changes = job.base?.changes ?? [];
  const isRewritten = (path: string): boolean => {
    const written = entryAt(join(job.repository.root, path))?.mtimeMs ?? 0;
    return written >= Date.parse(startedAt) && written < Date.now() + 1;
  };
  const isTest = pathMatcher(job.policy['test-files']);
  const added = changes.filter(({ path, status }) => status === 'added' && isTest(path) && SOURCE_FILE.test(path));
  const names = new Set(added.map(({ path }) => posix.basename(path).split('.')[0]));
  const isForNewTests = (report: string): boolean => report.split(/[^\w]+/).some((word) => names.has(word));
  return {
    generated: new Set(changes.map(({ path }) => path).filter(isRewritten)),
    reports: findOldReports(job, tracked).old.filter((path) => !isForNewTests(posix.basename(path))),
  };
}
