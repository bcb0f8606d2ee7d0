/** Finds where a command starts a task runner, however deep in the project's scripts, and gives it other arguments. */
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { askCommand } from '../../os/command.ts';
import { readIfPresent, remove } from '../../os/files.ts';
import type { Io } from '../../os/io.ts';
import { type Call, callsIn, exportsFor, rewritten } from '../commands/calls.ts';
import type { Project } from '../project.ts';
import { TASK_RUNNERS } from './all.ts';
import { type Line, lineOf, quoted, textOf } from './arguments.ts';
import type { TaskRunner } from './task-runner.ts';

export interface TaskCall extends Line {
  call: Call;
  runner: TaskRunner;
}

export interface TaskCommand {
  text: string;
  calls: Call[];
  tasks: TaskCall[];
  /** Whether it also starts a test runner by itself. */
  hasOtherTests: boolean;
}

/** What may decide whether a task runner starts, where, and against which commit. */
const STEERS = /^(?:(?:export|cd|set|test|true|false|git fetch)(?!\S)|\[)/;

export function readTaskCommand(project: Project, text: string): TaskCommand {
  const command: TaskCommand = { text, calls: callsIn(project, text), tasks: [], hasOtherTests: false };
  const visit = (call: Call): void => {
    for (const runner of TASK_RUNNERS) {
      const line = lineOf(call.text, runner.starts);
      if (!line) continue;
      command.tasks.push({ ...line, call, runner });
      return;
    }
    if ('calls' in call) call.calls.forEach(visit);
    command.hasOtherTests ||= 'runner' in call;
  };
  command.calls.forEach(visit);
  return command;
}

/** The command with other arguments for some of its task runners. */
export function withArguments(command: TaskCommand, changed: ReadonlyMap<TaskCall, readonly string[]>): string {
  const texts = [...changed].map(([task, args]) => [task.call, textOf({ ...task, args })] as const);
  return replacing(command.text, command.calls, new Map(texts), (text) => text);
}

/**
 * What each task runner prints when asked about these arguments, or undefined if the command does not get to it. The rest
 * of the command is not run.
 */
export async function askTaskRunners(
  io: Pick<Io, 'cwd' | 'env' | 'signal'>,
  command: TaskCommand,
  asked: ReadonlyMap<TaskCall, readonly string[]>,
): Promise<Map<TaskCall, string | undefined>> {
  const folder = mkdtempSync(join(tmpdir(), 'receipt-check-tasks-'));
  const fileOf = (task: TaskCall): string => join(folder, String(command.tasks.indexOf(task))).replaceAll('\\', '/');
  try {
    const questions = [...asked].map(([task, args]) => {
      const [question, file] = [
        [task.start, ...task.runner.question(args, task.passed)].join(' '),
        quoted(fileOf(task)),
      ];
      return [task.call, `{ ${question} >${file} || echo failed >${file}; }`] as const;
    });
    const inert = (text: string, words: string[] = []): string =>
      STEERS.test(text) || (words.length === 0 && /^\w+=/.test(text)) ? text : ':';
    await askCommand(replacing(command.text, command.calls, new Map(questions), inert), io);
    return new Map([...asked.keys()].map((task) => [task, readIfPresent(fileOf(task))?.toString()]));
  } finally {
    remove(folder);
  }
}

/** A script that holds one of the calls is written out in place of its name, if it can be. */
function replacing(
  script: string,
  calls: readonly Call[],
  texts: ReadonlyMap<Call, string>,
  other: (text: string, words?: string[]) => string,
): string {
  const holdsOne = (call: Call): boolean => texts.has(call) || ('calls' in call && call.calls.some(holdsOne));
  return rewritten(script, calls, (call) => {
    const text = texts.get(call);
    if (text !== undefined) return text;
    if (!('calls' in call) || !holdsOne(call) || call.script.isOutline || call.script.isIsolated)
      return other(call.text, call.words);
    const { body, after } = call.script;
    // A package manager's shell goes on after a failure.
    const lines = ['set +e +o pipefail', ...exportsFor(call), replacing(body, call.calls, texts, other)];
    return after ? `( (${lines.join('\n')}\n) && ${other(after)})` : `(${lines.join('\n')}\n)`;
  });
}
