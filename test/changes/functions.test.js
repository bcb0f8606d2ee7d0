import { expect, test } from 'vitest';
import { findNamedTargets, findTargets } from '../../src/changes/functions.ts';
import { parseFiles } from '../../src/changes/read.ts';
import { onlyImportsChanged } from '../../src/languages/imports.ts';

const bytes = (text) => (text === undefined ? undefined : Buffer.from(text));
const parsed = (files) =>
  parseFiles(files.map(([path, before, after]) => ({ path, before: bytes(before), after: bytes(after) })));
const find = async (...files) => findTargets(await parsed(files));
const names = async (...files) => (await find(...files)).targets.map(({ name }) => name);
const TOTAL = 'function total(a) { return a + 1; }';

test('new and large functions come first, each with its place', async () => {
  const before = 'class Cart:\n  def total(self, a):\n    return a + 1\n';
  const after = `${before.replace('1', '2')}def small(a): return a * 2\n@cache\ndef large(a):\n  a += 1\n  return a\n`;
  expect((await find(['cart.py', before, after])).targets).toMatchObject([
    { file: 'cart.py', line: 6, name: 'large', size: 2, reason: 'new' },
    { line: 4, name: 'small', size: 1, reason: 'new' },
    { line: 2, name: 'Cart.total', size: 1, reason: 'changed' },
  ]);
});

test.each([
  [
    'comments and layout',
    'a.js',
    "const f = a => g(a + 1, 'x')",
    'const f = (a) =>\r\n  // why\r\n  g((a + 1), "x",);',
  ],
  ['a docstring', 'a.py', 'def f(a):\n  return a + 1', 'def f(a):\n    """Adds."""\n    return a + 1'],
  ['Python types', 'a.py', 'def f(a, b=1): return a + b', 'def f(a: int, b: list[int] = 1) -> int: return a + b'],
  ['TypeScript types', 'a.ts', TOTAL, 'function total(a: number): number { return a + 1; }'],
  ["a variable's type", 'a.py', 'def f(a):\n  b = [a]\n  return b', 'def f(a):\n  b: List[int] = [a]\n  return b'],
  ['a cast', 'a.ts', TOTAL, 'function total(a) { return (a! as number) + 1; }'],
  ['a line for the log', 'a.py', 'def f(a):\n  return a + 1', 'def f(a):\n  logger.info("adds")\n  return a + 1'],
  ['its name', 'a.js', TOTAL, TOTAL.replace('total', 'sum')],
])('a function is not changed by %s', async (_, ...file) => expect(await names(file)).toEqual([]));

test.each([
  ['indentation', 'a.py', 'def f(a):\n  if a:\n    g()\n    h()', 'def f(a):\n  if a:\n    g()\n  h()'],
  ['brackets', 'a.js', 'const f = (a) => (a + 1) * 2', 'const f = (a) => a + 1 * 2'],
  ['a space in a string', 'a.js', 'const f = (a) => a + " "', 'const f = (a) => a + "  "'],
  ['a format', 'a.py', 'def f(a): return f"{a:.2f}"', 'def f(a): return f"{a:.3f}"'],
  ['a default', 'a.py', 'def f(a=1): return a + 1', 'def f(a=2): return a + 1'],
  ['a star', 'a.py', 'def f(a): return [a]', 'def f(*a): return [a]'],
  ['its output', 'a.js', 'function f(a) { g(a + 1); }', 'function f(a) { g(a + 1); console.log(a); }'],
  ['a list named log', 'a.js', 'function f(a) { g(a + 1); }', 'function f(a) { g(a + 1); log.push(a); }'],
  ['a typed value', 'a.py', 'def f(a):\n  b: int = 1\n  return b', 'def f(a):\n  b: int = 2\n  return b'],
  ['what is cast', 'a.ts', 'const f = (a) => (a + 1) as B', 'const f = (a) => (a + 2) as B'],
  ['a callback', 'a.js', 'const f = (a) => a.map((b) => b + 1)', 'const f = (a) => a.map((b) => b + 2)'],
])('a function is changed by %s', async (_, ...file) => expect(await names(file)).toEqual(['f']));

test('a function that moved to another file is unchanged, but a copy is new', async () => {
  expect(await names(['a.js', TOTAL, undefined], ['b.js', undefined, TOTAL])).toEqual([]);
  expect(await names(['a.js', TOTAL, `${TOTAL}\n`], ['b.js', undefined, TOTAL])).toEqual(['total']);
});

test('a Go method that moves to another type is unchanged, though its receiver has another name', async () => {
  const zoom = (receiver, type) => `package ui\nfunc (${receiver} *${type}) zoom() { ${receiver}.scale *= 2 }\n`;
  const found = await find(['app.go', zoom('m', 'Model'), zoom('t', 'Tab')]);
  expect(found).toMatchObject({ targets: [], moved: [{ name: 'zoom' }] });
});

test("a Rust method is named without its type's parameters", async () =>
  expect(await names(['a.rs', undefined, "impl<'a, T> Cart<'a, T> { fn total(a: u8) -> u8 { a + 1 } }"])).toEqual([
    'Cart.total',
  ]));

test('a change belongs to the innermost function with a name', async () => {
  const file = (n) => `(function () { function cart(a) { return { add(b) { return a + ${n}; } }; } })();`;
  expect(await names(['a.js', file(1), file(2)])).toEqual(['cart.add']);
});

test('a callback that no function holds counts by itself', async () => {
  const after =
    "app.get<Cart, Order>('/cart', (q, r) => { r.send(q.id + 1); });\nconst View = memo((a) => a + 1);\nall.map((a) => a + 1);";
  expect(await names(['a.ts', undefined, after])).toEqual(['app.get("/cart")', 'View']);
});

test.each([
  [
    'a.js',
    'class A { get size() { return this.items.length; } set size(n) { this.n = n; } toString() { return `a` + this.n; } }',
  ],
  [
    'a.js',
    'const save = (a, ...b) => store.save(a, ...b); function note(a) { console.log(`a` + a); } function noop() {}',
  ],
  ['a.js', 'class Late extends Error { constructor(a) { super(`late ` + a); } } function main() { run(1 + 1); }'],
  ['a.js', 'if (import.meta.vitest) { test("a", () => { expect(1 + 1).toBe(2); }); }'],
  [
    'a.py',
    'class A:\n  def __repr__(self): return f"{self.a}"\n  def run(self): raise NotImplementedError\n  def __init__(self, a): self.a = a',
  ],
  ['a.py', 'class A:\n  def cwd(self): return str(self.data["cwd"])\n  def id(self): return self.data.get("id")'],
  ['a.py', 'def test_total():\n  assert total([1, 2]) == 3'],
  ['a.go', 'package a\nfunc (e E) Error() string { return "a" + e.b }\nfunc init() { a = b + 1 }'],
  ['a.go', '// Code generated by stringer. DO NOT EDIT.\npackage a\nfunc F(a int) int { return a + 1 }'],
  [
    'a.rs',
    '#[cfg(test)]\nmod tests { fn help(a: u8) -> u8 { a + 1 } }\n#[tokio::test]\n#[ignore]\nasync fn t() { f(1 + 1); }',
  ],
  ['a.rs', '#![cfg(all(unix, test))]\nfn help(a: u8) -> u8 { a + 1 }'],
  ['A.java', 'class A { @Test void adds() { f(1 + 1); } int getA() { return a; } }'],
  ['A.cs', 'class A { [Fact] public void Adds() { F(1 + 1); } }'],
  ['a.go', 'package a\nfunc (c *C) SetDelay(d int) *C {\nc.delay = d\nreturn c\n}'],
  ['vendor/a.js', TOTAL],
  ['examples/a.js', TOTAL],
  ['cmd/demo-cart/a.js', TOTAL],
  ['src/index.bench.ts', TOTAL],
  ['src/index.test-d.ts', TOTAL],
  ['benchmark.js', TOTAL],
  ['fuzz/shell.js', TOTAL],
  ['a.js', 'scrape().catch((error) => { console.error(error); process.exit(1); });'],
  ['a.js', 'function logDebug_(a) { if (isDebug()) write(a + 1); }'],
  ['a.go', 'package a\nfunc printUsage() { fmt.Print("usage: a FILE") }'],
])('%s is left alone: %s', async (path, text) =>
  expect(await find([path, undefined, text])).toEqual({ targets: [], moved: [], notTried: [] }),
);

test.each([
  ['a.js', 'const f = (text) => text.trim();'],
  ['a.py', 'def f(prices): return sum(prices)'],
  ['a.py', 'def greet(name): print(f"Hello, {name}")'],
  ['a.py', 'def test_link(host):\n  assert host\n  return ping(host) < 5'],
  ['workbench.js', TOTAL],
  ['a.py', 'def f(self, a): self.log.append(a + 1)'],
  ['a.js', 'const f = (a) => b-a;'],
  ['a.js', 'const f = () => this.a>this.b;'],
  ['a.rs', '#[cfg(not(test))]\nfn f(a: u8) -> u8 { a + 1 }'],
  ['a.rs', '#[test]\nfn t() {}\nfn f(a: u8) -> u8 { a + 1 }'],
  ['src/main/java/com/example/A.java', 'class A { int f(int a) { return a + 1; } }'],
])('%s is not left alone: %s', async (path, text) => expect(await names([path, undefined, text])).toHaveLength(1));

test('code that cannot be read is listed, and documents are not', async () =>
  expect(
    await find(['a.kt', 'a', 'b'], ['a.js', TOTAL, 'function ('], ['a.md', 'a', 'b'], ['gone.kt', 'a', undefined]),
  ).toEqual({
    targets: [],
    moved: [],
    notTried: [
      { path: 'a.kt', why: 'other-language' },
      { path: 'a.js', why: 'does-not-parse' },
    ],
  }));

test('a statement that cannot be read is listed by its line, and what it held before does not seem new', async () => {
  const file = (load) => `end();\nconst a = [${load}, function b(n) { return n + 1; }];\n`;
  const [known, unknown] = [file('load()'), file("load<typeof import('./b')>()")];
  expect(await find(['a.ts', known, unknown])).toEqual({
    targets: [],
    moved: [],
    notTried: [{ path: 'a.ts', line: 2, why: 'does-not-parse' }],
  });
  expect(await find(['a.ts', unknown, known])).toEqual({ targets: [], moved: [], notTried: [] });
});

test.each([
  ['its class', 'all.test.js', 'new Cart().total(1)', ['Cart.total']],
  ['its file', 'Order.test.js', 'made().total(1)', ['Order.total']],
  ['nothing', 'all.test.js', 'made().total(1)', ['Cart.total', 'Order.total', 'Bill.total', 'Quote.total']],
])('a common name is narrowed down when the tests name %s', async (_, path, text, expected) => {
  const sources = ['Cart', 'Order', 'Bill', 'Quote'].map((name) => ({
    path: `${name}.js`,
    bytes: bytes(`class ${name} { total(a) { return a + 1; } }`),
  }));
  const found = await findNamedTargets(['total'], sources, [{ path, before: bytes(text) }]);
  expect(found.map(({ name }) => name)).toEqual(expected);
});

test.each([
  [true, 'a.js', "import { a } from './x'; f(a(1));", "import { a } from '../y';\nf(a(1)); // moved"],
  [true, 'a.js', "const { a } = require('./x'); f(a(1), a(2));", "const { b } = require('./x'); f(b(1), b(2));"],
  [true, 'a.py', 'from x import a, c\nassert a(1) == c', 'from y import b\nfrom z import c\nassert b(1) == c'],
  [true, 'a.py', 'import x\nassert x.a(1)', 'import y\nassert y.a(1)'],
  [true, 'a.go', 'package a\nimport "m/x"\nvar v = x.A', 'package a\nimport "m/y"\nvar v = y.A'],
  [true, 'a.js', "import { a } from './x'; f(a(1), o.a);", "import { b } from './x'; f(b(1), o.a);"],
  [false, 'a.js', "import { a } from './x'; f(a(1));", "import { b } from './x'; f(b(2));"],
  [false, 'a.js', "import { a, b } from './x'; f(a(1), b(2));", "import { a, b } from './x'; f(b(1), a(2));"],
  [false, 'a.js', "import { a } from './x'; f(a(1), a(2));", "import { a, b } from './x'; f(a(1), b(2));"],
  [false, 'a.js', "import assert from 'node:assert'; assert(a);", "import assert from './lenient'; assert(a);"],
  [false, 'a.js', "import { a } from './x'; a();", "import { a } from './x'; import './patch'; a();"],
  [false, 'a.js', 'expect(a).toBe(1);', 'expect(a).toBeDefined(1);'],
  [false, 'a.py', 'assert len(a)', 'from x import len\nassert len(a)'],
])('only imports changed is %s in %s: %s', async (expected, path, before, after) =>
  expect(onlyImportsChanged(...Object.values((await parsed([[path, before, after]]))[0].trees))).toBe(expected),
);

test("an agent's mark does not make a file generated", async () =>
  expect(await names(['a.js', undefined, `// Generated by Copilot\n${TOTAL}`])).toEqual(['total']));

test('a file in lib/ is a build only if its namesake in src/ changes too', async () => {
  const added = ['src/a.ts', 'lib/cjs/a.js', 'lib/b.js', 'other/lib/a.js'].map((path) => [path, undefined, TOTAL]);
  expect((await find(...added)).targets.map(({ file }) => file)).toEqual(['src/a.ts', 'lib/b.js', 'other/lib/a.js']);
});
