import { randomUUID } from 'node:crypto';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { addAbortSignal, Readable } from 'node:stream';
import { type SimpleGit, simpleGit } from 'simple-git';
import { CannotCheck, errorMessage } from '../text/errors.ts';

/** Where git is run. */
interface GitPlace {
  root: string;
  env: NodeJS.ProcessEnv;
  /** Soon after this aborts, a command that may be waiting for a remote is ended. */
  signal?: AbortSignal | undefined;
}

export interface GitOptions {
  input?: string | Buffer;
  /** Only for commands that are safe to cut short, such as a fetch. */
  signal?: AbortSignal | undefined;
  /** The command runs to its end even after `GitPlace.signal` aborts. */
  mustFinish?: boolean;
  env?: Record<string, string>;
  /** Settings for this call. They go in the environment, so a secret among them is on no command line. */
  config?: [string, string][];
}

export interface GitResult {
  /** Null if it was killed. */
  code: number | null;
  stdout: Buffer;
  stderr: string;
}

/**
 * The user's settings for reaching files and remotes. Any other GIT_ variable, such as the GIT_DIR and GIT_INDEX_FILE
 * that hooks get, would point git somewhere else.
 */
const INHERITED =
  /^GIT_(?:CONFIG_(?:GLOBAL|SYSTEM|NOSYSTEM|COUNT|KEY_\d+|VALUE_\d+)|SSH\w*|SSL_\w+|ASKPASS|PROXY_\w+|LFS_\w+|EXEC_PATH|TERMINAL_PROMPT|ALLOW_PROTOCOL|CEILING_DIRECTORIES|DISCOVERY_ACROSS_FILESYSTEM|TEST_ASSUME_DIFFERENT_OWNER)$/i;

/** Settings that could hide a change or run the repository's code are turned off for every call. */
const SETTINGS = [
  'core.fsmonitor=false',
  // On Windows, git-lfs would take /dev/null for a folder in the working tree, and write its hooks there.
  `core.hooksPath=${process.platform === 'win32' ? join(tmpdir(), `receipt-check-${randomUUID()}`) : '/dev/null'}`,
  'core.trustctime=true',
  'core.checkStat=default',
  'core.ignoreStat=false',
  'submodule.recurse=false',
  'gc.auto=0',
  'maintenance.auto=false',
];

/** In a partial clone, or with large-file filters, these fetch what they lack. */
const MAY_FETCH = new Set(['checkout', 'cat-file', 'diff-tree', 'fast-import', 'merge-tree']);
/** After an abort, long enough for a command that is not stuck on the network to finish. */
const ABORT_DELAY_MS = 1500;

/** For the commits that we make: mixed trees, breaks and ledger entries. A runner has no identity of its own. */
export const OUR_IDENTITY = {
  GIT_AUTHOR_NAME: 'receipt-check',
  GIT_AUTHOR_EMAIL: 'receipt-check@invalid',
  GIT_COMMITTER_NAME: 'receipt-check',
  GIT_COMMITTER_EMAIL: 'receipt-check@invalid',
};

/** simple-git takes a silent failure for success and corrupts binary output. `onExit` sees both as they are. */
function client(at: GitPlace, options: GitOptions, onExit: (result: GitResult) => void): SimpleGit {
  const env = environment(at.env, options);
  return simpleGit({
    baseDir: at.root,
    config: SETTINGS,
    allowConfig: ['*'],
    allowEnvironment: Object.keys(env),
    completion: { onExit: false },
    abort: options.signal,
    input: () => options.input,
    errors: (_error, { exitCode, stdOut, stdErr }) =>
      void onExit({ code: exitCode, stdout: Buffer.concat(stdOut), stderr: Buffer.concat(stdErr).toString() }),
  })
    .env(env)
    .outputHandler((_command, stdout, stderr) => {
      // After a command that printed nothing it would wait 50 ms for more, though the pipes have closed.
      stdout.once('end', () => stdout.emit('data', Buffer.alloc(0)));
      // A helper that is stuck on the network outlives git, and would hold the pipes open.
      for (const stream of [stdout, stderr])
        if (options.signal && stream instanceof Readable) addAbortSignal(options.signal, stream).on('error', () => {});
    });
}

/** All git goes through here. It gives the method's value beside how git ended, whatever that was. */
async function attempt<T>(
  at: GitPlace,
  call: (git: SimpleGit) => Promise<T>,
  options: GitOptions,
): Promise<[T, GitResult]> {
  const results: GitResult[] = [];
  let value: T;
  try {
    value = await call(client(at, options, (each) => results.push(each)));
  } catch (error) {
    options.signal?.throwIfAborted();
    throw new CannotCheck(`git could not be run: ${errorMessage(error)}`);
  }
  options.signal?.throwIfAborted();
  const [result] = results;
  if (result && !/^Error: spawn git /.test(result.stderr)) return [value, result];
  throw new CannotCheck('git was not found. Install git 2.31 or later and put it on the PATH.');
}

/** Calls one of simple-git's own methods. Any failure is an error. */
export async function withGit<T>(
  at: GitPlace,
  call: (git: SimpleGit) => Promise<T>,
  options: GitOptions = {},
): Promise<T> {
  const [value, result] = await attempt(at, call, options);
  succeeded(result, []);
  return value;
}

/** For what simple-git has no exact method for: an exit code that is an answer, paths with any bytes, binary output. */
export async function tryGit(at: GitPlace, args: string[], options: GitOptions = {}): Promise<GitResult> {
  const { signal } = at;
  const run = async (given: GitOptions): Promise<GitResult> => (await attempt(at, (git) => git.raw(args), given))[1];
  // A command that starts after the abort is putting the checkout back, and must not be cut short.
  if (!signal || signal.aborted || options.signal || options.mustFinish || !MAY_FETCH.has(args[0] ?? ''))
    return run(options);
  const late = new AbortController();
  const giveUpSoon = (): void => void setTimeout(() => late.abort(signal.reason), ABORT_DELAY_MS).unref();
  signal.addEventListener('abort', giveUpSoon);
  return run({ ...options, signal: late.signal }).finally(() => signal.removeEventListener('abort', giveUpSoon));
}

/** The value of a git setting, if it has one. */
export async function readSetting(at: GitPlace, key: string): Promise<string | undefined> {
  const [{ value }] = await attempt(at, (git) => git.getConfig(key), {});
  return value ?? undefined;
}

/** Runs git and gives what it printed. Any failure is an error, and so is never read as "nothing to report". */
export async function git(at: GitPlace, args: string[], options?: GitOptions): Promise<string> {
  return succeeded(await tryGit(at, args, options), args).toString();
}

/** For commands that print one line. */
export async function gitLine(at: GitPlace, args: string[], options?: GitOptions): Promise<string> {
  return (await git(at, args, options)).replace(/\n$/, '');
}

/** The command line and environment of a call, for git that is to run somewhere else, such as in a sandbox. */
export function gitCommand(
  env: NodeJS.ProcessEnv,
  args: readonly string[],
): { argv: string[]; env: NodeJS.ProcessEnv } {
  return { argv: ['git', ...SETTINGS.flatMap((setting) => ['-c', setting]), ...args], env: environment(env, {}) };
}

export function succeeded({ code, stdout, stderr }: GitResult, args: string[]): Buffer {
  if (code === 0) return stdout;
  const command = ['git', ...args.slice(0, 1)].join(' ');
  const ending = code === null ? 'it was killed' : `exit code ${code}`;
  throw new CannotCheck(`${command} failed: ${stderr.trim() || ending}`);
}

export function splitNul(text: string): string[] {
  return text.split('\0').slice(0, -1);
}

export function joinNul(items: readonly string[]): string {
  return items.map((item) => `${item}\0`).join('');
}

function environment(inherited: NodeJS.ProcessEnv, { env = {}, config = [] }: GitOptions): Record<string, string> {
  const kept: Record<string, string> = {};
  for (const [name, value] of Object.entries(inherited)) {
    if (value !== undefined && (!/^GIT_/i.test(name) || INHERITED.test(name))) kept[name] = value;
  }
  const ours = { GIT_OPTIONAL_LOCKS: '0', GIT_NO_REPLACE_OBJECTS: '1', GIT_LITERAL_PATHSPECS: '1', LANGUAGE: 'en' };
  return { ...kept, ...configVariables(kept, config), ...ours, ...env };
}

/** The variables that give git these settings, after those that `env` gives it already. */
export function configVariables(env: NodeJS.ProcessEnv, config: readonly [string, string][]): Record<string, string> {
  const variables: Record<string, string> = {};
  let count = Number(env.GIT_CONFIG_COUNT) || 0;
  for (const [key, value] of config) {
    variables[`GIT_CONFIG_KEY_${count}`] = key;
    variables[`GIT_CONFIG_VALUE_${count}`] = value;
    variables.GIT_CONFIG_COUNT = String(++count);
  }
  return variables;
}
