import { join } from 'node:path';
import type { Repository } from '../git/repository.ts';
import type { Children } from '../os/children.ts';
import { type CommandOptions, failureOf, runCommand } from '../os/command.ts';
import type { Io } from '../os/io.ts';
import { Backup } from './backup.ts';
import { FileTimes } from './file-times.ts';
import type { Journal } from './journal.ts';
import { replaceOutsideLinks } from './local-files.ts';
import { Rescue } from './rescue.ts';

/** What all steps of switching to other commits and back share. After a kill it is rebuilt from the journal. */
export interface SwitchContext {
  io: Io;
  /** The repository itself, as opposed to its submodules. */
  top: Repository;
  journal: Journal;
  children: Children;
  backup: Backup;
  rescue: Rescue;
  fileTimes: FileTimes;
  /** The user may have gone on working for days, so nothing is taken for a run's output. */
  isAfterKill: boolean;
}

export function createContext(parts: Omit<SwitchContext, 'backup' | 'rescue' | 'fileTimes'>): SwitchContext {
  const { top, journal } = parts;
  const rescue = new Rescue(top);
  return { ...parts, rescue, backup: new Backup(top, journal, rescue), fileTimes: new FileTimes() };
}

/** Runs `setup`, if there is one. Gives how it failed if it did. */
export async function runSetup(context: SwitchContext, options?: Partial<CommandOptions>): Promise<string | undefined> {
  const { io, top, journal, children } = context;
  const { env, signal, log, secrets } = io;
  const { setup } = journal.entries;
  if (!setup) return undefined;
  replaceOutsideLinks(context);
  log.step(`Running ${setup.command.trim()}`);
  const cwd = join(top.root, setup.directory);
  const usual = { cwd, env, signal, timeoutMs: setup.timeout, output: log.output, children, secrets };
  const failure = failureOf(await runCommand(setup.command, { ...usual, ...options }));
  return failure && `the setup command ${failure}`;
}
