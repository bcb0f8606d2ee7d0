import { describe, expect, test } from 'vitest';
import { resultsDigest } from '../../src/results/results.ts';
import { results } from '../support/facts.js';
import { canned, Project, withLine } from '../support/project.js';
import { read } from '../support/reports.js';

const suite = (name, inner) => `<testsuite name="${name}" disabled="0" errors="0" hostname="h">${inner}</testsuite>`;

/** One suite, as a version of Node reports it when it is run in `api/`. */
function report({ quote, newline, isDotted, fileCase }) {
  const test = (name, classname) => `<testcase name="${name}" classname="${isDotted ? classname : 'test'}"/>`;
  const inner = test('opens', 'api v1.2.door') + test(`says ${quote}hi${quote}`, 'api v1.2.door');
  const outer = suite('api v1.2', suite('door', inner) + test(`up${newline}down`, 'api v1.2'));
  return `<testsuites>${outer}${test('boots in 12ms', 'test')}${test('x (with seed=4)', 'test')}${fileCase ?? ''}</testsuites>`;
}

const NODES = {
  20: { quote: '&amp;quot;', newline: '' },
  22: { quote: '&amp;quot;', newline: '&#10;' },
  26: { quote: '&quot;', newline: '&#10;', isDotted: true },
};

describe('a node:test suite', () => {
  const relative = '<testcase name="test/help.js" classname="test" file="/repo/api/test/help.js"/>';
  const absolute = '<testcase name="/repo/api/test/help.js" classname="test"/>';

  test.each(Object.keys(NODES))('has the same ids on Node %s', (version) => {
    const fileCase = version === '20' ? absolute : relative;
    expect(read(report({ ...NODES[version], fileCase })).results.passed).toEqual([
      'api v1.2::door::opens',
      'api v1.2::door::says "hi"',
      'api v1.2::updown',
      'api/test/help.js',
      'boots in <duration>',
      'x (with seed=<seed>)',
    ]);
  });

  test.each(['20', '26'])('loses the same volatile test on Node %s, however the pattern spells it', (version) => {
    expect(read(report(NODES[version]), { volatile: ['api v1.2.door::opens'] }).counts.passed).toBe(4);
  });

  test.each([
    ['a root with totals', (xml) => xml.replace('<testsuites>', '<testsuites tests="5">')],
    ['suites of another shape', (xml) => xml.replaceAll(' disabled="0"', '')],
  ])("is not taken for another runner's report with %s", (_, reshape) => {
    expect(read(reshape(report(NODES[26]))).results.passed).toEqual(
      expect.arrayContaining(['api v1.2.door::opens', 'api v1.2::up down']),
    );
  });
});

test("an earlier release's claim holds, whichever Node wrote it, and a false one does not", async () => {
  const project = Project.create({ ...canned("mask: 'pens'"), 'outcomes.xml': report(NODES[26]) });
  const claim = await project.claim();
  const codesFor = async (passed) =>
    (await project.against(claim.replace(/[0-9a-f]{64}/, resultsDigest(results({ passed: passed.sort() }))))).codes;
  for (const [door, hi, upDown] of [
    ['api v1.2::door', '&quot;hi&quot;', 'updown'],
    ['api v1.2::door', '&quot;hi&quot;', 'up down'],
    ['api v1.2.door', '"hi"', 'up down'],
  ]) {
    const rest = [`${door}::says ${hi}`, `api v1.2::${upDown}`, 'boots in 12ms'];
    expect(await codesFor([`${door}::opens`, 'x (with seed=4)', ...rest])).toEqual([]);
    expect(await codesFor([`${door}::o`, 'x (with seed=<seed>)', ...rest])).toEqual([]);
    expect(await codesFor([`${door}::shuts`, 'x (with seed=4)', ...rest])).toEqual(['claim-mismatch']);
  }
  const { claim: again } = await project.against(withLine(claim, 'fixes api v1.2.door::says "hi"'));
  expect(again).toMatch(/^fixes +api v1.2::door::says "hi"$/m);
});

describe('with retries, an attempt in a report of its own', () => {
  const at = (second) => `2026-01-01T10:00:0${second}Z`;
  const junit = (second, tests, file = 'a.py') => {
    const cases = Object.entries(tests).map(
      ([name, passes]) =>
        `<testcase classname="m" name="${name}" file="${file}">${passes ? '' : '<failure/>'}</testcase>`,
    );
    return `<testsuite name="pytest" timestamp="${second ? at(second) : ''}">${cases.join('')}</testsuite>`;
  };
  const trx = (second, outcome, { id = 'g1', assembly = 'net9.0/T.dll' } = {}) =>
    `<TestRun><Times finish="${at(second)}"/><Results><UnitTestResult testId="${id}" testName="a" outcome="${outcome}"/></Results>
    <TestDefinitions><UnitTest id="${id}"><TestMethod className="m" codeBase="${assembly}"/></UnitTest></TestDefinitions></TestRun>`;
  const first = junit(1, { a: false, b: true });

  test.each([
    ['a rerun of what failed', [junit(2, { a: true }), first]],
    ['a second rerun', [first, junit(2, { a: false }), junit(3, { a: true })]],
    ['a later TRX with the same test', [trx(2, 'Passed'), trx(1, 'Failed')]],
  ])('passes in %s', (_, reports) => {
    expect(read(reports, { retries: true }).results).toMatchObject({
      failed: [],
      passed: expect.arrayContaining(['m::a']),
    });
  });

  test.each([
    ['a pass that came first', [junit(2, { a: false, b: true }), junit(1, { a: true })]],
    ['a rerun that failed again', [first, junit(2, { a: true }), junit(3, { a: false })]],
    ['a report with no time', [first, junit(0, { a: true })]],
    ['a run of all the tests', [first, junit(2, { a: true, b: true })]],
    ['a run of all the tests, where all had failed', [junit(1, { a: false }), junit(2, { a: true })]],
    ['another file', [first, junit(2, { a: true }, 'b.py')]],
    ['another folder', [first, junit(2, { a: true })], ['api/junit.xml', 'web/junit.xml']],
    ['a TRX with another test id', [trx(1, 'Failed'), trx(2, 'Passed', { id: 'g2' })]],
    ['a TRX for another framework', [trx(1, 'Failed'), trx(2, 'Passed', { assembly: 'net10.0/T.dll' })]],
  ])('is not found in %s', (...[, reports, paths]) => {
    expect(read(reports, { retries: true, paths }).results.failed).toEqual(['m::a']);
  });
});

test('`retries: true` is advised only where it is not set', async () => {
  const adviceUnder = async (policy) => {
    const { findings } = await Project.create(canned(policy, { adds: 'failed' })).run();
    return findings.find(({ code }) => code === 'tests-failed').fix;
  };
  expect(await adviceUnder('')).toContain('set `retries: true`');
  expect(await adviceUnder('retries: true')).not.toContain('retries: true');
});
