import { expect, test } from 'vitest';
import { byCause, describeCause, headlineOf } from '../../src/base/causes.ts';
import { failureMessage } from '../../src/reports/gist.ts';

test.each([
  ['Vitest', 'AssertionError: expected 6 to be 4 // Object.is equality\n\n- Expected\n+ Received\n\n- 4\n+ 6'],
  ['Jest', 'Error: expect(received).toBe(expected) // Object.is equality\n\nExpected: 4\nReceived: 6\n    at x'],
  ["Jest's toContain", 'Error: expect(received).toContain(expected)\n\nExpected substring: 4\nReceived string:    6'],
  ['node:test', '[Error [ERR_TEST_FAILURE]: 6 == 4] {\n  cause: AssertionError {\n    actual: 6,\n    expected: 4,\n'],
  ['Mocha', 'Expected values to be strictly equal:\n\n6 !== 4\n'],
  ['pytest', 'def test_a():\n>       assert tax(20) == FOUR\nE       assert 6 == 4\nE        +  where 6 = tax(20)'],
  ['Go', 'Failed\n=== RUN   TestA\n    a_test.go:4: Tax(20) = 6, want 4\n--- FAIL: TestA (0.00s)'],
  ['Go, in a list', '    a_test.go:4: n = 6 want 4,'],
  ['Go, the other way round', '    a_test.go:4: not as expected: expected 4, but got 6'],
  ['Go, with a line for each', '    a_test.go:4: mismatch:\n        got:  6\n        want: 4\n--- FAIL: TestA (0.00s)'],
  [
    'Go, with each below its label',
    '    a_test.go:4: Expected: \n        4\n        Got: \n        6\n    a_test.go:9: x',
  ],
  ["Go's examples", '--- FAIL: ExampleTax (0.00s)\ngot:\n6\nwant:\n4\n'],
  [
    'go-cmp',
    '    a_test.go:4: mismatch (-want +got):\n          int(\n        -\u00a0\t4,\n        +\u00a0\t6,\n          )',
  ],
  [
    'go-cmp, the other way round',
    '    a_test.go:4: (-got +want):\n          int(\n        - \t6,\n        + \t4,\n          )',
  ],
  ['testify', '\tError:      \tNot equal: \n\t            \texpected: 4\n\t            \tactual  : 6'],
  ["Python's mocks", 'E   AssertionError: expected call not found.\nE   Expected: 4\nE     Actual: 6'],
  ['JUnit', 'org.opentest4j.AssertionFailedError: expected: <4> but was: <6>'],
  ['PHPUnit', 'Failed asserting that 6 matches expected 4.'],
])('reads a mismatch from %s', (_, message) => {
  for (const text of [message, failureMessage('', message)]) expect(describeCause(text)).toBe('expected 4, got 6');
});

test.each([
  ['E   ValueError: too few values (expected 1, got 0)', 'ValueError: too few values (expected 1, got 0)'],
  [
    'expected { a: 1, …(1) } to deeply equal { a: 1, …(1) }\n- Expected\n+ Received\n  {\n-   "b": 4,\n+   "b": 6,',
    'expected "b": 4, got "b": 6',
  ],
  [
    `Expected: ${'a'.repeat(99)}4\nReceived: ${'a'.repeat(99)}6`,
    `expected …${'a'.repeat(15)}4, got …${'a'.repeat(15)}6`,
  ],
  ["def test_a():\n>   tax()\nE   KeyError: 'rate'", "KeyError: 'rate'"],
  ['    a_test.go:4: Expected "no. Expected a", got "no"', 'expected "no. Expected a", got "no"'],
  ['Failed\n=== RUN   TestA\n    a_test.go:4: boom', 'boom'],
  ['a_test.go:4: boom', 'boom'],
  ['\nTypeError: tax is not a function\n    at x', 'TypeError: tax is not a function'],
  ['expected "vi.fn()" to be called 1 times, but got 2 times', 'expected "vi.fn()" to be called 1 times, got 2 times'],
  ['AssertionError: expected 3 to be greater than 4', 'expected 3 to be greater than 4'],
  ['AssertionError: <Cart object at 0x7f6b10> is not None', '<Cart object> is not None'],
  ['- Expected\n+ Received\n- \n+ hello', 'expected no visible text, got hello'],
  ['- Expected\n+ Received\n-   [\n-     "tax",\n-   ],', 'expected "tax", got nothing'],
  [
    'E   assert Cart(...) == Cart(...)\nE     Drill down into differing attribute tax:\nE       tax: 6 != 4...',
    'expected 4, got 6',
  ],
  [
    "E   assert {'a': ...} == {'a': ...}\nE     Differing items:\nE     {'b': [6, ...]} != {'b': [4, ...]}",
    "expected {'b': [4, ...]}, got {'b': [6, ...]}",
  ],
  ['E   assert [1, ...] == [1, ...]\nE     At index 9 diff: 6 != 4', 'expected 4, got 6'],
  ['AssertionError: Lists differ: [1, 2] != [1, 3]\n\nFirst differing element 1:', 'left [1, 2], right [1, 3]'],
  ['E       AssertionError: 6 != 4', 'left 6, right 4'],
  ["E       AssertionError: assert 'a' != 'a'", "assert 'a' != 'a'"],
  ['    a_test.go:4: \n      Test Name:  TestA\n      Error Msg:  Result should be True', 'Result should be True'],
  [
    `got:\n${'tea 1\n'.repeat(20)}rice 6\nwant:\n${'tea 1\n'.repeat(20)}rice 4`,
    'expected …a 1 tea 1 rice 4, got …a 1 tea 1 rice 6',
  ],
  ['', undefined],
])('puts %j in a line', (message, cause) => expect(describeCause(message)).toBe(cause));

test('orders tests by cause, the commonest first', () => {
  const messages = { a: 'boom', b: 'assert 1 == 2', d: 'assert 3 == 4', e: 'assert 1 == 2' };
  const failures = Object.entries(messages).map(([id, message]) => ({ id, message }));
  expect(byCause([...'abcde'], failures).map(([id]) => id)).toEqual([...'bedac']);
});

test.each([
  ['An error is expected but got nil.', 'An error is expected but got nil.'],
  ['Received unexpected error:\n        \t            \tno such file', 'Received unexpected error: no such file'],
])("reads testify's %j, and not its trace", (error, cause) => {
  const message = `    a_test.go:4: \n        \tError Trace:\t/shop/a_test.go:4\n        \tError:      \t${error}\n        \tTest:       \tTestA`;
  expect(describeCause(message)).toBe(cause);
  expect(failureMessage('', message).split('\n')[0]).toContain(cause);
});

test("Node 20's twice escaped quotes are shown as quotes", () =>
  expect(describeCause(failureMessage('no &quot;a&quot;', '[Error [ERR_TEST_FAILURE]: no "a"] {'))).toBe('no "a"'));

test.each([
  ['assert 26 == 3\nE   assert 26 == 3', 'assert 26 == 3'],
  ['KeyError: 1\n  at a.py', 'KeyError: 1'],
  ['assertion `left == right` failed\n  left: 1\n right: 2', 'left 1, right 2'],
  [
    'Argument(s) are different! Wanted:\nshop.find(\n    "a",\n    1\n);\n-> at Shop.java:3\nActual invocations have different arguments:\nshop.find(\n    "b",\n    1\n);',
    'expected shop.find("a", 1), got shop.find("b", 1)',
  ],
])('the headline of %j is %j', (message, headline) => expect(headlineOf(message)).toBe(headline));
