import { expect, test } from 'vitest';
import { recipeOf } from '../support/recipe.js';

const VITEST = '--run --reporter=default --reporter=junit --outputFile.junit=junit.xml';
const JEST = '--watchAll=false --json --outputFile=test-report.json';
const PYTEST = '--junitxml=junit.xml --continue-on-collection-errors';
const GO = 'go test -json -count=1 ./... | tee test-report.jsonl';
const BIN = 'export PATH="$PWD/node_modules/.bin:$PATH"';
const FILTERS = '--filter=test --filter=@shop/*';

const json = (path, value) => ({ [path]: JSON.stringify(value) });
const jsPackage = (folder, test, more) => ({
  ...json(`${folder}/package.json`, { name: `@shop/${folder.split('/').at(-1)}`, scripts: { test }, ...more }),
  [`${folder}/a.test.js`]: "test('adds', () => {});",
});
const pyPackage = (folder) => ({ [`${folder}/pyproject.toml`]: '', [`${folder}/test_a.py`]: 'def test_a(): pass' });
const goModule = (folder) => ({ [`${folder}/go.mod`]: '', [`${folder}/a_test.go`]: 'func TestA(t *testing.T) {}' });
const workspace = (test, [a, b] = ['vitest', 'vitest run']) => ({
  ...json('package.json', { scripts: { test } }),
  'pnpm-workspace.yaml': 'packages: [packages/*]',
  'pnpm-lock.yaml': '',
  ...jsPackage('packages/a', a),
  ...jsPackage('packages/b', b),
});
const TURBO = json('turbo.json', { tasks: { test: { dependsOn: ['^build'] } } });
const ci = (jobs) => json('.github/workflows/ci.yml', { on: 'pull_request', jobs });
const steps = (...runs) => ({ steps: runs.map((run) => ({ run })) });
const inTurn = (...parts) => ['status=0', ...parts.map((part) => `( ${part} ) || status=1`), 'exit $status'].join('\n');

test.each([
  ['turbo', { ...workspace('turbo test'), ...TURBO }, `${BIN} && turbo test --continue -- ${VITEST}`],
  [
    'turbo with comments in its settings, and no script',
    { ...workspace(undefined), 'turbo.jsonc': '// Tasks\n{ "tasks": { "test": {} } }' },
    `pnpm exec turbo run test --continue -- ${VITEST}`,
  ],
  [
    'turbo, where CI tests only what is affected and a script has `--run`',
    { ...workspace(undefined, ['vitest --run', 'vitest']), ...ci({ test: steps('npx turbo run test --affected') }) },
    `npx turbo run test --continue -- ${VITEST.replace('--run ', '')}`,
  ],
  [
    'turbo with two runners, after the builds that it would make',
    { ...workspace('turbo test', ['vitest', 'jest']), ...TURBO },
    `${BIN} && turbo run build '--filter=@shop/a^...' '--filter=@shop/b^...' && (cd packages/a && pnpm run test ${VITEST}) && (cd packages/b && pnpm run test ${JEST})`,
  ],
  [
    'turbo with other tasks, which take no flags',
    { ...workspace('turbo run lint test --output-logs new-only build --filter test --filter @shop/*'), ...TURBO },
    `${BIN} && turbo run test --output-logs new-only ${FILTERS} --continue -- ${VITEST} && turbo run lint --output-logs new-only build ${FILTERS}`,
  ],
  [
    'nx with other targets, of which some are not in the files',
    { ...workspace('nx affected -t lint test test:docs -p a b --parallel 3'), 'nx.json': '{}' },
    `${BIN} && NX_NO_CLOUD=true nx run-many -t test -p=a,b --parallel 3 ${VITEST} && nx run-many -t lint,test:docs -p=a,b --parallel 3`,
  ],
  [
    'nx for one project, and the other by itself',
    { ...workspace('nx run @shop/a:test'), 'nx.json': '{}' },
    inTurn(`${BIN} && NX_NO_CLOUD=true nx run @shop/a:test ${VITEST}`, `cd packages/b && pnpm test ${VITEST}`),
  ],
  [
    'pnpm, where CI tests what has changed in one scope',
    { ...workspace(undefined), ...ci({ test: steps('pnpm --filter "@shop/*[main]" test') }) },
    `pnpm --no-bail --filter="@shop/*" test ${VITEST}`,
  ],
  [
    'lerna, where CI tests only what has changed',
    workspace('lerna run test --since main --stream'),
    `${BIN} && lerna run test --stream --no-bail -- ${VITEST}`,
  ],
  [
    'pnpm, where CI tests only what has changed',
    { ...workspace(undefined), ...ci({ test: steps('pnpm --filter "...[main]" test') }) },
    `pnpm --no-bail --recursive test ${VITEST}`,
  ],
  [
    "a workspace in which one package has a committed file with the report's name",
    { ...workspace('pnpm -r test'), 'packages/b/junit.xml': '' },
    `${BIN} && (cd packages/a && pnpm run test ${VITEST}) && (cd packages/b && pnpm run test ${VITEST.replace('junit.xml', 'junit-2.xml')})`,
  ],
  ['pnpm with no script at the root', workspace(undefined), `pnpm --no-bail -r run test ${VITEST}`],
  [
    'pnpm with no script at the root and two runners',
    workspace(undefined, ['vitest', 'jest']),
    inTurn(`cd packages/a && pnpm test ${VITEST}`, `cd packages/b && pnpm test ${JEST}`),
  ],
  [
    'a package that another loads as a build',
    {
      ...workspace(undefined),
      ...jsPackage('packages/a', 'vitest', { dependencies: { core: 'workspace:*' } }),
      ...json('packages/core/package.json', { name: 'core', main: 'dist/index.js', scripts: { build: 'tsc' } }),
    },
    `(cd packages/core && pnpm run build) && pnpm --no-bail -r run test ${VITEST}`,
  ],
  [
    'yarn',
    {
      ...json('package.json', { workspaces: ['a', 'b'], scripts: { test: 'yarn workspaces foreach -Ap run test' } }),
      'yarn.lock': '',
      ...jsPackage('a', 'jest'),
      ...jsPackage('b', 'jest'),
    },
    `${BIN} && yarn workspaces foreach -Ap run test ${JEST}`,
  ],
  [
    'nx',
    {
      'nx.json': '{}',
      ...json('apps/a/project.json', { targets: { test: { executor: '@nx/jest:jest' } } }),
      'apps/a/a.spec.ts': "it('adds', () => {});",
      ...ci({ test: steps('npx nx affected -t test --base=main') }),
    },
    `NX_NO_CLOUD=true npx nx run-many -t test ${JEST.replace('test-report', '{projectRoot}/$&')}`,
  ],
  [
    "nx with the packages' own scripts, which run in their own folders",
    { ...workspace(undefined, ['jest', 'jest']), 'nx.json': '{}' },
    `NX_NO_CLOUD=true pnpm exec nx run-many -t test ${JEST}`,
  ],
  [
    'uv',
    { 'uv.lock': '', 'pyproject.toml': '[tool.uv.workspace]', ...pyPackage('api'), ...pyPackage('core') },
    inTurn(...['api', 'core'].map((name) => `cd ${name} && uv run --frozen python -m pytest ${PYTEST}`)),
  ],
  ['Go modules, one inside the other', { ...goModule('.'), ...goModule('sdk') }, inTurn(GO, `cd sdk && ${GO}`)],
  [
    'a matrix with a leg for each module',
    {
      ...goModule('a'),
      ...goModule('b'),
      ...ci({ test: { strategy: { matrix: { in: ['a', 'b'] } }, ...steps(`cd \${{ matrix.in }}\ngo test ./...`) } }),
    },
    inTurn(`cd a && ${GO}`, `cd b && ${GO}`),
  ],
  [
    'a Cargo workspace',
    { 'Cargo.toml': '', 'a/Cargo.toml': '', 'a/src/lib.rs': '#[test]\nfn adds() {}' },
    'cargo test --no-fail-fast --workspace 2>&1 | tee test-report.txt',
  ],
  [
    'a Maven backend beside a frontend',
    { 'api/pom.xml': '', 'api/core/pom.xml': '', 'api/core/src/test/A.java': '@Test', ...jsPackage('web', 'jest') },
    inTurn('cd api && mvn --batch-mode --fail-at-end test', `cd web && npm test -- ${JEST}`),
  ],
  [
    'Django in a folder, with a virtual environment above it',
    { '.venv/pyvenv.cfg': 'home', 'site/manage.py': '', 'site/shop/tests.py': '    def test_a(self): pass' },
    'export PATH="$PWD/../.venv/bin:$PATH" && python ../.github/junit_unittest.py junit.xml manage.py test',
  ],
])('covers %s', async (_, files, command) => {
  const tidy = Object.fromEntries(Object.entries(files).map(([path, text]) => [path.replace(/^\.\//, ''), text]));
  expect(await recipeOf(tidy)).toMatchObject({ command, notRun: undefined });
});

test("apps side by side get each job's steps in its own folder, and settings from their examples", async () => {
  const job = (folder) => ({
    defaults: { run: { 'working-directory': folder } },
    ...steps('mv .env.example .env', 'yarn install', 'yarn test'),
  });
  const app = (folder) => ({ ...jsPackage(folder, 'vitest'), [`${folder}/yarn.lock`]: '' });
  const recipe = await recipeOf({ ...app('a'), ...app('b'), ...ci({ a: job('a'), b: job('b') }) });
  expect(recipe).toMatchObject({
    command: inTurn(
      ...['a', 'b'].map((name) => `cd ${name} && (test -e .env || cp .env.example .env) && yarn test ${VITEST}`),
    ),
    reports: ['a/junit.xml', 'b/junit.xml'],
    setup: '(cd a && yarn install --frozen-lockfile) && (cd b && yarn install --frozen-lockfile)',
    settings: { defaults: undefined },
    steps: ['a', 'b'].flatMap((folder) =>
      ['cp .env.example .env', 'yarn install'].map((run) => ({ run, 'working-directory': folder })),
    ),
  });
});

test.each([
  ['an example', { ...goModule('a'), ...goModule('examples/b') }, 'examples/'],
  ['browser tests', { ...goModule('api'), ...jsPackage('web', 'playwright test') }, 'web/'],
  [
    'a frontend that is not installed',
    { ...goModule('api'), ...jsPackage('web', 'jest', { devDependencies: { jest: '30' } }) },
    'web/',
  ],
  ['a runner that is not known', { ...goModule('api'), ...jsPackage('web', 'ng test') }, 'web/'],
  [
    'a package that CI neither installs nor tests',
    { ...goModule('api'), ...jsPackage('web', 'jest'), ...ci({ test: steps('cd api && go test ./...') }) },
    'web/',
  ],
])('names what it leaves out: %s', async (_, files, place) =>
  expect((await recipeOf(files)).notRun).toContain(`in ${place} (1 file)`),
);

test('a target that loops over the modules runs each of them once', async () => {
  const Makefile = 'DIRS = . exp\ntest:\n\t@$(foreach dir,$(DIRS),(cd $(dir) && go test ./...) &&) true\n';
  const { command } = await recipeOf({ Makefile, 'go.mod': '', 'a_test.go': 'func TestA(', ...goModule('exp') });
  expect(command).toBe(`GOFLAGS="\${GOFLAGS-} -json -count=1" make test | tee test-report.jsonl`);
});

test('an import path takes in every module of a Go workspace', async () => {
  const job = steps('go test example.com/shop...');
  const files = { 'go.work': '', 'go.mod': '', 'a_test.go': 'func TestA(', ...goModule('b'), ...ci({ test: job }) };
  expect(await recipeOf(files)).toMatchObject({ parts: [{}], leftOut: [] });
});

test("Maven's test phase is no other tests than those of verify", async () => {
  const jobs = { test: steps('mvn -B -ntp clean verify'), coverage: steps('mvn -B -q test') };
  const { command, todo } = await recipeOf({ 'pom.xml': '<project/>', ...ci(jobs) });
  expect([command.includes('verify'), todo]).toEqual([true, []]);
});

test("a module that CI does not test keeps CI's version of Go", async () => {
  const setUp = { uses: 'actions/setup-go@v5', with: { 'go-version': '1.26' } };
  const job = { steps: [setUp, { run: 'cd a && go test $RUNNER_TEMP' }] };
  const recipe = await recipeOf({ 'go.mod': '', 'a_test.go': 'func TestA(', ...goModule('b'), ...ci({ test: job }) });
  expect([recipe.parts.length, recipe.steps]).toEqual([2, [setUp]]);
});

test.each([
  ['may fail', 'ci.yml', { 'continue-on-error': true }, '--second'],
  ['is in a workflow for releases that PRs run too', 'release.yml', {}, '--first'],
  ['is in a nightly workflow', 'nightly.yml', {}, '--second'],
])('of two jobs, where the first %s, takes the everyday one', async (_, name, more, flag) => {
  const workflow = (file, jobs) => json(`.github/workflows/${file}`, { on: 'pull_request', jobs });
  const { command } = await recipeOf({
    'test_a.py': 'def test_a(): pass',
    ...workflow(name, { test: { ...steps('pytest --first'), ...more } }),
    ...workflow('other.yml', { check: steps('pytest --second') }),
  });
  expect(command).toContain(flag);
});

test('names the tests that CI starts in a way that it cannot read', async () => {
  const files = { ...goModule('api'), ...ci({ test: steps('mkdir test', 'docker compose run web pytest') }) };
  expect((await recipeOf(files)).todo).toEqual([expect.stringContaining('also runs `docker compose run web pytest`.')]);
});

test.skipIf(process.platform === 'win32').each([
  [
    'has pixi, takes the task as CI runs it',
    'true',
    `PYTEST_ADDOPTS="\${PYTEST_ADDOPTS-} ${PYTEST}" pixi run -e full check`,
  ],
  ['lacks pixi, names the task', 'false', 'also runs `pixi run -e full check`'],
])('on a machine that %s', async (_, pixi, expected) => {
  const files = {
    'pyproject.toml': '[tool.pixi.feature.test.tasks]\ncheck = "pytest --doctest-modules"',
    'test_a.py': 'def test_a(): pass',
    ...ci({ test: steps('pixi run -e full check') }),
  };
  const { command, todo } = await recipeOf(files, undefined, { 'BASH_FUNC_pixi%%': `() { ${pixi}; }` });
  expect([command, ...todo].join()).toContain(expected);
});
