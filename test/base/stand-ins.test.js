import { expect, test } from 'vitest';
import { suiteChange } from '../../src/base/suite-change.ts';
import { results } from '../support/facts.js';

const JEST_HOOK = " Test execution failure: could be caused by test hooks like 'afterAll'.";
const removedBy = (base, ...head) => suiteChange({ base: results(base), head: results({ passed: head }) }).removed;

test.each([
  [`${JEST_HOOK}::${JEST_HOOK}`, 'till opens::till opens'],
  ['Test suite failed to run::test/till.test.js', 'till opens::till opens'],
  ['till::"before all" hook for "opens"', 'till::opens'],
  ['Mocha Tests::Uncaught error outside test suite', 'till::opens'],
  ['till.test.js::till.test.js', 'till.test.js::opens'],
  ['till.test.js::till > drawer', 'till.test.js::till > drawer > opens'],
  ['pytest::tests.test_till', 'tests.test_till.TestTill::test_opens'],
  ['unittest.loader._FailedTest::test_till', 'test_till.Till::test_opens'],
  ['test_till.Till::setUpClass', 'test_till.Till::test_opens'],
  ['shop.TillTest::initializationError', 'shop.TillTest::opens'],
  ['shop.TillTest::', 'shop.TillTest::opens'],
  ['shop.TillTest::shop.TillTest', 'shop.TillTest::opens'],
  ['till.bats::setup_file failed', 'till.bats::opens'],
  ['shop/till::[build failed]', 'shop/till::TestOpens'],
])('the going of the failed row %s is a repair', (row, real) => {
  expect(removedBy({ failed: [row] }, real)).toEqual([]);
  expect(removedBy({ failed: [row], passed: [real] }, real)).toEqual([]);
});

test.each([
  ['a test that passed, whatever its name', { passed: ['k::initializationError'] }, 'k::initializationError'],
  ['a failing test about hooks', { failed: ['k::runs the before all hook'] }, 'k::runs the before all hook'],
  ['a failing test of Jest, whose class is its name', { failed: ['shuts::shuts'] }, 'shuts::shuts'],
  ['a broken module that is deleted', { failed: ['pytest::tests.test_till'] }, 'pytest::tests.test_till'],
])('%s is still removed', (_, base, id) => expect(removedBy(base, 'other::opens')).toEqual([id]));

test("pytest's row for a source module that did not load is no test", () => {
  const [source, tests] = ['pytest::shop.till', 'pytest::tests.test_till'];
  const changes = { files: [], isTest: (path) => path.startsWith('tests/') };
  const [base, head] = [results({ failed: [source, tests] }), results({ passed: ['other::opens'] })];
  expect(suiteChange({ base, head, changes }).removed).toEqual([tests]);
});

test.each([
  ['stays', [], []],
  ['is deleted', ['tests/test_slow.py'], ['pytest::tests.test_slow']],
])('a module with no selected test, whose old version does not load, and which %s', (_, deletedFiles, removed) => {
  const [base, head] = [results({ passed: ['other::opens'] }), results({ passed: ['other::opens'] })];
  const oldTests = results({ passed: ['other::opens'], failed: ['pytest::tests.test_slow'] });
  expect(suiteChange({ base, head, oldTests, deletedFiles }).removed).toEqual(removed);
});
