import { describe, expect, test } from 'vitest';
import { runsWanted, timeLimit } from '../../src/base/plan.ts';
import { suiteChange } from '../../src/base/suite-change.ts';
import { defaultPolicy } from '../../src/policy/policy.ts';
import { BASE, claimOf, GOOD, OTHER, results, verdictOn } from '../support/facts.js';

const baseWith = (changes = {}, hasPolicy = true) => ({
  commit: BASE,
  hasPolicy,
  changes: Object.entries(changes).map(([path, status]) => ({ path, status })),
});
const EDITED = { 'tests/a.py': 'modified' };
const ran = (extra, rest) => ({
  extra,
  comparison: {
    base: BASE,
    editedTestFiles: [],
    deletedTestFiles: [],
    runs: Object.keys(extra).map((kind) => ({ kind })),
    ...rest,
  },
});
const passed = (...ids) => ({ passed: ids });

test.each([
  ['an added test', passed('a'), passed('a', 'b'), { added: ['b'] }],
  ['a removed test', { passed: ['b'], failed: ['a'] }, {}, { removed: ['a', 'b'] }],
  ['one of two duplicates', passed('a', 'a'), passed('a'), { removed: ['a'] }],
  ['a removed test that was skipped', { skipped: ['a'] }, {}, {}],
  ['a skip', { passed: ['b'], failed: ['a'] }, { skipped: ['a', 'b'] }, { newlySkipped: ['a', 'b'] }],
  [
    'a duplicate removed beside a skipped one',
    { passed: ['a'], skipped: ['a'] },
    { skipped: ['a'] },
    { removed: ['a'] },
  ],
  ['a move', passed('x::t[a::b]', 'x::u'), passed('y::t[a::b]', 'y::u'), { moved: ['y::t[a::b]', 'y::u'] }],
  ['two tests for one new one', passed('x::t', 'y::t'), passed('z::t'), { moved: ['z::t'], removed: ['y::t'] }],
  ['two moves of one name', passed('w::t', 'x::t'), passed('y::t', 'z::t'), { moved: ['y::t', 'z::t'] }],
  ['a move into a skip', passed('x::t'), { skipped: ['y::t'] }, { added: ['y::t'], removed: ['x::t'] }],
  ['a moved script', passed('test/s.js'), passed('test/unit/s.js'), { moved: ['test/unit/s.js'] }, ['test/s.js']],
  [
    'a script swapped for another',
    passed('test/s.js'),
    passed('test/t.js'),
    { added: ['test/t.js'], removed: ['test/s.js'] },
    ['test/s.js'],
  ],
  [
    'a script moved to the top',
    passed('test/s.test.js'),
    passed('s.test.js'),
    { moved: ['s.test.js'] },
    ['test/s.test.js'],
  ],
  ['a repaired module', { failed: ['pytest::t.a'] }, passed('t.a::x'), { added: ['t.a::x'] }],
  [
    'a passing test named like a new module',
    passed('k::t.a'),
    passed('t.a::x'),
    { added: ['t.a::x'], removed: ['k::t.a'] },
  ],
  ['a repaired file', { failed: ['test/a.mjs'] }, passed('x'), { added: ['x'] }],
  [
    'a deleted broken file',
    { failed: ['test/a.mjs'] },
    passed('x'),
    { added: ['x'], removed: ['test/a.mjs'] },
    ['test/a.mjs'],
  ],
  ['a script that no longer runs', { failed: ['test/a.js'] }, {}, { removed: ['test/a.js'] }],
  [
    'tests that are only named after files',
    passed('a test of a.js', 'test/a.js works', 'a.js'),
    passed('x'),
    { added: ['x'], removed: ['a test of a.js', 'a.js', 'test/a.js works'] },
  ],
  ['a repaired suite', { failed: ['p::TestMain', 's::(suite)'] }, {}, {}],
  ['a passing test that gains subtests', passed('a'), passed('a::b'), { added: ['a::b'] }],
  ['a failing test that does', { failed: ['a'] }, passed('a::b'), { added: ['a::b'], removed: ['a'] }],
])('the change in the suite: %s', (_, base, head, expected, deleted = []) => {
  const change = suiteChange({ head: results(head), base: results(base), deletedFiles: deleted });
  expect(Object.fromEntries(Object.entries(change).filter(([, ids]) => ids.length > 0))).toEqual(expected);
});

test("the base's tests on the new code tell bent tests from repaired, removed and unloadable ones", () => {
  const base = results({ passed: ['bent', 'gone', 'lost', 'ok', 'off', 'parent'], failed: ['red'] });
  const head = results({ passed: ['bent', 'lost', 'ok', 'parent::child', 'red'], skipped: ['off'] });
  expect(
    suiteChange({ head, base, oldTests: results({ passed: ['ok'], failed: ['bent', 'gone', 'new', 'off', 'red'] }) }),
  ).toMatchObject({
    removed: ['gone', 'new'],
    expectationChanged: ['bent'],
    repairedByEdit: ['red'],
    notCompared: ['lost'],
  });
});

test("a subtest that the PR's code gives an old test is no old expectation", () => {
  const [parent, old, added] = ['cart::TestDocs', 'cart::TestDocs/sum', 'cart::TestDocs/tax'];
  const [base, head] = [results({ passed: [parent, old] }), results({ passed: [parent, old, added] })];
  const oldTests = results({ passed: [old], failed: [parent, added] });
  expect(suiteChange({ head, base, oldTests })).toMatchObject({
    added: [added],
    expectationChanged: [],
    notCompared: [],
  });
});

test('an old row that passes under another number has been compared', () => {
  const row = (place) => results({ passed: [`t::test_url[a-output${place}]`] });
  const changeUnder = (oldTests) => suiteChange({ base: row(1), head: row(1), oldTests });
  expect(changeUnder(row(7))).toMatchObject({ notCompared: [], removed: [] });
  expect(changeUnder(results({ passed: ['t::test_url[b-output7]'] })).notCompared).toEqual(row(1).passed);
});

test('a row that is numbered anew, in a file that the PR leaves alone, needs no comparing', () => {
  const row = (place) => results({ passed: ['u::other', `t::test_url[a-output${place}]`] });
  const oldTests = results({ passed: ['u::other'] });
  expect(suiteChange({ base: row(1), head: row(2), oldTests })).toMatchObject({ notCompared: [], removed: [] });
});

test('a fuzz seed is skipped anew only if fewer of them run', () => {
  const seeds = (...numbers) => numbers.map((each) => `cart::FuzzSum/seed#${each}`);
  const base = results({ passed: seeds(0, 1), skipped: seeds(2) });
  const skippedIn = (passed, skipped) => suiteChange({ base, head: results({ passed, skipped }) }).newlySkipped;
  expect(skippedIn(seeds(0, 2), seeds(1, 3))).toEqual([]);
  expect(skippedIn(seeds(0), seeds(1, 2))).toEqual(seeds(1));
});

test('the subtests of an old test that fails before it starts them are not named too', () => {
  const both = results({ passed: ['cart::TestSum', 'cart::TestSum/empty'] });
  expect(suiteChange({ head: both, base: both, oldTests: results({ failed: ['cart::TestSum'] }) })).toMatchObject({
    expectationChanged: ['cart::TestSum'],
    notCompared: [],
  });
});

test.each([
  [{ 'a.py': 'modified' }, {}, [], ['base']],
  [{ 'tests/a.py': 'added' }, {}, [], ['base']],
  [{ 'tests/a.py': 'added', 'tests/b.py': 'deleted' }, {}, [], ['base', 'base-tests']],
  [{ 'conftest.py': 'added' }, { 'test-files': ['tests/**'] }, [], ['base', 'base-tests']],
  [{ 'conftest.py': 'modified', 'a.py': 'added' }, { 'test-files': ['tests/**'] }, [], ['base']],
  [{}, {}, ['x'], ['base', 'base-code']],
  [{}, { rules: { 'tests-removed': 'off' } }, [], ['base']],
  [EDITED, { rules: { 'tests-removed': 'off', 'tests-skipped': 'off' } }, [], ['base', 'base-tests']],
  [
    EDITED,
    {
      rules: {
        'expectation-changed': 'off',
        'tests-not-compared': 'off',
        'fix-unproven': 'off',
        'fix-inconclusive': 'off',
      },
    },
    ['x'],
    ['base'],
  ],
])('the runs for %j under %j with fixes %j', (changes, policy, fixes, kinds) => {
  expect(runsWanted(baseWith(changes), { ...defaultPolicy(), ...policy }, fixes.length > 0)).toEqual(kinds);
});

test.each([
  ['base-code', 'title', 600_000, 70_000],
  ['base-code', 'title', 30_000, 30_000],
  ['base-code', 'line', 600_000, 600_000],
  ['base-tests', 'title', 600_000, 600_000],
])('after a run of 2 seconds, %s for a fix by its %s gets of %i ms %i', (kind, fix, timeout, limit) => {
  expect(timeLimit(kind, fix, { timeout }, 2000)).toBe(limit);
});

describe('the verdict', () => {
  const LARGER = results({ passed: ['k::a', 'k::b', 'k::c', 'k::d'] });

  test.each([
    ['the same tests', ran({ base: GOOD }), {}, []],
    ['lost tests', ran({ base: LARGER }), {}, ['error tests-removed', 'error tests-skipped']],
    [
      'a bent test',
      ran({ base: GOOD, 'base-tests': results({ failed: ['k::a'] }) }),
      EDITED,
      ['warning expectation-changed', 'warning tests-not-compared'],
    ],
    ['no comparison', {}, {}, ['warning base-unavailable']],
    ['no comparison, with tests only added', {}, { 'tests/a.py': 'added' }, ['warning base-unavailable']],
    ['no comparison, with tests edited', {}, EDITED, ['error base-unavailable']],
    ['a comparison with another base', ran({ base: GOOD }, { base: OTHER }), {}, ['warning base-unavailable']],
    ['a base where nothing passed', ran({ base: results({ failed: ['x'] }) }), {}, ['warning base-unavailable']],
    [
      'one shard without a base',
      [
        { ...ran({ base: GOOD }), shard: { index: 1, total: 2 } },
        { ...ran({}), shard: { index: 2, total: 2 }, tests: results() },
      ],
      {},
      ['warning base-unavailable'],
    ],
    [
      'one shard with another base',
      [
        { ...ran({ base: GOOD }), shard: { index: 1, total: 2 } },
        { ...ran({ base: GOOD }, { base: OTHER }), shard: { index: 2, total: 2 }, tests: results() },
      ],
      {},
      ['warning base-unavailable'],
    ],
    ['an edited gate', ran({ base: GOOD }), { 'gate.yml': 'modified' }, ['warning gate-changed']],
  ])('on %s', (_, run, changes, found) => {
    expect(verdictOn({ run, base: baseWith(changes) }).found).toEqual(found);
  });

  test('gives the cause when a run gave nothing', () => {
    const run = ran(
      { base: GOOD },
      { runs: [{ kind: 'base' }, { kind: 'base-code', problem: 'other' }, { kind: 'base-tests', problem: 'it hung' }] },
    );
    expect(verdictOn({ run, base: baseWith(EDITED) })).toMatchObject({
      base: BASE,
      extraRuns: run.comparison.runs,
      findings: [{ tests: GOOD.passed, facts: { cause: 'it hung' } }],
    });
  });

  test('says how many tests are lost, and which edits went unchecked and why', () => {
    expect(verdictOn({ run: ran({ base: LARGER }), base: baseWith() }).findings[0].message).toContain('loses 1 test ');
    const run = ran({}, { runs: [{ kind: 'base', problem: 'it hung' }] });
    expect(verdictOn({ run, base: baseWith(EDITED) }).findings).toMatchObject([
      { facts: { cause: 'it hung' }, items: ['edited: tests/a.py'] },
    ]);
  });

  test.each([
    [['k::d'], ['k::d'], "1 test was removed while it fails on this PR's code."],
    [['k::d', 'k::e'], ['k::d', 'k::e'], "2 tests were removed while they fail on this PR's code."],
    [['k::e'], ['k::e', 'k::d'], "This PR loses 2 tests that ran at the base. 1 of them fails on this PR's code."],
  ])('says that the removed tests %j fail, and how', (failed, tests, message) => {
    const passing = ['k::a', 'k::b', ...tests.filter((id) => !failed.includes(id))];
    const run = {
      ...ran({
        base: results({ passed: [...passing, ...failed] }),
        'base-tests': results({ passed: passing, failed }),
      }),
      baseTests: { failures: [{ id: failed[0], message: 'assert 6 == 4' }], flaky: ['k::a'] },
    };
    expect(verdictOn({ run, base: baseWith(EDITED) })).toMatchObject({
      findings: [{ message, tests, notes: { [failed[0]]: 'expected 4, got 6' } }],
      change: { flaky: ['k::a'] },
    });
  });

  test('is lenient with a base that has no policy, and goes by the receipt where the base is not at hand', () => {
    expect(verdictOn({ base: baseWith(EDITED, false) }).found).toEqual(['warning base-unavailable']);
    expect(verdictOn({ run: ran({ base: LARGER }) }).outcome).toBe('fail');
    expect(verdictOn({ run: ran({}) }).found).toEqual([]);
  });

  test('knows a deleted test file from an edited one', () => {
    const run = ran({ base: results({ passed: ['k::a'], failed: ['test/a.js'] }), 'base-tests': GOOD });
    expect(
      ['modified', 'deleted'].map((status) => verdictOn({ run, base: baseWith({ 'test/a.js': status }) }).outcome),
    ).toEqual(['pass', 'fail']);
  });

  test('lets gate-changed be an error only where the policy is binding', () => {
    const facts = {
      run: ran({ base: GOOD }),
      base: baseWith({ 'gate.yml': 'added' }),
      policy: { rules: { 'gate-changed': 'error' } },
    };
    expect(verdictOn(facts).findings).toMatchObject([
      { severity: 'error', items: ['gate.yml'], fix: expect.stringContaining('write access add') },
    ]);
    expect(verdictOn({ ...facts, policySource: { isBinding: false } }).found).toEqual(['warning gate-changed']);
  });

  test.each([true, false])("offers the PR's own policy only if the base has another: %s", (hasPolicy) => {
    const { findings } = verdictOn({ run: ran({ base: GOOD }), base: baseWith({ 'gate.yml': 'added' }, hasPolicy) });
    expect(findings[0].fix.includes('by its own policy')).toBe(hasPolicy);
  });

  const accept = [{ code: 'tests-removed', reason: 'why' }];
  const strict = { 'accept-from': 'maintainer' };
  test.each([
    ['a flag', { declared: { accept } }, { reason: 'why' }],
    ['the claim', { body: { claim: claimOf(GOOD, { accept }) } }, { reason: 'why' }],
    ['a stale claim', { body: { claim: claimOf(GOOD, { accept }), standing: 'stale' } }, undefined, 'to the claim'],
    ['the author, where maintainers must', { declared: { accept }, policy: strict }, undefined, 'not the author'],
    ['a review', { reviews: [{ ...accept[0], by: 'm' }], policy: strict }, { reason: 'why', by: 'm' }],
  ])('on a removal accepted by %s', (_, facts, accepted, advice = 'Nothing') => {
    const { findings, found } = verdictOn({ run: ran({ base: LARGER }), base: baseWith(), ...facts });
    const removal = findings.find(({ code }) => code === 'tests-removed');
    expect([removal.severity, removal.accepted, removal.fix]).toEqual([
      accepted ? 'warning' : 'error',
      accepted,
      expect.stringContaining(advice),
    ]);
    expect(found).toContain('error tests-skipped');
  });

  test.each([
    ['k::a', { failed: ['k::a'] }, [], ['k::a']],
    ['k::a', { passed: ['k::a'] }, [{ code: 'fix-unproven', tests: ['k::a'] }]],
    ['::a', {}, [{ code: 'fix-inconclusive', tests: ['k::a'] }]],
    ['k::a', undefined, [{ code: 'fix-inconclusive', message: expect.stringContaining('not tried') }]],
    ['k::c', { failed: ['k::c'] }, [{ code: 'fix-unproven' }]],
    ['k::', { failed: ['k::a'] }, [{ code: 'fix-unproven', tests: ['k::'] }]],
  ])('on "fixes %s" with %j on the old code', (id, old, findings, provenFixes = []) => {
    const run = ran({ base: GOOD, ...(old && { 'base-code': results(old) }) });
    expect(verdictOn({ run, base: baseWith(), body: { claim: claimOf(GOOD, { fixes: [id] }) } })).toMatchObject({
      findings,
      provenFixes,
    });
  });

  test('leaves "fixes" to the gate in a plain run, and to the leg that checks the claim', () => {
    const claim = claimOf(GOOD, { fixes: ['k::a'] });
    expect(verdictOn({ declared: { fixes: ['k::a'] } })).toMatchObject({ findings: [], claim: { fixes: ['k::a'] } });
    expect(verdictOn({ body: { claim } }).found).toEqual(['warning fix-inconclusive']);
    expect(verdictOn({ body: { claim, checked: false } })).toMatchObject({ findings: [], claimed: undefined });
  });
});
