/** A break is settled by its first failing test, and most runners can be told to stop there. */
import { succeeded, tryGit } from '../git/run.ts';
import { type Call, rewritten, runnerCalls, withFlagsAtEnd } from './commands/calls.ts';
import type { EarlyStop, Runner } from './runner.ts';
import type { Selection, SuiteSource } from './suite.ts';

/** Code that the tests do not run, or that is someone else's. */
const NEVER_RUN = ['*vendor/*', '*node_modules/*', 'dist/*', 'docs/*', 'examples/*', 'setup.py', 'noxfile.py'];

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
    if (!stop || env[stop.variable ?? ''] || last.text.includes(` ${stop.flag.split('=')[0]}`)) return call.text;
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
