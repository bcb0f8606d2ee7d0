import { expect, test } from 'vitest';
import { withoutReported } from '../../src/check/repeats.ts';

test.each([
  ['is left out', {}, ['other']],
  ['stays where that rule is off', { 'tests-weakened': 'off' }, ['adds', 'other']],
  ['stays where the policy blocks on it', { 'code-suspect': 'error' }, ['adds', 'other']],
])('a guess at a test that tests-weakened names %s', (_, rules, kept) => {
  const suspects = { suspectCode: [{ test: 'adds' }, { test: 'other' }], weakenedCi: [] };
  expect(withoutReported(suspects, ['cart::adds'], undefined, { rules }).suspectCode.map((each) => each.test)).toEqual(
    kept,
  );
});

test('a title with a gap stands for the tests that are made from it', () => {
  const suspectCode = ['adds %i items', 'removes %i items', '%s'].map((title) => ({ test: title }));
  const kept = withoutReported({ suspectCode }, ['cart::adds 3 items'], undefined, { rules: {} }).suspectCode;
  expect(kept.map((each) => each.test)).toEqual(['removes %i items', '%s']);
});

test('a vanished assertion is left out where a finding names its test as removed or changed', () => {
  const suspectCode = ['removed', 'changed', 'rewritten'].map((oldTest) => ({ oldTest }));
  const change = { removed: ['cart::removed'], expectationChanged: ['cart::changed'] };
  expect(withoutReported({ suspectCode }, [], change, { rules: {} }).suspectCode).toEqual([{ oldTest: 'rewritten' }]);
});

test.each([{ 'expectation-changed': 'off' }, { 'code-suspect': 'error' }])('and stays under %j', (rules) => {
  const suspectCode = [{ oldTest: 'changed' }];
  const change = { expectationChanged: ['cart::changed'] };
  expect(withoutReported({ suspectCode }, [], change, { rules })).toEqual({ suspectCode });
});
