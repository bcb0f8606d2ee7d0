import { expect, test } from 'vitest';
import { howToAccept, parseAcceptance, scopeMatcher } from '../../src/findings/acceptance.ts';
import { renderSummary } from '../../src/summary/markdown.ts';
import { COMMENT_BYTES, prose, SUMMARY_BYTES, text } from '../../src/text/markdown.ts';
import { BASE, claimOf, GOOD, results, verdictOn } from '../support/facts.js';

const decodeHTML = (html) =>
  html.replace(/&(?:#(\d+)|([lg])t);/g, (_, number, side) =>
    number ? String.fromCharCode(number) : { l: '<', g: '>' }[side],
  );
const summaryOf = (facts) => renderSummary(verdictOn(facts), 'https://example.com/run', SUMMARY_BYTES);
const inSight = (facts) => summaryOf(facts).split('<details>')[0];

test('a pass says what holds, and keeps its digests and lists under one fold', () => {
  const highlights = { flaky: ['k::a'] };
  const [seen, fold, ...others] = summaryOf({ run: { highlights }, body: {} }).split('<details>');
  expect(seen).toBe(
    '### ⚠️ The tests pass, but 1 needs a retry\n\n✓ 2 passed, 1 skipped on aaaaaaa, as claimed<br>\n⚠ 1 test passed only on a retry\n\n',
  );
  expect(fold).toMatch(/^<summary>Receipt.*results {2}[0-9a-f]{64}.*<pre>k::a<\/pre>/s);
  expect(others).toEqual([]);
});

test.each([
  ['there is no claim', {}],
  ['the claim is false', { body: { claim: claimOf(results({ passed: ['k::a'] })) } }],
  [
    'the claim is stale, and that is allowed',
    { body: { standing: 'stale' }, policy: { rules: { 'claim-stale': 'off' } } },
  ],
  ['the claim was not compared', { body: { standing: 'behind-base' } }],
  ['the run is broken', { body: {}, run: { exitCode: 1 } }],
  ['this leg does not check it', { body: { checked: false } }],
])('never says "as claimed" when %s', (_, facts) => {
  expect(inSight(facts)).not.toMatch(/as claimed|claim holds/);
});

test('a failure leads with its cause, not with what follows from it, and says each failure once', () => {
  const tests = results({ passed: ['k::a'], failed: ['k::b', 'k::c'] });
  const failures = tests.failed.map((id) => ({ id, message: 'no <db>\nat line 3', file: 'k.js', line: 3 }));
  const seen = inSight({ run: { tests, exitCode: 1, highlights: { failures } } });
  expect(seen).toMatch(
    /^### ❌ 2 tests failed\n\n- <code>k::b<\/code> in <code>k.js:3<\/code>\n- .*each of these 2: no &lt;db&gt;\n/,
  );
  expect(seen).toContain('✗ 2 failed, 1 passed on aaaaaaa');
  expect(seen).not.toContain('The test command');
  expect(inSight({ run: { tests, exitCode: 137 } })).toContain('❌ **The test command exited with code 137.**');
});

test('a pass with a warning leads with it', () => {
  expect(inSight({ body: { standing: 'behind-docs' } })).toMatch(/^### ⚠️ Only docs have changed/);
});

test('a retitled test is counted in sight, and has both its titles in the fold', () => {
  const base = { commit: BASE, hasPolicy: true, changes: [] };
  const verdict = verdictOn({ base, run: { extra: { base: GOOD }, comparison: { base: BASE, runs: [] } } });
  const change = { ...verdict.change, replaced: [{ from: 'k::old', to: 'k::a' }] };
  expect(renderSummary({ ...verdict, change }, undefined, SUMMARY_BYTES)).toMatch(
    /✓ 1 test retitled or replaced.*<details>.*<pre>k::old → k::a<\/pre>/s,
  );
});

test('the fold says what each artifact was seen to be', () => {
  const picture = {
    path: 'a.png',
    bytes: 90,
    sha256: 'f'.repeat(64),
    format: 'PNG',
    depth: 'full',
    width: 6,
    height: 4,
  };
  expect(renderSummary({ ...verdictOn(), artifacts: [picture] }, undefined, SUMMARY_BYTES)).toContain(
    '- <code>a.png</code>: 90 bytes of PNG, 6×4, SHA-256 <code>ffffffffffff</code>',
  );
});

test('a long list leaves five names and the advice in sight', () => {
  const tests = results({ failed: Array.from({ length: 300 }, (_, index) => `k::${index}`) });
  const summary = summaryOf({ run: { tests } });
  expect(summary.split('<details>')[0].match(/^- /gm)).toHaveLength(5);
  expect(summary).toMatch(/<summary>295 more<.*… and 100 more, left out/s);
});

test("a test's id stays text in the advice, and the line still accepts it when it is copied from the page", () => {
  const id = 'k::<img src=x> `a` @someone *b*';
  const page = prose(howToAccept('tests-removed', 'author', [id]));
  expect(page).not.toMatch(/<img|@s|[*`]/);
  const copied = decodeHTML(/<code>accept (.*?)<\/code>/.exec(page)[1]).replace('<reason>', 'gone');
  expect(scopeMatcher(parseAcceptance(copied, 'claim').scope)(id)).toBe(true);
});

test.each([SUMMARY_BYTES, COMMENT_BYTES])(
  'a thousand long findings fit in %i bytes, and the rest are counted',
  (limit) => {
    const files = Array.from({ length: 1000 }, (_, index) => ({ path: `${'<日'.repeat(2000)}${index}`, sha256: 'x' }));
    const summary = renderSummary(verdictOn({ body: { claim: claimOf(GOOD, { files }) } }), undefined, limit);
    expect(Buffer.byteLength(summary)).toBeLessThanOrEqual(limit);
    expect(summary).toMatch(/and \d+ more findings, left out/);
  },
);

test.each([
  ['test_adds[a|b]', 'test_adds&#91;a&#124;b&#93;'],
  ['<b>_x_</b> `y`\n# z', '&lt;b&gt;&#95;x&#95;&lt;/b&gt; &#96;y&#96; # z'],
  ['@someone #12 https://x', '@\u200bsomeone #\u200b12 https:\u200b//x'],
])('%j stays text in Markdown', (raw, escaped) => {
  expect(text(raw)).toBe(escaped);
});
