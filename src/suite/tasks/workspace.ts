/** The workspace that is checked out, and what its task runner says that a command would run there. */
import { join, posix } from 'node:path';
import type { TrackedFiles } from '../../git/tracked.ts';
import type { Job } from '../../job/job.ts';
import { entryAt } from '../../os/files.ts';
import { loadShellGrammar } from '../../runners/commands/shell.ts';
import { projectAt } from '../../runners/project.ts';
import { TASK_RUNNERS } from '../../runners/tasks/all.ts';
import { unquoted } from '../../runners/tasks/arguments.ts';
import { askTaskRunners, readTaskCommand, type TaskCall, type TaskCommand } from '../../runners/tasks/calls.ts';
import type { Task, TaskRunner } from '../../runners/tasks/task-runner.ts';
import { CannotCheck } from '../../text/errors.ts';
import { isInside } from '../../text/paths.ts';

const OTHER_TASK = /^(?:build|compile|lint|format|type-?check|check-types|types)\b/;

export interface Workspace extends Required<Pick<TaskRunner, 'uncached' | 'withoutDaemon'>> {
  job: Job;
  folder: string;
  command: TaskCommand;
}

/** Its folder and its outputs are from the repository's root. */
export interface PlannedTask extends Task {
  isTest: boolean;
  /** The PR changes a file in its package. */
  isTouched: boolean;
}

export type Answer = PlannedTask[] | 'not-reached' | 'no-answer';

/** Undefined if the project has no task runner. */
export async function openWorkspace(job: Job, text: string, tracked: TrackedFiles): Promise<Workspace | undefined> {
  const [{ root }, { directory }] = [job.repository, job.policy];
  const usedIn = (folder: string): TaskRunner[] =>
    TASK_RUNNERS.filter(({ settings }) => settings.some((name) => entryAt(join(root, folder, name))));
  const folder = usedIn(directory).length > 0 ? directory : '.';
  const isHere = usedIn(folder).length > 0;
  const runners = isHere
    ? usedIn(folder)
    : TASK_RUNNERS.filter(({ settings }) => settings.some((name) => tracked.hasNested(name)));
  if (runners.length === 0) return undefined;
  const variables = (key: 'uncached' | 'withoutDaemon') => Object.assign({}, ...runners.map((runner) => runner[key]));
  const workspace = { job, folder, uncached: variables('uncached'), withoutDaemon: variables('withoutDaemon') };
  // A task runner that is not asked has its cache turned off.
  const unread = { ...workspace, command: { text, calls: [], tasks: [], hasOtherTests: false } };
  if (!isHere) return unread;
  await loadShellGrammar();
  try {
    return { ...workspace, command: readTaskCommand(projectAt(job, root, directory), text) };
  } catch (error) {
    // A manifest that does not parse is for the command to complain of.
    if (!(error instanceof CannotCheck)) throw error;
    return unread;
  }
}

/** What each of these calls would run, given these arguments. */
export async function ask(
  workspace: Workspace,
  asked: ReadonlyMap<TaskCall, readonly string[]>,
): Promise<Map<TaskCall, Answer>> {
  if (asked.size === 0) return new Map();
  const { job, folder, command, withoutDaemon } = workspace;
  const { root } = job.repository;
  const io = { cwd: join(root, job.policy.directory), env: { ...job.env, ...withoutDaemon }, signal: job.signal };
  const texts = await askTaskRunners(io, command, asked);
  const answerOf = (call: TaskCall, args: readonly string[]): Answer => {
    const text = texts.get(call);
    if (text === undefined) return 'not-reached';
    const tasks = call.runner.readAnswer(text, args, projectAt(job, root, folder), join(root, folder));
    return tasks?.map((task) => planned(task, args, workspace)) ?? 'no-answer';
  };
  return new Map([...asked].map(([call, args]) => [call, answerOf(call, args)]));
}

function planned(task: Task, args: readonly string[], { job, folder: top }: Workspace): PlannedTask {
  const { name, cache } = task;
  const folder = posix.join(top, task.folder);
  const fromRoot = (glob: string): string => (top === '.' ? glob : glob.replace(/^!?/, (not) => `${not}${top}/`));
  const words = args.flatMap((word) => unquoted(word).split(/[=,#]/));
  const isAskedFor = words.some((word) => word === name || word.endsWith(`:${name}`));
  return {
    ...task,
    folder,
    cache: cache && { ...cache, outputs: cache.outputs.map(fromRoot) },
    isTest: name.startsWith('test') || (isAskedFor && !OTHER_TASK.test(name)),
    isTouched: job.base?.changes.some(({ path }) => isInside(path, folder)) ?? false,
  };
}

export const testsIn = (answers: Iterable<Answer>): PlannedTask[] =>
  [...answers].flatMap((answer) =>
    Array.isArray(answer) ? answer.filter(({ isTest, isEmpty }) => isTest && !isEmpty) : [],
  );

export const packagesOf = (tasks: readonly Task[]): string[] => [...new Set(tasks.map((task) => task.package))].sort();
