import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readReviewAcceptances } from '../../src/claim/review.ts';
import { formatAcceptance, howToAccept, parseAcceptance } from '../../src/findings/acceptance.ts';
import { located } from '../../src/findings/finding.ts';
import { grade } from '../../src/findings/grade.ts';
import { annotationsFor } from '../../src/summary/annotations.ts';
import { cappedFindings, verdictJson } from '../../src/summary/json.ts';
import { oneLine } from '../../src/text/terminal.ts';
import { junit, Project } from '../support/project.js';
import { from, holds } from '../support/properties.js';

const code = 'tests-removed';
const removal = (...tests) => ({
  code,
  message: 'Gone.',
  tests,
  fix: (open) => `Or ${howToAccept(code, 'author', open)}`,
});
const graded = (tests, ...lines) =>
  grade(
    [removal(...tests)],
    {},
    lines.map((line) => parseAcceptance(line, 'claim')),
  );

test.each([
  ['tests-removed "cart::legacy *": gone: for good', 'cart::legacy *', 'gone: for good'],
  ['tests-removed "a"=why', 'a', 'why'],
  ['tests-removed “a”: typed on a phone', 'a', 'typed on a phone'],
  [String.raw`tests-removed "says \"hi\": twice": why`, 'says "hi": twice', 'why'],
  ['tests-removed: "a" is gone', undefined, '"a" is gone'],
])('%s is read, and survives printing', (line, scope, reason) => {
  const acceptance = parseAcceptance(line, 'claim');
  expect(acceptance).toEqual({ code, scope, reason });
  expect(parseAcceptance(formatAcceptance(acceptance), 'claim')).toEqual(acceptance);
});

test.each(['tests-removed "a: why', "tests-removed 'a': why", 'tests-removed "": why', 'tests-removed "a" why'])(
  'the slip in %s does not accept every test',
  (line) => expect(parseAcceptance(line, 'claim').problem).toContain('double quotes'),
);

test('a scoped line covers only its tests, and the advice is for the rest', () => {
  expect(
    graded(['cart::legacy a', 'cart::legacy b', 'cart::taxes'], 'tests-removed "cart::legacy *": old'),
  ).toMatchObject([
    {
      severity: 'error',
      message: 'Gone. 1 is not accepted.',
      tests: ['cart::taxes'],
      fix: expect.stringContaining('add `accept tests-removed "cart::taxes": <reason>` to'),
    },
    {
      severity: 'warning',
      message: 'Gone. 2 are accepted.',
      tests: ['cart::legacy a', 'cart::legacy b'],
      accepted: { reason: 'old' },
    },
  ]);
  expect(graded(['a'], 'tests-removed "b": other', 'tests-skipped "a": other')).toMatchObject([
    { severity: 'error', message: 'Gone.' },
  ]);
});

test('a line of escaped quotes with no colon is a slip, however long', () => {
  expect(parseAcceptance(`tests-removed "${'\\"'.repeat(5000)}`, 'review').problem).toContain('double quotes');
});

const anyId = fc.oneof(
  fc.constantFrom('says “hi”: ok', 'a <!-- b --> c', `k::${'long '.repeat(100)}`),
  fc.string({ unit: 'binary' }),
  from(...'"“”\\`:= *a…\n\u200b\u202e\u0301', '": ', '”: ', '<!--', '-->', '<blockquote>'),
);

holds('the line that is printed for any test accepts it, in a claim and in a review', anyId, (id) => {
  const printed = (finding) => /`(accept [^`]*)`/.exec(oneLine(finding.fix))[1];
  const line = printed(graded([id])[0]).replace(/<reason>$/, 'as "agreed": gone');
  const inClaim = parseAcceptance(line.slice('accept '.length), 'claim');
  expect(parseAcceptance(formatAcceptance(inClaim), 'claim')).toEqual(inClaim);
  const [request] = grade([removal(id)], {}, [], [inClaim]);
  expect(request).toMatchObject({ severity: 'error', requested: { reason: 'as "agreed": gone' } });
  for (const lines of [[inClaim], readReviewAcceptances(line), readReviewAcceptances(printed(request))])
    expect(grade([removal(id)], {}, lines)).toMatchObject([{ accepted: { reason: 'as "agreed": gone' } }]);
});

test('a file whose name looks like a place is annotated and accepted as itself', () => {
  const file = 'src/at 10:30 deal.mjs';
  const fix = (open) => howToAccept('code-untested', 'author', open);
  const untested = { code: 'code-untested', message: '', fix, ...located([{ file, line: 4, name: 'f()', note: 'n' }]) };
  const findings = grade([untested], {});
  expect(annotationsFor(findings, [])[0]).toMatchObject({ file, line: 4, message: 'f(): n' });
  expect(findings[0].fix).toContain(`"${file}:* f()"`);
  expect(Object.values(verdictJson({ findings }).findings[0].places)).toEqual([{ file, line: 4, name: 'f()' }]);
  const [capped] = cappedFindings(findings);
  expect([capped.items, capped.places]).toEqual([[`${file}:4 f()`], undefined]);
});

test('a scoped --accept reaches the claim, the receipt and verify', async () => {
  const project = Project.create().branch({ 'outcomes.xml': junit({ adds: 'passed' }) });
  const claim = await project.claim('--base', 'main', '--accept', 'tests-removed "*removes": not needed');
  expect(claim).toContain('accept   tests-removed "*removes": not needed');
  expect((await project.verify()).claim).toBe(claim);
  expect(project.receipt.declared.accept).toEqual([{ code: 'tests-removed', scope: '*removes', reason: 'not needed' }]);
});
