// The trace and the breaks from end to end, with node:test.
import { cpSync, readFileSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  ADDS,
  CHECKED,
  HOLLOW,
  MEMBERS,
  mutate,
  NODE,
  ONLY_BREAKS,
  QUIET,
  shop,
  suite,
  TAXED,
  TAXES,
  TOTAL,
} from '../support/cart.js';
import { Hub } from '../support/hub.js';
import { WINDOWS } from '../support/process.js';
import { POLICY, Project } from '../support/project.js';

describe('a new branch in a tested function', () => {
  const pull = (...checks) =>
    Project.create(shop({ policy: QUIET }).files).branch({
      'cart.mjs': MEMBERS,
      'cart.test.mjs': suite([ADDS, ...checks]),
    });

  test.each([
    ['no test', [], 'line 3: no test takes this branch'],
    ['a test that the function exists', ['assert.ok(cart.total)'], 'line 3: no test takes this branch'],
    ['a test that only runs it', ['cart.total([5], true)'], 'line 3: the tests pass when `isMember` is always false'],
    ['a test that checks it', ['assert.equal(cart.total([5], true), 3)'], undefined],
  ])('with %s', async (_, checks, note) => {
    const { findings } = await mutate(pull(...checks));
    expect(findings).toMatchObject(note ? [{ code: 'branch-untested', notes: { 'cart.mjs:3 total()': note } }] : []);
  });

  test.each([
    ['reached', 'cart.total([5], true)', []],
    ['not reached', 'assert.ok(cart.total)', [{ code: 'branch-untested' }]],
  ])('in a speed-up, and %s', async (_, check, findings) => {
    const project = pull(check);
    project.git('commit', '--amend', '-m', 'perf: take a short way for members');
    expect(await mutate(project)).toMatchObject({ findings });
  });

  test('with a test that is skipped here, says so', async () => {
    expect((await mutate(pull('return t.skip()'))).findings).toMatchObject([
      {
        code: 'branch-untested',
        message: expect.stringMatching(/^No test that runs here checks/),
        facts: { 'skipped here': expect.stringContaining('1 test') },
      },
    ]);
  });

  test('is shown, can be accepted, and is judged again with no run', async () => {
    const { files, runs } = shop();
    const project = Project.create(files).branch({ 'cart.mjs': MEMBERS });
    expect([(await project.run('--base', 'main')).codes, project.receipt.trace]).toEqual([[], undefined]);
    const { findings, stderr } = await mutate(project);
    expect(stderr).toMatch(/3 \+ if \(isMember\) off \+= 2;\n +\^ no test takes this branch/);
    const count = runs().length;
    expect([(await project.verify()).findings, runs().length]).toEqual([findings, count]);
    const accepted = await project.verify('--accept', 'branch-untested "cart.mjs:* total()": tried on the till');
    expect(accepted.findings).toMatchObject([{ accepted: { reason: 'tried on the till' } }]);
    expect([project.read('cart.mjs'), project.git('log', '--all', '--grep=BROKEN')]).toEqual([MEMBERS, '']);
  });

  test('is annotated by the Action with no set-up', async () => {
    const hub = await Hub.create({ base: shop().files, change: { 'cart.mjs': MEMBERS } });
    const { code, commands, summary, workspace } = await hub.start({ claim: false });
    expect([code, workspace.git('status', '--porcelain')]).toEqual([0, '']);
    expect(commands).toContainEqual(
      expect.objectContaining({ file: 'cart.mjs', line: 3, message: 'total(): no test takes this branch' }),
    );
    expect(summary).toContain('if (isMember) off += 2;');
  });
});

test.each([
  ['is found if no test tells it from the old one', [], 'line 2: the tests also pass with the old `n >= 3`'],
  ['is checked by a test at the boundary', ['assert.equal(cart.isBulk(3), false)'], undefined],
])('a changed operator %s', async (_, checks, note) => {
  const bulk = (operator) => ({ 'cart.mjs': `export function isBulk(n) {\n  return n ${operator} 3;\n}\n` });
  const tests = (...more) => ({ 'cart.test.mjs': suite(['assert.equal(cart.isBulk(9), true)', ...more]) });
  const project = Project.create({ ...shop({ policy: ONLY_BREAKS }).files, ...bulk('>='), ...tests() });
  const { findings } = await mutate(project.branch({ ...bulk('>'), ...tests(...checks) }));
  expect(findings).toMatchObject(note ? [{ code: 'branch-untested', notes: { 'cart.mjs:2 isBulk()': note } }] : []);
});

test('a touch to a function that never had a test is only counted', async () => {
  const project = Project.create({ ...shop().files, 'cart.mjs': TAXED }).branch({
    'cart.mjs': TAXED.replace('1.2', '1.25'),
  });
  const { codes, stderr } = await mutate(project);
  expect([codes, stderr]).toEqual([[], expect.stringContaining('– No test checks the changed block')]);
});

describe("under the base's tests", () => {
  const check = (last) => ({ 'cart.test.mjs': suite([`const sum = cart.total([2, 3]);\n  ${last}`]) });

  test('a gutted test is found by what the old one noticed', async () => {
    const { files } = shop({ policy: `mutation: {local: true}\n${QUIET}` });
    const project = Project.create({ ...files, ...check('assert.equal(sum, 5)') }).branch(check('assert.ok(sum)'));
    expect((await project.run('--base', 'main')).findings).toMatchObject([
      {
        code: 'tests-weakened',
        notes: { 'cart.mjs:1 total()': expect.stringMatching(/returns 113; .*case 0 failed/) },
      },
    ]);
  });

  test('so is one that is turned to a stand-in by its import', async () => {
    const turned = {
      'test/fake.mjs': 'export const total = () => 5;\n',
      'cart.test.mjs': suite([ADDS], './test/fake.mjs'),
    };
    expect((await mutate(Project.create(shop().files).branch(turned))).codes).toEqual(['tests-weakened']);
  });

  test('an old test that failed on its own leftovers is not taken to have noticed', async () => {
    const makes = (options) => check(`(await import('node:fs')).mkdirSync('dist/made'${options})`);
    const base = { ...shop({ policy: QUIET, command: `mkdir -p dist; ${NODE}` }).files, ...makes('') };
    const project = Project.create(base).branch({
      ...makes(', { recursive: true }'),
      'cart.mjs': TOTAL.replace('0)', '+0)'),
    });
    expect((await mutate(project)).codes).not.toContain('tests-weakened');
  });
});

describe('what it costs', () => {
  const FILES = {
    command: `${NODE.replace(' cart.test.mjs', ' --test')}; echo $(ls *.test.mjs) >> "LOG"`,
    policy: ONLY_BREAKS,
  };
  const far = { 'far.test.mjs': suite(['assert.equal(cart.total([5], true) <= 5, true)']) };

  test("the rest of the suite is not run when the PR's own tests settle everything", async () => {
    const { files, adding, runs } = shop(FILES);
    const { stderr } = await mutate(Project.create({ ...files, ...far }).branch(adding(TAXES)));
    expect([stderr, runs().filter((run) => run.includes('far')).length]).toEqual([expect.stringMatching(CHECKED), 1]);
  });

  test('a block that only a far test reaches is not called unreached', async () => {
    const project = Project.create({ ...shop(FILES).files, ...far }).branch({ 'cart.mjs': MEMBERS });
    expect((await mutate(project)).codes).toEqual([]);
    expect(project.receipt.trace.functions[0].blocks[1]).toMatchObject({
      line: 3,
      reach: 'reached',
      tests: ['far.test.mjs'],
    });
  });

  test('an old function is not broken whole once the tests have noticed another break', async () => {
    const { files, adding } = shop({ policy: ONLY_BREAKS });
    const project = Project.create(files).branch({
      ...adding(TAXES),
      'cart.mjs': TAXED.replace('prices.reduce', '[...prices].reduce'),
    });
    await mutate(project);
    const tried = project.receipt.trace.functions.filter(({ blocks }) => blocks[0].breaks[0].outcome !== 'not-tried');
    expect(project.receipt.trace.functions.length).toBe(2);
    expect(tried.map(({ name }) => name)).toEqual(['withTax']);
  });

  test('a notice is not tried twice where a test has proved the fix', async () => {
    const project = Project.create(shop({ policy: ONLY_BREAKS }).files).branch({
      'cart.mjs': TOTAL.replace(', 0)', ', 0) || null'),
      'cart.test.mjs': suite([ADDS, 'assert.strictEqual(cart.total([]), null)']),
    });
    const { stderr } = await project.run('--base', 'main', '--mutate', '--fixes', 'case 1');
    expect(stderr).toContain('Noticed by');
    expect(stderr).not.toContain(', again');
  });

  test('a PR with no changed function costs no run', async () => {
    const { files, runs } = shop({ policy: ONLY_BREAKS });
    expect([
      (await mutate(Project.create(files).branch({ 'cart.mjs': `// Adds up.\n${TOTAL}` }))).codes,
      runs().length,
    ]).toEqual([[], 1]);
  });

  test('a run is ended at the budget, and the Action says that nothing was found out', async () => {
    const { files, adding } = shop({
      command: `grep -q _rc_ cart.mjs && sleep 600; ${NODE}`,
      policy: `mutation: {budget: 1ms}\n${ONLY_BREAKS}`,
    });
    const { findings } = await (await Hub.create({ base: files, change: adding(HOLLOW) })).start({ claim: false });
    expect(findings).toMatchObject([
      { code: 'code-not-tried', notes: { 'cart.mjs:4 withTax()': expect.stringContaining('budget') } },
    ]);
  });

  test("a user's `focus` is tried first, and gets the changed files", async () => {
    const { files, adding, runs } = shop({
      policy: `mutation: {focus: 'echo "focus $RECEIPT_FILES" >> "LOG"; ${NODE}'}\n${ONLY_BREAKS}`,
    });
    const { stderr } = await mutate(Project.create(files).branch(adding(TAXES)));
    expect([stderr, new Set(runs().slice(1))]).toEqual([expect.stringMatching(CHECKED), new Set(['focus cart.mjs'])]);
  });
});

test.each([
  [TAXES, [], CHECKED],
  [HOLLOW, ['tests-hollow'], /only returns undefined/],
])('where probes cannot report, as in a browser, whole functions are broken: %s', async (check, codes, line) => {
  const { files, adding } = shop({ command: NODE.replace('node', 'node -r ./browser.cjs'), policy: ONLY_BREAKS });
  const project = Project.create({ ...files, 'browser.cjs': 'process.getBuiltinModule = () => undefined;' }).branch(
    adding(check),
  );
  expect(await mutate(project)).toMatchObject({ codes, stderr: expect.stringMatching(line) });
});

test('there too, a touch to a function that never had a test is only counted', async () => {
  const { files } = shop({ command: NODE.replace('node', 'node -r ./browser.cjs'), policy: ONLY_BREAKS });
  const base = { ...files, 'cart.mjs': TAXED, 'browser.cjs': 'process.getBuiltinModule = () => undefined;' };
  const project = Project.create(base).branch({ 'cart.mjs': TAXED.replace('1.2', '1.25') });
  expect(await mutate(project)).toMatchObject({ codes: [], stderr: expect.stringContaining('No test checks') });
});

test('a break that makes the runner die in the middle of its report is noticed', async () => {
  const script = `import { total } from './cart.mjs';
console.log('TAP version 13\\nok 1 loads');
if (total([2, 3]) !== 5) throw new Error('wrong');
console.log('ok 2 adds\\n1..2');
`;
  const base = {
    [POLICY]: 'command: node cart.test.mjs > report.tap\nreport: report.tap\n',
    'cart.mjs': TOTAL,
    'cart.test.mjs': script,
  };
  const project = Project.create(base).branch({ 'cart.mjs': TOTAL.replace('0)', '+0)') });
  await mutate(project);
  expect(project.receipt.trace.functions[0].blocks[0].breaks[0].outcome).toBe('noticed');
});

test('a report that a cache gives again shows nothing of a break', async () => {
  const cached = `if [ -f ../$(git rev-parse HEAD).xml ]; then cp ../$(git rev-parse HEAD).xml junit.xml; else ${NODE}; cp junit.xml ../$(git rev-parse HEAD).xml; fi`;
  const { files, adding } = shop({ command: cached, policy: ONLY_BREAKS });
  const { codes, stderr } = await mutate(Project.create(files).branch(adding(TAXES)));
  expect([codes, stderr]).toEqual([[], expect.stringContaining('as when a cache answers')]);
});

test('a checkout that cannot be switched has its blocks listed as not tried', async () => {
  const { files, adding, runs } = shop();
  const { codes, stderr } = await mutate(Project.create(files).branch(adding(HOLLOW)).write({ '.git/index.lock': '' }));
  expect([codes, runs().length, stderr]).toEqual([
    ['base-unavailable'],
    1,
    expect.stringMatching(/Not tried.*index\.lock/),
  ]);
});

test('a source file that is too large to read is named, and keeps the tests from being called hollow', async () => {
  const { files, adding } = shop({ policy: ONLY_BREAKS });
  const project = Project.create(files).branch({
    ...adding(HOLLOW),
    'rates.mjs': `export const rates = [${'1,\n'.repeat(400_000)}];\n`,
  });
  expect([(await mutate(project)).codes, project.receipt.trace.unread]).toEqual([
    ['code-untested'],
    [{ path: 'rates.mjs', why: 'too-large' }],
  ]);
});

test('a PR with more code than can be held has its largest files named, and the rest checked', async () => {
  const { files, adding } = shop({ policy: ONLY_BREAKS });
  const padded = (size) => `export const text = '${'a'.repeat(size)}';\n`;
  const bulk = Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`text${n}.mjs`, padded(900_000 + n)]));
  const project = Project.create(files).branch({ ...adding(HOLLOW), ...bulk });
  expect([(await mutate(project)).codes, project.receipt.trace.unread]).toEqual([
    ['code-untested'],
    [{ path: 'text5.mjs', why: 'too-large' }],
  ]);
});

describe.skipIf(WINDOWS)('after a kill during the trace', () => {
  async function killed() {
    const command = `if grep -q _rc_ cart.mjs && mkdir ../killed; then kill -9 $PPID; exit; fi; ${NODE}`;
    const { files, adding } = shop({ command, policy: ONLY_BREAKS });
    const project = Project.create(files).branch(adding(TAXES));
    await project.spawn(['run', '--base', 'main', '--mutate'], { env: { TMPDIR: project.path('..') } });
    return project;
  }

  test('no branch has our edits, and the next start puts the code back', async () => {
    const project = await killed();
    expect([project.read('cart.mjs') === TAXED, project.git('log', '--branches', '--grep=BROKEN')]).toEqual([
      false,
      '',
    ]);
    expect((await project.run()).code).toBe(0);
    expect([project.read('cart.mjs'), project.git('branch', '--show-current')]).toEqual([TAXED, 'work']);
  });

  test('a commit that holds them never passes, nor does a PR that holds one of the edited files', async () => {
    const project = await killed();
    const probed = readFileSync(project.path('cart.mjs'));
    project.git('commit', '--amend', '--message', 'Add tax');
    expect(await project.run()).toMatchObject({ code: 1, claim: null, codes: ['tree-dirty'] });
    const hub = await Hub.create({ base: shop().files, change: { 'cart.mjs': probed } });
    expect((await hub.start({ claim: false })).errors).toEqual(['tree-dirty']);
  });
});

test('a block is checked if any shard checks it', async () => {
  const command = NODE.replace('cart.test.mjs', '"$FILE"');
  const project = Project.create(shop({ command, policy: ONLY_BREAKS }).files).branch({
    'cart.mjs': `${MEMBERS}${TAXED.replace(TOTAL, '')}`,
    'members.test.mjs': suite(['assert.equal(cart.total([5], true), 3)']).replace('case', 'member'),
  });
  for (const [index, FILE] of ['cart.test.mjs', 'members.test.mjs'].entries()) {
    await project.json(['run', '--base', 'main', '--mutate', '--shard', `${index + 1}/2`], { env: { FILE } });
    cpSync(project.path('.receipt'), project.path(`../shard${index}`), { recursive: true });
  }
  rmSync(project.path('.receipt'), { recursive: true });
  expect((await project.verify('../shard0', '../shard1')).findings).toMatchObject([
    { code: 'code-untested', items: ['cart.mjs:6 withTax()'] },
  ]);
  const forced = (folder) =>
    JSON.parse(project.read(`${folder}/mutation.json`)).files['cart.mjs'].mutants.find(
      ({ mutatorName, location }) => mutatorName === 'Force condition' && location.start.line === 3,
    ).status;
  expect(['../shard0', '.receipt'].map(forced)).toEqual(['NoCoverage', 'Killed']);
});

test('a commit\'s subject that says "fix" is held to its word', async () => {
  const project = Project.create(shop().files);
  project.git('checkout', '-b', 'work');
  const fix = (files) => {
    project.write(files).git('commit', '--all', '--message', 'fix(cart): an absent list costs nothing');
    return project.run('--base', 'main');
  };
  const unproven = await fix({ 'cart.mjs': TOTAL.replace('(prices)', '(prices = [])') });
  expect(unproven).toMatchObject({ code: 0, codes: ['fix-unproven'] });
  expect((await fix({ 'cart.test.mjs': suite([ADDS, 'assert.equal(cart.total(), 0)']) })).codes).toEqual([]);
});
