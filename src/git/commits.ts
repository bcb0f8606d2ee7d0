import { cachePerRepository } from './cache.ts';
import type { Repository } from './repository.ts';
import { git, splitNul } from './run.ts';

export interface Commit {
  id: string;
  tree: string;
  /** `Name <address>` */
  author: string;
  message: string;
}

const MOST_COMMITS = 1000;
const cachedLogs = cachePerRepository<string>();

/** The commits that `head` has and `base` lacks, newest first. With no base, just the head. Both are ids. */
export async function listCommits(repository: Repository, head: string, base: string | undefined): Promise<Commit[]> {
  const range = base ? [`--max-count=${MOST_COMMITS}`, head, `^${base}`] : ['--max-count=1', head];
  // simple-git's `log` splits its output on markers that a message may hold.
  const flags = [
    '-z',
    '--topo-order',
    '--no-show-signature',
    '--no-notes',
    '--encoding=UTF-8',
    '--format=%H %T %an <%ae>%n%B',
  ];
  const log = cachedLogs(repository).get(range.join()) ?? (await git(repository, ['log', ...flags, ...range, '--']));
  cachedLogs(repository).set(range.join(), log);
  return splitNul(log).map((entry) => {
    const [, id = '', tree = '', author = '', message = ''] = /^(\w+) (\w+) ([^\n]*)\n(.*)$/s.exec(entry) ?? [];
    return { id, tree, author, message };
  });
}

/** Adds a commit that changes nothing, as the user, whatever is staged. */
export async function addEmptyCommit(repository: Repository, message: string): Promise<void> {
  const identity = Object.entries(repository.env).flatMap(([name, value]) =>
    value && /^GIT_(?:AUTHOR|COMMITTER)_(?:NAME|EMAIL)$/.test(name) ? [[name, value]] : [],
  );
  const flags = ['--allow-empty', '--only', '--cleanup=verbatim', '--file=-'];
  await git(repository, ['commit', ...flags], { input: message, env: Object.fromEntries(identity) });
}
