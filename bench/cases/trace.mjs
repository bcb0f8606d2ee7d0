// What the trace and the breaks cost, apart from the tests that they run.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BRANCHES, javascript, python, range } from '../data/blocks.mjs';
import { CLI, commit, fromRoot, once, project, receiptIn, row, tenfold, write } from '../measure.mjs';

const NODE_TESTS = 'node test/prices.test.cjs';
const functionsFor = (blocks) => blocks / (BRANCHES + 1);

/** A PR that adds the branches to `files`. */
function pull(command, budget, files) {
  const cwd = project(`command: ${command}\nmutation: {budget: ${budget}s}\n`, (folder) => write(folder, files(false)));
  commit(cwd, files(true));
  return cwd;
}

/** The CLI's own CPU time and memory, and its trace, in which the tests must have reached every block. */
function check(cwd, blockCount, env = []) {
  const [node, cli] = CLI;
  const argv = [
    node,
    '--require',
    fromRoot('bench/own-usage.cjs'),
    cli,
    'run',
    '--base',
    'HEAD^',
    '--mutate',
    '--json',
  ];
  const { error } = JSON.parse(once(['env', ...env, ...argv], cwd).stdout);
  if (error) throw new Error(`The run went wrong: ${JSON.stringify(error)}`);
  const { runs, durationMs, functions } = receiptIn(cwd).trace;
  const blocks = functions.flatMap((fn) => fn.blocks);
  const reached = blocks.filter(({ reach }) => reach === 'reached').length;
  if (reached !== blockCount) throw new Error(`${reached} of ${blockCount} blocks were reached: ${blocks[0]?.problem}`);
  const noticed = blocks.flatMap((block) => block.breaks).filter(({ outcome }) => outcome === 'noticed').length;
  const usage = JSON.parse(readFileSync(join(cwd, '.git/own-usage.json'), 'utf8'));
  return { ...usage, runs, noticed, seconds: durationMs / 1000 };
}

export function memory() {
  const budget = 150;
  const cwd = pull('python3 -B run.py', budget, (isBranched) => python(functionsFor(2000), 100_000, isBranched));
  const { mib, cpu, runs, seconds } = check(cwd, 2000);
  row(
    '2,000 changed blocks and 100,000 tests',
    'Own peak MiB',
    mib,
    300,
    `${runs} runs; ${cpu.toFixed(1)} s of own CPU`,
  );
  row('', 'Seconds over the budget', seconds - budget, 10, `a budget of ${budget} s`);
}

export function blocks() {
  const [few, many] = [200, 2000].map((count) => {
    const functions = functionsFor(count);
    const result = check(
      pull(NODE_TESTS, 1800, (isBranched) => javascript(functions, isBranched)),
      count,
    );
    if (result.noticed < functions) throw new Error(`Only ${result.noticed} breaks were noticed.`);
    return result;
  });
  tenfold('2,000 changed blocks, own work', few, many);
}

/** The worst case: a long run starts just before the budget ends. */
export function budget() {
  const cwd = pull(`${NODE_TESTS} && sleep 12`, 27, (isBranched) => javascript(5, isBranched));
  const { seconds, runs } = check(cwd, 50);
  row('A budget of 27 s, with runs of 12 s', 'Seconds over the budget', seconds - 27, 10, `${runs} runs`);
}

/** A sandbox slows the use of files, so this suite reads 5,000 and writes 500 besides waiting. */
export function confinement() {
  const command = `${NODE_TESTS} && cat data/*/* > /dev/null && rm -rf out && cp -r data/0 out && sleep 4.8`;
  const data = Object.fromEntries(range(5000, (n) => [`data/${n % 10}/${n}.txt`, `${n}\n`]));
  const [free, confined] = [[], ['-u', 'RECEIPT_CHECK_DISPOSABLE', '-u', 'RUNNER_ENVIRONMENT']].map((env) => {
    const cwd = pull(command, 120, (isBranched) => ({ ...data, ...javascript(2, isBranched) }));
    const { seconds, runs, noticed } = check(cwd, 20, env);
    if (noticed === 0) throw new Error('No break was run. Does bubblewrap work here?');
    return seconds / runs;
  });
  const detail = `${confined.toFixed(2)} s; ${free.toFixed(2)} s`;
  row('A run of five seconds in bubblewrap', 'Time ÷ the same run outside', confined / free, 1.1, detail);
}
