// Broken code that does its worst inside real bubblewrap, to folders and servers that these tests set up.
import { execFileSync } from 'node:child_process';
import { readdirSync, watch } from 'node:fs';
import { createServer } from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { breaksIn, edited, outcomes, shop } from '../support/breakable.js';
import { CLI, scratch, start } from '../support/process.js';
import { POLICY, Project } from '../support/project.js';

const NOBODY = 65534;
const BROKEN = 'cart.total([1]) !== 1';
const USERS = process.getuid() === 0 ? [0, NOBODY] : [process.getuid()];

/** Runs the breaks as that user, with `home` as the home folder. Each of `owned` is handed to the user first. */
function mutateAs(uid, project, { home = scratch(), owned = [] } = {}) {
  const isOther = uid !== process.getuid();
  const temp = scratch();
  if (isOther) execFileSync('chown', ['-R', `${uid}:${uid}`, project.path('..'), home, temp, ...owned]);
  const become = isOther ? ['setpriv', `--reuid=${uid}`, `--regid=${uid}`, '--clear-groups'] : [];
  const env = { RECEIPT_CHECK_DISPOSABLE: undefined, HOME: home, TMPDIR: temp, GIT_CONFIG_GLOBAL: '/dev/null' };
  const run = start([...become, process.execPath, CLI, 'run', '--base', 'main', '--mutate'], { cwd: project.dir, env });
  return run.then((ended) => ({ ...ended, leftInTemp: readdirSync(temp) }));
}

async function listen(...address) {
  const server = createServer((socket) => socket.end(String(++server.visits)));
  await new Promise((resolve) => server.listen(...address, resolve));
  onTestFinished(() => server.close());
  return Object.assign(server, { visits: 0 });
}

const reach = (address) =>
  `await new Promise((done) => net.connect(${address}).on('error', () => done(false)).on('data', () => done(true)))`;

describe.each(USERS)('as user %i', (uid) => {
  test('what a break deletes or writes, in the checkout, at home and elsewhere, stays inside', async () => {
    const [home, elsewhere] = [0, 1].map(() => new Project(scratch()).write({ 'notes.txt': 'mine' }));
    const targets = JSON.stringify(['data/dev.sqlite', home.path('notes.txt'), elsewhere.path('notes.txt')]);
    // It passes only if all of that worked, so a break that survives has done it.
    const destroys = `if (${BROKEN}) {
      for (const path of ${targets}) { fs.rmSync(path); fs.writeFileSync(path + '.new', ''); }
      fs.rmSync('.git', { recursive: true });
      return;
    }`;
    const project = Project.create(shop(destroys)).branch(edited).write({ 'data/dev.sqlite': 'rows' });
    const { stderr, leftInTemp } = await mutateAs(uid, project, { home: home.dir, owned: [elsewhere.dir] });
    expect(outcomes(project), stderr).toContain('survived');
    expect([project.path('data'), home.dir, elsewhere.dir].map((folder) => readdirSync(folder))).toEqual([
      ['dev.sqlite'],
      ['notes.txt'],
      ['notes.txt'],
    ]);
    expect([project.has('.git/HEAD'), leftInTemp]).toEqual([true, []]);
  });

  test("a break reaches none of the machine's ports or sockets, while a test's own server works", async () => {
    const folder = scratch();
    const outside = ['/var/tmp', '/dev/shm'].map((each) => `${each}/${folder.split('/').at(-1)}.sock`);
    const paths = [`${folder}/a.sock`, ...outside, `\0${folder}`];
    const servers = [await listen(0, '127.0.0.1')];
    for (const path of paths) servers.push(await listen({ path, writableAll: !path.startsWith('\0') }));
    const addresses = [`${servers[0].address().port}, '127.0.0.1'`, ...paths.map((path) => JSON.stringify(path))];
    const connects = `const own = net.createServer((socket) => socket.end('hello'));
      await new Promise((done) => own.listen(0, '127.0.0.1', done).unref());
      assert.ok(${reach("own.address().port, '127.0.0.1'")});
      ${addresses.map(reach).join(';\n')}`;
    const project = Project.create(shop(connects)).branch(edited);
    await mutateAs(uid, project, { owned: [folder] });
    // The main run and the base's each make one visit.
    expect([outcomes(project), servers.map(({ visits }) => visits)]).toEqual([['noticed'], [2, 2, 2, 2, 2]]);
  });

  test('a suite that needs a server outside is not tried, and the reason is given', async () => {
    const { port } = (await listen(0, '127.0.0.1')).address();
    const project = Project.create(shop(`assert.ok(${reach(`${port}, '127.0.0.1'`)})`)).branch(edited);
    const { code, stderr } = await mutateAs(uid, project);
    expect([code, new Set(outcomes(project))]).toEqual([0, new Set(['not-tried'])]);
    expect(stderr).toMatch(/Not tried by breaking.*do not pass confined.*adds up failed/);
  });

  test.each([
    ['loops', 'for (;;);', 'noticed', undefined],
    ['prints without end', "for (;;) try { fs.writeSync(1, 'x'.repeat(2 ** 16)); } catch {}", 'noticed', undefined],
    ['allocates without end', 'for (const all = []; ; ) all.push(Buffer.alloc(2 ** 24, 1));', 'not-tried', 'of memory'],
  ])('a break that %s is ended, with the daemon that it started', async (_, forever, outcome, problem) => {
    const mark = `daemon-${scratch()}`;
    const daemon = `(await import('node:child_process')).spawn('sleep', ['600'], { argv0: '${mark}', detached: true, stdio: 'ignore' })`;
    // A run may take a few times as long as it does with no break. A slow machine needs that time to fill its memory.
    const usual = problem ? 'await new Promise((done) => setTimeout(done, 8000));' : '';
    const project = Project.create(shop(`if (${BROKEN}) { ${daemon}; ${forever} } ${usual}`)).branch(edited);
    await mutateAs(uid, project);
    expect(breaksIn(project)[0]).toMatchObject({
      outcome,
      ...(problem && { problem: expect.stringContaining(problem) }),
    });
    expect((await start(['pgrep', '-f', mark])).stdout).toBe('');
  });
});

const [ME] = USERS;

test('the real checkout never holds the broken code, so no file watcher can run it', async () => {
  const project = Project.create(shop('', 'rules: {tests-removed: off, tests-skipped: off}')).branch(edited);
  const events = [];
  const watcher = watch(project.dir, (_, name) => events.push(name));
  await mutateAs(ME, project).finally(() => watcher.close());
  expect([outcomes(project)[0], events.filter((name) => name === 'cart.mjs')]).toEqual(['noticed', []]);
});

test('`setup` builds a break inside, and the build outside stays as it was', async () => {
  const files = shop('', 'setup: mkdir -p data && cp cart.mjs data');
  files['cart.test.mjs'] = files['cart.test.mjs'].replace('./cart.mjs', './data/cart.mjs');
  const project = Project.create(files).branch(edited).write({ 'data/cart.mjs': edited['cart.mjs'] });
  await mutateAs(ME, project);
  expect([outcomes(project), project.read('data/cart.mjs')]).toEqual([['noticed'], edited['cart.mjs']]);
});

test('a `setup` that needs the network does not hide a break that survives without it', async () => {
  const { port } = (await listen(0, '127.0.0.1')).address();
  const files = shop('', `setup: cat < /dev/tcp/127.0.0.1/${port}`);
  files['cart.test.mjs'] = files['cart.test.mjs'].replace(/assert\.equal\((.*), 5\)/, '$1');
  const project = Project.create(files).branch(edited);
  await mutateAs(ME, project);
  expect(outcomes(project)).toEqual(['survived']);
});

test('a command that undoes the break shows nothing', async () => {
  const files = { ...shop(), 'template.txt': edited['cart.mjs'] };
  const project = Project.create(files).branch({
    ...edited,
    [POLICY]: files[POLICY].replace('node', 'cmp -s template.txt cart.mjs || cp template.txt cart.mjs; node'),
  });
  await mutateAs(ME, project);
  expect(breaksIn(project)[0]).toMatchObject({
    outcome: 'not-tried',
    problem: expect.stringContaining('cart.mjs changed'),
  });
});

test('a linked worktree is confined too, with the repository that it belongs to', async () => {
  const main = Project.create(shop());
  const linked = new Project(`${scratch()}/linked`);
  main.git('worktree', 'add', '-b', 'work', linked.dir);
  await mutateAs(ME, linked.commit(edited));
  expect([outcomes(linked), linked.git('branch', '--show-current')]).toEqual([['noticed'], 'work']);
});

const POM = `<project><modelVersion>4.0.0</modelVersion><groupId>shop</groupId><artifactId>cart</artifactId><version>1</version>
<properties><maven.compiler.source>8</maven.compiler.source><maven.compiler.target>8</maven.compiler.target></properties>
<dependencies><dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version><scope>test</scope></dependency></dependencies></project>`;

test.each([
  [
    'pytest',
    'command: /usr/bin/python3 -m pytest --junitxml=junit.xml',
    ['cart.py', 'def twice(n):\n    return n + n\n'],
    { 'test_cart.py': 'from cart import twice\n\ndef test_twice():\n    assert twice(2) == 4\n' },
  ],
  [
    'Go',
    'command: go test -json ./... > report.json\nreport: report.json',
    ['cart.go', 'package cart\n\nfunc Twice(n int) int {\n\treturn n + n\n}\n'],
    {
      'go.mod': 'module cart\n\ngo 1.19\n',
      'cart_test.go':
        'package cart\n\nimport "testing"\n\nfunc TestTwice(t *testing.T) {\n\tif Twice(2) != 4 {\n\t\tt.Fail()\n\t}\n}\n',
    },
  ],
  [
    'cargo',
    'command: cargo test > report.txt 2>&1\nreport: report.txt',
    ['src/lib.rs', 'pub fn twice(n: i32) -> i32 {\n    n + n\n}\n'],
    {
      'Cargo.toml': '[package]\nname = "cart"\nversion = "0.1.0"\nedition = "2021"\n',
      'tests/cart.rs': '#[test]\nfn twice() {\n    assert_eq!(cart::twice(2), 4);\n}\n',
    },
  ],
  [
    'Maven',
    'command: mvn -B -q test\nreport: target/surefire-reports/TEST-*.xml',
    ['src/main/java/Cart.java', 'public class Cart {\n  static int twice(int n) {\n    return n + n;\n  }\n}\n'],
    {
      'pom.xml': POM,
      'src/test/java/CartTest.java':
        'public class CartTest {\n  @org.junit.Test public void twice() {\n    org.junit.Assert.assertEquals(4, Cart.twice(2));\n  }\n}\n',
    },
  ],
])('%s runs inside on the caches of the main run, and notices a break', async (_, policy, [path, code], others) => {
  const ignored = 'junit.xml\nreport.*\ntarget/\nCargo.lock\n__pycache__/\n.pytest_cache/\n';
  const base = {
    ...others,
    [POLICY]: `${policy}\nrules: {tests-removed: off, tests-skipped: off}\n`,
    '.gitignore': ignored,
    [path]: code.replace('n + n', 'n - n'),
  };
  // A changed operator is put back however slow the suite is. A whole function is not always broken.
  const project = Project.create(base).branch({ [path]: code });
  const { stderr } = await project.cli(['run', '--base', 'main', '--mutate'], {
    env: { RECEIPT_CHECK_DISPOSABLE: undefined },
  });
  expect([stderr.includes('Extra run, confined'), outcomes(project)]).toEqual([true, ['noticed']]);
});
