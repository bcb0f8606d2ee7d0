import { createRequire } from 'node:module';
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { mutationReport } from '../../src/breaks/mutation-report.ts';
import { ADDS, shop, suite, TOTAL } from '../support/cart.js';
import { Project } from '../support/project.js';

const schema = createRequire(import.meta.url)('mutation-testing-report-schema/mutation-testing-report-schema.json');

test('mutation.json follows the published schema, marks the broken code, holds no secret, and goes with its run', async () => {
  const secret = 'tok-9f8e7d6c5b4a39281706';
  const branches = '(prices, rate) {\n  if (rate > 1) return 1;\n  if (rate < 0) return total(prices) * rate;';
  const project = Project.create(shop().files).branch({
    'cart.mjs': TOTAL.replace('(prices) {', branches),
    'cart.test.mjs': suite([ADDS, 'assert.equal(cart.total([], 2), 1)']).replace(
      "'case 1'",
      "'with ' + (process.env.SHOP_TOKEN || ['tok', '9f8e7d6c5b4a39281706'].join('-'))",
    ),
  });
  await project.json(['run', '--base', 'main', '--mutate'], { env: { SHOP_TOKEN: secret } });
  const text = project.read('.receipt/mutation.json');
  const report = JSON.parse(text);
  const ajv = new Ajv({ strict: false, validateFormats: false });
  expect(ajv.validate(schema, report), ajv.errorsText()).toBe(true);
  expect(text).not.toContain(secret);

  const { source, mutants } = report.files['cart.mjs'];
  const marked = ({ start, end }) => source.split('\n')[start.line - 1].slice(start.column - 1, end.column - 1);
  expect(mutants.map(({ location, replacement, status }) => [marked(location), replacement, status])).toEqual(
    expect.arrayContaining([
      ['rate > 1', 'false', 'Killed'],
      ['rate < 0', 'false', 'NoCoverage'],
    ]),
  );
  expect(report.testFiles[''].tests).toContainEqual({ id: 'with ***', name: 'with ***' });

  await project.run();
  expect(() => project.read('.receipt/mutation.json')).toThrow('ENOENT');
});

test('a condition whose text stands twice on its line is described, and not replaced in the wrong place', () => {
  const breaks = [{ kind: 'false', line: 1, text: 'ok', outcome: 'survived' }];
  const { files } = mutationReport(
    { functions: [{ file: 'a.go', blocks: [{ breaks }] }] },
    () => '\tif ok := f(); ok {',
  );
  expect(files['a.go'].mutants).toMatchObject([
    {
      description: 'ok is always false',
      replacement: undefined,
      location: { start: { column: 2 }, end: { column: 20 } },
    },
  ]);
});

test('files beyond its size limit are left out', () => {
  const functions = Array.from({ length: 20 }, (_, index) => ({ file: `${index}.js`, blocks: [] }));
  const report = mutationReport({ functions }, () => 'x'.repeat(2 ** 20));
  expect(Object.keys(report.files)).toEqual(['0.js', '1.js', '2.js']);
});
