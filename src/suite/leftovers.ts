import { join, posix } from 'node:path';
import { resultsPath } from '../evidence/paths.ts';
import type { Receipt } from '../evidence/receipt.ts';
import type { Snapshot } from '../git/status.ts';
import type { Job } from '../job/job.ts';
import { SOURCE_FILE } from '../languages/endings.ts';
import { entryAt } from '../os/files.ts';
import { subtract } from '../results/lists.ts';
import { pathMatcher } from '../text/glob.ts';
import type { Recorded } from './main-run.ts';
import type { MainRunSize } from './run.ts';

/** What the main run left in the checkout, and what that shows of how the tests behave when nothing disturbs them. */
export interface Leftovers extends MainRunSize {
  /** Its reports and its build output, which must be out of the extra runs' way. */
  inTheWay: readonly string[];
  /** Files that its receipt names, which must be as they are now afterwards. */
  recorded: readonly string[];
  /** All the ignored files and folders, old and new. */
  ignored: readonly string[];
  /** Those of the PR's files that the tests write. */
  generated: ReadonlySet<string>;
  /** The reports that the base's tests should write too: all but those named after a test file that the PR adds. */
  usualReports: readonly string[];
  /** The tree just after the run. Only the first switch gets it, since it is stale afterwards. */
  takeSnapshot(): Snapshot | undefined;
}

/** Call it before any switch, which would change the times of files. */
export function leftoversOf(
  job: Job,
  { reports, files, startedAt }: Receipt,
  { before, after, usage }: Recorded,
): Leftovers {
  const { repository, policy, base: { changes = [] } = {} } = job;
  const isRewritten = (path: string): boolean => {
    const written = entryAt(join(repository.root, path))?.mtimeMs ?? 0;
    return written >= Date.parse(startedAt) && written < Date.now() + 1;
  };
  const isTest = pathMatcher(policy['test-files']);
  const added = changes.filter(({ path, status }) => status === 'added' && isTest(path) && SOURCE_FILE.test(path));
  const names = new Set(added.map(({ path }) => posix.basename(path).split('.')[0]));
  const isForNewTests = (report: string): boolean =>
    posix
      .basename(report)
      .split(/\W+/)
      .some((word) => names.has(word));
  const built = subtract(after.ignored, before.ignored).filter((path) => !path.startsWith('.receipt'));
  const snapshots = [after.own];
  return {
    reports: reports.paths,
    usage,
    inTheWay: [...built, ...reports.paths],
    recorded: files.map(({ path }) => path).filter((path) => path !== resultsPath(policy.name)),
    ignored: after.ignored,
    generated: new Set(changes.map(({ path }) => path).filter(isRewritten)),
    usualReports: reports.paths.filter((path) => !isForNewTests(path)),
    takeSnapshot: () => snapshots.pop(),
  };
}
