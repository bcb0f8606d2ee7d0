import { chmodSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { asOrdinaryUser, cliJson } from '../support/doors.js';
import { scratch, WINDOWS } from '../support/process.js';
import { COPY, canned, junit, Project } from '../support/project.js';

function expectCannotCheck({ code, error, stderr, verdict }, cause) {
  expect({ code, verdict, error }).toEqual({ code: 2, verdict: 'fail', error: expect.stringMatching(cause) });
  expect(stderr).not.toMatch(/^\s+at |a bug in/m);
}

describe('exits 2 and names the cause', () => {
  test('outside a repository', async () =>
    expectCannotCheck(await cliJson(['run'], { cwd: scratch() }), /not in a git repository/));
  test('with no commits', async () =>
    expectCannotCheck(await Project.create(null).run('--', 'true'), /no commits yet/));
  test('with no command', async () => expectCannotCheck(await Project.create({ a: '' }).run(), /no test command/));
  test('with no git', async () =>
    expectCannotCheck(
      await Project.create().json(['run'], { env: { PATH: scratch(), Path: '' } }),
      /git was not found/,
    ));
  test('with a damaged index', async () =>
    expectCannotCheck(await Project.create().write({ '.git/index': 'junk' }).run(), /git \S+ failed/));

  test('on a safe.directory refusal', async () => {
    expectCannotCheck(
      await Project.create().json(['run'], { env: { GIT_TEST_ASSUME_DIFFERENT_OWNER: '1' } }),
      /safe\.directory/,
    );
  });

  test.each([
    [['--bogus'], /unknown option/],
    [['--timeout', 'soon'], /--timeout is "soon": expected a length of time/],
    [['--shard', '3/2'], /I from 1 to N/],
    [['--accept', 'tests-failed=x'], /can be accepted/],
    [['--policy', 'none.yml'], /no policy file at none.yml/],
    [['--body', 'none.md'], /no such file/],
  ])('for %j', async (args, cause) => expectCannotCheck(await Project.create().run(...args), cause));

  test('for a second run in one checkout, and the first is not disturbed', async () => {
    const project = Project.create();
    const first = project.spawn([
      'run',
      '--',
      `echo started $((1 + 1)); until [ -e ../go ]; do sleep 0.05; done; ${COPY}`,
    ]);
    await first.printed('started 2');
    expectCannotCheck(await project.run(), /Another receipt-check/);
    project.write({ '../go': '' });
    expect((await first).code).toBe(0);
  });

  test.skipIf(WINDOWS)('in a read-only folder', async () => {
    const project = Project.create();
    const options = asOrdinaryUser(project);
    chmodSync(project.dir, 0o555);
    const result = await project.json(['run'], options);
    chmodSync(project.dir, 0o755);
    expectCannotCheck(result, /Permission was denied/);
  });
});

test.skipIf(WINDOWS)('a kill at each step leaves no pass, loses no file, and the next run works', async () => {
  const project = Project.create({ ...canned(), 'gone.txt': 'base\n' }).branch({
    'gone.txt': null,
    '.gitignore': 'junit.xml\ngone.txt\n',
    'outcomes.xml': junit({ adds: 'passed' }),
  });
  project.write({ 'gone.txt': 'mine\n' });
  for (const step of ['Checking the tree', 'Running', 'Writing the receipt', 'Extra run', 'Switching back']) {
    const running = project.spawn(['run', '--base', 'main']);
    await running.printed(step);
    running.child.kill('SIGKILL');
    await running;
    expect((await project.verify()).code, step).not.toBe(0);
    expect([project.git('branch', '--show-current'), project.read('gone.txt')], step).toEqual(['work', 'mine\n']);
  }
  expect((await project.run('--base', 'main')).codes).toEqual(['tests-removed']);
});

test('a SHA-256 repository works throughout', async () => {
  const project = Project.create(canned(), { init: ['--object-format=sha256'] }).branch({ 'app.txt': 'two\n' });
  const claim = await project.claim('--base', 'main');
  expect(claim).toMatch(/^head {5}[0-9a-f]{64}$/m);
  expect(await project.against(claim)).toMatchObject({ code: 0, codes: [] });
});

test.skipIf(WINDOWS)('paths with spaces, newlines or a leading dash work throughout', async () => {
  const odd = { '-rf': 'a', 'test/new\nline.txt': 'a', 'test/:(glob) *.txt': 'a' };
  const policy = 'command: cp outcomes.xml "./-my report.xml"\nreport: "-my report.xml"\nfiles: ["-rf", "test/*"]';
  const project = Project.create({ ...canned(policy), ...odd }, { name: '-a b\nc' });
  project.branch(Object.fromEntries(Object.keys(odd).map((name) => [name, 'b'])));
  const claim = await project.claim('--base', 'main');
  expect(claim).toContain('  test/new\\nline.txt');
  expect(await project.against(claim)).toMatchObject({ code: 0, codes: [] });
  expect((await project.write({ 'test/new\nline.txt': 'c' }).run()).finding('tree-dirty').items).toEqual([
    ' M test/new\nline.txt',
  ]);
});
