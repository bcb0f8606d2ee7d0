// Rule 1: nothing is deleted or overwritten. A write "by the user" is made by the test command, which looks the same.
import { readdirSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { WINDOWS } from '../support/process.js';
import { junit, Project } from '../support/project.js';
import { compareAndReturn, pullWith, pullWithSubmodule, rescuedIn } from '../support/switching.js';

const ignoring = (...lines) => ({ '.gitignore': ['junit.xml', ...lines].join('\n') });
const [TRACKS, IGNORES] = [{ 'local.cfg': 'committed' }, { '.gitignore': 'local.cfg' }];

test('an ignored file in a bumped submodule is put back, and so is its branch', async () => {
  const { project, lib } = pullWithSubmodule(TRACKS, IGNORES);
  lib.write({ 'local.cfg': 'mine' });
  expect((await compareAndReturn(expect, project)).codes).toEqual([]);
  expect(lib.git('branch', '--show-current')).toBe('main');
});

test('an ignored file that appears in a submodule in mid-run is rescued', async () => {
  const { project } = pullWithSubmodule(IGNORES, TRACKS, { atBase: 'echo mine > lib/local.cfg' });
  expect((await compareAndReturn(expect, project)).stderr).toMatch(/lib\/local.cfg had to be moved to \S+rescued/);
  expect(rescuedIn(project)).toContain('mine\n');
});

test("a test's edit in a bumped submodule is rescued", async () => {
  const { project } = pullWithSubmodule({ a: 'old' }, { a: 'new' }, { atBase: 'echo edited > lib/a' });
  expect((await compareAndReturn(expect, project)).codes).toEqual(['base-unavailable']);
  expect(rescuedIn(project)).toContain('edited\n');
});

test('a file that was set aside, and is saved again where the commit ignores it, keeps both versions', async () => {
  const project = pullWith({
    always: 'if grep -q two app.txt && grep -q old test/a; then echo later > local.cfg; fi',
    base: { ...TRACKS, 'test/a': 'old' },
    change: { 'local.cfg': null, 'test/a': 'new', ...ignoring('local.cfg') },
  });
  const { stderr } = await compareAndReturn(expect, project.write({ 'local.cfg': 'earlier' }));
  expect([rescuedIn(project), stderr]).toEqual([
    expect.arrayContaining(['later\n']),
    expect.stringContaining('local.cfg had to be moved'),
  ]);
});

test('a file saved in a folder that the main run made is kept for a stated time', async () => {
  const project = pullWith({
    always: 'mkdir -p out .ruff_cache; cp app.txt out; cp app.txt .ruff_cache',
    atBase: 'echo mine > out/notes.txt',
    base: ignoring('out\n.ruff_cache'),
  });
  project.write({
    '.git/receipt-check/rescued/2020-01-01T00-00-00.000Z-output/a': 'old output',
    '.git/receipt-check/rescued/2020-01-01T00-00-00.000Z/a': 'old work',
  });
  const { codes, stderr } = await project.run('--base', 'main');
  expect([codes, readdirSync(project.path('out')), project.read('out/app.txt')]).toEqual([[], ['app.txt'], 'two\n']);
  expect(stderr).toMatch(/What the runs left \(.*out.*\) is kept for 7 days in/);
  expect(stderr).not.toMatch(/What the runs left.*(?:junit|cache)/);
  expect(rescuedIn(project)).toEqual(expect.arrayContaining(['mine\n', 'old work']));
  expect(rescuedIn(project)).not.toContain('old output');
});

test('a file that matches the glob and is no report stays where it was saved', async () => {
  const project = pullWith({
    policy: 'report: "**/*.xml"',
    atBase: "echo '<mine/>' > local/settings.xml",
    base: ignoring('local'),
  });
  await project.write({ 'local/other': '' }).run('--base', 'main');
  expect(project.read('local/settings.xml')).toBe('<mine/>\n');
});

test('an old report that no run wrote outlasts the runs that follow', async () => {
  const project = Project.create().write({ 'junit.xml': junit({ 'made by hand': 'passed' }) });
  for (const _ of [1, 2, 3]) await project.run();
  expect(rescuedIn(project)).toEqual([expect.stringContaining('made by hand')]);
});

test('what is staged in mid-run is rescued, though the file has moved on', async () => {
  const project = pullWith({ atBase: 'echo staged > new.txt; git add new.txt; echo later > new.txt' });
  await compareAndReturn(expect, project);
  expect(rescuedIn(project)).toEqual(expect.arrayContaining(['staged\n', 'later\n']));
});

test('a file that was staged, and is staged again in mid-run, keeps every version', async () => {
  const project = pullWith({ policy: 'ignore: [a]', atBase: 'echo second > a; git add a; echo third > a' });
  project.write({ a: 'first' }).git('add', 'a');
  await compareAndReturn(expect, project);
  expect(rescuedIn(project)).toEqual(expect.arrayContaining(['second\n', 'third\n']));
});

test('a worktree that is added in an ignored folder in mid-run stays where it is', async () => {
  const project = pullWith({
    atBase: 'git worktree add -q trees/new; echo mine > trees/new/a',
    base: ignoring('trees'),
  });
  await project.run('--base', 'main');
  expect(project.read('trees/new/a')).toBe('mine\n');
});

test('an old index is not put back on a branch that has moved on', async () => {
  const atBase = 'git checkout -q work; echo > new; git add new; git commit -qm Meanwhile new';
  const project = pullWith({ policy: 'ignore: [a]', atBase });
  project.write({ a: 'staged' }).git('add', 'a');
  await project.run('--base', 'main');
  expect([project.git('status', '--porcelain', 'new'), project.read('a')]).toEqual(['', 'staged']);
});

test('a deleted file that was committed with CRLF stays deleted', async () => {
  const project = pullWith({ policy: 'ignore: [a]', change: { a: 'crlf\r\n' } });
  await compareAndReturn(expect, project.write({ a: null, '.git/info/attributes': 'a text' }));
  expect(project.has('a')).toBe(false);
});

test('a staged edit and a deletion that are in the way cost no comparison', async () => {
  const project = pullWith({
    policy: 'ignore: [a, b]',
    base: { a: 'base', b: 'base' },
    change: { a: 'head', b: 'head' },
  });
  project.write({ a: 'staged' }).git('add', 'a');
  expect((await compareAndReturn(expect, project.write({ a: 'edited on', b: null }))).codes).toEqual([]);
});

test('an ignored file in a folder that the PR makes a file is rescued', async () => {
  const prepare = (project) => project.write({ gen: null });
  const project = pullWith({
    atBase: 'echo log > gen/run.log',
    base: { 'gen/a': '', ...ignoring('*.log') },
    prepare,
    change: { gen: 'a file' },
  });
  expect((await compareAndReturn(expect, project)).codes).toEqual([]);
  expect(rescuedIn(project)).toContain('log\n');
});

test.skipIf(WINDOWS)('nothing is moved through a link that the base has a folder in place of', async () => {
  const prepare = (project) => symlinkSync('../elsewhere', project.write({ data: null }).path('data'));
  const project = pullWith({ base: { 'data/a': 'committed', '../elsewhere/a': 'mine' }, prepare });
  expect([(await compareAndReturn(expect, project)).codes, project.read('../elsewhere/a')]).toEqual([[], 'mine']);
});

test('a file that every extra run writes is kept each time, and named once', async () => {
  const project = pullWith({
    always: 'git symbolic-ref -q HEAD || cat app.txt > shot.txt',
    base: { 'test/a': 'old' },
    change: { 'test/a': 'new' },
  });
  const { stderr } = await compareAndReturn(expect, project);
  expect(rescuedIn(project)).toEqual(expect.arrayContaining(['one\n', 'two\n']));
  expect(stderr.match(/had to be moved|Later versions/g)).toEqual(['had to be moved', 'Later versions']);
});

test('a cache that ignores itself may change without a warning', async () => {
  const project = pullWith({ atBase: 'echo new > .pytest_cache/v/lastfailed' }).write({
    '.pytest_cache/.gitignore': '*',
    '.pytest_cache/CACHEDIR.TAG': '',
    '.pytest_cache/v/lastfailed': 'old',
  });
  const { codes, stderr } = await project.json(['run', '--base', 'main']);
  expect([codes, project.read('.pytest_cache/v/lastfailed')]).toEqual([[], 'new\n']);
  expect(stderr).not.toContain('lastfailed');
});
