import { describe, expect, test } from 'vitest';
import { read } from '../support/reports.js';

describe('TRX', () => {
  const result = (name, outcome, inner = '') =>
    `<UnitTestResult testId="1" testName="${name}" outcome="${outcome}" duration="00:01:02.5">${inner}</UnitTestResult>`;
  const definitions =
    '<TestDefinitions><UnitTest id="1"><TestMethod className="Shop.Cart, Shop, Version=1.0.0.0"/></UnitTest></TestDefinitions>';
  const run = (results, summary = '') => `<TestRun><Results>${results}</Results>${definitions}${summary}</TestRun>`;
  const inner = (...results) => `<InnerResults>${results.join('')}</InnerResults>`;

  test.each([
    ['Passed', 'passed'],
    ['NotExecuted', 'skipped'],
    ['Inconclusive', 'skipped'],
    ['Timeout', 'failed'],
    ['NotRunnable', 'failed'],
    ['', 'failed'],
  ])('the outcome %j is %s', (outcome, status) => {
    expect(read(run(result('Shop.Cart.Sums', outcome))).text).toBe(`${status}\tShop.Cart::Sums\n`);
  });

  test('a failure keeps its message', () => {
    const info =
      '<Output><StdOut>log</StdOut><ErrorInfo><Message>no</Message><StackTrace>at x</StackTrace></ErrorInfo></Output>';
    expect(read(run(result('Sums', 'Failed', info))).highlights).toMatchObject({
      failures: [{ message: 'no\nat x' }],
    });
  });

  test('a parent is a row only for a failure that its inner results do not show', () => {
    expect(read(run(result('Holds', 'Failed', inner(result('Holds (1)', 'Failed'))))).text).toBe(
      'failed\tShop.Cart::Holds (1)\n',
    );
    expect(read(run(result('Holds', 'Failed', inner(result('Holds (1)', 'Passed'))))).results.failed).toEqual([
      'Shop.Cart::Holds::(suite)',
    ]);
  });

  test('a host that crashed after some passes is a failure', () => {
    const summary =
      '<ResultSummary outcome="Failed"><Counters total="3"/><RunInfos><RunInfo outcome="Error"><Text>crashed</Text></RunInfo></RunInfos></ResultSummary>';
    expect(read(run(result('Sums', 'Passed'), summary))).toMatchObject({
      highlights: { failures: [{ id: '(suite)', message: 'crashed' }] },
      short: [{ declared: 3, held: 1 }],
    });
  });
});

describe('NUnit', () => {
  test("an id holds a fixture's arguments, and not an assembly's folder", () => {
    const { text } = read(`<test-run result="Failed">
      <test-suite fullname="bin/Debug/net8.0/Tax.dll" result="Failed" label="Invalid"/>
      <test-case name="Holds(1.5)" fullname="Shop.Cart(2).Holds(1.5)" classname="Shop.Cart" result="Warning"/></test-run>`);
    expect(text).toBe('passed\tShop.Cart(2)::Holds(1.5)\nfailed\tTax.dll::(suite)\n');
  });

  test.each([
    ['executed="True"', '', 'passed'],
    ['executed="True" result="Passed"', '', 'passed'],
    ['executed="True"', '<failure/>', 'failed'],
    ['executed="True" success="False"', '', 'failed'],
    ['executed="False"', '<reason><message>later</message></reason>', 'skipped'],
    ['executed="False" result="Success"', '', 'skipped'],
    ['executed="False" result="NotRunnable"', '', 'failed'],
    ['', '', 'failed'],
  ])('in version 2, a case with %j that holds %j is %s', (attributes, inner, status) =>
    expect(read(`<test-results><test-case name="a" ${attributes}>${inner}</test-case></test-results>`).text).toBe(
      `${status}\ta\n`,
    ),
  );

  test('in version 2, a suite with no result fails by its own failure, and not by its reason for being ignored', () => {
    const { text, highlights } = read(`<test-results>
      <test-suite name="Tax"><failure><message>no database</message></failure></test-suite>
      <test-suite name="Cart" success="False"><reason><message>later</message></reason></test-suite></test-results>`);
    expect([text, highlights.failures[0].message]).toEqual(['failed\tTax::(suite)\n', 'no database']);
  });

  test('version 2 splits a name outside its arguments', () => {
    const report = `<test-results><test-case name='Shop.Cart(1.5).Holds(").x")' result="Success"/></test-results>`;
    expect(read(report).text).toBe('passed\tShop.Cart(1.5)::Holds(").x")\n');
  });

  test('with retries, a failure is not folded into the pass of a namesake', () => {
    const report = '<test-run><test-case name="a" result="Failed"/><test-case name="a" result="Passed"/></test-run>';
    expect(read(report, { retries: true }).text).toBe('failed\ta\n');
  });
});

test.each([
  ['<errors><error name="bin/net8.0/Shop.dll"/></errors>', 'Shop.dll::(suite)'],
  ['<errors><error name="Tills (id: 1b6e88)"/></errors>', 'Tills::(suite)'],
  ['<class name="Shop.Cart"><failure><message>stuck</message></failure></class>', 'Shop.Cart::(suite)'],
  ['', 'Shop.dll::(suite)'],
])('xUnit.net: an error given as %j is one failed row', (inner, id) => {
  const report = `<assemblies><assembly name="C:\\net48\\Shop.dll" errors="1">${inner}</assembly></assemblies>`;
  expect(read(report).text).toBe(`failed\t${id}\n`);
});

describe('TestNG', () => {
  const report = (methods) =>
    `<testng-results><suite><test><class name="Cart">${methods}</class></test></suite></testng-results>`;
  const passed = '<test-method name="sums" status="PASS"/>';
  const skippedBy = (thrown) =>
    `<test-method name="sums" status="SKIP"><exception><full-stacktrace>${thrown}</full-stacktrace></exception></test-method>`;

  test.each(['<test-method name="sums" status="SKIP" retried="true"/>', skippedBy('java.lang.AssertionError')])(
    'the attempt %j is no row, and makes its test flaky',
    (attempt) => {
      expect(read(report(passed + attempt))).toMatchObject({
        text: 'passed\tCart::sums\n',
        highlights: { flaky: ['Cart::sums'] },
      });
    },
  );

  test('a skip that a test asked for stays', () => {
    expect(read(report(passed + skippedBy('org.testng.SkipException'))).counts).toMatchObject({
      passed: 1,
      skipped: 1,
    });
  });
});
