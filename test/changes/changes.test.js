import { expect, test } from 'vitest';
import { describeBase } from '../../src/base/merge-base.ts';
import { readChanges } from '../../src/changes/changes.ts';
import { openRepository } from '../../src/git/repository.ts';
import { defaultPolicy } from '../../src/policy/policy.ts';
import { BASE_ENV } from '../support/process.js';
import { Project } from '../support/project.js';

const code = (rate) =>
  `export function tax(n) {\n  return n * ${rate};\n}\nexport function total(prices) {\n  return prices.reduce((sum, price) => sum + price, 0);\n}\n`;
const suite = (name, from) =>
  `import { ${name} } from '${from}';\ntest('works out the ${name} of an empty cart', () => {\n  expect(${name}([])).toBe(0);\n});\n`;

test('a renamed file is compared with its old text, unless it leaves the tests', async () => {
  const project = Project.create({
    'cart.js': code(1),
    'test/cart.js': suite('total', '../cart.js'),
    'test/tax.js': suite('tax', '../cart.js'),
  }).branch({
    'cart.js': null,
    'basket.js': code(2),
    'test/cart.js': null,
    'test/basket.js': suite('total', '../basket.js'),
    'test/tax.js': null,
    'old/tax.js': suite('tax', '../cart.js'),
  });
  const repository = await openRepository({ cwd: project.dir, env: BASE_ENV });
  const base = await describeBase(repository, 'main', project.head, true);
  const changes = await readChanges({ repository, policy: defaultPolicy() }, base, project.head);
  expect(changes.files.map(({ path, oldPath }) => [path, oldPath])).toEqual([
    ['basket.js', 'cart.js'],
    ['old/tax.js', undefined],
    ['test/basket.js', 'test/cart.js'],
    ['test/tax.js', undefined],
  ]);
  expect(changes.targets.filter(({ file }) => file === 'basket.js')).toMatchObject([
    { name: 'tax', reason: 'changed' },
  ]);
  expect([...changes.followers]).toEqual(['test/basket.js', 'test/cart.js']);
});
