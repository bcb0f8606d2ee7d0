/** Tells the reports that a run wrote from the files that were there before, and keeps the two apart. */
import { basename, join, resolve } from 'node:path';
import { Rescue, unlessDenied } from '../checkout/rescue.ts';
import { copyOfReport, PREVIOUS_REPORTS } from '../evidence/folder.ts';
import type { Reports } from '../evidence/receipt.ts';
import type { TrackedFiles } from '../git/tracked.ts';
import type { Job } from '../job/job.ts';
import { digestFile, type FileDigest } from '../os/digest.ts';
import { copy, entryAt, mirrored, move, readPieces, remove, stampsOf, writeStamp } from '../os/files.ts';
import { findFiles } from '../os/find.ts';
import { looksLikeReport, type ReportSource } from '../reports/read.ts';
import { subtract } from '../results/lists.ts';
import { CannotCheck } from '../text/errors.ts';
import { hideSecretsInReports } from './hide-secrets.ts';
import type { TestRun } from './run.ts';

/** The matches of `report` that were there before a run and were left alone, by how they were last written. */
export type Bystanders = Map<string, string | undefined>;

const MOST_PASSED_OVER = 20;

export function findReports({ repository, policy }: Job): string[] {
  return findFiles(repository.root, policy.directory, policy.report);
}

export function sourceAt(root: string, path: string): ReportSource {
  return { path, read: () => readPieces(resolve(root, path)) };
}

/** The untracked reports that are there now. They must be moved away, so that only what the next run writes can count. */
export function findOldReports(job: Job, tracked: TrackedFiles): { old: string[]; bystanders: Bystanders } {
  const { root } = job.repository;
  const matches = findReports(job).filter((match) => !tracked.has(match));
  // A runner that crashed leaves an empty one.
  const old = matches.filter(
    (path) => entryAt(resolve(root, path))?.size === 0 || looksLikeReport(sourceAt(root, path)),
  );
  return { old, bystanders: stampsOf(root, subtract(matches, old)) };
}

/** The matches of `report` that the run wrote, and why the first of the others do not count. */
export function findNewReports(
  root: string,
  matches: readonly string[],
  tracked: TrackedFiles,
  bystanders: Bystanders,
): { written: string[]; passedOver: Reports['passedOver'] } {
  const isUntouched = (path: string): boolean =>
    bystanders.has(path) && bystanders.get(path) === writeStamp(resolve(root, path));
  const written: string[] = [];
  const passedOver: Reports['passedOver'] = [];
  for (const path of matches) {
    if (tracked.has(path))
      passedOver.push({ path, reason: 'is committed, so it never counts: untrack it with git rm --cached' });
    else if (isUntouched(path)) passedOver.push({ path, reason: 'is no test report, and this run did not write it' });
    else written.push(path);
  }
  return { written, passedOver: passedOver.slice(0, MOST_PASSED_OVER) };
}

/** The folder keeps only the last set. So a report that no run of ours wrote is also copied to where it will last. */
export async function moveOldReports(
  job: Job,
  paths: readonly string[],
  lastRun: readonly FileDigest[],
): Promise<void> {
  const { repository, folder, secrets } = job;
  const foreign: string[] = [];
  if (paths.length === 0) return;
  const digests = new Map(lastRun.map(({ path, sha256 }) => [path, sha256]));
  const rescue = new Rescue(repository);
  remove(join(folder, PREVIOUS_REPORTS));
  for (const path of paths) {
    const source = resolve(repository.root, path);
    const target = join(folder, PREVIOUS_REPORTS, mirrored(secrets.hide(path)));
    const isForeign = !digests.has(path) || digests.get(path) !== digestFile(source)?.sha256;
    if (isForeign) {
      foreign.push(target);
      unlessDenied(() => copy(source, rescue.placeFor(path, 'output')));
    }
    move(source, target);
  }
  rescue.expire();
  await hideSecretsInReports(job, foreign);
}

/** A build may clean the reports away or test again. What is on disk afterwards must be what the receipt names. */
export async function putBackReports(job: Job, { reportFiles: reports, hasUnhidden }: TestRun): Promise<void> {
  const inTree = (path: string): string => resolve(job.repository.root, path);
  const kept = (path: string): string => copyOfReport(job.folder, job.secrets.hide(path));
  const differing = (at: (path: string) => string): string[] =>
    reports.filter(({ path, sha256 }) => digestFile(at(path))?.sha256 !== sha256).map(({ path }) => path);
  const [lost] = differing(kept);
  if (lost)
    throw new CannotCheck(
      `A check removed or rewrote the copy of ${lost} in ${basename(job.folder)}/. Keep the checks from cleaning that folder and from running the tests again.`,
    );
  const disturbed = hasUnhidden ? [] : differing(inTree);
  await moveOldReports(
    job,
    disturbed.filter((path) => entryAt(inTree(path))),
    [],
  );
  for (const path of disturbed) copy(kept(path), inTree(path));
}
