// How each case makes a project, times a program in it, and prints a figure.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

// These slow every start of Node, which would flatter the ratios.
for (const name of ['NODE_OPTIONS', 'NODE_EXTRA_CA_CERTS']) delete process.env[name];
// The only code that gets broken is the benchmark's own, which can do no harm.
process.env.RECEIPT_CHECK_DISPOSABLE = '1';

export const fromRoot = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
/** `BENCH_CLI` is the absolute path of another build. */
export const CLI = [process.execPath, process.env.BENCH_CLI ?? fromRoot('dist/cli.js')];
export const SCRATCH = mkdtempSync(join(tmpdir(), 'receipt-check-bench-'));
process.on('exit', () => rmSync(SCRATCH, { recursive: true, force: true }));

/** An instant suite of 20 tests. */
export const INSTANT = 'cp small.xml junit.xml';

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const ms = ({ wall }) => `${(wall * 1000).toFixed(0)} ms`;
export const seconds = ({ cpu }) => `${cpu.toFixed(2)} s`;

export function git(cwd, ...args) {
  const settings = ['user.name=bench', 'user.email=bench@invalid', 'gc.auto=0'].flatMap((each) => ['-c', each]);
  execFileSync('git', [...settings, ...args], { cwd, stdio: 'ignore' });
}

/** CPU seconds of the process and its children, the peak memory of the largest, and wall seconds. */
export function once(argv, cwd) {
  const figures = join(SCRATCH, 'time');
  const started = performance.now();
  const { stdout, error } = spawnSync('time', ['-q', '-o', figures, '-f', '%U %S %M', ...argv], {
    cwd,
    maxBuffer: 2 ** 28,
    encoding: 'utf8',
  });
  if (error) throw error;
  const wall = (performance.now() - started) / 1000;
  const [user, system, kib] = readFileSync(figures, 'utf8').split(' ').map(Number);
  return { cpu: user + system, mib: kib / 1024, wall, stdout };
}

/** Medians for each contender. They take turns, so that a slow spell hits all alike. */
export function compare(rounds, contenders) {
  const samples = Array.from({ length: rounds }, () => contenders.map((contender) => contender()));
  return contenders.map((_, index) =>
    Object.fromEntries(['cpu', 'mib', 'wall'].map((key) => [key, median(samples.map((round) => round[index][key]))])),
  );
}

/** A whole run, which must have counted every test. */
export function wholeRun(cwd, expected, flags = []) {
  const result = once([...CLI, 'run', '--json', ...flags], cwd);
  const { tests, error } = JSON.parse(result.stdout);
  if (error || tests.passed + tests.failed + tests.skipped !== expected)
    throw new Error(`The run went wrong: ${error ?? JSON.stringify(tests)}`);
  return result;
}

export const receiptIn = (cwd) => JSON.parse(readFileSync(join(cwd, '.receipt/receipt.json'), 'utf8'));

export function write(folder, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

export function commit(folder, files = {}) {
  write(folder, files);
  git(folder, 'add', '.');
  git(folder, 'commit', '-m', 'Change something');
}

export function project(policy, fill = () => {}) {
  const folder = mkdtempSync(join(SCRATCH, 'project-'));
  git(folder, 'init');
  fill(folder);
  commit(folder, {
    '.github/receipt.yml': policy,
    '.gitignore': 'out\njunit.xml\n',
    'small.xml': `<testsuite>${'<testcase classname="cart" name="adds"/>'.repeat(20)}</testsuite>`,
  });
  return folder;
}

export function row(work, measure, value, target, detail = '') {
  const figure = value.toFixed(value < 20 && !Number.isInteger(value) ? 2 : 0);
  const verdict = target === undefined ? '' : `${target}${value <= target ? '' : ', **missed**'}`;
  console.log(`| ${work} | ${measure} | ${figure} | ${verdict} | ${detail} |`);
}

/** The rows for work that is ten times the usual. */
export function tenfold(work, usual, large) {
  row(work, 'CPU ÷ a tenth of the work', large.cpu / usual.cpu, 10, `${seconds(large)}; ${seconds(usual)}`);
  const detail = `${large.mib.toFixed(0)} MiB; ${usual.mib.toFixed(0)} MiB`;
  row('', 'Memory ÷ a tenth of the work', large.mib / usual.mib, 10, detail);
}
