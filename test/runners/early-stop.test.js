// What the runners make of these variables is in early-stop.tools.test.js.
import { expect, test } from 'vitest';
import { openRepository } from '../../src/git/repository.ts';
import { earlyStopFor, focusOnlyStops } from '../../src/runners/early-stop.ts';
import { BASE_ENV } from '../support/process.js';
import { Project } from '../support/project.js';

async function stopFor(file, files, { env, retries } = {}) {
  const project = Project.create({ [file]: '', ...files });
  const io = { cwd: project.dir, env: { ...BASE_ENV, ...env }, signal: new AbortController().signal };
  return earlyStopFor({ ...io, repository: await openRepository(io), policy: { retries } }, project.head, [file]);
}

test("the flag is added to the user's own, for the language that is broken", async () =>
  expect(await stopFor('a.py', { 'setup.py': 'import subprocess' }, { env: { PYTEST_ADDOPTS: '-q' } })).toEqual({
    PYTEST_ADDOPTS: '-q -x',
  }));

test('no run stops early under `retries`', async () =>
  expect(await stopFor('a.py', {}, { retries: true })).toBeUndefined());

test.each([
  ['a.py', 'tests/test_a.py', 'import subprocess'],
  ['a.py', 'tests/test_a.py', 'def test_a(pytester): pass'],
  ['a.go', 'b/b_test.go', 'import "os/exec"'],
  ['a.ts', 'test/a.mjs', "import 'node:child_process';"],
  ['a.rb', 'spec/a_spec.rb', '# Starts it.\nout = `rspec`'],
])('no run on %s stops early if %s could hand that on: %s', async (file, path, text) =>
  expect(await stopFor(file, { [path]: text })).toBeUndefined(),
);

test.each([
  ['pytest tests -x --junitxml=a.xml', 'pytest tests --junitxml=a.xml', true],
  ['mocha --bail', 'mocha', true],
  ['pytest -x tests/quick', 'pytest tests', false],
  ['gradle -x lint test', 'gradle lint test', false],
])('`%s` is `%s` with an early stop: %s', (focus, command, isSo) =>
  expect(focusOnlyStops({ command, mutation: { focus } })).toBe(isSo),
);
