/** How one run goes through a task runner: over which packages, and whether with its cache. */
import type { Affected } from '../../evidence/receipt.ts';
import type { TrackedFiles } from '../../git/tracked.ts';
import type { Job } from '../../job/job.ts';
import { type TaskCall, withArguments } from '../../runners/tasks/calls.ts';
import type { TaskScopes } from '../../runners/tasks/task-runner.ts';
import { type Command, formatCommand } from '../../text/command-line.ts';
import { mayUseCache, withoutCachedTests } from './cache.ts';
import { findScopes, withinScopes } from './scopes.ts';
import { type Answer, ask, openWorkspace, type PlannedTask, packagesOf, testsIn, type Workspace } from './workspace.ts';

export interface TaskPlan {
  command: Command;
  env: Record<string, string>;
  /** The test tasks that will run or be replayed, as far as a task runner told. */
  tests: PlannedTask[];
  /** For the extra runs, if this is the main run. */
  scopes: TaskScopes;
  /** Undefined unless git picks the packages. */
  affected?: Affected | undefined;
}

const NOT_ASKED =
  'The task runner could not be asked which packages are affected, so the other runs may be over other packages. Start it in the command itself, or in a script of package.json.';

const picksByGit = ({ runner, args }: TaskCall): boolean => runner.forEveryPackage(args) !== undefined;

/** A break is switched on outside the tree, where no cache looks. So in a run that `isProbing`, every test really runs. */
export async function planTasks(
  job: Job,
  given: Command,
  tracked: TrackedFiles,
  isProbing: boolean,
): Promise<TaskPlan> {
  const asGiven = { command: given, env: {}, tests: [], scopes: [] };
  const workspace = await openWorkspace(job, formatCommand(given), tracked);
  if (!workspace) return asGiven;
  const { command, withoutDaemon } = workspace;
  const changed = withinScopes(command.tasks, job.taskScopes);
  const plan = { ...asGiven, ...(changed.size > 0 && { command: withArguments(command, changed) }) };
  const calls = new Map(command.tasks.map((call) => [call, changed.get(call) ?? call.args]));
  if (isProbing) return { ...plan, env: { ...withoutDaemon, ...(await withoutCachedTests(workspace, calls, true)) } };

  const answers = await ask(workspace, calls);
  const tests = testsIn(answers.values());
  const isMain = job.taskScopes === undefined;
  const uncached =
    !mayUseCache(workspace, [...answers.values()], isMain) && (await withoutCachedTests(workspace, calls, false));
  const env = { ...(!isMain && withoutDaemon), ...uncached };
  const picking = command.tasks.filter(picksByGit);
  const affected = { packages: packagesOf(tests), missed: [], isNone: runsNoTests(workspace, [...answers.values()]) };
  // At the base, a call that is left as it is finds nothing affected, which says nothing of the base's tests.
  if (!isMain) {
    const isScoped = changed.size > 0 && picking.every((call) => changed.has(call));
    return { ...plan, env, tests, affected: isScoped ? affected : undefined };
  }

  const { scopes, missed } = await findScopes(workspace, answers);
  if (picking.length === 0) return { ...plan, env, tests, scopes };
  if (!scopes.some(Boolean)) job.log.warn(NOT_ASKED);
  // A mistyped task is in no package either.
  const isNone = affected.isNone && scopes.some((scope) => scope?.tested.length);
  return { ...plan, env, tests, scopes, affected: { ...affected, missed, isNone } };
}

/** It is the task runner's own answer, given before any test has run. What a run prints could be a test's. */
function runsNoTests({ command }: Workspace, answers: readonly Answer[]): boolean {
  const hasAnswered = !answers.includes('no-answer') && answers.some(Array.isArray);
  return hasAnswered && testsIn(answers).length === 0 && !command.hasOtherTests;
}
