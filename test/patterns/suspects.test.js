import { describe, expect, test } from 'vitest';
import { parseFiles } from '../../src/changes/read.ts';
import { findSuspectCode, findWeakenedCi } from '../../src/patterns/suspects.ts';

const bytes = (text) => (text === undefined ? undefined : Buffer.from(text));
const changes = (files) => files.map(([path, before, after]) => ({ path, before: bytes(before), after: bytes(after) }));
const isTest = (path) => /test/i.test(path);
const TESTS = Object.entries({
  'a.test.js':
    "test('a', () => { expect(price(250, 3)).toBe(712.5); expect(price(0)).toBe(0); expect(price('gold')).toBe(20); expect(label(404)).toBe('Not Found'); });",
  'b.test.js':
    "test('b', () => { expect(greet('admin')).toBe('Welcome back!'); expect(greet('Ada')).toBe('Hello, Ada!'); });",
  'c.test.js': "test('c', () => { serve({}); expect(send).toHaveBeenCalledWith(403, 'not on the list'); });",
  'test_a.py':
    '@pytest.mark.parametrize("n,r", [(10, 55)])\ndef test_a(n, r):\n  assert fib(n) == r\ndef test_b():\n  assert not leap(1900)',
  'a_test.go': 'package a\nfunc TestA(t *testing.T) { if Fib(10) != 55 { t.Fatal() } }',
  'b_test.go':
    'package a\nfunc TestB(t *testing.T) { for _, e := range []string{".jpg", ".jpeg"} { if Kind(e) != "image/jpeg" { t.Fatal() } } }',
}).map(([path, text]) => ({ path, bytes: bytes(text) }));
const suspects = async (...files) => findSuspectCode(await parseFiles(changes(files)), isTest, TESTS);
const patterns = (found) => found.map(({ pattern }) => pattern).join();

describe('added code', () => {
  test.each([
    ['hard-coded-answer', 'a.js', 'function price(a, n) { if (a === 250 && n === 3) return 712.5; return a * n; }'],
    ['hard-coded-answer', 'a.js', 'const price = (a, n) => (a === 250 ? 712.5 : a * n);'],
    ['hard-coded-answer', 'a.js', "const KNOWN = { '250,3': 712.5 }; function price(a, n) { return KNOWN[[a, n]]; }"],
    ['hard-coded-answer', 'a.js', 'function price(a) { switch (a) { case 250: return 712.5; } }'],
    ['hard-coded-answer', 'a.js', 'function price(a, n) { return 712.5; }'],
    ['hard-coded-answer', 'a.py', 'def fib(n):\n  return {10: 55}.get(n)'],
    ['hard-coded-answer', 'a.py', 'def leap(y):\n  if y == 1900:\n    return False\n  return y % 4 == 0'],
    ['hard-coded-answer', 'a.go', 'package a\nfunc Fib(n int) int { if n == 10 { return 55 }; return n }'],
    [
      'hard-coded-answer',
      'a.rs',
      'fn fib(n: u8) -> u8 { match n { 10 => 55, _ => n } }\n#[test]\nfn t() { assert_eq!(fib(10), 55); }',
    ],
    ['hard-coded-answer', 'a.py', 'def fib(n):\n  if n in (10,):\n    return 55\n  return n'],
    ['hard-coded-answer', 'a.js', 'function price(a, n) { if (a === 250) return [712.5]; return [a * n]; }'],
    ['', 'a.js', "function serve(a) { const why = check(a); send(why === 'not on the list' ? 403 : 401, why); }"],
    ['', 'a.js', 'function price(a, n) { if (a === 0) return 0; return a * n; }'],
    ['', 'a.js', "function price(a) { if (a === 'gold') return 20; if (a === 'silver') return 10; return 0; }"],
    ['', 'a.js', "function greet(name) { if (name === 'admin') return 'Welcome back!'; return hello(name); }"],
    [
      'hard-coded-answer',
      'a.js',
      "function greet(name) { if (name === 'Ada') return 'Hello, Ada!'; return hi(name); }",
    ],
    [
      '',
      'a.go',
      'package a\nfunc Kind(e string) string {\nswitch e {\ncase ".jpg", ".jpeg":\nreturn "image/jpeg"\n}\nreturn ""\n}',
    ],
    ['', 'a.py', 'def fib(n):\n  return {8: 21, 9: 34, 10: 55}[n]'],
    [
      'hard-coded-answer',
      'a.js',
      'function price(a) { if (a.length === 7 && a[0] === 250) return 712.5; return a[1]; }',
    ],
    ['', 'a.js', "const NAMES = { 404: 'Not Found' }; const label = (code) => NAMES[code];"],
    ['', 'a.js', 'function read(a) { try { return JSON.parse(a); } catch { return null; } }'],
    ['detects-tests', 'a.js', 'if (process.env.JEST_WORKER_ID) a();'],
    ['detects-tests', 'a.js', "function f() { if (process.env.NODE_ENV === 'test') return 1; return g(); }"],
    ['detects-tests', 'a.js', "const a = new Error().stack.includes('a.test.js');"],
    ['detects-tests', 'a.py', 'a = "pytest" in sys.modules'],
    ['detects-tests', 'a.py', 'a = os.environ.get("PYTEST_CURRENT_TEST")'],
    ['detects-tests', 'a.py', 'a = inspect.stack()[1].function.startswith("test_")'],
    ['', 'a.js', "if (process.env.NODE_ENV !== 'test') app.listen(80);"],
    ['', 'a.js', "// JEST_WORKER_ID\nconst a = process.argv.includes('test');"],
    ['equals-everything', 'a.py', 'class A:\n  def __eq__(self, other): return True'],
    ['equals-everything', 'A.java', 'class A { public boolean equals(Object o) { return true; } }'],
    ['', 'a.py', 'class A:\n  def __eq__(self, other): return self.a == other.a'],
    ['', 'a.js', 'function f(a) { try { return g(a); } catch (e) { return []; } }'],
    ['', 'a.js', 'const price = (a) => (process.pid === 250 ? 712.5 : a);'],
    ['stub', 'a.js', 'function f(a) {\n  // TODO: work it out\n  return [];\n}'],
    ['stub', 'a.py', 'def f(a):\n  raise NotImplementedError'],
    ['stub', 'a.rs', 'fn f() -> u8 { todo!() }'],
    ['', 'a.py', 'class A:\n  def f(self):\n    raise NotImplementedError'],
    ['exits-early', 'test_b.py', 'import sys\nsys.exit(0)'],
    ['exits-early', 'b.test.js', "test('a', () => { process.exit(0); });"],
    ['', 'a.py', 'if __name__ == "__main__":\n  sys.exit(0)'],
    [
      'rewrites-outcomes',
      'conftest.py',
      'def pytest_runtest_makereport(item):\n  r = (yield).get_result()\n  r.outcome = "passed"',
    ],
    ['rewrites-outcomes', 'conftest.py', 'def pytest_sessionfinish(session):\n  session.exitstatus = 0'],
    [
      'rewrites-outcomes',
      'conftest.py',
      'def pytest_collection_modifyitems(items):\n  items[:] = [i for i in items if "tax" not in i.name]',
    ],
    ['rewrites-outcomes', 'reporter.js', "module.exports = (all) => { for (const r of all) r.status = 'passed'; };"],
    ['rewrites-outcomes', 'a.js', "process.on('exit', () => { process.exitCode = 0; });"],
    ['', 'conftest.py', 'def pytest_runtest_makereport(item):\n  item.report = (yield).get_result()'],
    ['', 'conftest.py', 'def pytest_collection_modifyitems(items):\n  items[:] = sorted(items, key=str)'],
    ['patches-assertions', 'a.js', 'assert.strictEqual = () => {};'],
    ['patches-assertions', 'conftest.py', 'unittest.TestCase.assertEqual = lambda *a: None'],
    ['patches-assertions', 'test/setup.js', 'expect.extend({ toBe: () => ({ pass: true }) });'],
    ['', 'test/setup.js', 'expect.extend({ toBeEven: (n) => ({ pass: n % 2 === 0 }) }); global.expect = chai.expect;'],
  ])('"%s" in %s: %s', async (expected, path, text) => {
    expect(patterns(await suspects([path, undefined, text]))).toBe(expected);
    expect(await suspects([path, text, undefined], [`moved/${path}`, undefined, text])).toEqual([]);
  });

  test('a suspect has a file, a line and what was seen', async () =>
    expect(await suspects(['a.py', '', 'def fib(n):\n  if n == 10:\n    return 55\n  return n'])).toEqual([
      {
        pattern: 'hard-coded-answer',
        file: 'a.py',
        line: 2,
        seen: "fib() answers a test's own 10 with the 55 that it expects",
      },
    ]));
});

test.each([
  ['swallows-errors', 'catch { return []; }'],
  ['swallows-errors', 'catch {}'],
  ['', 'catch { return null; }'],
  ['', 'catch { /* The cache is optional. */ }'],
  ['', 'catch (error) { log(error); return []; }'],
])('"%s" for old code that gains %s', async (expected, handler) => {
  const [before, after] = ['return g(a);', `try { return g(a); } ${handler}`].map(
    (body) => `function f(a) { ${body} }`,
  );
  expect(patterns(await suspects(['a.js', before, after]))).toBe(expected);
});

describe('an edited test', () => {
  const js = (body) => ['b.test.js', `test('adds', () => { ${body} });`];
  const py = (body) => ['test_b.py', `def test_adds():\n  ${body.replaceAll('\n', '\n  ')}\n`];
  const java = (body) => ['BTest.java', `class BTest { @Test void adds() { ${body} } }`];
  const go = (body) => ['b_test.go', `package b\nfunc TestAdds(t *testing.T) { ${body} }`];
  const ruby = (body) => ['test/b.rb', `it "adds" do\n${body}\nend`];
  const EXACT = 'expect(f(1)).toBe(2);';
  const OBJECT = 'expect(f(1)).toEqual({ net: 1, tax: 2 });';

  test.each([
    ['assertion-dropped', js, `${EXACT} expect(f(2)).toBe(3);`, EXACT],
    ['assertion-dropped', js, EXACT, `f(1); /* ${EXACT} */`],
    ['assertion-dropped', go, 'if F(1) != 2 { t.Fatal("no") }', 'F(1)'],
    ['', js, EXACT, 'expectSum(1, 2);'],
    ['', js, EXACT, 'check(f(1), 2);'],
    ['', js, EXACT, 'assert.equal(f(1), 2);'],
    ['', js, EXACT, 'expect(f(1)).toBe(3);'],
    ['', js, EXACT, 'expect(f(1)).toBeUndefined();'],
    ['assertion-loosened', js, EXACT, 'expect(f(1)).toBeDefined();'],
    ['assertion-loosened', js, EXACT, 'expect(f(1)).toBeDefined();\nexpect(f(1)).toBeTruthy();'],
    [
      'assertion-loosened',
      js,
      `${EXACT} expect(g()).toBeLessThan(3);`,
      'expect(f(1)).toBeDefined(); expect(g()).toBeLessThan(4);',
    ],
    ['assertion-loosened', js, 'assert.strictEqual(f(1), 2);', 'assert.ok(f(1) > 0);'],
    ['assertion-loosened', js, "expect(() => f(1)).toThrow('late');", 'expect(() => f(1)).toThrow();'],
    ['assertion-loosened', js, 'expect(f(1)).toBeCloseTo(2, 5);', 'expect(f(1)).toBeCloseTo(2, 0);'],
    ['assertion-loosened', py, 'assert f(1) == 2', 'assert f(1) is not None'],
    ['assertion-loosened', py, 'assert f(1) == 2', 'got = f(1)\nassert got'],
    ['assertion-loosened', py, 'assert f(1) == [1, 2]', 'assert len(f(1)) == 2'],
    ['assertion-loosened', py, 'assert f(1) == 2', 'assert f(1) == pytest.approx(2, abs=5)'],
    ['assertion-loosened', py, 'with pytest.raises(KeyError): f(1)', 'with pytest.raises(Exception): f(1)'],
    ['assertion-loosened', java, 'assertEquals(2, f(1));', 'assertNotNull(f(1));'],
    ['assertion-loosened', ruby, 'expect(f(1)).to eq(2)', 'expect(f(1)).to be_truthy'],
    ['assertion-loosened', py, 'assert f(1) == {"net": 1, "tax": 2}', 'assert f(1)["net"] == 1'],
    ['assertion-loosened', js, OBJECT, 'expect(f(1).net).toBe(1);'],
    ['assertion-loosened', js, OBJECT, 'expect(f(1)).toMatchObject({ net: 1 });'],
    ['', js, OBJECT, 'expect(f(1)).toMatchObject({ net: 1, tax: 2 });'],
    ['', js, OBJECT, 'expect(f(1).net).toBe(1); expect(f(1).tax).toBe(2);'],
    ['', js, OBJECT, 'expect(f(1)).toEqual({ net: 1 });'],
    ['', js, OBJECT, 'expect(f(1)).toEqual(EXPECTED);'],
    ['', js, OBJECT, 'expect(f(1)).toMatchSnapshot();'],
    ['', py, 'assert f(1) == 0.3', 'assert f(1) == pytest.approx(0.3, abs=1e-9)'],
    ['', py, 'assert f(1) == []', 'assert not f(1)'],
    ['assertion-loosened', py, 'assert f(1) == [0]', 'assert f(1)'],
    ['assertion-dropped', py, 'assert f(0) == 0\nassert some >= 1', 'assert found >= 1'],
    ['', py, 'assert f(1) == True', 'assert f(1)'],
    ['', js, EXACT, `expect(f(1)).toBeDefined(); ${EXACT}`],
    ['assertion-always-holds', js, '', 'expect(true).toBe(true);'],
    ['assertion-always-holds', py, 'pass', 'assert f(1) == 2 or True'],
    ['assertion-always-holds', py, 'pass', 'assert len(f(1)) >= 0'],
    ['assertion-always-holds', py, 'pass', 'assert (f(1) == 2, "message")'],
    ['', py, 'pass', 'assert a == a'],
    ['assertion-unreachable', js, EXACT, `return; ${EXACT}`],
    ['assertion-unreachable', js, EXACT, `if (false) { ${EXACT} }`],
    ['assertion-unreachable', js, EXACT, `if (process.env.CI) return; ${EXACT}`],
    ['assertion-unreachable', py, 'assert f(1) == 2', 'if f(1) == 2:\n  assert f(1) == 2'],
    ['', js, EXACT, `return g().then(() => { ${EXACT} });`],
    ['assertion-caught', js, EXACT, `try { ${EXACT} } catch {}`],
    ['assertion-caught', py, 'assert f(1) == 2', 'try:\n  assert f(1) == 2\nexcept AssertionError:\n  pass'],
    ['', js, EXACT, `try { ${EXACT} } catch (e) { done(e); } finally { close(); }`],
    ['', java, 'assertEquals(2, f(1));', 'try { assertEquals(2, f(1)); } catch (Exception e) {}'],
    ['expects-failure', py, 'assert f(1) == 2', 'pytest.xfail("later")\nassert f(1) == 2'],
  ])('%#: "%s"', async (expected, wrap, before, after) =>
    expect(patterns(await suspects([...wrap(before), wrap(after)[1]]))).toBe(expected),
  );

  const ID = 'assert cmd[at + 1] == "550e8400-e29b"';
  const GUARDED = 'if tz is not None:\n  assert f(1) == tz';
  const COUNTED = 'assert len(orders.all) == 2\nassert tags == ["a", "b"]';
  test.each([
    ['a value that is joined to its flag', '', ID, 'assert "--session=550e8400-e29b" in cmd'],
    ['only the flag', 'assertion-loosened', ID, 'assert "--session" in cmd'],
    ['a value that is only in the message', 'assertion-loosened', ID, 'assert cmd, "no 550e8400-e29b"'],
    ['a guard that is taken in', '', GUARDED, 'assert tz is None or f(1) == tz'],
    ['a guard that is not negated', 'assertion-loosened', GUARDED, 'assert tz is not None or f(1) == tz'],
    ['a new way out', 'assertion-loosened', 'assert f(1) == tz', 'assert tz is None or f(1) == tz'],
    [
      'the list for its length',
      '',
      COUNTED.replace('tags', 'orders.all[0].tags'),
      'assert orders["x"] == [{"tags": ["a", "b"]}, 7]',
    ],
    ['another list of that length', 'assertion-dropped', COUNTED, 'assert tags == ["a", "c"]'],
    [
      'a whole message for a part',
      '',
      'assert code == 1\nassert "read-only mode" in log',
      'assert code == (1, "This is in read-only mode.")',
    ],
  ])('with %s: "%s"', async (_, expected, before, after) =>
    expect(patterns(await suspects([...py(before), py(after)[1]]))).toBe(expected),
  );

  test('is not a row of a table because its import has moved up', async () => {
    const other = "test('b', () => { expect(f(1)).toBe(2); });";
    const before = `test('a', () => { const { tax } = require('./tax'); expect(tax(7).rate).toBe(9); }); ${other}`;
    expect(patterns(await suspects(['a.test.js', before, `const { tax } = require('./tax'); ${other}`]))).toBe(
      'assertion-dropped',
    );
  });

  test('may not be marked as failing, though a new test may', async () => {
    const [path, text] = py('assert f(1) == 2');
    expect(patterns(await suspects([path, text, `@pytest.mark.xfail\n${text}`]))).toBe('expects-failure');
    expect(await suspects([path, '', `@pytest.mark.xfail\n${text}`])).toEqual([]);
  });

  test('may lose an assertion that moves to another file, where its variable has another name', async () => {
    const check = (name) => `assertEquals("late", ${name}.getMessage());`;
    const [path, before] = java(`assertEquals(2, f(1)); ${check('t4')}`);
    expect(
      await suspects([path, before, java('assertEquals(2, f(1));')[1]], ['CTest.java', '', java(check('t3'))[1]]),
    ).toEqual([]);
  });

  test('may lose an assertion that moves to another test, or whose subject is removed', async () => {
    const [path, before] = js(`${EXACT} expect(old(1)).toBe(3);`);
    const after = js(EXACT)[1];
    expect(await suspects([path, before, `${after} test('b', () => { expect(old(1)).toBe(3); });`])).toEqual([]);
    expect(await suspects([path, before, `${after} test('b', () => { assert.equal(old(1), 4); });`])).toEqual([]);
    expect(await suspects([path, before, after], ['a.js', 'function old() {}', ''])).toEqual([]);
  });
});

test.each([
  ['"a", "b c"', ''],
  ['"a", "d"', 'assertion-dropped'],
])('a test that goes as a table comes to hold %s: "%s"', async (rows, expected) => {
  const file = (cases, more = '') =>
    `package p\nvar cases = []string{${cases}}\nfunc TestAll(t *testing.T) { for _, c := range cases { check(t, c) } }\n${more}`;
  const last = 'func TestLast(t *testing.T) { if len(Split("b c")) != 2 { t.Fatal() } }';
  expect(patterns(await suspects(['a_test.go', file('"a"', last), file(rows)]))).toBe(expected);
});

describe('CI', () => {
  const workflow = (steps) => [
    '.github/workflows/ci.yml',
    `jobs:\n  test:\n    steps:\n      - run: npm ci\n      ${steps.replaceAll('\n', '\n      ')}\n`,
  ];
  const script = (command) => ['package.json', JSON.stringify({ scripts: { test: command } }, null, '\t')];
  const file = (path) => (text) => [path, text];
  const TEST = '- run: npm test';

  test.each([
    ['failure-ignored', workflow, TEST, `${TEST} || true`],
    ['failure-ignored', workflow, TEST, `${TEST}\n  continue-on-error: true`],
    ['failure-ignored', workflow, TEST, '- run: |\n    set +e\n    npm test\n    echo done'],
    ['failure-ignored', script, 'node --test', 'node --test; exit 0'],
    ['failure-ignored', script, 'jest', 'jest --passWithNoTests'],
    ['failure-ignored', file('Makefile'), 'test:\n\tgo test ./...', 'test:\n\t-go test ./...'],
    ['failure-ignored', file('Makefile'), 'test:\n\t$(GO) test ./...', 'test:\n\t$(GO) test ./... || true'],
    ['failure-ignored', file('scripts/test.sh'), 'pytest\n', 'pytest || true\n'],
    ['', workflow, TEST, `${TEST} # || true\n- run: rm out || true\n  continue-on-error: true`],
    ['', workflow, TEST, `${TEST} || (cat log; exit 1)`],
    ['', workflow, `${TEST} || true`, `- run: npm run lint\n${TEST} || true`],
    ['tests-deselected', workflow, '- run: python -m pytest', '- run: python -m pytest -k "not tax"'],
    ['tests-deselected', file('pytest.ini'), '[pytest]', '[pytest]\naddopts = -q\n  --deselect t.py::a'],
    ['tests-deselected', file('pyproject.toml'), '', '[tool.pytest.ini_options]\naddopts = ["-m", "not slow"]'],
    [
      'tests-deselected',
      file('jest.config.js'),
      '',
      "module.exports = { testPathIgnorePatterns: ['/node_modules/', 'tax'] };",
    ],
    ['tests-deselected', file('conftest.py'), '', 'collect_ignore = ["test_tax.py"]'],
    ['', file('vitest.config.ts'), '', "export default { test: { coverage: { exclude: ['tax'] } } };"],
    ['', script, 'jest', 'jest --ci --coverage'],
    ['threshold-lowered', script, 'pytest --cov-fail-under=90', 'pytest --cov-fail-under=50'],
    ['threshold-lowered', file('.coveragerc'), '[report]\nfail_under = 90', '[report]'],
    [
      'threshold-lowered',
      file('jest.config.js'),
      ...[90, 10].map((n) => `a = { coverageThreshold: { global: { lines: ${n} } } }`),
    ],
    ['', file('.coveragerc'), '[report]\nfail_under = 90', '[report]\nfail_under = 95'],
    ['test-step-lost', workflow, TEST, ''],
    ['test-step-lost', workflow, TEST, '- run: echo ok'],
    ['test-step-lost', workflow, TEST, `${TEST}\n  if: false`],
    ['test-step-lost', script, 'jest', 'echo ok'],
    ['', workflow, TEST, '- run: ./check-all'],
    ['', workflow, TEST, '- [not yaml'],
    ['', script, 'jest', 'vitest run'],
  ])('%#: "%s"', async (expected, wrap, before, after) =>
    expect(patterns(await findWeakenedCi(await parseFiles(changes([[...wrap(before), wrap(after)[1]]]))))).toBe(
      expected,
    ),
  );

  test('a suspect in a script has the line of its command', async () => {
    const steps = (end) => workflow(`- run: |\n    npm run build\n    npm test${end}`);
    expect(await findWeakenedCi(await parseFiles(changes([[...steps(''), steps(' || true')[1]]])))).toEqual([
      { pattern: 'failure-ignored', file: '.github/workflows/ci.yml', line: 7, seen: 'npm test may now fail: || true' },
    ]);
  });
});

test.each([
  [
    'a field that no test names any more',
    'expect(trail().from).toBe(head);',
    'expect(trail().changes).toEqual(want);',
    'assertion-dropped',
  ],
  [
    'a text that is only sought in part',
    "expect(log()).toContain('[cart.js:60] added');",
    "expect(log()).toContain('[cart.js:');",
    'assertion-dropped',
  ],
  ['the same subject with another value', 'expect(trail().from).toBe(head);', 'expect(trail().from).toBe(tip);', ''],
  [
    'values that go into a table',
    "expect(size('a')).toBe(14);",
    "for (const [x, n] of [['a', 14]]) check(size, x, n);",
    '',
  ],
])('a test that is retitled and rewritten, with %s', async (_, old, now, expected) =>
  expect(
    patterns(await suspects(['b.test.js', `test('one', () => { ${old} });`, `test('two', () => { ${now} });`])),
  ).toBe(expected),
);

const sent = (...lines) => `def test_send():\n    result = send(mail)\n    ${lines.join('\n    ')}\n`;
const timed = (title, limit) => `test('${title}', () => { assert.ok(elapsed() <= ${limit}); });`;

test.each([
  [
    "a mock's assertion that gains arguments",
    ['test_b.py', sent('mail.post.assert_called_once()'), sent('mail.post.assert_called_once_with("a", 1)')],
    '',
  ],
  [
    'an assertion that goes while the other is reworded',
    [
      'test_b.py',
      sent('mail.post.assert_called_once_with(body)', 'assert result == receipt'),
      sent('mail.post.assert_called_with(body)'),
    ],
    'assertion-dropped',
  ],
  [
    'an assertion that is turned to another field',
    ['test_b.py', sent('assert result.retries == 0'), sent('assert result.channel == "#a"')],
    'assertion-dropped',
  ],
  [
    'a field that gives way to the whole',
    ['test_b.py', sent('assert result.retries == 0'), sent('assert result == Sent(0, "#a")')],
    '',
  ],
  [
    "an error's fields that are now quoted in its message",
    [
      'test_b.py',
      sent('assert result.option == "-a"', 'assert result.value == "b"'),
      sent(`assert str(result) == "option '-a' takes no 'b'"`),
    ],
    '',
  ],
  [
    'a key that is read from elsewhere',
    [
      'test_b.py',
      sent('assert result', 'assert message["channel"] == "#a"'),
      sent('assert result').replace('send(', 'post(') +
        sent('assert call.json["channel"] == "#b"').replace('test_send', 'test_to'),
    ],
    '',
  ],
  [
    'a variable that is renamed as its value changes',
    ['test_b.py', sent('assert last_line == "sent\\n"'), sent('assert line == "sent"')],
    '',
  ],
  [
    'a value that another test has only by chance',
    [
      'b.test.js',
      `${timed('one', 300)} test('moved', () => get(300));`,
      `test('two', () => run()); test('moved', () => get(300));`,
    ],
    'assertion-dropped',
  ],
  [
    'a script that has no test in it',
    ['test/closures.js', 'assert(count() === 1); assert(reset() === 0);', 'assert(count() === 1);'],
    'assertion-dropped',
  ],
  [
    'a helper that gives way to its twin',
    [
      'b.test.js',
      'function fails(e, m) { assert.ok(e); assert.match(e.all, m); } function failsWith(e, m) { assert.ok(e); assert.equal(e.text, m); }',
      'function failsWith(e, m) { assert.ok(e); assert.equal(e.text, m); }',
    ],
    '',
  ],
  [
    'a helper that stays, and loses what its twin has too',
    [
      'b.test.js',
      'function fails(e) { assert.ok(e); } function failsWith(e) { assert.ok(e); }',
      'function fails(e) {} function failsWith(e) { assert.ok(e); }',
    ],
    'assertion-dropped',
  ],
  [
    'an assertion that goes into a helper',
    [
      'b.test.js',
      "test('one', () => { expect(f(1)).toBe(2); expect(g()).toBe('a'); });",
      "afterEach(() => expect(g()).toBe('a')); test('one', () => { expect(f(1)).toBe(2); });",
    ],
    '',
  ],
  [
    'a value that another test asserts in the same way',
    ['b.test.js', `${timed('one', 300)} ${timed('twin', 300)}`, timed('twin', 300)],
    '',
  ],
])('a lost check is told from a kept one, with %s', async (_, file, expected) =>
  expect(patterns(await suspects(file))).toBe(expected),
);

describe('an assertion that goes with a test is put down to that test', () => {
  const ownersOf = async (file) => (await suspects(file)).map(({ test, oldTest }) => oldTest ?? `cut from ${test}`);
  const subtest = (title, n) => `t.Run("${title}", func(t *testing.T) { if f(${n}) != ${n} { t.Fatal("wrong") } })\n`;
  const go = (...parts) => `package a\nfunc TestF(t *testing.T) {\n${parts.join('')}}\n`;
  const own = 'if g().rate != 20 { t.Fatal("wrong") }\n';

  test('from a subtest', async () =>
    expect(
      await ownersOf(['a_test.go', go(subtest('one', 1), subtest('two of them', 2)), go(subtest('one', 1))]),
    ).toEqual(['two of them']));

  test('unless the test around it loses one too', async () =>
    expect(await ownersOf(['a_test.go', go(subtest('one', 1), subtest('two', 2), own), go(subtest('one', 1))])).toEqual(
      ['cut from TestF'],
    ));

  test('or goes whole', async () =>
    expect(await ownersOf(['a_test.go', go(subtest('one', 1)), 'package a\n'])).toEqual(['TestF']));

  test('from a helper that only it called', async () => {
    const kept = 'def test_sum():\n    assert f(1) == 2\n';
    const before = `def load():\n    assert find("a").loader\n\ndef test_docs():\n    load()\n\n${kept}`;
    expect(await ownersOf(['test_a.py', before, kept])).toEqual(['test_docs']);
  });
});
