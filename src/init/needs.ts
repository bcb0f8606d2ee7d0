/** What a recipe needs around its command: tools in CI, files in the project, and things that only the user can do. */
import { posix } from 'node:path';
import { groupBy } from '../results/lists.ts';
import { enclosed, inTurn, isInstall } from '../runners/commands/shell.ts';
import { earlyStopIn } from '../runners/early-stop.ts';
import type { Project } from '../runners/project.ts';
import type { WorkflowStep } from '../runners/runner.ts';
import { someOf } from '../text/wording.ts';
import { inFolder } from './ci/test-job.ts';
import type { Part } from './part.ts';
import type { Recipe } from './recipe.ts';
import { installRootOf } from './test-files.ts';

export interface Needs {
  steps: WorkflowStep[];
  /** Keys of the gate's job and inputs of its checkout, from the project's own CI. */
  settings: Record<string, unknown>;
  checkout: Record<string, unknown>;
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

const distinct = <T>(items: readonly T[]): T[] => [
  ...new Map(items.map((item) => [JSON.stringify(item), item])).values(),
];
const quoted = (commands: readonly string[]): string => someOf(commands.map((command) => `\`${command}\``));

export function needsOf(project: Project, recipe: Recipe): Needs {
  const { parts, runners, reports, command } = recipe;
  const each = parts.map((part) => installsFor(part, recipe));
  const all = <T>(pick: (one: (typeof each)[number]) => T[]): T[] => distinct(each.flatMap(pick));
  const jobs = parts.flatMap(({ ci }) => ci ?? []);
  const merged = (key: string): object => Object.assign({}, ...jobs.toReversed().map(({ settings }) => settings[key]));
  const ofSeveral = ['services', 'env']
    .map((key) => [key, merged(key)] as const)
    .filter(([, table]) => Object.keys(table).length > 0);
  const named = reports.filter((path) => !/[*?[{]/.test(path.replace('**/', ''))).map((path) => posix.basename(path));
  return {
    steps: all(({ steps }) => steps),
    settings: {
      ...jobs[0]?.settings,
      ...Object.fromEntries(ofSeveral),
      ...(parts.length > 1 && { defaults: undefined }),
    },
    checkout: Object.assign({}, ...jobs.map(({ checkout }) => checkout)),
    installs: all(({ installs }) => installs),
    beforeGate: all(({ beforeGate }) => beforeGate),
    setup: inTurn(all(({ setup }) => setup)) || undefined,
    files: runners.flatMap(({ reporter }): Needs['files'] =>
      reporter && command.includes(posix.basename(reporter.path)) ? [[reporter.path, reporter.text]] : [],
    ),
    leaves: [...new Set([...named, ...runners.flatMap(({ leaves }) => leaves ?? []), ...all(({ leaves }) => leaves)])],
    todo: distinct(
      [...parts.flatMap(todoForPart), ...todoFor(project, recipe)].filter((task) => typeof task === 'string'),
    ),
  };
}

/** Each toolchain is installed once for each folder that has dependencies of its own. */
function installsFor({ runs, ci, directory, replacesTox, installs = [] }: Part, recipe: Recipe) {
  const placed = (step: WorkflowStep, folder: unknown = '.'): WorkflowStep =>
    step.run && folder !== '.' ? { 'working-directory': folder, ...step } : step;
  const toolchains = [...groupBy(runs, ({ runner }) => runner.toolchain)].flatMap(([toolchain, kin]) =>
    [...groupBy(kin, ({ project }) => installRootOf(project, toolchain))].flatMap(([root, [first]]) =>
      first ? { folder: root.directory, ...toolchain.install(root, first.runner) } : [],
    ),
  );
  const usual = [
    ...toolchains.flatMap(({ steps, folder }) => steps.map((step) => placed(step, folder))),
    ...runs.flatMap(({ runner, project }) =>
      (runner.steps?.(project) ?? []).map((step) => placed(step, project.directory)),
    ),
  ];
  const usualRuns = usual.flatMap(({ run }) => run ?? []);
  // One job's default folder is not another's.
  const ownFolder = recipe.parts.length > 1 ? Object(ci?.settings.defaults).run?.['working-directory'] : undefined;
  const fromCi = ci && [
    ...ci.steps.map((step) => placed(step, ownFolder)),
    ...usual.filter(({ run }) => replacesTox && run),
  ];
  const isInstalledByCi = (folder: string): boolean =>
    recipe.parts.some(
      ({ ci, runs: others }) =>
        ci &&
        others.some(
          ({ runner, project }) =>
            runs.some((run) => run.runner.toolchain === runner.toolchain) &&
            installRootOf(project, runner.toolchain).directory === folder,
        ),
    );
  const own = toolchains.length > 0 && toolchains.every(({ folder }) => isInstalledByCi(folder)) ? [] : usual;
  const ciOnly = recipe.parts.flatMap((part) =>
    part.ci && (part.ci === ci || own.length === 0) ? part.ci.ciOnly : [],
  );
  return {
    steps: [...(fromCi ?? own), ...(installs.length > 0 ? [placed({ run: installs.join('\n') }, directory)] : [])],
    installs: [...(ci && !replacesTox ? ci.ciOnly : usualRuns), ...installs.filter(isInstall)],
    beforeGate: [...(ci?.installs ?? []), ...(replacesTox ? usualRuns : []), ...installs],
    setup: toolchains.flatMap(({ setup, folder }) =>
      setup ? enclosed(inFolder(recipe.directory, folder, [asCiHasIt(setup, ciOnly)])) : [],
    ),
    leaves: toolchains.flatMap(({ leaves }) => leaves ?? []),
  };
}

function todoForPart({ runs, ci, unset = [], listsPackages }: Part): unknown[] {
  return [
    ...runs.map(({ runner, project }) => runner.needs?.(project)),
    unset.length > 0 &&
      `Give ${someOf(unset.map((name) => `$${name}`))} a value in the policy's command, which reads what it does not set. Where a variable is empty, the command may run other tests.`,
    listsPackages &&
      "The packages do not all take the same flags, so the policy's command lists them. When you add a package, add it there too.",
    ci?.lost.length &&
      `The new workflow lacks ${someOf(ci.lost)} from ${ci.path}, for publishing, or for using a secret, a value or an event of that workflow's. Add what the tests need.`,
    !ci && runs.length === 0 && 'Add the steps that install your tools to the workflow, before the gate.',
  ];
}

function todoFor(project: Project, { directory, command, passedOver, otherTests = [] }: Recipe): unknown[] {
  const earlyStop = earlyStopIn(project.within(directory), command);
  return [
    earlyStop &&
      `Take \`${earlyStop.flag}\` out of ${earlyStop.file ?? 'your test command, or the script that it runs'}. It stops the tests at a failure, so the gate cannot compare those that come after.`,
    passedOver &&
      `The policy does not use \`${passedOver}\`. If that does more than the policy's command, add the rest.`,
    otherTests.length > 0 &&
      `Your CI also runs ${quoted(otherTests)}. To have those tests in the receipt, add them to the policy's command.`,
  ];
}

/** CI's own form of an install, if it has one with flags such as `--legacy-peer-deps`. */
function asCiHasIt(install: string, commands: readonly string[]): string {
  const [tool] = install.split(' ');
  const plainInstall = new RegExp(
    `^${tool} (?:ci|install|sync|restore)(?: --(?!global)[\\w=-]+| (?:--(?:group|extra|extras|with)|-[EG]) [\\w,-]+)+$`,
  );
  return commands.find((command) => plainInstall.test(command)) ?? install;
}
