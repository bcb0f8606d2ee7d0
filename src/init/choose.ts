/** Chooses commands that between them run the project's tests once: CI's, then its scripts, then each package's own. */
import { groupBy } from '../results/lists.ts';
import { callsIn, ownTestCommands, runnersIn } from '../runners/commands/calls.ts';
import { workspaceScripts } from '../runners/commands/workspaces.ts';
import { manifestOf, type Project } from '../runners/project.ts';
import type { Runner } from '../runners/runner.ts';
import { node } from '../runners/toolchains/node.ts';
import { memoized } from '../text/memoized.ts';
import { isSideline, rankOf } from './ci/rank.ts';
import type { TestJob } from './ci/test-job.ts';
import { type Candidate, type Part, partFor, type Sources } from './part.ts';
import { installRootOf, type TestFile } from './test-files.ts';

/** The tests in such a folder are left out, unless CI runs them. */
const SIDE_FOLDER =
  /(?:^|[/_-])(?:examples?|samples?|demos?|templates?|docs?|e2e|integration|bench\w*|fuzz|tools|hack)(?:$|\/)/;

/** The test files that one toolchain has in one package. */
type Package = [TestFile, ...TestFile[]];

/** CI's step is taken whole if it has other tests too. */
const needsBrowser = ({ runs, isCiStep }: Part): boolean =>
  runs[isCiStep ? 'every' : 'some'](({ runner }) => runner.needsBrowser);

/** The parts that have been chosen so far. No two of them run the same test file. */
class Choice {
  readonly parts: Part[] = [];
  readonly covered = new Set<TestFile>();
  readonly #partFor: (candidate: Candidate) => Part | undefined;

  constructor(sources: Sources, among: Runner[]) {
    this.#partFor = (candidate) => partFor(sources, among, candidate, this.parts);
  }

  async takeFirst(
    candidates: readonly Candidate[],
    isWanted: (part: Part) => boolean | Promise<boolean>,
  ): Promise<void> {
    for (const candidate of candidates) {
      const part = this.#partFor(candidate);
      if (!part || !this.#adds(part) || !(await isWanted(part))) continue;
      this.parts.push(part);
      for (const file of part.reach) this.covered.add(file);
      return;
    }
  }

  #adds({ reach }: Part): boolean {
    return this.parts.length === 0 || (reach.length > 0 && !reach.some((file) => this.covered.has(file)));
  }
}

export async function chooseParts(sources: Sources, among: Runner[], steps: readonly TestJob[]): Promise<Part[]> {
  const { project, testFiles } = sources;
  const choice = new Choice(sources, among);
  const worksHere = checkOfThisMachine(project);
  const fromCi = rankedCandidates(sources, among, steps);
  for (const candidate of fromCi)
    if (candidate.ci && !isSideline(candidate.ci)) await choice.takeFirst([candidate], worksHere);

  // A job whose own command could not be used still shows how the machine is made ready.
  const unused = choice.parts.length === 0 ? steps.filter((step) => !isSideline(step)) : [];
  const jobFor = ({ directory }: Project) => unused.find((step) => step.directory === directory);
  const own = ownCommands(project, jobFor(project));
  if (choice.parts.length === 0) await choice.takeFirst(own, (part) => !isWrittenOut(part, project) && worksHere(part));

  for (const files of packagesIn(testFiles)) {
    if (!isWorthAdding(files, choice)) continue;
    const [{ home = project, toolchain }] = files;
    const kin = among.filter((runner) => runner.toolchain.tests === toolchain.tests);
    // Behind a script such as `ng test`, a runner needs settings that it does not get by itself.
    const hasScript = choice.parts.length > 0 && toolchain === node && 'test' in manifestOf(home).scripts;
    await choice.takeFirst(
      [...ownCommands(home, jobFor(home)), ...(hasScript ? [] : await usualCommands(home, kin, jobFor(home)))],
      (part) => part.runs.some(({ runner }) => kin.includes(runner)) && !isWrittenOut(part, home) && worksHere(part),
    );
  }

  if (choice.parts.length === 0) {
    const rest = [...fromCi, ...own, ...(await usualCommands(project, among, jobFor(project)))];
    await choice.takeFirst(rest, (part) => !needsBrowser(part));
    if (choice.parts.length === 0) await choice.takeFirst(rest, () => true);
  }
  const installed = choice.parts.filter((part) => part.isCiStep || part.runs.every(isInstalled));
  return installed.length > 0 ? installed : choice.parts;
}

/** Whether a part needs nothing more than the project's own install, or finds the rest here. */
function checkOfThisMachine(root: Project): (part: Part) => Promise<boolean> {
  const starts = memoized((program: string) => root.firstThatStarts(program));
  return async (part) =>
    !needsBrowser(part) &&
    !part.runs.some(({ runner, project }) => runner.program && runner.needs?.(project)) &&
    (await Promise.all((part.programs ?? []).map(starts))).every(Boolean);
}

/** Our own guess at a workspace's command, if it had to be written out package by package. A part for each does better. */
function isWrittenOut({ listsPackages, text }: Part, folder: Project): boolean {
  return listsPackages === true && workspaceScripts.testCommands(folder).includes(text);
}

/** Tests that CI does not run may not pass. They are taken if they need no other install, or are most of the project's. */
function isWorthAdding(files: Package, { parts, covered }: Choice): boolean {
  const [{ home, toolchain }] = files;
  if (!home) return parts.length === 0;
  if (SIDE_FOLDER.test(home.directory) || files.some((file) => covered.has(file))) return false;
  const byCi = parts.filter(({ isCiStep }) => isCiStep).flatMap(({ runs }) => runs);
  const root = installRootOf(home, toolchain);
  return (
    byCi.length === 0 ||
    files.length > covered.size ||
    byCi.some(({ runner, project }) => runner.toolchain === toolchain && installRootOf(project, toolchain) === root)
  );
}

/** A frontend that this machine never installed is not part of the everyday tests. */
function isInstalled({ runner, project }: Part['runs'][number]): boolean {
  if (runner.toolchain !== node || !node.install(project, runner, project.has).setup) return true;
  return project.upwards().some((folder) => folder.modeOf('node_modules') ?? folder.modeOf('.pnp.cjs'));
}

/** Of two jobs that are alike, the one that runs more tests. */
function rankedCandidates(sources: Sources, among: Runner[], steps: readonly TestJob[]): Candidate[] {
  const ranked = steps.flatMap((ci) => {
    const candidate = {
      text: ci.command ?? '',
      directory: ci.directory,
      source: `the job "${ci.id}" in ${ci.path}`,
      ci,
      isCiStep: true,
    };
    return { candidate, ...rankOf(ci), size: partFor(sources, among, candidate)?.reach.length ?? 0 };
  });
  return ranked
    .sort((a, b) => b.fitness - a.fitness || b.size - a.size || b.plainness - a.plainness)
    .map(({ candidate }) => candidate);
}

function ownCommands(folder: Project, ci: TestJob | undefined): Candidate[] {
  return ownTestCommands(folder).map((text) => ({ text, directory: folder.directory, source: `\`${text}\``, ci }));
}

/** For the runner that the folder's own command starts, and then for those that it shows signs of. */
function usualCommands(folder: Project, among: Runner[], ci: TestJob | undefined): Promise<Candidate[]> {
  const started = runnersIn(callsIn(folder, ci?.lines.tests.join(' && ') ?? ownTestCommands(folder)[0] ?? '', among));
  const runners = new Set([...started, ...among.filter((runner) => runner.isUsedBy(folder))]);
  return Promise.all([...runners].map((runner) => usualOf(runner, folder, ci)));
}

export async function usualOf(runner: Runner, folder: Project, ci?: TestJob): Promise<Candidate> {
  return { text: await runner.usual(folder), directory: folder.directory, source: "the project's files", ci };
}

/** A package comes before those inside it, and files with no package come last. */
function packagesIn(files: readonly TestFile[]): Package[] {
  const depthOf = ([{ home }]: Package): number => home?.upwards().length ?? 1000;
  return [...groupBy(files, ({ toolchain }) => toolchain).values()]
    .flatMap((kin) => [...groupBy(kin, ({ home }) => home).values()])
    .filter((group): group is Package => group.length > 0)
    .sort((a, b) => depthOf(a) - depthOf(b));
}
