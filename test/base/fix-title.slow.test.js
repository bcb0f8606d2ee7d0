// When a PR whose title says "fix" is asked for a test.
import { expect, test } from 'vitest';
import { ADDS, mutate, shop, suite, TAXED, TOTAL } from '../support/cart.js';
import { Project } from '../support/project.js';

const FIXED = TOTAL.replace('(prices)', '(prices = [])');

function fix(base, change) {
  const project = Project.create({ ...shop().files, ...base }).branch(change);
  project.git('commit', '--amend', '--message', 'fix(cart): an absent list costs nothing');
  return project;
}

test.each([
  ['may be in a data file that is not listed as a test', { 'cases/totals.json': '[[[[2]], 2], [[], 0]]' }, []],
  [
    'is not in a manifest, a workflow or notes',
    { NEWS: '.', 'web/package.json': '{}', '.ci/run': '' },
    ['fix-unproven'],
  ],
])('the proof %s', async (_, change, codes) => {
  const reads = `for (const [args, sum] of JSON.parse(readFileSync('cases/totals.json')))
    assert.equal(cart.total(...args), sum)`;
  const base = {
    'cases/totals.json': '[[[[2]], 2]]',
    'cart.test.mjs': `import { readFileSync } from 'node:fs';\n${suite([ADDS, reads])}`,
  };
  expect((await fix(base, { 'cart.mjs': FIXED, ...change }).run('--base', 'main')).codes).toEqual(codes);
});

test.each([
  ['that tests run is asked for one', TAXED.replace(TOTAL, FIXED), ['fix-unproven']],
  ['that never had a test is not', TAXED.replace('Math.round', 'Math.ceil'), []],
])('a fix to a function %s', async (_, code, codes) =>
  expect((await mutate(fix({ 'cart.mjs': TAXED }, { 'cart.mjs': code }))).codes).toEqual(codes),
);

test('a row that is added for a test which is skipped here is neither hollow nor no proof', async () => {
  const tests = (rows) =>
    `${suite(['cart.withTax(5)'])}const ROWS = [${rows}];
test('rows', { skip: true }, () => {
  for (const [net, gross] of ROWS) assert.equal(cart.withTax(net), gross);
});\n`;
  const { findings } = await mutate(
    fix(
      { 'cart.mjs': TAXED, 'cart.test.mjs': tests('[5, 6]') },
      { 'cart.mjs': TAXED.replace('Math.round', 'Math.ceil'), 'cart.test.mjs': tests('[5, 6], [1, 2]') },
    ),
  );
  expect(findings.map(({ code }) => code)).toEqual([]);
});
