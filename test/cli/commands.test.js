import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, scratch, WINDOWS } from '../support/process.js';
import { canned, Project } from '../support/project.js';

const anywhere = (files = {}) => new Project(scratch()).write(files);

test.each(['run', 'verify', 'publish', 'init', 'diff', 'readback', 'hook', 'log', 'audit', 'demo'])(
  '%s --help has an example',
  async (name) => {
    expect(await anywhere().cli([name, '--help'])).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(new RegExp(`Examples?:\n  receipt-check ${name}`)),
    });
  },
);

test("--version is the package's", async () => {
  const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  expect(await anywhere().spawn(['--version'])).toMatchObject({ code: 0, stdout: `${version}\n` });
});

test('a mistyped command gets a suggestion, and no command gets the help', async () => {
  expect(await anywhere().cli(['pubish'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Did you mean publish?'),
  });
  expect(await anywhere().cli([])).toMatchObject({ code: 2, stderr: expect.stringContaining('Usage:') });
});

test('a test command with no -- before it is told where that goes', async () => {
  expect(await anywhere().cli(['run', 'npm', 'test'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('as in `run -- npm test`'),
  });
});

test.each([
  ['', [], 'app.js', ['--mutate']],
  ['', ['--base', 'main'], 'app.js', ['--mutate']],
  ['', ['--base', 'main'], 'app.txt', []],
  ['', ['--base', 'main', '--mutate'], 'app.js', []],
  ['mutation: {local: true}', [], 'app.js', ['--base']],
  ['mutation: {local: true}', ['--base', 'main'], 'app.js', []],
  ['mutation: {budget: 0s}', ['--base', 'main'], 'app.js', []],
])('under the policy %j, run %j on %s says that CI goes further with %j', async (policy, flags, path, further) => {
  const { code, stderr } = await Project.create(canned(policy))
    .branch({ [path]: 'two\n' })
    .cli(['run', ...flags]);
  expect(code).toBe(0);
  expect([...stderr.matchAll(/CI will also .* add (--\w+)/g)].map(([, flag]) => flag)).toEqual(further);
});

test('the counts of a dirty tree are said to be those of a commit only once it is made', async () => {
  const project = Project.create().write({ 'app.txt': 'two\n' });
  expect((await project.cli(['run'])).stderr).toContain(`on ${project.head.slice(0, 7)} with uncommitted changes`);
  const { stderr } = await project.commit().cli(['verify']);
  expect(stderr).toContain(`on ${project.head.slice(0, 7)}\n`);
});

test.skipIf(WINDOWS)("a file's name stays text in what init prints", async () => {
  const project = Project.create({
    'package.json': '{"scripts": {"test": "node --test"}}',
    '.github/workflows/a\x1b[31m.yml': 'on: push\njobs: {a: {steps: [{uses: acme/receipt-check@v1}]}}',
  });
  expect((await project.cli(['init', '--no-try'])).stdout).toContain('.github/workflows/a\ufffd[31m.yml');
});
