/** One of the project's test commands, made ready for the policy. */

import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { TrackedFiles } from '../git/tracked.ts';
import { callsIn, everyCall, type RunnerCall, runnerCalls } from '../runners/commands/calls.ts';
import { enclosed, inFolder } from '../runners/commands/shell.ts';
import type { Project } from '../runners/project.ts';
import type { Runner } from '../runners/runner.ts';
import { addReport } from './add-report.ts';
import { type Build, buildsFor } from './builds.ts';
import type { TestJob } from './ci/test-job.ts';
import type { CiJob } from './ci/workflows.ts';
import { outputsNamedIn } from './ignore.ts';
import { installsDependencies, keepingUvLock, onlyTidies, separateInstalls, withAnyPython } from './installs.ts';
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
  /** It is that job's own test step. */
  isCiStep?: boolean;
}

export interface Part extends Candidate {
  command: string;
  reports: string[];
  /** The other files that its runners are told to write. */
  outputs?: string[];
  /** Each runner that it starts, with its folder. */
  runs: Pick<RunnerCall, 'runner' | 'project'>[];
  /** The test files that it seems to run. */
  reach: TestFile[];
  /** From the repository root. */
  reportPaths?: string[];
  /** Those that it makes first, and that no earlier part has made. */
  builds?: Build[];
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
  const folder = sources.project.within(directory);
  const calls = callsIn(folder, text, among);
  const runs = runnerCalls(calls);
  const isTaken = (path: string): boolean =>
    sources.tracked.has(path) || earlier.some(({ reportPaths }) => reportPaths?.includes(path));
  const reporting = runs.length > 0 ? addReport(text, calls, isTaken) : undefined;
  if (!reporting) return undefined;

  const isLoop = everyCall(calls).some((call) => 'script' in call && VISITS_FOLDERS.test(call.script.body));
  const reach = [...new Set(runs.flatMap((run) => reachedBy(run, sources.testFiles, isLoop)))];
  const { steps, unbuilt } = buildsFor(sources, origin, calls, reach);
  const builds = steps.filter(
    (step) => !earlier.some((part) => part.builds?.some((each) => isDeepStrictEqual(each, step))),
  );
  const isForCi = (step: string): boolean => installsDependencies(step) || onlyTidies(folder, step);
  const { installs, rest } = separateInstalls([reporting.command], isForCi);
  const script = [
    ...(ci?.directory === directory ? ci.exports : []),
    ...builds.map((build) => enclosed(inFolder(directory, build.folder, build.lines))),
    ...rest.map(withAnyPython),
  ];
  const command = guardingPaths([...toolchainExports(runs, directory, script.join()), ...script].join(' && '));
  const freezesUv = runs.every((run) => hasUvLock(run.project, sources.tracked)) && !Object(ci?.settings.env).UV_LOCKED;
  return {
    ...origin,
    command: freezesUv ? keepingUvLock(command) : command,
    freezesUv,
    reports: reporting.reports,
    outputs: runs.flatMap((run) => outputsNamedIn(run.text)),
    runs,
    reach,
    reportPaths: reporting.taken,
    builds,
    installs,
    unset: unsetIn(command),
    unbuilt,
    listsPackages: reporting.listsPackages,
    programs: everyCall(calls).flatMap(
      (call) => ('script' in call ? call.script.program : 'runner' in call && call.runner.program) || [],
    ),
    replacesTox: everyCall(calls).some((call) => 'script' in call && call.script.isIsolated),
  };
}

const hasUvLock = (folder: Project, tracked: TrackedFiles): boolean =>
  folder.upwards().some(({ directory }) => tracked.has(posix.join(directory, 'uv.lock')));

function toolchainExports(runs: readonly RunnerCall[], directory: string, script: string): string[] {
  const wanted = runs.flatMap(
    ({ runner, project }) => runner.toolchain.variables?.(project, { directory, script }) ?? [],
  );
  return [...new Set(wanted)].map((assignment) => `export ${assignment}`);
}
