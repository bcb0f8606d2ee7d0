// Large pull requests.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { range } from '../data/blocks.mjs';
import { GONE_SHAPES, writeSuite } from '../data/gone.mjs';
import { CLI, commit, compare, INSTANT, once, project, receiptIn, row, tenfold, wholeRun, write } from '../measure.mjs';

const priced = (name, rate) =>
  `export function ${name}(price) {\n  const tax = price * ${rate};\n  return Math.round(price + tax);\n}\n`;

/** Each has one function, and every tenth has a test that changes with it. */
const changedFiles = (count, rate) =>
  Object.fromEntries(
    range(count, (n) => [
      [`src/m${n % 50}/price${n}.js`, priced(`price${n}`, rate)],
      ...(n % 10
        ? []
        : [[`test/price${n}.test.js`, `test('${n}', () => {\n  expect(price${n}(1)).toBe(${rate});\n});\n`]]),
    ]).flat(),
  );

/** A PR that changes the rate in `count` files, and a run on it that must have found all their functions. */
function pull(count) {
  const cwd = project(`command: ${INSTANT}\nmutation: {budget: 30m}\n`, (folder) =>
    write(folder, changedFiles(count, 1)),
  );
  commit(cwd, changedFiles(count, 20));
  return () => {
    rmSync(join(cwd, '.git/receipt-check'), { recursive: true, force: true });
    const result = wholeRun(cwd, 20, ['--base', 'HEAD^', '--mutate']);
    const { functions } = receiptIn(cwd).trace;
    if (functions.length !== count) throw new Error(`Only ${functions.length} functions were found.`);
    return result;
  };
}

/** This suite runs none of the code, so the work is to read and instrument it. */
export function changes() {
  tenfold('5,000 changed files', ...compare(3, [500, 5000].map(pull)));
}

/** `verify` does all of the pairing and runs no tests. */
export function gone() {
  for (const [name, shape] of Object.entries(GONE_SHAPES)) {
    const cwd = project('command: node report.mjs > junit.xml\n', (folder) => writeSuite(folder, shape, 'before'));
    writeSuite(cwd, shape, 'after');
    commit(cwd);
    once([...CLI, 'run', '--base', 'HEAD^'], cwd);
    const { cpu, mib, stdout } = once([...CLI, 'verify', '--json'], cwd);
    const found = JSON.parse(stdout).findings.map(({ code, tests }) => `${tests?.length} ${code}`);
    if (found.join() !== (shape.finding ? `${shape.tests} ${shape.finding}` : ''))
      throw new Error(`The tests were paired wrongly: ${found}`);
    row(`${shape.tests.toLocaleString('en')} tests ${name}`, 'CPU seconds', cpu, undefined, `${mib.toFixed(0)} MiB`);
  }
}
