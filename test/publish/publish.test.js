import { chmodSync } from 'node:fs';
import { delimiter } from 'node:path';
import { describe, expect, test } from 'vitest';
import { TOKEN } from '../support/api-server.js';
import { Hub } from '../support/hub.js';
import { WINDOWS } from '../support/process.js';
import { canned, withLine } from '../support/project.js';

const workflow = (types) => ({
  '.github/workflows/receipt.yml': `on: {pull_request: {types: [${types}]}}\njobs:\n  receipt:\n    steps:\n      - uses: acme/receipt-check@v1\n`,
});

async function ready({ types = 'opened, edited', owner = 'acme' } = {}) {
  const hub = await Hub.create({ base: { ...canned(), ...workflow(types) } });
  hub.api.login = 'pr-author';
  hub.author.git('remote', 'set-url', 'origin', `git@github.com:${owner}/shop.git`);
  const publish = (args = [], env = { GH_TOKEN: TOKEN }) =>
    hub.author.json(['publish', ...args], { env: { GITHUB_API_URL: hub.api.apiUrl, ...env } });
  return { hub, claim: await hub.author.claim(), publish };
}

test("knows the gate in the project's own workflow, under whatever name the Action is hosted", async () => {
  const { hub, publish } = await ready();
  const steps = '[{id: gate, uses: acme/gate@v1}, {if: steps.gate.outputs.receipt, uses: actions/upload-artifact@v7}]';
  await hub.author
    .commit({
      '.github/workflows/receipt.yml': null,
      '.github/workflows/ci.yml': `on: {pull_request: {types: [edited]}}\njobs: {test: {steps: ${steps}}}\n`,
    })
    .claim();
  hub.pull.head.sha = hub.author.head;
  expect((await publish()).stderr).toContain('The edit starts the check again.');
});

test('puts the claim into an empty body, and twice is the same as once', async () => {
  const { hub, claim, publish } = await ready();
  expect(await publish()).toMatchObject({ code: 0, pr: 7, changed: true });
  expect(await publish([], { GITHUB_TOKEN: TOKEN })).toMatchObject({ code: 0, changed: false });
  expect([hub.pull.body, hub.api.count(/PATCH/)]).toEqual([claim, 1]);
});

test("replaces this gate's old block in a CRLF body, and leaves another gate's and every other byte", async () => {
  const { hub, claim, publish } = await ready();
  const around = (block) =>
    `Größe \n\n${claim.replace('.receipt/', '.receipt-api/')}\n\n${block}\nFixes #3  `.replaceAll('\n', '\r\n');
  hub.pull.body = around(withLine(claim.replace('2 passed', '1 passed'), 'accept tests-removed: old reason'));
  expect((await publish()).stderr).toContain('The old block said "accept tests-removed"');
  expect(hub.pull.body).toBe(around(claim));
});

test('warns that a `fixes` line of the old block is gone', async () => {
  const { hub, claim, publish } = await ready();
  hub.pull.body = withLine(claim, 'fixes shop::adds');
  expect((await publish()).stderr).toContain('The old block said "fixes shop::adds"');
});

test('fills a body exactly to the limit, and says how much to cut past it', async () => {
  const { hub, claim, publish } = await ready();
  const room = 65_536 - claim.length - 2;
  hub.pull.body = '😀'.repeat(room + 3);
  expect(await publish()).toMatchObject({ code: 2, error: expect.stringContaining('Shorten it by 3 characters') });
  hub.pull.body = '😀'.repeat(room);
  expect([(await publish()).code, [...hub.pull.body].length]).toEqual([0, 65_536]);
});

test('does not believe a 200 that stored nothing', async () => {
  const { hub, publish } = await ready();
  hub.api.forgetsEdits = true;
  expect(await publish()).toMatchObject({ code: 2, error: expect.stringContaining('does not show it when read back') });
});

test('publishes nothing that does not verify', async () => {
  const { hub, publish } = await ready();
  hub.author.commit({ 'app.txt': 'three' });
  expect(await publish()).toMatchObject({
    code: 1,
    codes: ['receipt-mismatch'],
    stderr: expect.stringContaining('Nothing was published'),
  });
  expect(hub.api.exchanges).toEqual([]);
});

test('works before the push, and after testing and then committing', async () => {
  const { hub, publish } = await ready();
  await hub.author.write({ 'app.txt': 'three' }).run();
  hub.author.commit();
  expect(await publish()).toMatchObject({ code: 0, stderr: expect.stringContaining('Push, and the check will run') });
  expect(hub.pull.body).toContain(hub.author.head);
});

describe('finds the PR', () => {
  test('in the repository that this one is a fork of', async () => {
    const { hub, claim, publish } = await ready({ owner: 'contributor' });
    hub.pull.head.repo.full_name = 'contributor/shop';
    expect([(await publish()).code, hub.pull.body]).toEqual([0, claim]);
  });

  test('only by --pr if the branch has several open', async () => {
    const { hub, claim, publish } = await ready();
    hub.api.pulls.push({ ...hub.pull, number: 8 });
    expect(await publish()).toMatchObject({ code: 2, error: expect.stringContaining('several open PRs: #7, #8') });
    await publish(['--pr', '8']);
    expect(hub.api.pulls.map(({ body }) => body)).toEqual([null, claim]);
  });

  test('by --pr, or says how to open one', async () => {
    const { hub, publish } = await ready();
    hub.author.git('branch', '--move', 'other');
    expect(await publish()).toMatchObject({ code: 2, error: expect.stringContaining('gh pr create') });
    expect((await publish(['--pr', '7'])).code).toBe(0);
  });
});

describe.skipIf(WINDOWS)('the token', () => {
  const withGh = (hub, script) => {
    chmodSync(hub.author.write({ '../bin/gh': `#!/bin/sh\n${script}\n` }).path('../bin/gh'), 0o755);
    return { PATH: hub.author.path('../bin') + delimiter + process.env.PATH };
  };

  test('comes from gh when the environment has none', async () => {
    const { hub, publish } = await ready();
    expect((await publish([], withGh(hub, 'exit 1'))).error).toContain('Set GH_TOKEN or GITHUB_TOKEN');
    expect((await publish([], withGh(hub, `echo ${TOKEN}`))).code).toBe(0);
  });

  test('is not sent to whatever host a remote names', async () => {
    const { hub, publish } = await ready();
    hub.author.git('remote', 'set-url', 'origin', 'https://127.0.0.1:1/acme/shop.git');
    expect((await publish([], { ...withGh(hub, 'exit 1'), GH_TOKEN: TOKEN, GITHUB_API_URL: '' })).error).toContain(
      'GH_HOST=127.0.0.1:1',
    );
  });
});

describe('where the edit starts no run', () => {
  const failedRun = (hub) =>
    hub.api.runs.push(
      {
        id: 41,
        path: '.github/workflows/lint.yml',
        conclusion: 'failure',
        html_url: hub.api.url,
        head_sha: hub.author.head,
      },
      {
        id: 42,
        path: '.github/workflows/receipt.yml',
        conclusion: 'failure',
        html_url: hub.api.url,
        head_sha: hub.author.head,
      },
    );

  test.each([
    ['the workflow does not listen for it', 'opened', 'pr-author', [42]],
    ["a workflow's own token made it", 'opened, edited', 'github-actions[bot]', [42]],
    ['but not where it does start one', 'opened, edited', 'pr-author', []],
  ])('the failed check is run again: %s', async (_, types, login, reruns) => {
    const { hub, publish } = await ready({ types });
    hub.api.login = login;
    failedRun(hub);
    expect([(await publish()).code, hub.api.reruns]).toEqual([0, reruns]);
  });

  test('and it may not be re-run, it says so', async () => {
    const { hub, publish } = await ready({ types: 'opened' });
    failedRun(hub);
    hub.api.fail(/rerun/, 403);
    expect(await publish()).toMatchObject({
      code: 0,
      stderr: expect.stringMatching(/Re-run it from the PR.*actions: write/s),
    });
  });
});
