import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { filesIn, Hub } from '../support/hub.js';
import { COPY, canned, junit, POLICY, withLine } from '../support/project.js';

const REMOVAL = { 'outcomes.xml': junit({ adds: 'passed', later: 'skipped' }) };
const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');
const baseSource = ({ workspace }) => workspace.receipt.comparison.runs[0].source;
const ranTests = ({ stdout }) => stdout.includes('Running ');

/** The files with a changed receipt, and a stamp that agrees with it. */
function withReceipt(files, changes, stamp = {}) {
  const receipt = Buffer.from(JSON.stringify({ ...JSON.parse(files['receipt.json']), ...changes }));
  const stamped = { ...JSON.parse(files['recorded-by.json']), receipt: sha256(receipt), ...stamp };
  return { ...files, 'receipt.json': receipt, 'recorded-by.json': Buffer.from(JSON.stringify(stamped)) };
}

describe("the base's results", () => {
  test("come from the artifact of its push run, with no token sent on, before the PR's code runs", async () => {
    const hub = await Hub.create({ base: canned('setup: echo set up'), change: REMOVAL });
    await hub.runAndUpload('push');
    const result = await hub.start({ claim: false });
    expect([result.codes, baseSource(result)]).toEqual([['tests-removed'], 'cache']);
    expect(result.stdout).toMatch(/artifact "receipt" of run 1.*set up/s);
    expect(hub.api.downloads.map(({ authorization }) => authorization)).toEqual([undefined]);
  });

  test('are never taken from a run that is not that one', async () => {
    const hub = await Hub.create({ change: REMOVAL });
    const others = [
      { event: 'workflow_dispatch' },
      { event: 'pull_request' },
      { path: '.github/workflows/other.yml' },
      { head_branch: 'work' },
      { head_sha: hub.pull.head.sha },
      { head_repository: { id: 2 } },
      { head_repository: null },
      { repository: { id: 2 } },
      { status: 'in_progress' },
    ];
    for (const other of others) hub.addRun('push', other);
    expect(baseSource(await hub.start({ claim: false }))).toBe('run');
    expect(hub.api.count(/artifacts/)).toBe(0);
  });

  test('are run again, with no warning, if the artifact is in any doubt', async () => {
    const hub = await Hub.create({ change: REMOVAL });
    const files = await hub.runAndUpload('push');
    const { runner } = JSON.parse(files['recorded-by.json']);
    const { settings } = JSON.parse(files['receipt.json']);
    const doubtful = [
      { ...files, 'results.txt': Buffer.from('') },
      { ...files, 'recorded-by.json': Buffer.from('') },
      withReceipt(files, { head: hub.pull.head.sha, headAfter: hub.pull.head.sha }),
      withReceipt(files, { exitCode: 137 }),
      withReceipt(files, { porcelain: { before: [], after: [' M outcomes.xml'] } }),
      withReceipt(files, { command: 'true' }),
      withReceipt(files, { settings: { ...settings, name: 'web' } }),
      withReceipt(files, { shard: { index: 1, total: 2 } }),
      withReceipt(files, {}, { runner: { ...runner, system: 'other' } }),
      withReceipt(files, {}, { runner: { ...runner, job: 'other' } }),
      withReceipt(files, {}, { runner: { ...runner, leg: '{"node":20}' } }),
      { 'receipt.json': Buffer.from('{') },
    ];
    Object.assign(hub.api, { runs: [], artifacts: [] });
    const runs = [1, 2, 3].map(() => hub.addRun('push'));
    for (const [index, each] of doubtful.entries()) hub.upload(runs[index % 3], each);
    const result = await hub.start({ claim: false });
    expect([baseSource(result), hub.api.downloads.length]).toEqual(['run', doubtful.length]);
    expect(result.commands.map(({ title }) => title)).toEqual(['tests-removed']);

    hub.upload(hub.addRun('push'), withReceipt(files, {}));
    expect(baseSource(await hub.start({ claim: false }))).toBe('cache');
    hub.api.fail(/actions/, 403);
    const refused = await hub.start({ claim: false });
    expect([baseSource(refused), refused.commands.length]).toEqual(['run', 1]);
    expect(refused.stdout).toContain('actions: read');
  });

  test('are run again if an earlier release recorded them, with other ids', async () => {
    const hub = await Hub.create();
    const files = await hub.runAndUpload('push');
    Object.assign(hub.api, { runs: [], artifacts: [] });
    hub.upload(hub.addRun('push'), withReceipt(files, {}, { ids: undefined }));
    expect([baseSource(await hub.start({ claim: false })), hub.api.downloads.length]).toEqual(['run', 1]);
  });

  test("are found among a matrix's artifacts with one download", async () => {
    const hub = await Hub.create();
    const inputs = { mode: 'record', shard: '7/9' };
    const files = filesIn((await hub.start(inputs, { event: 'push' })).workspace.path('.receipt'));
    const run = hub.addRun('push');
    for (let index = 1; index <= 9; index++) hub.upload(run, index === 7 ? files : {}, { name: `receipt-${index}` });
    expect([baseSource(await hub.start(inputs)), hub.api.downloads.length]).toEqual(['cache', 1]);
  });
});

describe("an earlier run's evidence for the same head", () => {
  test('is judged again after an edit or a review, and left in the folder to be uploaded', async () => {
    const hub = await Hub.create({ change: REMOVAL });
    const files = await hub.runAndUpload('pull_request');
    await hub.claim();
    const edited = await hub.edited();
    expect([edited.errors, ranTests(edited)]).toEqual([['tests-removed'], false]);
    expect(readFileSync(edited.outputs.receipt)).toEqual(files['receipt.json']);
    hub.review('maintainer', 'accept tests-removed: fine');
    const reviewed = await hub.start({}, { event: 'pull_request_review' });
    expect([reviewed.code, ranTests(reviewed)]).toEqual([0, false]);
  });

  test('is not taken on a re-run, or where a run for another base could have written it', async () => {
    const hub = await Hub.create();
    await hub.runAndUpload('pull_request');
    expect(ranTests(await hub.edited({}, { env: { GITHUB_RUN_ATTEMPT: '2' } }))).toBe(true);
    hub.api.events.push({ event: 'base_ref_changed' });
    expect(ranTests(await hub.edited())).toBe(true);
    hub.api.events = [];
    hub.api.pulls.push({ ...hub.pull, number: 8 });
    expect(ranTests(await hub.edited())).toBe(true);
  });

  test("is not taken from a review's run, which may have been for any fork", async () => {
    const hub = await Hub.create();
    await hub.runAndUpload('pull_request_review');
    expect([ranTests(await hub.edited()), hub.api.downloads]).toEqual([true, []]);
  });

  test('gives way to a fresh run when a review accepts another policy', async () => {
    const hub = await Hub.create({ change: { [POLICY]: `command: ${COPY}\nvolatile: ['*later']\n` } });
    await hub.claim();
    await hub.runAndUpload('pull_request');
    hub.review('maintainer', 'accept gate-changed: agreed');
    const reviewed = await hub.start({}, { event: 'pull_request_review' });
    expect([reviewed.code, reviewed.codes, ranTests(reviewed)]).toEqual([0, ['gate-changed'], true]);
  });

  test('gives way to a fresh run for a new "fixes" line, a newly claimed file, or another base', async () => {
    const base = { ...canned(`command: ${COPY}; printf built > out.txt`), '.gitignore': 'junit.xml\nout.txt\n' };
    const hub = await Hub.create({ base });
    const first = hub.author.head;
    hub.author.commit({ 'app.txt': 'three' });
    const claim = await hub.push().claim();
    await hub.runAndUpload('pull_request');
    hub.pull.body = withLine(claim, 'fixes shop::adds');
    expect((await hub.edited()).codes).toEqual(['fix-unproven']);
    hub.pull.body = withLine(claim, `${sha256('built')}  out.txt`);
    expect(await hub.edited()).toMatchObject({ code: 0, codes: [] });
    hub.pull.body = claim;
    hub.author.git('push', 'origin', `${first}:main`);
    expect((await hub.edited()).workspace.receipt.comparison.base).toBe(first);
  });
});
