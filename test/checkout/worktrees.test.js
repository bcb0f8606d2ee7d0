// What is rescued lasts and bothers no test runner, and a run in one worktree harms no other.
import { spawnSync } from 'node:child_process';
import { closeSync, openSync, readFileSync, readlinkSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { until, WINDOWS } from '../support/process.js';
import { Project } from '../support/project.js';
import { compareAndReturn, filesIn, pullWith, rescuedIn } from '../support/switching.js';

const LINUX = process.platform === 'linux';
const ignoring = (...lines) => ({ '.gitignore': ['junit.xml', ...lines].join('\n') });

function addWorktree(project) {
  project.git('worktree', 'add', '--quiet', '-b', 'second', '../second');
  return new Project(project.path('../second'));
}

test('rescued work outlives its worktree, also if an earlier release rescued it', async () => {
  const project = pullWith({ atBase: 'echo mine > notes.txt' });
  const worktree = addWorktree(project);
  project.write({ '.git/worktrees/second/receipt-check/rescued/2020-01-01T00-00-00.000Z/a': 'older' });
  const { stderr } = await worktree.run('--base', 'main');
  project.git('worktree', 'remove', '--force', worktree.dir);
  expect(readFileSync(/To get notes.txt back, copy (.*) to it/.exec(stderr)[1], 'utf8')).toBe('mine\n');
  expect(rescuedIn(project)).toContain('older');
});

test('node --test finds nothing that is set aside or rescued', async () => {
  const project = pullWith({
    always: 'mkdir -p out/test; echo "throw 1" > out/test/built.js',
    atBase: `rm -r out; "${process.execPath}" --test; echo $? > ../code; mkdir test; echo "throw 2" > test/new.js`,
    base: { 'a.test.js': '', ...ignoring('out') },
    change: { 'a.test.js': null, ...ignoring('out', 'a.test.js') },
  });
  project.write({ 'a.test.js': 'throw 3', '.git/receipt-check/rescued/2020-01-01T00-00-00.000Z/b.test.js': 'throw 4' });
  await project.run('--base', 'main');
  expect(rescuedIn(project)).toEqual(expect.arrayContaining(['throw 2\n', 'throw 4']));
  project.write({ out: null, 'a.test.js': null });
  const { status } = spawnSync(process.execPath, ['--test'], { cwd: project.dir });
  expect([project.read('../code'), status]).toEqual(['0\n', 0]);
});

test('local files that the base deletes or overwrites come back, and a new one is kept for good', async () => {
  const project = pullWith({
    atBase: 'rm -r data .receipts notes.txt; echo base > .env; echo new > .env.local',
    policy: 'ignore: [notes.txt]',
    base: ignoring('data', '.receipts', '.env*'),
  }).write({ '.receipts/may.pdf': 'paid' });
  await project.write({ 'data/dev.sqlite': 'rows', '.env': 'mine', 'notes.txt': 'notes' }).run('--base', 'main');
  expect(['data/dev.sqlite', 'notes.txt'].map((path) => project.read(path))).toEqual(['rows', 'notes']);
  expect(project.read('.receipts/may.pdf')).toBe('paid');
  const forGood = Object.values(filesIn(project.path('.git/receipt-check/rescued'), (path) => /-output$/.test(path)));
  expect([project.read('.env'), forGood.sort()]).toEqual(
    LINUX ? ['mine', ['base\n', 'new\n']] : ['base\n', ['mine', 'new\n']],
  );
});

test.skipIf(WINDOWS)('a database that a program has open is not swapped under it', async () => {
  const project = pullWith({ atBase: 'echo more > data/db', base: ignoring('data') }).write({ 'data/db': 'rows\n' });
  const descriptor = openSync(project.path('data/db'));
  await project.run('--base', 'main').finally(() => closeSync(descriptor));
  expect([project.read('data/db'), rescuedIn(project)]).toEqual(['more\n', expect.arrayContaining(['rows\n'])]);
});

describe.skipIf(WINDOWS)('two worktrees', () => {
  test("links to the main checkout's files let setup and the base's tests destroy none", async () => {
    const project = pullWith({
      atBase: 'rm data/db',
      policy: 'setup: cat app/node_modules/keep && rm -f app/node_modules/old && sh .venv/bin/pip && echo > .env',
      base: { 'app/a': '', ...ignoring('node_modules', '.venv', '.env', 'data') },
    });
    project.write({ 'app/node_modules/keep': '', 'app/node_modules/old': '', '.env': 'mine', '.venv/pyvenv.cfg': '' });
    project.write({ 'data/db': 'rows', '.venv/bin/pip': `touch '${project.path('.venv')}/installed'` });
    const worktree = addWorktree(project);
    for (const path of ['app/node_modules', '.venv', '.env', 'data'])
      symlinkSync(project.path(path), worktree.path(path));
    const files = () => filesIn(project.dir, (path) => path === '.git');
    const before = files();
    expect((await compareAndReturn(expect, worktree)).codes).toEqual([]);
    expect([files(), readlinkSync(worktree.path('.venv'))]).toEqual([before, project.path('.venv')]);
  });

  test('a daemon is ended only after the run that shares it', async () => {
    const project = pullWith({
      always: `if [ ! -e ../daemon ]; then
          (until [ -e ../ask ]; do sleep 0.05; done; touch ../answer; sleep 600) > /dev/null 2>&1 & touch ../daemon
          until [ -e ../sharing ]; do sleep 0.05; done
        elif [ ! -e ../sharing ]; then
          touch ../sharing; until [ -e ../answer ]; do sleep 0.05; done
        fi`,
    });
    const worktree = addWorktree(project);
    const first = project.spawn(['run', '--base', 'main']);
    await until(() => project.has('../daemon'));
    const second = worktree.spawn(['run']);
    await first.printed('Waiting for a run in another worktree');
    project.write({ '../ask': '' });
    expect([(await second).code, (await first).code]).toEqual([0, 0]);
  });

  test('what a killed run set aside outlives its worktree', async () => {
    const project = pullWith({ atBase: 'echo hanging; sleep 600', policy: 'ignore: [app.txt]' });
    const worktree = addWorktree(project).write({ 'app.txt': 'my edit' });
    const running = worktree.spawn(['run', '--base', 'main']);
    await running.printed('hanging');
    running.child.kill('SIGKILL');
    await running;
    project.git('worktree', 'remove', '--force', worktree.dir);
    expect((await project.run()).stderr).toMatch(/app.txt.* had to be moved/);
    expect(rescuedIn(project)).toContain('my edit');
  });
});
