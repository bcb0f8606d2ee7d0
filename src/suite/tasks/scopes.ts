/**
 * Which packages a change affects depends on the commit that is checked out. So an extra run is told to leave out those
 * that the main run left out, and to run all the others. That includes a package which only the base has.
 */
import { SOURCE_FILE } from '../../languages/endings.ts';
import { subtract } from '../../results/lists.ts';
import type { TaskCall } from '../../runners/tasks/calls.ts';
import type { TaskScopes } from '../../runners/tasks/task-runner.ts';
import { isInside } from '../../text/paths.ts';
import { type Answer, ask, type PlannedTask, packagesOf, testsIn, type Workspace } from './workspace.ts';

const MANIFEST = /(?:^|\/)(?:package|project)\.json$/;
/** A project may well tell its task runner that these affect no test. */
const BESIDE_THE_CODE = /(?:^|\/)\.[^/]*$|\.(?:config|stories)\.\w+$/;

interface Scopes {
  scopes: TaskScopes;
  /** The packages whose code the PR changes, and whose tests the main run left out all the same. */
  missed: string[];
}

/** The calls whose arguments must change for a run to be over these scopes. */
export function withinScopes(calls: readonly TaskCall[], scopes: TaskScopes = []): Map<TaskCall, readonly string[]> {
  const changed = new Map<TaskCall, readonly string[]>();
  for (const [index, call] of calls.entries()) {
    const [leftOut, widened] = [scopes[index]?.leftOut, call.runner.forEveryPackage(call.args)];
    if (leftOut?.length) changed.set(call, call.runner.leavingOut(widened ?? call.args, leftOut));
    else if (leftOut && widened) changed.set(call, widened);
  }
  return changed;
}

/** `answers` are those for the main run's command as it stands. */
export async function findScopes(workspace: Workspace, answers: ReadonlyMap<TaskCall, Answer>): Promise<Scopes> {
  const { tasks: calls } = workspace.command;
  const everything = calls.map(() => ({ leftOut: [], tested: [] }));
  const whole = await ask(workspace, withinScopes(calls, everything));
  const paths = (workspace.job.base?.changes ?? []).map(({ path }) => path);
  const manifests = paths.filter((path) => MANIFEST.test(path));
  const code = [...manifests, ...paths.filter((path) => SOURCE_FILE.test(path) && !BESIDE_THE_CODE.test(path))];
  const missed: PlannedTask[] = [];
  const scopes = calls.map((call) => {
    const ran = answers.get(call);
    const all = whole.get(call) ?? ran;
    if (!Array.isArray(all) || !Array.isArray(ran)) return undefined;
    const tests = testsIn([all]);
    // A package whose build a test waits for has not had its own tests run.
    const counts = ({ isTest }: PlannedTask): boolean => isTest || tests.length === 0;
    const covered = new Set(packagesOf(ran.filter(counts)));
    const others = all.filter((task) => counts(task) && !covered.has(task.package));
    // A PR can edit what decides that a package is unaffected. The base's tests there are run, and then show as lost.
    const [changed, mayBeNew] = [ownersOf(code, all, workspace), ownersOf(manifests, all, workspace)];
    const suspect = others.filter(({ folder }) => changed.has(folder));
    missed.push(...suspect);
    return {
      leftOut: subtract(packagesOf(others), packagesOf(suspect)),
      tested: tests.map(({ package: name, folder }) => ({ name, folder, mayBeNew: mayBeNew.has(folder) })),
    };
  });
  return { scopes, missed: packagesOf(testsIn([missed])) };
}

/** The folders of the packages that hold these files. The root holds everything, and so does not count. */
function ownersOf(paths: readonly string[], tasks: readonly PlannedTask[], root: Workspace): Set<string | undefined> {
  const folders = [...new Set(tasks.map(({ folder }) => folder))].filter((folder) => folder !== root.folder);
  const innermostFirst = folders.sort((a, b) => b.length - a.length);
  return new Set(paths.map((path) => innermostFirst.find((folder) => isInside(path, folder))));
}
