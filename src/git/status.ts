import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { entryAt, readIfPresent } from '../os/files.ts';
import { CannotCheck, unlessCannotCheck } from '../text/errors.ts';
import { clearFlags } from './checkout.ts';
import type { Repository } from './repository.ts';
import { type GitOptions, git, gitLine, joinNul, splitNul, withGit } from './run.ts';
import { withScratchIndex } from './scratch-index.ts';
import { listOwnTracked, openSubmodules, type TrackedFiles } from './tracked.ts';

/** One difference from HEAD. `code` is the two letters of `git status --porcelain`. */
export interface Change {
  code: string;
  path: string;
  /** Inside a submodule, or a submodule itself. */
  inSubmodule?: boolean;
  /** The id of the file in the index. */
  blob?: string | undefined;
  hasNewMode?: boolean;
}

export interface Snapshot {
  head: string;
  /** Undefined on a detached HEAD. */
  branch: string | undefined;
  changes: Change[];
  /** The ignored files, if they were asked for, with a wholly ignored folder as one entry. */
  ignored: string[];
  tracked: TrackedFiles;
}

/** With the changes and the tracked files of the submodules. `own` is without them. */
export interface WholeSnapshot extends Snapshot {
  own: Snapshot;
}

export function statusLine({ code, path }: Change): string {
  return `${code} ${path}`;
}

/** Whether the index differs from HEAD here, if only by `git add --intent-to-add`. */
export function isStaged({ code }: Change): boolean {
  return code !== '??' && (code[0] !== ' ' || code[1] === 'A');
}

/** Whether the staged version is in neither HEAD nor the working tree. */
export function isOnlyInIndex({ code, inSubmodule }: Change): boolean {
  return /[AMT][MTD]/.test(code) && !inSubmodule;
}

/** Every difference from HEAD, whatever local settings hide. The user's index and config are only read. */
export async function takeSnapshot(repository: Repository, { listsIgnored = false } = {}): Promise<WholeSnapshot> {
  const own = await takeOwnSnapshot(repository, { listsIgnored });
  const whole = { ...own, own };
  for (const [folder, submodule] of await openSubmodules(repository)) {
    const inner = await takeSnapshot(submodule);
    const changes = inner.changes.map((change) => ({ ...change, path: `${folder}/${change.path}`, inSubmodule: true }));
    whole.changes = [...whole.changes, ...changes];
    whole.tracked = whole.tracked.with(inner.tracked, folder);
  }
  return whole;
}

/** The same for this repository alone: of a submodule, only its commit counts. */
export async function takeOwnSnapshot(
  repository: Repository,
  { listsIgnored }: { listsIgnored: boolean },
): Promise<Snapshot> {
  const [status, tracked] = await Promise.all([readStatus(repository, listsIgnored), listOwnTracked(repository)]);
  const needsContentCheck = tracked.flagged().length > 0 || status.changes.some(isPlainEdit);
  const changes = needsContentCheck
    ? await withUnflaggedIndex(repository, tracked, (options) => changesByContent(repository, options))
    : status.changes;
  return { ...status, changes, tracked };
}

async function readStatus(
  repository: Repository,
  listsIgnored: boolean,
  options?: GitOptions,
): Promise<Omit<Snapshot, 'tracked'>> {
  // `--branch` gives HEAD in the same call.
  const flags = ['--porcelain=v2', '-z', '--branch', '--no-ahead-behind', '--no-renames', '--untracked-files=all'];
  flags.push(`--ignore-submodules=${entryAt(join(repository.root, '.gitmodules')) ? 'dirty' : 'none'}`);
  if (listsIgnored) flags.push('--ignored=matching');
  const entries = splitNul(await git(repository, ['status', ...flags], options));
  const header = (name: string): string | undefined =>
    entries.find((entry) => entry.startsWith(`# branch.${name} `))?.split(' ')[2];
  const [head, branch] = [header('oid'), header('head')];
  if (!head || head === '(initial)')
    throw new CannotCheck('This repository has no commits yet. Commit your work first.');
  return {
    head,
    branch: branch === '(detached)' ? undefined : branch,
    changes: entries.filter((entry) => !/^[#!]/.test(entry)).map(parseEntry),
    ignored: entries.filter((entry) => entry.startsWith('!')).map((entry) => entry.slice(2).replace(/\/$/, '')),
  };
}

function parseEntry(entry: string): Change {
  if (entry.startsWith('? ')) return { code: '??', path: entry.slice(2), inSubmodule: entry.endsWith('/') };
  const [kind, letters = '', submodule = '', ...rest] = entry.split(' ');
  const change = { code: letters.replaceAll('.', ' '), inSubmodule: submodule.startsWith('S') };
  if (kind === 'u') return { ...change, path: rest.slice(7).join(' ') };
  const [committedMode = '', , mode = '', , blob, ...words] = rest;
  const hasNewMode = committedMode !== mode && [committedMode, mode].every((each) => each.startsWith('100'));
  return { ...change, path: words.join(' '), blob, hasNewMode };
}

/** With autocrlf, status can call a file modified by its size alone. `git diff` compares what would be committed. */
async function changesByContent(repository: Repository, options: GitOptions): Promise<Change[]> {
  const { changes } = await readStatus(repository, false, options);
  if (!changes.some(isPlainEdit)) return changes;
  const config: GitOptions['config'] = [...(options.config ?? []), ['diff.autoRefreshIndex', 'true']];
  const flags = ['--name-only', '-z', '--no-renames', '--no-ext-diff', '--no-textconv', '--ignore-submodules'];
  const different = new Set(splitNul(await withGit(repository, (git) => git.diff(flags), { ...options, config })));
  return changes.filter((change) => !isPlainEdit(change) || different.has(change.path));
}

/** Whether a file that git calls modified has the very bytes of its blob, as one committed before its `text` attribute does. */
export function hasItsBlobsBytes({ root }: Repository, { code, path, blob = '' }: Change): boolean {
  const bytes = code === ' M' && entryAt(join(root, path))?.isFile() && readIfPresent(join(root, path));
  if (!bytes) return false;
  const hash = createHash(blob.length > 40 ? 'sha256' : 'sha1');
  return hash.update(`blob ${bytes.length}\0`).update(bytes).digest('hex') === blob;
}

/** The files in which nothing but the executable bit differs. */
export function withOnlyANewMode(repository: Repository, changes: readonly Change[]): string[] {
  return changes.filter((change) => change.hasNewMode && hasItsBlobsBytes(repository, change)).map(({ path }) => path);
}

function isPlainEdit({ code, inSubmodule }: Change): boolean {
  return code === ' M' && !inSubmodule;
}

/** Runs `work` on a copy of the index without assume-unchanged and skip-worktree, but for what is sparsely absent. */
function withUnflaggedIndex<T>(
  repository: Repository,
  tracked: TrackedFiles,
  work: (options: GitOptions) => Promise<T>,
): Promise<T> {
  return withScratchIndex(repository, async (options) => {
    const flagged = tracked.flagged();
    const isSparse =
      flagged.length > 0 &&
      (await gitLine(repository, ['config', '--type=bool', '--default=false', 'core.sparseCheckout'])) === 'true';
    const hidden = flagged.filter(
      ({ path, skipped }) => !(isSparse && skipped) || entryAt(join(repository.root, path)),
    );
    await clearFlags(
      repository,
      hidden.map(({ path }) => path),
      options,
    );
    return work(options);
  });
}

/** The tree that committing these changes would give. Undefined where one commit could not hold them. */
export async function pendingTree(
  repository: Repository,
  tracked: TrackedFiles,
  changes: readonly Change[],
): Promise<string | undefined> {
  const isInsideSubmodule = ({ path, inSubmodule }: Change): boolean =>
    Boolean(inSubmodule) && !entryAt(join(repository.root, path, '.git'));
  if (changes.some(isInsideSubmodule)) return undefined;
  const input = joinNul(changes.filter(({ code }) => code[1] !== ' ').map(({ path }) => path.replace(/\/$/, '')));
  const written = withUnflaggedIndex(repository, tracked, async (options) => {
    const update = ['update-index', '--verbose', '--add', '--remove', '--replace', '-z', '--stdin'];
    if (input) await git(repository, update, { ...options, input });
    return gitLine(repository, ['write-tree'], options);
  });
  // The object store may be read-only, say. The run is still judged; it only cannot be credited to a later commit.
  return unlessCannotCheck(written);
}
