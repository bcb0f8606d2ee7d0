import { type ChildProcess, spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { OutputFilter } from '../secrets/output.ts';
import type { Secrets } from '../secrets/secrets.ts';
import type { Command } from '../text/command-line.ts';
import { formatDuration } from '../text/duration.ts';
import { errorCode } from '../text/errors.ts';
import { type Children, endGroup } from './children.ts';
import { killGroupIfWeDie } from './guard.ts';
import type { Io } from './io.ts';
import { nowhere } from './stream.ts';

export interface CommandOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
  timeoutMs: number;
  /** Aborting ends the command and everything it started. The promise then rejects with the reason. */
  signal: AbortSignal;
  output: Writable;
  /** They are hidden in `output` and learn its masks, unless it is a terminal. */
  secrets?: Secrets;
  /** Takes the standard output in place of `output`. */
  stdout?: (bytes: Buffer) => void;
  /** Sees what goes to `output`, unless that is a terminal, to which the command writes by itself. */
  watch?: (bytes: Buffer) => void;
  /** `$1` and so on, for a command given as a string. */
  args?: string[];
  /** Keeps track of what the command leaves running. */
  children?: Children | undefined;
  /** How long it has to end once it is told to. */
  graceMs?: number;
  /** A program and its arguments that start the command, as a sandbox does. */
  launcher?: readonly string[] | undefined;
  /** Asked several times a second. An answer ends the command. */
  whyStop?: () => Stop | undefined;
}

/** A signal from elsewhere killed it, or it ran out of one of the others. */
export const STOP_CAUSES = ['signal', 'time', 'memory', 'disk', 'output'] as const;

export type Stop = Omit<Exit, 'exitCode'>;

export interface Exit {
  exitCode: number | null;
  /** Why there is no exit code. It finishes the sentence "The command ...". */
  stopped: string | null;
  stoppedBy?: (typeof STOP_CAUSES)[number] | undefined;
}

const WINDOWS = process.platform === 'win32';
/** How long after the exit the last output may take. A leftover child can hold the pipe open for ever. */
const DRAIN_MS = 200;
/** More than a pipe holds. */
const LAST_OUTPUT_BYTES = 2 ** 20;
const WATCH_MS = 100;
const ASK_TIMEOUT_MS = 120_000;

/** How a command went wrong, to finish the sentence "The command ...". Undefined if it went well. */
export function failureOf({ exitCode, stopped }: Exit): string | undefined {
  return stopped ?? (exitCode === 0 ? undefined : `exited with code ${exitCode}`);
}

/** Runs a command in a process group of its own, with its output passed on as it comes. */
export async function runCommand(command: Command, options: CommandOptions): Promise<Exit> {
  const { cwd, signal, output, stdout, watch, children, launcher = [] } = options;
  signal.throwIfAborted();
  if (!existsSync(cwd)) return { exitCode: null, stopped: 'could not start: its directory does not exist' };
  const { argv, env } = typeof command === 'string' ? inBash(command, options.args) : { argv: command, env: {} };
  const [program = '', ...args] = [...launcher, ...argv];
  // On Windows, programs such as npm are .cmd files, which need their arguments escaped for cmd.exe.
  const start = WINDOWS ? (await import('cross-spawn')).default : spawn;
  // Handed a terminal, the runner keeps its colours.
  const sink = 'isTTY' in output && output.isTTY ? output : 'pipe';
  const child = start(program, args, {
    cwd,
    env: { ...options.env, ...env, PWD: cwd, ...(children && { [children.marker]: '1' }) },
    stdio: ['ignore', stdout ? 'pipe' : sink, sink],
    detached: !WINDOWS,
  });
  if (stdout) child.stdout?.on('data', stdout);
  if (watch) for (const stream of [child.stdout, child.stderr]) stream?.on('data', watch);
  const flushes = [stdout ? null : child.stdout, child.stderr].map((stream) => stream && relay(child, stream, options));

  const exit = await supervise(child, program, options);
  for (const flush of flushes) flush?.();
  signal.throwIfAborted();
  return exit;
}

/** Runs a short command quietly. Gives its exit code and its standard output. */
export async function askCommand(
  command: Command,
  { cwd, env, signal }: Pick<Io, 'cwd' | 'env' | 'signal'>,
): Promise<Exit & { stdout: string }> {
  const pieces: Buffer[] = [];
  const stdout = (bytes: Buffer): void => void pieces.push(bytes);
  const exit = await runCommand(command, { cwd, env, signal, timeoutMs: ASK_TIMEOUT_MS, output: nowhere(), stdout });
  return { ...exit, stdout: Buffer.concat(pieces).toString() };
}

/**
 * Passes output on no faster than it is read. If the reader has gone it is dropped, and the command goes on.
 * Returns the function that passes on an unfinished last line.
 */
function relay(child: ChildProcess, stream: Readable, { output, secrets }: CommandOptions): () => void {
  const filter = secrets && new OutputFilter(secrets);
  const events = ['drain', 'close', 'error'];
  let allowance = 0;
  const resume = (): void => void stream.resume();
  // What is still in the pipe when the command exits is not left there for a slow reader's sake.
  child.once('exit', () => {
    allowance = LAST_OUTPUT_BYTES;
    resume();
  });
  stream.on('data', (bytes: Buffer) => {
    allowance -= bytes.length;
    output.write(filter?.write(bytes) ?? bytes);
    if (output.writableNeedDrain && !output.errored && allowance < 0) stream.pause();
  });
  for (const event of events) output.on(event, resume);
  stream.once('close', () => {
    for (const event of events) output.off(event, resume);
  });
  return () => filter && output.write(filter.end());
}

/** Waits for the command to end, and ends it if it must not go on. */
async function supervise(child: ChildProcess, program: string, options: CommandOptions): Promise<Exit> {
  const exited = exitOf(child, program);
  if (child.pid === undefined) return exited;
  const closed = new Promise((resolve) => child.once('close', resolve));
  const release = killGroupIfWeDie(child.pid);
  const ended = new AbortController();

  const stop = await Promise.race([exited.then(() => undefined), reasonToStop(options, ended.signal)]);
  ended.abort();
  if (stop) await endGroup(child.pid, options.signal.reason?.signal ?? 'SIGTERM', options.graceMs);
  else options.children?.noteLeftovers(child.pid);
  const exit = await exited;
  await lastOutput(child, closed);
  release();
  return stop ? { exitCode: null, ...stop } : exit;
}

function exitOf(child: ChildProcess, program: string): Promise<Exit> {
  return new Promise((resolve) => {
    child.once('error', (error) => {
      const cause = errorCode(error) === 'ENOENT' ? `${program} was not found` : error.message;
      resolve({ exitCode: null, stopped: `could not start: ${cause}` });
    });
    child.once('exit', (exitCode, name) =>
      resolve(name ? { exitCode, stopped: `was killed by ${name}`, stoppedBy: 'signal' } : { exitCode, stopped: null }),
    );
  });
}

/** Resolves when the command has to be ended. It stops watching once the command has `ended`. */
function reasonToStop({ signal, timeoutMs, whyStop }: CommandOptions, ended: AbortSignal): Promise<Stop> {
  const deadline = performance.now() + timeoutMs;
  return new Promise((resolve) => {
    const look = (): void => {
      const stop = whyStop?.();
      if (stop) resolve(stop);
      else if (performance.now() >= deadline)
        resolve({ stopped: `timed out after ${formatDuration(timeoutMs)}`, stoppedBy: 'time' });
    };
    const timer = setInterval(look, Math.min(WATCH_MS, timeoutMs));
    ended.addEventListener('abort', () => clearInterval(timer));
    signal.addEventListener('abort', () => resolve({ stopped: 'was interrupted' }), { signal: ended });
  });
}

/** Lets what is left in the pipes arrive, and closes them. */
async function lastOutput(child: ChildProcess, closed: Promise<unknown>): Promise<void> {
  // The immediate lets output that is already waiting be read, however late the timer fires.
  await Promise.race([closed, sleep(DRAIN_MS, undefined, { ref: false }).then(() => new Promise(setImmediate))]);
  child.stdout?.destroy();
  child.stderr?.destroy();
}

/**
 * What a workflow's `shell: bash` runs. Git's bash on Windows is reported to halve the backslashes of an argument and
 * to cut a long one, so there the script travels in a variable.
 */
export function inBash(
  script: string,
  args: string[] = [],
  isWindows = WINDOWS,
): { argv: string[]; env: NodeJS.ProcessEnv } {
  const flags = ['--noprofile', '--norc', '-eo', 'pipefail', '-c'];
  if (!isWindows) return { argv: ['bash', ...flags, script, 'bash', ...args], env: {} };
  const loader = 'eval "unset RECEIPT_CHECK_SCRIPT; $RECEIPT_CHECK_SCRIPT"';
  return { argv: [gitBash(), ...flags, loader, 'bash', ...args], env: { RECEIPT_CHECK_SCRIPT: script } };
}

/** On Windows the first `bash` on the path is often WSL's, which sees another file system. */
function gitBash(): string {
  const besideGit = (process.env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => existsSync(join(folder, 'git.exe')))
    .flatMap((folder) => [join(folder, '../bin/bash.exe'), join(folder, '../../bin/bash.exe')]);
  return besideGit.find(existsSync) ?? 'bash';
}
