// A suite counts as slow from 15 seconds, which these tests spend asleep.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { ADDS, mutate, NODE, shop, suite, TAXED, TOTAL } from '../support/cart.js';
import { removeSharedScratch, scratch } from '../support/process.js';
import { Project } from '../support/project.js';

afterAll(removeSharedScratch);

const ONLY_BREAKS =
  'rules: {code-suspect: off, tests-removed: off, tests-skipped: off, expectation-changed: off, tests-not-compared: off, tests-weakened: off}';

/** An old test that counts its runs in `log`, and makes the first one slow. */
const sleepsOnce = (log) => `const fs = await import('node:fs');
  fs.appendFileSync('${log}', '.'); if (fs.statSync('${log}').size === 1) await new Promise((done) => setTimeout(done, 15_000))`;

test.concurrent.each([
  ['check the change, and nothing else is run again', 'assert.equal(cart.withTax(5), 6)', [], 1],
  ['are hollow, which takes all the tests to show', 'cart.withTax(5)', ['tests-hollow'], 3],
  ['pass only after an old test, and are run with it', 'assert.equal(cart.withTax(globalThis.net), 6)', [], 6],
])("in a slow suite, the PR's own tests %s", async (_, check, codes, mostRunsOfOldTest) => {
  const log = join(scratch(), 'log');
  const old = `${ADDS}; globalThis.net = 5; ${sleepsOnce(log)}`;
  const { files } = shop({ command: NODE.replace(' cart.test.mjs', ' --test'), policy: ONLY_BREAKS });
  const project = Project.create({ ...files, 'cart.test.mjs': suite([old]) }).branch({
    'cart.mjs': TAXED,
    'cart.test.mjs': suite([old, check]),
  });
  expect((await mutate(project)).codes).toEqual(codes);
  expect(project.receipt.trace.functions[0].blocks[0].breaks[0].outcome).toBe(codes[0] ? 'survived' : 'noticed');
  expect(readFileSync(log, 'utf8').length).toBeLessThanOrEqual(mostRunsOfOldTest);
});

test.concurrent.each([
  ['proves it with no old test run', 'assert.equal(cart.total([]), 1)', [], 1],
  ['does not prove it by failing without an old test', 'assert.equal(globalThis.net, 5)', ['fix-unproven'], 2],
])('in a slow suite, the new test of a fix %s', async (_, check, codes, runsOfOldTest) => {
  const log = join(scratch(), 'log');
  const old = `globalThis.net = 5; ${sleepsOnce(log)}`;
  const { files } = shop({ command: NODE.replace(' cart.test.mjs', ' --test'), policy: 'rules: {code-suspect: off}' });
  const project = Project.create({ ...files, 'cart.test.mjs': suite([old]) }).branch({
    'cart.mjs': TOTAL.replace(', 0)', ', 1)'),
    'cart.test.mjs': suite([old, check]),
  });
  expect((await project.run('--base', 'main', '--fixes', 'case 1')).codes).toEqual(codes);
  // The base makes one more.
  expect(readFileSync(log, 'utf8').length).toBe(runsOfOldTest + 1);
});

test.concurrent("in a slow suite, the PR's own file is enough to show that a needless fix is no stale build", async () => {
  const log = join(scratch(), 'log');
  const { files } = shop({ command: NODE.replace(' cart.test.mjs', ' --test'), policy: 'rules: {code-suspect: off}' });
  const project = Project.create({
    ...files,
    'far.test.mjs': suite([sleepsOnce(log)], 'node:os').replace('case', 'far'),
  });
  project.branch({
    'cart.mjs': TOTAL.replace(', 0)', ', +0)'),
    'cart.test.mjs': suite([ADDS, 'assert.ok(!cart.total([]))']),
  });
  expect((await project.run('--base', 'main', '--fixes', 'case 1')).codes).toEqual(['fix-unproven']);
  // The main run and the base's.
  expect(readFileSync(log, 'utf8')).toBe('..');
});

test.concurrent('in a slow suite, the way past a new branch is sought among the tests beside the new one', async () => {
  const log = join(scratch(), 'log');
  const olds = [sleepsOnce(log), ...Array(5).fill(ADDS)];
  const { files } = shop({ command: NODE.replace(' cart.test.mjs', ' --test'), policy: ONLY_BREAKS });
  const project = Project.create({ ...files, 'cart.test.mjs': suite(olds) }).branch({
    'cart.mjs': TOTAL.replace('{\n', '{\n  if (prices.length > 2) return 9;\n'),
    'cart.test.mjs': suite([...olds, 'assert.equal(cart.total([5, 5, 5]), 9)']),
  });
  expect((await mutate(project)).codes).toEqual([]);
  expect(project.receipt.trace.functions[0].blocks[1].breaks).toMatchObject([
    { kind: 'false', outcome: 'noticed' },
    { kind: 'true', reports: ['unreached'], outcome: 'not-tried' },
  ]);
  expect(readFileSync(log, 'utf8')).toBe('.');
});

test.concurrent('where a run is mostly start-up, the whole suite is traced right after the new test', async () => {
  const starts = `if [ -e "LOG.warm" ]; then sleep 10; else touch "LOG.warm"; sleep 15; fi`;
  const { files } = shop({ command: `${starts}; ${NODE.replace(' cart.test.mjs', ' --test')}`, policy: ONLY_BREAKS });
  const olds = Array(6).fill(ADDS);
  const project = Project.create({ ...files, 'cart.test.mjs': suite(olds) }).branch({
    'cart.mjs': TOTAL.replace('{\n', '{\n  if (prices.length > 2) return 9;\n'),
    'cart.test.mjs': suite([...olds, 'assert.equal(cart.total([]), 0)']),
  });
  const { codes, stderr } = await mutate(project);
  expect(codes).toEqual(['branch-untested']);
  expect(stderr.match(/(?<=Extra run: ).*/g).slice(0, 2)).toEqual([
    "This PR's own tests, with no break",
    'All the tests, with no break',
  ]);
});

test.concurrent('in a slow suite, an old function is not broken whole for a PR that changes no test', async () => {
  const { files } = shop({ command: NODE.replace(' cart.test.mjs', ' --test'), policy: ONLY_BREAKS });
  const tests = suite([`${ADDS}; ${sleepsOnce(join(scratch(), 'log'))}`]);
  const project = Project.create({ ...files, 'cart.test.mjs': tests }).branch({
    'cart.mjs': TOTAL.replace('prices.reduce', 'Array.from(prices).reduce'),
  });
  expect((await mutate(project)).codes).toEqual([]);
  expect(project.receipt.trace).toMatchObject({ runs: 1, functions: [{ blocks: [{ reach: 'reached' }] }] });
});

test.concurrent('breaks leave time to find the line that no test reaches', async () => {
  const policy = `${ONLY_BREAKS}\nmutation: {budget: 60s}`;
  const { files } = shop({ command: NODE.replace(' cart.test.mjs', ' --test'), policy });
  const sleeps = (seconds) => `await new Promise((done) => setTimeout(done, ${seconds}000))`;
  const counts = Array.from({ length: 15 }, (_, index) => `  counts.n${index} = 1;\n`).join('');
  const old = `${ADDS}; ${sleeps(15)}`;
  const project = Project.create({ ...files, 'cart.test.mjs': suite([old]) }).branch({
    'cart.mjs': `${TOTAL}export function count(counts) {\n${counts}  if (counts.all) return 15;\n  return counts;\n}\n`,
    'cart.test.mjs': suite([old, `${sleeps(4)}; assert.equal(Object.keys(cart.count({})).length, 15)`]),
  });
  const { findings } = await mutate(project);
  expect(findings).toMatchObject([{ code: 'branch-untested', items: ['cart.mjs:20 count()'] }]);
});
