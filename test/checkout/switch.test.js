import { readFileSync, statSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { until, WINDOWS } from '../support/process.js';
import { COPY, canned, junit, Project } from '../support/project.js';
import { pullWith, rescuedIn } from '../support/switching.js';

/** At the base the command does `mischief`. The user has files of every kind that a switch could harm. */
function workInProgress(mischief) {
  const script = `mkdir -p dist; cp app.txt dist/app.js; if grep -q one app.txt; then ${mischief}; fi; ${COPY}\n`;
  const project = Project.create({
    ...canned('command: bash test.sh\nfiles: [dist/app.js]\nignore: [notes.txt, lock.txt, staged.txt]'),
    'test.sh': script,
    '.env': 'committed once\n',
    'lock.txt': 'base\n',
    'shared.txt': 'same on both\n',
  });
  project.git('rm', '--cached', '.env');
  project.branch({
    'app.txt': 'two\n',
    'lock.txt': 'head\n',
    'snapshot.txt': 'new in the PR\n',
    '.gitignore': 'junit.xml\ndist\n.env\ncache\n',
    'outcomes.xml': junit({ adds: 'passed', removes: 'passed', more: 'passed' }),
  });
  project.write({
    '.env': 'my secret\n',
    'notes.txt': 'my notes\n',
    'lock.txt': 'my edit\n',
    'cache/x': 'ignored only in the PR\n',
    'staged.txt': 'staged\n',
  });
  project.git('add', 'staged.txt');
  return project;
}

function expectAsItWas(project) {
  expect(project.git('branch', '--show-current')).toBe('work');
  expect(project.git('status', '--porcelain')).toBe(' M lock.txt\nA  staged.txt\n?? notes.txt');
  const files = ['.env', 'notes.txt', 'lock.txt', 'cache/x', 'dist/app.js', 'snapshot.txt', 'shared.txt'].map((name) =>
    project.read(name).trim(),
  );
  expect(files).toEqual([
    'my secret',
    'my notes',
    'my edit',
    'ignored only in the PR',
    'two',
    'new in the PR',
    'same on both',
  ]);
  expect(project.read('junit.xml')).toContain('more');
}

test.each([
  ['a pass', ':', []],
  ['a failure', 'exit 1', ['base-unavailable']],
])('after %s at the base, everything is as it was', async (_, mischief, codes) => {
  const project = workInProgress(mischief);
  expect((await project.run('--base', 'main')).codes).toEqual(codes);
  expectAsItWas(project);
  expect((await project.verify()).code).toBe(0);
});

test('what an extra run changes is rescued, not discarded', async () => {
  const project = workInProgress(
    'echo edited > shared.txt; echo generated > snapshot.txt; echo left > stray.txt; echo x >> lock.txt',
  );
  expect((await project.run('--base', 'main')).code).toBe(0);
  expectAsItWas(project);
  expect(rescuedIn(project)).toEqual(expect.arrayContaining(['edited\n', 'generated\n', 'left\n', 'base\nx\n']));
});

test('an edit or a commit made during an extra run is kept, and pointed to', async () => {
  const project = Project.create({
    ...canned(`command: bash test.sh\nignore: [notes.txt]`),
    'notes.txt': '',
    'test.sh': `${COPY}; if grep -q one app.txt; then echo later >> notes.txt; git commit -q --allow-empty -m Meanwhile; fi`,
  });
  const { code, stderr } = await project
    .branch({ 'app.txt': 'two\n' })
    .write({ 'notes.txt': 'earlier\n' })
    .run('--base', 'main');
  expect([code, project.read('notes.txt')]).toEqual([0, 'earlier\n']);
  expect(readFileSync(`${/notes.txt had to be moved to (.*)\./.exec(stderr)[1]}/notes.txt.rescued`, 'utf8')).toBe(
    'earlier\nlater\n',
  );
  expect(project.git('log', '-1', '--format=%s', /refs\/receipt-check\/[\w-]+/.exec(stderr)[0])).toBe('Meanwhile');
});

test.each(['--assume-unchanged', '--skip-worktree'])('a local edit under %s keeps its flag', async (flag) => {
  const project = Project.create(canned('ignore: [app.txt]')).branch({ 'app.txt': 'two\n' });
  project.git('update-index', flag, 'app.txt');
  const listing = project.write({ 'app.txt': 'mine\n' }).git('ls-files', '-v');
  expect((await project.run('--base', 'main')).codes).toEqual([]);
  expect([project.git('ls-files', '-v'), project.read('app.txt')]).toEqual([listing, 'mine\n']);
});

test("the user's folder and previous branch stay what they were", async () => {
  const project = Project.create().branch({ 'new/a.txt': '' });
  const { birthtimeMs } = statSync(project.path('new'));
  expect((await project.json(['run', '--base', 'main'], { cwd: project.path('new') })).code).toBe(0);
  expect(statSync(project.path('new')).birthtimeMs).toBe(birthtimeMs);
  expect(project.git('rev-parse', '--abbrev-ref', '@{-1}')).toBe('main');
});

describe.skipIf(WINDOWS)('when the base run hangs', () => {
  const HANGS = 'echo hanging; sleep 600';
  const interrupted = async (signal) => {
    const project = workInProgress(HANGS);
    const running = project.spawn(['run', '--base', 'main']);
    await running.printed('hanging');
    running.child.kill(signal);
    return { project, ...(await running) };
  };

  test('a time-out puts everything back', async () => {
    const project = workInProgress(HANGS);
    expect((await project.run('--base', 'main', '--timeout', '3s')).finding('base-unavailable').facts.cause).toContain(
      'timed out',
    );
    expectAsItWas(project);
  });

  test('Ctrl-C puts everything back', async () => {
    const { project, code } = await interrupted('SIGINT');
    expect(code).toBe(2);
    expectAsItWas(project);
  });

  test('after a kill, the next start puts everything back and keeps later edits', async () => {
    const { project } = await interrupted('SIGKILL');
    expect(project.git('branch', '--show-current')).toBe('');
    project.write({ 'shared.txt': 'typed after the kill\n' });
    expect(await project.verify()).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('An earlier run was killed'),
    });
    expectAsItWas(project);
    expect(rescuedIn(project)).toContain('typed after the kill\n');
  });

  test('after a kill, what the user has done since coming back by hand stays', async () => {
    const { project } = await interrupted('SIGKILL');
    project.git('checkout', 'work');
    await project.write({ 'shared.txt': 'typed since', 'since.txt': 'new' }).verify();
    expect(['shared.txt', 'since.txt', '.env'].map((name) => project.read(name))).toEqual([
      'typed since',
      'new',
      'my secret\n',
    ]);
  });

  test('a signal ends tests that ignore it, and does not wait for a slow setup', async () => {
    const project = pullWith({ atBase: `trap '' TERM; ${HANGS}`, policy: 'setup: grep -q one app.txt || sleep 600' });
    const running = project.spawn(['run', '--base', 'main']);
    await running.printed('hanging');
    running.child.kill('SIGTERM');
    expect(await running).toMatchObject({ code: 2, stderr: expect.stringContaining('Run it yourself') });
    expect(project.git('branch', '--show-current')).toBe('work');
  });

  test('a signal ends a checkout that waits for a large-file filter', async () => {
    const project = pullWith({ base: { '.gitattributes': 'app.txt filter=remote' } });
    const filter = 'tee ../asked; if grep -q one ../asked; then while [ -e ../asked ] && sleep 1; do :; done; fi';
    project.git('config', 'filter.remote.smudge', filter);
    const running = project.spawn(['run', '--base', 'main']);
    await until(() => project.has('../asked'));
    running.child.kill('SIGTERM');
    expect((await running).code).toBe(2);
    expect(project.git('status', '--porcelain', '--branch')).toBe('## work');
  });

  test('after a kill, a HEAD that the user has moved stays, and their files come back or are pointed to', async () => {
    const { project } = await interrupted('SIGKILL');
    project.git('checkout', '-b', 'elsewhere');
    const { stderr } = await project.verify();
    expect(project.git('branch', '--show-current')).toBe('elsewhere');
    expect(readFileSync(`${/\.env.* had to be moved to (.*)\./.exec(stderr)[1]}/.env.rescued`, 'utf8')).toBe(
      'my secret\n',
    );
    expect(project.read('junit.xml')).toContain('more');
  });
});

test('a submodule follows each switch', async () => {
  const library = Project.create({ 'outcomes.xml': junit({ old: 'passed' }) });
  const project = Project.create(canned('command: cp lib/outcomes.xml junit.xml'));
  project.git('submodule', 'add', library.dir, 'lib');
  project.commit();
  new Project(project.path('lib')).commit({ 'outcomes.xml': junit({ other: 'passed' }) });
  expect((await project.branch({}).run('--base', 'main')).finding('tests-removed').tests).toEqual(['shop::old']);
  expect(project.git('status', '--porcelain')).toBe('');
});
