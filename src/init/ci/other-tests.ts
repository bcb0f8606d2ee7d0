/** The tests that CI runs and the policy will not, so that nobody takes the receipt for all of them. */
import { looksLikeTests } from '../../runners/commands/calls.ts';
import { isInstall, linesOf, simpleCommands } from '../../runners/commands/shell.ts';
import { inFolder, type TestJob } from './test-job.ts';
import type { CiJob } from './workflows.ts';

const STARTS_TASKS =
  /^(?:\w+=\S* )*(?:sudo )?(?:npm|npx|pnpm|yarn|bunx?|make|just|task|docker\S*|(?:ba)?sh|uvx?|poetry|pipenv|hatch|pdm|pixi|python\S*|gulp|grunt|cargo|go|ng|bazel\S*|[\w.]*\/\S+) /;
const NAMES_TESTS = /(?<![a-z])(?:(?:py|vi|nex)?tests?|e2e|cypress|coverage|llvm-cov|tarpaulin|xtask)(?![a-z])/;
const RUNS_NONE = /\b(?:go (?:tool cover|build)|coverage (?:report|xml|html|combine)|curl)\b/;

function mayRunTests(line: string): boolean {
  return simpleCommands(line).some(
    ({ text }) =>
      looksLikeTests(text) ||
      (STARTS_TASKS.test(`${text} `) && NAMES_TESTS.test(text) && !isInstall(text) && !RUNS_NONE.test(text)),
  );
}

/** `steps` start a runner that is known. Any other step counts if it sounds like tests. */
export function otherTestCommands(
  jobs: readonly CiJob[],
  steps: readonly TestJob[],
  taken: readonly TestJob[],
): string[] {
  const commandOf = ({ directory, command, lines }: TestJob): string =>
    inFolder('.', directory, [command ?? lines.tests.join(' && ')]).replace(/ --shard[= ]\S+/, '');
  const [known, done] = [new Set(steps.map(({ job, index }) => job.steps[index])), new Set(taken.map(commandOf))];
  const unknown = jobs
    .filter(({ path }) => !/release|publish|deploy/.test(path))
    .flatMap(({ job }) => job.steps.filter((step) => !known.has(step)))
    .flatMap(({ run = '' }) => linesOf(run).filter(mayRunTests));
  return [...new Set([...steps.map(commandOf), ...unknown])].filter((command) => !done.has(command));
}
