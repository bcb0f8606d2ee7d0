import { expect, test } from 'vitest';
import { unreachedAtBase, withoutReruns } from '../../src/base/base-results.ts';
import { lazyTestCode } from '../../src/base/suite-change.ts';
import { withUntouched, withUntouchedAtBase } from '../../src/base/untouched-tests.ts';
import { parseFiles } from '../../src/changes/read.ts';
import { results } from '../support/facts.js';

const file = (...titles) => titles.map((title) => `test('${title}', () => {});\n`).join('');

/** `edits` has each changed file's two versions. */
async function runsOf({ base, head, oldTests, edits = {} }) {
  const files = await parseFiles(
    Object.entries(edits).map(([path, [before, after]]) => ({
      path,
      before: Buffer.from(before),
      after: Buffer.from(after),
      isTest: path.includes('test'),
    })),
  );
  const changes = { files, testSide: files.filter(({ isTest }) => isTest), inlineTests: [], followers: new Set() };
  const runs = {
    base: results(base),
    head: results({ passed: head }),
    oldTests: oldTests && results(oldTests),
    changes,
  };
  return [runs, lazyTestCode(runs)];
}

const RED = { passed: ['a'], failed: ['b'] };
const becomes = (before, after) => ({ 'a.test.js': [file(...before), file(...after)] });

test.each([
  ['an untouched test that it lacks', { base: RED, head: [...'abc'] }, ['c']],
  ['an untouched test that it calls skipped', { base: { ...RED, skipped: ['c'] }, head: [...'abc'] }, ['c']],
  ['a deleted test that it lacks', { base: RED, oldTests: RED, head: [...'ab'], edits: becomes('abc', 'ab') }, ['c']],
  ['a new test', { base: RED, head: [...'abc'], edits: becomes('ab', 'abc') }, []],
  ['a deleted test that it ran', { base: RED, head: ['b'], edits: becomes('ab', 'b') }, []],
  ['old tests that all ran', { base: RED, oldTests: { passed: [...'abc'] }, head: [...'abc'] }, []],
  ['a file that did not load', { base: { passed: ['a'], failed: ['test/b.js'] }, head: [...'ab'] }, []],
  ['no failure', { base: { passed: ['a'] }, head: [...'ab'] }, []],
])('whether the base stopped early, given %s', async (_, given, unreached) =>
  expect(unreachedAtBase(...(await runsOf(given)))).toEqual(unreached),
);

test('a new test is not taken for its namesake in another file, which the base ran', async () => {
  const suite = (value) => `def test_exit():\n    assert run() == ${value}\n`;
  const base = { passed: ['tests.test_stop::test_exit'], failed: ['tests.test_other::test_red'] };
  const edits = { 'tests/test_stop.py': [suite(1), suite(2)], 'tests/test_end.py': ['', suite(3)] };
  const head = [...base.passed, ...base.failed, 'tests.test_end::test_exit'];
  expect(unreachedAtBase(...(await runsOf({ base, head, edits })))).toEqual([]);
});

const loop = (rows) => `for (const row of [${rows}]) test('b', () => check(row));\n`;

test.each([
  ['nothing else changes', {}, true],
  ['its file gains a test', becomes('b', 'bc'), true],
  ['one of two namesakes is deleted', becomes('bb', 'b'), false],
  ['a row of its loop is deleted', { 'a.test.js': [loop('1, 2'), loop('1')] }, false],
  ['a script changes', { 'package.json': ['{}', '{ }'] }, false],
])('a second row for a test at the base, when %s', async (_, edits, isRerun) => {
  const [runs, code] = await runsOf({ base: { passed: ['b'], failed: ['b'] }, head: ['b', 'c'], edits });
  expect(withoutReruns(runs.base, runs, code)).toEqual(results({ passed: ['b'], failed: isRerun ? [] : ['b'] }));
});

test('a namesake that the PR skips is no second row', async () => {
  const [runs, code] = await runsOf({ base: { passed: ['b', 'b'] }, head: ['b'] });
  runs.head.skipped = ['b'];
  expect(withoutReruns(runs.base, runs, code).passed).toEqual(['b', 'b']);
});

test('a Go subtest of another file is untouched, though an edited file has its title too', async () => {
  const source = (port) =>
    `package net\n\nfunc TestPort(t *testing.T) {\n\tcheck(t, join("localhost", ${port}))\n\tt.Run("empty", func(t *testing.T) {})\n}\n`;
  const ids = ['net::TestPort', 'net::TestResolve', 'net::TestResolve/empty', 'net::TestResolve/localhost'];
  const [runs] = await runsOf({ base: { passed: ids }, head: ids, edits: { 'port_test.go': [source(1), source(2)] } });
  expect(withUntouched(results({ passed: ['net::TestPort'] }), runs).passed).toEqual(ids);
  expect(withUntouched(results({ passed: ['net::TestResolve'] }), runs)).toBeUndefined();
});

test('untouched tests that the code gives other ids have to be run', async () => {
  const [runs] = await runsOf({ base: { passed: ['old::TestA', 'old::TestB'] }, head: ['new::TestA', 'new::TestB'] });
  expect(withUntouched(results({ failed: ['new::TestA'] }), runs)).toBeUndefined();
});

test("on the old code, the base's results stand in for untouched tests, and for no new one", () => {
  const base = results({ passed: ['a'], failed: ['b'] });
  const runs = { base, head: results({ passed: [...'abc'], skipped: ['for another system'] }) };
  const complete = (own) => withUntouchedAtBase(results(own), runs, (id) => id === 'c');
  expect(complete({ passed: ['c', 'emptied.test.js'], skipped: ['a', 'for another system'] })).toEqual({
    passed: ['a', 'c'],
    failed: ['b'],
    skipped: ['for another system'],
  });
  expect(complete({ skipped: ['for another system'] })).toBeUndefined();
});
