/** How a machine is made ready for a recipe: by the steps of the project's own jobs, or else by the usual ones. */
import { posix } from 'node:path';
import type { TrackedFiles } from '../git/tracked.ts';
import { groupBy } from '../results/lists.ts';
import { enclosed, inFolder, inTurn, isInstall } from '../runners/commands/shell.ts';
import type { Installation, WorkflowStep } from '../runners/runner.ts';
import type { TestJob } from './ci/test-job.ts';
import { keepingUvLock } from './installs.ts';
import type { Part } from './part.ts';
import type { Recipe } from './recipe.ts';
import { installRootOf } from './test-files.ts';

export interface Tools {
  steps: WorkflowStep[];
  /** Keys of the gate's job and inputs of its checkout, from the project's own CI. */
  settings: Record<string, unknown>;
  checkout: Record<string, unknown>;
  setup: string | undefined;
  setupInputs: string[] | undefined;
  /** The commands with which CI gets its machine ready. */
  installs: string[];
  /** The lines that the project's own job must run before the gate, since its test step did their work. */
  beforeGate: string[];
  /** What installing and running is known to leave, as .gitignore lines. */
  leaves: string[];
}

const distinct = <T>(items: readonly T[]): T[] => [
  ...new Map(items.map((item) => [JSON.stringify(item), item])).values(),
];
const runsOf = (steps: readonly WorkflowStep[]): string[] => steps.flatMap(({ run }) => run ?? []);
const actionOf = ({ uses }: WorkflowStep): string => String(uses).replace(/@.*/, '');
const placed = (step: WorkflowStep, folder: unknown = '.'): WorkflowStep =>
  step.run && folder !== '.' ? { 'working-directory': folder, ...step } : step;

export function toolsFor({ parts, directory }: Recipe, tracked: TrackedFiles): Tools {
  const jobs = parts.flatMap(({ ci }) => ci ?? []);
  const installations = installationsFor(parts, tracked);
  // A second step that sets up the same tool would override CI's version of it.
  const actions = new Set(jobs.flatMap(({ steps }) => steps.map(actionOf)));
  const lacking = installations
    .flatMap(({ steps }) => steps)
    .filter((step) => !step.uses || !actions.has(actionOf(step)));
  const fromScripts = parts.flatMap(({ installs = [] }) => installs);
  // One job's default folder is not another's.
  const isShared = parts.length > 1;
  const folderOf = ({ ci }: Part) => (isShared ? Object(ci?.settings.defaults).run?.['working-directory'] : '.');
  return {
    steps: distinct([
      ...parts.flatMap((part) => stepsOfJob(part).map((step) => placed(step, folderOf(part)))),
      ...lacking,
      ...parts.flatMap((part) =>
        part.installs?.length ? [placed({ run: part.installs.join('\n') }, part.directory)] : [],
      ),
    ]),
    settings: {
      ...jobs[0]?.settings,
      ...merged(jobs, 'services'),
      ...merged(jobs, 'env'),
      ...(isShared && { defaults: undefined }),
    },
    checkout: Object.assign({}, ...jobs.map(({ checkout }) => checkout)),
    setup:
      inTurn(
        installations.flatMap(({ setup, folder }) => (setup ? enclosed(inFolder(directory, folder, [setup])) : [])),
      ) || undefined,
    setupInputs: inputsOf(installations.filter(({ setup }) => setup)),
    installs: distinct([
      ...parts.flatMap(({ ci, replacesTox }) => (ci && !replacesTox ? ci.ciOnly : [])),
      ...runsOf(lacking),
      ...fromScripts.filter(isInstall),
    ]),
    beforeGate: [...jobs.flatMap(({ installs }) => installs), ...runsOf(lacking), ...fromScripts],
    leaves: installations.flatMap(({ leaves = [] }) => leaves),
  };
}

/** Undefined unless those of every one are known. */
function inputsOf(installations: readonly Installation[]): string[] | undefined {
  const isKnown = installations.every(({ setupInputs }) => setupInputs);
  return isKnown ? distinct(installations.flatMap(({ setupInputs = [] }) => setupInputs)) : undefined;
}

function stepsOfJob({ ci, freezesUv }: Part): WorkflowStep[] {
  return (ci?.steps ?? []).map((step) => (freezesUv && step.run ? { ...step, run: keepingUvLock(step.run) } : step));
}

/** One for each toolchain and each folder with dependencies of its own. Its steps are those that no job of CI's has. */
function installationsFor(parts: readonly Part[], tracked: TrackedFiles): (Installation & { folder: string })[] {
  const runs = parts.flatMap((part) =>
    part.runs.map((run) => ({ ...run, part, root: installRootOf(run.project, run.runner.toolchain) })),
  );
  const groups = [...groupBy(runs, ({ runner }) => runner.toolchain).values()].flatMap((kin) => [
    ...groupBy(kin, ({ root }) => root).values(),
  ]);
  return groups.flatMap((group) => {
    const first = group.find(({ part }) => part.ci) ?? group[0];
    if (!first) return [];
    const { root, runner, part } = first;
    const isCommitted = (path: string): boolean => tracked.has(posix.join(root.directory, path));
    const { steps, setup, setupInputs, leaves = [] } = runner.toolchain.install(root, runner, isCommitted);
    const usual = [...steps, ...group.flatMap((run) => run.runner.steps?.(run.project) ?? [])];
    const install = setup && !installsOtherwise(part, setup) ? asCiHasIt(setup, part.ci?.ciOnly ?? []) : undefined;
    return {
      folder: root.directory,
      steps: usual
        .filter(({ run }) => !part.ci || (part.replacesTox && run))
        .map((step) => placed(step, root.directory)),
      setup: install && isCommitted('uv.lock') ? keepingUvLock(install) : install,
      setupInputs,
      leaves,
    };
  });
}

/** The jobs' tables of this name as one, if they have any. */
function merged(jobs: readonly TestJob[], key: string): object {
  const tables = jobs.flatMap(({ settings }) => settings[key] ?? []);
  return tables.length > 0 ? { [key]: Object.assign({}, ...tables.toReversed()) } : {};
}

/** A lockfile may be of a tool that CI does not have, as where it installs the same packages with pip. */
function installsOtherwise({ ci, replacesTox, command }: Part, install: string): boolean {
  if (!ci || replacesTox || !ci.ciOnly.some(isInstall)) return false;
  const [tool = ''] = install.split(' ');
  return !`${JSON.stringify(ci.steps)} ${command}`.includes(tool);
}

/** CI's own form of an install, if it has one with flags such as `--legacy-peer-deps`. */
function asCiHasIt(install: string, commands: readonly string[]): string {
  const [tool] = install.split(' ');
  const plainInstall = new RegExp(
    `^${tool} (?:ci|install|sync|restore)(?: --(?!global)[\\w=-]+| (?:--(?:group|extra|extras|with)|-[EG]) [\\w,-]+)+$`,
  );
  return commands.find((command) => plainInstall.test(command)) ?? install;
}
