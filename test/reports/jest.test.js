import { expect, test } from 'vitest';
import { readReports } from '../../src/reports/read.ts';

const read = (text) => readReports([{ path: 'report', read: () => [Buffer.from(text)] }], '/shop', () => undefined);
const report = (testResults, numTotalTests = 0) =>
  JSON.stringify({ numFailedTestSuites: 0, numTotalTests, testResults });
const file = (name, status, assertionResults, message = '') => ({ assertionResults, message, name, status });
const row = (title, status, more) => ({ ancestorTitles: ['cart'], status, title, ...more });

const WHOLE = report(
  [
    file('/shop/a/cart.test.js', 'failed', [
      row('adds', 'passed'),
      row('takes', 'failed', { failureMessages: ['Error: \x1b[2mtoo few\x1b[22m\n    at take (cart.js:1:1)'] }),
      row('waits', 'pending'),
      row('splits', 'todo'),
    ]),
    file('/shop/b/cart.test.js', 'failed', [], '  ● Test suite failed to run\n\n    Cannot find module'),
  ],
  4,
);

test("Jest's tests are named by their file's path in the repository, and a file that does not load fails", () => {
  const { tests, highlights, short } = read(WHOLE);
  expect({ ...tests, short }).toEqual({
    passed: ['a/cart.test.js::cart > adds'],
    failed: ['a/cart.test.js::cart > takes', 'b/cart.test.js::(suite)'],
    skipped: ['a/cart.test.js::cart > waits', 'a/cart.test.js::cart > splits'],
    short: [],
  });
  expect(JSON.stringify(highlights.failures)).toMatch(/too few.*Cannot find module/);
});

test.each([
  ['is cut off', WHOLE.slice(0, -2), 'cut off'],
  ['has an unknown status', report([file('a.js', 'passed', [row('adds', 'fine')])]), 'no known status'],
  ['has no list of files', '{"numFailedTestSuites":0}', 'no list of files'],
])('a report that %s is refused', (_, text, reason) => expect(read(text).unreadable[0].reason).toContain(reason));
