import { describe, expect, test } from 'vitest';
import { TOKEN } from '../support/api-server.js';
import { Hub } from '../support/hub.js';
import { WINDOWS } from '../support/process.js';
import { COPY, GREEN, junit, POLICY, Project, withWrongDigest } from '../support/project.js';

async function claimed(options) {
  const hub = await Hub.create(options);
  await hub.claim();
  return hub;
}

test('an honest PR passes: its head is tested, not the test merge, and the checkout is put back', async () => {
  const hub = await claimed();
  hub.advanceBase({ 'outcomes.xml': junit({ ...GREEN, newer: 'passed' }) });
  const workspace = hub.checkout();
  const merge = workspace.head;
  const { code, outputs, summary, stdout } = await hub.start({}, { workspace, built: true });
  const [digest] = /[0-9a-f]{64}/.exec(hub.pull.body);
  expect(code).toBe(0);
  expect(outputs).toEqual({
    verdict: 'pass',
    receipt: workspace.path('.receipt/receipt.json'),
    'results-sha256': digest,
    passed: '2',
    failed: '0',
    skipped: '1',
    findings: '[]',
  });
  expect(stdout).toContain("Switching from GitHub's test merge");
  expect([workspace.receipt.head, workspace.head]).toEqual([hub.pull.head.sha, merge]);
  expect(summary).toMatch(
    new RegExp(
      `^### ✅ The claim holds.*as claimed.*commit +${hub.pull.head.sha}.*receipt-check passed.*actions/runs/99`,
      's',
    ),
  );
  expect(JSON.parse(workspace.read('.receipt/test-result.json'))).toMatchObject({
    result: 'PASSED',
    configuration: [
      { name: POLICY, digest: { sha256: expect.stringMatching(/^[0-9a-f]{64}$/) } },
      { name: 'receipt.json' },
    ],
    url: `${hub.api.url}/acme/shop/actions/runs/99`,
    passedTests: ['shop::adds', 'shop::removes'],
    failedTests: [],
  });
});

test('with only the command input, it works', async () => {
  const hub = await Hub.create({ base: { 'outcomes.xml': junit(GREEN), '.gitignore': 'junit.xml' } });
  await hub.claim('--', COPY);
  expect(await hub.start({ command: COPY })).toMatchObject({ code: 0, codes: [] });
});

describe('the step fails on', () => {
  test('a claim with one digit changed, and annotates it', async () => {
    const hub = await claimed();
    hub.pull.body = withWrongDigest(hub.pull.body);
    expect(await hub.start({}, { built: true })).toMatchObject({
      code: 1,
      outputs: { verdict: 'fail' },
      commands: [{ name: 'error', title: 'claim-mismatch' }],
    });
  });

  test('a dirty tree, even where the change is in the way of the switch, and loses nothing', async () => {
    const hub = await claimed();
    hub.advanceBase({ 'lock.txt': 'base' });
    const workspace = hub.checkout().write({ 'lock.txt': 'rewritten', 'stray.txt': '' });
    expect((await hub.start({}, { workspace })).findings).toMatchObject([
      { code: 'tree-dirty', items: [' M lock.txt', '?? stray.txt'] },
    ]);
    expect(workspace.read('lock.txt')).toBe('rewritten');
  });

  test('a missing report', async () => {
    expect(await (await claimed()).start({ command: 'true' })).toMatchObject({ code: 1, codes: ['report-missing'] });
  });

  test.each([
    [{ mode: 'fast' }, 'The input "mode" is "fast"'],
    [{ claim: 'no' }, 'expected true or false'],
    [{ shard: '1/2' }, 'mode: record'],
    [{ policy: 'none.yml' }, 'no policy file'],
    [{ mode: 'verify' }, 'no receipt'],
  ])('an error of its own: %j', async (inputs, message) => {
    const result = await (await Hub.create()).start(inputs);
    expect(result).toMatchObject({
      code: 1,
      outputs: { verdict: 'fail' },
      commands: [{ name: 'error', message: expect.stringContaining(message) }],
    });
    expect(result.summary).toContain('could not check');
  });

  test.skipIf(WINDOWS)('cancellation, after putting the checkout back', async () => {
    const hub = await claimed();
    const workspace = hub.checkout();
    const merge = workspace.head;
    const running = hub.start({ command: 'echo waiting $((1 + 1)); sleep 600' }, { workspace, built: true });
    await running.printed('waiting 2');
    running.child.kill('SIGINT');
    expect([(await running).code, workspace.head]).toEqual([1, merge]);
  });
});

test('what only the base ignores does not make the head dirty', async () => {
  const hub = await claimed();
  hub.advanceBase({ 'pkg/.gitignore': 'installed\n' });
  expect((await hub.start({}, { workspace: hub.checkout().write({ 'pkg/installed/x.js': '' }) })).codes).toEqual([]);
});

describe('the body', () => {
  test('is read after the run, so a claim published meanwhile counts', async () => {
    const hub = await Hub.create();
    const claim = await hub.author.claim();
    const workspace = hub.checkout('work');
    const running = hub.start(
      { command: `echo started $((1 + 1)); until [ -e ../go ]; do sleep 0.05; done; ${COPY}` },
      { workspace },
    );
    await running.printed('started 2');
    hub.pull.body = claim;
    workspace.write({ '../go': '' });
    expect(await running).toMatchObject({ code: 0, codes: [] });
  });

  test("falls back to the event's copy, and names the missing permission", async () => {
    const hub = await claimed();
    hub.api.fail(/pulls/, 403);
    expect(await hub.start()).toMatchObject({
      code: 0,
      findings: [{ code: 'body-not-live', facts: { cause: expect.stringContaining('pull-requests: read') } }],
    });
  });

  test.each([
    [502, {}],
    [429, { 'retry-after': '1' }],
  ])('is asked for again after a %i', async (status, headers) => {
    const hub = await claimed();
    hub.api.fail(/pulls/, status, { times: 1, headers });
    expect(await hub.start()).toMatchObject({ code: 0, codes: [] });
  });

  test('is not waited for through an hour of rate limit', async () => {
    const hub = await claimed({ change: {} });
    hub.api.fail(/pulls/, 429, { message: 'Slow down', headers: { 'retry-after': '3600' } });
    expect((await hub.start()).finding('body-not-live').facts.cause).toContain('rate limit is used up');
    expect(hub.api.count(/pulls/)).toBe(1);
  });
});

describe('no claim is needed', () => {
  test.each([
    ['from an exempt author', undefined, { login: 'dependabot[bot]' }, {}, []],
    ['for docs alone', { 'docs/a.txt': '', 'README.md': '' }, { login: 'pr-author' }, {}, []],
    ['on another leg of a matrix', undefined, { login: 'pr-author' }, { claim: false }, []],
    ['but it is otherwise', { 'README.md': '', 'app.txt': 'two' }, { login: 'pr-author' }, {}, ['claim-missing']],
  ])('%s', async (_, change, user, inputs, codes) => {
    const hub = await Hub.create({ change });
    hub.pull.user = user;
    expect((await hub.start(inputs)).codes).toEqual(codes);
  });
});

describe('a claim that is not for the head', () => {
  const takeInBase = (hub, how) => {
    hub.advanceBase({ 'outcomes.xml': junit({ ...GREEN, newer: 'passed' }) }, { 'other.txt': '' });
    hub.author.git(how, 'main');
  };

  test('is behind after a typo fixed on the web, and its results are still compared', async () => {
    const hub = await claimed();
    hub.author.commit({ 'README.md': 'Fixed' });
    expect(await hub.push().start()).toMatchObject({ code: 0, codes: ['claim-behind'] });
    hub.pull.body = withWrongDigest(hub.pull.body);
    expect((await hub.start()).errors).toEqual(['claim-mismatch']);
  });

  test.each(['merge', 'rebase'])('is behind after a clean %s of the base', async (how) => {
    const hub = await claimed();
    takeInBase(hub, how);
    expect(await hub.push().start()).toMatchObject({
      code: 0,
      findings: [{ code: 'claim-behind', message: expect.stringContaining('were not compared') }],
    });
  });

  test('is stale if the merge slipped in a change', async () => {
    const hub = await claimed();
    takeInBase(hub, 'merge');
    hub.author.write({ 'app.txt': 'sneaked in' }).git('commit', '--all', '--amend', '--no-edit');
    expect(await hub.push().start()).toMatchObject({ code: 1, codes: ['claim-stale'] });
  });
});

describe('what the tests and the PR say stays text', () => {
  test('in the log, the annotations and the summary', async () => {
    const name = '::error::forged ##[warning]forged <img src=x> [link](http://x) @someone `|`';
    const hub = await Hub.create({ change: { 'outcomes.xml': junit({ [`\n${name}`]: 'failed' }, '') } });
    const command = `echo '::error::forged'; echo 'x ##[warning]forged' >&2; printf '::add-mask::x'; ${COPY}`;
    const { commands, summary } = await hub.start({ command }, { built: true });
    expect(commands.map(({ name: level }) => level)).toEqual(['error', 'error']);
    expect(commands[0].title).toBe('tests-failed');
    expect(summary).not.toMatch(/<img|\[link\]|@someone/);
  });

  test('and the tests get no inputs, runtime tokens or real command files', async () => {
    const hub = await claimed();
    const script =
      'fs.writeFileSync("../env.json", JSON.stringify(process.env)); for (const name of ["OUTPUT", "ENV", "PATH", "STEP_SUMMARY"]) fs.appendFileSync(process.env["GITHUB_" + name], "forged")';
    const env = {
      ACTIONS_RUNTIME_TOKEN: 'runtime-secret',
      ACTIONS_ID_TOKEN_REQUEST_TOKEN: 'id-secret',
      RUNNER_TRACKING_ID: 'kept',
    };
    const { code, read, workspace } = await hub.start(
      { command: `node -e '${script}'; ${COPY}`, 'status-name': 'x' },
      { env, built: true },
    );
    expect(code).toBe(0);
    expect(workspace.read('../env.json')).not.toMatch(new RegExp(`INPUT_|-secret|${TOKEN}`));
    expect(JSON.parse(workspace.read('../env.json')).RUNNER_TRACKING_ID).toBe('kept');
    expect(['OUTPUT', 'ENV', 'PATH', 'STEP_SUMMARY'].map((name) => read(`GITHUB_${name}`)).join()).not.toContain(
      'forged',
    );
  });
});

test('a failing test is annotated at its file and line', async () => {
  const test =
    "import assert from 'node:assert';\nimport { test } from 'node:test';\ntest('adds', () => {\n  assert.equal(1 + 1, 3);\n});\n";
  const hub = await Hub.create({ change: { 'test/sum.test.mjs': test } });
  const { commands } = await hub.start(
    {
      command: 'node --test --test-reporter=junit --test-reporter-destination=junit.xml',
    },
    { built: true },
  );
  expect(commands.at(-1)).toMatchObject({ name: 'error', title: 'adds', file: 'test/sum.test.mjs', line: '4' });
});

test('with 20,000 failures the summary, the comment and the outputs fit, and say what they leave out', async () => {
  const tests = Array.from({ length: 20_000 }, (_, index) => [`${'日本語<'.repeat(60)} ${index}`, 'failed']);
  const hub = await Hub.create({ change: { 'outcomes.xml': junit(tests) } });
  const { summary, outputs, commands, findings } = await hub.start({ comment: true });
  expect(Buffer.byteLength(summary)).toBeLessThan(2 ** 20);
  expect(summary).toContain('and 19,800 more, left out');
  expect(hub.api.comments[0].body.length).toBeLessThan(65_536);
  expect(outputs.findings.length).toBeLessThan(100_000);
  expect([findings[0].omitted, commands.length]).toEqual([19_980, 10]);
});

describe('a private repository on an Enterprise server', () => {
  const basic = btoa(`x-access-token:${TOKEN}`);
  const privateCheckout = async () => {
    const hub = await claimed({ prefix: '/api/v3' });
    const workspace = hub.checkout();
    workspace.git('remote', 'set-url', 'origin', `${hub.api.url}/acme/shop.git`);
    return { hub, workspace };
  };

  test('is fetched with the token, which is neither stored nor printed', async () => {
    const { hub, workspace } = await privateCheckout();
    const { codes, code, stdout, stderr } = await hub.start({ comment: true }, { workspace });
    expect([code, codes, hub.api.comments.length]).toEqual([0, [], 1]);
    expect(stdout + stderr + workspace.read('.git/config')).not.toMatch(new RegExp(`${TOKEN}|${basic}`));
  });

  test("is fetched with the checkout's own credentials where it kept them", async () => {
    const { hub, workspace } = await privateCheckout();
    workspace.git('config', `http.${hub.api.url}/.extraheader`, `AUTHORIZATION: basic ${basic}`);
    expect((await hub.start({}, { workspace })).code).toBe(0);
  });

  test('names the permission when the fetch is refused', async () => {
    const { hub, workspace } = await privateCheckout();
    expect((await hub.start({ token: 'wrong' }, { workspace })).commands[0].message).toContain('contents: read');
  });
});

test('a checkout in a subfolder is found through the directory input', async () => {
  const hub = await claimed();
  const workspace = hub.checkout();
  expect(
    (await hub.start({ directory: 'shop' }, { workspace, env: { GITHUB_WORKSPACE: workspace.path('..') } })).code,
  ).toBe(0);
});

test('a full clone stays full', async () => {
  const hub = await claimed();
  const workspace = Project.cloneOf(hub.remoteUrl, '--single-branch');
  hub.advanceBase({ 'other.txt': '' });
  expect((await hub.start({}, { workspace })).code).toBe(0);
  expect([workspace.git('rev-parse', '--is-shallow-repository'), workspace.git('branch', '--show-current')]).toEqual([
    'false',
    'main',
  ]);
});

test('a workspace that another user owns is trusted, for our git and not for the tests', async () => {
  const hub = await Hub.create();
  const env = { GIT_TEST_ASSUME_DIFFERENT_OWNER: '1' };
  const command = `if git status; then exit 1; fi; ${COPY}`;
  expect(await hub.start({ command }, { event: 'push', env })).toMatchObject({ code: 0, codes: [] });
  const workspace = hub.checkout('main').write({ 'inner/.gitignore': '*' });
  const below = await hub.start(
    {},
    { event: 'push', workspace, env: { ...env, GITHUB_WORKSPACE: workspace.path('inner') } },
  );
  expect(below.commands[0].message).toContain('safe.directory');
});
