import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { idNormaliser } from '../../src/results/test-id.ts';
import { junit } from '../support/project.js';
import { read } from '../support/reports.js';

const suite = (inner) => `<testsuite name="s">${inner}</testsuite>`;

test('a class that repeats goes to its own cases only, however many there are', () => {
  const classes = [...Array(3000).fill('a&amp;b'), 'a', undefined, 'a', 'ab', 'a'];
  const cases = classes.map((each, index) => `<testcase${each ? ` classname="${each}"` : ''} name="${index}"/>`);
  const ids = classes.map((each = 's', index) => `${each.replace('amp;', '')}::${index}`);
  const nameless = '<testcase classname="a"/><testcase/>';
  expect(read(suite(cases.join('') + nameless)).text).toBe(
    [...ids, 'a::', 's::']
      .sort()
      .map((id) => `passed\t${id}\n`)
      .join(''),
  );
});

describe('results.txt, a frozen format', () => {
  test('has exactly these bytes', () => {
    const { text } = read(`<testsuites name="all"><testcase classname="test" name="top"/>
      <testsuite name="outer"><error message="no fixture"/>
        <testsuite name="inner"><testcase classname="" name="deep"/></testsuite>
        <testcase classname="k" name="dup"><skipped/></testcase><testcase classname="k" name="dup"/>
        <testcase classname="k" name="dup"><failure/></testcase><testcase classname="k" name="dup"/>
        <testcase classname="k" name="\uff5e"/><testcase classname="k" name="😀"/><testcase classname="k" name="Z"/>
        <testcase classname=" k" name="e\u0301 &#27;&#10; &lt;1.0&gt; &amp;amp; &#xD800;"/>
      </testsuite></testsuites>`);
    expect(text).toBe(
      'passed\t k::é <1.0> &amp; \ufffd\npassed\tk::Z\nfailed\tk::dup\npassed\tk::dup\npassed\tk::dup\nskipped\tk::dup\n' +
        'passed\tk::😀\npassed\tk::\uff5e\nfailed\touter::(suite)\npassed\touter::inner::deep\npassed\ttop\n',
    );
  });

  test.each([
    ['/repo/tests/a.py', 'tests/a.py'],
    ['file:///repo/a.js', 'file://a.js'],
    ['src/repo/page.ts', 'src/repo/page.ts'],
    ['tests\\unit\\a.py', 'tests/unit/a.py'],
    ['<Cart at 0x7f1430348af0>', '<Cart at <addr>>'],
    ['Rule@1f3a9c02]', 'Rule<addr>]'],
    ['colour 0xFF0000 for root@facade.example', 'colour 0xFF0000 for root@facade.example'],
    ['id 3F2B8C1E-0000-4000-8000-00000000000A', 'id <uuid>'],
    ['at 2026-12-25T13:28:09.242+09:00 on 2026-12-25', 'at <time> on 2026-12-25'],
    ['[/tmp/run-k2x9/in.csv]', '[<tmp>/in.csv]'],
    ['/tmp/pytest-of-ci/pytest-12/test_a0', '<tmp>/test_a0'],
    ['/private/var/folders/ab/cdef/T/tmpx1/in.csv', '<tmp>/in.csv'],
    ['C:\\Users\\RUNNER~1\\AppData\\Local\\Temp\\x1\\in.csv', '<tmp>/in.csv'],
    ['src/tmp/cache.test.js', 'src/tmp/cache.test.js'],
    ['a \t\n\u00a0b\u0007c', 'a b c'],
  ])('the id %j becomes %j', (id, normalised) => {
    expect(idNormaliser('/repo')(id)).toBe(normalised);
  });

  test('a Windows root is cut out whatever the case of its drive', () => {
    expect(idNormaliser('D:\\a\\shop')('d:\\a\\shop\\test\\a.js')).toBe('test/a.js');
  });

  test.each([
    ['', '<skipped type="todo"/><failure/>', 'skipped'],
    ['', '<skipped/><error/>', 'failed'],
    ['status="fail"', '<skipped/>', 'failed'],
    ['status="run" result="suppressed"', '', 'skipped'],
    ['status="notrun"', '<failure/>', 'failed'],
    ['', '<flakyFailure><failure/></flakyFailure>', 'passed'],
    ['constructor="x" __proto__="y"', '<system-out><failure/></system-out>', 'passed'],
  ])('a case with %j and %j is %s', (attributes, children, status) => {
    expect(read(suite(`<testcase classname="k" name="t" ${attributes}>${children}</testcase>`)).text).toBe(
      `${status}\tk::t\n`,
    );
  });

  test('with retries, attempts fold into a pass only if the command exited 0', () => {
    const report = junit([
      ['a', 'failed'],
      ['a', 'passed'],
      ['b', 'passed'],
      ['b', 'passed'],
    ]);
    expect(read(report, { retries: true }).text).toBe('passed\tshop::a\npassed\tshop::b\n');
    expect(read(report, { retries: true, exit: 1 }).text).toBe('failed\tshop::a\npassed\tshop::b\n');
  });

  test.each([
    ['another report', [junit({ a: 'failed' }), junit({ a: 'passed' })]],
    ['another suite of the same name', `<testsuites>${junit({ a: 'failed' })}${junit({ a: 'passed' })}</testsuites>`],
    [
      'an earlier row',
      junit([
        ['a', 'passed'],
        ['a', 'failed'],
      ]),
    ],
  ])('with retries, a failure is not folded into the pass of a namesake in %s', (_, reports) => {
    expect(read(reports, { retries: true }).text).toBe('failed\tshop::a\n');
  });

  test('a volatile test is left out unless it failed', () => {
    const report = junit({ 'on macos': 'passed', 'macos too': 'failed', 'macos[.]': 'skipped', other: 'passed' });
    expect(read(report, { volatile: ['*macos*'] }).text).toBe('failed\tshop::macos too\npassed\tshop::other\n');
  });
});

describe('totals that run ahead of the list', () => {
  const one = '<testcase name="t"/>';

  test.each([
    ['pytest', `<testsuite name="pytest" tests="760">${one}</testsuite>`],
    [
      'a renamed pytest',
      `<testsuites name="pytest tests"><testsuite name="shop" tests="9">${one}</testsuite></testsuites>`,
    ],
    ['a failed subtest', '<testsuite name="pytest" tests="9" failures="2"><testcase><failure/></testcase></testsuite>'],
    ['Catch2', `<testsuites><testsuite name="shop" hostname="tbd" tests="9">${one}</testsuite></testsuites>`],
    ['doctest', `<testsuites><testsuite doctest_version="2.4.11" tests="9">${one}</testsuite></testsuites>`],
  ])('are honest in %s', (_, report) => expect(read(report)).toMatchObject({ short: [], unreadable: [] }));

  test.each([
    ['a runner that counts only tests', `<testsuite name="shop" tests="9">${one}</testsuite>`],
    ['a pytest suite that lists nothing', '<testsuite name="pytest" tests="9"/>'],
    ['a pytest suite without its failure', `<testsuite name="pytest" tests="9" failures="1">${one}</testsuite>`],
    [
      'a root that lost a suite',
      `<testsuites tests="9"><testsuite name="pytest" tests="4">${one}</testsuite></testsuites>`,
    ],
  ])('are a loss in %s', (_, report) => expect(read(report).short).toMatchObject([{ declared: 9 }]));
});

describe('one document for each target, as cargo writes', () => {
  const document = (...names) =>
    `<?xml version="1.0"?><testsuites><testsuite name="test" tests="${names.length}">${names
      .map((name) => `<testcase classname="crate" name="${name}"/>`)
      .join('')}</testsuite></testsuites>`;
  const first = document('a');
  const both = `${first}\n${document('b')}`;

  test.each([1, 65_536])('is read whole in pieces of %i', (pieceSize) => {
    const text = `${both}\n${document('c')}${document('d')}\n<report total_time="0.5"></report>\n`;
    expect(read(text, { pieceSize })).toMatchObject({ counts: { passed: 4 }, short: [], unreadable: [] });
  });

  test('is refused if the second is cut anywhere', () => {
    for (let end = first.length + 2; end < both.length; end++)
      expect(read(both.slice(0, end)).refusal).toMatch(/cut off/);
  });

  test('does not let in the tail of a longer old report', () => {
    const old = document('x', 'y', 'z');
    for (let start = 1; start < old.length; start++) expect(read(first + old.slice(start)).refusal).toBeDefined();
  });
});

describe('refusals', () => {
  test.each([
    ['<project/>', /its root is <project>/],
    ['<!DOCTYPE html><html>', /not XML but HTML/],
    [' \n', /is empty/],
    ['all is well', /not XML/],
    ['<testsuite/><testsuite/>', /second root/],
    ['<testsuite/>ite>', /text after the root/],
    ['<testsuite><testcase></testsuite>', /closes <testcase>/],
    [suite('<testcase name=bare/>'), /a tag is broken/],
    ['<?xml version="1.0" encoding="klingon"?><testsuite/>', /encoding klingon/],
    ['<!DOCTYPE t [<!ENTITY a "b">]><testsuite/>', /entity declarations/],
    [suite(`<properties>${'<a b="c"/>'.repeat(3)}<a b=c/></properties>`), /a tag is broken/],
    [suite('<a>'.repeat(100)), /100 levels of nesting/],
  ])('%j', (report, reason) => {
    expect(read(report).refusal).toMatch(reason);
  });

  test("a suite's name past 64 KiB", () => {
    expect(read(`<testsuite name="${'x'.repeat(65_537)}"/>`).refusal).toMatch(/64 KiB for a suite's name/);
  });

  test('a tag past 16 MiB, whether or not it ends', () => {
    const name = 'x'.repeat(16 * 2 ** 20);
    expect(read(suite(`<testcase name="${name}"/>`)).refusal).toMatch(/16 MiB for one XML tag/);
    expect(read(`<testsuite name="${name}`).refusal).toMatch(/16 MiB for one XML tag/);
  });

  test.each([
    ['a DOCTYPE without entities', '<!DOCTYPE testsuite SYSTEM "junit.dtd"><testsuite/>'],
    [
      'an entity declaration inside a log',
      suite('<system-out><![CDATA[<!DOCTYPE x [<!ENTITY a "b">]>]]></system-out>'),
    ],
    ['100 levels of nesting', suite('<a>'.repeat(99) + '</a>'.repeat(99))],
  ])('none for %s', (_, report) => {
    expect(read(report).unreadable).toEqual([]);
  });

  test('an unreadable report is still hashed whole', () => {
    const report = `<TestRun>${'x'.repeat(200_000)}`;
    expect(read(report).files).toMatchObject([
      { bytes: report.length, sha256: createHash('sha256').update(report).digest('hex') },
    ]);
  });
});

test('a name that looks like a time is left whole', () => {
  const { text } = read(
    suite(`<testcase time="2" name="a"/><testcase name="b" time="3.5"></testcase><testcase name='c time="9"'/>`),
  );
  expect(text).toContain('s::c time="9"');
});

describe('failures', () => {
  const locate = (path) => (path.endsWith('cart.py') ? 'tests/cart.py' : undefined);
  const failureOf = (attributes, inner) =>
    read(suite(`<testcase classname="k" name="t" ${attributes}>${inner}</testcase>`), { locate }).highlights
      .failures[0];

  test.each([
    ['', '<failure>at x (/lib/other.js:1:1)\nat y (/repo/tests/cart.py:12:5)</failure>', 12],
    ['', '<error><![CDATA[File "tests/cart.py", line 7, in t]]></error>', 7],
    ['file="cart.py" line="3"', '<failure message="no"/>', 3],
    ['file="cart.py" line="3"', '<failure>tests/cart.py:9: AssertionError</failure>', 9],
  ])('are placed by %j and %j', (attributes, inner, line) => {
    expect(failureOf(attributes, inner)).toMatchObject({ file: 'tests/cart.py', line });
  });

  test('lose colour codes whose escape character the runner has left out', () =>
    expect(failureOf('', '<failure message="[2mexpect([22m[31mrate[39m[2m).toBe(1)[22m"/>').message).toBe(
      'expect(rate).toBe(1)',
    ));

  test('keep their message and text without colour codes', () => {
    expect(failureOf('', '<failure message="&#27;[31mno&#27;[0m 1">a &lt; b<![CDATA[ &lt;]]></failure>').message).toBe(
      'no 1\na < b &lt;',
    );
  });

  test.each([
    ['assert 2 == 3', 'def test_sum():\n    assert 2 == 3', 'assert 2 == 3'],
    ['', "adding\nthread 'sums' panicked at src/lib.rs:2:1:\nno till", 'no till'],
    ['', 'Traceback (most recent call last):\n  File "a.py", line 1\nKeyError: 1', 'KeyError: 1'],
    ['', '2026/01/01 listening on :80\n    a_test.go:22: EOF', 'a_test.go:22: EOF'],
    ['', 'Expected values to be equal:\n\n1 !== 2', 'Expected values to be equal: 1 !== 2'],
  ])('with the summary %j and the text %j start with the cause', (summary, text, gist) => {
    expect(failureOf('', `<failure message="${summary}">${text}</failure>`).message.split('\n')[0]).toBe(gist);
  });

  test('keep only the start of a long text, and only the first fifty', () => {
    const { failures } = read(
      suite(`<testcase name="t"><failure>${'x'.repeat(100_000)}</failure></testcase>`.repeat(60)),
    ).highlights;
    expect(failures.map(({ message }) => message.length)).toEqual(Array(50).fill(4096));
  });
});
