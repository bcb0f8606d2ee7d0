// What the runners make of a selection is in selection.tools.test.js.
import { expect, test } from 'vitest';
import { openRepository } from '../../src/git/repository.ts';
import { defaultPolicy } from '../../src/policy/policy.ts';
import { selectorFor } from '../../src/runners/selection.ts';
import { BASE_ENV } from '../support/process.js';
import { Project } from '../support/project.js';
import { manifest } from '../support/starters.js';

async function selectorOf(command, files, { env, ...policy } = {}) {
  const project = Project.create(files);
  const io = { cwd: project.dir, env: { ...BASE_ENV, ...env }, signal: new AbortController().signal };
  const source = { ...io, repository: await openRepository(io), commit: project.head };
  return selectorFor({ ...source, policy: { ...defaultPolicy(), command, ...policy } });
}

const stopOf = async (...given) => (await selectorOf(...given)).all({ stopEarly: true });

test("the flag to stop early is added to the user's own", async () =>
  expect(await stopOf('pytest', { 'setup.py': 'import subprocess' }, { env: { PYTEST_ADDOPTS: '-q' } })).toEqual({
    files: [],
    env: { PYTEST_ADDOPTS: '-q -x' },
  }));

test('no run stops early under `retries`', async () =>
  expect(await stopOf('pytest', {}, { retries: true })).toEqual({ files: [], env: {} }));

test.each([
  ['pytest', 'tests/test_a.py', 'def test_a(pytester): pass', 'pytest -x'],
  ['go test ./... | tee a', 'b/b_test.go', 'import "os/exec"', 'go test ./... -failfast | tee a'],
  ['mocha', 'test/a.mjs', "import 'node:child_process';", 'mocha --bail'],
  ['rspec', 'spec/a_spec.rb', '# Starts it.\nout = `rspec`', 'rspec --fail-fast'],
])('`%s` gets a flag and no variable if %s could hand that on', async (command, path, text, stopping) => {
  const selection = await stopOf(command, { [path]: text }, { env: { GOFLAGS: '-v' } });
  expect(selection.command).toBe(stopping);
  expect(JSON.stringify(selection.env)).not.toMatch(/-x|fail|bail/);
});

const IT = "it('works', () => {});\n";

test('helpers, and the test files that a kept file imports, stay', async () => {
  const selector = await selectorOf('turbo test', {
    'packages/app/package.json': JSON.stringify({ devDependencies: { vitest: '4' } }),
    'packages/app/test/asked.test.ts': `import './helper.js';\nimport '../src/other';\n${IT}`,
    'packages/app/test/helper.ts': "import '@/test/shared.test';",
    'packages/app/test/shared.test.ts': IT,
    'packages/app/test/other.ts': IT,
    'packages/app/test/__snapshots__/other.ts.snap': '',
  });
  const { files } = await selector.only([{ file: 'packages/app/test/asked.test.ts', name: '' }]);
  expect(files.map(({ path }) => path)).toEqual([
    'packages/app/test/other.ts',
    'packages/app/test/__snapshots__/other.ts.snap',
  ]);
});

test.each([
  ['an unknown runner', './run', 'a.test.js'],
  ['a test whose file is not known', 'npm test', ''],
  ['a test that runs from a build', 'npm test', 'dist/a.test.js'],
])('there is no selection for %s', async (_, command, file) => {
  const selector = await selectorOf(command, { ...manifest('jest'), 'a.test.js': IT, 'b.test.js': IT });
  expect(await selector.only([{ file, name: '' }])).toBeUndefined();
});

test('a Go package at the root runs whole when a probe cannot name its test', async () => {
  const files = { 'a.go': '', 'a_test.go': 'func TestOne() {}\nfunc TestTwo() {}\n' };
  const selector = await selectorOf('go test ./...', files, { env: { GOFLAGS: '-v' } });
  const tests = [
    { file: 'a_test.go', name: 'TestOne' },
    { file: './', name: '' },
  ];
  expect(await selector.only(tests)).toEqual({ files: [], env: { GOFLAGS: '-v -count=1 -run=^(TestOne|TestTwo)$' } });
});

test('a list of Go tests that is too long for a command line selects by package alone', async () => {
  const names = Array.from({ length: 1000 }, (_, index) => `TestNumber${index}`);
  const files = { 'a/a_test.go': names.map((name) => `func ${name}() {}\n`).join(''), 'b/b.go': '', 'b/b_test.go': '' };
  const selector = await selectorOf('go test ./...', files, { env: { GOFLAGS: '-v' } });
  expect(await selector.only(names.map((name) => ({ file: 'a/a_test.go', name })))).toEqual({
    files: [{ path: 'b/b_test.go', entry: '000000' }],
    env: { GOFLAGS: '-v -count=1' },
  });
});

test.each([
  [
    'its neighbours',
    ['b'],
    "it('a', f);\nit('b', f)\nit('c', f)",
    "false && it('a', f);\nit('b', f)\nfalse && it('c', f)",
  ],
  [
    'a whole group, and a loop of tests',
    ['y::b'],
    "describe('x', () => { it('a', f); });\ndescribe('y', () => { all.forEach((n) => it(n, f)); it('b', f); });",
    "false && describe('x', () => { it('a', f); });\ndescribe('y', () => { false && all.forEach((n) => it(n, f)); it('b', f); });",
  ],
  ['nothing, if its name is not found', ['b', 'computed'], "it('a', f);\nit('b', f);", undefined],
])('to run one test of a JavaScript file switches off %s', async (_, names, text, edited) => {
  const spelled = (code) => code?.replaceAll(', f)', ', () => {})');
  const selector = await selectorOf('jest', { 'a.test.js': spelled(text) });
  const { files } = await selector.only(names.map((name) => ({ file: 'a.test.js', name })));
  expect(files[0]?.bytes.toString()).toBe(spelled(edited));
});
