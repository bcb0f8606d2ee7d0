import { expect, test } from 'vitest';
import { POLICY, Project } from '../support/project.js';

const code = (body) => `export function total(n) {\n  return ${body};\n}\n`;
const tests = (expected) =>
  `import assert from 'node:assert';\nimport test from 'node:test';\nimport { total } from './cart.mjs';\ntest('adds up', () => assert.equal(total(2), ${expected}));\n`;
const twoPackages = (file) =>
  Project.create({
    [POLICY]: `directory: api\ncommand: node --test-reporter=junit --test-reporter-destination=junit.xml ${file}\n`,
    '.gitignore': 'junit.xml\n',
    'api/cart.mjs': code('n * 2'),
    'api/cart.test.mjs': tests(4),
    'web/cart.mjs': code('n * 2'),
    'web/cart.test.mjs': tests(4),
  });

test('changes outside the directory are named, and cost no run of their own', async () => {
  const project = twoPackages('cart.test.mjs').branch({
    'web/cart.mjs': code('n > 1 ? 3 : 0'),
    'web/cart.test.mjs': null,
  });
  const { codes, stderr } = await project.run('--base', 'main', '--mutate');
  expect(codes).toEqual([]);
  expect(stderr).toContain('The same tests as the base, in `api`');
  expect(stderr).toMatch(/Outside `api`.*`web\/cart\.mjs`.*`web\/cart\.test\.mjs`/);
  const { comparison, trace } = project.receipt;
  expect([comparison.runs.map(({ kind }) => kind), trace.functions, trace.runs]).toEqual([['base'], [], 0]);
});

test('a test outside that the command runs is still compared', async () => {
  const project = twoPackages('../web/cart.test.mjs');
  project.branch({ 'web/cart.mjs': code('n * 3'), 'web/cart.test.mjs': tests(6) });
  expect((await project.run('--base', 'main')).codes).toEqual(['expectation-changed']);
});
