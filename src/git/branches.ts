import { lookUp } from './objects.ts';
import type { Repository } from './repository.ts';
import { gitLine, readSetting, tryGit } from './run.ts';

/** A repository on a forge, as a remote's URL names it. */
export interface Hosted {
  /** Absent behind a git proxy, as in an agent's sandbox. */
  host?: string;
  owner: string;
  repo: string;
}

export function parseRemoteUrl(url: string): Hosted | undefined {
  // No real URL is this long, and the bound keeps the pattern's time bounded too.
  if (url.length > 2000) return undefined;
  const proxied = /^http:\/\/[^/]+\/git\/([\w.-]+)\/([\w.-]+?)(?:\.git)?\/?$/.exec(url);
  if (proxied?.[1] && proxied[2]) return { owner: proxied[1], repo: proxied[2] };
  const [, webHost, sshHost, owner, repo] =
    /^(?:https?:\/\/(?:[^/]*@)?([^/@]+)\/|(?:ssh:\/\/|git:\/\/)?(?:[^@/]+@)?([^/:]{2,})(?::\d+\/|[:/]))\/?([\w.-]+)\/([\w.-]+?)(?:\.git)?\/?$/.exec(
      url,
    ) ?? [];
  const host = webHost ?? sshHost;
  return host && owner && repo && !host.startsWith('.') ? { host, owner, repo } : undefined;
}

/** Each remote's URL as configured, by name. */
export async function listRemotes(repository: Repository): Promise<Map<string, string>> {
  const { stdout } = await tryGit(repository, ['config', '--get-regexp', String.raw`^remote\..*\.url$`]);
  return new Map(
    [...stdout.toString().matchAll(/^remote\.(\S*)\.url (.*)$/gm)].map(([, name = '', url = '']) => [name, url]),
  );
}

export async function currentBranch(repository: Repository): Promise<string | undefined> {
  const { code, stdout } = await tryGit(repository, ['symbolic-ref', '--quiet', 'HEAD']);
  return code === 0 ? stdout.toString().trim().replace('refs/heads/', '') : undefined;
}

/** Where a branch is pushed, and the remote ref that it follows. */
export async function pushTarget(
  repository: Repository,
  branch: string,
): Promise<{ remote: string; follows?: string }> {
  const at = `branch.${branch}`;
  const keys = [`${at}.pushRemote`, 'remote.pushDefault', `${at}.remote`, `${at}.merge`];
  const [own, fallback, tracked, follows] = await Promise.all(keys.map((key) => readSetting(repository, key)));
  return { remote: own ?? fallback ?? tracked ?? repository.remote, follows };
}

/** The remote's default branch as this clone last saw it, by its name there. */
export async function remoteDefaultBranch(repository: Repository): Promise<string | undefined> {
  const prefix = `refs/remotes/${repository.remote}/`;
  const { code, stdout } = await tryGit(repository, ['symbolic-ref', '--quiet', `${prefix}HEAD`]);
  if (code === 0) return stdout.toString().trim().slice(prefix.length);
  for (const name of ['main', 'master']) if (await lookUp(repository, prefix + name, 'commit')) return name;
  return undefined;
}

/** Whether HEAD has no commit that the remote's default branch lacks. */
export async function isOnDefaultBranch(repository: Repository): Promise<boolean> {
  const branch = await remoteDefaultBranch(repository);
  if (!branch) return false;
  const beyond = await gitLine(repository, [
    'rev-list',
    '--count',
    `refs/remotes/${repository.remote}/${branch}..HEAD`,
  ]);
  return beyond === '0';
}

/** Those of these paths that the repository's own ignore files do not cover. */
export async function notIgnored(repository: Repository, paths: readonly string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  // A person's global excludes do not travel to CI.
  const options = {
    input: `${paths.join('\n')}\n`,
    env: { GIT_LITERAL_PATHSPECS: '0' },
    config: [['core.excludesFile', '/dev/null']] satisfies [string, string][],
  };
  const { stdout } = await tryGit(repository, ['check-ignore', '--no-index', '--stdin'], options);
  const ignored = new Set(stdout.toString().split('\n'));
  return paths.filter((path) => !ignored.has(path));
}
