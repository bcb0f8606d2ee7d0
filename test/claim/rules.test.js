import { expect, test } from 'vitest';
import { BASE, claimOf, GOOD, OTHER, results, verdictOn } from '../support/facts.js';

const claiming = (rest, tests = GOOD) => ({ claim: claimOf(tests, rest) });
const FALSE = claiming({ tests: { passed: 9, failed: 0, skipped: 1 } });
const file = (path, sha256) => ({ path, sha256 });
const here = (files) => ({ files: new Map(Object.entries(files)) });
const NO_RUNS = { 'tests-removed': 'off', 'tests-skipped': 'off' };

test.each([
  ['an honest claim', claiming({ skipped: [[3, 3]] }), []],
  ['no tree line', claiming({ tree: undefined }), []],
  ['another commit with this tree', claiming({ head: OTHER }), []],
  ['a body that is not live', { notLive: 'why' }, ['warning body-not-live']],
  ['no claim', { claim: undefined }, ['error claim-missing']],
  ['no claim from an exempt author', { claim: undefined, author: 'Dependabot[bot]' }, []],
  ['no claim from anyone else', { claim: undefined, author: 'someone' }, ['error claim-missing']],
  ['a false claim from an exempt author', { ...FALSE, author: 'dependabot[bot]' }, ['error claim-mismatch']],
  ['a false claim that another leg checks', { ...FALSE, checked: false }, []],
  ['a malformed claim', { claim: undefined, problem: 'x', prose: ['All 9 tests pass'] }, ['error claim-malformed']],
  [
    'a link that leaves',
    { ...claiming({ files: [file('a', 'x')] }), ...here({ a: 'outside' }) },
    ['error claim-malformed'],
  ],
  ['a stale claim', { ...FALSE, standing: 'stale' }, ['error claim-stale']],
  ['a claim behind its base', { ...FALSE, standing: 'behind-base' }, ['warning claim-behind']],
  [
    'a false claim behind on docs',
    { ...FALSE, standing: 'behind-docs' },
    ['error claim-mismatch', 'warning claim-behind'],
  ],
  [
    'an honest claim behind on docs',
    { ...claiming({ head: OTHER, tree: OTHER }), standing: 'behind-docs' },
    ['warning claim-behind'],
  ],
  ['a wrong tree', claiming({ tree: OTHER }), ['error claim-mismatch']],
  ['a true file', { ...claiming({ files: [file('a', 'crlf')] }), ...here({ a: { digests: ['lf', 'crlf'] } }) }, []],
  ['an absent file', { ...claiming({ files: [file('a', 'x')] }), ...here({ a: 'absent' }) }, ['error digest-mismatch']],
  ['a true loose digest', { looseDigests: [file('a', 'x')], ...here({ a: { digests: ['x'] } }) }, []],
  [
    'a false loose digest',
    { looseDigests: [file('a', 'x')], ...here({ a: { digests: ['y'] } }) },
    ['error digest-mismatch'],
  ],
  [
    'a loose digest of nothing',
    { looseDigests: [file('a', 'x')], ...here({ a: 'absent' }) },
    ['warning digest-unchecked'],
  ],
  ['true prose', { prose: ['All 2 tests pass'] }, []],
  ['overstated prose', { prose: ['All 3 tests pass'] }, ['warning prose-overstated']],
  [
    'prose that counts what passed for the author',
    { ...claiming({}, results({ passed: ['k::a', 'k::b', 'k::c'] })), prose: ['All 3 tests pass'] },
    ['warning claim-unconfirmed'],
  ],
])('a body with %s', (_, body, found) => {
  expect(verdictOn({ body }).found).toEqual(found);
});

test.each([
  [FALSE, /counts are not/, { claimed: '9 passed, 0 failed, 1 skipped', observed: '2 passed, 0 failed, 1 skipped' }],
  [claiming({ results: { sha256: 'x' }, skipped: [[3, 3]] }), /digest is not/, { claimed: 'x' }],
  [claiming({ results: { sha256: 'x' } }, results()), /counts are not/, { claimed: '0 passed, 0 failed, 0 skipped' }],
  [claiming({ skipped: [[1, 1]] }), /"skipped" line/, { claimed: '2 passed, 0 failed, 1 skipped' }],
])('a mismatch says what differs: %#', (body, message, facts) => {
  expect(verdictOn({ body }).findings).toMatchObject([
    { code: 'claim-mismatch', message: expect.stringMatching(message), facts },
  ]);
});

test("the author's results are rebuilt from several ranges of skips", () => {
  const ours = results({ passed: ['a', 'b', 'c', 'd', 'e'], skipped: ['f'] });
  const theirs = results({ passed: ['c', 'e', 'f'], skipped: ['a', 'b', 'd'] });
  const body = claiming(
    {
      skipped: [
        [1, 2],
        [4, 4],
      ],
    },
    theirs,
  );
  expect(verdictOn({ run: { tests: ours }, body })).toMatchObject({
    claimed: body.claim,
    findings: [
      { code: 'claim-unconfirmed', tests: ['f'] },
      { code: 'skipped-by-author', tests: ['a', 'b', 'd'] },
    ],
  });
  // Those warnings must not keep a claim in a commit from being checked.
  const both = { ...body, second: FALSE.claim };
  expect(verdictOn({ run: { tests: ours }, body: both }).found).toContain('error claim-mismatch');
});

test.each([[{ volatile: ['x'] }], [{ retries: true }]])('prose is not held to counts that %j has changed', (policy) => {
  expect(verdictOn({ policy, body: { prose: ['All 3 tests pass'] } }).found).toEqual([]);
});

test.each([
  [['README.md', 'docs/a.txt'], []],
  [['README.md', 'a.js'], ['error claim-missing']],
  [[], ['error claim-missing']],
])('a PR with no claim that changes %j', (paths, found) => {
  const base = { commit: BASE, changes: paths.map((path) => ({ path, status: 'modified' })) };
  expect(verdictOn({ base, policy: { rules: NO_RUNS }, body: { claim: undefined } }).found).toEqual(found);
});

test("the policy's files are required in a claim, but reports, results and other files never are", () => {
  const run = { files: [file('dist/a.js', 'x'), file('other.js', 'y')] };
  const policy = { files: ['dist/*', '*.xml', '.receipt/*', '!dist/b.js'], rules: { 'artifact-missing': 'off' } };
  expect(verdictOn({ run, policy }).claim.files).toEqual([file('dist/a.js', 'x')]);
  expect(verdictOn({ run, policy, body: {} }).findings).toMatchObject([
    { code: 'claim-mismatch', items: ['dist/a.js'] },
  ]);
  expect(
    verdictOn({
      run,
      policy,
      body: { ...claiming({ files: [file('dist/a.js', 'x')] }), ...here({ 'dist/a.js': { digests: ['x'] } }) },
    }).found,
  ).toEqual([]);
  expect(verdictOn({ run, policy: { files: ['dist/*', '!dist/b.js', 'typo/*'] } }).findings).toMatchObject([
    { severity: 'warning', message: expect.stringContaining('typo/*') },
  ]);
});

test('a mismatched raw report is explained, and shows both digests', () => {
  const body = { looseDigests: [file('junit.xml', 'x')], ...here({ 'junit.xml': { digests: ['y'] } }) };
  expect(verdictOn({ body }).findings).toMatchObject([
    { facts: { claimed: 'x', observed: 'y' }, fix: expect.stringContaining('raw report') },
  ]);
});

test.each([
  [{ notLive: 'why' }, { facts: { cause: 'why' } }],
  [{ ...claiming({ head: OTHER }), standing: 'stale' }, { facts: { claimed: 'ccccccc', 'PR head': 'aaaaaaa' } }],
  [{ standing: 'behind-docs' }, { message: expect.stringContaining('still compared') }],
  [{ standing: 'behind-base' }, { message: expect.stringContaining('not compared') }],
  [claiming({ tree: OTHER }), { facts: { claimed: OTHER } }],
  [{ looseDigests: [file('a', 'x')] }, { items: ['a'] }],
  [{ prose: ['All 3 tests pass'] }, { facts: { 'it says': 'All 3 tests pass' } }],
])('a finding says what was seen: %#', (body, finding) => {
  expect(verdictOn({ body }).findings).toMatchObject([finding]);
});

test('each glob of the policy needs only one match', () => {
  expect(verdictOn({ run: { files: [file('a', 'x'), file('b', 'y')] }, policy: { files: ['a', 'b'] } }).found).toEqual(
    [],
  );
});
