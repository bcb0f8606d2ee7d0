import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { parsePolicy } from '../../src/policy/file.ts';
import { ROOT, scratch, start, WINDOWS } from '../support/process.js';
import { POLICY, Project } from '../support/project.js';
import { NODE_PROJECT, STARTERS } from '../support/starters.js';

const WORKFLOW = '.github/workflows/receipt.yml';
const isValid = new Ajv({ validateFormats: false }).compile(
  JSON.parse(readFileSync(join(ROOT, 'policy.schema.json'), 'utf8')),
);

test.each(STARTERS)('detects %s', async (_, files, command, step) => {
  const project = Project.create(files);
  expect((await project.cli(['init', '--no-try'])).code).toBe(0);
  expect(parsePolicy(Buffer.from(project.read(POLICY)), POLICY).command).toMatch(command);
  expect(isValid(parse(project.read(POLICY)))).toBe(true);
  expect(project.read(WORKFLOW)).toContain(step);
});

test.each([
  ['.*\n!.gitignore\n', `git add --force ${POLICY} ${WORKFLOW} .github/workflows/receipt-rerun.yml`],
  ['.env\n', undefined],
])('with %j in .gitignore, the files that git would pass over are named', async (rules, command) => {
  const { stdout } = await Project.create({ ...NODE_PROJECT, '.gitignore': rules }).cli(['init', '--no-try']);
  expect(/git add --force.*/.exec(stdout)?.[0]).toBe(command);
});

test('the JSON Schema refuses what the policy refuses', () => {
  expect(
    [{ comand: 'x' }, { rules: { 'tests-failed': 'off' } }, { timeout: 5 }, { report: ['a', 'b'], timeout: '5m' }].map(
      (each) => isValid(each),
    ),
  ).toEqual([false, false, false, true]);
});

test('init, commit, run gives a pass, and init says what is left to do', async () => {
  const project = Project.create(NODE_PROJECT);
  const { stdout } = await project.cli(['init']);
  expect(stdout).toMatch(/Found node:test.*found 1 test: 1 passed.*is a placeholder.*required/s);
  expect(await project.commit().run()).toMatchObject({ code: 0, codes: [], tests: { passed: 1 } });
  expect(project.git('status', '--porcelain')).toBe('');
});

test('--trial writes a workflow that blocks nothing', async () => {
  const project = Project.create(NODE_PROJECT);
  expect((await project.cli(['init', '--trial'])).stdout).toContain('take `enforce: false` out');
  expect(parse(project.read(WORKFLOW)).jobs.receipt.steps.find(({ id }) => id === 'gate').with.enforce).toBe(false);
});

test('a second init fills the placeholder in, and leaves the edits to the policy and the workflow alone', async () => {
  const project = Project.create(NODE_PROJECT);
  await project.cli(['init', '--no-try']);
  const [policy, workflow] = [POLICY, WORKFLOW].map((path) => `${project.read(path)}# mine\n`);
  project.write({ [POLICY]: policy, [WORKFLOW]: workflow });
  const { stdout } = await project.cli(['init', '--action', 'acme/gate@v2']);
  expect(stdout).toContain(`updated  ${WORKFLOW}`);
  expect(stdout).not.toContain('placeholder');
  expect(project.read(POLICY)).toBe(policy);
  expect(project.read(WORKFLOW)).toBe(workflow.replace('OWNER/receipt-check@v1', 'acme/gate@v2'));
  expect(project.read('.github/workflows/receipt-rerun.yml')).toContain('uses: acme/gate@v2');
  expect(await project.cli(['init', '--action', 'acme/gate@v2'])).toMatchObject({ code: 0 });
  expect(await project.cli(['init', '--action', 'acme/other@v1'])).toMatchObject({ code: 2 });
});

test('never overwrites without --force, and writes nothing when it refuses', async () => {
  const project = Project.create({ ...NODE_PROJECT, [POLICY]: 'command: mine\n' });
  for (const flags of [
    ['--runner', 'node:test'],
    ['--strict', '--agents'],
  ])
    expect(await project.cli(['init', ...flags])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('--force'),
    });
  expect(project.git('status', '--porcelain')).toBe('');
  const { stdout } = await project.cli(['init', '--force', '--strict', '--action', 'acme/gate@v1']);
  expect(stdout).not.toContain('placeholder');
  expect(parse(project.read(POLICY))).toMatchObject({
    'accept-from': 'maintainer',
    rules: { 'expectation-changed': 'error', 'tests-not-compared': 'error', 'gate-changed': 'error' },
  });
  expect(project.read(WORKFLOW)).toContain('uses: acme/gate@v1');
});

test('--agents keeps what is there, and twice is the same as once', async () => {
  const theirs = { hooks: [{ type: 'command', command: 'lint' }] };
  const settings = JSON.stringify({ model: 'x', hooks: { Stop: [theirs] } });
  const project = Project.create({
    ...NODE_PROJECT,
    'AGENTS.md': '# Ours\r\n',
    '.claude/settings.json': settings,
    'GEMINI.md': '',
    '.gitignore': 'dist',
  });
  await project.cli(['init', '--agents']);
  expect(project.read('AGENTS.md')).toMatch(/^# Ours\r\n\r\n## Test receipts\r\n/);
  expect(project.read('.gitignore')).toMatch(/^dist\n\njunit.xml\n/);
  expect(JSON.parse(project.read('.claude/settings.json'))).toMatchObject({
    model: 'x',
    hooks: { Stop: [theirs, { hooks: [{ command: 'receipt-check hook --agent claude' }] }] },
  });
  expect(JSON.parse(project.read('.gemini/settings.json')).hooks.AfterAgent).toHaveLength(1);
  expect(project.has('.codex')).toBe(false);
  await project.commit().cli(['init', '--agents']);
  expect(project.git('status', '--porcelain')).toBe('');
});

test.each([
  [
    'copilot',
    '.github/hooks/receipt-check.json',
    'agentStop',
    (bash) => ({ type: 'command', bash, powershell: bash, timeoutSec: 1800 }),
  ],
  ['cursor', '.cursor/hooks.json', 'stop', (command) => ({ command, timeout: 1800 })],
])('--agents %s writes the hook in the form that it reads, and only once', async (agent, path, event, entry) => {
  const project = Project.create(NODE_PROJECT);
  for (const _ of [1, 2]) await project.cli(['init', '--agents', agent]);
  expect(JSON.parse(project.read(path))).toEqual({
    version: 1,
    hooks: { [event]: [entry(`receipt-check hook --agent ${agent}`)] },
  });
});

test.each(['.gitignore', 'AGENTS.md'])('a %s that is not UTF-8 keeps its bytes when init adds to it', async (path) => {
  const project = Project.create(NODE_PROJECT);
  writeFileSync(project.path(path), '# café\n', 'latin1');
  await project.cli(['init', '--agents', 'codex']);
  expect(readFileSync(project.path(path), 'latin1')).toMatch(/^# café\n\n./);
});

test.each([
  [{ ...NODE_PROJECT, '.claude/settings.json': '{ // mine' }, ['--agents'], 'is not JSON'],
  [{ ...NODE_PROJECT, '.claude/settings.json': '{"hooks":[]}' }, ['--agents'], 'is not JSON of the usual shape'],
  [{ ...NODE_PROJECT, 'package.json': '{\n"a": 1\n"b": 2}' }, [], 'package.json:3 does not parse'],
  [{ ...NODE_PROJECT, 'composer.json': '{\n"a": ,}' }, [], 'composer.json:2 does not parse'],
  [{ ...NODE_PROJECT, '.github/workflows/a.yml': 'on: push\njobs:\n\ttest:' }, [], 'a.yml:3 does not parse'],
  [{ ...NODE_PROJECT, '.github/workflows/a.yml': 'on: push\njobs: *all' }, [], 'a.yml:2 does not parse'],
  [{ ...NODE_PROJECT, '.github/workflows/a.yml': 'on: push\njobs:\n  a: b' }, [], 'a.yml:3 does not parse'],
  [{ 'README.md': '' }, [], 'No test runner was recognised'],
  [{ ...NODE_PROJECT, [WORKFLOW]: 'name: mine' }, [], '--force'],
  [{ Makefile: 'test:\n\t@echo fine\n', 'test/a.js': '' }, ['--no-try'], 'recognised in `make test`'],
  [NODE_PROJECT, ['--action', 'nowhere'], 'OWNER/REPO@REF'],
])('refuses %#, and leaves the tree alone', async (files, flags, message) => {
  const project = Project.create(files);
  expect(await project.cli(['init', ...flags])).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  expect(project.git('status', '--porcelain')).toBe('');
});

test.each([
  ['a CLAUDE.md', { 'CLAUDE.md': '# Ours\n' }, /^# Ours\n\n## Test receipts/],
  ['no CLAUDE.md', {}, /^@AGENTS.md\n$/],
  ['a CLAUDE.md that imports AGENTS.md', { 'CLAUDE.md': '@AGENTS.md\n' }, /^@AGENTS.md\n$/],
])('with %s, each agent gets the instructions where it reads them', async (_, files, claude) => {
  const project = Project.create({ ...NODE_PROJECT, ...files });
  expect((await project.cli(['init', '--agents', 'claude,gemini,codex'])).stdout).toContain('Trust the hook in Codex');
  expect(project.read('CLAUDE.md')).toMatch(claude);
  for (const guide of ['AGENTS.md', 'GEMINI.md']) expect(project.read(guide)).toMatch(/run --base.*publish --commit/s);
});

test.skipIf(WINDOWS)('a CLAUDE.md that is a link to AGENTS.md gets the instructions once', async () => {
  const project = Project.create({ ...NODE_PROJECT, 'AGENTS.md': '# Ours\n' });
  symlinkSync('AGENTS.md', project.path('CLAUDE.md'));
  await project.cli(['init', '--agents', 'claude']);
  expect(project.read('CLAUDE.md').match(/## Test receipts/g)).toHaveLength(1);
});

test.skipIf(WINDOWS)("Gemini's hook exits 0 where the CLI is not installed", async () => {
  const project = Project.create({ ...NODE_PROJECT, 'GEMINI.md': '# Ours\n' });
  await project.cli(['init', '--agents']);
  const [{ hooks }, ...more] = JSON.parse(project.read('.gemini/settings.json')).hooks.AfterAgent;
  expect([more, (await start(['/bin/sh', '-c', hooks[0].command], { env: { PATH: scratch() } })).code]).toEqual([
    [],
    0,
  ]);
});

test('agents are told how to install the CLI, and never from the placeholder', async () => {
  const project = Project.create(NODE_PROJECT);
  await project.cli(['init', '--agents', 'copilot']);
  expect(project.read('AGENTS.md')).toMatch(/fresh sandbox, run `npm install --global` on the git URL/);
  const { stdout } = await project.cli(['init', '--agents', 'copilot', '--action', 'acme/gate@v2']);
  const install = '`npm install --global git+https://github.com/acme/gate.git#v2`';
  expect(project.read('AGENTS.md').match(/`npm install.*`/g)).toEqual([install]);
  expect(stdout).toContain('copilot-setup-steps.yml');
});
