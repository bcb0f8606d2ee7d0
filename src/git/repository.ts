import { join, resolve } from 'node:path';
import { readIfPresent } from '../os/files.ts';
import type { Io } from '../os/io.ts';
import { CannotCheck } from '../text/errors.ts';
import { gitLine, succeeded, tryGit } from './run.ts';

/** Permission to fetch from the remote, and the token for it should the checkout keep no credentials. */
interface RemoteAccess {
  serverUrl: string;
  token: string | undefined;
}

export interface Repository {
  /** The top of the working tree. */
  root: string;
  gitDir: string;
  /** The same, unless this is a linked worktree. Then it is the one that all of them share. */
  commonDir: string;
  /** The environment that git is run in. */
  env: NodeJS.ProcessEnv;
  /** Where we keep what belongs to this checkout but not in it: the lock, the journal, the cache. */
  stateDir: string;
  /** Cuts short a wait for the remote. */
  signal?: AbortSignal | undefined;
  remote: string;
  access?: RemoteAccess | undefined;
}

type Start = Pick<Io, 'cwd' | 'env'> & Pick<Repository, 'signal'>;

/** The repository that `cwd` is in, if it is in one. */
export async function findRepository({ cwd, env, signal }: Start): Promise<Repository | undefined> {
  const args = ['rev-parse', '--absolute-git-dir', '--show-toplevel'];
  const result = await tryGit({ root: cwd, env }, args);
  if (result.code !== 0 && /not a git repository/i.test(result.stderr)) return undefined;
  if (/dubious ownership|unsafe repository/.test(result.stderr)) {
    throw new CannotCheck(
      `git refuses this checkout because another user owns it (safe.directory).\n${result.stderr.trim()}`,
    );
  }
  const lines = succeeded(result, args).toString().split('\n');
  // A newline in a path leaves no way to tell the answers apart, so they are asked for one by one.
  const [gitDir = '', top = ''] =
    lines.length === 3
      ? lines
      : await Promise.all(args.slice(1).map((flag) => gitLine({ root: cwd, env }, ['rev-parse', flag])));
  return {
    root: resolve(top),
    gitDir: resolve(gitDir),
    commonDir: resolve(gitDir, readIfPresent(join(gitDir, 'commondir'))?.toString().trimEnd() ?? '.'),
    stateDir: join(gitDir, 'receipt-check'),
    env,
    signal,
    remote: 'origin',
  };
}

export async function openRepository(io: Start): Promise<Repository> {
  const repository = await findRepository(io);
  if (repository) return repository;
  throw new CannotCheck(
    `${io.cwd} is not in a git repository. Run this in a checkout; in a workflow, after actions/checkout.`,
  );
}
