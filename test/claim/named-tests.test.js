import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readBody } from '../../src/claim/body.ts';
import { testsNamedIn } from '../../src/claim/named-tests.ts';
import { TEST_FILES } from '../../src/policy/test-files.ts';
import { pathMatcher } from '../../src/text/glob.ts';
import { canned, Project } from '../support/project.js';

const names = (text) => testsNamedIn(readBody(text, 'r').prose, pathMatcher(TEST_FILES)).map(({ name }) => name);

test.each([
  ['Adds `test_refund`, which fails if the total is not reset.', ['test_refund']],
  ['- Added regression tests TestRefund and TestVoid.', ['TestRefund', 'TestVoid']],
  ['Add a test named "refunds in full" to cover it', ['refunds in full']],
  ['Wrote **3 new tests** in `test/refund.test.js`.', ['test/refund.test.js']],
  ['**Tests added:** `tests/test_a.py::Cart::test_total[empty]`', ['test_total']],
  ['### New tests\r\n\r\n- `test_a`: the first\r\n- [x] test_b() (slow)\r\n- [ ] `test_c`', ['test_a', 'test_b']],
  ['Added `tests/test_a.py` with:\n- a case', ['tests/test_a.py']],
  ['Adds `src/refund.js` and `test/refund.test.js`.', ['test/refund.test.js']],
  ['I did not add `test_refund`.', []],
  ['We still need to add test_refund.', []],
  ['## Follow-ups\n- Add `test_refund`', []],
  ['Removed the new test `test_refund`.', []],
  ['Add an assertion to test_refund', []],
  ['Add TestFlight support', []],
  ['Added tests for `refund()` and "partial refunds".', []],
  ['Added tests in `test/*.test.js`', []],
  ['> Add test_refund', []],
  ['<details><summary>Original prompt</summary>\nAdd test_refund\n</details>', []],
])('%j names %j', (text, expected) => expect(names(text)).toEqual(expected));

test('descriptions that only report a run name no test', () => {
  const samples = JSON.parse(readFileSync(new URL('../fixtures/corpus/prose.json', import.meta.url), 'utf8'));
  expect(samples.flatMap(({ body }) => names(body))).toEqual([]);
});

test('warns of what is neither in the run nor in the commit', async () => {
  const files = { 'e2e/pay.spec.js': 'function test_pays() {}', 'CHANGELOG.md': 'Added test_refund' };
  const project = Project.create({ ...canned('', { 'Adds_up prices': 'passed' }), ...files });
  const body = 'Adds the test "adds up prices", `test_pays`, `test_refund`, `pay.spec.js` and `e2e/refund.spec.js`.';
  expect(await project.against(`${body}\n\n${await project.claim()}`)).toMatchObject({
    code: 0,
    findings: [{ code: 'prose-overstated', items: ['test_refund', 'e2e/refund.spec.js'] }],
  });
});
