import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readBody, withClaim } from '../../src/claim/body.ts';
import { signOfAgent } from '../../src/claim/claimant.ts';
import { claimOf, GOOD, OTHER, verdictOn } from '../support/facts.js';
import { Hub } from '../support/hub.js';
import { canned, GREEN, junit, Project, withWrongDigest } from '../support/project.js';

const signOf = ({ by = 'A <a@example.org>', message = 'Fix it', text = '', ...pull }, own = []) =>
  signOfAgent({ author: 'someone', branch: 'fix', text, ...pull }, [{ id: OTHER, author: by, message }], own);
const atGitHub = (login) => `${login} <1+${login}@users.noreply.github.com>`;

test.each([
  { author: 'Copilot' },
  { author: 'devin-ai-integration[bot]' },
  { author: 'cursor[bot]' },
  { branch: 'claude/fix-tax' },
  { branch: 'openhands-fix-issue-7' },
  { by: atGitHub('google-labs-jules[bot]') },
  { by: atGitHub('kiro-agent') },
  { by: 'A (aider) <a@example.org>' },
  { message: 'Fix\n\nCo-Authored-By: Claude Opus <noreply@anthropic.com>' },
  { message: `Fix\n\nCo-authored-by: ${atGitHub('Copilot')}` },
  { message: 'Fix\n\nAssisted-by: LLM' },
  { message: 'Fix\n\nMade-with: Cursor' },
  { text: '🤖 Generated with [Claude Code](https://claude.com/claude-code)' },
  { text: 'https://chatgpt.com/codex/tasks/task_e_1' },
])('%j shows an agent', (pull) => expect(signOf(pull)).toBeTruthy());

test.each([
  { author: 'claude', by: atGitHub('claude') },
  { author: 'devin', branch: 'fix-cursor/position', by: 'Jules <jules@example.org>' },
  { message: 'Mention noreply@anthropic.com in the docs' },
  { text: 'I tried Copilot.\n> Generated with Codex.' },
])('%j does not', (pull) => expect(signOf(pull)).toBeUndefined());

test("the policy's agents are logins and branches", () => {
  const pulls = [
    { author: 'Acme-Bot[bot]' },
    { branch: 'bot/a/b' },
    { by: atGitHub('acme-bot') },
    { branch: 'robot/a' },
  ];
  expect(pulls.map((pull) => Boolean(signOf(pull, ['acme-bot', 'bot/*'])))).toEqual([true, true, true, false]);
});

const AGENTS = { 'claims-from': 'agents' };
const FALSE = claimOf(GOOD, { tests: { passed: 9, failed: 0, skipped: 1 } });

test.each([
  ['no claim from a person', AGENTS, { claim: undefined }, []],
  ['no claim from an agent', AGENTS, { claim: undefined, agent: 'x' }, ['error claim-missing']],
  ['a stale one from a person', AGENTS, { standing: 'stale' }, ['warning claim-stale']],
  ['a stale one from an agent', AGENTS, { standing: 'stale', agent: 'x' }, ['error claim-stale']],
  ['a stale one from an exempt author', {}, { standing: 'stale', author: 'renovate[bot]' }, ['warning claim-stale']],
  ['a false one from a person', AGENTS, { claim: FALSE }, ['error claim-mismatch']],
  ['a true one beside a false one', {}, { second: FALSE }, ['error claim-mismatch']],
])('%s', (_, policy, body, found) => expect(verdictOn({ policy, body }).found).toEqual(found));

test('a missing claim says why one is needed', () => {
  const why = (policy, body) =>
    verdictOn({ policy, body: { claim: undefined, ...body } }).findings[0].facts['needed because'];
  expect(why(AGENTS, { agent: 'its branch is codex/a' })).toBe('its branch is codex/a');
  expect(why({ exempt: ['other'] }, { author: 'dependabot[bot]' })).toContain('replaces the default list');
});

test('a claim behind a fence that is never closed names the fence, and publishing mends it', async () => {
  const open = readFileSync(new URL('../fixtures/corpus/reported/unclosed-fence.md', import.meta.url), 'utf8');
  const project = Project.create();
  const claim = await project.claim();
  expect((await project.against(open + claim)).findings).toMatchObject([
    { code: 'claim-missing', message: expect.stringContaining('```js') },
  ]);
  for (const body of [open, open + claim])
    expect((await project.against(withClaim(body, claim, '.receipt/results.txt'))).codes).toEqual([]);
  expect(readBody(`\`\`\`\`md\n${claim}\n\`\`\`\``, '.receipt/results.txt').openFence).toBeUndefined();
});

describe('a claim in a commit message', () => {
  test('is added by publish --commit with no token, twice is the same as once, and it beats a stale body', async () => {
    const hub = await Hub.create({ base: canned('ignore: [staged]') });
    const { author } = hub;
    await hub.claim();
    await author.commit({ 'app.txt': 'three' }).claim();
    author.write({ staged: '' }).git('add', 'staged');
    const tree = author.git('rev-parse', 'HEAD^{tree}');
    expect(await author.json(['publish', '--commit'])).toMatchObject({ code: 0, changed: true });
    const { head } = author;
    expect(await author.json(['publish', '--commit'])).toMatchObject({ code: 0, changed: false });
    expect([author.head, author.git('rev-parse', 'HEAD^{tree}')]).toEqual([head, tree]);
    expect(await hub.push().start({}, { workspace: hub.checkout('work') })).toMatchObject({ code: 0, codes: [] });
  });

  test('fails if it is false, and loses to a current body if it is stale', async () => {
    const project = Project.create();
    project.git('commit', '--allow-empty', '-m', withWrongDigest(await project.claim()));
    expect((await project.against('No claim here.')).codes).toEqual(['claim-mismatch']);
    project.write({ 'app.txt': 'two' }).git('commit', '--all', '--amend', '--no-edit');
    expect((await project.against(await project.claim())).codes).toEqual([]);
  });
});

test('a claim whose commit was made again through the API is behind after "Update branch"', async () => {
  const hub = await Hub.create();
  hub.pull.body = (await hub.claim()).replace(hub.author.head, 'f'.repeat(40));
  hub.advanceBase({ 'outcomes.xml': junit({ ...GREEN, newer: 'passed' }) });
  hub.author.git('merge', 'main');
  expect(await hub.push().start({}, { workspace: hub.checkout('work') })).toMatchObject({
    code: 0,
    codes: ['claim-behind'],
  });
});
