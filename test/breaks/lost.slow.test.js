// Checks that a PR takes out of its tests, shown by running them.
import { chmodSync, cpSync } from 'node:fs';
import { delimiter } from 'node:path';
import { expect, test } from 'vitest';
import { mutate, NODE, shop } from '../support/cart.js';
import { BASE_ENV, scratch, WINDOWS } from '../support/process.js';
import { Project } from '../support/project.js';

const CODE = {
  'cart.mjs': `import { priced } from './prices.mjs';
export function total(prices) {
  return priced(prices).sum + 0;
}
export function receipt(prices) {
  return [priced(prices)][0];
}
`,
  'prices.mjs': `export function priced(prices) {
  if (prices.includes(-1)) {
    throw new RangeError('negative');
  }
  const order = { sum: prices.reduce((sum, price) => sum + price, 0) };
  order.points = order.sum * 2;
  Object.freeze(order);
  return order;
}
`,
};
const ADDS = ['adds', 'assert.equal(cart.total([2, 3]), 5)'];
const REFUSES = ['refuses', 'assert.throws(() => cart.total([-1]), RangeError)'];
const suite = (...tests) =>
  `import assert from 'node:assert';\nimport { test } from 'node:test';\nimport * as cart from './cart.mjs';\n${tests
    .map(([title, ...lines]) => `test('${title}', () => {\n${lines.map((line) => `  ${line};\n`).join('')}});\n`)
    .join('')}`;

function pull(before, after, options) {
  const { files, runs } = shop({ policy: 'rules: {code-suspect: off, tests-weakened: error}', ...options });
  const project = Project.create({ ...files, ...CODE, 'cart.test.mjs': suite(...before) });
  return { runs, project: project.branch({ 'cart.test.mjs': suite(...after) }) };
}

const LOST_THROW = {
  code: 'tests-weakened',
  severity: 'warning',
  notes: { 'prices.mjs:3 priced()': 'line 3: no test gets here; as written at the base, refuses did' },
};

test('the only test of an error path is missed, though another is retitled and an empty one added', async () => {
  const { project, runs } = pull([ADDS, REFUSES], [['sums up', ADDS[1]], ['is to come']]);
  expect(await mutate(project)).toMatchObject({ code: 0, findings: [LOST_THROW] });
  const count = runs().length;
  expect([(await project.verify()).findings, runs().length]).toMatchObject([[LOST_THROW], count]);
});

test('so is the only test of a function that just hands a call on', async () => {
  const { files } = shop({ policy: 'rules: {code-suspect: off}' });
  const code = {
    ...CODE,
    'cart.mjs': `${CODE['cart.mjs']}export function order(prices) {\n  return priced(prices);\n}\n`,
  };
  const tests = suite(['adds', ADDS[1], 'assert.equal(cart.order([1]).sum, 1)']);
  const project = Project.create({ ...files, ...code, 'cart.test.mjs': tests }).branch({
    'cart.test.mjs': suite(ADDS),
  });
  expect((await mutate(project)).findings).toMatchObject([{ code: 'tests-weakened', items: ['cart.mjs:8 order()'] }]);
});

test('a line that an old test gets to only when it runs alone is not lost', async () => {
  const code = `const seen = [];
export function note(price) {
  seen.push(price);
}
export function total() {
  if (seen.length === 0) {
    return Math.min(0, 1);
  }
  return seen.length;
}
`;
  const notes = ['notes', 'cart.note(1)'];
  const counts = ['counts', 'assert.ok(cart.total() < 2)'];
  const { files } = shop({ policy: 'rules: {code-suspect: off}' });
  const base = { ...files, 'cart.mjs': code, 'cart.test.mjs': suite(notes, [...counts, 'assert.ok(true)']) };
  const { findings, stderr } = await mutate(Project.create(base).branch({ 'cart.test.mjs': suite(notes, counts) }));
  expect([findings, stderr]).toEqual([[], expect.stringContaining("The nearest base's tests")]);
});

test('its reach is settled before its breaks can use up the budget', async () => {
  const { files } = shop({ command: NODE.replace(' cart.test.mjs', ' --test') });
  const base = { ...files, ...CODE, 'cart.test.mjs': suite(ADDS, REFUSES), 'other.test.mjs': suite(['idles']) };
  const project = Project.create(base).branch({ 'cart.test.mjs': suite(ADDS, ['refuses', 'cart.total([1])']) });
  const { findings, stderr } = await mutate(project);
  expect(findings).toContainEqual(expect.objectContaining(LOST_THROW));
  expect(stderr.slice(stderr.indexOf("The nearest base's tests"))).toMatch(/^(?:(?!break 1 of).)*The other tests/s);
});

test('an old test that fails with probes in the code is said not to be tried', async () => {
  const readsCode = ['is short', "assert.ok(!cart.receipt.toString().includes('_rc' + '_'))"];
  const { project } = pull([ADDS, readsCode], [ADDS, ['is short', 'assert.ok(true)']]);
  await mutate(project);
  expect(project.receipt.trace.lost.problem).toBe('with probes in the code, is short failed');
});

test.skipIf(WINDOWS)('where no break may run, the trace still shows that loss', async () => {
  const { project } = pull([ADDS, REFUSES], [['sums up', ADDS[1]]]);
  const tools = new Project(scratch()).write({ bwrap: '#!/bin/sh\nexit 1\n' });
  chmodSync(tools.path('bwrap'), 0o755);
  const env = { RECEIPT_CHECK_DISPOSABLE: undefined, PATH: tools.dir + delimiter + BASE_ENV.PATH };
  const { findings, stderr } = await project.json(['run', '--base', 'main', '--mutate'], { env });
  expect([findings, stderr]).toMatchObject([[LOST_THROW], expect.not.stringContaining('Noticed by')]);
});

test('without the trace, that loss is a warning too', async () => {
  const { project } = pull([ADDS, REFUSES], [['sums up', ADDS[1]]]);
  expect((await project.run('--base', 'main')).findings).toMatchObject([
    { code: 'tests-removed', severity: 'warning', tests: ['refuses'] },
  ]);
});

test('assertions are missed whose lines still run, in a function that the test reaches through another', async () => {
  const gives = ['gives', 'const order = cart.receipt([2])', 'assert.equal(order.sum, 2)'];
  const { project } = pull([[...gives, 'assert.equal(order.points, 4)', 'assert.ok(Object.isFrozen(order))']], [gives]);
  const note = [6, 7].map(
    (line) => `line ${line}: the tests pass without this line; as written at the base, gives failed`,
  );
  const { findings, stderr } = await mutate(project);
  expect(stderr).toMatch(/break 2 of up to \d: /);
  expect(findings).toMatchObject([
    { code: 'tests-weakened', severity: 'warning', notes: { 'prices.mjs:6 priced()': note.join('; ') } },
  ]);
});

test('a line of a new function was never checked, so it is only said to be untested', async () => {
  const fallsBack =
    'function orNone(prices) {\n  if (prices.length === 0) {\n    return [0];\n  }\n  return prices.slice();\n}\n';
  const both = ['adds', ADDS[1], 'assert.equal(cart.total([]), 0)'];
  const { project } = pull([both], [ADDS]);
  project.commit({
    'cart.mjs': CODE['cart.mjs'].replace('priced(prices).sum', 'priced(orNone(prices)).sum') + fallsBack,
  });
  expect((await mutate(project)).codes).toEqual(['branch-untested']);
});

test('a test that only takes up a string which the code respells has lost nothing', async () => {
  const code = (word) => ({
    'cart.mjs': `export function total(kind) {\n  if (kind === '${word}') return 0;\n  return Number(kind === 'new');\n}\n`,
  });
  const tests = (word) => ({ 'cart.test.mjs': suite(['is free', `assert.equal(cart.total('${word}'), 0)`]) });
  const project = Project.create({ ...shop().files, ...code('gfit'), ...tests('gfit') });
  const { codes } = await mutate(project.branch({ ...code('gift'), ...tests('gift') }));
  expect(codes).not.toContain('tests-weakened');
});

test('a test that is written anew and checks the same is no loss', async () => {
  const rewritten = ['says what is wrong', "assert.throws(() => cart.receipt([4, -1]), { message: 'negative' })"];
  expect((await mutate(pull([ADDS, REFUSES], [ADDS, rewritten]).project)).codes).toEqual([]);
});

test('nor is it where a break survives under the old test too', async () => {
  const { files } = shop({ command: NODE.replace(' cart.test.mjs', ' --test'), policy: 'rules: {code-suspect: off}' });
  const base = { ...files, ...CODE, 'cart.test.mjs': suite(ADDS), 'other.test.mjs': suite(REFUSES) };
  const project = Project.create(base).branch({
    'cart.test.mjs': suite(['sums up', 'assert.ok(cart.receipt([7]).sum === 7 && cart.total([1]) === 1)']),
  });
  expect([(await mutate(project)).codes, project.receipt.trace.lost.problem]).toEqual([[], undefined]);
});

test('a PR that only retitles and adds tests costs no trace', async () => {
  const { project } = pull([ADDS], [['sums up', ADDS[1]], REFUSES]);
  expect([(await mutate(project)).codes, project.receipt.trace.runs]).toEqual([[], 0]);
});

test.each([
  ['lost if no shard has it', ['other', ADDS[1]], [LOST_THROW]],
  ['kept if another shard has it', ['other', 'assert.throws(() => cart.receipt([-1]))'], []],
])('a check is %s', async (_, other, findings) => {
  const { files } = shop({ command: NODE.replace('cart.test.mjs', '"$FILE"'), policy: 'rules: {code-suspect: off}' });
  const base = { ...files, ...CODE, 'cart.test.mjs': suite(ADDS, REFUSES), 'other.test.mjs': suite(other) };
  const project = Project.create(base).branch({
    'cart.test.mjs': suite(ADDS, ['single', 'assert.equal(cart.total([7]), 7)']),
  });
  for (const [index, FILE] of ['cart.test.mjs', 'other.test.mjs'].entries()) {
    await project.json(['run', '--base', 'main', '--mutate', '--shard', `${index + 1}/2`], { env: { FILE } });
    cpSync(project.path('.receipt'), project.path(`../shard${index}`), { recursive: true });
  }
  expect((await project.verify('../shard0', '../shard1')).findings).toMatchObject(findings);
});
