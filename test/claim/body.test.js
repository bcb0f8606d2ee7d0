import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readBody, withClaim } from '../../src/claim/body.ts';
import { miswrittenAcceptances, readReviewAcceptances } from '../../src/claim/review.ts';
import { proseOverstated } from '../../src/claim/rules.ts';
import { withLine } from '../support/project.js';

const OWN = '.receipt/results.txt';
const [HEAD, SHA] = ['a'.repeat(40), 'b'.repeat(64)];
const BLOCK = `\`\`\`receipt\nhead     ${HEAD}\ntests    41 passed, 0 failed, 2 skipped\nskipped  7,12\n${SHA}  ${OWN}\n\`\`\``;
const OTHER_GATE = BLOCK.replace('.receipt/', '.receipt-api/').replace('41', '5');
const body = (text) => readBody(text, OWN);
const indented = (text, prefix) => text.replace(/^/gm, prefix);

describe('the claim is what a reader sees', () => {
  test.each([
    ['CRLF', BLOCK.replaceAll('\n', '\r\n')],
    ['capital hex', BLOCK.replace(HEAD, HEAD.toUpperCase()).replace(SHA, SHA.toUpperCase())],
    ['no-break spaces', BLOCK.replaceAll(' ', '\u00a0')],
    ['tabs and trailing spaces', BLOCK.replace(/ {2,}/g, '\t').replaceAll('\n', '  \n')],
    ['a byte order mark', `\ufeff${BLOCK}`],
    ['indentation', `- item\n\n${indented(BLOCK, '    ')}`],
    ['tildes', BLOCK.replaceAll('```', '~~~')],
    ['a details element', `<details><summary>Receipt</summary>\n\n${BLOCK}\n\n</details>`],
    ['no closing fence', BLOCK.slice(0, -3)],
    ['the same block twice', `${BLOCK}\n\n${BLOCK}`],
    ["another gate's block, even a broken one", `${withLine(OTHER_GATE, 'nonsense')}\n${BLOCK}`],
    ["a template's empty block", `\`\`\`receipt\n\n\`\`\`\n${BLOCK}`],
    ['a comment that has ended', `<!-- fill\nthis in -->\n${BLOCK}`],
    ['a comment opener in code', `Use \`<!--\` here.\n${BLOCK}\nAnd \`-->\` there.`],
    ['a comment opener in a sentence', `It breaks on <!-- in names.\n\n${BLOCK}\n\n<!-- footer -->`],
    ['a comment opener and an arrow', `A stray <!-- breaks it.\n${BLOCK}\nbase --> head`],
    ['a quote before it', `> said\n${BLOCK}`],
  ])('with %s', (_, text) => {
    expect(body(text).claim).toEqual(body(BLOCK).claim);
    expect(body(text).claim).toMatchObject({
      head: HEAD,
      tests: { passed: 41, failed: 0, skipped: 2 },
      skipped: [
        [7, 7],
        [12, 12],
      ],
    });
  });

  test.each([
    ['a comment', `<!--\n${BLOCK}\n-->`],
    ['a comment that starts mid-line', `Done. <!--\n\n${BLOCK}\n\n-->`],
    ['a comment that never ends', `<!-- note\n\n${BLOCK}`],
    ['a quote', indented(BLOCK, '> ')],
    ['an HTML quote', `<blockquote>\n\n${BLOCK}\n\n</blockquote>`],
    ['a longer fence', `\`\`\`\`md\n${BLOCK}\n\`\`\`\``],
    ["another gate's name", OTHER_GATE],
  ])('so there is none in %s', (_, text) => {
    expect([body(text).claim, body(text).problem]).toEqual([undefined, undefined]);
  });
});

test.each([
  ['two differing blocks', `${BLOCK}\n${BLOCK.replace('41', '42')}`, /two different blocks/],
  ['a shortened digest', BLOCK.replace(SHA, SHA.slice(0, 12)), /64 hex digits/],
  ['a shortened commit', BLOCK.replace(HEAD, HEAD.slice(0, 7)), /full object id/],
  ['an unknown key', withLine(BLOCK, 'command  rm -rf .'), /key is unknown/],
  ['a key given twice', withLine(BLOCK, `head ${HEAD}`), /twice/],
  ['no head', BLOCK.replace(/head.*\n/, ''), /"head" line is missing/],
  ['no counts', BLOCK.replace(/tests .*\n/, ''), /"tests" line is missing/],
  ['no results', BLOCK.replace(/bbb.*\n/, ''), /digest of .receipt\/results.txt is missing/],
  ['two digests for a file', withLine(BLOCK, `${'c'.repeat(64)}  ./${OWN}`), /two digests/],
  ['overlapping skips', BLOCK.replace('7,12', '7-9,8'), /each once/],
  ['a backwards range', BLOCK.replace('7,12', '9-7'), /line numbers/],
  ['an acceptance with no reason', withLine(BLOCK, 'accept tests-removed: <reason>'), /needs a reason/],
  ['an acceptance of a fact', withLine(BLOCK, 'accept tests-failed: flaky'), /can be accepted/],
  ['an acceptance of gate-changed', withLine(BLOCK, 'accept gate-changed: mine'), /only in a review/],
  ...['../x', '/etc/hosts', 'a/../../x', '.git/config', 'a/.GIT/x', 'C:\\x', '..\\x'].map((path) => [
    path,
    withLine(BLOCK, `${SHA}  ${path}`),
    /leaves the repository/,
  ]),
  [
    '1,001 files',
    withLine(BLOCK, Array.from({ length: 1001 }, (_, index) => `${SHA}  f${index}`).join('\n')),
    /limit of 1,000 claimed files/,
  ],
  ['a body past 256 KiB', `${BLOCK}\n${'é'.repeat(131_072)}`, /limit of 256 KiB/],
])('a claim with %s is malformed', (_, text, problem) => {
  expect(body(text).problem).toMatch(problem);
  expect(body(text).claim).toBeUndefined();
});

test('digest lines outside the block are read in both styles, but not from quotes', () => {
  const text = `- \`${SHA} *a b.js\`\n1. [x] SHA256 (./c.js) = ${SHA}\n\n> said\n${SHA}  lazy.js\n\n<!-- ${SHA}  hidden.js -->`;
  expect(body(text).looseDigests.map(({ path }) => path)).toEqual(['a b.js', 'c.js']);
});

test('a review accepts only on lines that its reader sees', () => {
  const text =
    'Fine.\r\n`accept gate-changed: agreed`\r\n> accept tests-removed: quoted\r\n\r\n<!-- accept tests-skipped: hidden -->\r\nI would not accept tests-removed: ever';
  expect(readReviewAcceptances(text)).toEqual([{ code: 'gate-changed', reason: 'agreed' }]);
});

test.each(['**accept tests-removed: gone**', 'accept tests-removed=gone'])('a review accepts with %j', (line) => {
  expect(readReviewAcceptances(line)).toEqual([{ code: 'tests-removed', reason: 'gone' }]);
  expect(miswrittenAcceptances(line)).toEqual([]);
});

test.each([
  '/accept tests-removed: gone',
  "accept tests-removed 'empty': gone",
  'accept tests-removed - gone',
  'accept tests-removed: <reason>',
  'Fine. Accept tests-removed: gone',
])('%j accepts nothing, and is known for a try at it', (line) => {
  expect(readReviewAcceptances(line)).toEqual([]);
  expect(miswrittenAcceptances(`I accept that.\n${line}`)).toEqual(['tests-removed']);
});

test('publishing replaces this block and no other byte', () => {
  const fresh = BLOCK.replace('41', '42');
  const around = (block) => `Intro \r\n\r\n${OTHER_GATE}\n<!--\n${BLOCK}\n-->\r\n${block}\r\ntail  `;
  expect(withClaim(around(BLOCK), fresh, OWN)).toBe(around(fresh.replaceAll('\n', '\r\n')));
});

test('publishing refuses to replace a block that has swallowed the description', () => {
  expect(() => withClaim('```receipt\nhead abc\n\nFixes #12', BLOCK, OWN)).toThrow('Close its ``` fence');
});

describe('prose', () => {
  const warns = (text, passed) => proseOverstated(body(text).prose, passed).length > 0;
  const samples = JSON.parse(readFileSync(new URL('../fixtures/corpus/prose.json', import.meta.url), 'utf8'));

  test("it is held against the run's own count, even where the claim has a larger one", () =>
    expect(proseOverstated(['600 tests pass'], 10, 500)[0].message).toBe(
      'The description says that 600 tests pass, and 10 did.',
    ));

  test.each(samples.map((sample) => [sample.body, sample]))('%j', (text, { claim, alt, digests }) => {
    const count = claim?.passed ?? alt?.passed;
    expect(warns(text, count ?? 0)).toBe(false);
    if (claim?.passed) expect(warns(text, count - 1)).toBe(true);
    if (digests) expect(body(text).looseDigests).toEqual(digests);
  });

  test.each([
    'Node 24 passes now.',
    'The RFC 3339 tests pass.',
    'Fixes #512 passing the wrong flag.',
    'Coverage went to 99.5 passing the bar.',
    'It makes 200 passes over the list.',
    'Before:\n```\n900 passed\n```',
    'The e2e suite: 300 passed.',
    '~~500 tests pass~~',
    'Node 20 and 22 pass',
    'Python 3.11, 3.12 and 13 passed.',
    'Added the 5 green icons',
    '- 3 pass-through fields removed',
    'Compiles in two stages (3 passes).',
  ])('%j is no claim about this run', (text) => {
    expect(warns(text, 1)).toBe(false);
  });

  test.each([
    '**120/120 tests passing**',
    '===== 120 passed in 3.1s =====',
    '  120 passing (2s)',
    'Ran the suite and all 120 tests are green.',
  ])('%j is one', (text) => {
    expect([warns(text, 119), warns(text, 120)]).toEqual([true, false]);
  });
});
