import { expect, test } from 'vitest';
import { Hub } from '../support/hub.js';
import { canned, junit, POLICY, Project } from '../support/project.js';

const REMOVAL = { 'outcomes.xml': junit({ adds: 'passed', later: 'skipped' }) };
const ASK = ['--base', 'main', '--accept', 'tests-removed "shop::removes": not needed'];
const LINE = 'accept tests-removed "shop::removes": not needed';

test("an agent's accept line is a request, which only a person's own review grants", async () => {
  const hub = await Hub.create({ base: canned('agents: robot\nexempt: pr-author'), change: REMOVAL });
  hub.author.git('commit', '--amend', '--message', 'Drop it\n\nCo-Authored-By: Claude <noreply@anthropic.com>');
  await hub.push().claim(...ASK);
  hub.review('helper[bot]', LINE);
  hub.review('robot', LINE);
  hub.review('app', LINE, { user: { login: 'app', type: 'Bot' } });
  hub.review('maintainer', `${LINE}\n\nGenerated with Claude Code`);
  hub.review('claude', LINE, { editor: 'claude[bot]' });
  hub.review('passer-by', LINE, { permission: 'read' });
  expect(await hub.start({ claim: false })).toMatchObject({
    code: 1,
    findings: [{ severity: 'error', requested: { reason: 'not needed' }, fix: expect.stringContaining(`\`${LINE}\``) }],
  });
  hub.review('pr-author', LINE, { state: 'COMMENTED' });
  expect(await hub.start()).toMatchObject({ code: 0, findings: [{ accepted: { by: 'pr-author' } }] });
});

test("an agent's review does not put its own policy in force", async () => {
  const change = { ...REMOVAL, [POLICY]: canned('accept-from: author')[POLICY] };
  const hub = await Hub.create({ change });
  hub.pull.head.ref = 'claude/tidy';
  await hub.claim(...ASK);
  hub.review('claude[bot]', 'accept gate-changed: mine');
  expect((await hub.start()).errors).toEqual(['tests-removed']);
});

test('nor can an agent give itself that right in the first policy', async () => {
  const { [POLICY]: first, ...base } = canned('accept-from: author');
  const hub = await Hub.create({ base, change: { ...REMOVAL, [POLICY]: first } });
  hub.pull.head.ref = 'claude/tidy';
  await hub.claim(...ASK);
  expect((await hub.start()).errors).toEqual(['tests-removed']);
});

test("on an agent's branch the CLI fails, and gives a claim only once every error is asked about", async () => {
  const project = Project.create().branch(REMOVAL, 'claude/tidy');
  expect(await project.run('--base', 'main')).toMatchObject({
    claim: null,
    findings: [{ fix: expect.stringContaining('only a request') }],
  });
  expect(await project.json(['verify', ...ASK.slice(2)])).toMatchObject({
    code: 1,
    claim: expect.stringContaining('not needed'),
    findings: [{ facts: { 'sign of an agent': 'its branch is claude/tidy' } }],
  });
});

test('accept-from: author lets an agent accept', async () => {
  const project = Project.create(canned('accept-from: author')).branch(REMOVAL, 'claude/tidy');
  expect(await project.run(...ASK)).toMatchObject({ code: 0, findings: [{ accepted: { reason: 'not needed' } }] });
});
