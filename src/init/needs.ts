/** What a recipe needs around its command: tools in CI, files in the project, and things that only the user can do. */
import { posix } from 'node:path';
import { isInstall } from '../runners/commands/shell.ts';
import { earlyStopIn } from '../runners/early-stop.ts';
import type { Project } from '../runners/project.ts';
import type { WorkflowStep } from '../runners/runner.ts';
import { someOf } from '../text/wording.ts';
import type { Recipe } from './recipe.ts';

export interface Needs {
  steps: WorkflowStep[];
  setup: string | undefined;
  /** The commands with which CI gets its machine ready. */
  installs: string[];
  /** The lines that the project's own job must run before the gate, since its test step did their work. */
  beforeGate: string[];
  /** The reporters to add, by path. */
  files: [string, string][];
  /** What a run is known to leave, as .gitignore lines. */
  leaves: string[];
  todo: string[];
}

export function needsOf(project: Project, recipe: Recipe): Needs {
  const { runners, ci, directory, reports, replacesTox, passedOver, unset, installs = [] } = recipe;
  const inside = project.within(directory);
  const toolchains = runners
    .filter((runner, index) => runners.findIndex((each) => each.toolchain === runner.toolchain) === index)
    .map((runner) => runner.toolchain.install(inside, runner));
  const inDirectory = (step: WorkflowStep): WorkflowStep =>
    step.run && directory !== '.' ? { ...step, 'working-directory': directory } : step;
  const usual = [
    ...toolchains.flatMap(({ steps }) => steps),
    ...runners.flatMap(({ steps }) => steps?.(inside) ?? []),
  ].map(inDirectory);
  const usualRuns = usual.flatMap(({ run }) => run ?? []);
  const named = reports.filter((path) => !/[*?[{]/.test(path.replace('**/', ''))).map((path) => posix.basename(path));
  const earlyStop = earlyStopIn(inside, recipe.command);
  const todo = [
    ...runners.map((runner) => runner.needs?.(inside)),
    earlyStop &&
      `Take \`${earlyStop.flag}\` out of ${earlyStop.file ?? 'your test command, or the script that it runs'}. It stops the tests at a failure, so the gate cannot compare those that come after.`,
    passedOver &&
      `init could not add a report to \`${passedOver}\`. If that does more than the policy's command, add the rest.`,
    unset?.length &&
      `Give ${someOf(unset.map((name) => `$${name}`))} a value in the policy's command, which reads what it does not set. Where a variable is empty, the command may run other tests.`,
    ci?.laterTests.length &&
      `Your CI also runs ${someOf(
        ci.laterTests.map((line) => `\`${line}\``),
        3,
      )}. To have those tests in the receipt, add them to the policy's command.`,
    ci?.lost.length &&
      `The new workflow lacks ${someOf(ci.lost)} from ${ci.path}, for publishing, or for using a secret, a value or an event of that workflow's. Add what the tests need.`,
    !ci && toolchains.length === 0 && 'Add the steps that install your tools to the workflow, before the gate.',
  ];
  return {
    steps: [
      ...(ci ? [...ci.steps, ...usual.filter(({ run }) => replacesTox && run)] : usual),
      ...(installs.length > 0 ? [inDirectory({ run: installs.join('\n') })] : []),
    ],
    installs: [...(ci && !replacesTox ? ci.ciOnly : usualRuns), ...installs.filter(isInstall)],
    beforeGate: [...(ci?.installs ?? []), ...(replacesTox ? usualRuns : []), ...installs],
    setup:
      toolchains.flatMap(({ setup }) => (setup ? asCiHasIt(setup, ci?.ciOnly ?? []) : [])).join(' && ') || undefined,
    files: runners.flatMap(({ reporter }): Needs['files'] =>
      reporter && recipe.command.includes(reporter.path) ? [[reporter.path, reporter.text]] : [],
    ),
    leaves: [...new Set([...named, ...[...runners, ...toolchains].flatMap(({ leaves }) => leaves ?? [])])],
    todo: todo.filter((task) => typeof task === 'string'),
  };
}

/** CI's own form of an install, if it has one with flags such as `--legacy-peer-deps`. */
function asCiHasIt(install: string, commands: readonly string[]): string {
  const [tool] = install.split(' ');
  const plainInstall = new RegExp(`^${tool} (?:ci|install|sync|restore)(?: --(?!global)[\\w=-]+)+$`);
  return commands.find((command) => plainInstall.test(command)) ?? install;
}
