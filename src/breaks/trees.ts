/** Broken code exists only as commits that no ref points to. Checking one out is a switch like any other. */

import { sourceRemoved } from '../base/stale-build.ts';
import { testSideOf } from '../changes/changes.ts';
import { isLeftAlonePath } from '../changes/left-alone.ts';
import type { Trial } from '../evidence/breaks.ts';
import { makeCommit, type NewFile } from '../git/make-commit.ts';
import { filesAt } from '../git/objects.ts';
import type { Base, Job } from '../job/job.ts';
import { applyBreak, type BreakKind } from '../languages/breaks.ts';
import { groupBy } from '../results/lists.ts';
import type { Planned } from './plan.ts';

export interface Experiment extends Pick<Trial, 'break' | 'tests'> {
  targets: readonly Planned[];
}

const IN_SRC = /(?:^|\/)(?:src|source)\//;

export async function commitOf(
  job: Job,
  base: Base,
  head: string,
  { break: kind, tests, targets }: Experiment,
): Promise<{ tree: string; commit: string }> {
  const { repository, policy } = job;
  const inPackage = (path: string): boolean =>
    targets.some(({ package: folder }) => folder === '.' || path.startsWith(`${folder}/`));
  // A committed build stays: tests that pass on it alone are just what this run is to show.
  const isAllInSrc = targets.every(({ file }) => IN_SRC.test(file));
  const mayBeBuild = (path: string): boolean =>
    isLeftAlonePath(path) || (isAllInSrc && !IN_SRC.test(path) && /(?:^|\/)(?:lib|build|out|bin|cjs|esm)\//.test(path));
  const code =
    kind === 'no-source'
      ? await sourceRemoved(job, head, (path) => inPackage(path) && !mayBeBuild(path))
      : await brokenFiles(job, head, targets, kind);
  const oldTests = tests === 'base' ? testSideOf(base, policy) : [];
  const files = [...code, ...oldTests.map(({ path, before }) => ({ path, entry: before }))];
  return makeCommit(repository, { parent: head, files, message: 'receipt-check: BROKEN ON PURPOSE, to try the tests' });
}

async function brokenFiles(
  { repository }: Job,
  head: string,
  targets: readonly Planned[],
  kind: BreakKind,
): Promise<NewFile[]> {
  const modes = await filesAt(repository, head);
  return [...groupBy(targets, ({ file }) => file)].flatMap(([path, inFile]) => {
    const [mode, whole] = [modes.get(path), inFile[0]?.bytes];
    return mode && whole ? [{ path, mode, bytes: applyBreak(whole, inFile, kind) }] : [];
  });
}
