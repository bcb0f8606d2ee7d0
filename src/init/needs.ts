/** What a recipe needs around its command: tools in CI, files in the project, and things that only the user can do. */

import { posix } from 'node:path';
import type { TrackedFiles } from '../git/tracked.ts';
import { earlyStopIn } from '../runners/early-stop.ts';
import type { Project } from '../runners/project.ts';
import { someOf } from '../text/wording.ts';
import type { Part } from './part.ts';
import type { Recipe } from './recipe.ts';
import { type Tools, toolsFor } from './tools.ts';

export interface Needs extends Tools {
  /** The reporters to add, by path. */
  files: [string, string][];
  todo: string[];
}

type Todo = string | false | undefined;

export function needsOf(project: Project, recipe: Recipe, tracked: TrackedFiles): Needs {
  const { parts, runners, reports, command } = recipe;
  const tools = toolsFor(recipe, tracked);
  const named = reports.filter((path) => !/[*?[{]/.test(path.replace('**/', ''))).map((path) => posix.basename(path));
  const todo = [...parts.flatMap(todoForPart), ...todoFor(project, recipe)];
  return {
    ...tools,
    files: runners.flatMap(({ reporter }): Needs['files'] =>
      reporter && command.includes(posix.basename(reporter.path)) ? [[reporter.path, reporter.text]] : [],
    ),
    leaves: [
      ...new Set([
        ...named,
        ...parts.flatMap(({ outputs = [] }) => outputs),
        ...runners.flatMap(({ leaves }) => leaves ?? []),
        ...tools.leaves,
      ]),
    ],
    todo: [...new Set(todo.filter((task) => typeof task === 'string'))],
  };
}

function todoForPart({ runs, ci, unset = [], listsPackages }: Part): Todo[] {
  return [
    ...runs.map(({ runner, project }) => runner.needs?.(project)),
    unset.length > 0 &&
      `Give ${someOf(unset.map((name) => `$${name}`))} a value in the policy's command, which reads what it does not set. Where a variable is empty, the command may run other tests.`,
    listsPackages &&
      "The packages do not all take the same flags, so the policy's command lists them. When you add a package, add it there too.",
    ci &&
      ci.lost.length > 0 &&
      `The new workflow lacks ${someOf(ci.lost)} from ${ci.path}. init copies nothing that publishes, or that depends on that workflow's secrets, events, inputs or other jobs. Add what the tests need.`,
    !ci && runs.length === 0 && 'Add the steps that install your tools to the workflow, before the gate.',
  ];
}

function todoFor(project: Project, { directory, command, passedOver, otherTests = [] }: Recipe): Todo[] {
  const earlyStop = earlyStopIn(project.within(directory), command);
  return [
    earlyStop &&
      `Take \`${earlyStop.flag}\` out of ${earlyStop.file ?? 'your test command, or the script that it runs'}. It stops the tests at a failure, so the gate cannot compare those that come after.`,
    passedOver &&
      `The policy does not use \`${passedOver}\`. If that does more than the policy's command, add the rest.`,
    otherTests.length > 0 &&
      `Your CI also runs ${someOf(otherTests.map((line) => `\`${line.trim()}\``))}. To have those tests in the receipt, add them to the policy's command.`,
  ];
}
