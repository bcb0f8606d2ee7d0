// A case as a git repository: the base on `main`, and the pull request checked out.
import { execFile } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { edited } from './edits.mjs';

export const run = promisify(execFile);
// The machine's git settings and pytest plugins must not change a result.
export const SETTINGS = {
  GIT_CONFIG_GLOBAL: devNull,
  GIT_CONFIG_NOSYSTEM: '1',
  PYTEST_DISABLE_PLUGIN_AUTOLOAD: '1',
  // The only code that gets broken is the benchmark's own, which can do no harm.
  RECEIPT_CHECK_DISPOSABLE: '1',
};
export const env = { ...process.env, ...SETTINGS };
export const git = (cwd, ...args) =>
  run('git', ['-c', 'user.name=bench', '-c', 'user.email=bench@invalid', ...args], { cwd, env });

async function commit(cwd, before, after, subject) {
  for (const path of before.keys()) rmSync(join(cwd, path));
  for (const [path, text] of after) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  await git(cwd, 'add', '--all');
  await git(cwd, 'commit', '--message', subject);
}

export async function makeRepository(cwd, pr) {
  const base = edited(pr.project, pr.before);
  mkdirSync(cwd);
  await git(cwd, 'init', '--initial-branch', 'main');
  await commit(cwd, new Map(), base, 'Start the project');
  await git(cwd, 'switch', '--create', 'change');
  await commit(cwd, base, edited(base, pr.edits), pr.subject);
}
