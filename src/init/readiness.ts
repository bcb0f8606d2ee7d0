/** Whether the run that `init` tried gives reason to trust the policy. */
import { failureOf } from '../os/command.ts';
import { allIds } from '../results/results.ts';
import { number, plural, someOf } from '../text/wording.ts';
import type { Recipe } from './recipe.ts';
import { isUnder, missingFrom, placesOf, type TestFile } from './test-files.ts';
import type { Tried } from './try.ts';

const IS_A_FILE = /(?:^|::)[^\s:]+\.[cm]?[jt]sx?$/;

/** The tests that the source seems to hold for the command. Those that `init` left out are named by `aboutTestsNotRun`. */
function declaredFor({ runners, directory, leftOut = [] }: Recipe, all: readonly TestFile[]) {
  const named = new Set(leftOut);
  const files = all.filter(
    (file) =>
      runners.some(({ toolchain }) => toolchain.tests === file.toolchain.tests) &&
      isUnder(file.path, directory) &&
      !named.has(file) &&
      !/(?:^|\/)(?:examples|e2e)\//.test(file.path),
  );
  return { files: files.length, tests: files.flatMap(({ names }) => names).length };
}

/** Names the test files that the command does not take in, and those whose tests a whole run did not report. */
export function aboutTestsNotRun(
  { leftOut = [] }: Recipe,
  all: readonly TestFile[],
  tried: Tried | undefined,
): string[] {
  const ids = tried?.run.exitCode === 0 ? allIds(tried.run.results) : [];
  const files = [...new Set([...leftOut, ...(ids.length > 0 ? missingFrom(ids, all) : [])])];
  if (files.length === 0) return [];
  return [
    `The policy's command seems to leave out the tests in ${someOf(placesOf(files, all), 20)} (${plural(files.length, 'file')}). To have them in the receipt, add them to it.`,
  ];
}

/** Each reason not to call the policy ready, as a sentence or two. */
export function problemsOf({ run, changed }: Tried, recipe: Recipe, testFiles: readonly TestFile[]): string[] {
  const declared = declaredFor(recipe, testFiles);
  const { passed, failed, skipped } = run.results;
  const failure = failureOf(run);
  const found = passed.length + failed.length + skipped.length;
  const problems: string[] = [];
  if (failed.length > 0) problems.push(`${plural(failed.length, 'test')} failed: ${someOf(failed, 3)}.`);
  else if (run.stoppedBy === 'time') problems.push(`The command ${failure}. If it needs longer, give --timeout.`);
  else if (failure) problems.push(`The command ${failure}. Its output, above, says why.`);

  if (run.reports.unreadable.length > 0)
    problems.push(...run.reports.unreadable.slice(0, 3).map(({ path, reason }) => `The report ${path} ${reason}.`));
  else if (run.reports.paths.length === 0)
    problems.push(`No report came. It was looked for at ${recipe.reports.join(', ')}.`);
  else if (found === skipped.length) problems.push(found === 0 ? 'No test ran.' : 'Every test was skipped.');
  else if (failed.length === 0 && passed.every((id) => IS_A_FILE.test(id)))
    problems.push(
      'The count is implausible: the report lists files, and no test in them. They may be for another runner.',
    );
  // Wide margins, since a search also finds tests that are for other systems or other commands.
  else if (found * 2 < declared.files || found * 5 <= declared.tests)
    problems.push(
      `The count is implausible: the project seems to have ${plural(declared.tests, 'test')} in ${plural(declared.files, 'file')}, and the report has ${number(found)}. Check that the command runs them all.`,
    );

  if (changed.length > 0)
    problems.push(
      `The command changed ${someOf(changed)}, which git tracks. Your version is back, but every run would change it again. Take that step out of the command, bring the file up to date and commit it, or list it under \`ignore\` in the policy.`,
    );
  const unbuilt = recipe.parts.flatMap((part) => part.unbuilt ?? []);
  if (unbuilt.length > 0)
    problems.push(
      `Tests load a build that git does not have, and there is no script \`build\` in ${someOf(unbuilt)}. Start the policy's command with whatever makes that build.`,
    );
  return problems;
}
