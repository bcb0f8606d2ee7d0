// What a whole check costs beside the tests, in a suite that is slow enough for that to matter.
import { range } from '../data/blocks.mjs';
import { commit, git, project, receiptIn, row, wholeRun, write } from '../measure.mjs';

const [FILES, TESTS_IN_FILE, TEST_MS] = [30, 4, 250];
const COMMAND = 'node --test --test-concurrency=1 --test-reporter=junit --test-reporter-destination=junit.xml';

const source = (guard = '') => `export function price(count) {\n${guard}  return count * 3;\n}\n`;
const check = (file, count, price) =>
  `test('shop ${file} sells ${count}', async () => {\n  await setTimeout(${TEST_MS});\n  assert.equal(price(${count}), ${price});\n});\n`;
const tests = (file) => `import assert from 'node:assert';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { price } from '../src/shop-${file}.mjs';
${range(TESTS_IN_FILE, (count) => check(file, count, count * 3)).join('')}`;

export function fix() {
  const cwd = project(`command: ${COMMAND}\n`, (folder) => {
    for (let file = 0; file < FILES; file++)
      write(folder, { [`src/shop-${file}.mjs`]: source(), [`test/shop-${file}.test.mjs`]: tests(file) });
  });
  commit(cwd, {
    'src/shop-7.mjs': source('  if (count >= 10) return count * 2;\n'),
    'test/shop-7.test.mjs': tests(7) + check(7, 10, 20),
  });
  git(cwd, 'commit', '--amend', '--message', 'Fix the price of a large order');
  const count = FILES * TESTS_IN_FILE + 1;
  // This leaves the base's results in the cache.
  wholeRun(cwd, count, ['--base', 'HEAD^']);
  const { wall, stdout } = wholeRun(cwd, count, ['--base', 'HEAD^', '--mutate']);
  const { startedAt, finishedAt, comparison, trace } = receiptIn(cwd);
  const sources = comparison.runs.map(({ source, problem }) => problem ?? source).join();
  const isChecked = trace.functions[0].blocks.some(({ breaks }) => breaks.some(({ outcome }) => outcome === 'noticed'));
  if (sources !== 'cache,reused,run' || !isChecked || JSON.parse(stdout).findings.length > 0)
    throw new Error(`The check went wrong: ${sources}; ${stdout}`);
  const main = (Date.parse(finishedAt) - Date.parse(startedAt)) / 1000;
  const detail = `${wall.toFixed(1)} s; ${main.toFixed(1)} s`;
  row(`A well-tested fix in a suite of ${FILES} slow files`, 'Whole check ÷ its main run', wall / main, 1.5, detail);
}
