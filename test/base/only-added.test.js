import { expect, test } from 'vitest';
import { oldTestsInMainRun, onlyAddsTests } from '../../src/base/only-added.ts';
import { parseFiles } from '../../src/changes/read.ts';
import { ADDS, shop, suite } from '../support/cart.js';
import { results } from '../support/facts.js';
import { Project } from '../support/project.js';

async function changesOf(path, before, after, others = []) {
  const tests = await parseFiles([{ path, before: Buffer.from(before), after: Buffer.from(after), isTest: true }]);
  return { tests, inlineTests: [], testSide: [{ path, status: 'modified' }, ...others] };
}

const JS = "import { total } from './cart.js';\ndescribe('cart', () => {\n  it('adds', () => ok(total([1])));\n});\n";
const TAXES = "it('taxes', () => ok(tax(1)));\n";
const PY = 'from cart import total\n\nclass TestCart:\n  def test_adds(self):\n    assert total([1])\n';
const TEST_TAX = '  @mark.slow\n  def test_tax(self):\n    assert tax(1)\n';
const GO = 'package cart\n\nfunc ExampleTotal() {\n\tPrint(Total())\n\t// Output: 1\n}\n';
const TEST_GO = '\nfunc TestTax(t *testing.T) { Tax() }\n';
const OLD = { 'a.test.js': JS, 'test_a.py': PY, 'a_test.go': GO };

test.each([
  ['a test and its import', 'a.test.js', JS.replace('total }', 'tax, total }') + TAXES, true],
  ['a test inside a group', 'a.test.js', JS.replace('  it(', `${TAXES}  it(`), true],
  ['a group with a hook of its own', 'a.test.js', `${JS}describe('tax', () => { beforeEach(fake); ${TAXES} });`, true],
  ['a method with a decorator', 'test_a.py', `from cart import tax\n${PY}${TEST_TAX}`, true],
  ['a Go test', 'a_test.go', GO + TEST_GO, true],
  ['a hook for the old tests', 'a.test.js', `${JS}beforeEach(fake);\n${TAXES}`, false],
  ['an import that only loads a file', 'a.test.js', `import './fake.js';\n${JS}${TAXES}`, false],
  ['an import that leads elsewhere', 'a.test.js', JS.replace('cart.js', 'fake.js') + TAXES, false],
  ['a retry for the old group', 'a.test.js', JS.replace("'cart',", "'cart', { retry: 3 },") + TAXES, false],
  ['a statement that cannot be parsed', 'a.test.js', JS + TAXES.replace('ok(tax(1))', '{ tax(1) @@ 2; }'), false],
  ['an edit to an old test', 'a.test.js', JS.replace('[1]', '[2]') + TAXES, false],
  ['an import that takes over a name', 'test_a.py', `${PY}${TEST_TAX}from fake import total\n`, false],
  ['a namesake of an old test', 'test_a.py', PY + TEST_TAX.replace('test_tax', 'test_adds'), false],
  ['a decorator on the old class', 'test_a.py', PY.replace('class', '@patch("cart")\nclass') + TEST_TAX, false],
  ["a change to an example's output", 'a_test.go', GO.replace('Output: 1', 'Output: 2') + TEST_GO, false],
])('with %s in %s, whether the old tests are as they were', async (_, path, after, expected) =>
  expect(onlyAddsTests(await changesOf(path, OLD[path], after))).toBe(expected),
);

test.each([
  [{ path: 'b.test.js', status: 'added' }, true],
  [{ path: 'conftest.py', status: 'added' }, false],
  [{ path: 'b.test.js', status: 'deleted' }, false],
  [{ path: '__snapshots__/a.snap', status: 'modified' }, false],
])('beside %j: %s', async (other, expected) =>
  expect(onlyAddsTests(await changesOf('a.test.js', JS, JS + TAXES, [other]))).toBe(expected),
);

test('the main run does not answer for a test that it lacks, or that was red at the base', async () => {
  const changes = await changesOf('a.test.js', JS, JS + TAXES);
  const known = (base, passed) => oldTestsInMainRun(changes, results(base), results({ passed }))?.passed;
  expect(known({ passed: ['adds'] }, ['adds', 'taxes'])).toEqual(['adds']);
  expect(known({ passed: ['adds'] }, ['taxes'])).toBeUndefined();
  expect(known({ failed: ['adds'] }, ['adds', 'taxes'])).toBeUndefined();
});

test('a PR that only adds a test costs no run of the old ones', async () => {
  const { files, runs } = shop();
  const project = Project.create(files).branch({ 'cart.test.mjs': suite([ADDS, 'assert.equal(cart.total([]), 0)']) });
  expect((await project.run('--base', 'main')).codes).toEqual([]);
  expect(runs()).toHaveLength(2);
});
