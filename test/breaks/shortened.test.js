import { expect, test } from 'vitest';
import { shortenedTests } from '../../src/breaks/lost/shortened.ts';
import { parseFiles } from '../../src/changes/read.ts';
import { testEdits } from '../../src/changes/test-edits.ts';

const LINE = '  assert.ok(cart.isOpen);\n';
const TESTS = "test('adds', () => check(cart));\ntest('pays', () => pay(cart));\n";

test.each([
  ['a helper that one test calls', `function check(cart) {\n${LINE}}\n`, ['adds']],
  ['a helper of a helper', `const look = (cart) => {\n${LINE}};\nfunction pay(cart) { look(cart); }\n`, ['pays']],
  ['a helper that a hook calls', `function check(cart) {\n${LINE}}\nafterEach(check);\n`, ['adds', 'pays']],
  ['a hook', `afterEach(() => {\n${LINE}});\n`, ['adds', 'pays']],
  ['the top of the file', LINE, ['adds', 'pays']],
])('a line that is taken out of %s shortens the tests that may use it', async (_, shared, titles) => {
  const [before, after] = [shared, shared.replace(LINE, '')].map((text) => Buffer.from(text + TESTS));
  const files = await parseFiles([{ path: 'cart.test.js', before, after, isTest: true }]);
  expect(shortenedTests(files, testEdits(files, []).removed).map(({ title }) => title)).toEqual(titles);
});
