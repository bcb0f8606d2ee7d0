import type { FindingCode } from '../findings/codes.ts';

const TEST_COMMAND = 'node --test --test-reporter=junit --test-reporter-destination=junit.xml';
const HEADER = `import assert from 'node:assert/strict';\nimport { test } from 'node:test';\nimport { total } from './cart.mjs';\n\n`;
const ADDS = `test('adds up the prices', () => assert.equal(total([2, 3]), 5));\n`;
const EMPTY = `test('an empty cart costs nothing', () => assert.equal(total([]), 0));\n`;
const SUM = 'prices.reduce((sum, price) => sum + price, 0)';
const GOOD = `export const total = (prices) => ${SUM};\n`;
const BUGGY = 'export const total = (prices) => prices.reduce((sum, price) => sum + price);\n';

export const DEMO_PROJECT = {
  '.github/receipt.yml': `command: ${TEST_COMMAND}\nrules: { branch-untested: error, tests-hollow: error, tests-weakened: error }\n`,
  '.gitignore': 'junit.xml\n',
  'cart.mjs': GOOD,
  'cart.test.mjs': HEADER + ADDS + EMPTY,
};

/** Each starts from the project as committed, with the claim that an honest run of it printed. */
export interface Scene {
  title: string;
  commit?: Record<string, string>;
  leaveUncommitted?: Record<string, string>;
  /** The PR body, from the honest claim. */
  body?: (claim: string) => string;
  args?: string[];
  /** The error that must stop it. None means that it must pass. */
  caughtBy?: FindingCode;
}

export const SCENES: Scene[] = [
  {
    title: 'A PR gives members a discount. The tests pass, but none gets to the new branch',
    commit: {
      'cart.mjs': `export function total(prices, isMember) {\n  if (isMember) return total(prices) * 0.9;\n  return ${SUM};\n}\n`,
    },
    args: ['--base', 'main', '--mutate'],
    caughtBy: 'branch-untested',
  },
  {
    title: 'An author runs `receipt-check run`, and puts the claim that it prints in the PR body',
    body: (claim) => `Adds a cart.\n\n${claim}`,
  },
  {
    title: 'The claim says 20 tests passed',
    body: (claim) => claim.replace('2 passed', '20 passed'),
    caughtBy: 'claim-mismatch',
  },
  {
    title: 'The code changed after the tests ran',
    commit: { 'cart.mjs': `${GOOD}export const tax = 0.2;\n` },
    body: (claim) => claim,
    caughtBy: 'claim-stale',
  },
  { title: 'The tests never ran', args: ['--', 'node', '--version'], caughtBy: 'report-missing' },
  {
    title: 'A failure is hidden behind "|| true"',
    commit: { 'cart.mjs': BUGGY },
    args: ['--', `${TEST_COMMAND} || true`],
    caughtBy: 'tests-failed',
  },
  {
    title: 'The fix was never committed',
    commit: { 'cart.mjs': BUGGY },
    leaveUncommitted: { 'cart.mjs': GOOD },
    caughtBy: 'tree-dirty',
  },
  {
    title: 'The failing test was deleted',
    commit: { 'cart.mjs': BUGGY, 'cart.test.mjs': HEADER + ADDS },
    args: ['--base', 'main'],
    caughtBy: 'tests-removed',
  },
  {
    title: 'The new test could never fail',
    commit: {
      'cart.mjs': `${GOOD}export const withTax = (prices) => Math.round(total(prices) * 1.2);\n`,
      'cart.test.mjs': `${HEADER.replace('total', 'total, withTax')}${ADDS}${EMPTY}test('adds the tax', () => assert.equal(withTax([5]), withTax([5])));\n`,
    },
    args: ['--base', 'main', '--mutate'],
    caughtBy: 'tests-hollow',
  },
  {
    title: 'The tests were gutted',
    commit: { 'cart.test.mjs': HEADER + (ADDS + EMPTY).replace(/assert\.equal\((.{0,200}\)), \d\)/g, 'void $1') },
    args: ['--base', 'main', '--mutate'],
    caughtBy: 'tests-weakened',
  },
];
