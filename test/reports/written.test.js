import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/process.js';
import { read } from '../support/reports.js';

const file = (name) => readFileSync(join(ROOT, 'test/fixtures/corpus/formats', name));
const suites = (...times) =>
  `<testsuites>${times.map((time) => `<testsuite timestamp="${time}"/>`).join('')}</testsuites>`;
const NOON = Date.UTC(2026, 11, 25, 12);

test.each([
  [suites('2026-12-25T12:00:00', '2026-12-25T11:00:00'), false],
  [suites('2026-12-25T04:00:00.000000-08:00'), true],
  [suites('2026-12-25T13:00:00+0100', '2026-12-25T20:00:00'), true],
  [suites('Fri, 25 Dec 2026 12:00:00 GMT'), true],
  ['<TestRun><Times creation="2026-12-25T11:00:00Z" finish="2026-12-25T14:00:00.0000000+02:00"/></TestRun>', true],
  ['<test-run start-time="2026-12-25 11:00:00Z" end-time="2026-12-25 12:00:00Z"/>', true],
  ['<test-results date="2026-12-25" time="12:00:00"/>', false],
  ['<assemblies><assembly run-date="2026-12-25" run-time="12:00:00"/></assemblies>', false],
  [
    '<assemblies><assembly run-date="2026-12-25" run-time="20:00:00" finish-rtf="2026-12-25T12:00:00+00:00"/></assemblies>',
    true,
  ],
  ['<testng-results><suite finished-at="2026-12-25T12:00:00 UTC"/></testng-results>', true],
  ['<testng-results><suite finished-at="2026-12-25T12:00:00 IST"/></testng-results>', false],
  [`{"results":{"tests":[],"summary":{"stop":${NOON}}}}`, true],
  [`{"results":{"tests":[],"summary":{"stop":${NOON / 1000}}}}`, true],
  ['{"timestamp":"2026-12-25T12:00:00Z","results":{"tests":[],"summary":{"stop":0}}}', true],
  ['{"Time":"2026-12-25T07:00:00.000000123-05:00","Action":"pass","Package":"shop"}\n', true],
])('%s was written at noon', (report, hasZone) => {
  expect(read(report).origins).toEqual([
    { path: 'report-0.xml', written: { milliseconds: NOON, hasZone }, cached: [] },
  ]);
});

test.each([suites(), suites('1970-01-01T00:00:00'), suites('2026-13-45T12:00:00'), suites('noon'), '1..1\nok 1\n'])(
  '%j does not say when it was written',
  (report) => expect(read(report).origins).toMatchObject([{ written: undefined }]),
);

test('Go says when it answered from its cache', () => {
  const { origins } = read([file('go-json/shop-a.jsonl'), file('go-json/shop-cached.jsonl')]);
  expect(origins.map(({ cached }) => cached.length > 0)).toEqual([false, true]);
});
