import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { ROOT, start } from '../support/process.js';
import { Project } from '../support/project.js';
import { manifest, OWN_CI, STARTERS } from '../support/starters.js';

const lint = (text) => start([join(ROOT, '.tools/conda/bin/actionlint'), '-'], { cwd: ROOT, input: text });
const files = ['.github/workflows', 'docs/workflows'].flatMap((folder) =>
  readdirSync(join(ROOT, folder)).map((name) => `${folder}/${name}`),
);

/** With the Action as a local one, its inputs and outputs are checked against action.yml too. */
async function expectClean(text) {
  const project = Project.create({
    'action.yml': readFileSync(join(ROOT, 'action.yml')),
    'dist/action.js': '',
    '.github/workflows/a.yml': text.replaceAll('OWNER/receipt-check@v1', './'),
  });
  expect(await lint(text)).toMatchObject({ code: 0, stdout: '' });
  expect(await start([join(ROOT, '.tools/conda/bin/actionlint')], { cwd: project.dir })).toMatchObject({
    code: 0,
    stdout: '',
  });
}

test.each(files)('%s', (file) => expectClean(readFileSync(join(ROOT, file), 'utf8')));

test.each(STARTERS)('the workflow that init writes for %s', async (_, starter) => {
  const project = Project.create(starter);
  await project.cli(['init', '--no-try']);
  await expectClean(project.read('.github/workflows/receipt.yml'));
});

test("the workflow that init makes of a project's CI, and that CI with init's patch", async () => {
  const project = Project.create({ ...manifest('mocha'), '.github/workflows/ci.yml': OWN_CI });
  const { stdout } = await project.cli(['init', '--no-try']);
  await start(['git', 'apply'], { cwd: project.dir, input: stdout });
  expect(project.read('.github/workflows/ci.yml')).toContain('receipt-check@v1');
  for (const name of ['receipt', 'ci']) await expectClean(project.read(`.github/workflows/${name}.yml`));
});

test("the test step's variables that a job may not have", async () => {
  const env = { TZ: 'UTC', OUT: `coverage/\${{ runner.os }}`, KEY: `\${{ hashFiles('a') }}` };
  const ci = { on: 'push', jobs: { test: { 'runs-on': 'ubuntu-latest', steps: [{ run: 'npm test', env }] } } };
  const project = Project.create({ ...manifest('mocha'), '.github/workflows/ci.yml': stringify(ci) });
  await project.cli(['init', '--no-try']);
  const text = project.read('.github/workflows/receipt.yml');
  await expectClean(text);
  const job = parse(text).jobs.receipt;
  expect({ ...job.env, ...job.steps.find(({ id }) => id === 'gate').env }).toEqual(env);
});

test('a broken workflow is noticed', async () => {
  expect((await lint('on: push\njobs:\n  a:\n    steps: []\n')).code).toBe(1);
});
