/** A break is settled by its first failing test. Some runners can be told through the environment to stop there. */

import { isLeftAlonePath } from '../changes/left-alone.ts';
import { splitNul, succeeded, tryGit } from '../git/run.ts';
import type { Job } from '../job/job.ts';
import { languageOf } from '../languages/all.ts';
import { askCommand } from '../os/command.ts';
import type { Policy } from '../policy/policy.ts';

export interface EarlyStop {
  languages: string[];
  variable: string;
  flag: string;
  /** Prints the setting that the variable would hide, if the runner keeps one elsewhere. */
  saved?: string[];
  /** How code in files with these endings can start a runner of its own. git reads the pattern too, as a POSIX one. */
  endings: string[];
  startsRunner: RegExp;
}

export const EARLY_STOPS = {
  pytest: {
    languages: ['python'],
    variable: 'PYTEST_ADDOPTS',
    flag: '-x',
    endings: ['py'],
    startsRunner:
      /subprocess|os\.(system|popen|spawn|exec)|pexpect|plumbum|(import|from) sh( |$)|pytester|testdir|pytest\.(console_)?main|from pytest import .{0,200}main/m,
  },
  go: {
    languages: ['go'],
    variable: 'GOFLAGS',
    flag: '-failfast',
    saved: ['go', 'env', 'GOFLAGS'],
    endings: ['go'],
    startsRunner: /"os.exec"|execabs|StartProcess|syscall\.(Fork)?Exec|testscript|icmd/,
  },
  mocha: {
    languages: ['javascript', 'typescript'],
    variable: 'MOCHA_OPTIONS',
    flag: '--bail',
    endings: ['js', 'cjs', 'mjs', 'jsx', 'ts', 'cts', 'mts', 'tsx'],
    startsRunner: /child_process|execa|shelljs|cross-spawn|tinyexec|["']zx["']|mocha.(bin|lib.cli)/,
  },
  rspec: {
    languages: ['ruby'],
    variable: 'SPEC_OPTS',
    flag: '--fail-fast',
    endings: ['rb'],
    startsRunner:
      /^[^#]{0,200}(`|%x|(system|spawn|exec)[ (]|popen|Open3|aruba|RSpec::Core::(Runner|ConfigurationOptions))/m,
  },
} satisfies Record<string, EarlyStop>;

/** Elsewhere `-x` means other things. */
const STOP_FLAG = /(?<=\bpytest\b[^&|;\n]{0,500}) -x(?!\S)| --(?:bail|failfast)(?!\S)/;

/** Whether `focus` is the full command, told to stop early. Until a test fails the two are one, so it needs no proof. */
export function focusOnlyStops({ command, mutation: { focus }, retries }: Policy): boolean {
  return !retries && focus !== undefined && focus !== command && focus.replace(STOP_FLAG, '') === command;
}

/** The variables that stop a run of tests on these files at its first failure. Undefined if none is safe to set. */
export async function earlyStopFor(
  job: Job,
  head: string,
  files: readonly string[],
): Promise<Record<string, string> | undefined> {
  // A test that fails and then passes would stop the run for nothing.
  if (job.policy.retries) return undefined;
  const languages = new Set(files.map((file) => languageOf(file)?.name));
  const settings: [string, string][] = [];
  for (const stop of Object.values<EarlyStop>(EARLY_STOPS))
    if (stop.languages.some((name) => languages.has(name)) && !(await mayBeInherited(job, head, stop)))
      settings.push([stop.variable, `${await presentValue(job, stop)} ${stop.flag}`.trim()]);
  return settings.length > 0 ? Object.fromEntries(settings) : undefined;
}

/** A runner that a test starts would stop early too. That test could then fail with no break, and seem to notice them all. */
async function mayBeInherited({ repository }: Job, head: string, stop: EarlyStop): Promise<boolean> {
  const flags = ['-I', '-l', '-z', '-E', '--no-color', '--no-recurse-submodules'];
  const args = ['grep', ...flags, '-e', stop.startsRunner.source, head];
  const paths = stop.endings.map((ending) => `*.${ending}`);
  const result = await tryGit(repository, [...args, '--', ...paths], { env: { GIT_LITERAL_PATHSPECS: '0' } });
  if (result.code === 1) return false;
  return splitNul(succeeded(result, args).toString()).some((name) => !isLeftAlonePath(name.slice(head.length + 1)));
}

async function presentValue({ env, signal, repository }: Job, { variable, saved }: EarlyStop): Promise<string> {
  if (env[variable] || !saved) return env[variable] ?? '';
  return (await askCommand(saved, { cwd: repository.root, env, signal })).stdout.trim();
}
