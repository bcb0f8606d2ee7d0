import { join } from 'node:path';
import { entryAt, writeStamp } from '../os/files.ts';
import { cachePerRepository } from './cache.ts';
import { openRepository, type Repository } from './repository.ts';
import { git, joinNul, splitNul } from './run.ts';

/** A file under skip-worktree, or else assume-unchanged. */
interface FlaggedFile {
  path: string;
  skipped: boolean;
}

/** The files in the index. The list is searched as git printed it: most runs ask about one file among many. */
export class TrackedFiles {
  readonly #listing: string;
  #paths: Set<string> | undefined;
  #flagged: FlaggedFile[] | undefined;
  #searches = 0;

  /** `listing` is the output of `git ls-files -v -z`. */
  constructor(listing: string) {
    this.#listing = `\0${listing}`;
  }

  has(path: string): boolean {
    // A few searches of the text cost less than building the set.
    if (++this.#searches < 20 && !this.#listing.includes(` ${path}\0`)) return false;
    return this.paths().has(path);
  }

  paths(): Set<string> {
    this.#paths ??= new Set(splitNul(this.#listing.slice(1)).map((entry) => entry.slice(2)));
    return this.#paths;
  }

  hasAnyUnder(folder: string): boolean {
    const isInside = (path: string): boolean => path === folder || path.startsWith(`${folder}/`);
    return this.#listing.includes(` ${folder}`) && [...this.paths()].some(isInside);
  }

  /** Whether a folder other than the root holds a file of this name. */
  hasNested(name: string): boolean {
    return this.#listing.includes(`/${name}\0`);
  }

  /** The files that `git status` has been told not to look at. */
  flagged(): FlaggedFile[] {
    const entries = this.#listing.matchAll(/\0([a-zS]) ([^\0]*)/g);
    this.#flagged ??= [...entries].map(([, tag = '', path = '']) => ({ path, skipped: tag.toUpperCase() === 'S' }));
    return this.#flagged;
  }

  with(other: TrackedFiles, folder: string): TrackedFiles {
    return new TrackedFiles(this.#listing.slice(1) + joinNul([...other.paths()].map((path) => `H ${folder}/${path}`)));
  }
}

const cachedListings = cachePerRepository<{ stamp: string | undefined; listing: string }>();

/** git replaces an index whenever it changes, so until then the last listing holds. */
async function listIndex(repository: Repository, flag: '-v' | '--stage'): Promise<string> {
  const [stamp, last] = [writeStamp(join(repository.gitDir, 'index')), cachedListings(repository).get(flag)];
  const listing = last && last.stamp === stamp ? last.listing : await git(repository, ['ls-files', flag, '-z']);
  cachedListings(repository).set(flag, { stamp, listing });
  return listing;
}

/** The files in the index, and in those of the submodules. */
export async function listTracked(repository: Repository): Promise<TrackedFiles> {
  let files = await listOwnTracked(repository);
  for (const [folder, inner] of await openSubmodules(repository)) files = files.with(await listTracked(inner), folder);
  return files;
}

/** Those of this repository alone. */
export async function listOwnTracked(repository: Repository): Promise<TrackedFiles> {
  return new TrackedFiles(await listIndex(repository, '-v'));
}

/** The submodules that are checked out, by their paths. */
export async function openSubmodules(repository: Repository): Promise<Map<string, Repository>> {
  const { root, env, signal } = repository;
  const submodules = new Map<string, Repository>();
  const listing = entryAt(join(root, '.gitmodules')) ? await listIndex(repository, '--stage') : '';
  for (const [, folder = ''] of listing.matchAll(/(?:^|\0)160000 [^\t]*\t([^\0]*)/g))
    if (entryAt(join(root, folder, '.git')))
      submodules.set(folder, await openRepository({ cwd: join(root, folder), env, signal }));
  return submodules;
}
