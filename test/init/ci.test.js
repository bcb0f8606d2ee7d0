import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { chooseLeg, fillIn, holdsIn } from '../../src/init/ci/leg.ts';
import { start } from '../support/process.js';
import { POLICY, Project } from '../support/project.js';
import { manifest, OWN_CI } from '../support/starters.js';

const CI = '.github/workflows/ci.yml';

/** Runs init, and applies the patch that it prints. */
async function converted(workflow, ...flags) {
  const project = Project.create({ ...manifest('mocha'), [CI]: workflow });
  const { stdout } = await project.cli(['init', '--no-try', ...flags]);
  expect(project.read(CI)).toBe(workflow);
  expect(await start(['git', 'apply'], { cwd: project.dir, input: stdout })).toMatchObject({ code: 0 });
  return { project, stdout, after: parse(project.read(CI)) };
}

test("the new workflow is one leg of the project's test job, without its secrets", async () => {
  const { project, stdout } = await converted(OWN_CI);
  const job = parse(project.read('.github/workflows/receipt.yml')).jobs.receipt;
  expect(job).toMatchObject({ 'runs-on': 'ubuntu-24.04', services: { db: { image: 'postgres:16' } } });
  expect(job.env).toEqual({ TZ: 'UTC', DATABASE_URL: 'postgres://localhost/test' });
  expect(job.steps.slice(0, -1)).toMatchObject([
    { with: { submodules: true, 'persist-credentials': false } },
    { uses: 'actions/setup-node@v4', with: { 'node-version': '22' } },
    { run: 'corepack enable' },
    { run: 'npm run build' },
    { id: 'gate' },
  ]);
  expect(parse(project.read(POLICY)).command).toMatch(/^export TZ=UTC && npm run build && npm test -- /);
  expect(stdout).toContain('lacks DEPLOY_TOKEN');
});

test.each([
  ['as it is', OWN_CI],
  ['with CRLF', OWN_CI.replaceAll('\n', '\r\n')],
  ['with no last line ending', OWN_CI.trimEnd()],
])('the patch makes the test step the Action and keeps the rest, for a workflow %s', async (_, workflow) => {
  const { project, after } = await converted(workflow);
  const { steps, ...job } = parse(OWN_CI).jobs.test;
  expect(after.jobs).toMatchObject({ lint: {}, test: { ...job, permissions: { 'pull-requests': 'read' } } });
  expect(after.jobs.test.steps.slice(1)).toMatchObject([
    ...steps.slice(1, -1),
    {
      name: 'Test',
      uses: 'OWNER/receipt-check@v1',
      with: { claim: expect.stringContaining('job-index') },
    },
    { uses: 'actions/upload-artifact@v7' },
    { run: 'echo finished' },
  ]);
  expect(after.on).toEqual(['push', 'pull_request']);
  expect(project.read(CI)).toContain('# as in production');
});

test("a step that makes CI's settings stays out of the command that people run", async () => {
  const runs = ['npm run generate:env', 'php artisan key:generate', 'cross-env A=1 npm run build', 'npm test'];
  const { project } = await converted(
    stringify({ on: 'pull_request', jobs: { test: { steps: runs.map((run) => ({ run })) } } }),
  );
  expect(parse(project.read(POLICY)).command).toMatch(/^cross-env A=1 npm run build && npm test /);
  expect(runsOf(parse(project.read('.github/workflows/receipt.yml')).jobs.receipt)).toEqual(runs.slice(0, -1));
});

const runsOf = ({ steps }) =>
  steps
    .slice(
      0,
      steps.findIndex(({ id }) => id === 'gate'),
    )
    .flatMap(({ run }) => run ?? []);

test.each([
  ['the test line', {}, 'npm ci && npm test', 'npm ci'],
  ['the test line, in another folder', { 'web/a.js': '' }, 'cd web && npm ci && npx mocha', 'cd web\nnpm ci'],
  ['tox', { 'tox.ini': '[testenv]\ndeps = mock\ncommands = pytest' }, 'tox', 'python -m pip install pytest mock'],
  [
    'a target that is written out',
    { Makefile: 'check:\n\tpip install -r dev.txt\n\tpython -m unittest\n' },
    'make check',
    'pip install -r dev.txt',
  ],
])(
  'an install by %s leaves the command, and runs before the gate in both workflows',
  async (_, files, run, install) => {
    const workflow = stringify({
      on: 'pull_request',
      jobs: { test: { 'runs-on': 'ubuntu-latest', steps: [{ run }] } },
    });
    const project = Project.create({ ...manifest('mocha'), ...files, [CI]: workflow });
    const { stdout } = await project.cli(['init', '--no-try']);
    await start(['git', 'apply'], { cwd: project.dir, input: stdout });
    expect(parse(project.read(POLICY)).command).not.toMatch(/install|npm ci/);
    expect(runsOf(parse(project.read(CI)).jobs.test)).toEqual([install]);
    expect(runsOf(parse(project.read('.github/workflows/receipt.yml')).jobs.receipt)).toEqual([install]);
  },
);

const COMMENTED_CI = `on:
  push: # after a merge
    branches: [ "main" ]
  # Forks too.
  pull_request:
    types:
      - synchronize # each push
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-latest
    permissions:
      contents: none
      id-token: write # for coverage
    steps:
    - uses: actions/checkout@0123abc # v5.0.1
    # The slow part.
    - name: 'Test' # do not rename
      run: |
        # Both suites.
        npm test
`;

test('the patch keeps every comment, and leaves alone the lines that it need not change', async () => {
  const { project, stdout, after } = await converted(COMMENTED_CI);
  for (const comment of COMMENTED_CI.match(/#.*/g)) expect(project.read(CI)).toContain(comment);
  expect(stdout.match(/^-(?!--).*/gm).map((line) => line.slice(1).trim())).toEqual([
    'contents: none',
    "- name: 'Test' # do not rename",
    'run: |',
    '# Both suites.',
    'npm test',
  ]);
  expect(after.jobs.test).toMatchObject({
    permissions: { contents: 'read', 'id-token': 'write', 'pull-requests': 'read', actions: 'read' },
    steps: [{ with: { ref: expect.stringContaining('head.sha') } }, { name: 'Test', id: 'gate' }, {}],
  });
});

test.each([
  ['starts with its inputs', '- with: { lfs: true }\n      uses: actions/checkout@v4'],
  ['is on one line', '- { uses: actions/checkout@v4, with: { lfs: true } }'],
  ['has its dash on a line of its own', '-\n      uses: actions/checkout@v4\n      with:\n        lfs: true'],
])('the patch gives the head to a checkout step that %s', async (_, step) => {
  const { after } = await converted(COMMENTED_CI.replace(/- uses: .*/, step));
  expect(after.jobs.test.steps[0]).toEqual({
    uses: 'actions/checkout@v4',
    with: { lfs: true, ref: expect.stringContaining('head.sha') },
  });
});

test('the patch replaces a test step whose dash has only a comment after it', async () => {
  const { project, after } = await converted(COMMENTED_CI.replace('- name:', '- # Keep it last.\n      name:'));
  expect(after.jobs.test.steps.slice(1)).toMatchObject([{ id: 'gate' }, { uses: 'actions/upload-artifact@v7' }]);
  expect(project.read(CI)).toContain('# Keep it last.');
});

test('there is no patch for steps in flow style', async () => {
  const workflow = 'on: pull_request\njobs:\n  test:\n    steps: [{ run: npm test }]\n';
  const { code, stdout } = await Project.create({ ...manifest('mocha'), [CI]: workflow }).cli(['init', '--no-try']);
  expect([code, stdout.includes('--- a/')]).toEqual([0, false]);
});

test('the checkout of another repository stays as it is, and comes along to the new workflow', async () => {
  const fixtures = { uses: 'actions/checkout@v4', with: { repository: 'acme/fixtures', path: 'fixtures' } };
  const { project, after } = await converted(COMMENTED_CI.replace('- uses:', `- ${JSON.stringify(fixtures)}\n    $&`));
  const [other, own] = after.jobs.test.steps;
  expect([other, own.with.ref]).toEqual([fixtures, expect.stringContaining('head.sha')]);
  expect(parse(project.read('.github/workflows/receipt.yml')).jobs.receipt.steps).toContainEqual(fixtures);
});

test('the patch can add to the last line of a file that has no last line ending', async () => {
  const workflow =
    'on: pull_request\njobs:\n  test:\n    steps:\n    - run: npm test\n    permissions:\n      contents: read';
  expect((await converted(workflow)).after.jobs.test.permissions).toMatchObject({ actions: 'read' });
});

test('no new event reaches a job or a step that deploys, in the patch or in the new workflow', async () => {
  const deploy = { if: "github.event_name != 'pull_request'", run: './ship' };
  const leak = { run: 'npm run seed', env: { ALL: `\${{ toJSON(secrets) }}`, ONE: `\${{ 1 &&\n SECRETS.A }}` } };
  const steps = [deploy, { run: 'npm publish --tag latest' }, leak, { run: 'npm test', env: { api_token: 'abc' } }];
  const before = {
    on: { push: null, pull_request: { branches: ['main'] } },
    concurrency: { group: 'ci', 'cancel-in-progress': true },
    jobs: { test: { steps }, deploy: { needs: 'test', if: deploy.if, steps: [{ run: './ship' }] } },
  };
  const { project, stdout, after } = await converted(stringify(before));
  expect(after).toEqual({ ...before, jobs: { ...before.jobs, test: expect.anything() } });
  expect(after.jobs.test.steps.slice(0, 3)).toEqual(steps.slice(0, 3));
  const { receipt } = parse(project.read('.github/workflows/receipt.yml')).jobs;
  expect(receipt.steps.filter(({ run }) => run)).toEqual([{ run: 'npm run seed' }]);
  expect(stdout).toContain('lacks a step, ALL');
  expect(project.read(POLICY)).not.toContain('abc');
});

test.each([
  ['runs only on a push', { on: 'push' }],
  ['also runs with secrets for forks', { on: ['pull_request', 'pull_request_target'] }],
  ['other workflows call', { on: ['pull_request', 'workflow_call'] }],
  [
    'passes over some PRs, whose required check would never come',
    { on: { pull_request: { 'paths-ignore': ['*.md'] } } },
  ],
  ['runs when a PR is closed', { on: { pull_request: { types: ['synchronize', 'closed'] } } }],
  ['may leave the test step early', { run: 'test -n "$MAIN" || exit 0\nnpm test\n./ship' }],
  ['cleans up in the folder of the tests', { run: 'cd .\nnpm test\nrm -r out' }],
  ['deploys on the test line', { run: 'npm test && npm run deploy' }],
  ['would go on after failed tests, in a trial', { flags: ['--trial'] }],
])('there is no patch for a workflow that %s', async (_, { on = 'pull_request', run = 'npm test', flags = [] }) => {
  const project = Project.create({
    ...manifest('mocha'),
    [CI]: stringify({ on, jobs: { test: { steps: [{ run }] } } }),
  });
  const { code, stdout } = await project.cli(['init', '--no-try', ...flags]);
  expect([code, stdout.includes('--- a/')]).toEqual([0, false]);
  expect(project.read(POLICY)).not.toContain('deploy');
});

test("a second init's patch has the Action that the first was given", async () => {
  const project = Project.create({ ...manifest('mocha'), [CI]: OWN_CI });
  const first = await project.cli(['init', '--no-try', '--action', 'acme/gate@v2']);
  const second = await project.cli(['init', '--no-try']);
  const fromThePatch = ({ stdout }) => stdout.slice(stdout.indexOf('--- a/'));
  expect(fromThePatch(second)).toBe(fromThePatch(first));
  expect(second.stdout).toContain('uses: acme/gate@v2');
});

test.each(['acme/receipt-check@v1', 'acme/gate@v1'])(
  'once the job runs %s, init writes no second gate',
  async (action) => {
    const { project } = await converted(OWN_CI, '--action', action);
    project.write({ '.github/workflows/receipt.yml': null }).commit();
    const { stdout } = await project.cli(['init', '--no-try']);
    expect(stdout).toContain(`kept     ${CI}`);
    expect(stdout).toContain('make each check of the job "test" required');
    expect(project.git('status', '--porcelain')).toBe('');
  },
);

test.each([
  [['--trial'], 'the input `enforce: false`'],
  [['--action', 'acme/other@v2'], '`uses: acme/other@v2`'],
  [['--action', 'acme/gate@v1'], undefined],
])('once the job is the gate, the edit that %j leaves to the user is %s', async (flags, edit) => {
  const { project } = await converted(OWN_CI, '--action', 'acme/gate@v1');
  const { code, stdout } = await project.cli(['init', '--no-try', ...flags]);
  expect([code, /Give the gate's step in \S+ (.*)\. init/.exec(stdout)?.[1]]).toEqual([0, edit]);
});

test.each([
  ['runs the tests another way', 'npx mocha unit'],
  ['also builds', 'npm run build && npx mocha unit'],
])("a hand-written policy that %s still gets the steps before CI's tests", async (_, command) => {
  const steps = ['npm run build', './seed', 'pytest tools', 'npx mocha --forbid-only'].map((run) => ({ run }));
  const project = Project.create({
    [POLICY]: `command: ${command}`,
    [CI]: JSON.stringify({ on: 'push', jobs: { test: { steps } } }),
  });
  await project.cli(['init', '--no-try']);
  const job = parse(project.read('.github/workflows/receipt.yml')).jobs.receipt;
  expect(job.steps.filter(({ run }) => run)).toEqual(steps.slice(0, -1));
});

test('a test command that differs between legs goes on differing', async () => {
  const flag = `--grep \${{ matrix.node }}`;
  const { after } = await converted(OWN_CI.replace('npm test', `npm test -- ${flag}`));
  expect(after.jobs.test.steps.at(-3).with.command).toContain(`npm test -- ${flag} --reporter xunit`);
});

test("a leg's command keeps what the step's earlier lines did to its shell, but no secret", async () => {
  const run = `npm ci\nexport KEY=\${{ secrets.KEY }}\ncd .\nPART="node \${{ matrix.node }}"\nnpx mocha --grep "$PART"`;
  const job = { strategy: { matrix: { node: [20, 22] } }, steps: [{ run }] };
  const { project, after } = await converted(stringify({ on: 'pull_request', jobs: { test: job } }));
  const [before, gate] = after.jobs.test.steps;
  expect(before.run).toContain('npm ci');
  expect(gate.with.command).not.toContain('KEY');
  expect(gate.with.command).toContain(`cd . && PART="node \${{ matrix.node }}" && npx mocha --grep "$PART" --rep`);
  expect(parse(project.read(POLICY)).command).toContain('cd . && PART="node 22" && npx mocha --grep "$PART" --rep');
});

test.each([
  [{ python: ['3.9', '3.12', 'pypy3.10', '3.14-dev'] }, { python: '3.12' }],
  [
    { rust: ['1.60.0', 'stable', 'nightly'], include: [{ rust: 'nightly', flags: '-Z' }] },
    { rust: 'stable', flags: '' },
  ],
  [
    {
      include: [
        { os: 'ubuntu-latest', go: 1 },
        { os: 'macos-14', go: 2 },
      ],
    },
    { os: 'ubuntu-latest', go: 1 },
  ],
  [{ name: ['Node.js 0.10', 'Node.js 22.x', 'io.js 3.x'] }, { name: 'Node.js 22.x' }],
  [{ include: [{ rust: '1.60' }, { rust: 'stable' }, { rust: 'beta' }, { rust: 'nightly' }] }, { rust: 'stable' }],
])('the leg of %j is %j', (matrix, leg) => expect(chooseLeg(matrix)).toEqual(leg));

test('a list gets the leg filled in, and is named if it loses an entry', () => {
  const lost = new Set();
  const service = { ports: [`\${{ matrix.port }}:5432`, 6379], volumes: ['a:/a', `\${{ secrets.KEYS }}:/keys`] };
  expect(fillIn(service, { port: 15 }, lost)).toEqual({ ports: ['15:5432', 6379], volumes: ['a:/a'] });
  expect([...lost]).toEqual(['volumes']);
});

test.each([
  ["matrix.node == 22 && runner.os != 'Windows'", true],
  ["startsWith(matrix.os, 'macos') || matrix.coverage", false],
  ['!matrix.coverage', true],
  ["steps.cache.outputs.cache-hit != 'true'", undefined],
])('in a leg, `if: %s` is %s', (condition, holds) =>
  expect(holdsIn({ node: 22, os: 'ubuntu' }, condition)).toBe(holds),
);
