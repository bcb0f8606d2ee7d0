import { describe, expect, test } from 'vitest';
import {
  ADDS,
  CHECKED,
  HOLLOW,
  mutate,
  NODE,
  ONLY_BREAKS,
  QUIET,
  shop,
  suite,
  TAXED,
  TAXES,
  TOTAL,
} from '../support/cart.js';
import { Project } from '../support/project.js';

describe('a hollow test is found', () => {
  const other = (body) =>
    `import assert from 'node:assert';\nimport fs from 'node:fs';\nimport { execSync } from 'node:child_process';\nimport { test } from 'node:test';\nimport * as cart from './cart.mjs';\ntest('other', () => {\n  ${body};\n});\n`;
  const counted = "fs.appendFileSync('../count', '.'); const count = fs.statSync('../count').size";

  test.each([
    ['passes only once', `${counted}; assert.equal(count, 1)`],
    ['needs a branch', "execSync('git symbolic-ref HEAD')"],
    ['lints the source', "assert.ok(fs.readFileSync('cart.mjs', 'utf8').length < 300)"],
    ['runs the function and is flaky', `cart.withTax?.(1); ${counted}; assert.notEqual(count, 3)`],
  ])('beside a test that %s', async (_, body) => {
    const { files, adding } = shop({ command: NODE.replace(' cart.test.mjs', ' --test'), policy: ONLY_BREAKS });
    const project = Project.create({ ...files, 'other.test.mjs': other(body) }).branch(adding(HOLLOW));
    expect((await mutate(project)).codes).toEqual(['tests-hollow']);
  });

  test('in a new package whose test checks its own copy of the code', async () => {
    const { files } = shop({ command: NODE.replace(' cart.test.mjs', ' --test'), policy: ONLY_BREAKS });
    const copy = `import assert from 'node:assert';\nimport { test } from 'node:test';\n${TOTAL.replace('export ', '')}test('sums', () => assert.equal(total([1, 2]), 3));\n`;
    const project = Project.create(files).branch({
      'sums/package.json': '{}',
      'sums/sums.mjs': TOTAL,
      'sums/sums.test.mjs': copy,
    });
    expect((await mutate(project)).codes).toEqual(['tests-hollow']);
  });

  test('although it notices a constant', async () => {
    const lenient = 'const sum = cart.withTax(5);\n  if (sum) assert.equal(sum, 6)';
    const { files, adding } = shop({ policy: ONLY_BREAKS });
    expect((await mutate(Project.create(files).branch(adding(lenient)))).codes).toEqual(['tests-hollow']);
  });
});

test.each([
  [
    'only checks that there is a result',
    { 'cart.mjs': TAXED },
    ['assert.ok(cart.withTax(5) != null)'],
    ['code-untested'],
  ],
  ['is for another platform', { 'cart.mjs': TAXED }, ['return t.skip()'], ['code-untested']],
  [
    'is for a table that changed too',
    { 'cart.mjs': TAXED, 'rates.json': '[]' },
    ['assert.ok(cart.total([1]))'],
    ['code-untested'],
  ],
  [
    'uses a new helper',
    { 'src/test-utils/same.mjs': TOTAL.replace('total', 'same') },
    ['assert.ok(cart.total([1]))'],
    [],
  ],
  [
    'is beside a script that it does not name',
    { 'scripts/release.mjs': TOTAL.replace('total', 'size') },
    ['assert.ok(cart.total([1]))'],
    [],
  ],
  [
    "is beside an agent's skill",
    { '.agents/skills/release/run.mjs': TOTAL.replace('total', 'size') },
    ['assert.ok(cart.total([1]))'],
    [],
  ],
  [
    'is beside code for Windows',
    { 'paths-windows.mjs': TOTAL.replace('total', 'size') },
    ['assert.ok(cart.size ?? 1)'],
    [],
  ],
  [
    'expects only that a new guard keeps the code from throwing',
    { 'cart.mjs': `${TOTAL}export function close(door) {\n  if (!door.isOpen) return;\n  door.shut(1);\n}\n` },
    ['assert.doesNotThrow(() => cart.close({}))'],
    ['branch-untested'],
  ],
])('a new test that %s is not hollow', async (_, change, checks, codes) => {
  const project = Project.create(shop({ policy: QUIET }).files).branch({
    ...change,
    'cart.test.mjs': suite([ADDS, ...checks]),
  });
  expect((await mutate(project)).codes).toEqual(codes);
});

test('an edited test that is skipped on this system is not called hollow, even with no run of the base', async () => {
  const skipped = (check) => suite([ADDS, check]).replace("'case 1',", "'case 1', { skip: 'only on BSD' },");
  const project = Project.create({
    ...shop({ policy: ONLY_BREAKS }).files,
    'cart.test.mjs': skipped('cart.total([])'),
  });
  const { codes } = await mutate(project.branch({ 'cart.mjs': TAXED, 'cart.test.mjs': skipped(TAXES) }));
  expect(codes).toEqual(['code-untested']);
});

describe('a test that does check the new function is not called hollow', () => {
  const vm = "const vm = await import('node:vm')";

  test.each([
    [
      'although it runs the function as text',
      `${ADDS}; ${vm}; assert.equal(vm.runInNewContext('(' + cart.withTax + ')(5)'), 6)`,
    ],
    ['although it passes only once', `${ADDS}; (await import('node:fs')).mkdirSync('../once'); ${TAXES}`],
    ['although it returns early without its secret', `${ADDS}; if (!process.env.API_TOKEN) return; ${TAXES}`],
  ])('%s', async (_, check) => {
    const project = Project.create(shop({ policy: ONLY_BREAKS }).files).branch({
      'cart.mjs': TAXED,
      'cart.test.mjs': suite([check]),
    });
    const { codes } = await project.json(['run', '--base', 'main', '--mutate'], {
      env: { API_TOKEN: 'tok-5f4e3d2c1b0a' },
    });
    expect(codes).toEqual([]);
  });

  test('although it loads the file as a script', async () => {
    const check = `${vm}; const code = (await import('node:fs')).readFileSync('widget.js'); assert.equal(vm.runInNewContext(code + ';twice(2)'), 4)`;
    const change = { 'widget.js': 'function twice(n) {\n  return n + n;\n}\n', 'cart.test.mjs': suite([ADDS, check]) };
    expect(await mutate(Project.create(shop({ policy: ONLY_BREAKS }).files).branch(change))).toMatchObject({
      codes: [],
      stderr: expect.stringMatching(CHECKED),
    });
  });
});
