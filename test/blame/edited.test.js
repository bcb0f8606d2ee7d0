import { expect, test } from 'vitest';
import { editedTests } from '../../src/blame/edited.ts';
import { parseFiles } from '../../src/changes/read.ts';
import { results } from '../support/facts.js';

test("a Go helper that is edited beside one test makes another file's failure the PR's", async () => {
  const file = (value) =>
    Buffer.from(`package p\nfunc ready() bool { return ${value} }\nfunc TestA(t *testing.T) { use(ready()) }\n`);
  const files = await parseFiles([{ path: 'a_test.go', before: file(true), after: file(false), isTest: true }]);
  const changes = { files, testSide: files, inlineTests: [], followers: new Set() };
  const run = results({ passed: ['m/p::TestA'], failed: ['m/p::TestB'] });
  expect([...editedTests(changes, run)]).toEqual(['m/p::TestB']);
});
