import { describe, expect, test } from 'vitest';
import { observeFixTitle } from '../../src/base/fix-rules.ts';
import { judgeFocusedRun, judgeRun } from '../../src/breaks/outcome.ts';
import { defaultPolicy } from '../../src/policy/policy.ts';
import { annotationsFor } from '../../src/summary/annotations.ts';
import { answersFor } from '../../src/summary/answers.ts';
import { BASE, GOOD, results, verdictOn } from '../support/facts.js';

const fn = (name, reason = 'changed', rest = {}) => ({
  file: 'cart.js',
  line: 3,
  name,
  reason,
  package: '.',
  returns: { nothing: 'undefined', constant: '113' },
  ...rest,
});
/** `constant 0,1 noticed`, and then `base` if the base's tests ran. */
const trial = (text, rest = {}) => {
  const [kind, functions, outcome, tests = 'head'] = text.split(' ');
  const by = outcome === 'noticed' ? ['k::a'] : undefined;
  return { break: kind, functions: functions.split(',').map(Number), outcome, tests, by, durationMs: 1, ...rest };
};
const record = (functions, trials, rest = {}) => ({
  base: BASE,
  writesTests: true,
  functions,
  unread: [],
  isOverBudget: false,
  trials: trials.map((each) => (typeof each === 'string' ? trial(each) : each)),
  ...rest,
});
const judged = (mutations, facts = {}) => {
  const all = [mutations].flat();
  const run = all.map((mutation, index) => ({
    mutation,
    ...(all.length > 1 && {
      shard: { index: index + 1, total: all.length },
      tests: results({ passed: [`k::${index}`] }),
    }),
  }));
  const policy = { ...facts.policy, rules: { 'tests-removed': 'off', 'tests-skipped': 'off', ...facts.policy?.rules } };
  return verdictOn({ run, base: { commit: BASE, changes: [], hasPolicy: true }, ...facts, policy });
};
const named = (...args) => judged(...args).findings.map(({ code, items }) => [code, ...items].join(' '));

const TWO = [fn('a', 'new'), fn('b')];
const ALL_SURVIVE = ['nothing 0,1 survived', 'no-source 0,1 noticed'];
const BOTH = 'cart.js:3 a() cart.js:3 b()';

describe('the recorded breaks', () => {
  test.each([
    ['all survive new tests', record(TWO, ALL_SURVIVE), [`tests-hollow ${BOTH}`]],
    [
      'all survive, and no test is written',
      record(TWO, ALL_SURVIVE, { writesTests: false }),
      [`code-untested ${BOTH}`],
    ],
    [
      'all survive, and a changed file could not be read',
      record(TWO, ALL_SURVIVE, { unread: [{ path: 'a.kt', why: 'other-language' }] }),
      [`code-untested ${BOTH}`],
    ],
    ['the tests pass with no source too', record(TWO, ['nothing 0,1 survived', 'no-source 0,1 survived']), []],
    ['there was no time to ask that', record(TWO, ['nothing 0,1 survived']), []],
    [
      'one constant survives',
      record(TWO, ['nothing 0,1 noticed', 'constant 0 noticed', 'constant 1 survived']),
      ['code-untested cart.js:3 b()'],
    ],
    ['one did not build, and one did not fit', record(TWO, ['nothing 0,1 noticed', 'constant 0 not-tried']), []],
    [
      "the base's tests notice one twice",
      record([fn('a', 'named')], ['constant 0 survived', 'constant 0 noticed base', 'constant 0 noticed base']),
      ['tests-weakened cart.js:3 a()'],
    ],
    [
      "the base's tests notice one only once",
      record([fn('a', 'named')], ['constant 0 survived', 'constant 0 noticed base', 'constant 0 survived base']),
      [],
    ],
    ['they are for another base', record(TWO, ALL_SURVIVE, { base: 'e'.repeat(40) }), []],
  ])('when %s', (_, mutation, expected) => expect(named(mutation)).toEqual(expected));

  test('are noticed if any shard notices, and survive only in all', () => {
    const quiet = record(TWO, ['nothing 0,1 survived', 'constant 0 survived', 'constant 1 survived']);
    const other = (...trials) => record(TWO, ['nothing 0,1 noticed', 'constant 0 noticed', ...trials]);
    expect(named([quiet, other('constant 1 survived')])).toEqual(['code-untested cart.js:3 b()']);
    expect(named([quiet, other()])).toEqual([]);
  });

  test('are not called tested on the word of a run that broke others too', () => {
    const verdict = judged(record(TWO, ['nothing 0,1 noticed'], { isOverBudget: true }));
    expect(verdict.breaks.functions.map(({ is }) => is)).toEqual(['not-tried', 'not-tried']);
    expect(answersFor(verdict).at(-1).text).toContain('`mutation.focus`');
  });

  test('annotate the diff, and can be accepted for one function whatever its line', () => {
    const mutation = record(TWO, ALL_SURVIVE);
    const { findings } = judged(mutation);
    expect(findings[0].fix).toMatch(/--mutate.*`accept tests-hollow "cart.js:\* a\(\)": <reason>`/);
    expect(annotationsFor(findings, [])[1]).toMatchObject({
      file: 'cart.js',
      line: 3,
      message: expect.stringMatching(/a\(\): .*undefined/),
    });
    const declared = { accept: [{ code: 'tests-hollow', scope: 'cart.js:* a()', reason: 'why' }] };
    const { findings: parts } = judged(mutation, { declared, policy: { rules: { 'tests-hollow': 'error' } } });
    expect(parts.map(({ severity, items }) => [severity, ...items])).toEqual([
      ['error', 'cart.js:3 b()'],
      ['warning', 'cart.js:3 a()'],
    ]);
  });
});

test.each([
  ['a test fails', 'a.go', { results: results({ failed: ['k::a'] }) }, 'noticed'],
  ['it hangs', 'a.go', { problem: 'timed out', hasHung: true }, 'noticed'],
  ['all pass', 'a.go', { results: GOOD }, 'survived'],
  ['fewer ran', 'a.go', { results: results({ passed: ['k::a'] }) }, 'not-tried'],
  ['there is no report', 'a.go', { problem: 'the command wrote no report' }, 'not-tried'],
  ['a script leaves no report', 'a.js', { problem: 'the command wrote no report' }, 'not-tried'],
  ['the report of a build is cut off', 'a.go', { problem: 'the report a.jsonl is cut off' }, 'not-tried'],
  ['it was killed', 'a.js', { problem: 'killed', isUnsound: true }, 'not-tried'],
  ['the package does not build', 'a.go', { results: results({ failed: ['k::TestMain'] }) }, 'not-tried'],
  ['a script throws as it loads', 'a.js', { results: results({ failed: ['a.test.js'] }) }, 'noticed'],
])('a break is judged when %s', (_, file, run, outcome) => {
  expect(judgeRun({ break: 'nothing', tests: 'head', targets: [{ file }] }, run, { results: GOOD }).outcome).toBe(
    outcome,
  );
});

test('a break has not survived a `focus` that runs none of the new tests', () => {
  const main = { results: GOOD, extra: { base: results({ passed: ['k::a'] }) } };
  const outcomeWith = (...passed) =>
    judgeFocusedRun({ break: 'nothing', tests: 'head', targets: [] }, { results: results({ passed }) }, main).outcome;
  expect([outcomeWith('k::a'), outcomeWith('k::b')]).toEqual(['not-tried', 'survived']);
});

test("an old test that fails on the PR's unbroken code notices nothing", () => {
  const whole = results({ passed: ['k::a'], failed: ['k::b'] });
  const experiment = { break: 'nothing', tests: 'base', targets: [{ file: 'a.js' }] };
  expect(judgeRun(experiment, { results: whole }, { extra: { 'base-tests': whole } }).outcome).toBe('survived');
});

test.each([
  ['all were green before', GOOD, [], ['fix-unproven']],
  ['one was red', results({ passed: ['k::a'], failed: ['k::b'] }), ['k::b'], []],
  ['one did not load', results({ passed: ['k::a'], failed: ['k.test.js'] }), [], []],
])('a title that says "fix", when %s', (_, before, proven, codes) => {
  const found = observeFixTitle('Fix the total', GOOD, before, defaultPolicy());
  expect([found.proven, found.observations.map(({ code }) => code)]).toEqual([proven, codes]);
});
