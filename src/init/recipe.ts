/** Works out how this project runs its tests, as one command. */
import { posix } from 'node:path';
import type { Policy } from '../policy/policy.ts';
import { subtract } from '../results/lists.ts';
import { RUNNERS } from '../runners/all.ts';
import { callsIn, ownTestCommands, runnerCalls, runnersIn } from '../runners/commands/calls.ts';
import { inFolder } from '../runners/commands/shell.ts';
import { workspaceScripts } from '../runners/commands/workspaces.ts';
import type { Project } from '../runners/project.ts';
import type { Runner } from '../runners/runner.ts';
import { formatCommand } from '../text/command-line.ts';
import { CannotCheck } from '../text/errors.ts';
import { chooseParts, usualOf } from './choose.ts';
import { otherTestCommands } from './ci/other-tests.ts';
import { findTestJobs } from './ci/test-job.ts';
import { type Part, partFor, type Sources } from './part.ts';
import type { TestFile } from './test-files.ts';

export interface Recipe extends Pick<Part, 'command' | 'reports' | 'directory' | 'source'> {
  parts: Part[];
  /** Empty if the command starts none that is known. */
  runners: Runner[];
  /** The command with the expressions of CI's matrix left in, if it has any. */
  legCommand?: string | undefined;
  /** A test command of the project's that could not be used. */
  passedOver?: string | undefined;
  /** CI's test commands that are not part of it. */
  otherTests?: string[];
  /** The test files that no part takes in. */
  leftOut?: TestFile[];
}

const runnersOf = (project: Project, command: string, among = RUNNERS): Runner[] =>
  runnersIn(callsIn(project, command, among));

/** Undefined if the project shows no runner that is known. */
export async function findRecipe(sources: Sources, named: string | undefined): Promise<Recipe | undefined> {
  const { project, jobs, testFiles } = sources;
  const wanted = RUNNERS.filter(({ name }) => !named || name === named);
  const [runner] = wanted;
  if (!runner) throw unknownRunner(`"${named}" is not a runner that init knows.`);
  const steps = findTestJobs(project, jobs, (inside, line) => runnersOf(inside, line, wanted).length > 0);
  const parts = await chooseParts(sources, wanted, steps);
  const first = parts[0] ?? (named && partFor(sources, wanted, await usualOf(runner, project)));
  if (!first) return undefined;

  const { ci, directory, source } = first;
  const isFromCi = ci !== undefined && first.isCiStep === true;
  const varies = isFromCi && /\bmatrix\./.test(ci.written);
  const reached = new Set([first, ...parts].flatMap(({ reach }) => reach));
  const own = subtract(ownTestCommands(project), workspaceScripts.testCommands(project));
  const isOwnUsed = isFromCi || parts.some((part) => part.directory === '.' && own.includes(part.text));
  return {
    ...joined(first, parts.slice(1)),
    legCommand: varies ? partFor(sources, wanted, { text: ci.written, directory, source, ci })?.command : undefined,
    passedOver: isOwnUsed ? undefined : own[0],
    otherTests: otherTestCommands(sources, steps, parts),
    leftOut: testFiles.filter((file) => !reached.has(file)),
  };
}

/** Each part runs even if an earlier one has failed, or the gate could not compare the tests that come after. */
function joined(first: Part, others: Part[]): Recipe {
  const parts = [first, ...others];
  const runners = [...new Set(parts.flatMap(({ runs }) => runs.map(({ runner }) => runner)))];
  const { command, reports, directory, source } = first;
  if (others.length === 0) return { command, reports, directory, source, parts, runners };
  const lines = parts.map((part) => `( ${inFolder('.', part.directory, [part.command])} ) || status=1`);
  return {
    parts,
    runners,
    command: ['status=0', ...lines, 'exit $status'].join('\n'),
    reports: [...new Set(parts.flatMap((part) => part.reports.map((report) => posix.join(part.directory, report))))],
    directory: '.',
    source: [...new Set(parts.map((part) => part.source))].join(', '),
  };
}

/** The project's own command, in the hope that it prints TAP. Only a run can tell. */
export function printingRecipe({ project }: Sources): Recipe | undefined {
  const [own] = ownTestCommands(project);
  if (!own) return undefined;
  const report = 'test-report.tap';
  const command = `${own} | tee ${report}`;
  return joined(
    { text: own, command, reports: [report], directory: '.', source: `\`${own}\``, runs: [], reach: [] },
    [],
  );
}

/** For a policy that is already there. Its command is never changed, and is read only for the tools that it needs. */
export function recipeOfPolicy({ project, jobs }: Sources, policy: Policy, path: string): Recipe {
  const { directory, report: reports } = policy;
  const command = formatCommand(policy.command ?? '');
  const inside = project.within(directory);
  const named = runnerCalls(callsIn(inside, command));
  const used = RUNNERS.filter((runner) => runner.isUsedBy(inside)).slice(0, 1);
  const runs = named.length > 0 ? named : used.map((runner) => ({ runner, project: inside }));
  const isAlike = ({ toolchain }: Runner): boolean => runs.some(({ runner }) => runner.toolchain === toolchain);
  // Where the runner is known, a part of the command that does not start it is only a build or the like.
  const isPartOfIt = (line: string): boolean => named.length === 0 && command.includes(line);
  const [ci] = findTestJobs(
    project,
    jobs,
    (folder, line) =>
      isPartOfIt(line) || ownTestCommands(folder).includes(line) || runnersOf(folder, line).some(isAlike),
  );
  return joined({ text: command, command, reports, directory, source: path, ci, isCiStep: true, runs, reach: [] }, []);
}

export function unknownRunner(reason: string): CannotCheck {
  return new CannotCheck(
    `${reason} Give --runner one of ${RUNNERS.map(({ name }) => name).join(', ')}.\n` +
      'Any other runner works too: put a `command:` and the `report:` that it writes in .github/receipt.yml. Then run init again, and it writes the workflow for them.',
  );
}
