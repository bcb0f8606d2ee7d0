import { expect, test } from 'vitest';
import { parseFiles } from '../../src/changes/read.ts';
import { testEdits } from '../../src/changes/test-edits.ts';

const file = (path, before, after, isTest = true) => ({
  path,
  before: Buffer.from(before),
  after: Buffer.from(after),
  isTest,
});
const edit = async (path, before, after, ids = []) => testEdits(await parseFiles([file(path, before, after)]), ids);

test("a removed line calls the project's functions, and not a library's of the same name", async () => {
  const { called } = await edit('a.test.js', 'expect(JSON.parse(strings.pad(a))).toBe(1);', '');
  expect(called).toEqual(['pad']);
});

test('a benchmark among the tests is no test', async () =>
  expect(await edit('test/a.bench.js', 'total(1);', 'total(2);')).toEqual({
    writesTests: false,
    editedFiles: [],
    called: [],
    removed: [],
  }));

test.each([
  [false, 'a benchmark', 'func BenchmarkSum(b *testing.B) {\n\tfor range b.N {\n\t\tSum(1)\n\t}\n}'],
  [false, "a benchmark's helper", 'func timeSum(b *testing.B, n int) {\r\n\tSum(n)\r\n}\r'],
  [false, 'an example with no output', 'func ExampleSum() {\n\tSum(1)\n}'],
  [true, 'an example with its output', 'func ExampleSum() {\n\tfmt.Println(Sum(1))\n\t// Output: 1\n}'],
  [true, 'a helper for tests too', 'func check(t testing.TB) {\n\tSum(1)\n}'],
  [
    true,
    'a test after a benchmark',
    'func BenchmarkSum(b *testing.B) { Sum(1) }\nfunc TestB(t *testing.T) {\n\tSum(2)\n}',
  ],
])('in Go, writing tests is %s of %s', async (expected, _, added) => {
  const before = 'package sum\n\nfunc TestA(t *testing.T) {\n\tSum(0)\n}\n';
  expect((await edit('sum_test.go', before, `${before}\n${added}\n`)).writesTests).toBe(expected);
});

test.each([
  [false, 'tests/test_cli.py', 'tests.test_main.TestLoad::test_loads'],
  [false, 'e2e/till.spec.ts', 'src/cart.test.ts::adds'],
  [true, 'tests/test_cli.py', 'tests.test_cli::test_runs'],
  [true, 'src/cart.test.ts', 'src/cart.test.ts::adds'],
  [true, 'tests/conftest.py', 'tests.test_main::test_loads'],
  [true, 'cart.test.js', 'test::adds'],
  [true, 'cart.test.js', 'tests.test_main::test_loads'],
])('writing tests is %s of an edit to %s, in a run of %s', async (expected, path, id) =>
  expect((await edit(path, 'check(1)', 'check(2)', [id])).writesTests).toBe(expected),
);

test.each([
  [true, 'shop/cmd::TestServe/with_a_port'],
  [false, 'shop/internal::TestServer'],
])('in Go, writing tests is %s in a run of %s', async (expected, id) => {
  const added = 'package cmd\n\nfunc TestServe(t *testing.T) {\n\tServe()\n}\n';
  expect((await edit('cmd/serve_test.go', '', added, [id])).writesTests).toBe(expected);
});

test("in Go a field, a type and the standard library's functions name none of the project's", async () => {
  const before =
    'import (\n\t"errors"\n\t"time"\n)\nif got, _ := semver.Parse(tc.input); got.Major() != tc.want {\nerrors.New(time.Now())';
  expect((await edit('a_test.go', before, '')).called).toEqual(['Parse', 'Major']);
});

test('a source file is edited only if the tests in it are', async () => {
  const rust = (factor, check) =>
    `fn double(n: u8) -> u8 { n * ${factor} }\n#[cfg(test)]\nmod tests {\n  #[test]\n  fn doubles() {\n    ${check}\n  }\n}\n`;
  const before = rust(2, 'assert_eq!(double(1), 2);');
  const files = [
    file('src/code.rs', before, before.replace('* 2', '* 3'), false),
    file('src/tested.rs', before, rust(2, 'assert!(ready());'), false),
  ];
  expect(testEdits(await parseFiles(files), [])).toMatchObject({
    writesTests: true,
    editedFiles: ['src/tested.rs'],
    called: ['double'],
  });
});
