import { spawn } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { inject, onTestFinished } from 'vitest';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
/** The source as it stands, freshly built. The committed dist/ may be older. */
export const DIST = inject('dist');
export const CLI = join(DIST, 'cli.js');
export const ACTION = join(DIST, 'action.js');
export const WINDOWS = process.platform === 'win32';

const AMBIENT =
  /^(?:MALLOC_|npm_(?!config_)|GIT_|GITHUB_|GH_|INPUT_|RUNNER_|ACTIONS_|RECEIPT_FILES$|MOCHA_OPTIONS$|VITEST|NODE_TEST|NODE_EXTRA_CA|PYTHONDONTWRITE|(?:FORCE|NO)_COLOR$|CI$|(?:https?|all)_proxy$)/i;

/** The machine's environment, less whatever a CI run, our own gate or a person's git settings would bring in. */
export const BASE_ENV = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !AMBIENT.test(name))),
  GIT_CONFIG_GLOBAL: join(ROOT, 'test/support/gitconfig'),
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_TERMINAL_PROMPT: '0',
  // The code that these tests break is their own. Those of confinement take this away.
  RECEIPT_CHECK_DISPOSABLE: '1',
  // Neither a short-lived JVM's optimiser nor npm's audit is worth its time here.
  JAVA_TOOL_OPTIONS: `${process.env.JAVA_TOOL_OPTIONS ?? ''} -XX:TieredStopAtLevel=1 -XX:+UseSerialGC`,
  npm_config_audit: 'false',
  npm_config_prefer_offline: 'true',
  // No sample hooks are copied into each repository.
  GIT_TEMPLATE_DIR: '',
  // A test that forgets its server fails on loopback, and never reaches GitHub.
  GITHUB_API_URL: 'http://127.0.0.1:1',
};

const remove = (folder) => rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
const sharedFolders = [];

/** Of tests that run side by side, Vitest cannot tell which one made a folder. Their file calls this once all have ended. */
export function removeSharedScratch() {
  for (const folder of sharedFolders.splice(0)) remove(folder);
}

/** A folder that is removed when the test ends. */
export function scratch() {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), 'rc-')));
  onTestFinished(({ task }) => (task.concurrent ? sharedFolders.push(folder) : remove(folder)));
  return folder;
}

/** Starts a program. The promise has the child as `child`, and `printed(text)` waits for that text in its output. */
export function start([program, ...args], { cwd, env, input = '' } = {}) {
  const child = spawn(program, args, { cwd, env: { ...BASE_ENV, ...env } });
  const seen = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].setEncoding('utf8').on('data', (text) => (seen[name] += text));
  child.stdin.on('error', () => {}).end(input);
  const ended = new Promise((resolve, reject) => {
    child.on('error', reject).on('close', (code) => resolve({ code, ...seen }));
  });
  const printed = (text) => until(() => (seen.stdout + seen.stderr).includes(text));
  return Object.assign(ended, { child, printed });
}

/** Node reads extra certificates at every start, which is slow, so only npm gets them. */
export function npm(args, cwd) {
  return start(['npm', ...args], { cwd, env: { NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS } });
}

export async function until(holds) {
  for (let waited = 0; !holds(); waited += 20) {
    if (waited > 60_000) throw new Error(`Never came true: ${holds}`);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}
