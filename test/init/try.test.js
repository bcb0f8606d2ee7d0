import { symlinkSync, truncateSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { WINDOWS } from '../support/process.js';
import { COPY, canned, junit, POLICY, Project } from '../support/project.js';
import { manifest, NODE_PROJECT } from '../support/starters.js';

const withCommand = (command, files) => Project.create({ ...canned(`command: ${command}`), ...files });

test('a hand-written policy is kept and tried, and gets its workflow', async () => {
  const project = Project.create(canned('name: api\nsetup: ./install'));
  const policy = project.read(POLICY);
  const { code, stdout } = await project.cli(['init']);
  expect([code, project.read(POLICY)]).toEqual([0, policy]);
  expect(stdout).toMatch(/found 3 tests: 2 passed, 1 skipped.*Commit these files/s);
  expect(parse(project.read('.github/workflows/receipt.yml')).jobs.receipt.steps).toMatchObject([
    {},
    { run: './install' },
    { id: 'gate' },
    { with: { path: '.receipt-api' } },
  ]);
});

test("shows the command's output only if it fails, and only names the patch for CI's own job", async () => {
  const ci = { '.github/workflows/ci.yml': `on: pull_request\njobs:\n  test:\n    steps:\n    - run: bash test.sh\n` };
  const project = withCommand('bash test.sh', { ...ci, 'test.sh': `echo chatter; ${COPY}` });
  const good = await project.cli(['init']);
  expect(good.stdout).toContain('`receipt-check init --no-try` prints a patch');
  expect(good.stdout + good.stderr).not.toMatch(/chatter|--- a\//);
  expect((await project.write({ 'test.sh': 'echo chatter; exit 1' }).cli(['init'])).stderr).toContain('chatter');
});

test('what appears during the run is named, and never ignored', async () => {
  const project = withCommand(`${COPY}; mkdir -p __snapshots__/deep; touch __snapshots__/deep/a notes/new`);
  const { stdout } = await project.write({ 'notes/mine': '' }).cli(['init']);
  expect(project.read('.gitignore')).toBe('junit.xml\n');
  expect(stdout).toContain('__snapshots__/, notes/new appeared during the run');
});

test('a log with the time in its name is ignored by a pattern, and any other new file keeps the policy from being ready', async () => {
  const project = withCommand(`${COPY}; touch run-$(date +%s)$RANDOM.log`);
  expect((await project.cli(['init'])).stdout).toContain('Commit these files');
  expect(await project.commit().run()).toMatchObject({ code: 0, codes: [] });
  const { stdout } = await withCommand(`${COPY}; touch run-$RANDOM.dat`).cli(['init']);
  expect(stdout).toMatch(/not ready\.\n +run-\d+\.dat appeared/);
});

test('tests that load an ignored build get that build, so the gate passes in another clone', async () => {
  const project = Project.create({
    ...manifest('node --test', { scripts: { build: 'mkdir -p dist && cp sum.mjs dist' }, devDependencies: {} }),
    '.gitignore': 'dist\n',
    'sum.mjs': 'export {};\n',
    'test/a.mjs': `import '../dist/sum.mjs';\n${NODE_PROJECT['sum.test.mjs']}`,
  });
  await project.write({ 'dist/sum.mjs': '' }).cli(['init', '--no-try']);
  expect(await Project.cloneOf(project.commit().dir).run()).toMatchObject({ code: 0, tests: { passed: 1 } });
});

test('committed output is ignored, even a build that comes out the same today', async () => {
  const build = 'cp sum.mjs dist/sum.mjs && date +%N > data/app.db';
  const project = Project.create({
    ...NODE_PROJECT,
    ...manifest(`${build} && node --test`, { devDependencies: {} }),
    'sum.mjs': 'export {};\n',
    'dist/sum.mjs': 'export {};\n',
    'data/app.db': '',
    'vendor/kept.txt': '',
  });
  project.write({ '.gitignore': 'dist/\nvendor/\n' }).commit();
  expect((await project.cli(['init'])).stdout).toContain('Commit these files');
  expect(parse(project.read(POLICY)).ignore).toEqual(['data/app.db', 'dist/']);
  project.write({ 'sum.mjs': 'export const a = 1;\n' });
  expect(await project.commit().run()).toMatchObject({ code: 0, codes: [] });
});

test('every app runs though one has failed, and a test that another app has too is missed when it goes', async () => {
  const app = (name, text) => ({ [`${name}/package.json`]: '{}', [`${name}/a.test.mjs`]: text });
  const adds = NODE_PROJECT['sum.test.mjs'];
  const both = `${adds}test('takes', () => {});\n`;
  const project = Project.create({ ...app('api', both), ...app('web', both) });
  await project.cli(['init', '--no-try']);
  project.commit().branch(app('api', `${adds}test('fails', () => { throw 1; });\n`));
  expect(await project.run()).toMatchObject({ code: 1, tests: { passed: 3, failed: 1 } });
  expect((await project.write(app('api', adds)).commit().run('--base', 'main')).codes.join()).toContain(
    'tests-removed',
  );
});

test("names the test files that the runner's own settings leave out", async () => {
  const slow = NODE_PROJECT['sum.test.mjs'].replace('adds', 'waits');
  const project = Project.create({ ...manifest('node --test *.test.mjs'), ...NODE_PROJECT, 'slow/a.test.mjs': slow });
  expect((await project.cli(['init'])).stdout).toContain('leave out the tests in slow/ (1 file)');
});

test('does not miss tests that ran under a title, or that are for another system', async () => {
  const project = Project.create({
    ...canned(),
    'src/test/CartTests.java': '@DisplayName("shop")\nclass CartTests {\n@Test void a() {} }',
    'sink_windows_test.go': 'func TestSink(',
    'pipe_test.go': '//go:build darwin\nfunc TestPipe(',
    'slow_test.go': 'func TestSlow(',
  });
  expect((await project.cli(['init'])).stdout).toContain('leave out the tests in slow_test.go (1 file)');
});

test.skipIf(WINDOWS)('puts back ignored files, those behind a link and those of a repository inside', async () => {
  const mine = { '.env': 'KEY=mine\n', 'data/dev.sqlite': 'rows', '../shared.env': 'ours', 'inner/draft': 'new' };
  const command = `${COPY}; rm -r data; for f in .env linked.env inner/draft; do echo made > $f; done`;
  const project = withCommand(command, { '.gitignore': '*.env\ndata/\n' }).write(mine);
  project.git('init', 'inner');
  symlinkSync('../shared.env', project.path('linked.env'));
  const { stderr } = await project.cli(['init']);
  expect(Object.keys(mine).map((path) => project.read(path))).toEqual(Object.values(mine));
  expect(stderr).toMatch(/\.env.* changed during the run/);
});

test('puts an ignored build back without a warning', async () => {
  const project = withCommand(`${COPY}; echo new > target/app.jar`, { '.gitignore': 'target/\n' });
  const { stderr } = await project.write({ 'target/app.jar': 'old' }).cli(['init']);
  expect([project.read('target/app.jar'), stderr]).toEqual([
    'old',
    expect.not.stringContaining('changed during the run'),
  ]);
});

test('runs nothing if the ignored files are too much to copy', async () => {
  const project = withCommand('touch ran', { '.gitignore': 'big\n' }).write({ big: '' });
  truncateSync(project.path('big'), 3 * 2 ** 30);
  const { stdout, stderr } = await project.cli(['init']);
  expect([stdout.includes('was not tried'), project.has('ran')]).toEqual([true, false]);
  expect(stderr).toContain('as of big');
});

test('the runner does not find the copy of an uncommitted test', async () => {
  const project = Project.create(NODE_PROJECT).write({ 'test/new.test.mjs': NODE_PROJECT['sum.test.mjs'] });
  expect((await project.cli(['init'])).stdout).toContain('found 2 tests');
});

test("puts back the user's report and uncommitted files, whatever the command does to them", async () => {
  const mine = { 'junit.xml': junit({ old: 'failed' }), 'app.txt': 'edited\n', 'draft.txt': 'new\n' };
  const project = withCommand(`${COPY}; echo formatted > app.txt; rm draft.txt`).write(mine);
  const { stdout, stderr } = await project.cli(['init']);
  expect(Object.keys(mine).map((path) => project.read(path))).toEqual(Object.values(mine));
  expect(stdout).toContain('2 passed');
  expect(stderr).toContain('app.txt changed during the run');
});

test('puts back committed files, and names those that the policy does not ignore', async () => {
  const committed = { 'app.txt': 'one\n', 'deps/go.sum': 'sums\n', stamp: 'then\n' };
  const project = withCommand(`${COPY}; echo two | tee app.txt stamp; rm -r deps\nignore: [stamp]`, committed);
  const { stdout, stderr } = await project.cli(['init']);
  expect(Object.keys(committed).map((path) => project.read(path))).toEqual(Object.values(committed));
  expect(stdout).toContain('changed app.txt, deps/go.sum, which git tracks. Your version is back');
  expect(stderr).toContain('app.txt, stamp had to be moved');
});

test.each(['--assume-unchanged', '--skip-worktree'])('puts back an edit that %s hides from git', async (flag) => {
  const project = withCommand(`${COPY}; echo formatted > app.txt`);
  project.git('update-index', flag, 'app.txt');
  await project.write({ 'app.txt': 'edited\n' }).cli(['init']);
  expect(project.read('app.txt')).toBe('edited\n');
});

const nodeTests = Object.fromEntries(['a', 'b', 'c'].map((name) => [`${name}.test.mjs`, NODE_PROJECT['sum.test.mjs']]));

test.each([
  [
    'only an old report',
    () => withCommand('exit 0').write({ 'junit.xml': junit({ a: 'passed' }) }),
    [],
    'No report came',
  ],
  ['a cut-off report', () => withCommand('head -n 2 outcomes.xml > junit.xml'), [], 'The report junit.xml '],
  ['a failed test', () => Project.create(canned('', { adds: 'failed' })), [], '1 test failed: shop::adds'],
  ['no test', () => Project.create(canned('', {})), [], 'No test ran'],
  ['a hang', () => withCommand('sleep 600'), ['--timeout', '100ms'], 'timed out after 100ms'],
  ['a change to a committed file', () => withCommand(`${COPY}; echo two > app.txt`), [], 'changed app.txt'],
  ['files in place of tests', () => Project.create({ 'a.test.mjs': '' }), ['--runner', 'node:test'], 'lists files'],
  [
    'too few tests',
    () => Project.create({ ...manifest('node --test a.test.*'), ...nodeTests }),
    [],
    '3 tests in 3 files',
  ],
])('does not call the policy ready after %s', async (_, create, flags, problem) => {
  const { stdout } = await create().cli(['init', ...flags]);
  expect(stdout.split('The policy is not ready.')[1]).toContain(problem);
  expect(stdout).not.toContain('Commit these files');
});

test('--no-try runs nothing', async () => {
  const project = withCommand('touch ran');
  expect((await project.cli(['init', '--no-try'])).stdout).toContain('was not tried');
  expect(project.has('ran')).toBe(false);
});

test('a command with no known runner is taken only if it prints a report', async () => {
  const [tap, prose] = ['echo 1..1; echo ok 1 adds', 'echo fine'].map((script) => Project.create(manifest(script)));
  expect((await tap.cli(['init'])).stdout).toContain('found 1 test: 1 passed');
  expect(await prose.cli(['init'])).toMatchObject({ code: 2, stderr: expect.stringContaining('is no report') });
  expect(prose.git('status', '--porcelain')).toBe('');
});
