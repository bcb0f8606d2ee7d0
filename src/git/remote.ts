import { join } from 'node:path';
import { readIfPresent } from '../os/files.ts';
import { CannotCheck } from '../text/errors.ts';
import { cachePerRepository } from './cache.ts';
import { readCommits } from './objects.ts';
import type { Repository } from './repository.ts';
import { type GitOptions, type GitResult, git, succeeded, tryGit, withGit } from './run.ts';

const FETCH = ['fetch', '--no-tags', '--no-recurse-submodules', '--no-write-fetch-head'];
const DEEPEN = ['--deepen=16', '--deepen=128', '--deepen=1024', '--unshallow'];
const cachedHeaders = cachePerRepository<GitResult>();

/** The options for a command that may talk to the remote: our token, if the checkout has no credentials of its own. */
async function remoteOptions(repository: Repository, given: GitOptions = {}): Promise<GitOptions> {
  const options = { signal: repository.signal, ...given };
  if (!repository.access?.token) return options;
  const origin = `${new URL(repository.access.serverUrl).origin}/`;
  const stored =
    cachedHeaders(repository).get(origin) ??
    (await tryGit(repository, ['config', '--get-urlmatch', 'http.extraheader', origin]));
  cachedHeaders(repository).set(origin, stored);
  const basic = Buffer.from(`x-access-token:${repository.access.token}`).toString('base64');
  // GitHub refuses a request with two Authorization headers.
  const config: GitOptions['config'] = /^authorization:/im.test(stored.stdout.toString())
    ? []
    : [[`http.${origin}.extraheader`, `AUTHORIZATION: basic ${basic}`]];
  return { ...options, config, env: { ...options.env, GIT_TERMINAL_PROMPT: '0' } };
}

export async function tryRemote(repository: Repository, args: string[], options?: GitOptions): Promise<GitResult> {
  return tryGit(repository, args, await remoteOptions(repository, options));
}

/** The remote's refs that match, by name. */
export async function listRemoteRefs(repository: Repository, pattern: string): Promise<Map<string, string>> {
  const args = ['--refs', '--', repository.remote, pattern];
  const listing = await withGit(repository, (git) => git.listRemote(args), await remoteOptions(repository));
  const lines = listing.matchAll(/^(\w+)\t(.+)$/gm);
  // git matches a pattern against the end of a name, so refs/heads/x/refs/heads/main would do for refs/heads/main.
  const start = pattern.replace(/\*$/, '');
  return new Map([...lines].flatMap(([, id = '', name = '']) => (name.startsWith(start) ? [[name, id]] : [])));
}

export function fetchObjects(repository: Repository, ids: readonly string[], flags: string[] = []): Promise<GitResult> {
  return tryRemote(repository, [...FETCH, ...flags, '--stdin', '--', repository.remote], {
    input: `${ids.join('\n')}\n`,
  });
}

/** The commits whose parents a shallow clone has left out. */
function shallowCuts({ commonDir }: Repository): Set<string> {
  return new Set(readIfPresent(join(commonDir, 'shallow'))?.toString().match(/\w+/g));
}

/** Makes sure that these commits are here. Gives git's complaint if one cannot be had. A full clone stays full. */
export async function fetchCommits(repository: Repository, ids: readonly string[]): Promise<string | undefined> {
  const missing = async (): Promise<string[]> => {
    const found = await readCommits(repository, ids);
    return ids.filter((_, index) => !found[index]);
  };
  const wanted = await missing();
  if (wanted.length === 0) return undefined;
  const { stderr } = await fetchObjects(repository, wanted, shallowCuts(repository).size > 0 ? ['--depth=1'] : []);
  return (await missing()).length === 0 ? undefined : stderr.trim() || 'it is not a commit';
}

export async function requireCommit(repository: Repository, commit: string, what: string): Promise<void> {
  const problem = await fetchCommits(repository, [commit]);
  if (problem)
    throw new CannotCheck(`Could not fetch ${what}, ${commit}. The token needs \`contents: read\`.\n${problem}`);
}

/** The merge base of two commits that are here, fetching as much history as it takes. Undefined if there is none. */
export async function findMergeBase(repository: Repository, a: string, b: string): Promise<string | undefined> {
  for (let round = 0; ; round++) {
    const args = ['merge-base', a, b];
    const result = await tryGit(repository, args);
    const base = result.code === 1 ? undefined : succeeded(result, args).toString().trim();
    const deepen = DEEPEN[round];
    if (!deepen || !(await historyIsCutBefore(repository, [a, b], base))) return base;
    const fetched = await fetchObjects(repository, [a, b], [deepen]);
    if (fetched.code !== 0) {
      throw new CannotCheck(
        `Could not fetch enough history to find the merge base. Check out with \`fetch-depth: 0\`.\n${fetched.stderr.trim()}`,
      );
    }
  }
}

/** A shallow clone can show an older common ancestor while the true one lies past the cut. */
async function historyIsCutBefore(repository: Repository, tips: string[], base: string | undefined): Promise<boolean> {
  if (base && tips.includes(base)) return false;
  const cuts = shallowCuts(repository);
  if (cuts.size === 0) return false;
  const between = await git(repository, ['rev-list', ...tips, ...(base ? [`^${base}`] : [])]);
  return between.split('\n').some((commit) => cuts.has(commit));
}
