/** Works out how this project runs its tests: by its CI, or else by its scripts, or else by the signs of a runner. */
import { posix } from 'node:path';
import type { TrackedFiles } from '../git/tracked.ts';
import type { Policy } from '../policy/policy.ts';
import { RUNNERS } from '../runners/all.ts';
import { callsIn, everyCall, ownTestCommands, runnersIn } from '../runners/commands/calls.ts';
import type { Project } from '../runners/project.ts';
import type { Runner } from '../runners/runner.ts';
import { formatCommand } from '../text/command-line.ts';
import { CannotCheck } from '../text/errors.ts';
import { addReport } from './add-report.ts';
import { findTestJob, type TestJob } from './ci/test-job.ts';
import type { CiJob } from './ci/workflows.ts';
import { installsDependencies, separateInstalls } from './installs.ts';
import { guardingPaths, unsetIn } from './variables.ts';

export interface Recipe {
  /** Empty if the command starts none that is known. */
  runners: Runner[];
  command: string;
  reports: string[];
  directory: string;
  /** Where the command came from, to finish "from ...". */
  source: string;
  ci: TestJob | undefined;
  /** The command with the expressions of CI's matrix left in, if it has any. */
  legCommand?: string | undefined;
  /** The command is taken from tox or nox, so CI's own steps do not install what it needs. */
  replacesTox?: boolean;
  /** The installs of a script that was written out, which the command leaves to the workflow. */
  installs?: string[];
  /** A test command of the project's that could not be used. */
  passedOver?: string | undefined;
  /** The variables that the command reads, and that did not come along with it. */
  unset?: string[];
}

export interface Sources {
  project: Project;
  jobs: CiJob[];
  tracked: TrackedFiles;
}

const runnersOf = (project: Project, command: string, among = RUNNERS): Runner[] =>
  runnersIn(callsIn(project, command, among));

/** Undefined if the project shows no runner that is known. */
export async function findRecipe(sources: Sources, named: string | undefined): Promise<Recipe | undefined> {
  const { project, jobs } = sources;
  const wanted = RUNNERS.filter(({ name }) => !named || name === named);
  if (wanted.length === 0) throw unknownRunner(`"${named}" is not a runner that init knows.`);
  const ci = findTestJob(project, jobs, (inside, line) => runnersOf(inside, line, wanted).length > 0);
  const build = (text: string, source: string, directory = '.'): Recipe | undefined =>
    recipeFor(sources, wanted, text, { source, directory, ci });

  const fromCi = ci?.command && build(ci.command, `the job "${ci.id}" in ${ci.path}`, ci.directory);
  if (fromCi) {
    const leg = /\bmatrix\./.test(ci.written) ? build(ci.written, '', ci.directory) : undefined;
    return { ...fromCi, legCommand: leg?.command };
  }
  const own = ownTestCommands(project);
  for (const command of own) {
    const recipe = build(command, `\`${command}\``);
    if (recipe) return recipe;
  }
  const passedOver = ci?.lines.tests.join(' && ') ?? own[0];
  const runner =
    runnersOf(project, passedOver ?? '', wanted)[0] ?? wanted.find((each) => named || each.isUsedBy(project));
  const usual = runner && build(await runner.usual(project), "the project's files");
  return usual && { ...usual, passedOver };
}

/** Undefined if the command starts none of these runners, or no report can be added to it. */
function recipeFor(
  { project, tracked }: Sources,
  among: Runner[],
  text: string,
  origin: Pick<Recipe, 'source' | 'directory' | 'ci'>,
): Recipe | undefined {
  const { directory, ci } = origin;
  const inside = project.within(directory);
  const calls = callsIn(inside, text, among);
  const runners = runnersIn(calls);
  const place = { directory, isTracked: (path: string) => tracked.has(posix.join(directory, path)) };
  const reporting = runners.length > 0 ? addReport(text, calls, place) : undefined;
  if (!reporting) return undefined;
  const { installs, rest } = separateInstalls([reporting.command], installsDependencies);
  const preparation = ci?.directory === directory ? ci.preparation : [];
  const command = guardingPaths(withVariables(inside, runners, [...preparation, rest.join(' && ')]));
  return {
    ...origin,
    runners,
    command,
    installs,
    reports: reporting.reports,
    unset: unsetIn(command),
    replacesTox: everyCall(calls).some((call) => 'script' in call && call.script.isIsolated),
  };
}

/** The steps as one command, after the variables that the runners need and the steps do not set. */
function withVariables(project: Project, runners: readonly Runner[], steps: readonly string[]): string {
  const exports = runners
    .flatMap((runner) => runner.toolchain.variable?.(project) || [])
    .filter(({ name }) => !steps.join().includes(`${name}=`))
    .map(({ name, value }) => `export ${name}=${value}`);
  return [...new Set(exports), ...steps].join(' && ');
}

/** The project's own command, in the hope that it prints TAP. Only a run can tell. */
export function printingRecipe({ project }: Sources): Recipe | undefined {
  const [own] = ownTestCommands(project);
  if (!own) return undefined;
  const report = 'test-report.tap';
  return {
    runners: [],
    command: `${own} | tee ${report}`,
    reports: [report],
    directory: '.',
    source: `\`${own}\``,
    ci: undefined,
  };
}

/** For a policy that is already there. Its command is never changed, and is read only for the tools that it needs. */
export function recipeOfPolicy({ project, jobs }: Sources, policy: Policy, path: string): Recipe {
  const { directory, report: reports } = policy;
  const command = formatCommand(policy.command ?? '');
  const inside = project.within(directory);
  const named = runnersOf(inside, command);
  const runners = named.length > 0 ? named : RUNNERS.filter((runner) => runner.isUsedBy(inside)).slice(0, 1);
  const isAlike = (runner: Runner): boolean => runners.some((each) => each.toolchain === runner.toolchain);
  // Where the runner is known, a part of the command that does not start it is only a build or the like.
  const isPartOfIt = (line: string): boolean => named.length === 0 && command.includes(line);
  const ci = findTestJob(
    project,
    jobs,
    (folder, line) =>
      isPartOfIt(line) || ownTestCommands(folder).includes(line) || runnersOf(folder, line).some(isAlike),
  );
  return { runners, command, reports, directory, source: path, ci };
}

export function unknownRunner(reason: string): CannotCheck {
  return new CannotCheck(
    `${reason} Give --runner one of ${RUNNERS.map(({ name }) => name).join(', ')}.\n` +
      'Any other runner works too: put a `command:` and the `report:` that it writes in .github/receipt.yml. Then run init again, and it writes the workflow for them.',
  );
}
