import { describe, expect, test } from 'vitest';
import { resultsDigest } from '../../src/results/results.ts';
import { GOOD, HEAD, NO_REPORTS, OTHER, results, TREE, verdictOn } from '../support/facts.js';

const DIRTY = { porcelain: { before: [' M a'], after: [' M a'] }, pendingTree: OTHER };
const SKIPPED = results({ skipped: ['k::c'] });
const shard = (index, total = 2, rest = {}) => ({ shard: { index, total }, ...rest });

test('a good run passes, with the claim that it supports', () => {
  const verdict = verdictOn();
  expect(verdict).toMatchObject({ outcome: 'pass', findings: [], extraRuns: [], provenFixes: [], claimed: undefined });
  expect(verdict.claim).toEqual({
    head: HEAD,
    tree: TREE,
    tests: { passed: 2, failed: 0, skipped: 1 },
    skipped: [[3, 3]],
    results: { path: '.receipt/results.txt', sha256: resultsDigest(GOOD) },
    files: [],
    fixes: [],
    accept: [],
  });
});

test.each([
  ['a dirty tree', DIRTY, [{ code: 'tree-dirty', items: [' M a'] }]],
  ['a moved HEAD', { headAfter: OTHER }, [{ code: 'tree-changed', facts: { before: 'aaaaaaa', after: 'ccccccc' } }]],
  ['a new change', { porcelain: { before: [], after: ['?? a'] } }, [{ code: 'tree-changed', items: ['?? a'] }]],
  [
    'an undone change',
    { porcelain: { before: [' M a'], after: [] } },
    [{ code: 'tree-dirty' }, { code: 'tree-changed', items: [' M a (undone)'] }],
  ],
  [
    'a bad exit code',
    { exitCode: 2 },
    [
      {
        message: 'The test command exited with code 2.',
        facts: { command: 'test' },
        fix: expect.stringContaining('output'),
      },
    ],
  ],
  [
    'a time-out',
    { exitCode: null, stopped: 'timed out after 1s', stoppedBy: 'time', reports: NO_REPORTS },
    [{ code: 'command-failed', fix: expect.stringContaining('timeout') }],
  ],
  [
    'no report',
    { tests: results(), reports: { paths: [], passedOver: [{ path: 'a', reason: 'is committed' }] } },
    [{ code: 'report-missing', items: ['a is committed'], facts: { in: '.' } }],
  ],
  [
    'an unreadable report',
    { tests: results(), reports: { unreadable: [{ path: 'a', reason: 'is empty' }] } },
    [{ message: 'The report a is empty.' }],
  ],
  [
    'too many reports',
    { tests: results(), reports: { paths: [], unreadable: [{ path: '*', reason: 'x' }] } },
    [{ code: 'report-unreadable' }],
  ],
  [
    'a hidden failure',
    { tests: results({ failed: ['x'] }) },
    [{ message: '1 test failed, although the command exited 0.', tests: ['x'] }],
  ],
  [
    'an open failure',
    { tests: results({ failed: ['x'] }), exitCode: 1 },
    [{ code: 'command-failed' }, { message: '1 test failed.' }],
  ],
  ['only skips', { tests: SKIPPED }, [{ code: 'tests-none', message: expect.stringContaining('1 skipped') }]],
  ['no tests', { tests: results() }, [{ message: 'No test ran.' }]],
  ['damage', { tests: results(), damage: ['x'] }, [{ code: 'receipt-mismatch', items: ['x'] }]],
])('%s fails, with no claim and no echo', (_, run, findings) => {
  expect(verdictOn({ run, body: { claim: undefined } })).toMatchObject({ outcome: 'fail', claim: undefined, findings });
});

test('rules change a level, but never that of a fixed finding, and errors come first', () => {
  const short = { reports: { short: [{ path: 'a', declared: 4, held: 1 }] } };
  expect(verdictOn({ run: short })).toMatchObject({
    outcome: 'pass',
    findings: [{ severity: 'warning', items: ['a declares 4 and holds 1'] }],
  });
  expect(verdictOn({ run: short, policy: { rules: { 'count-mismatch': 'error' } } }).outcome).toBe('fail');
  expect(verdictOn({ run: short, policy: { rules: { 'count-mismatch': 'off' } } }).found).toEqual([]);
  expect(
    verdictOn({ run: { ...short, tests: results({ failed: ['x'] }) }, policy: { rules: { 'tests-failed': 'off' } } })
      .found,
  ).toEqual(['error tests-failed', 'warning count-mismatch']);
});

test.each([
  ['another commit', {}, { head: OTHER, tree: OTHER }, ['it is for commit aaaaaaa, and HEAD is ccccccc']],
  ['a later edit', {}, { changes: [' M a'] }, ['changed since the run:  M a']],
  ['a dirty run, since committed', DIRTY, { tree: OTHER, sincePending: [] }, undefined],
  [
    'a dirty run, committed and edited again',
    DIRTY,
    { tree: OTHER, sincePending: [], changes: [' M a'] },
    ['changed since the run:  M a'],
  ],
  [
    'a dirty run, committed with more',
    DIRTY,
    { tree: OTHER, sincePending: ['b'] },
    ['HEAD differs from what was tested in b'],
  ],
  [
    'a dirty run whose tree is unknown here',
    DIRTY,
    { head: OTHER, tree: OTHER },
    [expect.stringContaining('it is for commit')],
  ],
  [
    'a clean run, which has no pending tree to match',
    {},
    { head: OTHER, tree: OTHER, sincePending: [] },
    [expect.stringContaining('it is for commit')],
  ],
  ['another command', { command: 'other' }, {}, ['it was recorded with another "command" setting']],
  ['a command given by hand', { command: 'other', overridden: ['command'] }, {}, undefined],
])('the receipt against %s', (_, run, checkout, items) => {
  expect(verdictOn({ run, checkout }).findings).toMatchObject(items ? [{ code: 'receipt-mismatch', items }] : []);
});

test('a dirty run that is still uncommitted is only dirty, and one whose changes came to nothing is clean', () => {
  expect(verdictOn({ run: DIRTY, checkout: { changes: [' M a'], sincePending: ['a'] } }).found).toEqual([
    'error tree-dirty',
  ]);
  expect(verdictOn({ run: DIRTY, checkout: { sincePending: [] } }).found).toEqual([]);
});

test("a verifier's own command must match, and one with no command takes any", () => {
  expect(
    verdictOn({ run: { command: 'other', overridden: ['command'] }, policySource: { overridden: ['command'] } }).found,
  ).toEqual(['error receipt-mismatch']);
  expect(verdictOn({ policy: { command: undefined } }).found).toEqual([]);
});

describe('shards', () => {
  test.each([
    [[shard(1)], ['shard 2/2 is missing']],
    [[shard(1), shard(2), shard(2)], ['shard 2/2 is doubled']],
    [[shard(1), shard(2, 3)], ['the folders disagree on the number of shards']],
    [[{}, {}], ['2 folders were given, and they are not shards']],
    [[shard(1), shard(2, 2, { damage: ['x'], tests: results() })], ['shard 2: x']],
    [[shard(1), shard(2)], ['shards 1 and 2 ran the same tests, so others may not have run']],
  ])('%j', (run, items) => {
    expect(verdictOn({ run }).findings).toMatchObject([{ code: 'receipt-mismatch', items }]);
  });

  test('are judged together, each with its own command', () => {
    const shown = (id) => ({ highlights: { flaky: [id], failures: [{ id }] } });
    const verdict = verdictOn({
      run: [
        shard(1, 2, { tests: SKIPPED, command: 'one', ...shown('x') }),
        shard(2, 2, { tests: results({ passed: GOOD.passed }), ...shown('y') }),
      ],
    });
    expect(verdict).toMatchObject({
      outcome: 'pass',
      resultsSha256: resultsDigest(GOOD),
      highlights: { flaky: ['x', 'y'], failures: [{ id: 'x' }, { id: 'y' }] },
    });
  });

  test('that share only some tests warn, since those may only share a name', () => {
    const run = [shard(1), shard(2, 2, { tests: results({ passed: ['k::a', 'k::x'] }) })];
    expect(verdictOn({ run })).toMatchObject({
      outcome: 'pass',
      findings: [{ code: 'count-mismatch', tests: ['k::a'] }],
    });
  });

  test('that fail are named, and one with no report does not add "no tests"', () => {
    const { findings } = verdictOn({
      run: [shard(1, 2, { tests: SKIPPED }), shard(2, 2, { tests: results(), reports: NO_REPORTS })],
    });
    expect(findings).toMatchObject([{ message: 'Shard 2: This run wrote no test report.' }]);
    expect(
      verdictOn({ run: [shard(1), shard(2, 2, { exitCode: 1, tests: results({ failed: ['x'] }) })] }).findings[1]
        .message,
    ).toBe('1 test failed.');
  });

  test('may be empty when recorded, and a whole run may not', () => {
    expect(
      verdictOn({ run: shard(1, 2, { tests: SKIPPED }), scope: 'record', body: { claim: undefined } }),
    ).toMatchObject({ outcome: 'recorded', claim: undefined, findings: [] });
    expect(verdictOn({ run: { tests: SKIPPED }, scope: 'record' }).outcome).toBe('fail');
    expect(verdictOn({ run: shard(1, 1, { tests: SKIPPED }) }).found).toEqual(['error tests-none']);
  });
});

test("damaged evidence is reported with the digest of what is there, not the receipt's", () => {
  expect(verdictOn({ run: { damage: ['x'], recordedDigest: 'recorded' } }).resultsSha256).toBe(resultsDigest(GOOD));
});
