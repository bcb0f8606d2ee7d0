/** One of the project's test commands, made ready for the policy. */
import { posix } from 'node:path';
import type { TrackedFiles } from '../git/tracked.ts';
import { type Call, callsIn, everyCall, type RunnerCall, runnerCalls } from '../runners/commands/calls.ts';
import { enclosed, inFolder } from '../runners/commands/shell.ts';
import { manifestOf, type Project } from '../runners/project.ts';
import type { Runner } from '../runners/runner.ts';
import { managerOf } from '../runners/toolchains/node.ts';
import { addReport } from './add-report.ts';
import { builtDependencies, builtForOwnTests } from './builds.ts';
import { builds } from './ci/steps.ts';
import type { TestJob } from './ci/test-job.ts';
import type { CiJob } from './ci/workflows.ts';
import { installsDependencies, keepingUvLock, onlyTidies, separateInstalls } from './installs.ts';
import { reachedBy, type TestFile } from './test-files.ts';
import { guardingPaths, unsetIn } from './variables.ts';

export interface Sources {
  project: Project;
  jobs: CiJob[];
  tracked: TrackedFiles;
  testFiles: TestFile[];
}

/** A test command as the project has it. */
export interface Candidate {
  text: string;
  directory: string;
  /** Where it came from, to finish "from ...". */
  source: string;
  /** The job that gets the machine ready for it. */
  ci?: TestJob | undefined;
  /** It stands for that job's test step. */
  isCis?: boolean;
}

export interface Part extends Candidate {
  command: string;
  reports: string[];
  /** Each runner that it starts, with its folder. */
  runs: Pick<RunnerCall, 'runner' | 'project'>[];
  /** The test files that it seems to run. */
  reach: TestFile[];
  /** The paths that its reports take, and the builds that it makes, each as a command from the root. */
  done?: string[];
  /** The command is taken from tox or nox, so CI's own steps do not install what it needs. */
  replacesTox?: boolean;
  /** The installs and formatters of a script that was written out, which the command leaves to the workflow. */
  installs?: string[];
  /** The variables that the command reads, and that did not come along with it. */
  unset?: string[];
  /** The packages whose tests load a build that nothing here makes. */
  unbuilt?: string[];
  listsPackages?: boolean;
  /** uv has a committed lock file here, which nothing else keeps it from rewriting. */
  freezesUv?: boolean;
  /** The programs that it starts and that installing the project does not bring. */
  programs?: string[];
}

/** A loop that enters one folder after another, as over a repository's Go modules. */
const VISITS_FOLDERS = /\b(?:foreach|for) .{0,300}\bcd ["']?\$/s;

/** Undefined if the command starts none of these runners, or no report can be added to it. */
export function partFor(
  sources: Sources,
  among: Runner[],
  origin: Candidate,
  earlier: readonly Part[] = [],
): Part | undefined {
  const { text, directory, ci } = origin;
  const calls = callsIn(sources.project.within(directory), text, among);
  const runs = runnerCalls(calls);
  const done = new Set(earlier.flatMap((part) => part.done ?? []));
  const isTaken = (path: string): boolean => sources.tracked.has(path) || done.has(path);
  const reporting = runs.length > 0 ? addReport(text, calls, isTaken) : undefined;
  if (!reporting) return undefined;

  const isLoop = everyCall(calls).some((call) => 'script' in call && VISITS_FOLDERS.test(call.script.body));
  const reach = [...new Set(runs.flatMap((run) => reachedBy(run, sources.testFiles, isLoop)))];
  const fromCi = ci?.directory === directory ? ci : { exports: [], builds: [] };
  const ciBuilds = fromCi.builds.filter(({ folder, lines }) => !changesMachine(sources.project.within(folder), lines));
  const isBuilt = ciBuilds.some(({ lines }) => lines.some(builds)) || everyCall(calls).some(makesBuild);
  const packages = isBuilt ? [] : packagesToBuild(sources, reach, ci);
  const own = packages
    .filter(hasBuild)
    .map((home) => ({ folder: home.directory, lines: [`${managerOf(home).name} run build`] }));
  const steps = [...ciBuilds, ...own].filter(({ folder, lines }) => !done.has(inFolder('.', folder, lines)));
  const isForCi = (step: string): boolean =>
    installsDependencies(step) || onlyTidies(sources.project.within(directory), step);
  const { installs, rest } = separateInstalls([reporting.command], isForCi);
  const script = [
    ...fromCi.exports,
    ...steps.map(({ folder, lines }) => enclosed(inFolder(directory, folder, lines))),
    ...rest,
  ];
  const command = guardingPaths([...exportsFor(runs, directory, script.join()), ...script].join(' && '));
  const freezesUv = runs.every((run) => hasUvLock(run.project, sources.tracked)) && !Object(ci?.settings.env).UV_LOCKED;
  return {
    ...origin,
    command: freezesUv ? keepingUvLock(command) : command,
    freezesUv,
    reports: reporting.reports,
    runs,
    reach,
    done: [...reporting.taken, ...steps.map(({ folder, lines }) => inFolder('.', folder, lines))],
    installs,
    unset: unsetIn(command),
    unbuilt: packages.filter((home) => !hasBuild(home)).map((home) => posix.join(home.directory, 'package.json')),
    listsPackages: reporting.listsPackages,
    programs: everyCall(calls).flatMap(
      (call) => ('script' in call ? call.script.program : 'runner' in call && call.runner.program) || [],
    ),
    replacesTox: everyCall(calls).some((call) => 'script' in call && call.script.isIsolated),
  };
}

const hasUvLock = (folder: Project, tracked: TrackedFiles): boolean =>
  folder.upwards().some(({ directory }) => tracked.has(posix.join(directory, 'uv.lock')));

/** A target such as `make build-deps` only sounds like a build. */
function changesMachine(folder: Project, lines: readonly string[]): boolean {
  return everyCall(callsIn(folder, lines.join('\n'))).some(({ text }) =>
    /\b(?:sudo|apt|apt-get|brew|docker) /.test(text),
  );
}

const hasBuild = (home: Project): boolean => 'build' in manifestOf(home).scripts;

/** A task runner knows by itself what to build. */
const makesBuild = (call: Call): boolean =>
  ('script' in call && call.script.isTaskRunner) || (!('runner' in call) && builds(call.text));

/** If CI passes with no build of the other packages, the tests load their source. */
function packagesToBuild({ project, tracked }: Sources, reach: TestFile[], ci: TestJob | undefined): Project[] {
  const homes = ci ? [] : [...new Set(reach.flatMap(({ home }) => home ?? []))];
  return [
    ...new Set([...builtDependencies(homes, tracked).filter(hasBuild), ...builtForOwnTests(project, tracked, reach)]),
  ];
}

function exportsFor(runs: readonly RunnerCall[], directory: string, script: string): string[] {
  const wanted = runs.flatMap(
    ({ runner, project }) => runner.toolchain.variables?.(project, { directory, script }) ?? [],
  );
  return [...new Set(wanted)].map((assignment) => `export ${assignment}`);
}
