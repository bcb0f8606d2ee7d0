import { applyEdits, wholeBreaks } from '../../src/languages/breaks.ts';

// One sample for each language:
// - `code` is a file at `path`. It has awkward functions, which the toolchain tests also compile.
// - `returns` has what the breaks "nothing" and "constant" return in each of them.
// - `test` is a file with the tests `titles`. Its `check` goes in place of CHECK, and a line that the grammar cannot read in place of UNKNOWN.
export const SAMPLE_OF = {
  javascript: {
    path: 'shop.js',
    code: `import { join } from 'node:path'
export function total(items) {
  'use strict'
  return items.reduce((sum, item) => sum + item, 0)
}
export const label = (name) => join('é', name) + '!'
export const load = async (id) => { return [await id] }
export function* count(limit) { for (let i = 0; i < limit; i++) yield i }
class Base {}
export class Cart extends Base {
  constructor(size) {
    super()
    this.size = size * 2
  }
  static isBig = (size) => size > 9
}
`,
    returns: {
      total: ['undefined', '113'],
      label: ['undefined', '"receipt-check"'],
      load: ['undefined', '["receipt-check"]'],
      count: ['undefined', '113'],
      'Cart.constructor': [''],
      'Cart.isBig': ['undefined', 'true'],
    },
    test: "describe('cart', () => {\n  it.each([1])('adds %s', () => {\n    UNKNOWN\n    CHECK\n  });\n});\n",
    titles: ['cart > adds %s'],
    check: 'expect(total([1])).toBe(1);',
    unknown: 'const a = b |> c(%);',
  },
  typescript: {
    path: 'shop.tsx',
    code: `import { rate } from './rate.js';
declare const React: { createElement(...all: unknown[]): object };
declare global { namespace JSX { interface IntrinsicElements { b: object } } }
function logged(_method: unknown, _context: unknown) {}
export function total(items: number[] | undefined): number {
  if (!items) throw new Error('none');
  return items.length * rate;
}
export const View = ({ name }: { name: string }) => <b>{name}</b>;
export function later(id: number): Promise<string> { return Promise.resolve(String(id + 1)); }
export function isText(value: unknown): value is string { return typeof value === 'string'; }
export function* count(limit: number) { for (let i = 0; i < limit; i++) yield i; }
export class Cart {
  private items: number[];
  constructor(size: number) { this.items = [size]; }
  @logged
  add(item: number) { this.items.push(item * 2); }
  async first() { return this.items[0]; }
}
export class Quiet extends Cart { override add(item: number): void { super.add(item + 1); } }
`,
    returns: {
      total: ['undefined', '113'],
      View: ['undefined', '113'],
      later: ['Promise.resolve(undefined)', 'Promise.resolve("receipt-check")'],
      isText: ['undefined', 'true'],
      count: ['undefined', '113'],
      'Cart.constructor': [],
      'Cart.add': [''],
      'Cart.first': ['undefined', '113'],
      'Quiet.add': ['undefined'],
    },
    test: "describe('cart', () => {\n  test('adds ' + n, async () => {\n    UNKNOWN\n    CHECK\n  });\n});\n",
    titles: [`cart > adds \${n}`],
    check: 'expect(total([1])).toBe(1);',
    unknown: "const b = await importOriginal<typeof import('./b')>();",
  },
  python: {
    path: 'shop.py',
    code: `from __future__ import annotations
import functools

@functools.cache
def total(a, b) -> int:
    """Adds."""
    for _ in range(b):
        a += 1
    return a

def label(name): return f"é{name}"

double = lambda n: n * 2

def count(limit):
\tyield from range(limit)

async def stream(limit):
    yield limit + 1

class Cart:
    def __init__(self, size):
        self.size = size * 2
`,
    returns: {
      total: ['None', '113'],
      label: ['None', '"receipt-check"'],
      double: ['None', '113'],
      count: ['', '113'],
      stream: ['', '113'],
      'Cart.__init__': ['None'],
    },
    test: 'class TestCart:\n    def test_adds(self):\n        UNKNOWN\n        CHECK\n        pass\n',
    titles: ['TestCart > test_adds'],
    check: 'assert total([1]) == 1',
    unknown: 'class A[T = int]: pass',
  },
  go: {
    path: 'shop.go',
    code: `package shop

import (
	"errors"
	"net/url"
	"strings"
)

type Cart struct{ size int }

func Total(a, b int) (sum, count int, err error) {
	if a < 0 {
		return 0, 0, errors.New("negative")
	}
	return a + b, 2, nil
}
func (c *Cart) Grow(by int) { c.size += by }
func Swap(old, new string) Cart { return Cart{len(strings.Replace("é", old, new, 1))} }
func First[T any](all []T) T { return all[0] }
func Make(size int) (*Cart, []string, map[string]int) { return &Cart{size}, nil, nil }
func Copy(from url.URL, url string) url.URL { from.Path = url; return from }

var Double = func(n int) int { return n * 2 }
`,
    returns: {
      Total: ['0, 0, nil', '113, 113, nil'],
      'Cart.Grow': [''],
      Swap: ['*new(Cart)'],
      First: ['*new(T)'],
      Make: ['nil, nil, nil', 'new(Cart), make([]string, 1), map[string]int{}'],
      Copy: [],
      Double: ['0', '113'],
    },
    test: 'package shop\nfunc TestCart(t *testing.T) {\n\tt.Run("adds", func(t *testing.T) {\n\t\tUNKNOWN\n\t\tCHECK\n\t})\n}\n',
    titles: ['TestCart', 'TestCart > adds'],
    check: 'assert.Equal(t, 1, Total(1))',
    unknown: 'a := new(42)',
  },
  rust: {
    path: 'shop.rs',
    code: `#![deny(warnings)]
use std::collections::HashMap;

#[derive(Default)]
pub struct Cart { pub size: u8 }
pub struct Id(pub u8);

pub fn total(a: i8, b: i8) -> i8 {
    #![allow(clippy::all)]
    let mut sum = a;
    sum += b;
    sum
}
pub fn label(name: &str) -> Result<Option<String>, Id> { Ok(Some(format!("é{name}"))) }
pub fn index(key: u8) -> (HashMap<u8, u8>, Vec<f32>) { (HashMap::from([(key, 1)]), vec![]) }
pub async fn is_big(size: u8) -> bool { size > 9 }
pub fn id(n: u8) -> Id { Id(n + 1) }
pub const fn twice(n: usize) -> usize { n * 2 }
impl Cart {
    pub fn new(size: u8) -> Self { Cart { size: size * 2 } }
    pub fn grow(&mut self, by: u8) { self.size += by }
}
`,
    returns: {
      total: ['0', '113'],
      label: ['Ok(None)', 'Ok(Some("receipt-check".into()))'],
      index: ['(Default::default(), Default::default(),)', '(Default::default(), [113.0].into(),)'],
      is_big: ['false', 'true'],
      id: [],
      twice: [],
      'Cart.new': ['Default::default()'],
      'Cart.grow': [''],
    },
    test: 'mod cart {\n    #[test]\n    fn adds() {\n        UNKNOWN\n        CHECK\n    }\n}\n',
    titles: ['cart > adds'],
    check: 'assert_eq!(total(1), 1);',
    unknown: 'let a = become b;',
  },
  java: {
    path: 'Shop.java',
    code: `import java.util.List;

class Shop {
  private final int size;
  Shop(int size) { this.size = size * 2; }
  static int total(int a, int b) { return a + b; }
  @Deprecated
  List<String> labels(String name) { return List.of(name + size); }
  <T> T first(List<T> all) { return all.get(0); }
  Long big(int n) { return n * 2L; }
  static class Cart {
    int count;
    Cart() { this(1); count++; }
    Cart(int by) { count = by * 2; }
    void grow(int by) { count += by; }
  }
}
`,
    returns: {
      Shop: [],
      'Shop.total': ['0', '113'],
      'Shop.labels': ['null', 'new java.util.ArrayList<>()'],
      'Shop.first': ['null'],
      'Shop.big': ['null', '113L'],
      Cart: [''],
      'Cart.grow': [''],
    },
    test: 'class CartTest {\n  @Test void adds() {\n    UNKNOWN\n    CHECK\n  }\n}\n',
    titles: ['CartTest > adds'],
    check: 'assertEquals(1, total(1));',
    unknown: 'switch (a) { case B _, C _ -> d(); }',
  },
  csharp: {
    path: 'Shop.cs',
    code: `using System.Collections.Generic;
using System.Threading.Tasks;
public class Shop {
  int size;
  public Shop(int n) { size = n * 2; }
  public int Total(int a, int b) => a + b;
  public void Grow(int by) => size += by;
  public async Task<string> Load(int id) { await Task.Delay(id); return "é" + id; }
  public Task<bool> IsBig(int n) { return Task.FromResult(n > 9); }
  public IEnumerable<int> Count(int n) { yield return n + 1; }
  public bool Read(out int n) { n = size; return n > 0; }
}
`,
    returns: {
      Shop: [],
      'Shop.Total': ['0', '113'],
      'Shop.Grow': [''],
      'Shop.Load': ['""', '"receipt-check"'],
      'Shop.IsBig': ['false', 'true'].map((value) => `System.Threading.Tasks.Task.FromResult<bool>(${value})`),
      'Shop.Count': [''],
      'Shop.Read': [],
    },
    test: 'class CartTest {\n  [Fact] void Adds() {\n    UNKNOWN\n    CHECK\n    a?.b = [];\n  }\n}\n',
    titles: ['CartTest > Adds'],
    check: 'Assert.Equal(1, Total(1));',
    unknown: 'void F<T>() where T : allows ref struct {}',
  },
  ruby: {
    path: 'shop.rb',
    code: `class Shop
  def total(a, b)
    a + b
  rescue TypeError
    0
  end

  def self.big?(size) = size > 9
end
`,
    returns: { 'Shop.total': ['nil', '113'], 'Shop.big?': ['nil', 'true'] },
    test: "describe Cart do\n  it 'adds' do\n    UNKNOWN\n    CHECK\n    done\n  end\nend\n",
    titles: ['Cart > adds'],
    check: 'expect(total(1)).to eq(1)',
    unknown: 'a = f(1 2)',
  },
  php: {
    path: 'shop.php',
    code: `<?php
declare(strict_types=1);
class Shop {
  public function total(int $a, int $b): int { return $a + $b; }
  public function grow(int $by): void { $this->size += $by; }
  public function copy(int $n): Shop { return new Shop($n); }
  public function count($n) { yield $n + 1; }
}
$double = fn($n) => $n * 2;
`,
    returns: {
      'Shop.total': ['0', '113'],
      'Shop.grow': [''],
      'Shop.copy': [],
      'Shop.count': [''],
      double: ['null', '113'],
    },
    test: '<?php class CartTest {\n  function testAdds() {\n    UNKNOWN\n    CHECK\n  }\n}\n',
    titles: ['CartTest > testAdds'],
    check: '$this->assertSame(1, total(1));',
    unknown: '$a = f(1 2);',
  },
  cpp: {
    path: 'shop.cpp',
    code: `#include <string>
#include <vector>
struct Cart {
  int size;
  Cart(int n) : size(n) { size *= 2; }
  int &at(int n) { size += n; return size; }
  void grow(int by);
};
void Cart::grow(int by) { size += by; }
unsigned long total(int a, int b) { int sum = a + b; return sum; }
const char *skip(const char *text) { return text + 1; }
auto label(const std::string &name) -> std::string { return name + "!"; }
std::vector<int> pair(int n) { return {n, n}; }
constexpr int twice(int n) { return n * 2; }
`,
    returns: {
      Cart: [''],
      'Cart.at': [],
      'Cart.grow': [''],
      total: ['0', '113'],
      skip: ['0'],
      label: ['""', '"receipt-check"'],
      pair: ['{}'],
      twice: [],
    },
    test: 'TEST(Cart, Adds) {\n  UNKNOWN\n  CHECK\n}\n',
    titles: ['Cart > Adds'],
    check: 'EXPECT_EQ(total(1), 1);',
    unknown: 'auto a = delete(@);',
  },
};

export const SAMPLES = Object.fromEntries(Object.values(SAMPLE_OF).map(({ path, code }) => [path, code]));

/** The file with these of its functions broken for good. One with no constant returns nothing. */
export function applyBreak(bytes, targets, kind) {
  const spelled = ({ fn }) => (wholeBreaks(fn).find((each) => each.kind === kind) ?? wholeBreaks(fn)[0])?.spell() ?? [];
  return applyEdits(bytes, targets.flatMap(spelled));
}
