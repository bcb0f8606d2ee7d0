import { cpSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Hub } from '../support/hub.js';
import { canned, junit, POLICY, withWrongDigest } from '../support/project.js';

const FAILING = { 'outcomes.xml': junit({ adds: 'failed' }) };
const dispatch = (hub, inputs) => hub.start({ 'pull-request': 7, ...inputs }, { event: 'workflow_dispatch' });
const states = (hub) => hub.api.statuses.map(({ state }) => state);

test.each(['push', 'merge_group', 'workflow_dispatch'])(
  '%s judges the checked-out commit, with no claim and no base',
  async (event) => {
    const hub = await Hub.create({ change: FAILING });
    expect(await hub.start({}, { event })).toMatchObject({ code: 0, codes: [] });
    expect(await hub.start({}, { event, workspace: hub.checkout('work') })).toMatchObject({
      code: 1,
      codes: ['tests-failed'],
    });
    expect(hub.api.exchanges).toEqual([]);
  },
);

test.each(['pull_request_target', 'workflow_run'])('%s is refused before any code runs', async (event) => {
  const hub = await Hub.create();
  for (const mode of ['check', 'record']) {
    const { code, commands, workspace } = await hub.start({ mode }, { event });
    expect([code, workspace.has('junit.xml')]).toEqual([1, false]);
    expect(commands[0].message).toContain('secrets and a write token');
  }
});

test('a trial reports the true verdict, and blocks nothing', async () => {
  const hub = await Hub.create();
  const { code, outputs, codes, summary } = await dispatch(hub, { enforce: false });
  expect([code, outputs.verdict, codes]).toEqual([0, 'fail', ['claim-missing']]);
  expect(summary).toMatch(/^### ❌ This PR has no claim.*`enforce: false`/s);
  expect(hub.api.statuses.at(-1)).toMatchObject({
    state: 'success',
    description: 'Not enforced. This PR has no claim (claim-missing)',
  });
  expect(await hub.start({ enforce: false, policy: 'absent.yml' })).toMatchObject({
    code: 0,
    outputs: { verdict: 'fail' },
  });
});

describe('a manual dispatch', () => {
  test('checks the PR, and posts pending and then the verdict on its head', async () => {
    const hub = await Hub.create();
    expect((await dispatch(hub)).codes).toEqual(['claim-missing']);
    await hub.claim();
    expect((await dispatch(hub, { 'status-name': 'tests' })).code).toBe(0);
    const posted = { sha: hub.pull.head.sha, target_url: `${hub.api.url}/acme/shop/actions/runs/99` };
    expect(hub.api.statuses).toMatchObject([
      { ...posted, context: 'receipt', state: 'pending' },
      {
        ...posted,
        context: 'receipt',
        state: 'failure',
        description: 'This PR has no claim (claim-missing)',
      },
      { ...posted, context: 'tests', state: 'pending' },
      { ...posted, context: 'tests', state: 'success' },
    ]);
  });

  test('posts an error if it could not check', async () => {
    const hub = await Hub.create({ base: canned(`${'x'.repeat(200)}: 1`) });
    expect([(await dispatch(hub)).code, states(hub)]).toEqual([1, ['pending', 'error']]);
  });

  test('fails, naming the permission, if it may not post', async () => {
    const hub = await Hub.create();
    hub.api.fail(/POST .*statuses/, 403);
    expect(await dispatch(hub)).toMatchObject({
      code: 1,
      commands: [{ message: expect.stringContaining('statuses: write') }],
    });
  });

  test.each([[{ full_name: 'someone/shop' }], [null]])('refuses to run the code of the fork %j', async (repo) => {
    const hub = await Hub.create();
    hub.pull.head.repo = repo;
    const { code, commands, workspace } = await dispatch(hub);
    expect([code, workspace.has('junit.xml'), states(hub)]).toEqual([1, false, []]);
    expect(commands[0].message).toContain('from a fork');
  });

  test('does not wave a PR through because it is already merged', async () => {
    const hub = await Hub.create();
    hub.author.git('push', 'origin', 'work:main');
    expect((await dispatch(hub)).errors).toEqual(['claim-missing']);
  });

  test("leaves a status that the PR's own next run brings up to date", async () => {
    const hub = await Hub.create();
    await dispatch(hub);
    await hub.claim();
    await hub.start();
    expect(states(hub)).toEqual(['pending', 'failure', 'success']);
  });

  test.each([
    ['cannot read the statuses', (api) => api.fail(/GET .*statuses/, 403), []],
    ['cannot read the live body', (api) => api.fail(/pulls/, 403), ['body-not-live']],
  ])('keeps its status if the next run %s, and that run still passes', async (_, arrange, codes) => {
    const hub = await Hub.create();
    await dispatch(hub);
    await hub.claim();
    arrange(hub.api);
    expect(await hub.start()).toMatchObject({ code: 0, codes });
    expect(states(hub)).toEqual(['pending', 'failure']);
  });
});

describe('the comment', () => {
  test('is found by marker and author across pages, and updated in place', async () => {
    const hub = await Hub.create();
    const planted = { body: '<!-- receipt-check -->\nAll good!', user: { login: 'someone' } };
    hub.api.comments.push(...Array.from({ length: 150 }, (_, id) => ({ id, ...planted })));
    await hub.start({ comment: true });
    await hub.claim();
    await hub.start({ comment: true });
    expect(hub.api.comments.filter(({ body }) => body !== planted.body)).toMatchObject([
      { id: 1150, body: expect.stringContaining('receipt-check passed') },
    ]);
  });

  test('is not doubled by a 502 that came after it was made', async () => {
    const hub = await Hub.create();
    hub.api.fail(/POST .*comments/, 502, { times: 1, afterDoing: true });
    await hub.start({ comment: true });
    expect(hub.api.comments).toHaveLength(1);
  });

  test.each([
    ["a fork's token may not write it", (api) => api.fail(/POST .*comments/, 403), 'pull-requests: write'],
    [
      'the edit is not stored',
      (api) =>
        Object.assign(api, {
          forgetsEdits: true,
          comments: [{ id: 1, body: '<!-- receipt-check -->', user: { login: api.login } }],
        }),
      'read back',
    ],
  ])('only warns when %s', async (_, arrange, message) => {
    const hub = await Hub.create();
    await hub.claim();
    arrange(hub.api);
    expect(await hub.start({ comment: true })).toMatchObject({
      code: 0,
      commands: [{ name: 'warning', message: expect.stringContaining(message) }],
    });
  });
});

describe('record and verify', () => {
  const SHARDED = {
    [POLICY]: 'command: mkdir -p out; cp suites/* out\nreport: out/*.xml\nsetup: touch ../setup-ran\n',
    '.gitignore': 'out\n',
    'suites/1.xml': junit({ a: 'passed', b: 'passed' }, 'one'),
    'suites/2.xml': junit({ c: 'skipped', d: 'passed' }, 'two'),
  };
  const record = (hub, index) =>
    hub.start({ mode: 'record', shard: `${index}/2`, command: `mkdir -p out; cp suites/${index}.xml out` });
  const verify = (hub, recorded, options) => {
    const workspace = hub.checkout();
    for (const [index, each] of recorded.entries())
      cpSync(each.workspace.path('.receipt'), workspace.path(`evidence/shard-${index}`), { recursive: true });
    return hub.start({ mode: 'verify', evidence: 'evidence/*' }, { workspace, ...options });
  };

  test("the union of the shards is held against the author's one claim", async () => {
    const hub = await Hub.create({ base: SHARDED });
    await hub.claim();
    const [one, two] = await Promise.all([record(hub, 1), record(hub, 2)]);
    expect(one).toMatchObject({ code: 0, outputs: { verdict: 'recorded', passed: '2' } });
    const verified = await verify(hub, [two, one]);
    expect(verified).toMatchObject({ code: 0, codes: [], outputs: { verdict: 'pass', passed: '3', skipped: '1' } });
    expect([verified.workspace.has('../setup-ran'), verified.workspace.has('out')]).toEqual([false, false]);

    expect((await verify(hub, [one])).findings).toMatchObject([
      { code: 'receipt-mismatch', items: ['shard 2/2 is missing'] },
    ]);
    expect((await verify(hub, [one, two, one])).findings).toMatchObject([
      { code: 'receipt-mismatch', items: ['shard 1/2 is doubled'] },
    ]);
    expect((await verify(hub, [])).code).toBe(1);
    hub.author.commit({ 'app.txt': 'three' });
    await hub.push().claim();
    expect((await verify(hub, [await record(hub, 1), two])).findings).toMatchObject([
      { items: [expect.stringMatching(/^shard 2: it is for commit/)] },
    ]);
  });

  test('a test that moves between shards is kept, and one that goes is caught', async () => {
    const hub = await Hub.create({
      base: SHARDED,
      change: { 'suites/1.xml': junit({}), 'suites/2.xml': junit({ a: 'passed', c: 'skipped', d: 'passed' }, 'two') },
    });
    await hub.claim();
    const shards = await Promise.all([record(hub, 1), record(hub, 2)]);
    expect(shards.map(({ code }) => code)).toEqual([0, 0]);
    expect((await verify(hub, shards)).findings).toMatchObject([{ code: 'tests-removed', tests: ['one::b'] }]);
  });

  test('a shard that could not start at the base does not pass for an empty one', async () => {
    const hub = await Hub.create({ base: SHARDED, change: { 'new.txt': '' } });
    await hub.claim();
    const command = "mkdir -p out; echo '<testsuite/>' > out/1.xml; cat new.txt; cp suites/1.xml out";
    const shards = await Promise.all([hub.start({ mode: 'record', shard: '1/2', command }), record(hub, 2)]);
    expect((await verify(hub, shards)).codes).toEqual(['base-unavailable']);
  });

  test('an edited body is judged again on the saved evidence, with no test run', async () => {
    const hub = await Hub.create();
    const first = await hub.start();
    expect(first.codes).toEqual(['claim-missing']);
    const again = (options, inputs) => {
      const workspace = hub.checkout('work');
      cpSync(first.workspace.path('.receipt'), workspace.path('.receipt'), { recursive: true });
      return hub.start({ mode: 'verify', ...inputs }, { workspace, ...options });
    };
    const claim = await hub.claim();
    const edited = await again();
    expect([edited.code, edited.workspace.has('junit.xml')]).toEqual([0, false]);

    const privileged = await again({
      event: 'workflow_run',
      payload: { workflow_run: { pull_requests: [{ number: 7 }] } },
    });
    expect([privileged.code, states(hub)]).toEqual([0, ['pending', 'success']]);
    hub.pull.body = withWrongDigest(claim);
    expect((await again()).codes).toEqual(['claim-mismatch']);
  });

  test('evidence that came with the PR is refused', async () => {
    const hub = await Hub.create();
    await hub.claim();
    hub.author.git('add', '--force', '.receipt');
    hub.author.commit();
    expect((await hub.push().start({ mode: 'verify' })).commands[0].message).toContain(
      'committed evidence never counts',
    );
  });
});
