// A project with one tested function, for tests of what a break of it can do.
import { POLICY } from './project.js';

const TOTAL = 'export function total(prices) {\n  return prices.reduce((sum, price) => sum + price, 0);\n}\n';

/** `first` is a statement that the test starts with. */
export function shop(first = '', policy = '') {
  return {
    [POLICY]: `command: node --test-reporter=junit --test-reporter-destination=junit.xml cart.test.mjs\n${policy}\n`,
    '.gitignore': 'junit.xml\ndata/\n',
    'cart.mjs': TOTAL,
    'cart.test.mjs': `import assert from 'node:assert';
import fs from 'node:fs';
import net from 'node:net';
import { test } from 'node:test';
import * as cart from './cart.mjs';
test('adds up', async (t) => {
  ${first};
  assert.equal(cart.total([2, 3]), 5);
});
`,
  };
}

/** A change that does no more than have the function broken. */
export const edited = { 'cart.mjs': TOTAL.replace('sum + price', 'price + sum') };

/** What came of each break that had to be tried. */
export const breaksIn = (project) =>
  project.receipt.trace.functions
    .flatMap(({ blocks }) => blocks.flatMap(({ breaks }) => breaks))
    .filter(({ outcome, problem }) => outcome !== 'not-tried' || problem);
export const outcomes = (project) => breaksIn(project).map(({ outcome }) => outcome);
