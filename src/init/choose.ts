/** Chooses commands that between them run the project's tests once: CI's, then its scripts, then each package's own. */
import { groupBy } from '../results/lists.ts';
import { callsIn, ownTestCommands, runnersIn } from '../runners/commands/calls.ts';
import { manifestOf, type Project } from '../runners/project.ts';
import type { Runner, Toolchain } from '../runners/runner.ts';
import { node } from '../runners/toolchains/node.ts';
import { memoized } from '../text/memoized.ts';
import { isSideline, rankOf, type TestJob } from './ci/test-job.ts';
import { type Candidate, type Part, partFor, type Sources } from './part.ts';
import { installRootOf, type TestFile } from './test-files.ts';

/** Their tests are named, and not run unless CI runs them. */
const ASIDE =
  /(?:^|[/_-])(?:examples?|samples?|demos?|templates?|docs?|e2e|integration|bench\w*|fuzz|tools|hack)(?:$|\/)/;

const needsBrowser = ({ runs }: Part): boolean => runs.every(({ runner }) => runner.needsBrowser);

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
  const { parts, covered } = choice;
  const starts = memoized((program: string) => project.firstThatStarts(program));
  const worksHere = async (part: Part): Promise<boolean> =>
    !needsBrowser(part) &&
    !part.runs.some(({ runner, project: folder }) => runner.program && runner.needs?.(folder)) &&
    (await Promise.all((part.programs ?? []).map(starts))).every(Boolean);

  const fromCi = rankedCandidates(sources, among, steps);
  for (const candidate of fromCi)
    if (candidate.ci && !isSideline(candidate.ci)) await choice.takeFirst([candidate], worksHere);
  const byCi = [...parts];
  // A job whose own command could not be used still shows how the machine is made ready.
  const jobFor = ({ directory }: Project): TestJob | undefined =>
    steps.find((step) => byCi.length === 0 && step.directory === directory && !isSideline(step));
  if (parts.length === 0) await choice.takeFirst(ownCommands(project, jobFor(project)), worksHere);

  for (const files of packagesIn(testFiles)) {
    const [{ home, toolchain }] = files;
    const folder = home ?? project;
    if (files.some((file) => covered.has(file)) || ASIDE.test(folder.directory) || (!home && parts.length > 0))
      continue;
    // Tests that CI does not run may not pass. They are taken if they need no other install, or are most of the project's.
    if (byCi.length > 0 && !byCi.some((part) => installs(part, folder, toolchain)) && files.length <= covered.size)
      continue;
    const kin = among.filter((runner) => runner.toolchain.tests === toolchain.tests);
    // Behind a script such as `ng test`, a runner needs settings that it does not get by itself.
    const hasOwnWay = parts.length > 0 && toolchain === node && 'test' in manifestOf(folder).scripts;
    const usual = hasOwnWay ? [] : await usualCommands(folder, kin, jobFor(folder));
    await choice.takeFirst(
      [...ownCommands(folder, jobFor(folder)), ...usual],
      (part) => part.runs.some(({ runner }) => kin.includes(runner)) && worksHere(part),
    );
  }
  if (parts.length > 0) return parts;

  const rest = [
    ...fromCi,
    ...ownCommands(project, jobFor(project)),
    ...(await usualCommands(project, among, jobFor(project))),
  ];
  await choice.takeFirst(rest, (part) => !needsBrowser(part));
  if (parts.length === 0) await choice.takeFirst(rest, () => true);
  return parts;
}

/** Whether the package is installed along with one whose tests the part runs. */
function installs({ runs }: Part, folder: Project, toolchain: Toolchain): boolean {
  const root = installRootOf(folder, toolchain);
  return runs.some(
    ({ runner, project }) => runner.toolchain === toolchain && installRootOf(project, toolchain) === root,
  );
}

/** Of two jobs that are alike, the one that runs more tests. */
function rankedCandidates(sources: Sources, among: Runner[], steps: readonly TestJob[]): Candidate[] {
  const ranked = steps.flatMap((ci) => {
    const candidate = {
      text: ci.command ?? '',
      directory: ci.directory,
      source: `the job "${ci.id}" in ${ci.path}`,
      ci,
      isCis: true,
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

/** The test files of each package. A package comes before those inside it, and files with no package come last. */
function packagesIn(files: readonly TestFile[]): [TestFile, ...TestFile[]][] {
  const depthOf = ([{ home }]: [TestFile, ...TestFile[]]): number => home?.upwards().length ?? 1000;
  return [...groupBy(files, ({ toolchain }) => toolchain).values()]
    .flatMap((kin) => [...groupBy(kin, ({ home }) => home).values()])
    .filter((group): group is [TestFile, ...TestFile[]] => group.length > 0)
    .sort((a, b) => depthOf(a) - depthOf(b));
}
