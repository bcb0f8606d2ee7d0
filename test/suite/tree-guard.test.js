// Rule 2: a run counts only if it ended by itself, on the tree that was set. Each PR here has deleted a test.
import { cpSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { cartProject, NODE_TEST } from '../support/comparison-cases.js';
import { WINDOWS } from '../support/process.js';
import { COPY, canned, GREEN, junit, POLICY, Project } from '../support/project.js';
import { compareAndReturn, pullWith, REMOVAL } from '../support/switching.js';

const PRS_TESTS = 'git show work:outcomes.xml > outcomes.xml';
const once = (script) => `if [ ! -e ../done ]; then touch ../done; ${script}; fi`;
const snapshotsAtBase = (atBase) => ({
  atBase,
  base: { 'a.snap': 'exports[`a`] = `\n1\n`;\n' },
  change: { 'a.snap': 'exports[`b`] = `2`;\n' },
});

test.each([
  ["the PR's tests take the base's place", `${PRS_TESTS}; ${COPY}`, /outcomes.xml changed while/],
  ['they do so for a moment', `${PRS_TESTS}; ${COPY}; git checkout outcomes.xml`, /outcomes.xml changed while/],
  ['HEAD is moved', `git checkout -q work; ${COPY}`, /HEAD was moved to work/],
  ['it is moved for a moment', 'git checkout -q -b peek; git checkout -q --detach', /HEAD was moved, and moved back/],
  ['a test file appears', 'echo > a.test.js', /a.test.js changed while/],
  ['the command is killed half way', 'grep -v removes outcomes.xml > junit.xml; exit 137', /code 137.*SIGKILL/],
  ['it fails half way', 'grep -v removes outcomes.xml > junit.xml; exit 1', /although no test failed/],
])('a base run in which %s is neither believed nor cached', async (_, script, cause) => {
  const project = pullWith({ atBase: once(script), change: REMOVAL });
  expect((await compareAndReturn(expect, project)).findings).toMatchObject([
    { code: 'base-unavailable', facts: { cause: expect.stringMatching(cause) } },
  ]);
  expect((await project.run('--base', 'main')).codes).toEqual(['tests-removed']);
});

test("a disturbed run of the base's tests is not passed off as tests that do not load", async () => {
  const always = 'if grep -q two app.txt && grep -q old test/a; then echo edited > app.txt; fi';
  const project = pullWith({ always, base: { 'test/a': 'old' }, change: { 'test/a': 'new' } });
  expect(await project.run('--base', 'main')).toMatchObject({ code: 1, codes: ['base-unavailable'] });
});

describe('a red base that writes fewer reports than the PR', () => {
  const withSecondReport = (name, change) =>
    pullWith({
      policy: 'report: "{junit,*Test}.xml"',
      always: `grep -q one app.txt || cp second.txt ${name}`,
      atBase: 'exit 1',
      base: {
        '.gitignore': 'junit.xml\n*Test.xml',
        'outcomes.xml': junit({ ...GREEN, adds: 'failed' }),
        'second.txt': junit({ other: 'passed' }),
      },
      change: { 'outcomes.xml': junit(GREEN), ...change },
    }).run('--base', 'main');

  test('may have stopped half way, as `a && b` does', async () =>
    expect((await withSecondReport('WebTest.xml')).findings).toMatchObject([
      { code: 'base-unavailable', facts: { cause: expect.stringContaining('did not write WebTest.xml') } },
    ]));

  test('is believed if the PR adds the tests of that report', async () =>
    expect((await withSecondReport('NewTest.xml', { 'NewTest.java': '' })).codes).toEqual([]));
});

test('a base that fails without a submodule which the PR removes is not believed, until setup fetches it', async () => {
  const prepare = (project) => {
    project.git('submodule', 'add', Project.create({ a: '' }).dir, 'lib');
    project.commit().git('rm', 'lib');
  };
  const red = junit({ adds: 'passed', load: 'failed' });
  const atBase = '[ -e lib/a ] || { cp ../red.xml junit.xml; exit 1; }';
  const project = pullWith({ prepare, atBase, base: { '../red.xml': red }, change: REMOVAL });
  expect((await compareAndReturn(expect, project)).finding('base-unavailable').facts.cause).toContain('submodule lib');
  project.commit({ [POLICY]: `${project.read(POLICY)}setup: git submodule update --init` });
  expect((await compareAndReturn(expect, project)).codes).toContain('tests-removed');
});

test('a setup that edits the code is noticed before the run', async () => {
  const project = pullWith({ policy: `setup: ${PRS_TESTS}`, change: REMOVAL });
  expect((await compareAndReturn(expect, project)).codes).toEqual(['base-unavailable']);
});

test.each([
  ['generate a tracked file again', { always: 'cp app.txt made', base: { made: 'one\n' }, change: { made: 'two\n' } }],
  [
    'generate a file that is stale at the base',
    { always: 'cp app.txt made', base: { made: '' }, change: { made: 'two\n' } },
  ],
  ['write a snapshot that only the PR commits', { atBase: 'echo > a.snap', change: { 'a.snap': '' } }],
  ['add a snapshot to a file that the PR edits', snapshotsAtBase("echo 'exports[`b`] = `2`;' >> a.snap")],
  ['rewrite a lockfile', { atBase: 'echo >> package-lock.json', base: { 'package-lock.json': '' } }],
  ['leave output that only the PR ignores', { atBase: 'echo > run.log' }],
])('tests that %s are still believed', async (_, { change, ...rest }) => {
  const project = pullWith({ ...rest, change: { ...change, ...REMOVAL } });
  expect((await compareAndReturn(expect, project)).codes).toEqual(['tests-removed']);
});

test('tests that add to what an old snapshot says are not believed', async () => {
  const rewrite = "printf 'exports[`a`] = `\\n1\\n2\\n`;\\nexports[`b`] = `2`;\\n' > a.snap";
  const { finding } = await compareAndReturn(expect, pullWith(snapshotsAtBase(rewrite)));
  expect(finding('base-unavailable').facts.cause).toContain('a.snap changed while');
});

test('tests that write a file which the PR untracks are still believed', async () => {
  const change = { made: null, '.gitignore': 'junit.xml\nmade', ...REMOVAL };
  const project = pullWith({ always: 'date > made', base: { made: '' }, change });
  expect((await project.run('--base', 'main')).codes).toEqual(['tests-removed']);
});

describe.skipIf(WINDOWS)('what the main run leaves running cannot write the next report', () => {
  const leftover = "sh -c 'until [ -e ../go ]; do sleep 0.02; done; git show work:outcomes.xml > junit.xml'";
  const starts = process.platform === 'linux' ? ['env -i PATH="$PATH"', 'setsid'] : [''];

  test.each(starts)('started with %j', async (start) => {
    const always = once(`${start} ${leftover} > /dev/null 2>&1 & true`);
    const project = pullWith({ always, atBase: 'touch ../go; sleep 0.3', change: REMOVAL });
    expect((await project.run('--base', 'main')).codes).toEqual(['tests-removed']);
  });
});

describe('tests that import a build', () => {
  const { source, tests, good, buggy, suite } = NODE_TEST;
  const bentWith = (setup) => {
    const importsDist = (expected) =>
      suite(NODE_TEST.case('adds', '[2, 3]', 5), NODE_TEST.case('empty', '[]', expected)).replace(
        '../src/',
        '../dist/',
      );
    const base = {
      [POLICY]: NODE_TEST.files[POLICY] + setup,
      '.gitignore': 'junit.xml\ndist\n',
      [source]: good,
      [tests]: importsDist(0),
    };
    return cartProject(NODE_TEST, base, { [source]: buggy, [tests]: importsDist(1) }).write({ 'dist/cart.mjs': buggy });
  };

  test('are noticed if it is never made anew, and the finding names setup', async () => {
    expect((await bentWith('').run('--base', 'main')).findings).toMatchObject([
      { code: 'base-unavailable', severity: 'error', facts: { cause: expect.stringContaining('`setup`') } },
    ]);
  });

  test('are compared once setup makes it', async () => {
    expect((await bentWith('setup: cp src/* dist').run('--base', 'main')).codes).toEqual(['expectation-changed']);
  });
});

test('a run on a dirty tree that is edited meanwhile is not credited to a later commit', async () => {
  const red = junit({ ...GREEN, adds: 'failed' });
  const project = Project.create(canned(`command: cp ../green.xml outcomes.xml; ${COPY}`));
  await project.write({ 'outcomes.xml': red, '../green.xml': junit({ other: 'passed' }) }).run();
  expect((await project.commit({ 'outcomes.xml': red }).verify()).codes).toEqual(['receipt-mismatch']);
});

test('two shards that run the same tests do not pass for the whole suite', async () => {
  const project = Project.create();
  for (const index of [1, 2]) {
    await project.run('--shard', `${index}/2`);
    cpSync(project.path('.receipt'), project.path(`shards/${index}`), { recursive: true });
  }
  expect((await project.verify('shards')).findings).toMatchObject([
    { code: 'receipt-mismatch', items: [expect.stringContaining('shards 1 and 2 ran the same tests')] },
  ]);
});
