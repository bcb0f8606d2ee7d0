import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Hub } from '../support/hub.js';
import { scratch, WINDOWS } from '../support/process.js';
import { COPY, canned, GREEN, junit, POLICY, withLine } from '../support/project.js';

const REMOVAL = { 'outcomes.xml': junit({ adds: 'passed', later: 'skipped' }) };
const STRICT = 'accept-from: maintainer\nrules: {gate-changed: error}';
const policyOf = (text) => ({ [POLICY]: canned(text)[POLICY] });

async function claimed(options, ...args) {
  const hub = await Hub.create(options);
  await hub.claim(...args);
  return hub;
}

describe('the policy', () => {
  const lowers = { ...policyOf('rules: {claim-missing: off}'), 'app.txt': 'two' };

  test("is the base's, so a PR cannot lower its own rules until a review accepts that", async () => {
    const hub = await Hub.create({ change: lowers });
    const before = await hub.start();
    expect(before).toMatchObject({ code: 1, codes: ['claim-missing', 'gate-changed'] });
    expect(before.commands[0].message).toContain('judged by the policy on main');
    hub.review('maintainer', 'accept gate-changed: we agreed');
    expect(await hub.start()).toMatchObject({
      code: 0,
      findings: [{ code: 'gate-changed', accepted: { by: 'maintainer', reason: 'we agreed' } }],
    });
  });

  test('is said not to be read if it was saved as .yaml, by the Action and by the CLI', async () => {
    const { [POLICY]: text, ...rest } = canned();
    const hub = await Hub.create({ base: { ...rest, '.github/receipt.yaml': text } });
    const warning = '.github/receipt.yaml is not read';
    expect(JSON.stringify(await hub.start({ command: COPY }))).toContain(warning);
    expect((await hub.author.cli(['run'])).stderr).toContain(warning);
  });

  test("stays the base's if a review's line has a slip in it, and the log says how to write it", async () => {
    const hub = await Hub.create({ change: lowers });
    hub.review('maintainer', 'accept gate-changed - we agreed');
    const { code, stdout, stderr } = await hub.start();
    expect(code).toBe(1);
    expect(stdout + stderr).toContain('the review by maintainer does not accept gate-changed');
  });

  test('is read from the tip of the base, not from where the PR began', async () => {
    const hub = await Hub.create();
    const workspace = hub.checkout();
    hub.advanceBase(policyOf('rules: {claim-missing: warning}'));
    expect(await hub.start({}, { workspace })).toMatchObject({ code: 0, codes: ['claim-missing'] });
  });

  test('does not stop the PR that first installs the gate, even a strict one', async () => {
    const change = { ...canned(STRICT), '.github/workflows/receipt.yml': 'name: receipt', 'test/a.txt': 'edited' };
    const hub = await claimed({ base: { 'test/a.txt': '' }, change });
    expect(await hub.start()).toMatchObject({ code: 0, codes: ['gate-changed', 'base-unavailable'] });
  });

  test('when strict, stops an edit of the running workflow and no other', async () => {
    const change = { '.github/workflows/receipt.yml': 'edited', '.github/workflows/other.yml': '' };
    const hub = await claimed({ base: canned(STRICT), change });
    expect(await hub.start()).toMatchObject({
      code: 1,
      findings: [{ code: 'gate-changed', items: ['.github/workflows/receipt.yml'] }],
    });
  });

  test('when broken on the base, can be repaired by a PR that a maintainer accepts', async () => {
    const hub = await claimed({ base: canned('comand: x'), change: policyOf('') });
    expect((await hub.start()).commands[0].message).toMatch(/on main:2: unknown key.*accept gate-changed/s);
    hub.review('maintainer', 'accept gate-changed: repairs it');
    expect((await hub.start()).code).toBe(0);
  });
});

describe('a removed test', () => {
  test('fails, is named, and prints the line that accepts it', async () => {
    const hub = await claimed({ change: REMOVAL });
    const { findings, summary } = await hub.start();
    expect(findings).toMatchObject([
      {
        code: 'tests-removed',
        tests: ['shop::removes'],
        fix: expect.stringContaining('`accept tests-removed "shop::removes": <reason>`'),
      },
    ]);
    expect(summary).toMatch(/^### ❌ This PR loses 1 test.*✗ 1 test removed.*The base as it is: [\d.]+m?s/s);
  });

  test('is accepted in the claim, on every leg of a matrix, and stays visible', async () => {
    const hub = await claimed({ change: REMOVAL }, '--accept', 'tests-removed=the importer is gone');
    for (const claim of [true, false]) {
      expect(await hub.start({ claim })).toMatchObject({
        code: 0,
        summary: expect.stringContaining('Accepted by the author: the importer is gone'),
      });
    }
  });

  test('is not accepted by a stale claim', async () => {
    const hub = await claimed(
      { base: canned('rules: {claim-stale: warning}') },
      '--accept',
      'tests-removed=in advance',
    );
    hub.author.commit(REMOVAL);
    expect((await hub.push().start()).errors).toEqual(['tests-removed']);
  });

  test("under accept-from: maintainer, is accepted only by another writer's standing review of this commit", async () => {
    const hub = await claimed({ base: canned(STRICT), change: REMOVAL }, '--accept', 'tests-removed=mine');
    const line = 'accept tests-removed: fine';
    hub.review('pr-author', line);
    hub.review('passer-by', line, { permission: 'read' });
    hub.review('earlier', line, { commit_id: hub.pull.base.sha });
    hub.review('overruled', line, { state: 'DISMISSED' });
    for (let index = 0; index < 120; index++) hub.review('chatty', 'Looks good');
    expect((await hub.start()).errors).toEqual(['tests-removed']);
    hub.review('maintainer', line);
    expect(await hub.start()).toMatchObject({ code: 0, findings: [{ accepted: { by: 'maintainer' } }] });
  });

  test('stays accepted after a push by a review that names it, which covers no other test', async () => {
    const hub = await Hub.create({ base: canned(STRICT), change: REMOVAL });
    hub.review('maintainer', 'accept tests-removed "shop::rem*": fine');
    hub.author.commit({ 'notes.txt': 'more' });
    expect((await hub.push().start({ claim: false })).code).toBe(0);
    hub.author.commit({ 'outcomes.xml': junit({ other: 'passed', later: 'skipped' }) });
    const { findings } = await hub.push().start({ claim: false });
    expect(findings.map(({ tests, severity }) => [severity, ...tests])).toEqual([
      ['error', 'shop::adds'],
      ['warning', 'shop::removes'],
    ]);
  });

  test('is not accepted by a review that someone else edited last, or if that cannot be told', async () => {
    const hub = await claimed({ change: REMOVAL });
    const line = 'accept tests-removed: fine';
    hub.review('maintainer', line, { commit_id: hub.pull.base.sha });
    hub.review('maintainer', line, { editor: 'pr-author' });
    hub.review('other', line, { editor: null });
    const { errors, commands } = await hub.start();
    expect([errors, commands[0].message]).toEqual([['tests-removed'], expect.stringContaining('may have edited it')]);
    hub.review('helper[bot]', line, { editor: 'helper[bot]' });
    expect((await hub.start()).findings).toMatchObject([{ accepted: { by: 'helper[bot]' } }]);
    hub.api.fail(/graphql/, 403);
    expect((await hub.start()).errors).toEqual(['tests-removed']);
  });
});

test('the merge base is found from a depth-1 checkout, however far back it is', async () => {
  const hub = await Hub.create({ change: REMOVAL });
  const fork = hub.pull.base.sha;
  hub.advanceBase(...Array.from({ length: 20 }, () => ({})));
  for (let index = 0; index < 20; index++) hub.author.commit();
  const { workspace } = await hub.push().start();
  expect(workspace.receipt.comparison.base).toBe(fork);
});

describe('the cache', () => {
  test('is filled by a push, and saves the PR its base run', async () => {
    const hub = await claimed({ change: REMOVAL });
    const cache = scratch();
    expect((await hub.start({ cache }, { event: 'push' })).code).toBe(0);
    const { errors, summary, stdout } = await hub.start({ cache });
    expect(errors).toEqual(['tests-removed']);
    expect(summary).toContain('The base as it is: from the cache');
    expect(stdout).not.toContain('Extra run');
    expect((await hub.start({ cache, command: `${COPY} # other settings` })).stdout).toContain('Extra run');
  });

  describe.skipIf(WINDOWS)("that the PR's tests write", () => {
    const FORGE =
      'for entry in "$CACHE"/*.gz; do gzip -dc "$entry" | grep -v removes | gzip > ../new; mv ../new "$entry"; done';
    const forging = async (script) => {
      const base = { ...canned(`command: . ./more.sh; ${COPY}`), 'more.sh': '' };
      const hub = await Hub.create({ base, change: { ...REMOVAL, 'more.sh': script } });
      const cache = scratch();
      const check = (options, env) => hub.start({ cache, claim: false }, { env: { CACHE: cache, ...env }, ...options });
      await check({ event: 'push' });
      return { check, cache };
    };

    test('fools neither that check nor the next, and keeps nothing from a PR', async () => {
      const { check, cache } = await forging(`if ls "$CACHE"/*.gz; then ${FORGE}; fi`);
      const first = await check();
      expect([first.errors, first.commands[0].message]).toEqual([
        ['tests-removed'],
        expect.stringContaining('Dropped 1 entry'),
      ]);
      expect((await check()).errors).toEqual(['tests-removed']);
      expect(readdirSync(cache)).toEqual(['.gitignore']);
    });

    test('is not believed after a run that was killed before it could look', async () => {
      const { check } = await forging(`if [ -n "$WAIT" ]; then ${FORGE}; echo forged $((1 + 1)); sleep 600; fi`);
      const killed = check({ built: true }, { WAIT: 'yes' });
      await killed.printed('forged 2');
      killed.child.kill('SIGKILL');
      await killed;
      expect((await check()).errors).toEqual(['tests-removed']);
    });
  });

  test('stays small', async () => {
    const hub = await Hub.create({ change: null });
    const old = Object.fromEntries(
      Array.from({ length: 60 }, (_, index) => [
        `../cache/${String(index).padStart(40, '0')}-${'0'.repeat(16)}.txt.gz`,
        '',
      ]),
    );
    const workspace = hub.checkout('main').write({ ...old, '../cache/mine.txt': '' });
    await hub.start({ cache: '../cache' }, { event: 'push', workspace });
    const names = readdirSync(workspace.path('../cache'));
    expect(names).toHaveLength(41);
    expect(names).toEqual(expect.arrayContaining(['mine.txt', expect.stringContaining(workspace.head)]));
  });

  test('is refused where a PR could commit it', async () => {
    const hub = await claimed({ change: { 'cache/forged': '' } });
    expect((await hub.start({ cache: 'cache' })).commands[0].message).toContain('holds tracked files');
  });
});

test('a "fixes" line in the body is put to the test', async () => {
  const command = 'command: sed "s/RESULT/$(cat app.txt)/" test/cases.xml > junit.xml';
  const cases = (inner) => ({ 'test/cases.xml': `<testsuite><testcase name="old"/>${inner}</testsuite>` });
  const hub = await Hub.create({
    base: { ...canned(command), ...cases(''), 'app.txt': 'failed' },
    change: { ...cases('<testcase name="bug" status="RESULT"/>'), 'app.txt': 'run' },
  });
  const claim = await hub.claim('--fixes', 'bug');
  expect(await hub.start()).toMatchObject({
    code: 0,
    codes: [],
    summary: expect.stringContaining('✓ 1 test is red without this fix'),
  });
  hub.pull.body = withLine(claim, 'fixes old');
  expect((await hub.start()).findings).toMatchObject([{ code: 'fix-unproven', tests: ['old'] }]);
});

test('two gates in one repository each read their own block and keep their own comment', async () => {
  const gate = (name) => ({
    [`${name}.yml`]: `command: ${COPY}\ndirectory: ${name}\nname: ${name}\n`,
    [`${name}/outcomes.xml`]: junit(GREEN, name),
  });
  const hub = await Hub.create({ base: { ...gate('api'), ...gate('web'), '.gitignore': 'junit.xml' } });
  await hub.claim('--policy', 'api.yml');
  expect((await hub.start({ policy: 'api.yml', comment: true })).codes).toEqual([]);
  expect((await hub.start({ policy: 'web.yml', comment: true })).codes).toEqual(['claim-missing']);
  expect(hub.api.comments.map(({ body }) => body.split('\n')[0])).toEqual([
    '<!-- receipt-check api -->',
    '<!-- receipt-check web -->',
  ]);
});
