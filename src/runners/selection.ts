/** Runs only some of the tests, or stops at the first failure, under the project's own command. */
import { posix } from 'node:path';
import { formatCommand } from '../text/command-line.ts';
import { CannotCheck } from '../text/errors.ts';
import { RUNNERS } from './all.ts';
import { type Call, callsIn, runnersIn } from './commands/calls.ts';
import { loadShellGrammar } from './commands/shell.ts';
import { earlyStopOf } from './early-stop.ts';
import { projectAt } from './project.ts';
import type { Runner } from './runner.ts';
import { mayBeIn, openSuite, type Selection, type Suite, type SuiteSource, type TestRef } from './suite.ts';
import { inTheirPackages } from './tasks/only-packages.ts';

/** In a quicker suite, to start the runner once more costs more than the tests that it would leave out. */
export const SLOW_SUITE_MS = 15_000;

export interface Selector {
  /** At least these tests, and perhaps more. Undefined if no runner can be told to leave any out. */
  only(tests: readonly TestRef[], options?: { stopEarly?: boolean }): Promise<Selection | undefined>;
  /** Every test, and none of them from a runner's cache. */
  all(options?: { stopEarly?: boolean }): Promise<Selection>;
}

/** The project's scripts are read from the checkout, and its tests from the commit. */
export async function selectorFor(source: SuiteSource): Promise<Selector> {
  const { calls, runners } = await recognise(source);
  const suite = await openSuite(source, calls);
  const uncached = await Promise.all(runners.map((runner) => runner.uncached?.(suite) ?? {}));
  let stop: Partial<Selection> | undefined;
  const selection = async (parts: Partial<Selection>[], stopEarly = false): Promise<Selection> => {
    if (stopEarly) stop ??= await earlyStopOf(source, runners, calls);
    return combine(suite, runners, [...uncached, ...parts, (stopEarly && stop) || {}]);
  };
  return {
    all: (options) => selection([], options?.stopEarly),
    async only(tests, options) {
      // A runner with no test to run would fail, so one that has none of these runs whole.
      const asked = runners.flatMap(({ selects }) => (selects && tests.some(mayBeIn(selects.files)) ? selects : []));
      const parts = await Promise.all([...new Set(asked)].map(({ only }) => only(tests, suite)));
      const made = parts.filter((part) => part !== undefined);
      return made.length > 0 ? inTheirPackages(await selection(made, options?.stopEarly), tests, source) : undefined;
    },
  };
}

/** The runners that the command starts. Behind a task runner that we cannot read, those that the packages use. */
async function recognise(source: SuiteSource): Promise<{ calls: Call[]; runners: Runner[] }> {
  const { command = '', directory } = source.policy;
  const project = projectAt(source, source.repository.root, directory);
  await loadShellGrammar();
  try {
    const calls = callsIn(project, formatCommand(command));
    if (runnersIn(calls).length > 0) return { calls, runners: runnersIn(calls) };
    const packages = project.find('*/*/package.json').map((path) => project.within(posix.dirname(path)));
    return { calls, runners: RUNNERS.filter((runner) => [project, ...packages].some(runner.isUsedBy)) };
  } catch (error) {
    // A manifest that does not parse is for the command to complain of.
    if (error instanceof CannotCheck) return { calls: [], runners: [] };
    throw error;
  }
}

/** What the parts give a variable is added to the value that it has. */
async function combine(suite: Suite, runners: readonly Runner[], parts: Partial<Selection>[]): Promise<Selection> {
  const env: Record<string, string> = {};
  for (const [name, words] of parts.flatMap((part) => Object.entries(part.env ?? {}))) {
    const saved = runners.find(({ stop }) => stop?.variable === name)?.stop?.saved;
    const present = env[name] ?? (suite.env[name] || (saved ? await suite.ask(saved) : ''));
    env[name] = `${present} ${words}`.trim();
  }
  const files = new Map(parts.flatMap((part) => part.files ?? []).map((file) => [file.path, file]));
  const command = parts.findLast((part) => part.command)?.command;
  return { files: [...files.values()], env, ...(command && { command }) };
}
