import { expect, test } from 'vitest';
import { observeFixTitle, withoutUntestedFix } from '../../src/base/fix-rules.ts';
import { leadingSubject, saysItFixes } from '../../src/changes/title.ts';
import { defaultPolicy } from '../../src/policy/policy.ts';
import { GOOD, results } from '../support/facts.js';

test.each([
  ['all were green before', GOOD, [], ['fix-unproven']],
  ['one was red', results({ passed: ['k::a'], failed: ['k::b'] }), ['k::b'], []],
  ['one did not load', results({ passed: ['k::a'], failed: ['k.test.js'] }), [], []],
])('a title that says "fix", when %s', (_, before, proven, codes) => {
  const found = observeFixTitle('Fix the total', GOOD, before, defaultPolicy(), { tests: [] });
  expect([found.proven, found.observations.map(({ code }) => code)]).toEqual([proven, codes]);
});

test.each([
  [['feat: add tax', 'fix: round the tax'], 'feat: add tax'],
  [['fix: round the tax\n\nWhy.', 'Apply the review', 'Merge branch main'], 'fix: round the tax'],
  [['test: show the bug', 'fix: round the tax'], 'fix: round the tax'],
])('the commits %j stand for the title %j', (oldestFirst, title) =>
  expect(leadingSubject(oldestFirst.toReversed())).toBe(title),
);

test('a fix for another system is not asked for a test that fails here', () =>
  expect(['Fix the encoding of pages', 'Fix the encoding on Windows'].map(saysItFixes)).toEqual([true, false]));

test.each([
  ['is left out beside the lines that no test checks', {}, {}, false],
  ['stays where those are not shown', {}, { 'branch-untested': 'off' }, true],
  ['stays where it names a test', { tests: ['adds'] }, {}, true],
])('that a fix is unproven %s', (_, named, rules, stays) => {
  const fix = { code: 'fix-unproven', ...named };
  expect(withoutUntestedFix([{ code: 'branch-untested' }, fix], { rules }).includes(fix)).toBe(stays);
});
