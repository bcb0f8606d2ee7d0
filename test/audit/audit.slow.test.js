import { describe, expect, test } from 'vitest';
import { TOKEN } from '../support/api-server.js';
import { auditedPull, checkRun, commitStatus, guardedHub, hoursAgo, onEvent } from '../support/audited.js';

const cli = (hub, ...args) =>
  hub.author.json(['audit', '--repo', 'acme/shop', '--no-issue', ...args], {
    env: { GH_TOKEN: TOKEN, GITHUB_API_URL: hub.api.apiUrl },
  });
const numbers = (finding) => finding.items.map((item) => Number(/^#(\d+)/.exec(item)[1]));

test('stalled PRs are found, oldest first, and their clear neighbours are not', async () => {
  const crowd = Array.from({ length: 120 }, (_, index) => checkRun(9, 'SUCCESS', `other ${index}`));
  const hub = await guardedHub(
    auditedPull(1, 3),
    auditedPull(2, 9, [checkRun(5)]),
    auditedPull(3, 8, [], { mergeable: 'CONFLICTING' }),
    auditedPull(4, 9, [commitStatus(4, 'PENDING')]),
    auditedPull(5, 1),
    auditedPull(6, 9, [checkRun(1)]),
    auditedPull(7, 9, [checkRun(8, 'FAILURE')]),
    auditedPull(8, 9, [checkRun(8), checkRun(7, 'SUCCESS')]),
    auditedPull(9, 9, [...crowd, checkRun(8, 'SUCCESS')]),
  );
  const { code, findings } = await cli(hub);
  expect([code, findings.length, numbers(findings[0])]).toEqual([1, 1, [3, 2, 4, 1]]);
  expect(findings[0]).toMatchObject({
    code: 'gate-stalled',
    items: expect.arrayContaining([expect.stringMatching(/^#3 not started.*merge conflict/)]),
  });
  expect(await cli(hub, '--stalled-after', '1d')).toMatchObject({
    code: 0,
    verdict: 'pass',
    codes: [],
    checked: { open: 9 },
  });
});

test('PRs merged without a passing gate are found, by how the gate stood at the merge', async () => {
  const merged = (number, contexts, hours = 10) => auditedPull(number, 500, contexts, { mergedAt: hoursAgo(hours) });
  const hub = await guardedHub(
    merged(1, []),
    merged(2, [checkRun(20, 'FAILURE'), checkRun(5, 'SUCCESS')]),
    merged(3, [checkRun(20, 'SKIPPED')]),
    merged(4, [checkRun(20, 'SUCCESS'), commitStatus(15, 'FAILURE')]),
    merged(5, [checkRun(20, 'SUCCESS'), checkRun(5, 'FAILURE')]),
    merged(6, [commitStatus(15, 'SUCCESS')]),
    merged(7, [], 400),
  );
  expect(numbers((await cli(hub)).finding('gate-bypassed'))).toEqual([1, 2, 3, 4]);
  hub.api.workflowCreated = hoursAgo(2);
  expect((await cli(hub)).codes).toEqual([]);
});

test('a green review run hides no red check, and a later pull_request run replaces any', async () => {
  const pull = (hours, conclusion) => onEvent('pull_request', checkRun(hours, conclusion));
  const review = (hours, conclusion) => onEvent('pull_request_review', checkRun(hours, conclusion));
  const histories = [
    [pull(20, 'FAILURE'), review(15, 'SUCCESS')],
    [pull(20, 'SUCCESS'), review(15, 'FAILURE')],
    [pull(20, 'FAILURE'), review(18, 'SUCCESS'), pull(15, 'SUCCESS')],
    [pull(20, 'FAILURE'), review(18, 'FAILURE'), pull(15, 'SUCCESS')],
    [pull(20, 'SUCCESS'), review(18, 'FAILURE'), review(15, 'SUCCESS')],
  ];
  const hub = await guardedHub(
    ...histories.map((checks, index) => auditedPull(index + 1, 50, checks, { mergedAt: hoursAgo(10) })),
  );
  expect(numbers((await cli(hub)).finding('gate-bypassed'))).toEqual([1, 2]);
});

test('without --json, it prints the findings and what it looked at', async () => {
  const hub = await guardedHub(auditedPull(1, 3), auditedPull(2, 1));
  const env = { GH_TOKEN: TOKEN, GITHUB_API_URL: hub.api.apiUrl };
  expect(await hub.author.cli(['audit', '--repo', 'acme/shop', '--no-issue'], { env })).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/✗ gate-stalled.*#1 not started.*✗ fail.*2 open PRs, 0 PRs lately merged into main/s),
  });
});

test('a page that times out is asked for again at half the size', async () => {
  const hub = await guardedHub(...Array.from({ length: 20 }, (_, index) => auditedPull(index + 1, 1)));
  for (const status of [502, 504]) hub.api.fail(/graphql/, status, { times: 1 });
  expect(await cli(hub)).toMatchObject({ code: 0, checked: { open: 20 } });
  const asked = hub.api.exchanges.filter(({ sent }) => sent?.variables.state === 'OPEN');
  expect(asked.map(({ sent }) => sent.variables.size)).toEqual([50, 25, 12, 12]);
});

test('pushes are held against the ledger, once it is in use', async () => {
  const hub = await guardedHub();
  const land = async (hours, isRecorded) => {
    hub.author.commit().git('push', 'origin', 'main');
    hub.api.activity.push({ after: hub.author.head, timestamp: hoursAgo(hours), activity_type: 'pr_merge' });
    if (isRecorded) await hub.start({ ledger: true }, { event: 'push' });
    return hub.author.head;
  };
  await land(50, false);
  expect(await cli(hub)).toMatchObject({ code: 0, checked: { pushes: null } });
  expect((await cli(hub, '--ledger')).codes).toEqual(['ledger-missing']);

  const [sound, swapped] = [await land(40, true), await land(30, true)];
  await land(0.5, false);
  expect(await cli(hub)).toMatchObject({ code: 0, checked: { pushes: 2 } });
  const missing = await land(20, false);
  hub.remote.git('update-ref', `refs/receipts/${swapped}`, `refs/receipts/${sound}`);
  expect((await hub.audit()).findings).toMatchObject([
    { code: 'ledger-missing', items: [expect.stringContaining(missing)] },
    { code: 'ledger-mismatch', items: [`${swapped}: it was written for another commit`] },
  ]);
});

test.each([
  ['nothing', {}, ['gate-not-required']],
  [
    'another check',
    { branch: { protected: true, protection: { required_status_checks: { contexts: ['lint'] } } } },
    ['gate-not-required'],
  ],
  [
    'classic protection',
    { branch: { protected: true, protection: { required_status_checks: { contexts: ['receipt'] } } } },
    [],
  ],
  [
    'a required workflow',
    { rules: [{ type: 'workflows', parameters: { workflows: [{ path: '.github/workflows/receipt.yml' }] } }] },
    [],
  ],
  ['protection that the token cannot see', { branch: { protected: true } }, ['protection-unknown']],
])('a default branch with %s', async (_, state, codes) => {
  const hub = await guardedHub();
  Object.assign(hub.api, { rules: [] }, state);
  expect((await cli(hub)).codes).toEqual(codes);
});

describe('the tracking issue', () => {
  test('is opened, edited, closed and reopened, and never doubled', async () => {
    const hub = await guardedHub();
    const planted = {
      number: 1,
      state: 'open',
      body: '<!-- receipt-check audit -->',
      html_url: '',
      labels: [],
      user: { type: 'User' },
      author_association: 'NONE',
    };
    hub.api.issues.push({ ...planted });
    const auditWith = async (...pulls) => {
      hub.api.audited = pulls;
      return [
        (await hub.audit()).code,
        ...hub.api.issues.slice(1).map(({ state, body }) => [state, body.match(/#\d+/g)?.join()]),
      ];
    };
    expect(await auditWith()).toEqual([0]);
    hub.api.fail(/POST .*issues$/, 502, { times: 1, afterDoing: true });
    expect(await auditWith(auditedPull(11, 5))).toEqual([1, ['open', '#11']]);
    expect(await auditWith(auditedPull(12, 5))).toEqual([1, ['open', '#12']]);
    expect(await auditWith()).toEqual([0, ['closed', undefined]]);
    expect(await auditWith(auditedPull(13, 5))).toEqual([1, ['open', '#13']]);
    expect(hub.api.issues[0]).toEqual(planted);
  });

  test('is the oldest open one if there are several, and the others are closed', async () => {
    const hub = await guardedHub(auditedPull(11, 5));
    await hub.audit();
    const [issue] = hub.api.issues;
    hub.api.issues = [{ ...issue, number: 501 }, issue, { ...issue, number: 499, state: 'closed' }];
    await hub.audit();
    expect(hub.api.issues.filter(({ state }) => state === 'open')).toMatchObject([{ number: 500 }]);
  });

  test.each([
    [/graphql/, 502, {}],
    [
      /rules/,
      403,
      {
        message: 'API rate limit exceeded',
        headers: { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '9999999999' },
      },
    ],
  ])('stays open when %s answers %i: that is "could not check", never all clear', async (route, status, rest) => {
    const hub = await guardedHub(auditedPull(11, 5));
    await hub.audit();
    hub.api.audited = [];
    hub.api.fail(route, status, rest);
    const [action, command] = await Promise.all([hub.audit(), cli(hub)]);
    expect(action).toMatchObject({ code: 1, summary: expect.stringContaining('could not check') });
    expect([command.code, hub.api.issues[0].state]).toEqual([2, 'open']);
  });
});

test('redispatch starts one PR a run: the oldest that it may run and has not tried at that head', async () => {
  const pulls = [
    auditedPull(1, 9, [], { isCrossRepository: true }),
    auditedPull(2, 9, [commitStatus(8, 'PENDING')]),
    auditedPull(3, 6),
    auditedPull(4, 7),
  ];
  const hub = await guardedHub(...pulls);
  for (const _ of [1, 2, 3]) await hub.audit({ redispatch: true });
  pulls[2].headRefOid = 'b'.repeat(40);
  await hub.audit({ redispatch: true });
  expect(hub.api.dispatches).toEqual(
    ['4', '3', '3'].map((number) => ({ workflow: 'receipt.yml', ref: 'main', inputs: { 'pull-request': number } })),
  );
});

test('redispatch leaves a PR that awaits approval to a person, and starts none if it cannot tell', async () => {
  const [held, next] = [auditedPull(1, 9), auditedPull(2, 8)];
  const hub = await guardedHub(held, next);
  hub.api.runs.push({ id: 1, head_sha: held.headRefOid, status: 'completed', conclusion: 'action_required' });
  hub.api.fail(/GET .*actions\/runs$/, 403, { times: 1 });
  expect((await hub.audit({ redispatch: true })).summary).toContain('actions: read');
  expect(hub.api.dispatches).toEqual([]);
  await hub.audit({ redispatch: true });
  expect(hub.api.dispatches).toMatchObject([{ inputs: { 'pull-request': '2' } }]);
});

test("300 open PRs take far less than a fifth of the token's 1,000 requests an hour", async () => {
  const hub = await guardedHub(...Array.from({ length: 300 }, (_, index) => auditedPull(index + 1, 5)));
  const { findings } = await hub.audit({ redispatch: true });
  expect(findings[0].message).toContain('300 open PRs');
  expect(hub.api.exchanges.length).toBeLessThan(30);
});
