import { currentBranch, listRemotes, parseRemoteUrl, pushTarget } from '../git/branches.ts';
import type { Repository } from '../git/repository.ts';
import { readSetting } from '../git/run.ts';
import { type Connection, GitHub, unlessRefused } from '../github/client.ts';
import type { PullRequest } from '../github/pull-request.ts';
import { getPull, listOpenPulls } from '../github/pulls.ts';
import { getRepository } from '../github/repository.ts';
import { CannotCheck } from '../text/errors.ts';

interface FoundPull {
  github: GitHub;
  pull: PullRequest;
}

/** The PR with this number, or else the open PR of the current branch, here or in the repository this is a fork of. */
export async function findPull(
  repository: Repository,
  connection: Connection,
  number: number | undefined,
  isFixed: boolean,
): Promise<FoundPull> {
  const own = new GitHub(connection);
  const places = async function* (): AsyncGenerator<GitHub> {
    yield own;
    const parent = isFixed ? undefined : (await unlessRefused(getRepository(own)))?.parent;
    const [owner, repo] = parent?.full_name.split('/') ?? [];
    if (owner && repo) yield new GitHub({ ...connection, owner, repo });
  };
  const source = number === undefined ? await sourceOf(repository, connection.owner) : { number };
  for await (const github of places()) {
    const pull =
      'number' in source
        ? await unlessRefused(getPull(github, source.number))
        : await openPullFrom(github, source.heads);
    if (pull) return { github, pull };
  }
  const name = `${connection.owner}/${connection.repo}`;
  if ('number' in source)
    throw new CannotCheck(
      `${name} has no PR #${source.number} that the token can see. It needs \`pull-requests: write\`.`,
    );
  throw new CannotCheck(
    `${name} has no open PR from ${source.heads[0]} yet. Push the branch and open one with the claim in it:\n` +
      '  receipt-check verify | gh pr create --title "..." --body-file -\n' +
      'Or paste the block that `receipt-check verify` prints, or name a PR with --pr.',
  );
}

async function sourceOf(
  repository: Repository,
  fallbackOwner: string,
): Promise<{ number: number } | { heads: string[] }> {
  const branch = await currentBranch(repository);
  if (!branch) throw new CannotCheck('HEAD is detached, so no branch tells which PR is meant. Name it with --pr.');
  const { remote, follows } = await pushTarget(repository, branch);
  // What `gh pr checkout` leaves for a fork's PR.
  const [, checkedOut] = /^refs\/pull\/(\d+)\/head$/.exec(follows ?? '') ?? [];
  if (checkedOut) return { number: Number(checkedOut) };
  const remotes = await listRemotes(repository);
  // A branch made from upstream/main follows upstream, and is still pushed to the fork.
  const urls = [...(remote === 'upstream' ? [remotes.get('origin')] : []), remotes.get(remote) ?? remote];
  const owners = urls.map((url) => parseRemoteUrl(url ?? '')?.owner ?? fallbackOwner);
  // Otherwise the branch that it follows says where the work started, not where it is pushed.
  const pushesToFollowed = follows && (await readSetting(repository, 'push.default')) === 'upstream';
  const names = pushesToFollowed ? [follows.replace('refs/heads/', ''), branch] : [branch];
  return { heads: [...new Set(names.flatMap((name) => owners.map((owner) => `${owner}:${name}`)))] };
}

async function openPullFrom(github: GitHub, heads: readonly string[]): Promise<PullRequest | undefined> {
  for (const head of heads) {
    const [pull, ...others] = (await listOpenPulls(github, head)).filter((each) => head.endsWith(`:${each.head.ref}`));
    if (pull && others.length > 0)
      throw new CannotCheck(
        `${head} has several open PRs: ${[pull, ...others].map(({ number }) => `#${number}`).join(', ')}. Name one with --pr.`,
      );
    // A list may be served from a cache, and the body is about to be rewritten.
    if (pull) return getPull(github, pull.number);
  }
  return undefined;
}
