import { describe, expect, test } from 'vitest';
import { cartProject, comparisonCases, NODE_TEST } from '../support/comparison-cases.js';
import { WINDOWS } from '../support/process.js';
import { canned, GREEN, junit, POLICY, Project, withLine } from '../support/project.js';

describe('with node:test', () => {
  const { healthy, compare, adds } = comparisonCases(NODE_TEST);
  const { source, tests, good, buggy, suite } = NODE_TEST;

  test('catches a rewritten snapshot', async () => {
    const snapshot = 'test/__snapshots__/cart.snap';
    const reads = `import fs from 'node:fs';\ntest('empty', () => assert.equal(String(total([])), fs.readFileSync('${snapshot}', 'utf8')));\n`;
    const result = await compare(
      { [source]: buggy, [snapshot]: '1' },
      { ...healthy, [tests]: suite(adds, reads), [snapshot]: '0' },
    );
    expect(result.findings).toMatchObject([{ code: 'expectation-changed', tests: ['empty'] }]);
  });

  describe('a file of tests that the command does not run', () => {
    const [path, text] = ['e2e/test_checkout.py', 'def test_pays():\n    assert pay(5) == "paid"\n'];
    const base = { ...healthy, [path]: text };

    test('is named when it is deleted', async () => {
      const result = await compare({ [path]: null }, base);
      expect(result).toMatchObject({
        code: 0,
        findings: [{ code: 'tests-removed', severity: 'warning', items: [path], notes: { [path]: '1 test' } }],
      });
      expect(result.stderr).not.toContain('The same tests as the base');
    });

    test('is not named when its tests go to another', async () => {
      const other = Array.from({ length: 9 }, (_, n) => `def test_ships_${n}():\n    assert ship(${n})\n`).join('');
      const change = { [path]: null, 'e2e/test_shop.py': other + text };
      expect((await compare(change, { ...base, 'e2e/test_shop.py': other })).codes).toEqual([]);
    });
  });

  test('catches a failing test that is swapped for a group of its name', async () => {
    const group = "test('empty', async (t) => { await t.test('filler', () => {}); });\n";
    expect((await compare({ [source]: buggy, [tests]: suite(adds, group) })).codes).toEqual(['expectation-changed']);
    expect((await compare({ [tests]: suite(adds, group) }, { ...healthy, [source]: buggy })).codes).toEqual([
      'tests-removed',
    ]);
  });

  test("when the base's tests no longer load, warns unless they only follow a rename", async () => {
    const renamed = (text) => text.replaceAll('total', 'sum');
    expect((await compare({ [source]: renamed(good), [tests]: renamed(healthy[tests]) })).codes).toEqual([]);
    const result = await compare({
      [source]: renamed(buggy),
      [tests]: renamed(suite(adds, NODE_TEST.case('empty', '[]', 1))),
    });
    expect(result).toMatchObject({ code: 0, findings: [{ code: 'tests-not-compared', tests: ['empty'] }] });
    expect(result.findings[0].notes.empty).toMatch(/^no longer has .*total\(\[\]\)/);
  });

  test('shows an edited table by the row that it has lost', async () => {
    const table = (rows) =>
      `test('sums', () => {\n  const cases = [${rows}];\n  for (const [prices, sum] of cases) assert.equal(total(prices), sum);\n});\n`;
    const renamed = (text) => text.replaceAll('total', 'add');
    const { findings } = await compare(
      { [source]: renamed(buggy), [tests]: renamed(suite(adds, table('[[4], 4], [[], 1]'))) },
      { ...healthy, [tests]: suite(adds, table('[[4], 4], [[], 0]')) },
    );
    expect(findings).toMatchObject([{ code: 'tests-not-compared', notes: { sums: 'no longer has [[], 0]' } }]);
  });

  test('runs the edited tests on the old code without the new ones, and lets one through that only awaits', async () => {
    const awaits = healthy[tests].replaceAll('() =>', 'async () =>').replaceAll('total(', 'await total(');
    const change = {
      [source]: good.replace('(prices) =>', 'async (prices) =>'),
      [tests]: awaits,
      'test/new.test.mjs': suite(NODE_TEST.case('single', '[4]', 4).replace('assert.equal', 'assert.notEqual')),
    };
    const project = cartProject(NODE_TEST, healthy, change);
    const result = await project.run('--base', 'main');
    expect(result.codes).toEqual([]);
    expect(result.stderr).toContain("The PR's edited tests on the base's code: 2 passed, 0 failed");
    expect(project.read('.receipt/edited-tests.txt')).toContain('adds');
    await project.run();
    expect(project.has('.receipt/edited-tests.txt')).toBe(false);
  });

  test.each([
    ['only the edited file', '', 1],
    [
      'only the edited file, where a group has code of its own',
      "test.describe('tax', () => {\n  const tax = 0;\n  test.before(() => tax);\n  test('is nil', () => {});\n});\n",
      1,
    ],
    ['every file, where shared code is edited too', 'globalThis.tax = 0;\n', 3],
  ])("on the other commit's code, runs %s", async (_, shared, runs) => {
    const counts = "import fs from 'node:fs';\ntest('other', () => fs.appendFileSync('../runs', 'x'));\n";
    const change = { [source]: `${good}\n`, [tests]: healthy[tests] + shared + NODE_TEST.case('single', '[4]', 4) };
    const project = cartProject(NODE_TEST, { ...healthy, 'test/other.test.mjs': suite(counts) }, change);
    const result = await project.run('--base', 'main', '--fixes', 'other');
    expect(result.findings).toMatchObject([
      { code: 'fix-unproven', message: expect.stringContaining('passes on the') },
    ]);
    expect(result.stderr).toContain("The base's test files on the PR's code: 3 passed");
    // The base's own run is one more.
    expect(project.read('../runs')).toHaveLength(runs + 1);
  });

  test('shows how a bent test fails and what it is called now, also in verify', async () => {
    const change = { [source]: buggy, [tests]: suite(adds, NODE_TEST.case('nothing costs one', '[]', 1)) };
    const project = cartProject(NODE_TEST, healthy, change);
    const findings = [{ code: 'expectation-changed', notes: { empty: 'expected 0, got 1' } }];
    expect(await project.run('--base', 'main')).toMatchObject({ code: 0, findings });
    expect(await project.verify()).toMatchObject({ code: 0, findings });
    expect(project.read('.receipt/receipt.json')).not.toContain('AssertionError');
  });

  test('names the new test of a "fix" that passes without it', async () => {
    const change = {
      [source]: good.replace('sum + price', 'price + sum'),
      [tests]: healthy[tests] + NODE_TEST.case('single', '[4]', 4),
    };
    const project = cartProject(NODE_TEST, healthy, change);
    project.git('commit', '--amend', '--message', 'fix: add one price');
    expect((await project.run('--base', 'main')).findings).toMatchObject([{ code: 'fix-unproven', tests: ['single'] }]);
  });

  test('a fix whose test does not load on the old code is inconclusive', async () => {
    const change = {
      'src/tax.mjs': 'export const tax = 0;\n',
      'test/tax.test.mjs': suite("import '../src/tax.mjs';\n", NODE_TEST.case('taxed', '[1]', 1)),
    };
    expect(await compare(change, healthy, '--fixes', 'taxed')).toMatchObject({ code: 0, codes: ['fix-inconclusive'] });
  });

  test('a red test that is made green by editing it is a warning', async () => {
    const result = await compare(
      { [tests]: suite(adds, NODE_TEST.case('empty', '[]', 1)) },
      { ...healthy, [source]: buggy },
    );
    expect(result.codes).toEqual(['red-test-edited']);
    expect(result.stderr).toContain('1 test repaired by editing the test');
  });

  test('verify judges the stored runs again, and notices if one is edited', async () => {
    const project = cartProject(NODE_TEST, healthy, { [tests]: suite(adds) });
    await project.run('--base', 'main');
    expect((await project.verify()).errors).toEqual(['tests-removed']);
    expect((await project.verify('--accept', 'tests-removed=gone')).code).toBe(0);
    expect((await project.write({ '.receipt/base.txt': 'passed\tadds\n' }).verify()).errors).toEqual([
      'receipt-mismatch',
    ]);
  });
});

describe('--fixes', () => {
  test('takes any part that matches one test, and verify keeps it', async () => {
    const project = Project.create();
    expect(await project.claim('--fixes', 'remov')).toContain('fixes    shop::removes');
    expect((await project.verify()).claim).toContain('fixes    shop::removes');
  });

  test('lists the candidates otherwise, and the run is not wasted', async () => {
    const project = Project.create();
    expect(await project.run('--fixes', 'shop')).toMatchObject({
      code: 2,
      error: expect.stringMatching(/matches 3 tests:\n {2}shop::adds\n {2}shop::later/),
    });
    expect((await project.verify('--fixes', 'nothing')).error).toMatch(/matches no test.*shop::adds/s);
    expect((await project.verify('--fixes', 'adds')).code).toBe(0);
  });

  test('must name a test that passes', async () => {
    expect((await Project.create().run('--fixes', 'later')).codes).toEqual(['fix-unproven']);
  });

  test.skipIf(WINDOWS).each([
    ['a title', [], []],
    ['a line', ['--fixes', 'adds'], [{ code: 'fix-inconclusive', fix: expect.stringContaining('child process') }]],
  ])('whose test kills the run on the old code leaves the comparison standing, for %s', async (_, flags, findings) => {
    const command =
      'command: grep -q edge tests/a.js && grep -q bug app.js && kill -KILL $$; cp outcomes.xml junit.xml';
    const project = Project.create({
      ...canned(command),
      'app.js': 'const next = (n) => n + bug;\n',
      'tests/a.js': '',
    });
    project.branch({ 'app.js': 'const next = (n) => n + 1;\n', 'tests/a.js': 'edge();\n' });
    project.git('commit', '--amend', '--message', 'fix: no crash');
    const result = await project.run('--base', 'main', ...flags);
    expect(result.stderr).toContain("The PR's test files on the base's code: the command was killed");
    expect(result).toMatchObject({ code: 0, findings });
  });

  test('that came after the runs is inconclusive', async () => {
    const project = Project.create().branch({ 'app.txt': 'two\n' });
    const claim = await project.claim('--base', 'main');
    expect(await project.against(withLine(claim, 'fixes shop::adds'))).toMatchObject({
      code: 0,
      codes: ['fix-inconclusive'],
    });
  });
});

describe('the extra runs', () => {
  const COUNTED = 'command: echo >> ../runs; cp outcomes.xml junit.xml';
  const runs = (project) => project.read('../runs').length;

  test('use the cache the second time', async () => {
    const project = Project.create(canned(COUNTED)).branch({ 'app.txt': 'two\n' });
    await project.claim('--base', 'main');
    expect((await project.run('--base', 'main')).stderr).toContain('from the cache');
    expect(runs(project)).toBe(3);
  });

  test('are not made when their rules are off, or after a broken run', async () => {
    const off = Project.create(canned(`${COUNTED}\nrules: {tests-removed: off, tests-skipped: off}`)).branch({
      'outcomes.xml': junit({ a: 'passed' }),
    });
    const broken = Project.create(canned(COUNTED)).branch({ 'outcomes.xml': junit({ a: 'failed' }) });
    expect((await off.run('--base', 'main')).codes).toEqual([]);
    expect((await broken.run('--base', 'main')).codes).toEqual(['tests-failed']);
    // The other two runs find out whose failure it is.
    expect([runs(off), runs(broken), broken.receipt.comparison]).toEqual([1, 3, null]);
  });

  test('do not call a test bent that fails only once', async () => {
    const policy =
      'command: echo >> ../runs; cp $([ $(wc -l < ../runs) = 3 ] && echo red || echo outcomes).xml junit.xml';
    const base = { ...canned(policy), 'red.xml': junit({ ...GREEN, adds: 'failed' }), 'test/a.txt': 'one' };
    const project = Project.create(base).branch({ 'app.txt': 'two\n', 'test/a.txt': 'two' });
    expect(await project.run('--base', 'main')).toMatchObject({ code: 0, codes: [] });
    expect(runs(project)).toBe(4);
    expect(JSON.parse(project.read('.receipt/highlights.json')).baseTests.flaky).toEqual(['shop::adds']);
  });

  test('are not believed where the base stopped at a failure', async () => {
    const stopped = { ...canned('', { adds: 'passed', removes: 'failed' }), 'test/a.txt': 'one' };
    const project = Project.create(stopped).branch({
      'outcomes.xml': junit({ adds: 'passed', removes: 'passed', sums: 'passed' }),
    });
    expect((await project.run('--base', 'main')).findings).toMatchObject([
      { code: 'base-unavailable', facts: { cause: expect.stringContaining('did not get to shop::sums') } },
    ]);
    expect((await project.cli(['verify'])).stderr).not.toContain('added');
  });

  test('run setup after each switch, the last one too', async () => {
    const project = Project.create(canned('setup: cat app.txt >> ../setups')).branch({ 'app.txt': 'two\n' });
    await project.claim('--base', 'main');
    expect(project.read('../setups')).toBe('one\ntwo\n');
  });

  test.each([
    ['not where its inputs are the same', { 'app.txt': 'two\n' }, {}, ''],
    ['where one differs, and on the way back', { 'lock.txt': 'new\n' }, {}, 'old\nnew\n'],
    ['where one has an edit', { 'app.txt': 'two\n' }, { 'lock.txt': 'mine\n' }, 'mine\nmine\n'],
  ])('run a setup that names its inputs %s', async (_, change, edits, setups) => {
    const policy = 'setup: cat lock.txt >> ../setups\nsetup-inputs: lock.txt\nignore: lock.txt';
    const project = Project.create({ ...canned(policy), 'lock.txt': 'old\n' }).branch(change);
    await project.write({ '../setups': '', ...edits }).claim('--base', 'main');
    expect([project.read('../setups'), project.receipt.comparison.runs[0].source]).toEqual([setups, 'run']);
  });

  test('are not missed where the PR adds the very first ones', async () => {
    const first = {
      'outcomes.xml': junit({ adds: 'passed' }),
      'test/a.test.js': "test('adds', () => assert(total()));",
    };
    expect((await Project.create(canned('', {})).branch(first).run('--base', 'main')).codes).toEqual([]);
  });

  test('an unusable base warns, but is an error if it has a policy and tests are edited', async () => {
    const base = { ...canned('', {}), 'test/a.txt': 'one' };
    const green = { 'outcomes.xml': junit(GREEN) };
    const edited = { ...green, 'test/a.txt': 'two' };
    expect(await Project.create(base).branch(green).run('--base', 'main')).toMatchObject({
      code: 0,
      codes: ['base-unavailable'],
    });
    expect(await Project.create(base).branch(edited).run('--base', 'main')).toMatchObject({
      code: 1,
      codes: ['base-unavailable'],
    });
    const { [POLICY]: policy, ...bare } = base;
    expect(
      (
        await Project.create(bare)
          .branch({ ...edited, [POLICY]: policy })
          .run('--base', 'main')
      ).code,
    ).toBe(0);
  });

  test("do not see the main run's build output", async () => {
    const policy = 'command: mkdir -p build out; cp suites/* build; cp build/* out\nreport: out/*.xml\n';
    const project = Project.create({
      [POLICY]: policy,
      '.gitignore': 'build\nout\n',
      'suites/a.xml': junit(GREEN, 'a'),
    });
    project.branch({ 'suites/a.xml': null, 'suites/b.xml': junit(GREEN, 'b') });
    expect(await project.run('--base', 'main')).toMatchObject({ code: 0, codes: [] });
    expect([project.has('build/a.xml'), project.has('build/b.xml')]).toEqual([false, true]);
  });

  test('let verify see that a PR is only docs', async () => {
    const project = Project.create().branch({ 'README.md': 'Hello' });
    await project.claim('--base', 'main');
    expect((await project.against('No claim.')).codes).toEqual([]);
  });

  test('need a base that exists', async () => {
    expect(await Project.create().run('--base=--upload-pack=x')).toMatchObject({
      code: 2,
      error: expect.stringContaining('names no commit'),
    });
  });
});
