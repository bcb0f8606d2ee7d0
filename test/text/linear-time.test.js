// Anyone can write a PR, a review or a test's name, so no text may make a reader take more than linear time.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeCause } from '../../src/base/causes.ts';
import { readBody } from '../../src/claim/body.ts';
import { passCountsIn } from '../../src/claim/prose.ts';
import { miswrittenAcceptances, readReviewAcceptances } from '../../src/claim/review.ts';
import { expressionsIn, slowPartsOf } from '../support/expressions.js';
import { ROOT } from '../support/process.js';
import { holds } from '../support/properties.js';
import { read } from '../support/reports.js';

test.each([
  ['two ways to match an escape', /^"((?:\\"|.)*?)"(?=:)/],
  ['a repetition of a repetition', /^(?:a+)+$/],
  ['neighbours that take the same text', /^\s*.*;/],
  ['a run that is tried from each of its characters', /\s+$/],
  ['an opening that is never closed', /<!--.*?-->/],
])('the analysis finds %s', (_, expression) => expect(slowPartsOf(expression)).not.toEqual([]));

test('an expression is found whether it is written out or built', () =>
  expect(expressionsIn("const A = 'a+'; const f = (b: string) => [/c/g, new RegExp(A + b, 'i')];")).toEqual([
    /c/g,
    /a+1/i,
  ]));

test('every regular expression takes linear time', () => {
  const files = readdirSync(join(ROOT, 'src'), { recursive: true }).filter((path) => path.endsWith('.ts'));
  const slow = files.flatMap((path) =>
    expressionsIn(readFileSync(join(ROOT, 'src', path), 'utf8')).flatMap((expression) =>
      slowPartsOf(expression).map((part) => `${path}: ${part} in ${expression}`),
    ),
  );
  expect(slow, 'Anchor it, keep its neighbours from matching the same text, or give it a bound').toEqual([]);
});

/** An opening, and then one short piece over and over. */
const pumped = (openings, pieces) =>
  fc
    .tuple(fc.constantFrom('', ...openings), fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 2 }))
    .map(([opening, unit]) => opening + unit.join('').repeat(20_000 / unit.join('').length));
const PIECES = [' ', '\n', 'a', '1', '.', ':', '"', '\\"', '“', '(', '[', '-', '*', '/', '1 passed ', 'got '];
/** The test's own time limit cannot interrupt a match, and this can. */
const unlessItHangs = (work) => runInNewContext('work()', { work }, { timeout: 60_000 });

holds(
  'pumped text in a PR body or a review hides nothing that stands before it',
  pumped(['accept tests-removed "', '```receipt\naccept: tests-removed "', '<', '> '], [...PIECES, '`', '<!--', '<a ']),
  (text) =>
    unlessItHangs(() => {
      const review = `accept tests-removed: gone\n\naccept tests-removed please\n\n${text}`;
      expect(readReviewAcceptances(review)[0]).toMatchObject({ code: 'tests-removed', reason: 'gone' });
      expect(miswrittenAcceptances(review)).toContain('tests-removed');
      const { prose } = readBody(`All 7 tests pass.\n\n${text}`, 'results.txt');
      expect(passCountsIn(prose)[0]).toMatchObject({ passed: 7 });
    }),
);

holds(
  "pumped text in a test's name and failure leaves it one failed test",
  pumped(['expected ', 'assert ', 'E   '], PIECES),
  fc.constantFrom(
    (text) => `<testsuite><testcase name='a${text}'><failure>${text}</failure></testcase></testsuite>`,
    (text) => `<test-run><test-case name='a${text}' result="Failed"><message>${text}</message></test-case></test-run>`,
    (text) => `TAP version 13\nnot ok 1 - a${text.replaceAll('\n', ' ')}\n1..1\n`,
  ),
  (text, report) =>
    unlessItHangs(() => {
      const { counts, highlights } = read(report(text));
      expect(counts).toMatchObject({ passed: 0, failed: 1 });
      expect(describeCause(highlights.failures[0].message)?.length ?? 0).toBeLessThanOrEqual(160);
    }),
);
