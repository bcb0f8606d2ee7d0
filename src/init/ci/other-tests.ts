/** The tests that CI runs and the policy will not, so that nobody takes the receipt for all of them. */
import { callsIn, looksLikeTests, runnerCalls } from '../../runners/commands/calls.ts';
import { assignmentsOf, inFolder, isInstall, linesOf, simpleCommands } from '../../runners/commands/shell.ts';
import type { Project } from '../../runners/project.ts';
import type { Part, Sources } from '../part.ts';
import type { TestJob } from './test-job.ts';

const STARTS_TASKS =
  /^(?:\w+=\S* )*(?:sudo )?(?:npm|npx|pnpm|yarn|bunx?|make|just|task|docker\S*|(?:ba)?sh|uvx?|poetry|pipenv|hatch|pdm|pixi|python\S*|gulp|grunt|cargo|go|ng|bazel\S*|[\w.]*\/\S+) /;
const NAMES_TESTS = /(?<![a-z])(?:(?:py|vi|nex)?tests?|e2e|cypress|coverage|xtask)(?![a-z])/;
const RUNS_NONE =
  /\b(?:go (?:tool cover|build)|coverage (?:report|xml|html|combine)|curl|cargo (?:tarpaulin|llvm-cov))\b|\.sh (?:up|down|logs)\b/;
/** With these, a runner only builds its tests, or times benchmarks. */
const STOPS_SHORT = / (?:--no-run|--benchmark-only|-DskipTests(?:=true)?)(?!\S)| test-compile(?: -\S+)*$/;
/** Flags that change what is measured or printed, and not which tests run. */
const CHOOSES_NO_TESTS =
  /^--?(?:cov|race$|s?v+$|q$|verbose$|quiet$|count=|junit|reporter=|color|locked$|(?:B|V|ff|ntp|batch-mode|no-transfer-progress)$)|^clean$/;
/** Maven goes through `test` on its way to these. */
const LATER_PHASE = /(?<=^maven .{0,500} )(?:verify|package|install)(?!\S)/;

function mayRunTests(line: string): boolean {
  return simpleCommands(line).some(
    ({ text }) =>
      !RUNS_NONE.test(text) &&
      !STOPS_SHORT.test(text) &&
      (looksLikeTests(text) || (STARTS_TASKS.test(`${text} `) && NAMES_TESTS.test(text) && !isInstall(text))),
  );
}

/** For each run of tests that a command leads to, what decides which tests those are. */
function selectionsOf(folder: Project, command: string): string[] {
  const calls = callsIn(folder, command);
  if (runnerCalls(calls).length === 0) return [command];
  return runnerCalls(calls.filter(({ text }) => !RUNS_NONE.test(text)))
    .filter(({ text }) => !STOPS_SHORT.test(text))
    .map(({ runner, project, text, start }) => {
      const words = text.slice(start.length).match(/[^\s()]+/g) ?? [];
      const choosing = words.filter((word) => !CHOOSES_NO_TESTS.test(word));
      return [runner.name, project.directory, assignmentsOf(text), ...choosing].join(' ');
    });
}

/** `steps` start a runner that is known. Any other step counts if it sounds like tests. */
export function otherTestCommands(
  { project, jobs }: Sources,
  steps: readonly TestJob[],
  parts: readonly Part[],
): string[] {
  const taken = parts.flatMap((part) => (part.isCiStep && part.ci) || []);
  const own = parts.flatMap(({ directory, text }) => selectionsOf(project.within(directory), text));
  const selected = new Set([...own, ...own.map((selection) => selection.replace(LATER_PHASE, 'test'))]);
  const commandOf = ({ directory, command, lines }: TestJob): string =>
    inFolder('.', directory, [command ?? lines.tests.join(' && ')]).replace(/ --shard[= ]\S+/, '');
  const [known, done] = [new Set(steps.map(({ job, index }) => job.steps[index])), new Set(taken.map(commandOf))];
  const unknown = jobs
    .filter(({ path }) => !/release|publish|deploy/.test(path))
    .flatMap(({ job }) => job.steps.filter((step) => !known.has(step)))
    .flatMap(({ run = '' }) => linesOf(run).filter(mayRunTests));
  const others = steps
    .map(commandOf)
    .filter((command) => selectionsOf(project, command).some((each) => !selected.has(each)));
  return [...new Set([...others, ...unknown])].filter((command) => !done.has(command));
}
