// Each kind of file that `ci-weakened` reads. The runners' commands are in test/runners/every-runner.test.js.
import { expect, test } from 'vitest';
import { parseFiles } from '../../src/changes/read.ts';
import { findWeakenedCi } from '../../src/patterns/suspects.ts';

const PYTEST = '[tool.pytest.ini_options]\n';

// What is found and on which line, the file, and its text with the edit marked.
test.each([
  ['tests-deselected 3', 'pyproject.toml', `${PYTEST}minversion = "7"\naddopts = """-q«\n-k fast»"""`],
  ['tests-deselected 2', 'pyproject.toml', `${PYTEST}norecursedirs = [\n  ".git",«\n  "tax", # slow»\n]`],
  [
    'tests-deselected 2',
    'pyproject.toml',
    '[tool.tox.env_run_base]\ncommands = [["pytest", «"-k", "fast", »{ replace = "posargs" }]]',
  ],
  ['threshold-lowered 2', 'pyproject.toml', '[tool.coverage]\nreport = { fail_under = 9«e-1» }'],
  ['', 'pyproject.toml', `${PYTEST}«addopts = "-k fast»`],
  ['failure-ignored 4', 'tox.ini', '[testenv]\ncommands =\n  ruff\n  «- »{envpython} -m pytest {posargs}'],
  ['failure-ignored 3', 'Makefile', 'PY = python3\ntest:\n\t@«-»$(PY) -m pytest'],
  ['failure-ignored 2', 'Makefile', 'test:\n\t./gradlew check« || true»'],
  ['tests-deselected 1', 'web/.mocharc.yml', '«grep: tax\n»spec: test'],
  ['tests-deselected 1', 'test.sh', './gradlew test« -x test»'],
  ['failure-ignored 2', 'test.sh', 'cd api\nout=$(make && pytest 2>&1 | tee log« || true»)'],
  ['', 'test.sh', 'cat <<END\npytest« || true»\nEND\n'],
  ['', 'test.sh', 'pytest« --ignore tests/benchmarks»'],
  ['tests-deselected 1', 'test.sh', 'pytest« --ignore tests/tax»'],
  ['', 'test.sh', `pytest« -k "\${{ matrix.part }}"»`],
])('%#: "%s" in %s', async (expected, path, text) => {
  const [before, after] = [text.replace(/«[^»]*»/, ''), text.replace(/[«»]/g, '')].map((each) => Buffer.from(each));
  const found = await findWeakenedCi(await parseFiles([{ path, before, after }]));
  expect(found.map(({ pattern, line }) => `${pattern} ${line}`).join()).toBe(expected);
});

test.each([
  ['ci.yml', ['test-step-lost']],
  ['codeql.yml', []],
])('deleting %s, which runs the tests, gives %j', async (name, patterns) => {
  const before = Buffer.from('jobs:\n  a:\n    steps:\n      - run: npm test\n');
  const found = await findWeakenedCi(await parseFiles([{ path: `.github/workflows/${name}`, before }]));
  expect(found.map(({ pattern }) => pattern)).toEqual(patterns);
});

test('a long command is not cut in the middle of a character', async () => {
  const command = `pytest ${'a'.repeat(71)}😀 tests`;
  const [before, after] = [command, `${command} || true`].map((each) => Buffer.from(each));
  const [{ seen }] = await findWeakenedCi(await parseFiles([{ path: 'test.sh', before, after }]));
  expect(seen).toBe(`pytest ${'a'.repeat(71)}… may now fail: || true`);
});

const TEST_FILES = [
  ...['tests/unit/test_cart.py', 'tests/test_tax.py', 'tests/conftest.py', 'test/cart.test.js', 'test/tax.test.js'],
  ...['e2e/shop.spec.js', 'cart/a_test.go', 'tax/a_test.go'],
];
const scripts = (test, more) => JSON.stringify({ scripts: { test, ...more } });
const testpaths = (path) => `${PYTEST}testpaths = ["${path}"]`;
const include = (glob) => `export default { test: { include: ['${glob}'] } };`;

test.each([
  ['tests/test_tax.py', 'pyproject.toml', PYTEST, testpaths('tests/unit')],
  ['tests/test_tax.py', 'pyproject.toml', testpaths('tests'), testpaths('tests/unit')],
  ['tests/test_tax.py', 'pytest.ini', '[pytest]', '[pytest]\npython_files = test_c*.py'],
  ['tests/test_tax.py', 'pytest.ini', '[pytest]', '[pytest]\naddopts = -q tests/unit'],
  ['', 'pyproject.toml', PYTEST, testpaths('tests')],
  ['', 'pyproject.toml', testpaths('tests/unit'), testpaths('tests')],
  ['test/tax.test.js', 'package.json', scripts('node --test'), scripts('node --test test/cart.test.js')],
  ['test/tax.test.js', 'package.json', scripts('mocha test/*.js'), scripts('mocha "test/c*.js"')],
  ['test/tax.test.js', 'package.json', scripts('vitest run'), scripts('vitest run cart')],
  ['', 'package.json', scripts('mocha test'), scripts('mocha test/cart*', { 'test:tax': 'mocha test/tax*' })],
  ['', 'package.json', scripts('jest'), scripts('jest', { 'test:tax': 'jest test/tax.test.js' })],
  ['test/tax.test.js', 'vitest.config.js', include('**/*.test.js'), include('test/cart.*')],
  ['', 'vitest.config.js', '', include('test/**/*.test.js')],
  ['tax/a_test.go', 'Makefile', 'test:\n\tgo test ./...', 'test:\n\tgo test ./cart/...'],
])('%#: "%s" is left out by %s', async (hidden, path, ...texts) => {
  const [before, after] = texts.map((each) => Buffer.from(each));
  const found = await findWeakenedCi(await parseFiles([{ path, before, after }]), TEST_FILES);
  expect(found.map(({ seen }) => seen.split(' now leaves out ')[1]).join()).toBe(hidden);
});
