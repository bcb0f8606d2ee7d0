/** Whether the run that `init` tried gives reason to trust the policy. */
import { failureOf } from '../os/command.ts';
import type { Project } from '../runners/project.ts';
import type { Runner } from '../runners/runner.ts';
import { number, plural, someOf } from '../text/wording.ts';
import type { Tried } from './try.ts';

/** The tests that the source seems to hold, by a plain search. */
export interface Declared {
  files: number;
  tests: number;
}

const NO_TESTS_OF_ITS_OWN = ['!**/{fixtures,__fixtures__,testdata,examples,e2e,dist}/**', '!.*/**'];
const IS_A_FILE = /(?:^|::)[^\s:]+\.[cm]?[jt]sx?$/;

export function findDeclared(project: Project, runners: readonly Runner[]): Declared {
  const kinds = new Set(runners.flatMap(({ toolchain }) => toolchain.tests ?? []));
  const counts = [...kinds].flatMap(({ files, declaration }) =>
    project.find(...files, ...NO_TESTS_OF_ITS_OWN).flatMap((path) => {
      const count = project.read(path)?.match(declaration)?.length;
      return count ?? [];
    }),
  );
  return { files: counts.length, tests: counts.reduce((sum, count) => sum + count, 0) };
}

/** Each reason not to call the policy ready, as a sentence or two. */
export function problemsOf({ run, changed }: Tried, declared: Declared, expected: readonly string[]): string[] {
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
    problems.push(`No report came. It was looked for at ${expected.join(', ')}.`);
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
      `The command changed ${someOf(changed)}, which git tracks. Commit that, or list it under \`ignore\` in the policy.`,
    );
  return problems;
}
