import { expect, test } from 'vitest';
import { outputsNamedIn } from '../../src/init/ignore.ts';
import { pathMatcher } from '../../src/text/glob.ts';
import { scratch, start } from '../support/process.js';
import { recipeOf } from '../support/recipe.js';
import { manifest } from '../support/starters.js';

const BIN = 'export PATH="$PWD/node_modules/.bin:$PATH"';
const MOCHA = '--reporter xunit --reporter-option output=junit.xml';
const PYTEST = '--junitxml=junit.xml --continue-on-collection-errors';
const ci = (...steps) => ({
  '.github/workflows/ci.yml': JSON.stringify({
    on: 'push',
    jobs: { test: { steps: steps.map((run) => (typeof run === 'string' ? { run } : run)) } },
  }),
});

const composer = (scripts) => ({ 'composer.json': JSON.stringify({ scripts }) });

test.each([
  [
    'a script that ends in the runner',
    manifest('xo && c8 tap test/*.js'),
    'npm test -- --reporter=tap | tee test-report.tap',
  ],
  [
    'a script that goes on after it',
    manifest('xo && ava && tsd'),
    `${BIN} && xo && ava --tap | tee test-report.tap && tsd`,
  ],
  ['a runner that is piped on', manifest('tape t.js | faucet'), `${BIN} && tape t.js | tee test-report.tap | faucet`],
  ["a name that only looks like a runner's", manifest('eslint jest tap && mocha'), `npm test -- ${MOCHA}`],
  [
    'scripts around the script',
    manifest('mocha && size', { scripts: { pretest: 'tsc', posttest: 'lint' } }),
    `${BIN} && npm run pretest && mocha ${MOCHA} && size && npm run posttest`,
  ],
  [
    'two runs, which get a report each',
    manifest('run-s test:*', { scripts: { 'test:a': 'mocha a', 'test:b': 'mocha b' } }),
    `${BIN} && npm run test:a -- ${MOCHA} && npm run test:b -- ${MOCHA.replace('junit', 'junit-2')}`,
  ],
  [
    "a committed file with the report's name",
    { ...manifest('mocha'), 'junit.xml': '' },
    `npm test -- ${MOCHA.replace('junit', 'junit-2')}`,
  ],
  [
    'workspaces',
    {
      ...manifest('npm test --workspaces', { workspaces: ['*'] }),
      'a/package.json': manifest('mocha')['package.json'],
    },
    `${BIN} && npm test --workspaces -- ${MOCHA}`,
  ],
  [
    'a Makefile',
    { Makefile: 'PY ?= python3\ntest: data\n\t@$(PY) -m pytest -q\n' },
    `PYTEST_ADDOPTS="\${PYTEST_ADDOPTS-} ${PYTEST}" make test`,
  ],
  [
    'a Makefile for Go',
    { Makefile: 'test:\n\tgo test ./...\n' },
    `GOFLAGS="\${GOFLAGS-} -json -count=1" make test | tee test-report.jsonl`,
  ],
  [
    'one with GOFLAGS of its own, which make would put in place of ours',
    { Makefile: 'GOFLAGS = -ldflags="-s -w"\ntest:\n\tgo test ./...\n' },
    'go test -json -count=1 ./... | tee test-report.jsonl',
  ],
  [
    'one that also vets, which GOFLAGS would keep from failing',
    { Makefile: 'test: vet\n\tgo test -race ./...\nvet:\n\tgo vet ./...\n' },
    'make vet && go test -json -count=1 -race ./... | tee test-report.jsonl',
  ],
  [
    'one that exports variables',
    {
      Makefile: 'export PATH := $(CURDIR)/bin:$(PATH)\nexport TAGS = "a b"# for CI\ntest:\n\tgo vet\n\tgo test ./...\n',
    },
    'export PATH="$PWD/bin:$PATH" TAGS="\\"a b\\"" && go vet && go test -json -count=1 ./... | tee test-report.jsonl',
  ],
  [
    'two targets at once',
    { Makefile: 'vet:\n\tgo vet\nunit:\n\tgo test ./...\n', ...ci('make vet unit') },
    `make vet && GOFLAGS="\${GOFLAGS-} -json -count=1" make unit | tee test-report.jsonl`,
  ],
  [
    'a Composer script that only lifts the time limit first',
    composer({ test: ['Composer\\Config::disableProcessTimeout', 'phpunit'] }),
    'composer test -- --log-junit junit.xml',
  ],
  [
    'a list of Composer commands',
    composer({ test: ['@putenv MODE=ci', '@lint', '@php vendor/bin/phpunit'], lint: 'phpcs' }),
    'export PATH="$PWD/vendor/bin:$PATH" && export MODE=ci && composer lint && php vendor/bin/phpunit --log-junit junit.xml',
  ],
  [
    'a Composer script that gives flags to another',
    composer({ test: ['@lint', '@unit --group a'], lint: 'phpcs', unit: 'phpunit' }),
    'export PATH="$PWD/vendor/bin:$PATH" && composer lint && composer unit -- --group a --log-junit junit.xml',
  ],
  [
    'a Composer script that CI gives flags',
    { ...composer({ test: 'phpunit' }), ...ci('composer test -- --testsuite unit') },
    'composer test -- --testsuite unit --log-junit junit.xml',
  ],
  [
    'a list of Composer commands that CI gives flags',
    { ...composer({ test: ['@putenv MODE=ci', '@unit'], unit: 'phpunit' }), ...ci('composer test -- --group a') },
    'export PATH="$PWD/vendor/bin:$PATH" && export MODE=ci && composer unit -- --group a --log-junit junit.xml',
  ],
  [
    'tox',
    {
      'tox.ini':
        '[testenv]\nsetenv =\n  MODE = a b\ncommands =\n  py27: old\n  pytest --basetemp={envtmpdir} {posargs:unit}\n[testenv:x]\ncommands = y',
    },
    `export PYTHONPATH=. MODE='a b' && pytest unit ${PYTEST}`,
  ],
  [
    'nox',
    {
      'noxfile.py':
        'def lint(session):\n    session.run("ruff")\ndef tests(session):\n    session.run("pytest", "-m", "not slow", *session.posargs)\n',
    },
    `export PYTHONPATH=. && pytest -m 'not slow' ${PYTEST}`,
  ],
  [
    'a build step in CI, but no other',
    {
      ...manifest('jest', { scripts: { unit: 'mocha' } }),
      ...ci('npm ci', 'sudo make build', 'npm run migrate', 'npm run build', 'npm run unit'),
    },
    `npm run build && npm run unit -- ${MOCHA}`,
  ],
  [
    'a package under src/',
    { ...ci('pip install .', 'pytest'), 'src/a/__init__.py': '' },
    `export PYTHONPATH=src && pytest ${PYTEST}`,
  ],
  [
    "a variable of CI's in the command",
    ci({ run: `pytest \${{ env.SUITE }}`, env: { SUITE: 'unit' } }),
    `export SUITE=unit && pytest unit ${PYTEST}`,
  ],
  [
    'a variable that the test step sets first',
    ci('PACKAGES=$(go list ./... | grep -v /docs)\nSTARTED=$(date)\ngotestsum --junitfile $OUT/a.xml -- $PACKAGES'),
    'PACKAGES=$(go list ./... | grep -v /docs) && GOTESTSUM_JUNITFILE=junit.xml gotestsum -- $PACKAGES',
  ],
  [
    'a variable that is made of another',
    ci(`KIND='unit'\nexport FILES="$(git ls-files "$KIND")"\npytest \${FILES}`),
    `KIND='unit' && export FILES="$(git ls-files "$KIND")" && pytest \${FILES} ${PYTEST}`,
  ],
  [
    "a build's variable, but not one that only sounds like a build",
    ci('OUT=build', 'MODE=debug\nmake build MODE=$MODE', 'pytest'),
    `MODE=debug && make build MODE=$MODE && pytest ${PYTEST}`,
  ],
  [
    "a folder that CI makes, but not one on CI's machine alone",
    ci('mkdir out', { run: 'mkdir -p "$RESULTS/unit"', env: { RESULTS: '/tmp/results' } }, 'pytest'),
    `mkdir -p out && pytest ${PYTEST}`,
  ],
  [
    'a target that ends by opening a browser',
    {
      Makefile:
        'test:\n\tgo test -coverprofile=c.out\n\tgo tool cover -html=c.out\n\tgo tool cover -html=c.out -o c.html\n',
    },
    'go test -json -count=1 -coverprofile=c.out | tee test-report.jsonl && go tool cover -html=c.out -o c.html',
  ],
  [
    'a target that installs a tool and then the project',
    { Makefile: 'test:\n\tgo install example.test/tool@v1\n\tgo install ./cmd/own\n\tgo test\n' },
    'go install ./cmd/own && go test -json -count=1 | tee test-report.jsonl',
  ],
  [
    'an install inside quotes',
    ci('sh -c "true && pip install mock" && pytest -k "a && b"'),
    `pytest -k "a && b" ${PYTEST}`,
  ],
  [
    'an Action that only runs cargo',
    ci({ uses: 'actions-rs/cargo@v1', with: { command: 'test', args: '--all-features' } }),
    'cargo test --no-fail-fast --all-features 2>&1 | tee test-report.txt',
  ],
  [
    'a wrapper that is not executable',
    { mvnw: '#!/bin/sh', ...ci('chmod +x mvnw', './mvnw verify') },
    'bash ./mvnw verify',
  ],
  [
    'a target that only sounds like a build, and one that is given a variable',
    {
      Makefile: 'build-deps:\n\tsudo apt-get install sqlite3\nunit:\n\tpytest $(FLAGS)\n',
      ...ci({ run: 'make build-deps' }, { run: 'make unit FLAGS="-m fast"', env: { UV_PYTHON: '3.14' } }),
    },
    `PYTEST_ADDOPTS="\${PYTEST_ADDOPTS-} ${PYTEST}" make unit FLAGS="-m fast"`,
  ],
  [
    'builds for other systems',
    ci('go run build.go --goos windows\nGOOS=darwin make build', 'go test ./...'),
    'go test -json -count=1 ./... | tee test-report.jsonl',
  ],
  [
    "Django's script, started by its path",
    ci({ run: 'uv run ./manage.py test', env: { DJANGO_SETTINGS_MODULE: 'shop.test' } }),
    'export DJANGO_SETTINGS_MODULE=shop.test && uv run python .github/junit_unittest.py junit.xml ./manage.py test',
  ],
  ['tests that CI lets fail', ci('pytest\npytest flaky || true'), `pytest ${PYTEST}`],
  ['a CI step that installs the runner', ci('python -m pip install pytest\npytest -x'), `pytest -x ${PYTEST}`],
  [
    'a build in a folder of its own',
    ci('mkdir build\ncd build\ncmake -DTESTS=ON ..\nmake', { run: 'ctest', 'working-directory': 'build' }),
    '(mkdir -p build && cd build && cmake -DTESTS=ON .. && make) && cd build && ctest --output-junit "$PWD/junit.xml"',
  ],
  [
    'flags for the test binary',
    ci('cargo test -q --all -- --test-threads=1'),
    'cargo test --no-fail-fast --all -- --test-threads=1 2>&1 | tee test-report.txt',
  ],
])("keeps the project's command: %s", async (_, files, command) =>
  expect((await recipeOf(files)).command).toBe(command),
);

const UNITTEST = 'uv run --frozen python .github/junit_unittest.py junit.xml -m unittest discover';
const TAPE = manifest(undefined, { devDependencies: { tape: '5' } });

test.each([
  ['tape with one file', { ...TAPE, 'test.js': '' }, 'npx tape test.js | tee test-report.tap'],
  ['tape with a folder', TAPE, "npx tape 'test/**/*.js' | tee test-report.tap"],
  [
    'bun',
    { 'a.test.ts': "import { test } from 'bun:test';" },
    'bun test --reporter=junit --reporter-outfile=junit.xml',
  ],
  [
    'Playwright',
    { 'playwright.config.ts': '', 'pnpm-lock.yaml': '' },
    'PLAYWRIGHT_JUNIT_OUTPUT_FILE=junit.xml pnpm exec playwright test --reporter=list,junit',
  ],
  ['unittest in a plain folder', { 'uv.lock': '', 'tests/test_a.py': 'import unittest' }, `${UNITTEST} -s tests`],
  [
    'unittest beside a class that only pytest runs',
    { 'uv.lock': '', 'tests/test_a.py': 'import unittest\nclass TestCart:\n    def test_a(self): pass' },
    `uv run --frozen python -m pytest ${PYTEST}`,
  ],
  ['unittest in a package', { 'uv.lock': '', 'tests/test_a.py': 'import unittest', 'tests/__init__.py': '' }, UNITTEST],
  [
    '.NET with no solution',
    { 'App/App.csproj': '', 'Api Tests/A.csproj': 'xunit', 'Web/B.fsproj': 'NUnit' },
    "dotnet test 'Api Tests/A.csproj' --logger trx && dotnet test Web/B.fsproj --logger trx",
  ],
  [
    '.NET on Microsoft.Testing.Platform',
    { 'global.json': '{"test": {"runner": "Microsoft.Testing.Platform"}}', 'A/A.csproj': 'MSTest' },
    'dotnet test --project A/A.csproj --report-trx',
  ],
  [
    '.NET on that platform through VSTest',
    { ...ci('dotnet test --logger trx -- --coverage'), 'A.csproj': '<TestingPlatformDotnetTestSupport>true' },
    'dotnet test -- --report-trx --coverage',
  ],
  [
    'xUnit.net on that platform',
    { 'A.csproj': 'xunit.v3', 'Directory.Build.props': '<TestingPlatformDotnetTestSupport>true' },
    'dotnet test -- --report-xunit-trx',
  ],
  [
    'gotestsum, when it is named',
    { 'go.mod': '' },
    'GOTESTSUM_JUNITFILE=junit.xml gotestsum -- -count=1 ./...',
    'gotestsum',
  ],
])('with no script, takes the usual command of %s', async (_, files, command, runner) =>
  expect((await recipeOf(files, runner)).command).toBe(command),
);

test.each(['-C api', '-C ./api', '-f ./ci.mk', '--directory api'])(
  'does not take `make %s test` for a target of the Makefile at the top',
  async (flags) => {
    const files = { Makefile: 'test:\n\tpytest\n', ...ci(`make ${flags} test`) };
    expect((await recipeOf(files)).source).toBe('`make test`');
  },
);

test.each([
  ['is no sideline', { on: 'pull_request', id: 'nightly-test' }, { on: 'push', id: 'main' }],
  ['runs on pull requests', { on: 'push', id: 'test' }, { on: 'pull_request', id: 'main' }],
  ['a person can run too', { on: 'push', id: 'test', run: 'pytest $RUNNER_TEMP' }, { on: 'push', id: 'main' }],
  ['is named for tests', { on: 'push', id: 'main' }, { on: 'push', id: 'test' }],
])('of two jobs that run tests, takes the one that %s', async (_, worse, better) => {
  const workflow = ({ on, id, run = 'pytest' }) => JSON.stringify({ on, jobs: { [id]: { steps: [{ run }] } } });
  const files = { '.github/workflows/a.yml': workflow(worse), '.github/workflows/b.yml': workflow(better) };
  expect((await recipeOf(files)).ci.id).toBe(better.id);
});

test.each([
  ['a runner that it does not know', { ...manifest('uvu test'), 'test/a.js': "import { test } from 'uvu';" }],
  ['plain scripts', { ...manifest('node test.js'), 'test.js': "require('assert')" }],
  ['scripts that call each other', manifest('npm run a', { scripts: { a: 'npm test' } })],
  ['test-unit', { Rakefile: 'Rake::TestTask.new', 'test/test_a.rb': "require 'test/unit'" }],
])('guesses no runner for %s', async (_, files) => expect(await recipeOf(files)).toBeUndefined());

test('names the test command that it could not see through', async () => {
  const { command, todo } = await recipeOf(manifest('turbo test', { devDependencies: { mocha: '11' } }));
  expect([command, todo]).toEqual([`npx mocha ${MOCHA}`, [expect.stringContaining('`npm test`')]]);
});

test.each([
  ['an earlier step sets', ci('echo "SUITE=unit" >> "$GITHUB_ENV"', 'pytest $SUITE'), '$SUITE'],
  ['only CI should fetch', ci('SUITE=$(curl -s localhost/suite)\npytest "$SUITE"'), '$SUITE'],
  ["is of CI's machine", ci({ run: `pytest --db "it's \${DB_URL}"`, env: { DB_URL: 'db://' } }), '$DB_URL'],
  ['only npm sets', manifest('mocha $npm_package_config_tests && size'), '$npm_package_config_tests'],
  ['has a default', ci(`pytest \${SUITE:-unit}`), undefined],
  ['every machine has', ci('pytest --rootdir $PWD'), undefined],
  ['the shell does not read', ci(`pytest -k '$a' -m "\\$b" \\$c`), undefined],
  ['came along', ci({ run: 'PART=a\npytest $SUITE/$PART', env: { SUITE: 'unit' } }), undefined],
  ['a loop sets', manifest('for f in a b; do lint $f; done && mocha && size'), undefined],
])('asks for a value only where one is lacking: a variable that %s', async (_, files, named) => {
  const { todo } = await recipeOf(files);
  expect(/Give (.*) a value/.exec(todo.join())?.[1]).toBe(named);
});

test.each(['rm -r "$OUT"/*', `rm -r \${OUT}*`, 'cd $OUT'])(
  'the command stops before `%s` unless it has a value',
  async (line) => {
    const { command } = await recipeOf(
      ci({ run: `echo started && ${line} && pytest $MORE`, env: { OUT: '/srv/out' } }),
    );
    // Only the words up to the echo are run, so that a command with no guard does no harm.
    const run = (env) => start(['bash', '-c', command.split(` && ${line}`)[0]], { cwd: scratch(), env });
    expect(await run({})).toMatchObject({ stdout: '', stderr: expect.stringContaining('OUT') });
    expect(await run({ OUT: 'out' })).toMatchObject({ code: 0, stdout: 'started\n' });
  },
);

test.each([
  ['is set in another makefile', 'include paths.mk', '$(OUT)'],
  ['is set under a condition', 'ifdef CI\n  OUT := out\nendif', '$(OUT)'],
  ['is set by a program', 'OUT != pwd', '$(OUT)'],
  ['starts a path', '', '$(OUT)/*'],
])('does not write out a target without its variable that %s', async (_, head, use) => {
  const files = { 'go.mod': '', Makefile: `${head}\ntest:\n\trm -rf ${use}\n\tgo vet\n\tgo test ./...\n` };
  expect(await recipeOf(files)).toMatchObject({ command: expect.not.stringContaining('rm '), passedOver: 'make test' });
});

test("of CI's other commands, names those that a person could run", async () => {
  const check = 'go install ./tool\nif ! tool; then\n  exit 1\nfi';
  const files = ci('V=$(date)\necho "v=$V" >> "$GITHUB_OUTPUT"', check, './seed', 'go test ./...');
  expect((await recipeOf(files)).installs).toEqual(['go install ./tool', './seed']);
});

test("runs in the folder of CI's test step, and names the later ones", async () => {
  const files = { 'api/go.mod': '', ...ci({ run: 'go test ./...', 'working-directory': './api' }, 'pytest e2e') };
  expect(await recipeOf(files)).toMatchObject({ directory: 'api', todo: [expect.stringContaining('`pytest e2e`')] });
});

test.each([
  [
    'package-lock.json',
    { 'package.json': '{"scripts": {"test": "mocha"}, "devDependencies": {"mocha": "1"}}' },
    'npm install --no-package-lock',
  ],
  ['uv.lock', { 'pyproject.toml': '', 'test_a.py': 'def test_a(): pass' }, 'uv sync'],
])('does not install from a %s that git does not have', async (lock, files, setup) =>
  expect((await recipeOf(files, undefined, {}, { [lock]: '' })).setup).toBe(setup),
);

test("collects Django's static files first where pages need their manifest", async () => {
  const files = {
    'manage.py': '',
    'uv.lock': '',
    'site/settings.py': 'BACKEND = "whitenoise.storage.CompressedManifestStaticFilesStorage"',
  };
  expect((await recipeOf(files)).command).toBe(
    'uv run --frozen python manage.py collectstatic --noinput && uv run --frozen python .github/junit_unittest.py junit.xml manage.py test',
  );
});

test.each([
  ['that CI runs', ci('tox'), `export PYTHONPATH=. && poetry run pytest -q ${PYTEST}`],
  ['that CI does not run', {}, `poetry run python -m pytest ${PYTEST}`],
])('with a package manager, and a tox.ini %s', async (_, more, command) => {
  const tox = '[testenv]\ncommands =\n  pip install -r {toxinidir}/dev.txt\n  pytest -q';
  const files = { 'poetry.lock': '', 'pyproject.toml': '', 'test_a.py': 'def test_a(): pass', 'tox.ini': tox, ...more };
  expect((await recipeOf(files)).command).toBe(command);
});

test.each(['uv', 'poetry'])(
  'with two lockfiles, installs with the manager that CI runs the tests with: %s',
  async (name) => {
    const locks = { 'poetry.lock': '', 'uv.lock': '', 'pyproject.toml': '' };
    const { setup } = await recipeOf({ ...locks, 'test_a.py': 'def test_a(): pass', ...ci(`${name} run pytest`) });
    expect(setup).toMatch(new RegExp(`^${name} `));
  },
);

test('does not install a project that tox does not', async () => {
  const files = { 'setup.py': '', 'tox.ini': '[tox]\nskipsdist=True\n[testenv]\ncommands = pytest', ...ci('tox') };
  expect((await recipeOf(files)).steps).toEqual([{ run: 'python -m pip install pytest' }]);
});

test("keeps CI's build of a package whose name sounds like settings", async () => {
  const files = { ...manifest('mocha'), ...ci('npm run build -w @shop/env', 'npm test') };
  expect((await recipeOf(files)).command).toBe(`npm run build -w @shop/env && npm test -- ${MOCHA}`);
});

test("does not ask an author for the Python of CI's matrix", async () =>
  expect((await recipeOf(ci('uv run --python=3.14 --group test pytest'))).command).toBe(
    `uv run --group test pytest ${PYTEST}`,
  ));

test("keeps CI's `npm install` from rewriting the lockfile", async () =>
  expect((await recipeOf({ ...manifest('mocha'), ...ci('npm install', 'npm test') })).steps).toEqual([
    { run: 'npm install --no-save' },
  ]));

test('ignores the coverage file that the command names', async () => {
  const files = { 'go.mod': '', Makefile: 'test:\n\tgo test -coverprofile=covered ./...\n' };
  expect((await recipeOf(files)).leaves).toContain('covered');
});

test('ignores nothing for coverage that is printed or thrown away', () =>
  expect(outputsNamedIn('pytest --cov-report=term:skip-covered; go test -coverprofile=/dev/null')).toEqual([]));

test('copies no step that only lints, or a lint error would keep the gate from running', async () => {
  const files = {
    'test_a.py': '',
    ...ci('uv sync', 'uv run ruff format --check\nuv run --frozen mypy .', 'uv run pytest'),
  };
  expect((await recipeOf(files)).steps.flatMap(({ run }) => run ?? [])).toEqual([expect.stringMatching(/^uv sync/)]);
});

test("sets nothing up with a lockfile's tool that CI does not install", async () => {
  const files = { 'pdm.lock': '', 'pyproject.toml': '', 'test_a.py': 'def test_a(): pass' };
  const setupWith = async (install) => (await recipeOf({ ...files, ...ci(install, 'pytest') })).setup;
  expect([await setupWith('pip install -r requirements.txt'), await setupWith('pdm install')]).toEqual([
    undefined,
    'pdm sync',
  ]);
});

test('does not take a linter that tox runs for tests', async () => {
  const files = { 'tox.ini': '[testenv]\ncommands = pytest', ...ci('tox -eflake8', 'tox') };
  expect((await recipeOf(files)).todo.join()).not.toContain('flake8');
});

test('installs in the workflow what tox would have', async () => {
  const files = {
    'setup.py': '',
    'tox.ini': '[testenv]\ndeps = mock>=4\nextras = web\ncommands = pytest',
    ...ci('tox -e py'),
  };
  expect((await recipeOf(files)).steps).toEqual([{ run: "python -m pip install pytest 'mock>=4' -e '.[web]'" }]);
});

test("installs in the workflow pyproject.toml's group for tests", async () => {
  const files = {
    'pyproject.toml': '[dependency-groups]\ndev = ["ruff"]\ntest = [\n  "pytest",\n]\n',
    Makefile: 'test:\n\tpytest\n',
  };
  expect((await recipeOf(files)).steps.at(-1)).toEqual({ run: 'python -m pip install pytest --group test' });
});

test.each([
  ['is committed', { 'uv.lock': '' }, 'uv run', 'uv run --frozen', 'uv sync --frozen --all-extras'],
  ['CI wants up to date', { 'uv.lock': '' }, 'uv run --locked', 'uv run --locked', 'uv sync --frozen --all-extras'],
  ['is not there', {}, 'uv run', 'uv run', undefined],
])('uv rewrites no lock file: one that %s', async (_, lock, start, kept, setup) => {
  expect(await recipeOf({ ...lock, ...ci('uv sync --all-extras', `${start} pytest`) })).toMatchObject({
    command: `${kept} pytest ${PYTEST}`,
    setup,
    steps: [{ run: setup ?? 'uv sync --all-extras' }],
  });
});

test('targets that only rewrite committed files leave the command for the workflow', async () => {
  const Makefile =
    'test: tidy fmt vet\n\tgo test\ntidy:\n\trm -f go.sum; go mod tidy\nfmt:\n\tgo fmt\nvet:\n\tgo vet\n';
  expect(await recipeOf({ Makefile, ...ci('make test') })).toMatchObject({
    command: 'make vet && go test -json -count=1 | tee test-report.jsonl',
    beforeGate: ['make tidy', 'make fmt'],
  });
});

test.each([
  ['pytest --cov=. --cov-report=xml', false],
  ['cargo test --no-run', false],
  ['mvn clean test-compile -B', false],
  ['./scripts/e2e.sh down', false],
  ['pytest -m slow', true],
  ['SLOW=1 pytest', true],
])('beside `pytest -v`, whether `%s` is named as other tests is %s', async (other, isNamed) => {
  expect((await recipeOf({ ...ci('pytest -v', other), 'scripts/e2e.sh': 'npx playwright test' })).otherTests).toEqual(
    isNamed ? [other] : [],
  );
});

test('a Rust toolchain that another job chooses gives way to the stable one', async () => {
  const step = { uses: 'dtolnay/rust-toolchain@master', with: { toolchain: `\${{ needs.meta.outputs.msrv }}` } };
  expect(await recipeOf(ci(step, 'cargo test'))).toMatchObject({
    steps: [{ with: { toolchain: 'stable' } }],
    todo: [],
  });
});

test('installs after a switch of commit as CI does', async () => {
  const files = { ...manifest('mocha'), ...ci('npm install --global npm', 'npm ci --legacy-peer-deps', 'npm test') };
  expect((await recipeOf(files)).setup).toBe('npm ci --legacy-peer-deps');
});

test.each([
  ['with no install script', {}, true],
  ['whose script only adds git hooks', { 'web/package.json': '{"scripts": {"prepare": "husky"}}' }, true],
  ['whose script builds', { 'web/package.json': '{"scripts": {"prepare": "husky && tsc"}}' }, false],
  ['that generates a database client', { 'prisma/schema.prisma': '' }, false],
])('`npm ci` %s is spared only if it reads no source', async (_, files, isSpared) => {
  const { setup, setupInputs } = await recipeOf({ ...manifest('mocha'), 'package-lock.json': '{}', ...files });
  expect([setup, setupInputs?.includes('**/package-lock.json') ?? false]).toEqual(['npm ci', isSpared]);
});

test("leaves Maven's documents out of CI's command", async () => {
  expect((await recipeOf(ci('mvn verify javadoc:jar source:jar -B'))).command).toBe('mvn verify -B');
});

test("Gradle's reports are found under a shortened name too", async () => {
  const { reports } = await recipeOf({ 'build.gradle': '' });
  const paths = ['TEST-a.xml', '__TEST-b.xml'].map((name) => `build/test-results/test/${name}`);
  expect(paths.filter(pathMatcher(reports))).toEqual(paths);
});

test.each([
  ['Node', manifest('mocha'), { 'package-manager-cache': false }],
  ['Go', { 'go.mod': '' }, { cache: false }],
  ['Java', { 'pom.xml': '' }, expect.not.objectContaining({ cache: expect.anything() })],
])('the step that sets up %s restores no cache, which a PR could have written', async (_, files, inputs) => {
  expect((await recipeOf(files)).steps[0]).toMatchObject({ with: inputs });
});

test.each([
  ['mocha --bail', '--bail'],
  ['jest --bail=2', '--bail'],
  ['pytest -xq', '-x'],
  ['pytest -vx', '-x'],
  ['go test -failfast ./...', '-failfast'],
  ['jest --bail=0', undefined],
  ['jest --bail=false', undefined],
  ['go test -failfast=false ./...', undefined],
  ['pytest -rx', undefined],
  ['go test -x ./...', undefined],
  ['pytest', '-x', { 'pyproject.toml': '[tool.pytest.ini_options]\naddopts = ["-q", "-x"]\n' }],
  ['jest', 'bail', { 'jest.config.js': 'module.exports = { bail: 1 };\n' }],
])('for the test script `%s`, the flag that is to be taken out is %s', async (script, flag, settings = {}) => {
  const { todo } = await recipeOf({ ...manifest(script), ...settings });
  expect(/Take `(.*?)` out/.exec(todo.join())?.[1]).toBe(flag);
});

test('says which reporter to install', async () => {
  expect((await recipeOf({ Gemfile: "gem 'rspec'" })).todo.join()).toContain('rspec_junit_formatter');
});
