import { resolve } from 'node:path';
import type { Evidence } from '../evidence/evidence.ts';
import { resultsPath } from '../evidence/paths.ts';
import { diffTrees, lookUp, treeOf } from '../git/objects.ts';
import { statusLine, takeSnapshot } from '../git/status.ts';
import type { TrackedFiles } from '../git/tracked.ts';
import type { Job } from '../job/job.ts';
import { digestFile } from '../os/digest.ts';
import { pathFrom } from '../os/files.ts';
import { groupBy } from '../results/lists.ts';
import { pathMatcher } from '../text/glob.ts';
import { dirtyChanges, producedMatcher } from './dirty.ts';
import { PathSet } from './path-set.ts';

/** The state of the checkout that evidence is compared with. */
export interface Checkout {
  head: string;
  tree: string;
  /** Status lines, less reports and `ignore`. */
  changes: string[];
  /** The recorded files that have other bytes here now. */
  altered: string[];
  /** The paths in which HEAD differs from the tree that a run on a dirty tree tested, less `ignore`. */
  sincePending?: string[] | undefined;
}

/** Looks at the checkout that this evidence is to be held against. */
export async function describeCheckout(job: Job, evidence: readonly Evidence[]): Promise<Checkout> {
  const [first] = evidence;
  // The run has just taken its own snapshot.
  if (first?.origin === 'this-run')
    return { head: first.receipt.head, tree: first.receipt.tree, changes: [], altered: [] };
  const { head, changes, tracked } = await takeSnapshot(job.repository);
  const tree = await treeOf(job.repository, head);
  const isLastRun = first?.origin === 'last-run';
  const named = new PathSet((job.namedPaths ?? []).map((path) => pathFrom(job.repository.root, path)));
  // A runner's checkout holds whatever other steps have downloaded, and none of that was tested or is merged.
  const isStray = (path: string): boolean => (isLastRun || job.namedPaths !== undefined) && !named.covers(path);
  const reports = evidence.flatMap(({ receipt }) => receipt.reports.paths);
  const counted = dirtyChanges(job, changes, reports).filter(({ code, path }) => code !== '??' || isStray(path));
  return {
    head,
    tree,
    changes: counted.map(statusLine),
    altered: alteredFiles(job, evidence, tracked),
    sincePending: await sincePending(job, first?.receipt.pendingTree ?? null, tree),
  };
}

async function sincePending(
  { repository, policy }: Job,
  pending: string | null,
  tree: string,
): Promise<string[] | undefined> {
  if (pending === tree) return [];
  if (!pending || !(await lookUp(repository, pending, 'tree'))) return undefined;
  const [isIgnored, isProduced] = [pathMatcher(policy.ignore), producedMatcher(policy)];
  return (await diffTrees(repository, pending, tree))
    .filter(({ path, status }) => !isIgnored(path) && !(status === 'added' && isProduced(path)))
    .map(({ path }) => path);
}

/**
 * A report may be deleted: the evidence has a copy. Evidence from elsewhere needs none of its files to be here, but
 * what is here must be what one of its shards recorded.
 */
function alteredFiles({ repository, policy }: Job, evidence: readonly Evidence[], tracked: TrackedFiles): string[] {
  const isLastRun = evidence[0]?.origin === 'last-run';
  const reports = new Set(evidence.flatMap(({ receipt }) => receipt.reports.paths));
  const reported = new Set(evidence.flatMap(({ damage }) => damage));
  // Tracked files are covered by the tree's id, and may have other line endings here.
  const isHeld = (path: string): boolean => isLastRun || !(reports.has(path) || tracked.has(path));
  const recorded = groupBy(
    evidence.flatMap(({ receipt }) => receipt.files),
    ({ path }) => path,
  );
  return [...recorded].flatMap(([path, versions]) => {
    if (path === resultsPath(policy.name) || !isHeld(path)) return [];
    const now = digestFile(resolve(repository.root, path));
    if (!now) return reports.has(path) || !isLastRun ? [] : [`${path} is gone`];
    const problem = `${path} is not the file that was recorded`;
    return versions.some(({ sha256 }) => sha256 === now.sha256) || reported.has(problem) ? [] : [problem];
  });
}
