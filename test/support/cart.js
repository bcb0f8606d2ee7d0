// A project with one function and one test file, which counts the runs of its command.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from './process.js';
import { POLICY } from './project.js';

export const NODE = 'node --test-reporter=junit --test-reporter-destination=junit.xml cart.test.mjs';
export const TOTAL = 'export function total(prices) {\n  return prices.reduce((sum, price) => sum + price, 0);\n}\n';
export const TAXED = `${TOTAL}export function withTax(net) {\n  return Math.round(net * 1.2);\n}\n`;
export const ADDS = 'assert.equal(cart.total([2, 3]), 5)';
export const HOLLOW = 'cart.withTax(5)';
export const TAXES = 'assert.equal(cart.withTax(5), 6)';
export const MEMBERS = TOTAL.replace(
  '(prices) {',
  '(prices, isMember) {\n  let off = 0;\n  if (isMember) off += 2;',
).replace(', 0)', ', -off)');
export const CHECKED = /✓ The tests notice a break in/;
export const QUIET = 'rules: {code-suspect: off}';
/** No run of the base is due under it. */
export const ONLY_BREAKS =
  'rules: {code-suspect: off, tests-removed: off, tests-skipped: off, expectation-changed: off, tests-not-compared: off}';

export const suite = (checks, from = './cart.mjs') =>
  `import assert from 'node:assert';\nimport { test } from 'node:test';\nimport * as cart from '${from}';\n${checks
    .map((check, index) => `test('case ${index}', async (t) => {\n  ${check};\n});\n`)
    .join('')}`;

/** `LOG` stands for the file that `runs()` reads. */
export function shop({ policy = '', command = NODE, from } = {}) {
  const log = join(scratch(), 'runs');
  const files = {
    [POLICY]: `command: ${JSON.stringify(`echo full >> "LOG"; ${command}`)}\n${policy}\n`.replaceAll('LOG', log),
    '.gitignore': 'junit.xml\ndist/\n',
    'cart.mjs': TOTAL,
    'cart.test.mjs': suite([ADDS], from),
  };
  const adding = (check) => ({ 'cart.mjs': TAXED, 'cart.test.mjs': suite([ADDS, check], from) });
  return { files, adding, runs: () => readFileSync(log, 'utf8').trim().split('\n') };
}

export const mutate = (project) => project.run('--base', 'main', '--mutate');
