/** Commands that run a script in other packages, such as `pnpm -r test`, `turbo test` and `nx run-many -t test`. */
import { subtract } from '../../results/lists.ts';
import { TASK_RUNNERS } from '../tasks/all.ts';
import { type Line, lineOf, textOf } from '../tasks/arguments.ts';
import { lerna, packageManagers } from '../tasks/managers.ts';
import { workspaceOf } from '../tasks/members.ts';
import type { WorkspaceTool } from '../tasks/task-runner.ts';
import { turbo } from '../tasks/turbo.ts';
import { managerOf } from '../toolchains/node.ts';
import type { Script, ScriptFile } from './script.ts';
import { inTurn } from './shell.ts';

const TOOLS: WorkspaceTool[] = [...TASK_RUNNERS, lerna, packageManagers];

export const workspaceScripts: ScriptFile = {
  testCall: /(?:turbo|nx|lerna)(?: run| run-many| affected| -t)* test(?![a-z])\S*/,
  testCommands(project) {
    const { name, exec } = managerOf(project);
    if (project.mentions(/"test"\s*:/, ...turbo.settings)) return [`${exec} turbo run test`];
    if (project.has('nx.json')) return [`${exec} nx run-many -t test`];
    if (workspaceOf(project) !== project) return [];
    return { pnpm: ['pnpm -r run test'], npm: ['npm run test --workspaces --if-present'] }[name] ?? [];
  },
  calledBy(project, command, runsTests) {
    for (const tool of TOOLS) {
      const line = lineOf(command, tool.starts);
      if (line) return withTestsApart(tool, line, runsTests) ?? tool.scriptOf(line, project);
    }
    return undefined;
  },
};

/** Flags reach every task of a call, and only tests take them. So each task with tests gets a call of its own. */
function withTestsApart(tool: WorkspaceTool, line: Line, runsTests: (command: string) => boolean): Script | undefined {
  const { tasks = [], argsFor } = tool.tasksIn?.(line.args) ?? {};
  if (!argsFor || tasks.length < 2) return undefined;
  const callFor = (some: string[]): string => (some.length > 0 ? textOf({ ...line, args: argsFor(some) }) : '');
  const tests = tasks.filter((task) => runsTests(callFor([task])));
  const calls = [...tests.map((task) => callFor([task])), callFor(subtract(tasks, tests))];
  return tests.length > 0 ? { body: inTurn(calls) } : undefined;
}
