import { PassThrough } from 'node:stream';
import { expect, test } from 'vitest';
import { findTargets } from '../../src/changes/functions.ts';
import { parseFiles } from '../../src/changes/read.ts';
import { findUnexamined } from '../../src/changes/unexamined.ts';
import { openTerminal } from '../../src/cli/terminal.ts';
import { located } from '../../src/findings/finding.ts';
import { defaultPolicy } from '../../src/policy/policy.ts';
import { annotationsFor, withinLimits } from '../../src/summary/annotations.ts';
import { answersFor } from '../../src/summary/answers.ts';
import { headingOf, statusLine } from '../../src/summary/heading.ts';
import { renderSummary } from '../../src/summary/markdown.ts';
import { renderFindings, renderVerdict } from '../../src/summary/terminal.ts';
import { SUMMARY_BYTES } from '../../src/text/markdown.ts';
import { painter } from '../../src/text/terminal.ts';
import { BASE, GOOD, verdictOn } from '../support/facts.js';

const plain = painter(false);
const block = (line, reach, outcome, rest) => ({
  line,
  text: 'code',
  reach,
  within: 0,
  breaks: outcome ? [{ kind: 'drop', line, text: 'code', outcome, by: ['k::a'], reports: [] }] : [],
  ...rest,
});
const CHECKED = block(1, 'reached', 'noticed', { within: undefined });
const traced = (...blocks) => ({
  functions: [{ file: 'a.js', line: 1, name: 'f', reason: 'branched', blocks }],
  unread: [],
});
const gapsAt = (...numbers) => ({
  code: 'branch-untested',
  severity: 'warning',
  message: 'No test checks some lines.',
  ...located([
    {
      file: 'a.js',
      line: numbers[0],
      name: 'f()',
      note: 'gaps',
      lines: numbers.map((line) => ({ line, text: 'if (a < b) {', note: 'no test takes this branch' })),
      runBy: ['a.test.js'],
    },
  ]),
  fix: 'Add a test. Then run it. Or add `accept branch-untested "a. b": <reason>` to the claim. That is a request.',
});
const NEWS = {
  code: 'expectation-changed',
  severity: 'warning',
  message: 'This PR changes what 1 test expects.',
  tests: ['a `refusal` is final'],
  notes: { 'a `refusal` is final': 'expected 415, got 200' },
  fix: 'Check it.',
};
const verdictWith = (rest) => ({ ...verdictOn(), ...rest });

test('what is not judged after a broken run gets no tick', () => {
  const reports = { short: [{ path: 'junit.xml', declared: 9, found: 3 }] };
  const probes = [{ target: 'port', outcome: 'answered' }];
  const verdict = verdictOn({ run: { reports, probes }, policy: { rules: { 'count-mismatch': 'error' } } });
  expect(answersFor(verdict)).toEqual([{ level: 'error', text: '2 passed, 1 skipped on aaaaaaa' }]);
});

test('committed probes are not called uncommitted changes', () =>
  expect(answersFor(verdictOn({ ourEdits: ['a.js'] }))).toEqual([
    { level: 'error', text: '2 passed, 1 skipped on aaaaaaa' },
  ]));

test.each([
  ['warning', '✓ pass  This', '→ Removes `parse`, with 2 tests'],
  ['error', '✗ tests-removed', 'k::b'],
])('tests that go with their code are news, unless the policy blocks on them: %s', (severity, ...parts) => {
  const message = 'This PR removes 2 tests together with the code that they called.';
  const finding = { code: 'tests-removed', severity, message, tests: ['k::a', 'k::b'], goneWith: ['parse'], fix: '' };
  const screen = renderVerdict(verdictWith({ findings: [finding] }), plain);
  for (const part of parts) expect(screen).toContain(part);
  expect(annotationsFor([finding], [])).toMatchObject([{ title: 'tests-removed' }]);
});

test.each([
  ['nothing else is known', {}, 'The tests pass'],
  ['all is checked', { breaks: traced(CHECKED) }, 'The tests pass, and the changed block is checked'],
  [
    'nothing was tried',
    { breaks: traced(block(1, 'unknown')) },
    'The tests pass, but no changed code is shown to be checked',
  ],
  [
    'a gap is reported, with the block inside it, and another is not',
    {
      breaks: traced(CHECKED, block(3, 'unreached'), block(4, 'unreached', '', { within: 1 }), block(9, 'unreached')),
      findings: [NEWS, gapsAt(3)],
    },
    '2 of 4 changed blocks are not checked by any test',
  ],
  ['behaviour changes', { findings: [NEWS] }, 'This PR changes what 1 test expects'],
  [
    'all is accepted',
    { findings: [{ ...gapsAt(3), accepted: { reason: 'tried' } }] },
    'Accepted: No test checks some lines',
  ],
])('the heading when %s', (_, rest, text) => {
  expect(headingOf(verdictWith(rest)).text).toBe(text);
  expect(statusLine(verdictWith(rest))).toBe(`${text} (2 passed, 0 failed, 1 skipped)`);
});

test("a callback's gap is counted once, as the one that the finding shows", () => {
  const [name, breaks] = ['app.get("/cart")', traced(CHECKED, block(3, 'unreached'))];
  breaks.functions[0].name = name;
  const findings = [{ ...gapsAt(3), ...located([{ file: 'a.js', line: 3, name, note: 'gap', lines: [{ line: 3 }] }]) }];
  expect(headingOf(verdictWith({ breaks, findings })).text).toBe('1 of 2 changed blocks is not checked by any test');
});

test('the lines come first, then the ticks, the news, what was not looked at, and the cost', () => {
  const times = {
    startedAt: '2030-01-01T00:00:00Z',
    finishedAt: '2030-01-01T00:00:10Z',
    exitCode: 0,
    reports: {},
    extraMs: 4000,
  };
  const verdict = verdictWith({
    receipts: [{ ...verdictOn().receipts[0], ...times }],
    findings: [NEWS, gapsAt(3)],
    breaks: traced(CHECKED, block(3, 'unreached'), block(7, 'unknown', '', { problem: 'time ran out' })),
    unexamined: { files: ['schema.sql'], functions: [], lines: ['a.js:20', 'a.js:21'] },
  });
  expect(renderVerdict(verdict, plain)).toBe(`
! branch-untested  No test checks some lines.
    a.js:3 f()
      3 + if (a < b) {
          ^ no test takes this branch
      the function is run by a.test.js
    Add a test. Then run it.

✓ pass, with 1 warning  1 of 3 changed blocks is not checked by any test
  ✓ 2 passed, 1 skipped on aaaaaaa
  ✓ The tests notice a break in 1 of 3 changed blocks
  → Changes behaviour: \`a 'refusal' is final\`: expected 415, got 200
  – Not tried by breaking: 1 block, because time ran out
  – Not looked at: \`schema.sql\` and 2 lines outside functions
  The runs took 14s, 1.4 times a plain run
`);
  expect(renderSummary(verdict, undefined, SUMMARY_BYTES)).toMatch(
    /^### ⚠️ 1 of 3 changed .*if \(a &lt; b\).*✓ 2 passed.*→ Changes.*– Not looked at.*<summary>Receipt · 14s, 1.4 times.*a.js:21/s,
  );
});

test.each([
  ['a check is lost', [{ ...gapsAt(3), code: 'tests-weakened' }], {}, '! The tests check less than at the base'],
  [
    'shared code is edited',
    [{ ...gapsAt(3), code: 'tests-not-compared' }],
    { sharedNotCompared: ['a.snap'] },
    '! Edits to shared test code not compared',
  ],
  ['a test is removed, with that rule off', [], { removed: ['k::d'] }, '– 1 test removed'],
  ['shared code is edited, with that rule off', [], { sharedNotCompared: ['a.snap'] }, '– Edits to shared test code'],
  ['a red test is edited, with that rule off', [], { repairedByEdit: ['k::a'] }, '– 1 test repaired by editing'],
  ['an old test fails until its set-up changes', [], { adapted: ['k::a'] }, '– 1 test passing only with a new set-up'],
  ['behaviour changes', [NEWS], { expectationChanged: NEWS.tests }, '→ Changes behaviour'],
])('the comparison with the base gets no tick when %s', (_, findings, lists, line) => {
  const base = { commit: BASE, hasPolicy: true, changes: [] };
  const verdict = verdictOn({ base, run: { extra: { base: GOOD }, comparison: { base: BASE, runs: [] } } });
  const shown = renderVerdict({ ...verdict, findings, change: { ...verdict.change, ...lists } }, plain);
  expect(shown).toContain(`on aaaaaaa\n  ${line}`);
});

test('an error says how to accept it, and advice is not repeated', () => {
  const error = { ...gapsAt(3), severity: 'error' };
  expect(renderFindings([error, error], plain).match(/Add a test.*/g)).toEqual([error.fix, 'Add a test.']);
});

test('each line is an annotation, no finding is crowded out, and those beyond the limit are counted', () => {
  const other = { code: 'claim-behind', severity: 'warning', message: 'Old.', fix: 'Run.' };
  const lines = Array.from({ length: 12 }, (_, index) => index + 1);
  const shown = withinLimits(annotationsFor([gapsAt(...lines), other, NEWS], []));
  expect(shown.map(({ level, title, line }) => (level === 'notice' ? level : (line ?? title)))).toEqual([
    1,
    'notice',
    'claim-behind',
    ...lines.slice(1, 9),
  ]);
  expect(shown[10].message).toBe('f(): no test takes this branch\n… and 3 more, in the summary.');
});

test('a test that fails at the base too is not marked as broken by the PR', () => {
  const finding = {
    code: 'tests-failed',
    severity: 'error',
    message: 'Red.',
    fix: 'Wait.',
    whose: 'base',
    tests: ['a'],
  };
  expect(annotationsFor([finding], [{ id: 'a', message: 'no db' }])[1]).toMatchObject({
    level: 'warning',
    message: 'It fails at the base too.\nno db',
  });
});

test('what is not looked at leaves out tests, docs, comments, imports, and traced or renamed functions', async () => {
  const before =
    'const OLD = 1;\nfunction f(a) {\n  return a + 1;\n}\nfunction main() {\n  f(1);\n}\nfunction g(a) {\n  a *= 2;\n  return a;\n}\n';
  const after = `import x from 'x';\n// Why.\nconst LIMITS = {\n  most: 3,\n};\n${before.replace('return a + 1', 'a *= 2;\n  return a + 1').replace('f(1)', 'f(2)').replace('g(a)', 'h(a)')}`;
  const files = await parseFiles([{ path: 'a.js', before: Buffer.from(before), after: Buffer.from(after) }]);
  const changes = ['a.js', 'a.test.js', 'README.md', 'schema.sql'].map((path) => ({ path, status: 'modified' }));
  const isTest = (path) => path.includes('.test.');
  expect(findUnexamined({ base: { changes }, files, isTest, ...(await findTargets(files)) }, defaultPolicy())).toEqual({
    files: ['schema.sql'],
    functions: [{ file: 'a.js', line: 11, name: 'main' }],
    lines: ['a.js:3', 'a.js:4'],
  });
});

test.each([
  ['a terminal keeps progress on one line, and clears it', true, '<▸ break 1>|<▸ break 2>|▸ Done\n'],
  ['a log keeps all progress', false, '▸ break 1\n  Noticed\n▸ break 2\n▸ Done\n'],
])('%s', (_, isTTY, expected) => {
  const stderr = Object.assign(new PassThrough(), { isTTY });
  const { log } = openTerminal({ env: { NO_COLOR: '1' }, stdout: stderr, stderr });
  log.step('break 1', { isProgress: true });
  log.note('Noticed', { isProgress: true });
  log.step('break 2', { isProgress: true });
  log.step('Done');
  const shown = String(stderr.read()).replaceAll('\x1b[?7l', '<').replaceAll('\x1b[?7h', '>');
  expect(shown.replaceAll('\r\x1b[K', '|')).toBe(expected);
});
