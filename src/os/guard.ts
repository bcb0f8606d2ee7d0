/** What must be done even if we are killed outright. A tiny shell waits on a pipe from us, and does it when the pipe closes. */

import { spawn } from 'node:child_process';
import type { Writable } from 'node:stream';
import { formatCommand } from '../text/command-line.ts';

type Release = () => void;

const duties = new Set<string[]>();
let shell: Writable | undefined;

/** The tests must not run on and write a report that a later run would take for its own. */
export const killGroupIfWeDie = (pid: number): Release => ifWeDie(['kill', '-s', 'KILL', '--', `-${pid}`]);

export const removeIfWeDie = (folder: string): Release => ifWeDie(['rm', '-rf', '--', folder]);

function ifWeDie(command: string[]): Release {
  if (process.platform === 'win32') return () => {};
  duties.add(command);
  setTrap();
  return () => {
    if (duties.delete(command)) setTrap();
  };
}

function setTrap(): void {
  shell ??= startShell();
  // The latest comes first, so that a run has ended before its folder goes.
  const script = [...duties].reverse().map(formatCommand).join('\n');
  shell.write(`${formatCommand(['trap', script, 'EXIT'])}\n`);
}

function startShell(): Writable {
  const child = spawn('/bin/sh', { stdio: ['pipe', 'ignore', 'ignore'], detached: true, cwd: '/' });
  const forget = (): void => {
    shell = undefined;
  };
  child.on('error', forget).on('exit', forget).unref();
  return child.stdin.on('error', () => {});
}
