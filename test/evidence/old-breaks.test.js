// Receipts from before the trace record runs of whole broken functions. They are judged as they were then.
import { describe, expect, test } from 'vitest';
import { annotationsFor } from '../../src/summary/annotations.ts';
import { answersFor } from '../../src/summary/answers.ts';
import { BASE, results, verdictOn } from '../support/facts.js';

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
    expect(answersFor(verdict).at(-1).text).toBe(
      'Not tried by breaking: 2 blocks, because it did not fit in the budget',
    );
  });

  test('annotate the diff, and can be accepted for one function whatever its line', () => {
    const mutation = record(TWO, ALL_SURVIVE);
    const { findings } = judged(mutation);
    expect(findings[0].fix).toMatch(/--mutate.*`accept tests-hollow "cart.js:\* a\(\)": <reason>`/);
    expect(annotationsFor(findings, [])[0]).toMatchObject({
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
