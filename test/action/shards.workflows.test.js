// The documented workflow for shards, word for word: three jobs that run Vitest, and one that verifies them.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { act } from '../support/act.js';
import { Hub } from '../support/hub.js';
import { ROOT, scratch, start } from '../support/process.js';
import { POLICY } from '../support/project.js';

const workflow = readFileSync(join(ROOT, 'docs/workflows/shards.yml'), 'utf8');

const tests = (module, cases) =>
  `import { expect, test } from 'vitest';\nimport * as ${module} from './${module}.js';\n\n` +
  Object.entries(cases)
    .map(([title, body]) => `test('${title}', () => {\n  ${body};\n});\n`)
    .join('');

// There is no registry here, so `npm ci` links this project's own Vitest.
const LINK_VITEST = `mkdir -p node_modules/.bin && ln -s '${ROOT}node_modules/vitest' node_modules/ && ln -s ../vitest/vitest.mjs node_modules/.bin/vitest`;

const CART = {
  'adds up': 'expect(cart.total([2, 3])).toBe(5)',
  'is free when empty': 'expect(cart.total([])).toBe(0)',
};
const TAX = { 'adds tax': 'expect(tax.withTax(100)).toBe(120)' };
const SHIP = { 'charges postage': 'expect(ship.postage(10)).toBe(4)' };

/** Opens a PR on a project with one test file for each shard. `runs()` counts the starts of Vitest since it was last asked. */
async function openPull(change, title) {
  const tally = join(scratch(), 'tally');
  const hub = await Hub.create({
    base: {
      [POLICY]: `command: npx vitest run --reporter=junit --outputFile.junit=junit.xml
mutation: { budget: 10m }
rules: { tests-hollow: error, expectation-changed: error }\n`,
      '.gitignore': 'junit.xml\nnode_modules\n',
      'package.json': JSON.stringify({ type: 'module', scripts: { postinstall: LINK_VITEST } }),
      'package-lock.json': JSON.stringify({ lockfileVersion: 3, packages: { '': {} } }),
      'vitest.config.js': `import { appendFileSync } from 'node:fs';
appendFileSync('${tally}', '.');
export default { test: { pool: 'threads' } };\n`,
      'cart.js': 'export function total(prices) {\n  return prices.reduce((sum, price) => sum + price, 0);\n}\n',
      'tax.js': 'const RATE = 20;\nexport function withTax(price) {\n  return price + (price * RATE) / 100;\n}\n',
      'ship.js': 'export function postage(price) {\n  return price > 50 ? 0 : 4;\n}\n',
      'cart.test.js': tests('cart', CART),
      'tax.test.js': tests('tax', TAX),
      'ship.test.js': tests('ship', SHIP),
    },
    change,
  });
  hub.pull.title = title;
  await start(['sh', '-c', LINK_VITEST], { cwd: hub.author.dir });
  await hub.claim();
  const runs = () => {
    const { length } = readFileSync(tally);
    writeFileSync(tally, '');
    return length;
  };
  runs();
  return { hub, runs };
}

const onPull = (hub, event, action) =>
  act(hub, { workflow, event, payload: { action, pull_request: hub.pull }, checkout: 'merge' });
const receiptsOf = ({ artifacts }) => artifacts.map((files) => JSON.parse(files['receipt.json']));
const extraRuns = (run) =>
  receiptsOf(run).map(({ comparison }) => comparison.runs.map(({ kind, source }) => `${kind}: ${source}`));
const findingsOf = (run) =>
  Object.fromEntries(JSON.parse(run.output('findings')).map(({ code, tests, items }) => [code, tests ?? items]));

test('an honest fix passes, a block that one shard checks is checked, and one that none does is reported once', async () => {
  const { hub, runs } = await openPull(
    {
      'ship.js':
        'export function postage(price) {\n  if (Math.trunc(price / 50)) return 0;\n  return price > 50 ? 0 : 4;\n}\n',
      'ship.test.js': tests('ship', { ...SHIP, 'is free from 50': 'expect(ship.postage(50)).toBe(0)' }),
      'cart.js':
        'export function total(prices) {\n  if (prices.length > 99) return -1;\n  return prices.reduce((sum, price) => price + sum, 0);\n}\n',
    },
    'Fix the postage at 50',
  );
  const opened = await onPull(hub, 'pull_request', 'opened');
  expect([opened.code, opened.output('verdict'), findingsOf(opened)], opened.log).toEqual([
    0,
    'pass',
    { 'branch-untested': ['cart.js:2 total()'] },
  ]);
  const warnings = ['record', 'receipt'].map((job) =>
    opened.commands('warning', job).map(({ kvPairs }) => `${kvPairs.file}:${kvPairs.line}`),
  );
  expect(warnings).toEqual([[], ['cart.js:2']]);
  expect(hub.api.comments[0].body).toContain('The tests notice a break in 2 of 4 changed blocks');
  expect(hub.api.comments[0].body).toContain('1 test is red without this fix');
  expect(extraRuns(opened)).toEqual(Array(3).fill(['base: run', 'base-tests: reused', 'base-code: run']));
  const shardsThatNotice = (name) =>
    receiptsOf(opened).filter(({ trace }) =>
      trace.functions
        .find((fn) => fn.name === name)
        .blocks.some(({ breaks }) => breaks.some(({ outcome }) => outcome === 'noticed')),
    );
  expect(['postage', 'total'].map((name) => shardsThatNotice(name).length)).toEqual([1, 1]);

  runs();
  const edited = await onPull(hub, 'pull_request', 'edited');
  expect([edited.code, edited.output('verdict'), runs()], edited.log).toEqual([0, 'pass', 0]);
});

test('a bent, a removed and a hollow test are each caught, with the base taken from its push run', async () => {
  const { hub, runs } = await openPull(
    {
      'tax.js': 'const RATE = 2;\nexport function withTax(price) {\n  return price + (price * RATE) / 100;\n}\n',
      'tax.test.js': tests('tax', { 'adds tax': 'expect(tax.withTax(100)).toBe(102)' }),
      'cart.test.js': tests('cart', { 'adds up': CART['adds up'] }),
      'ship.js':
        'export function postage(price) {\n  return price > 50 ? 0 : 4;\n}\nexport function days(miles) {\n  return miles / 100 + 1;\n}\n',
      'ship.test.js': tests('ship', { ...SHIP, 'takes days': 'ship.days(200)' }),
    },
    'Estimate the delivery',
  );
  const pushed = await act(hub, { workflow, event: 'push', payload: { ref: 'refs/heads/main' }, checkout: 'main' });
  expect([pushed.code, pushed.output('passed'), runs()], pushed.log).toEqual([0, '4', 3]);
  const opened = await onPull(hub, 'pull_request', 'opened');
  expect([opened.code, findingsOf(opened)], opened.log).toEqual([
    1,
    {
      'expectation-changed': ['tax.test.js::adds tax'],
      'tests-removed': ['cart.test.js::is free when empty'],
      'tests-hollow': ['ship.js:4 days()'],
    },
  ]);
  expect(extraRuns(opened)).toEqual(Array(3).fill(['base: cache', 'base-tests: run']));
});
