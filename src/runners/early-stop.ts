/** A break is settled by its first failing test, and most runners can be told to stop there. */
import { succeeded, tryGit } from '../git/run.ts';
import { type Call, callsIn, everyCall, rewritten, runnerCalls, withFlagsAtEnd } from './commands/calls.ts';
import { readIni } from './ini.ts';
import type { Project } from './project.ts';
import type { EarlyStop, Runner } from './runner.ts';
import type { Selection, SuiteSource } from './suite.ts';

/** Code that the tests do not run, or that is someone else's. */
const NEVER_RUN = ['*vendor/*', '*node_modules/*', 'dist/*', 'docs/*', 'examples/*', 'setup.py', 'noxfile.py'];

const STOPS_EARLY = / (--(?:bail|maxfail|fail-fast|exitfirst|stop-on-failure)|--?failfast)(?![^\s=]|[= ](?:0|false)\b)/;
const BAILS = /^[^#/\n]{0,200}\bbail["']? ?: ?(?:true|[1-9])/m;

/** What ends the project's own runs at their first failure, if anything does, and the file of settings that holds it. */
export function earlyStopIn(project: Project, command: string): { flag: string; file?: string } | undefined {
  for (const { text, runner } of runnerCalls(callsIn(project, command))) {
    const { stop, flagsKey, flagsVariable, settings = [] } = runner;
    const flagIn = (words = ''): string | undefined => {
      const plain = ` ${words.replace(/["',[\]\s]/g, ' ')}`;
      return stop?.joined?.test(plain) ? stop.flag : STOPS_EARLY.exec(plain)?.[1];
    };
    const flag = flagIn(text) ?? flagIn(command.split(`${flagsVariable}=`)[1]);
    if (flag) return { flag };
    for (const file of project.find(...settings, ...(flagsKey ? [] : ['package.json']))) {
      const own = project.read(file) ?? '';
      const set = flagsKey
        ? flagIn(readIni(own).find(({ name }) => name === flagsKey)?.value)
        : BAILS.test(own) && 'bail';
      if (set) return { flag: set, file };
    }
  }
  return undefined;
}

/** By a variable where that is safe, since it passes through any script. Otherwise by a flag in the command. */
export async function earlyStopOf(
  source: SuiteSource,
  runners: readonly Runner[],
  calls: readonly Call[],
): Promise<Partial<Selection>> {
  const { command, retries } = source.policy;
  // A test that fails and then passes would stop the run for nothing.
  if (retries) return {};
  const env: Record<string, string> = {};
  for (const { stop } of runners)
    if (stop?.variable && !(await mayBeInherited(source, stop))) env[stop.variable] = stop.flag;
  if (typeof command !== 'string') return { env };
  const stopping = rewritten(command.trim(), calls, (call) => {
    const last = runnerCalls([call]).at(-1);
    const stop = last?.runner.stop;
    // Some runners refuse a flag that is given twice.
    // A flag would also change the keys of a task runner's cache.
    const isCached = everyCall([call]).some((each) => 'script' in each && each.script.isTaskRunner);
    if (!stop || isCached || env[stop.variable ?? ''] || last.text.includes(` ${stop.flag.split('=')[0]}`))
      return call.text;
    return withFlagsAtEnd(call, stop.flag) ?? call.text;
  });
  return stopping === command.trim() ? { env } : { env, command: stopping };
}

/** A runner that a test starts would stop early too. That test could then fail with no break, and seem to notice them all. */
async function mayBeInherited({ repository, commit }: SuiteSource, { inheritedBy }: EarlyStop): Promise<boolean> {
  if (!inheritedBy) return false;
  const args = ['grep', '-I', '-q', '-E', '--no-recurse-submodules', '-e', inheritedBy.pattern.source, commit];
  const paths = [...inheritedBy.endings.map((ending) => `*.${ending}`), ...NEVER_RUN.map((path) => `:!${path}`)];
  const result = await tryGit(repository, [...args, '--', ...paths], { env: { GIT_LITERAL_PATHSPECS: '0' } });
  if (result.code !== 1) succeeded(result, args);
  return result.code === 0;
}
