// What an edit to a test means, from its text and from how its two versions fare.
import { describe, expect, test } from 'vitest';
import { explainFailures, withFailuresExplained } from '../../src/base/failing-tests.ts';
import { lazyTestCode, suiteChange } from '../../src/base/suite-change.ts';
import { placesOf } from '../../src/base/test-code/places.ts';
import { parseFiles } from '../../src/changes/read.ts';
import { results } from '../support/facts.js';

/** The runs of a PR that makes these replacements in `files`, where the old version of the test `id` fails or does not run. */
async function runsOf({ files, id }, edits, oldVersion) {
  const edit = (text) => edits.reduce((now, [from, to]) => now.replaceAll(from, to), text);
  const changed = Object.entries(files).filter(([, text]) => edit(text) !== text);
  const parsed = await parseFiles(
    changed.map(([path, text]) => ({
      path,
      before: Buffer.from(text),
      after: Buffer.from(edit(text)),
      isTest: /test/i.test(path),
    })),
  );
  return {
    base: results({ passed: [id] }),
    head: results({ passed: [id] }),
    oldTests: results({ failed: oldVersion === 'fails' ? [id] : [] }),
    changes: { files: parsed, testSide: parsed.filter(({ isTest }) => isTest), inlineTests: [], followers: new Set() },
  };
}

const JS = {
  id: 'adds',
  files: {
    'cart.js': 'export class Cart {\n  lines = [];\n  constructor(tax) {}\n  total(prices) { return status.OK; }\n}\n',
    'README.md': 'A cart has its lines.\n',
    'test/a.snap': 'five',
    'test/cart.test.js': `const open = () => new Cart(20);
const check = (cart) => assert.ok(cart.isOpen);

test('adds', () => {
  const cart = open(1);
  const expected = [1, 2];
  check(cart);
  assert.equal(cart.total([2, 3]), 5);
  assert.partialDeepStrictEqual(cart.lines, expected);
  assert.equal(cart.status, status.OK);
});
`,
  },
};
const RENAME = ['total(', 'sum('];
const moved = (check) => [
  [/.*cart\.total.*\n/g, ''],
  ["test('adds'", `test('other', () => ${check});\ntest('adds'`],
];

describe('an old test that fails', () => {
  test.each([
    ['a new expected value', [['), 5)', '), 6)']], 'failed', 'behaviour'],
    ['a new value, where the new test does not load', [['), 5)', '), 6)']], 'skipped', 'behaviour'],
    ['a renamed method', [RENAME], 'failed', 'new-name'],
    ['a rename and a new helper', [RENAME, ['const open', 'beforeEach(reset);\nconst open']], 'failed', 'new-name'],
    ['a rename and another set-up', [RENAME, ['= open(1)', '= open(1).fill()']], 'failed', 'new-name'],
    ['a rename and a new value', [RENAME, ['), 5)', '), 6)']], 'failed', 'behaviour'],
    ['a rename and a longer list', [RENAME, ['[1, 2]', '[1, 2, 3]']], 'failed', 'behaviour'],
    ['a rename and a new snapshot', [RENAME, ['five', 'six']], 'failed', 'behaviour'],
    ['a rename and an early return', [RENAME, ['  check(cart)', '  return;\n  check(cart)']], 'failed', 'behaviour'],
    ['a field that goes with its check', [[/.*lines.*\n/g, '']], 'passed', 'behaviour'],
    ['the same check going alone', [[/.*cart\.lines.*\n/g, '']], 'passed', 'weakening'],
    ['the same check going with a word of the docs', [[/.*(?:cart\.|its )lines.*\n/g, '']], 'passed', 'weakening'],
    ['a check that moves on with a new value', moved('assert.equal(cart.total([2, 3]), 6)'), 'passed', 'behaviour'],
    [
      'a check that moves on with a new object',
      moved('assert.equal(cart.total([2, 3]), { sum: 5 })'),
      'passed',
      'behaviour',
    ],
    [
      'a check that moves on with only a bound',
      moved('expect(cart.total([2, 3])).toBeGreaterThan(0)'),
      'passed',
      'weakening',
    ],
    ['a check that moves on with no value', moved('assert.ok(cart.total([2, 3]))'), 'passed', 'weakening'],
    ["another of a library's constants", [['.OK', '.GONE']], 'failed', 'behaviour'],
    [
      'a new argument',
      [
        ['(prices)', '(rate, prices)'],
        ['([2, 3])', '(1, [2, 3])'],
      ],
      'failed',
      'new-name',
    ],
    [
      'a new argument and another input',
      [
        ['(prices)', '(rate, prices)'],
        ['([2, 3])', '(1, [5])'],
      ],
      'failed',
      'behaviour',
    ],
    [
      'a new argument in a helper',
      [
        ['(tax)', '(options)'],
        ['(20)', '({ tax: 20 })'],
      ],
      'failed',
      'new-name',
    ],
    [
      'a new, optional argument that brings the old result back',
      [
        ['(prices)', '(prices, rate = 2)'],
        ['([2, 3])', '([2, 3], 1)'],
      ],
      'failed',
      'behaviour',
    ],
    ['an argument that the code always took', [['([2, 3])', '([2, 3], 1)']], 'failed', 'behaviour'],
    [
      'a new await',
      [
        ["', () =>", "', async () =>"],
        ['(cart.total', '(await cart.total'],
      ],
      'passed',
      'adapted',
    ],
    ['an iterator that is spread', [['(cart.lines,', '([...cart.lines],']], 'passed', 'adapted'],
    ['an iterator that is collected', [['(cart.lines,', '(Array.from(cart.lines),']], 'passed', 'adapted'],
    ['one that is mapped as well', [['(cart.lines,', '(Array.from(cart.lines, Math.abs),']], 'passed', 'weakening'],
    ['a fixture that gains a value', [['(20)', '(20, CLOCK, 1)']], 'passed', 'adapted'],
    ['another value in a fixture', [['(20)', '(21)']], 'passed', 'behaviour'],
    ['another input', [['open(1)', 'open(2)']], 'passed', 'behaviour'],
    ['a vaguer assertion', [['equal(cart.total([2, 3]), 5)', 'ok(cart.total([2, 3]))']], 'passed', 'weakening'],
    [
      'an assertion that is caught',
      [['assert.equal(cart.status, status.OK);', 'try { assert.equal(cart.status, status.OK); } catch {}']],
      'passed',
      'weakening',
    ],
    ['an early return', [['  check(cart)', '  return;\n  check(cart)']], 'passed', 'weakening'],
    ['less to expect', [['[1, 2]', '[1]']], 'passed', 'weakening'],
    ['a helper that no longer asserts', [['assert.ok(cart.isOpen)', 'cart']], 'passed', 'weakening'],
    ['a snapshot that fits both', [['five', '']], 'passed', 'behaviour'],
  ])('with %s', async (_, edits, onOldCode, shows) => {
    const runs = await runsOf(JS, edits, 'fails');
    const failing = explainFailures(
      suiteChange(runs),
      runs.changes,
      lazyTestCode(runs),
      results({ [onOldCode]: ['adds'] }),
    );
    expect(failing).toMatchObject([{ from: 'adds', shows }]);
  });

  test.each([
    ['a new error', 'RangeError: Too many prices: 2', [], 'behaviour'],
    [
      'a new error and a vaguer check',
      'RangeError: Too many prices: 2',
      [['equal(cart.status, status.OK)', 'ok(cart.status)']],
      'weakening',
    ],
    ['a wrong value', 'expected 5, got 6', [], 'weakening'],
  ])('with %s, and gets another input in its assertion', async (_, message, edits, shows) => {
    const refuses = [
      'return status',
      `if (prices[1]) throw new RangeError(\`Too many prices: \${prices.length}\`); return status`,
    ];
    const runs = await runsOf(JS, [refuses, ['[2, 3]', '[1, 4]'], ...edits], 'fails');
    const [onOldCode, failures] = [results({ passed: ['adds'] }), [{ id: 'adds', message }]];
    expect(explainFailures(suiteChange(runs), runs.changes, lazyTestCode(runs), onOldCode, failures)).toMatchObject([
      { shows },
    ]);
  });

  test.each([
    ['TypeError: cart.lines.map is not a function', 'behaviour'],
    ["TypeError: Cannot read properties of undefined (reading 'lines')", 'behaviour'],
    ["TypeError: total() got an unexpected keyword argument 'tax'", 'behaviour'],
    ['Expected values to be strictly equal', 'weakening'],
  ])('and reads the same values in another way, after "%s", shows %s', async (message, shows) => {
    const runs = await runsOf(JS, [['(cart.lines,', '([...cart.lines.values()],']], 'fails');
    const [onOldCode, failures] = [results({ passed: ['adds'] }), [{ id: 'adds', message }]];
    const failing = explainFailures(suiteChange(runs), runs.changes, lazyTestCode(runs), onOldCode, failures);
    expect(failing).toMatchObject([{ shows }]);
  });

  test('and drops a check as it follows a new value has that check named', async () => {
    const runs = await runsOf(
      JS,
      [
        ['), 5)', '), 6)'],
        ['assert.equal(cart.status, status.OK);', ''],
      ],
      'fails',
    );
    const failing = explainFailures(suiteChange(runs), runs.changes, lazyTestCode(runs));
    expect(failing).toMatchObject([{ shows: 'behaviour', dropped: { text: 'assert.equal(cart.status, status.OK)' } }]);
  });

  test.each([
    ['its input', 7, 'behaviour'],
    ['another input', 8, 'weakening'],
  ])('and a check of a variable is known in another test with %s', async (_, input, shows) => {
    const check = (given, sum) => `  sum = total(${given});\n  assert.equal(sum, ${sum});\n`;
    const files = { 'a.test.js': `test('adds', () => {\n${check(1, 1)}${check(7, 7)}});\n` };
    const edit = [check(7, 7), `});\ntest('rounds', () => {\n${check(input, 10)}`];
    const runs = await runsOf({ id: 'adds', files }, [edit], 'fails');
    const failing = explainFailures(suiteChange(runs), runs.changes, lazyTestCode(runs), results({ passed: ['adds'] }));
    expect(failing).toMatchObject([{ shows }]);
  });

  test.each([
    ['with the code', [[' or a path', '']], 'behaviour'],
    [
      'to nothing',
      [
        [/, match=".*"/g, ''],
        [' or a path', ''],
      ],
      'weakening',
    ],
    [
      'alone',
      [
        [' or a path"):', '"):'],
        ['raise', 'raise '],
      ],
      'weakening',
    ],
  ])('and a message may be shortened %s', async (_, edits, shows) => {
    const files = {
      'a.py': 'def read(x):\n    raise TypeError("must be a string or a path")\n',
      'test_a.py':
        'def test_read():\n    with pytest.raises(TypeError, match="must be a string or a path"):\n        read(1)\n',
    };
    const id = 'test_a::test_read';
    const runs = await runsOf({ id, files }, edits, 'fails');
    const failing = explainFailures(suiteChange(runs), runs.changes, lazyTestCode(runs), results({ passed: [id] }));
    expect(failing).toMatchObject([{ shows }]);
  });

  test.each([
    ['that a fake now raises is another input', 'raise OSError("down")', 'behaviour'],
    ['that is gone is a lost check', 'pass', 'weakening'],
  ])('an error %s', async (_, now, shows) => {
    const text = 'def test_read():\n    def fetch():\n        raise KeyError("down")\n    assert read(fetch) is None\n';
    const id = 'test_a::test_read';
    const runs = await runsOf({ id, files: { 'test_a.py': text } }, [['raise KeyError("down")', now]], 'fails');
    const failing = explainFailures(suiteChange(runs), runs.changes, lazyTestCode(runs), results({ passed: [id] }));
    expect(failing).toMatchObject([{ shows }]);
  });

  test('but not a check that moves to a test of its own', async () => {
    const status = 'assert.equal(cart.status';
    const edits = [
      ['), 5)', '), 6)'],
      [status, `});\ntest('is open', () => {\n${status}`],
    ];
    const runs = await runsOf(JS, edits, 'fails');
    const failing = explainFailures(suiteChange(runs), runs.changes, lazyTestCode(runs));
    expect(failing).toMatchObject([{ shows: 'behaviour', dropped: undefined }]);
  });

  test.each([
    ['by default', {}, ['behaviour'], ['weakening'], ['adapted']],
    ['with tests-weakened off', { 'tests-weakened': 'off' }, ['behaviour', 'weakening'], [], ['adapted']],
    ['where it blocks', { 'expectation-changed': 'error' }, ['behaviour', 'weakening', 'adapted'], [], []],
  ])('is reported %s', (_, rules, expectationChanged, weakened, adapted) => {
    const ids = ['behaviour', 'weakening', 'adapted', 'new-name'];
    const change = { expectationChanged: ids, replaced: [], retitled: [] };
    const failing = ids.map((id) => ({ from: id, to: id, shows: id }));
    expect(withFailuresExplained(change, failing, { rules })).toMatchObject({ expectationChanged, weakened, adapted });
  });

  test('is placed where the PR has it', async () => {
    const { after } = lazyTestCode(await runsOf(JS, [['const open', '\nconst open']], 'fails'))();
    expect(placesOf([{ from: 'old', to: 'adds' }], after)).toEqual({
      old: { file: 'test/cart.test.js', line: 5, name: '"old"' },
    });
  });
});

const GO = {
  id: 'm/cart::TestTotal',
  files: {
    'cart/cart.go': 'package cart\n\nfunc Total(prices []int) int { return 0 }\n',
    'cart/cart_test.go': `package cart

func sum() int { return Total(nil) }

func TestTotal(t *testing.T) {
	got := Total([]int{2, 3})
	if got != 5 || sum() != 0 {
		t.Errorf("Total() = %d", got)
	}
}
`,
  },
};
const PYTHON = {
  id: 'test_cart::test_total',
  files: {
    'cart.py': 'def total(prices, tax):\n    return 0\n',
    'test_cart.py': 'def test_total():\n    with patch("cart.total"):\n        assert total([2, 3], 0) == 5\n',
  },
};
const JAVA = {
  id: 'CartTest::adds',
  files: {
    'Cart.java': 'class Cart {\n  Cart(int tax) {}\n  int total() { return 0; }\n}\n',
    'CartTest.java': 'class CartTest {\n  @Test void adds() { assertEquals(5, new Cart(20).total()); }\n}\n',
  },
};
const PAIR = {
  id: 'm/cart::TestTotal',
  files: {
    'go.mod': 'module old.test/m\n',
    'cart/cart.go': 'package cart\n\n// Sums.\nfunc Total(unit string) (int, bool)\n',
    'cart/cart_test.go': `package cart

import "old.test/m/prices"

func TestTotal(t *testing.T) {
	tests := []struct{ want int }{{prices.Five}}
	got, _ := Total("net price")
	if got != tests[0].want {
		t.Fatal(got)
	}
}
`,
  },
};
const CONSTANT = (name) => ['// Sums.', `const ${name} = 1`];
const STRUCT = [[') int { return 0 }', ') Bill { return Bill{} }\ntype Bill struct{ Sum int }']];
const POINTER = [') int { return 0', ') *int { return nil'];
const CONTEXT = [
  ['(prices', '(ctx context.Context, prices'],
  ['(nil)', '(context.TODO(), nil)'],
  ['got := Total(', 'ctx := context.TODO()\n\tgot := Total(ctx, '],
];

test.each([
  ['gains an argument', GO, CONTEXT, false],
  ['is set up anew by a helper', GO, [['{ return Total(nil) }', '{ return NewCart().Total(nil) }']], false],
  ['gains an argument, with a new value', GO, [...CONTEXT, ['!= 5', '!= 6']], true],
  ['gains an argument, with another input', GO, [...CONTEXT, ['{2, 3}', '{5}']], true],
  [
    'gains a result',
    GO,
    [
      [') int { return 0', ') (int, error) { return 0, nil'],
      ['got :=', 'got, _ :='],
      ['\tif got', '\tt.Log(got)\n\tif got'],
    ],
    false,
  ],
  [
    'is renamed, in a message too',
    GO,
    [
      [' Total(', ' Sum('],
      ['"Total(', '"Sum('],
    ],
    false,
  ],
  ['gives a struct', GO, [...STRUCT, ['got != 5', 'got.Sum != 5']], false],
  ['gives a struct, with a new value', GO, [...STRUCT, ['got != 5', 'got.Sum != 6']], true],
  ['gives a pointer', GO, [POINTER, ['got != 5 || sum() != 0', 'got == nil || (*got != 5 || sum() != 0)']], false],
  ['gives a pointer, which is all that is checked', GO, [POINTER, ['got != 5', 'got == nil']], true],
  [
    'loses a result',
    PAIR,
    [
      ['(int, bool)', 'int'],
      ['got, _ :=', 'got :='],
    ],
    false,
  ],
  ['takes a constant for a word', PAIR, [CONSTANT('UnitNetPrice'), ['"net price"', 'UnitNetPrice']], false],
  ['takes a constant for another word', PAIR, [CONSTANT('UnitGross'), ['"net price"', 'UnitGross']], true],
  ['takes a constant for the opposite', PAIR, [CONSTANT('NotNetPrice'), ['"net price"', 'NotNetPrice']], true],
  [
    'gives a type of its own',
    PAIR,
    [CONSTANT('Net'), ['want int', 'want Cents'], ['(int, bool)', '(Cents, bool)']],
    false,
  ],
  ['is in a module that moves', PAIR, [['old.test/m', 'new.test/m']], false],
  ['becomes a method', GO, [['got := Total([]int{2, 3})', 'got := New([]int{2, 3}).Total()']], false],
  ['needs a fake with one more method', GO, [...CONTEXT, ['func sum', 'func (fake) Tax() {}\n\nfunc sum']], false],
  [
    'takes a keyword',
    PYTHON,
    [
      [', tax)', ', *, rate)'],
      [', 0)', ', rate=0)'],
    ],
    false,
  ],
  [
    'is renamed, in a mock too',
    PYTHON,
    [
      ['total(p', 'add(p'],
      ['.total', '.add'],
      [' total([', ' add(['],
    ],
    false,
  ],
  [
    'is built with one more argument',
    JAVA,
    [
      ['int tax', 'int tax, Clock clock'],
      ['(20)', '(20, CLOCK)'],
    ],
    false,
  ],
])('an old test that does not load, as its function %s', async (_, project, edits, isNamed) => {
  const { notCompared, sharedNotCompared } = suiteChange(await runsOf(project, edits));
  expect([...notCompared, ...sharedNotCompared]).toEqual(isNamed ? [project.id] : []);
});

test('an import of another Go module is named, unless go.mod moves there too', async () => {
  const { sharedNotCompared } = suiteChange(await runsOf(PAIR, [['old.test/m/', 'new.test/m/']]));
  expect(sharedNotCompared).toEqual([expect.stringContaining('import')]);
});

describe('an old test whose function moves to another module', () => {
  const CODE = 'LIMIT = 3\ndef _label(n):\n    return str(n)\n';
  const project = {
    id: 'test_cart::test_label',
    files: {
      'cart.py': `# cart\n${CODE}`,
      'labels.py': '# labels\n',
      'test_cart.py': 'def test_label():\n    assert cart._label(9) == f"over\\n{cart.LIMIT} items"\n',
    },
  };
  const MOVE = [
    [CODE, ''],
    ['# labels\n', CODE],
    ['_label(n', 'label(n'],
  ];

  test.each([
    ['follows it there', 'labels.label(9) == f"over\\n{labels.LIMIT} items"', 'new-name'],
    ['expects another text', 'labels.label(9) == f"under\\n{labels.LIMIT} items"', 'behaviour'],
    ['turns to a stand-in', 'fake.label(9) == f"over\\n{labels.LIMIT} items"', 'behaviour'],
  ])('and %s', async (_, check, shows) => {
    const runs = await runsOf(project, [...MOVE, [/cart\._label.*/g, check]], 'fails');
    expect(explainFailures(suiteChange(runs), runs.changes, lazyTestCode(runs))).toMatchObject([{ shows }]);
  });
});

test.each([
  ['moves along with the code', 6640, 'behaviour'],
  ['is opened wide', 9000, 'weakening'],
])('a budget that %s', async (_, limit, shows) => {
  const files = { 'a.test.js': "test('size', () => { expect(bytes()).toBeLessThanOrEqual(6580); });" };
  const runs = await runsOf({ files, id: 'size' }, [['6580', limit]], 'fails');
  const onOldCode = results({ passed: ['size'] });
  expect(explainFailures(suiteChange(runs), runs.changes, lazyTestCode(runs), onOldCode)).toMatchObject([{ shows }]);
});

test('a budget that moves is news even if its old number stays in the test', async () => {
  const files = { 'a.test.js': "test('size', () => { expect(bytes()).toBeLessThan(6580); });" };
  const runs = await runsOf({ files, id: 'size' }, [['6580);', '6640); note(6580);']], 'fails');
  const onOldCode = results({ passed: ['size'] });
  expect(explainFailures(suiteChange(runs), runs.changes, lazyTestCode(runs), onOldCode)).toMatchObject([
    { shows: 'behaviour' },
  ]);
});

test("a helper that gives a class's new field a value shows no new behaviour", async () => {
  const files = {
    'cart.py': 'class Options:\n    tax: int\n',
    'test_cart.py':
      'def options():\n    return Options(**{"tax": 0})\n\ndef test_tax():\n    assert options().tax == 0\n',
  };
  const edits = [
    ['tax: int', 'tax: int\n    rounds: bool'],
    ['"tax": 0', '"tax": 0, "rounds": True'],
  ];
  const runs = await runsOf({ files, id: 'test_cart::test_tax' }, edits, 'fails');
  expect(explainFailures(suiteChange(runs), runs.changes, lazyTestCode(runs))).toMatchObject([{ shows: 'new-name' }]);
});

test('an old test that does not load, as its package is renamed', async () => {
  const text =
    '"""Tests of old-shop."""\nfrom old_shop.cart import total\n\ndef test_total():\n    patch("old_shop.cart.TAX")\n    assert total() == version("old-shop")\n';
  const [before, after, code] = [text, text.replaceAll('old', 'new'), 'TAX = 0\n'].map((each) => Buffer.from(each));
  const runs = await runsOf(PYTHON, []);
  runs.changes.testSide = [{ path: 'test_cart.py' }];
  runs.changes.files = await parseFiles([
    { path: 'test_cart.py', before, after, isTest: true },
    { path: 'new_shop/cart.py', oldPath: 'old_shop/cart.py', before: code, after: code },
  ]);
  expect(suiteChange(runs)).toMatchObject({ notCompared: [], sharedNotCompared: [] });
});

test('a removed test whose old version has two failed rows is reported once', () => {
  const [base, head, oldTests] = [{ passed: ['a', 'b'] }, { passed: ['a'] }, { passed: ['a'], failed: ['b', 'b'] }].map(
    results,
  );
  expect(suiteChange({ base, head, oldTests })).toMatchObject({ removed: ['b'], expectationChanged: [] });
});

test.each([
  ['TestElsewhere', []],
  ['TestMain', ['a_test.go: func TestMain(t *testing.T)']],
])(
  "where Go's old tests do not compile, an edit to a %s that has no result is shared code: %j",
  async (name, shared) => {
    const func = (title, n) => `func ${title}(t *testing.T) {\n if f(${n}) != 7 { t.Fatal("wrong") }\n}\n`;
    const files = { 'a_test.go': `package a\n${func('TestSum', 1)}${func(name, 2)}` };
    const runs = await runsOf({ id: 'a::TestSum', files }, [['f(2) != 7', 'f(2) != 8']], 'does not run');
    expect(suiteChange(runs).sharedNotCompared).toEqual(shared);
  },
);

test.each([
  ['its own file', 'adds', [['), 5)', '), 6)']], 'repairedByEdit'],
  ['a helper elsewhere', 'races', [['(20)', '(21)']], 'repairedByEdit'],
  ['a snapshot', 'races', [['five', 'six']], 'repairedByEdit'],
  ['a new hook elsewhere', 'races', [['const open', 'beforeEach(reset);\nconst open']], 'repairedByEdit'],
  ['only a test of another file', 'races', [['), 5)', '), 6)']], 'flaky'],
])('a test that passes only in the main run, where the PR edits %s', async (_, id, edits, list) => {
  const { changes } = await runsOf(JS, edits);
  const red = results({ failed: [id], passed: ['adds', 'races'].filter((each) => each !== id) });
  const change = suiteChange({ changes, base: red, oldTests: red, head: results({ passed: ['adds', 'races'] }) });
  expect(change).toMatchObject({ repairedByEdit: [], flaky: [], [list]: [id] });
});
