// Gone tests and unchecked edits, from results and source text.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { suiteChange } from '../../src/base/suite-change.ts';
import { readTests } from '../../src/base/test-code/find.ts';
import { parseFiles } from '../../src/changes/read.ts';
import { results } from '../support/facts.js';

/**
 * `before` and `after` are files by path. `passes`, `fails` and `unrun` are the base's tests, by how their old version
 * fares on the PR's code. Gives the lists that are not empty, without `added`.
 */
async function changeOf({ before = {}, after = {}, passes = [], fails = [], unrun = [], head, ...shown }) {
  const bytes = (text) => (text === undefined ? undefined : Buffer.from(text));
  const paths = Object.keys({ ...before, ...after });
  const files = await parseFiles(
    paths.map((path) => ({
      path,
      before: bytes(before[path]),
      after: bytes(after[path]),
      isTest: !path.startsWith('lib/'),
    })),
  );
  const { added: _, ...change } = suiteChange({
    base: results({ passed: [...passes, ...fails, ...unrun] }),
    oldTests: results({ passed: passes, failed: fails }),
    head: results({ passed: head }),
    ...shown,
    changes: { files, testSide: files.filter(({ isTest }) => isTest), inlineTests: [], followers: new Set() },
  });
  return Object.fromEntries(Object.entries(change).filter(([, list]) => list.length > 0));
}

const bent = (from, to) => ({ expectationChanged: [from], retitled: [{ from, to }] });
const snake = (title) => title.replaceAll(' ', '_');
const camel = (title) => title.replace(/(?:^| )(.)/g, (_, letter) => letter.toUpperCase());

const LANGUAGES = {
  'node:test': {
    path: 'test/cart.test.js',
    id: (title) => title,
    file: (tests) => `import { total } from '../cart.js';\n${tests}`,
    test: (title, input, sum) => `test('${title}', () => assert.equal(total([${input}]), ${sum}));\n`,
  },
  Vitest: {
    path: 'test/cart.test.ts',
    id: (title) => `test/cart.test.ts::the cart > ${title}`,
    file: (tests) => `describe('the cart', () => {\n${tests}});\n`,
    test: (title, input, sum) =>
      `  it(\n    "${title}",\n    () => {\n      expect(total([${input}])).toBe(${sum});\n    },\n  );\n`,
  },
  Jest: {
    path: 'cart.test.js',
    id: (title) => `shopping cart sums ${title}::shopping cart sums ${title}`,
    file: (tests) => `describe('shopping cart sums', () => {\n${tests}});\n`,
    test: (title, input, sum) =>
      `\tit('${title}', async function () {\n\t\texpect(total([${input}])).toBe(${sum});\n\t});\n`,
  },
  pytest: {
    path: 'tests/test_cart.py',
    id: (title) => `tests.test_cart.TestCart::test_${snake(title)}`,
    file: (tests) => `from cart import total\n\nclass TestCart:\n${tests}`,
    test: (title, input, sum) =>
      `    @pytest.mark.quick\n    def test_${snake(title)}(self):\n        assert total([${input}]) == ${sum}\n\n`,
  },
  Go: {
    path: 'cart/cart_test.go',
    id: (title) => `example.com/shop/cart::Test${camel(title)}`,
    file: (tests) => `package cart\n\n${tests}`,
    test: (title, input, sum) =>
      `func Test${camel(title)}(t *testing.T) {\n\tif got := Total([]int{${input}}); got != ${sum} {\n\t\tt.Errorf("got %d, want ${sum}", got)\n\t}\n}\n\n`,
  },
  JUnit: {
    path: 'src/test/java/shop/CartTest.java',
    id: (title) => `shop.CartTest::test${camel(title)}`,
    file: (tests) => `class CartTest\n{\n${tests}}\n`,
    test: (title, input, sum) =>
      `  @Test\n  void test${camel(title)}()\n  {\n    assertEquals(${sum}, total(new int[] {${input}}));\n  }\n`,
  },
};

describe.each(Object.entries(LANGUAGES))('in %s', (_, language) => {
  const { id, path } = language;
  const [ADDS, EMPTY] = [
    ['adds', '2, 3', 5],
    ['empty', '', 0],
  ];
  const file = (tests) => ({ [path]: language.file(tests.map((each) => language.test(...each)).join('')) });
  const edit = (before, after, fares, shown) =>
    changeOf({
      ...shown,
      before: file(before),
      after: file(after),
      head: after.map(([title]) => id(title)),
      ...Object.fromEntries(Object.entries(fares).map(([key, titles]) => [key, titles.map(id)])),
    });
  const swap = (next, fares, shown) => edit([ADDS, EMPTY], [ADDS, ...next], fares, shown);
  const [PASSES, FAILS] = [{ passes: ['adds', 'empty'] }, { passes: ['adds'], fails: ['empty'] }];
  const UNRUN = { unrun: ['adds', 'empty'] };

  const traced = (titles, losses = []) => ({ lost: { tests: titles.map(id), losses } });
  const IN_DOUBT = { removed: [id('empty')], perhapsReplaced: [id('empty')] };

  test('a test that still passes is replaced by a new one in its file only if the runs show that nothing is lost', async () => {
    const single = (shown) => swap([['single', '4', 4]], PASSES, shown);
    expect(await single(traced(['empty']))).toEqual({ replaced: [{ from: id('empty'), to: id('single') }] });
    expect(await single(traced(['empty'], [{ by: [id('empty')] }]))).toEqual(IN_DOUBT);
    expect(await single({})).toEqual(IN_DOUBT);
    expect(await single({ lost: { ...traced(['empty']).lost, problem: 'time ran out' } })).toEqual(IN_DOUBT);
  });

  test('a test that is only retitled replaces no other', async () =>
    expect(await edit([ADDS, EMPTY], [['sums up', '2, 3', 5]], PASSES, traced(['empty']))).toEqual({
      ...IN_DOUBT,
      replaced: [{ from: id('adds'), to: id('sums up') }],
    }));

  test('tests that still pass may share a successor', async () =>
    expect((await edit([ADDS, EMPTY], [['sums up', '7', 7]], PASSES, traced(['adds', 'empty']))).replaced).toHaveLength(
      2,
    ));

  test.each([PASSES, FAILS, UNRUN])('a test with nothing in its place is removed: %j', async (fares) =>
    expect(await swap([], fares)).toEqual({ removed: [id('empty')] }),
  );

  test('a filler is no successor', async () => {
    expect(await swap([['single', '1', 1]], FAILS)).toEqual({ removed: [id('empty')] });
    expect(await swap([['single', '1', 1]], UNRUN)).toEqual(IN_DOUBT);
  });

  test('a bent test is known by its text under another title', async () =>
    expect(await swap([['nothing costs one', '', 1]], FAILS)).toEqual(bent(id('empty'), id('nothing costs one'))));

  test('a test that is rewritten is known by failing on the old code', async () => {
    const onOldCode = (title, status) =>
      swap([[title, '9', 9]], FAILS, { oldCode: results({ [status]: [id(title)] }) });
    expect(await onOldCode('empty or not', 'failed')).toEqual(bent(id('empty'), id('empty or not')));
    expect(await onOldCode('empty or not', 'passed')).toEqual({ removed: [id('empty')] });
    expect(await onOldCode('single', 'failed')).toEqual(bent(id('empty'), id('single')));
    const elsewhere = await edit([ADDS, EMPTY], [['single', '9', 9], ADDS], FAILS, { oldCode: results({}) });
    expect(elsewhere).toEqual({ removed: [id('empty')] });
  });

  test('two failing tests cannot share a successor', async () => {
    const before = [
      ['empty cart', '', 0],
      ['empty cart again', '', 0],
    ];
    const change = await edit(before, [['empty carts', '', 1]], { fails: before.map(([title]) => title) });
    expect(change).toMatchObject({ expectationChanged: [id('empty cart')], removed: [id('empty cart again')] });
  });

  test("a failing test cannot hide behind another test's new title", async () => {
    const before = [
      ['adds two prices', '2, 3', 5],
      ['adds three prices', '1, 1, 7', 9],
    ];
    const fares = { passes: ['adds two prices'], fails: ['adds three prices'] };
    expect((await edit(before, [['adds prices', '2, 3', 5]], fares)).removed).toEqual([id('adds three prices')]);
  });

  test('words that the other tests begin with too make no title alike', async () => {
    const [stays, goes] = [
      ['cart total adds', '2, 3', 5],
      ['cart total empty', '', 0],
    ];
    const fares = { passes: [stays[0]], fails: [goes[0]] };
    expect(await edit([stays, goes], [stays, ['cart total single', '1', 1]], fares)).toEqual({
      removed: [id(goes[0])],
    });
  });

  test('of the tests that do not load, only the edited one is named, under either title', async () => {
    expect(await swap([['empty', '', 1]], UNRUN)).toEqual({ notCompared: [id('empty')] });
    expect((await swap([['empty or not', '9', 9]], UNRUN)).notCompared).toEqual([id('empty')]);
    expect(await swap([['nothing', '', 1]], UNRUN)).toEqual({
      notCompared: [id('empty')],
      retitled: [{ from: id('empty'), to: id('nothing') }],
    });
  });
});

describe('parameter rows', () => {
  const rows = (...values) => values.map((value) => `tests.test_cart::test_total[${value}]`);

  test('a changed row is a changed expectation', async () =>
    expect(await changeOf({ passes: rows('1-1'), fails: rows('2-4'), head: rows('1-1', '2-6') })).toEqual(
      bent(...rows('2-4', '2-6')),
    ));

  test('a failing row that is deleted is removed, though the rows after it are renumbered', async () => {
    const change = await changeOf({
      passes: rows('args0-1', 'args2-6'),
      fails: rows('args1-4'),
      head: rows('args0-1', 'args1-6'),
    });
    expect(change.removed).toEqual(rows('args1-4'));
  });

  test('a row of an untouched file that two runs number differently is not called edited', async () =>
    expect(await changeOf({ unrun: rows('abc-output1'), head: rows('abc-output2') })).not.toHaveProperty(
      'notCompared',
    ));

  test('two failing rows cannot share a successor', async () =>
    expect((await changeOf({ fails: rows('1-1', '2-4'), head: rows('2-6') })).removed).toEqual(rows('1-1')));

  test('rows whose titles share no word are known by their place, once the new one fails on the old code', async () => {
    const file = (row) => ({
      'a.test.js': `describe('upper', () => {\n  test.each([\n    ${row},\n  ])('%s', check);\n});\n`,
    });
    const [from, to] = ['a.test.js::upper > ß', 'a.test.js::upper > ss'];
    expect(
      await changeOf({
        before: file("['ß']"),
        after: file("['ss']"),
        fails: [from],
        head: [to],
        oldCode: results({ failed: [to] }),
      }),
    ).toEqual(bent(from, to));
  });

  test('rows whose titles are computed are known by their loop', async () => {
    const file = (title) => ({
      'a.test.js': `describe('join', () => {\n  for (const row of rows) {\n    test(${title}, () => check(row));\n  }\n});\n`,
    });
    const [from, to] = ['a.test.js::join > ["a"]', 'a.test.js::join > b gives c'];
    const [before, after] = [file('JSON.stringify(row)'), file("'%s gives %s'")];
    expect(await changeOf({ before, after, fails: [from], head: [to] })).toEqual(bent(from, to));
  });

  test('a test that becomes a row is known by the title that the row is given', async () => {
    const [from, to] = ['a.test.js::refuses Infinity', 'a.test.js::refuses an age of Infinity'];
    const before = { 'a.test.js': "it('refuses Infinity', () => age(1 / 0));\n" };
    const after = { 'a.test.js': "it.each(ages)('refuses an age of %s', check);\n" };
    expect(await changeOf({ before, after, fails: [from], head: [to] })).toEqual(bent(from, to));
  });

  test("in Go a table's row is a test, and its parent is not blamed for it", async () => {
    const file = (row) => ({
      'a_test.go': `func TestTotal(t *testing.T) {\n\tfor _, c := range []row{\n\t\t{"two items", []int{2, 3}, 5},\n\t\t${row},\n\t} {\n\t\tt.Run(c.name, c.check)\n\t}\n}\n`,
    });
    const [parent, two, empty] = ['', '/two_items', '/empty'].map((name) => `m/p::TestTotal${name}`);
    const swap = (row, name) =>
      changeOf({
        before: file('{"empty", nil, 0}'),
        after: file(row),
        passes: [two],
        fails: [parent, empty],
        head: [parent, two, `${parent}/${name}`],
      });
    expect(await swap('{"no items", nil, 1}', 'no_items')).toEqual(bent(empty, `${parent}/no_items`));
    expect(await swap('{"single", []int{4}, 4}', 'single')).toEqual({ removed: [empty] });
  });
});

describe('an assertion that is a test, as in tape,', () => {
  const file = (check) => ({ 'test/a.js': `test('equal', (t) => {\n  ${check}\n  t.end()\n})\n` });
  const before = file("t.throws(() => {\n    same('urn:', 'urn:a')\n  }, 'cannot be written')");
  const swap = (check) => changeOf({ before, after: file(check), fails: ['cannot be written'], head: ['is unlike'] });

  test('is known by its text under another message', async () =>
    expect(await swap("t.equal(same('urn:', 'urn:a'), false, 'is unlike')")).toEqual(
      bent('cannot be written', 'is unlike'),
    ));

  test('is not succeeded by a filler', async () =>
    expect(await swap("t.equal(same('a', 'b'), false, 'is unlike')")).toEqual({ removed: ['cannot be written'] }));
});

describe('with no text to go by', () => {
  test.each([
    ['a respelling', 'Cart total()::should sum', 'test/cart.js::Cart total() should sum'],
    ['a move out of a group', 'a.js::cart > is empty', 'a.js::is empty'],
    ['a port to another runner', 'Cart::is empty at first', 'test/cart.spec.ts::Cart > is empty at first'],
    ['a change of style', 'tests.test_a.TestCart::testIsEmpty', 'tests.test_b::test_is_empty'],
  ])('%s is followed', async (_, from, to) => {
    expect(await changeOf({ passes: [from], head: [to] })).toEqual({ replaced: [{ from, to }] });
    expect(await changeOf({ fails: [from], head: [to] })).toEqual(bent(from, to));
  });

  test('a new test in another file replaces nothing', async () =>
    expect(await changeOf({ passes: ['a::taxes'], head: ['b::filler'] })).toEqual({ removed: ['a::taxes'] }));

  test('nor does a test that has only moved', async () =>
    expect((await changeOf({ passes: ['a::x > adds', 'a::x > taxes'], head: ['a::y > adds'] })).removed).toEqual([
      'a::x > taxes',
    ]));

  test('however many tests are alike, each failing one needs a successor of its own', async () =>
    fc.assert(
      fc.asyncProperty(fc.integer({ min: 1, max: 60 }), fc.integer({ min: 0, max: 60 }), async (gone, arrived) => {
        const rows = (count, mark) =>
          Array.from({ length: count }, (_, index) => `m::test_row[${mark}-${index * 7}${mark}]`);
        const { removed = [] } = await changeOf({ fails: rows(gone, 'x'), head: rows(arrived, 'y') });
        expect(removed).toHaveLength(Math.max(0, gone - arrived));
      }),
      { seed: 1, numRuns: 20 },
    ));
});

test('many tests that are rewritten where they stand each keep their input', async () => {
  const inputs = Array.from({ length: 40 }, (_, index) => `attachment; name=${index}`);
  const file = (written) => ({ 'a.test.js': inputs.map(written).join('\n') });
  const [olds, news] = [
    inputs.map((_, index) => `rejects ${index}`),
    inputs.map((_, index) => `is lenient ${99 - index}`),
  ];
  const change = await changeOf({
    before: file((input, index) => `it('${olds[index]}', () => assert.throws(parse.bind(null, '${input}')));`),
    after: file((input, index) => `it('${news[index]}', () => assert.ok(parse('${input}').type));`),
    fails: olds,
    head: news,
    oldCode: results({ failed: news }),
  });
  expect(new Set(change.retitled)).toEqual(new Set(olds.map((from, index) => ({ from, to: news[index] }))));
});

test('a test whose class is merged with one that has its namesake is in doubt, and no more', async () => {
  const file = (name, folder) => `class ${name}:\n    def test_valid(self):\n        check(${folder})\n`;
  const [before, after] = [{ 'a.py': file('A', 'ALL'), 'b.py': file('B', 'MORE') }, { 'c.py': file('C', 'ALL') }];
  expect(
    await changeOf({ before, after, passes: ['a.A::test_valid', 'b.B::test_valid'], head: ['c.C::test_valid'] }),
  ).toEqual({
    moved: ['c.C::test_valid'],
    removed: ['b.B::test_valid'],
    perhapsReplaced: ['b.B::test_valid'],
  });
});

test('a namesake that moves elsewhere is no excuse for a test whose file stays', async () => {
  const one = (name, input) => `def test_${name}():\n    check(${input})\n`;
  const before = { 'user.py': one('create', 'USER'), 'order.py': one('create', 'ORDER') + one('pay', 'CARD') };
  const after = { 'users.py': one('create', 'USER'), 'order.py': one('pay', 'CARD') };
  const [passes, head] = [
    ['user::test_create', 'order::test_create', 'order::test_pay'],
    ['users::test_create', 'order::test_pay'],
  ];
  expect(await changeOf({ before, after, passes, head })).toEqual({
    moved: ['users::test_create'],
    removed: ['order::test_create'],
  });
});

test('a test that is retitled where it stands, and keeps an input, is known though it passes on the old code', async () => {
  const file = (title, other) => ({
    'a.test.js': `it('${title}', () => equal(name('a.pdf', '${other}'), '${other}.pdf', '${other}'));`,
  });
  const [from, to] = ['uses a Latin fallback', 'uses an ASCII fallback'];
  const change = await changeOf({
    before: file(from, '£'),
    after: file(to, 'GBP'),
    fails: [from],
    head: [to],
    oldCode: results({ passed: [to] }),
  });
  expect(change).toEqual(bent(from, to));
});

describe('a test that becomes a row with no id', () => {
  const [all, last] = ['m/p::TestAll', 'm/p::TestLast'];
  const file = (rows, more = '') => ({
    'a_test.go': `package p\nvar cases = []string{${rows}}\nfunc TestAll(t *testing.T) {\n\tfor _, c := range cases { check(t, c) }\n}\n${more}`,
  });
  const before = file('"a"', 'func TestLast(t *testing.T) { check(t, "b c") }\n');
  const become = (rows, shown) => changeOf({ before, after: file(rows), passes: [all, last], head: [all], ...shown });

  test('is replaced if the runs show that nothing is lost', async () =>
    expect(await become('"a", "b c"', { lost: { tests: [last], losses: [] } })).toEqual({
      replaced: [{ from: last, to: all }],
    }));

  test('is in doubt without them', async () =>
    expect(await become('"a", "b c"')).toEqual({ removed: [last], perhapsReplaced: [last] }));

  test('is removed if the row has another input', async () =>
    expect(await become('"a", "d"')).toEqual({ removed: [last] }));
});

test('a test that is split into another file is followed by its text', async () => {
  const checks = ["  expect(parse('a=1')).toEqual({ a: 1 });\n", "  expect(parse('b')).toEqual({ b: true });\n"];
  const written = (title, ...lines) => `test('${title}', () => {\n${lines.join('')}});\n`;
  const change = await changeOf({
    before: { 'a.test.js': written('works', ...checks) },
    after: { 'b.test.js': written('pairs', checks[0]) + written('flags', checks[1]) },
    passes: ['a.test.js::works'],
    head: ['b.test.js::flags', 'b.test.js::pairs'],
  });
  expect(Object.keys(change)).toEqual(['replaced']);
});

test('a bent test is caught where a new module name changes the id of its old version too', () => {
  const change = suiteChange({
    base: results({ passed: ['old::TestA', 'old::TestB'] }),
    oldTests: results({ passed: ['new::TestA'], failed: ['new::TestB'] }),
    head: results({ passed: ['new::TestA', 'new::TestB'] }),
  });
  expect(change).toMatchObject({ ...bent('old::TestB', 'new::TestB'), removed: [], notCompared: [] });
});

test('a new test with .only replaces none of those that it switches off', async () => {
  const old = "it('adds', () => total());\n";
  const [before, after] = [old, `${old}it.only('filler', () => {});\n`].map((text) => ({ 'a.test.js': text }));
  expect(await changeOf({ before, after, passes: ['adds'], head: ['filler'] })).toEqual({ removed: ['adds'] });
});

describe('a Go package whose old tests do not compile', () => {
  const FILE = `package p

import (
\t"testing"
)

var cases = []int{
\t1,
}

func unused() int { return Old() }

func TestA(t *testing.T) {
\twant := \`one
two\`
\tcheck(t, A(), want)
}

// TestB isn't about A.
func TestB(t *testing.T) {
\tcheck(t, B(cases), 2)
}

func ExampleC() {
\tC()
\t// Output: 3
}
`;
  const ids = ['TestA', 'TestB', 'ExampleC', 'TestInAnotherFile'].map((name) => `m/p::${name}`);
  const edit = (...edits) =>
    changeOf({
      before: { 'p/a_test.go': FILE },
      after: { 'p/a_test.go': edits.reduce((text, [from, to]) => text.replace(from, to), FILE) },
      unrun: ids,
      head: ids,
    });
  const UNUSED = [/func unused.*/, ''];

  test.each([
    ['the end of a long string', [['two`', 'three`']], { notCompared: [ids[0]] }],
    ["an example's output", [['Output: 3', 'Output: 4']], { notCompared: [ids[2]] }],
    ['a table', [['\t1,', '\t2,']], { sharedNotCompared: ['p/a_test.go: var cases = []int'] }],
    [
      'a new hook',
      [UNUSED, [/$/, 'func init() { A = fake }\n']],
      { sharedNotCompared: ['p/a_test.go: func init() { A = fake }'] },
    ],
    [
      'a name taken over',
      [[/$/, 'func B() int { return 2 }\n']],
      { sharedNotCompared: ['p/a_test.go: func B() int { return 2 }'] },
    ],
    ['nothing for a helper that nobody used', [UNUSED], {}],
    [
      'nothing for imports, comments and layout',
      [UNUSED, ['"testing"', '"os"\n\t"testing"'], ["isn't", 'is not'], ['t, B', 't,\n\t\tB']],
      {},
    ],
    ['every test, if no edit accounts for it', [], { notCompared: ids }],
  ])('names %s', async (_, edits, expected) => expect(await edit(...edits)).toEqual(expected));

  test('names no test of an unchanged file when the module is renamed too', async () => {
    const [before, after] = [FILE, FILE.replace('two`', 'three`')].map((text) => ({ 'p/a_test.go': text }));
    const head = ids.map((id) => id.replace('m/', 'm/v2/'));
    expect((await changeOf({ before, after, unrun: ids, head })).notCompared).toEqual([ids[0]]);
  });
});

test.each([
  ["import { total } from './fake.js';", ["a.test.js: import { old, total } from './cart.js';"]],
  ["import { zero as total } from './cart.js';", ["a.test.js: import { old, total } from './cart.js';"]],
  ["import { tax, total } from './cart.js';", undefined],
])('an import that becomes %s', async (line, named) => {
  const file = (first) => ({ 'a.test.js': `${first}\ntest('adds', () => total());\n` });
  const before = file("import { old, total } from './cart.js';");
  expect((await changeOf({ before, after: file(line), unrun: ['adds'], head: ['adds'] })).sharedNotCompared).toEqual(
    named,
  );
});

test('a Go file that moves to another package redirects no import', async () => {
  const file = (name) =>
    `package ${name}\nimport (\n"testing"\n${name === 'main' ? '"io"' : ''}\n)\nfunc TestRun(t *testing.T) { if run() != 1 { t.Fail() } }\n`;
  const [before, after] = [{ 'cli/a_test.go': file('cli') }, { 'a_test.go': file('main') }];
  expect(await changeOf({ before, after, unrun: ['m/cli::TestRun'], head: ['m::TestRun'] })).toEqual({
    moved: ['m::TestRun'],
  });
});

test('a moved file whose old version does not load has its edits named', async () => {
  const file = (from, rate) =>
    `import { tax } from '${from}';\nbeforeEach(() => setRate(${rate}));\ntest('adds', () => tax());\n`;
  const [before, after] = [{ 'a.test.js': file('./a.js', 1) }, { 'b.test.js': file('./b.js', 2) }];
  expect(await changeOf({ before, after, unrun: ['a.test.js::adds'], head: ['b.test.js::adds'] })).toEqual({
    moved: ['b.test.js::adds'],
    sharedNotCompared: [
      "a.test.js: import { tax } from './a.js';",
      'a.test.js: beforeEach(() => setRate(1));',
      'b.test.js: beforeEach(() => setRate(2));',
    ],
  });
});

test('an edited Go test that does not compile is named once, and not again for each of its rows', async () => {
  const file = (call) => ({
    'a_test.go': `func TestTotal(t *testing.T) {\n\tfor _, c := range ${call} {\n\t\tt.Run(c.name, c.check)\n\t}\n}\n`,
  });
  const ids = ['m/p::TestTotal', 'm/p::TestTotal/empty'];
  expect(await changeOf({ before: file('Old()'), after: file('New()'), unrun: ids, head: ids })).toEqual({
    notCompared: [ids[0]],
  });
});

test('a test that did not run is not blamed where a failing test can have stopped the run', async () => {
  const stoppedBy = async (fares) => (await changeOf({ [fares]: ['a'], unrun: ['b'], head: ['a', 'b'] })).notCompared;
  expect([await stoppedBy('fails'), await stoppedBy('passes')]).toEqual([undefined, ['b']]);
});

test('an edited snapshot is named where its test did not run', async () => {
  const change = await changeOf({
    before: { 'test/a.snap': '0' },
    after: { 'test/a.snap': '1' },
    unrun: ['a'],
    head: ['a'],
  });
  expect(change).toEqual({ sharedNotCompared: ['test/a.snap'] });
});

test.each([
  [
    'by its display name',
    'CartTest.java',
    (sum) => `class CartTest {\n  @Test @DisplayName("adds up")\n  void adds() { check(${sum}); }\n}`,
    { notCompared: ['CartTest::adds up'] },
  ],
  [
    'only by its file, in a language with no grammar',
    'CartTest.kt',
    (sum) => `class CartTest {\n  @Test fun \`adds up\`() { check(${sum}) }\n}`,
    { sharedNotCompared: ['CartTest.kt'] },
  ],
])('an edited test that did not run is known %s', async (_, path, file, expected) => {
  const ids = ['CartTest::adds up'];
  const [before, after] = [1, 2].map((sum) => ({ [path]: file(sum) }));
  expect(await changeOf({ before, after, unrun: ids, head: ids })).toEqual(expected);
});

test('any text can be read as source', async () => {
  const piece = fc.constantFrom(
    '\n',
    ' ',
    '\t',
    "'",
    '"',
    '`',
    '"""',
    '/*',
    '/',
    '(',
    ')',
    '}',
    '@',
    '[A]',
    'it',
    'def ',
    'a',
    '%s',
  );
  const text = fc.array(piece, { maxLength: 40 }).map((pieces) => pieces.join(''));
  await fc.assert(
    fc.asyncProperty(text, text, async (before, after) => {
      const change = await changeOf({
        before: { 'a.js': before },
        after: { 'a.js': after },
        unrun: ['a::a', 'it'],
        head: ['it'],
      });
      expect(change.removed).toEqual(['a::a']);
    }),
    { seed: 1 },
  );
});

describe("a test that only the run of the base's tests lists", () => {
  const change = (oldTests, head, base = { passed: ['a::smoke'] }) =>
    suiteChange({ base: results(base), oldTests: results(oldTests), head: results(head) });

  test('is removed or skipped like any other', () => {
    const oldTests = { passed: ['a::smoke', 'b::adds', 'b::taxes'], failed: ['b::empty'] };
    expect(change(oldTests, { passed: ['a::smoke', 'b::adds'], skipped: ['b::taxes'] })).toMatchObject({
      removed: ['b::empty'],
      newlySkipped: ['b::taxes'],
      added: [],
    });
  });

  test('is not made of a second row for one that the base lists', () =>
    expect(change({ failed: ['a::smoke', 'a::smoke'] }, { passed: ['a::smoke'] }).removed).toEqual([]));

  test('is bent like any other', () => {
    const [oldTests, head] = [{ passed: ['a::smoke'], failed: ['b::adds'] }, { passed: ['a::smoke', 'b::adds'] }];
    expect(change(oldTests, head).expectationChanged).toEqual(['b::adds']);
  });

  test.each([
    ['the run', ['a::port 4001', 'a::port 4002', 'a::port 4003']],
    ['the code', ['v1::TestSum', 'v2::TestSum', 'v2::TestTheSum']],
  ])('is not counted twice where its id depends on %s', (_, [atBase, old, now]) =>
    expect(change({ passed: [old] }, { passed: [now] }, { passed: [atBase] }).removed).toEqual([]),
  );
});

describe('a removed test', () => {
  const PARSE = 'export function parse(text) { return text.split(","); }\n';
  const file = (body) =>
    `const same = (a) => check(a);\n${body === undefined ? '' : `test('parses', (t) => { ${body} });\n`}`;
  const remove = (body, fares, code = PARSE) =>
    changeOf({
      before: { 'a.test.js': file(body), 'lib/a.js': PARSE },
      after: { 'a.test.js': file(), 'lib/a.js': code },
      [fares]: ['parses'],
      head: [],
    });

  test.each([
    ['goes with the function that it called', ['expect(parse("a")).toBe(1)', 'fails', ''], 'goneWithCode'],
    ['goes with the command that it ran', ['expect(run("parse")).toBe(1)', 'fails', ''], 'goneWithCode'],
    ['called a function that is only renamed', ['expect(parse("a")).toBe(1)', 'fails', PARSE.replace('parse', 'read')]],
    ['used a function that becomes a value', ['expect(parse).toBe(1)', 'fails', 'export const parse = 2;']],
    ['did not call the function that goes', ['expect(print("a")).toBe(1)', 'fails', '']],
    ['asserted nothing', ['parse("a")', 'passes'], 'assertedNothing'],
    ['was a placeholder', ['expect(true).toBe(true)', 'passes'], 'assertedNothing'],
    ['had a placeholder beside a check', ['expect(true).toBe(true); expect(parse("a")).toBe(1)', 'passes']],
    ['asserted nothing, and now crashes', ['parse("a")', 'fails']],
    ['asserted through a helper', ['same(parse("a"))', 'passes']],
    ['asserted through its context', ['t.is(parse("a"), 1)', 'passes']],
  ])('that %s', async (_, args, list) =>
    expect(await remove(...args)).toEqual({
      removed: ['parses'],
      ...(list && { [list]: ['parses'] }),
      ...(list === 'goneWithCode' && { goneCode: ['parse'] }),
    }),
  );

  test.each(['filler', 'it parses'])('is not replaced by an empty one called %s', async (title) =>
    expect(
      await changeOf({
        before: { 'a.test.js': file('expect(parse("a")).toBe(1)') },
        after: { 'a.test.js': file('').replace('parses', title) },
        passes: ['parses'],
        head: [title],
        lost: { tests: ['parses'], losses: [] },
      }),
    ).toEqual({ removed: ['parses'], perhapsReplaced: ['parses'] }),
  );
});

test('the rows of a Go table go with the function that their test called', async () => {
  const ids = ['shop::TestParse', 'shop::TestParse/empty'];
  const table = `package shop
func TestParse(t *testing.T) {
	for _, row := range []struct{ name string }{{name: "empty"}} {
		t.Run(row.name, func(t *testing.T) { if parse(row.name) != 1 { t.Fail() } })
	}
}`;
  expect(
    await changeOf({
      before: { 'a_test.go': table, 'lib/a.go': 'package shop\nfunc parse(text string) int { return 1 }' },
      after: { 'a_test.go': 'package shop', 'lib/a.go': 'package shop' },
      unrun: ids,
      head: [],
    }),
  ).toEqual({ removed: ids, goneWithCode: ids, goneCode: ['parse'] });
});

test.each([
  ['test_join', '#[test]\nfn test_join() { assert!(join()); }\n'],
  ['tests::test_join', 'mod tests {\n#[test]\nfn test_join() { assert!(join()); }\n}\n'],
])('the Rust test %s is told from its namesake in another module', async (name, text) => {
  const bytes = Buffer.from(text);
  const files = await parseFiles(['src/bytes.rs', 'src/lib.rs'].map((path) => ({ path, after: bytes, isTest: false })));
  const ids = [`shlex::bytes::${name}`, `shlex::${name}`];
  const { find } = readTests(files, 'after', ids);
  expect(ids.map((id) => find(id).map(({ path }) => path))).toEqual([['src/bytes.rs'], ['src/lib.rs']]);
  expect(readTests(files.slice(0, 1), 'after', ids).find(ids[1])).toEqual([]);
});

test('a test in an unchanged file is not taken for its namesake in another group', async () => {
  const after = Buffer.from("describe('ko', () => { it('noon', () => check()); });");
  const ids = ['ko::noon', 'english::noon'];
  const { find } = readTests(await parseFiles([{ path: 'ko.test.js', after, isTest: true }]), 'after', ids);
  expect(ids.map((id) => find(id).length)).toEqual([1, 0]);
});

test('a test that is rewritten where it stands is not taken for a new one that has its old values', async () => {
  const [names, kept] = ['["tea", "rice", "salt"]', 'def test_kept(): pass\n'];
  const head = ['test_a::test_get_gives_whole_records', 'test_a::test_kept', 'test_a::test_warms_cache'];
  const { retitled } = await changeOf({
    before: { 'test_a.py': `def test_get_gives_names():\n    assert get() == ${names}\n${kept}` },
    after: {
      'test_a.py': `def test_get_gives_whole_records():\n    assert get() == RECORDS\n${kept}def test_warms_cache():\n    assert warm() == ${names}\n`,
    },
    passes: ['test_a::test_kept'],
    fails: ['test_a::test_get_gives_names'],
    head,
    oldCode: results({ failed: [head[0], head[2]] }),
  });
  expect(retitled).toEqual([{ from: 'test_a::test_get_gives_names', to: head[0] }]);
});

test('nor for a new one that is put just above it', async () => {
  const body = '    fill("tea", "rice")\n    assert get() == ["tea", "rice"]\n';
  const head = ['test_a::test_gives_names_from_cache', 'test_a::test_gives_stored_names_otherwise'];
  const { retitled } = await changeOf({
    before: { 'test_a.py': `def test_gives_names():\n${body}` },
    after: {
      'test_a.py': `def test_gives_names_from_cache():\n    assert cached(7) == 1\ndef test_gives_stored_names_otherwise():\n    no_cache()\n${body}`,
    },
    fails: ['test_a::test_gives_names'],
    head,
    oldCode: results({ failed: [head[0]], passed: [head[1]] }),
  });
  expect(retitled).toEqual([{ from: 'test_a::test_gives_names', to: head[1] }]);
});

test('two failing tests may become the rows of one', async () => {
  const body = (args, text) => `    assert run(${args}) == "${text}"\n`;
  const ids = ['test_a::test_folder[args0]', 'test_a::test_folder[args1]'];
  const { removed, expectationChanged } = await changeOf({
    before: {
      'test_a.py': `def test_folder():\n${body('["a"]', 'old')}def test_many_paths():\n${body('["a/1", "a/2"]', 'older')}def test_last(): pass\n`,
    },
    after: { 'test_a.py': `@pytest.mark.parametrize("args", CASES)\ndef test_folder(args):\n${body('args', 'new')}` },
    fails: ['test_a::test_folder', 'test_a::test_many_paths'],
    head: ids,
    oldCode: results({ failed: ids }),
  });
  expect([removed, expectationChanged.length]).toEqual([undefined, 2]);
});

test.each([
  ['only warns where it is joined by a new test', 'def test_a_number_is_read():\n    assert read("7") == 7\n', true],
  ['blocks where no test is new', '', false],
])('a test that is lost as its neighbour moves to another file %s', async (_, rewritten, isExcused) => {
  const kept = 'def test_empty():\n    assert read("") is None\n';
  const { removed, perhapsReplaced } = await changeOf({
    before: { 'test_app.py': `${kept}def test_int():\n    value = read(SIZE)\n    assert value == 12345\n` },
    after: { 'test_app.py': '', 'test_env.py': kept + rewritten },
    unrun: ['test_app::test_empty', 'test_app::test_int'],
    head: ['test_env::test_empty', ...(rewritten ? ['test_env::test_a_number_is_read'] : [])],
  });
  expect([removed, perhapsReplaced]).toEqual([['test_app::test_int'], isExcused ? removed : undefined]);
});
