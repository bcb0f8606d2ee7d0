import { join } from 'node:path';
import type { Position } from '../git/checkout.ts';
import { diffTrees, lookUp } from '../git/objects.ts';
import { openRepository, type Repository } from '../git/repository.ts';
import { isStaged, type Snapshot, takeOwnSnapshot } from '../git/status.ts';
import { openSubmodules } from '../git/tracked.ts';
import { entryBelow } from '../os/files.ts';
import { shortId } from '../text/wording.ts';
import type { StartState } from './journal.ts';
import { refuseToLeave } from './refusal.ts';

/** Records the state of the repository and of each submodule, and refuses if one could not be put back. */
export async function recordStartStates(
  repository: Repository,
  stops: readonly string[],
  freshSnapshot?: Snapshot,
  prefix = '',
): Promise<[RecordedState, ...RecordedState[]]> {
  const snapshot = freshSnapshot ?? (await takeOwnSnapshot(repository, { listsIgnored: true }));
  const { head: commit, branch, changes, ignored, tracked } = snapshot;
  const written: string[] = [];
  for (const stop of stops) for (const { path } of await diffTrees(repository, commit, stop)) written.push(path);
  await refuseToLeave(repository, snapshot, written);

  const submodules = await openSubmodules(repository);
  const edits = changes.filter(({ code }) => code !== '??');
  const untracked = changes.filter(({ code }) => code === '??').map(({ path }) => path.replace(/\/$/, ''));
  const start: StartState = {
    prefix,
    commit,
    branch,
    edited: edits.map(({ path }) => prefix + path),
    present: [...untracked, ...ignored, ...submodules.keys()].map((path) => prefix + path),
    hasOwnIndex: tracked.flagged().length > 0 || edits.some(isStaged),
  };
  const recordedStates: [RecordedState, ...RecordedState[]] = [{ repository, start, snapshot }];
  for (const [folder, inner] of submodules)
    recordedStates.push(...(await recordStartStates(inner, [], undefined, `${prefix}${folder}/`)));
  return recordedStates;
}

export interface RecordedState {
  repository: Repository;
  start: StartState;
  snapshot: Snapshot;
}

/** The repository or submodule that this state describes. Undefined for a submodule that is not there at the moment. */
export async function openRepositoryOf(top: Repository, { prefix }: StartState): Promise<Repository | undefined> {
  if (!prefix) return top;
  if (!entryBelow(top.root, `${prefix}.git`)) return undefined;
  return { ...(await openRepository({ ...top, cwd: join(top.root, prefix) })), access: top.access };
}

/** Where to go back to: the branch wherever it is now, or the commit if the branch is gone. */
export async function startPosition(repository: Repository, { commit, branch }: StartState): Promise<Position> {
  const tip = branch && (await lookUp(repository, `refs/heads/${branch}`, 'commit'));
  return tip ? { commit: tip, branch } : { commit };
}

export function isAt({ commit, branch }: Position, now: Snapshot): boolean {
  return now.head === commit && now.branch === branch;
}

export function nameOf({ branch, commit }: Position): string {
  return branch ?? shortId(commit);
}
