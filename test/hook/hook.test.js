import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cli } from '../support/doors.js';
import { scratch } from '../support/process.js';
import { COPY, canned, GREEN, junit, Project } from '../support/project.js';

const FAILING = { 'outcomes.xml': junit({ adds: 'failed' }) };
const workspace = () => Project.cloneOf(Project.create(canned(`command: echo >> ../runs; ${COPY}`)).dir);
const runs = (project) => (project.has('../runs') ? project.read('../runs').length : 0);

/** As an agent calls it: from anywhere, with the folder in the input. */
async function stop(project, input = { session_id: 'one' }, ...flags) {
  const { code, stdout } = await cli(['hook', ...flags], {
    cwd: scratch(),
    input: JSON.stringify({ cwd: project.dir, ...input }),
  });
  expect(code).toBe(0);
  return stdout ? JSON.parse(stdout) : 'allowed';
}

test('costs nothing when nothing has changed, or outside a repository', async () => {
  const project = workspace();
  expect([await stop(project), runs(project)]).toEqual(['allowed', 0]);
  expect(await stop({ dir: scratch() })).toBe('allowed');
});

test('blocks with the findings until the work is fixed and committed, and reuses only what cannot be chance', async () => {
  const project = workspace().commit(FAILING);
  expect(await stop(project)).toEqual({
    decision: 'block',
    reason: expect.stringMatching(/tests-failed.*shop::adds/s),
  });
  // A failure is run twice at each stop, and the base only at the first.
  expect([(await stop(project)).decision, runs(project)]).toEqual(['block', 5]);
  project.write({ 'outcomes.xml': junit({ ...GREEN, more: 'passed' }) });
  expect((await stop(project)).reason).toContain('Not committed: outcomes.xml');
  project.commit();
  expect([await stop(project), await stop(project), runs(project)]).toEqual(['allowed', 'allowed', 6]);
});

test('asks for a commit before it spends a run, and then tests the work of an agent that does not commit', async () => {
  const project = workspace().write(FAILING);
  expect([(await stop(project)).reason, runs(project)]).toEqual([expect.stringContaining('Not committed'), 0]);
  expect((await stop(project)).reason).toMatch(/tests-failed.*shop::adds/s);
  project.write({ 'outcomes.xml': junit({ ...GREEN, more: 'passed' }) });
  expect((await stop(project)).reason).toContain('tree-dirty');
  expect((await stop(project, { session_id: 'two' })).reason).toContain('from the last run');
});

test('runs nothing while Claude Code plans or has work in the background', async () => {
  const project = workspace().commit(FAILING);
  expect(await stop(project, { permission_mode: 'plan' })).toBe('allowed');
  expect(await stop(project, { background_tasks: [{ id: 'a' }] })).toEqual({
    systemMessage: expect.stringContaining('background'),
  });
  expect(runs(project)).toBe(0);
  expect((await stop(project, { permission_mode: 'default', background_tasks: [] })).decision).toBe('block');
});

test('gives Gemini CLI an empty reply on a pass', async () => {
  expect(await stop(workspace(), { hook_event_name: 'AfterAgent' })).toEqual({});
});

test('is not satisfied by a run of some other command', async () => {
  const project = workspace()
    .commit(FAILING)
    .write({ '../green.xml': junit(GREEN) });
  await project.claim('--', 'cp ../green.xml junit.xml');
  expect((await project.verify()).stderr).toContain("CI will run the policy's command");
  expect((await stop(project)).decision).toBe('block');
});

test('lets go after three blocks in a row, visibly, for that session and that work', async () => {
  const project = workspace().commit(FAILING);
  for (const _ of [1, 2, 3]) expect((await stop(project)).decision).toBe('block');
  for (const _ of [4, 5])
    expect(await stop(project)).toEqual({ systemMessage: expect.stringContaining('NO passing receipt') });
  expect((await stop(project, { session_id: 'two' })).decision).toBe('block');
  expect((await stop(project.commit({ 'app.txt': 'more' }))).decision).toBe('block');
});

test('blocks on a policy that the agent broke, and takes input that is not JSON', async () => {
  const project = workspace().commit(canned('comand: x'));
  expect(JSON.parse((await project.cli(['hook'], { input: 'not json' })).stdout).reason).toContain('unknown key');
});

test.each([
  ['a submodule', (project, other) => project.git('submodule', 'add', other, 'inner')],
  [
    'an ignored clone',
    (project, other) => project.write({ '.git/info/exclude': 'inner' }).git('clone', other, 'inner'),
  ],
])('judges the project when the agent is inside %s', async (_, nest) => {
  const project = workspace();
  nest(project, Project.create({ a: '' }).dir);
  expect((await stop({ dir: project.commit(FAILING).path('inner') })).reason).toContain('tests-failed');
});

test("holds the agent for a removed test, under the default branch's rules, until it asks a person", async () => {
  const lowered = canned(`command: echo >> ../runs; ${COPY}\nrules: {tests-removed: off}`, { adds: 'passed' });
  const project = workspace().commit(lowered);
  expect((await project.run()).stderr).toContain('CI will also compare');
  expect((await stop(project)).reason).toMatch(/tests-removed.*shop::removes/s);
  await project.claim('--accept', 'tests-removed=not needed');
  const told = { systemMessage: expect.stringMatching(/asks you.*`accept tests-removed: not needed` in a review/s) };
  expect(await stop(project)).toEqual(told);
  expect((await project.verify()).claim).toContain('not needed');
});

test.each([
  ['its own run', () => {}],
  ["the agent's run", (project) => project.run('--base', '--mutate')],
])('shows the person the warnings of %s, once', async (_, before) => {
  const project = Project.cloneOf(Project.create(canned('rules: {tests-removed: warning}')).dir);
  project.commit({ 'outcomes.xml': junit({ adds: 'passed' }) });
  await before(project);
  const told = { systemMessage: expect.stringMatching(/with 1 warning.*shop::removes/s) };
  expect([await stop(project), await stop(project)]).toEqual([told, 'allowed']);
});

test('does not say that work passes while a request waits', async () => {
  const project = Project.cloneOf(
    Project.create(canned('rules: {tests-skipped: warning}', { a: 'passed', b: 'passed', c: 'passed' })).dir,
  );
  project.commit({ 'outcomes.xml': junit({ a: 'passed', b: 'skipped' }) }, 'Work\n\nAssisted-by: a coding agent');
  await project.run('--base', '--accept', 'tests-removed=not needed');
  expect((await stop(project)).systemMessage).toMatch(/asks you.*It also found this.*tests-skipped/s);
});

test('finds a request that was made after the run, for that work only', async () => {
  const project = workspace().commit({ 'outcomes.xml': junit({ adds: 'passed' }) });
  expect((await stop(project)).reason).toContain('only a request');
  await project.verify('--accept', 'tests-removed=not needed');
  expect(await stop(project)).toEqual({ systemMessage: expect.stringContaining('not needed') });
  expect((await stop(project.commit({ 'app.txt': 'more' }))).decision).toBe('block');
});

test('finds a request in the claim that was committed in another clone', async () => {
  const project = workspace().commit({ 'outcomes.xml': junit({ adds: 'passed' }) });
  await project.run('--base');
  await project.cli(['publish', '--commit', '--accept', 'tests-removed=not needed']);
  rmSync(project.path('.git/receipt-check'), { recursive: true });
  expect(await stop(project)).toEqual({ systemMessage: expect.stringContaining('not needed') });
});

test("--base with no value is the remote's default branch", async () => {
  const project = workspace().commit({ 'outcomes.xml': junit({ adds: 'passed' }) });
  expect((await project.run('--base')).codes).toEqual(['tests-removed']);
  expect((await Project.create().run('--base')).error).toContain('`--base main`');
});

test('answers each agent in its own protocol', async () => {
  const project = workspace().commit(FAILING);
  const keys = async (...call) => Object.keys(await stop(project, ...call));
  expect(await keys({ session_id: 'a', turn_id: '1' })).toEqual(['decision', 'reason']);
  expect(await keys({ session_id: 'b', timestamp: 'now', hook_event_name: 'AfterAgent' })).toEqual([
    'decision',
    'reason',
  ]);
  expect(await keys({ conversation_id: 'c', status: 'completed' })).toEqual(['followup_message']);
  expect(await stop(project, { conversation_id: 'c', status: 'aborted' })).toBe('allowed');
  for (const call of [[{ sessionId: 'd', timestamp: 1 }], [{}, '--agent', 'vscode']])
    expect(await stop(project, ...call)).toMatchObject({
      decision: 'block',
      hookSpecificOutput: { hookEventName: 'Stop', decision: 'block' },
    });
});

test("Copilot, which runs Claude Code's hook too, is answered once", async () => {
  const project = workspace().commit({
    ...FAILING,
    '.github/hooks/receipt-check.json': '"receipt-check hook --agent copilot"',
  });
  const [copilot, claude] = [{ sessionId: 'a', timestamp: 1 }, { session_id: 'b' }];
  expect(await stop(project, copilot, '--agent', 'claude')).toBe('allowed');
  expect((await stop(project, copilot, '--agent', 'copilot')).decision).toBe('block');
  expect((await stop(project, claude, '--agent', 'claude')).decision).toBe('block');
});
