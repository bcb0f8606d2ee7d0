import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { namesIn, pathFrom, readIfPresent } from '../os/files.ts';
import { tryRemote } from './remote.ts';
import { findRepository, type Repository } from './repository.ts';
import { type GitOptions, git, joinNul, OUR_IDENTITY, succeeded, tryGit } from './run.ts';

export interface Position {
  commit: string;
  branch?: string | undefined;
}

/** Never forced: git refuses rather than overwrite anything, an ignored file included. `cwd` is where the user is. */
export async function checkOut(
  repository: Repository,
  to: Position,
  { cwd, mustFinish }: { cwd: string; mustFinish: boolean },
): Promise<void> {
  const flags = ['--no-overwrite-ignore', '--no-guess', '--ignore-other-worktrees'];
  const args = ['checkout', ...flags, ...(to.branch ? [to.branch] : ['--detach', to.commit]), '--'];
  // git spares the folder that it is run in, so the user's shell is not left in a deleted one.
  const isInside =
    cwd !== repository.root &&
    existsSync(cwd) &&
    (await findRepository({ ...repository, cwd }))?.root === repository.root;
  // Large-file filters reach the remote. With a reflog message of our own, `git checkout -` still means their last branch.
  const options = { env: { GIT_REFLOG_ACTION: 'receipt-check' }, signal: undefined, mustFinish };
  const result = await tryRemote(isInside ? { ...repository, root: cwd } : repository, args, options);
  // It exits 0 after failing to replace a file.
  const isIncomplete = /^(?:error: |warning: unable to unlink)/m.test(result.stderr);
  succeeded(isIncomplete ? { ...result, code: 1 } : result, args);
}

/** Writes those of these files that the index has and the working tree lacks. Under `into`, it writes copies there. */
export async function writeFromIndex(repository: Repository, paths: readonly string[], into?: string): Promise<void> {
  if (paths.length === 0) return;
  const where = into ? `--prefix=${into}/` : '--index';
  // It is not forced, and fails for a path that is no longer in the index. Both are as they should be.
  await tryGit(repository, ['checkout-index', where, '--quiet', '-z', '--stdin'], { input: joinNul(paths) });
}

/** Makes the index agree with HEAD at these paths. The files are left alone. */
export async function unstage(repository: Repository, paths: readonly string[]): Promise<void> {
  if (paths.length === 0) return;
  await git(repository, ['reset', '--quiet', 'HEAD', '--pathspec-from-file=-', '--pathspec-file-nul'], {
    input: joinNul(paths),
  });
}

/** Takes assume-unchanged and skip-worktree off these files. */
export async function clearFlags(
  repository: Repository,
  paths: readonly string[],
  options?: GitOptions,
): Promise<void> {
  for (const flag of paths.length > 0 ? ['--no-assume-unchanged', '--no-skip-worktree'] : [])
    await git(repository, ['update-index', flag, '-z', '--stdin'], { ...options, input: joinNul(paths) });
}

/** The commit that each submodule is at in a commit, by its path. */
export async function submoduleCommits(
  repository: Repository,
  commit: string,
  paths: readonly string[],
): Promise<Map<string, string>> {
  const listing = paths.length > 0 ? await git(repository, ['ls-tree', '-z', commit, '--', ...paths]) : '';
  return new Map(
    [...listing.matchAll(/(?:^|\0)160000 commit (\w+)\t([^\0]*)/g)].map(([, id = '', path = '']) => [path, id]),
  );
}

/** Keeps a commit that no branch holds. Returns the ref. */
export async function keepCommit(repository: Repository, commit: string): Promise<string> {
  const ref = `refs/receipt-check/rescued-${commit.slice(0, 12)}`;
  await git(repository, ['update-ref', ref, commit]);
  return ref;
}

/** The commits of our own making that HEAD has and `commit` has not. */
export async function ourCommitsSince(repository: Repository, commit: string): Promise<string[]> {
  const author = `--author=<${OUR_IDENTITY.GIT_AUTHOR_EMAIL}>`;
  const args = ['rev-list', '--ignore-missing', '--fixed-strings', author, 'HEAD', `^${commit}`, '--'];
  return (await git(repository, args)).split('\n').filter(Boolean);
}

/** The git folder of each checkout of this repository: the main one's first, and then the linked worktrees'. */
export function allGitDirs({ commonDir }: Repository): string[] {
  const records = join(commonDir, 'worktrees');
  return [commonDir, ...namesIn(records).map((name) => join(records, name))];
}

/** The repository's linked worktrees that are inside this checkout, from its root. */
export function linkedWorktrees(repository: Repository): string[] {
  return allGitDirs(repository)
    .slice(1)
    .map((gitDir) => resolve(gitDir, readIfPresent(join(gitDir, 'gitdir'))?.toString().trimEnd() ?? '.'))
    .map((dotGit) => pathFrom(repository.root, dirname(dotGit)))
    .filter((path) => path && !path.startsWith('../'));
}
