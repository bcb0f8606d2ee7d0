import { cachePerRepository } from '../git/cache.ts';
import { gitLine, tryGit } from '../git/run.ts';
import type { Job } from './job.ts';

const commits = cachePerRepository<string>();

/**
 * Lets go of the secrets that stand in the commit under test: whoever can read what we write can read those. Once it is
 * named, it holds for later calls. The working tree has no say, since a script may have put a real key into a tracked file.
 */
export async function vetSecrets({ repository, secrets }: Job, tested?: string): Promise<void> {
  const commit = commits(repository).get('tested') ?? tested;
  if (commit) commits(repository).set('tested', commit);
  await secrets.vet(async (lines) => {
    const id = commit ?? (await gitLine(repository, ['rev-parse', '--revs-only', 'HEAD']));
    const search = ['grep', '-FIoh', '--no-color', '--no-line-number', '--no-column', '-f', '-', id || 'HEAD', '--'];
    // A partial clone is not made to fetch the rest. What cannot be searched stays a secret.
    const { stdout } = await tryGit(repository, search, { input: lines.join('\n'), env: { GIT_NO_LAZY_FETCH: '1' } });
    return `${id}\n${stdout}`;
  });
}
