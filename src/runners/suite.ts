/** A commit's tests, as a runner sees them when it is asked to run only some. */
import { join } from 'node:path';
import type { NewFile } from '../git/make-commit.ts';
import { filesAt, readFilesAt } from '../git/objects.ts';
import type { Repository } from '../git/repository.ts';
import { applyEdits } from '../languages/breaks.ts';
import { parseSource, type Source } from '../languages/source.ts';
import type { Edit } from '../languages/spelling.ts';
import { askCommand } from '../os/command.ts';
import { parentsOfPath } from '../os/files.ts';
import type { Io } from '../os/io.ts';
import type { Policy } from '../policy/policy.ts';
import { type Command, formatCommand } from '../text/command-line.ts';
import { pathMatcher } from '../text/glob.ts';
import { type Call, runnerCalls } from './commands/calls.ts';
import type { TaskScopes } from './tasks/task-runner.ts';

export interface TestRef {
  /** A test file from the repository root, a folder ending in `/` (a Go package, a crate), or '' if unknown. */
  file: string;
  /** With `::` after each class or group around it. If empty, every test there. */
  name: string;
}

export interface Selection {
  /** To lay over the commit for that run. */
  files: NewFile[];
  /** To add to its environment. */
  env: Record<string, string>;
  /** To run in place of the policy's. */
  command?: Command;
}

export interface SuiteSource extends Io {
  repository: Repository;
  commit: string;
  policy: Pick<Policy, 'command' | 'directory' | 'test-files' | 'retries'>;
  taskScopes?: TaskScopes | undefined;
}

export interface Suite {
  /** Where the command runs: '' for the root, or a folder ending in `/`. */
  folder: string;
  /** The commit's regular files, with their modes. */
  modes: ReadonlyMap<string, string>;
  /** Those under `folder` that the policy takes for tests or their helpers. */
  testFiles: string[];
  /** The words of the commands that start a runner. Some may name test files. */
  words: string[];
  env: Io['env'];
  /** The text of each of these files that the commit has. */
  read(paths: readonly string[]): Promise<Map<string, string>>;
  /** The file with this text at its end. It is new if the commit lacks it. */
  append(path: string, text: string): Promise<NewFile>;
  /** The file with the edits that are worked out from its syntax tree. Undefined if it has none. */
  edit(path: string, editsOf: (source: Source) => Edit[]): Promise<NewFile | undefined>;
  /** What a short command prints. */
  ask(command: string[]): Promise<string>;
}

/** Windows takes no longer command line, and a variable's words end up on one. */
export const LONGEST_LIST = 6000;

export async function openSuite(source: SuiteSource, calls: readonly Call[]): Promise<Suite> {
  const { repository, commit, policy, env, signal } = source;
  const folder = policy.directory === '.' ? '' : `${policy.directory}/`;
  const modes = new Map([...(await filesAt(repository, commit))].filter(([, mode]) => mode.startsWith('100')));
  const isTest = pathMatcher(policy['test-files']);
  const [blobs, answers] = [new Map<string, Buffer>(), new Map<string, string>()];
  const load = async (paths: readonly string[]): Promise<void> => {
    const unread = paths.filter((path) => modes.has(path) && !blobs.has(path));
    for (const [path, bytes] of await readFilesAt(repository, commit, unread)) blobs.set(path, bytes);
  };
  return {
    folder,
    modes,
    env,
    testFiles: [...modes.keys()].filter((path) => path.startsWith(folder) && isTest(path)),
    words: runnerCalls(calls).flatMap(({ text }) => text.replace(/["']/g, '').split(/\s+/)),
    async read(paths) {
      await load(paths);
      return new Map(paths.filter((path) => blobs.get(path)).map((path) => [path, String(blobs.get(path))]));
    },
    async append(path, text) {
      await load([path]);
      const bytes = Buffer.concat([blobs.get(path) ?? Buffer.alloc(0), Buffer.from(`\n${text}`)]);
      return { path, mode: modes.get(path) ?? '100644', bytes };
    },
    async edit(path, editsOf) {
      await load([path]);
      const bytes = blobs.get(path) ?? Buffer.alloc(0);
      const source = await parseSource(path, bytes);
      const edits = 'root' in source ? editsOf(source) : [];
      return edits[0] && { path, mode: modes.get(path) ?? '100644', bytes: applyEdits(bytes, edits) };
    },
    async ask(command) {
      const [key, cwd] = [formatCommand(command), join(repository.root, folder)];
      const answer = answers.get(key) ?? (await askCommand(command, { cwd, env, signal })).stdout.trim();
      answers.set(key, answer);
      return answer;
    },
  };
}

export const removed = (path: string): NewFile => ({ path, entry: '000000' });
export const emptied = (path: string): NewFile => ({ path, mode: '100644', bytes: Buffer.alloc(0) });

/** '' for the root, which a trace calls `./`, or else it ends in `/`. */
export const folderOf = (path: string): string => (path === './' ? '' : path.slice(0, path.lastIndexOf('/') + 1));

/** The folders that hold a file, from the root inwards. */
export const foldersOf = (path: string): string[] => ['', ...parentsOfPath(path).map((folder) => `${folder}/`)];

export const namesFile = ({ file }: TestRef): boolean => file !== '' && !file.endsWith('/');

/** Whether a test may be in a file of this kind. */
export function mayBeIn(files: RegExp): (test: TestRef) => boolean {
  return (test) => !namesFile(test) || files.test(test.file);
}
