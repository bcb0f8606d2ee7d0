import * as z from 'zod';
import { CannotCheck } from '../text/errors.ts';
import { cachePerRepository } from './cache.ts';
import type { Repository } from './repository.ts';
import { git, gitLine, splitNul, succeeded, tryGit } from './run.ts';

export const objectIdSchema = z.string().regex(/^(?:[0-9a-f]{40}|[0-9a-f]{64})$/, 'expected a full commit id');

export interface TreeChange {
  path: string;
  status: 'added' | 'deleted' | 'modified';
  /** The mode and object id on each side. Where there is no file, both are zeros. */
  before: string;
  after: string;
  isSubmodule: boolean;
}

interface CommitHeader {
  id: string;
  tree: string;
  /** As the commit itself lists them, which holds in a shallow clone too. */
  parents: string[];
}

const cachedCommits = cachePerRepository<CommitHeader>();
const cachedDifferences = cachePerRepository<TreeChange[]>();
const cachedModes = cachePerRepository<Map<string, string>>();

/** The commits that these names stand for, undefined for each that is not here. */
export async function readCommits(
  repository: Repository,
  names: readonly string[],
): Promise<(CommitHeader | undefined)[]> {
  const cached = cachedCommits(repository);
  if (names.every((name) => cached.has(name))) return names.map((name) => cached.get(name));
  const objects = await readObjects(
    repository,
    names.map((name) => peeled(name, 'commit')),
  );
  return objects.map((object) => {
    if (!object) return undefined;
    const [header = ''] = object.bytes.toString().split('\n\n', 1);
    const [tree = '', ...parents] = header.match(/(?<=^(?:tree|parent) )\w+$/gm) ?? [];
    const commit = { id: object.id, tree, parents };
    cached.set(commit.id, commit);
    return commit;
  });
}

/** The id of the commit or tree that `name` names, if it is here. */
export async function lookUp(
  repository: Repository,
  name: string,
  type: 'commit' | 'tree',
): Promise<string | undefined> {
  const read = type === 'commit' ? readCommits(repository, [name]) : readObjects(repository, [peeled(name, type)]);
  return (await read)[0]?.id;
}

function peeled(name: string, type: 'commit' | 'tree'): string {
  return `${name.replaceAll('\n', ' ')}^{${type}}`;
}

export async function treeOf(repository: Repository, commit: string): Promise<string> {
  const [found] = await readCommits(repository, [commit]);
  if (!found) throw new CannotCheck(`This clone has no commit ${commit}. Fetch it.`);
  return found.tree;
}

async function readObjects(
  repository: Repository,
  names: readonly string[],
): Promise<({ id: string; type: string; bytes: Buffer } | undefined)[]> {
  if (names.length === 0) return [];
  const args = ['cat-file', '--batch', '--buffer', '--follow-symlinks'];
  const output = succeeded(await tryGit(repository, args, { input: `${names.join('\n')}\n` }), args);
  let position = 0;
  return names.map(() => {
    const start = output.indexOf('\n', position) + 1;
    // A link that leads nowhere has a size and a text, but no id.
    const [, id, type = '', size] = /^(?:(\w+) )?(\w+) (\d+)\n$/.exec(output.toString('latin1', position, start)) ?? [];
    position = size === undefined ? start : start + Number(size) + 1;
    return id ? { id, type, bytes: output.subarray(start, position - 1) } : undefined;
  });
}

/** The contents of the blobs with these names, undefined for each name that is no blob here. */
export async function readBlobs(repository: Repository, names: readonly string[]): Promise<(Buffer | undefined)[]> {
  return (await readObjects(repository, names)).map((object) => (object?.type === 'blob' ? object.bytes : undefined));
}

/** What each name stands for, without its contents. Undefined for each that is not here. */
export async function describeObjects(
  repository: Repository,
  names: readonly string[],
): Promise<({ id: string; type: string; size: number } | undefined)[]> {
  if (names.length === 0) return [];
  const input = `${names.join('\n')}\n`;
  return (await gitLine(repository, ['cat-file', '--batch-check', '--buffer'], { input })).split('\n').map((line) => {
    const [id = '', type = '', size] = line.split(' ');
    return size ? { id, type, size: Number(size) } : undefined;
  });
}

/** Those of these files that the commit has, in the same order. git cannot be asked for a path with a line break. */
export async function readFilesAt(
  repository: Repository,
  commit: string,
  paths: readonly string[],
): Promise<Map<string, Buffer>> {
  const asked = paths.filter((path) => !/[\r\n]/.test(path));
  const blobs = await readBlobs(
    repository,
    asked.map((path) => `${commit}:${path}`),
  );
  return new Map(asked.flatMap((path, index) => (blobs[index] ? [[path, blobs[index]]] : [])));
}

export async function readFileAt(repository: Repository, commit: string, path: string): Promise<Buffer | undefined> {
  return (await readFilesAt(repository, commit, [path])).get(path);
}

/** What differs between two commits or trees, given by id. A renamed file is one deleted and one added. */
export async function diffTrees(repository: Repository, from: string, to: string): Promise<TreeChange[]> {
  if (from === to) return [];
  const cached = cachedDifferences(repository);
  const changes =
    cached.get(`${from} ${to}`) ?? cached.get(`${to} ${from}`)?.map(reversed) ?? (await readDiff(repository, from, to));
  cached.set(`${from} ${to}`, changes);
  return changes;
}

function reversed(change: TreeChange): TreeChange {
  const status = ({ added: 'deleted', deleted: 'added', modified: 'modified' } as const)[change.status];
  return { ...change, status, before: change.after, after: change.before };
}

async function readDiff(repository: Repository, from: string, to: string): Promise<TreeChange[]> {
  const fields = splitNul(
    await git(repository, ['diff-tree', '-r', '-z', '--no-renames', '--ignore-submodules=none', from, to]),
  );
  const changes: TreeChange[] = [];
  for (let index = 0; index < fields.length; index += 2) {
    const [oldMode, newMode, oldId, newId, letter] = fields[index]?.slice(1).split(' ') ?? [];
    changes.push({
      path: fields[index + 1] ?? '',
      status: letter === 'A' ? 'added' : letter === 'D' ? 'deleted' : 'modified',
      before: `${oldMode} ${oldId}`,
      after: `${newMode} ${newId}`,
      isSubmodule: oldMode === '160000' || newMode === '160000',
    });
  }
  return changes;
}

/** The tree that merging two commits gives. Undefined if they conflict, or git is older than 2.38. */
export async function cleanMergeTree(
  repository: Repository,
  ours: string,
  theirs: string,
): Promise<string | undefined> {
  const { code, stdout } = await tryGit(repository, ['merge-tree', '--write-tree', '--no-messages', ours, theirs]);
  return code === 0 ? stdout.toString().trim() : undefined;
}

/** The mode of each file of a commit, by its path. */
export async function filesAt(repository: Repository, commit: string): Promise<ReadonlyMap<string, string>> {
  const cached = cachedModes(repository).get(commit);
  if (cached) return cached;
  const rows = splitNul(await git(repository, ['ls-tree', '-r', '-z', '--full-tree', commit]));
  const modes = new Map(rows.map((row) => [row.slice(row.indexOf('\t') + 1), row.slice(0, row.indexOf(' '))]));
  cachedModes(repository).set(commit, modes);
  return modes;
}

/** The text files of a commit in which one of these words stands. */
export async function filesNaming(repository: Repository, commit: string, words: readonly string[]): Promise<string[]> {
  const patterns = words.filter((word) => /^[\p{L}\d_$]+$/u.test(word));
  return patterns.length > 0 ? grep(repository, commit, '-w', patterns) : [];
}

/** Those that hold this line of text, in upper or lower case. */
export function filesHolding(repository: Repository, commit: string, text: string): Promise<string[]> {
  return grep(repository, commit, '-i', [text]);
}

async function grep(repository: Repository, commit: string, how: '-w' | '-i', patterns: string[]): Promise<string[]> {
  const args = ['grep', '-I', '-l', '-z', how, '-F', '--no-color', '--no-recurse-submodules', '-f', '-', commit, '--'];
  const result = await tryGit(repository, args, { input: `${patterns.join('\n')}\n` });
  if (result.code === 1) return [];
  return splitNul(succeeded(result, args).toString()).map((name) => name.slice(commit.length + 1));
}
