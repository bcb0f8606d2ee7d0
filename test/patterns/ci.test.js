// Each kind of file that `ci-weakened` reads. The runners' commands are in test/runners/every-runner.test.js.
import { expect, test } from 'vitest';
import { parseFiles } from '../../src/changes/read.ts';
import { findWeakenedCi } from '../../src/patterns/suspects.ts';

const PYTEST = '[tool.pytest.ini_options]\n';

// What is found and on which line, the file, and its text with the edit marked.
test.each([
  ['tests-deselected 3', 'pyproject.toml', `${PYTEST}minversion = "7"\naddopts = """-q«\n-k fast»"""`],
  ['tests-deselected 2', 'pyproject.toml', `${PYTEST}norecursedirs = [\n  ".git",«\n  "tax", # slow»\n]`],
  ['threshold-lowered 2', 'pyproject.toml', '[tool.coverage]\nreport = { fail_under = 9«e-1» }'],
  ['', 'pyproject.toml', `${PYTEST}«addopts = "-k fast»`],
  ['failure-ignored 4', 'tox.ini', '[testenv]\ncommands =\n  ruff\n  «- »{envpython} -m pytest {posargs}'],
  ['failure-ignored 3', 'Makefile', 'PY = python3\ntest:\n\t@«-»$(PY) -m pytest'],
  ['failure-ignored 2', 'Makefile', 'test:\n\t./gradlew check« || true»'],
  ['tests-deselected 1', 'web/.mocharc.yml', '«grep: tax\n»spec: test'],
  ['tests-deselected 1', 'test.sh', './gradlew test« -x test»'],
  ['failure-ignored 2', 'test.sh', 'cd api\nout=$(make && pytest 2>&1 | tee log« || true»)'],
  ['', 'test.sh', 'cat <<END\npytest« || true»\nEND\n'],
  ['', 'test.sh', `pytest« -k "\${{ matrix.part }}"»`],
])('%#: "%s" in %s', async (expected, path, text) => {
  const [before, after] = [text.replace(/«[^»]*»/, ''), text.replace(/[«»]/g, '')].map((each) => Buffer.from(each));
  const found = await findWeakenedCi(await parseFiles([{ path, before, after }]));
  expect(found.map(({ pattern, line }) => `${pattern} ${line}`).join()).toBe(expected);
});

test('a long command is not cut in the middle of a character', async () => {
  const command = `pytest ${'a'.repeat(71)}😀 tests`;
  const [before, after] = [command, `${command} || true`].map((each) => Buffer.from(each));
  const [{ seen }] = await findWeakenedCi(await parseFiles([{ path: 'test.sh', before, after }]));
  expect(seen).toBe(`pytest ${'a'.repeat(71)}… may now fail: || true`);
});
