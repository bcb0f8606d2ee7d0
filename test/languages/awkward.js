// Source that is hard to instrument, with its tests. probed.js says what each has to print.

export const PYTHON = {
  sources: {
    'shop.py': `#!/usr/bin/env python3
"""A shop."""
from __future__ import annotations
import asyncio
calls = 0

def price(n: int) -> int:
    total = n
    if n > 10:
        total += 5
    return total

def tight(a, b): return(a)if(b)else-1

def branches(n):
    """Documented."""
    global calls
    calls += 1; n += 1
    if n > 5: n = 0; calls = 7
    elif (m := n * 2) > 2 and not m in (6,):
        # a comment first
        n = m
    else: pass
    for i in range(2):
        continue
    else:
        n = (n +
             1)
    try: 1 / 0
    except ZeroDivisionError: n += 1
    finally: n *= 2
    match n:
        case 4 | 6 if n > 0: return "small"
        case _:
            @staticmethod
            def inner():
                nonlocal n
                n = -n
            inner()
    return [x if x else None for x in (0, n)]

class Cart:
\tdef __init__(self): self.__size = 1
\tasync def sizes(self):
\t\tif await asyncio.sleep(0, True) \\
\t\t\t\tand self.__size > 0:
\t\t\tyield self.__size
\tasync def all(self):
\t\treturn [n async for n in self.sizes()]

double = lambda n: n * 2 if n else 0

def others():
    return [tight(1, 0), branches(0), branches(1), branches(9), calls, branches.__doc__, __doc__, asyncio.run(Cart().all()), double(2)]`,
  },
  files: {
    'test_shop.py': `import unittest
from shop import others, price
class Shop(unittest.TestCase):
    def test_prices(self): print("prices", price(1), price(20))
    def test_others(self): print("others", others())
    def test_then_a_hot_loop(self):
        for n in range(9000): price(n)
`,
  },
  run: 'python3 -B -W error -m unittest',
  nothing: 'None',
  reaching: ['', '/test_shop.py Shop::test_prices', '/test_shop.py Shop::test_then_a_hot_loop'],
};

export const GO = {
  sources: {
    'shop.go': `// Package shop sells.
package shop // import "example.com/shop.v2"

import "sort"

func Price(n int) int {
	total := n
	if n > 10 {
		total += 5
	}
	return total
}

type flag bool
type byValue []int

var os, runtime = early(), "names of our own"

func early() []int { all := byValue{2, 1}; sort.Sort(all); return all }
func (b byValue) Len() int { return len(b) }
func (b byValue) Less(i, j int) bool { return b[i] < b[j] }
func (b byValue) Swap(i, j int) { b[i], b[j] = b[j], b[i] }

func both(isA, isB flag) flag { return isA && !isB }

func branches(v interface{}, c chan int) (n int) {
	const small = 1 < 2 && 2 < 3
	defer func() {
		if r := recover(); r != nil && small { n++ }
	}()
	switch x := v.(type) {
	case nil: // nothing
	case int:
		n = x
	default:
	}
	switch {
	case n > 1:
		n--
		fallthrough
	case n > 5:
		goto end
	}
	select {
	case n = <-c:
	default:
	}
	for i := 0; i < 2; i++ { if (struct{ a int }{i}) == (struct{ a int }{1}) { continue } else if i > 5 { break } else { _ = i } }
end:
	panic("always")
}

func Others() []interface{} { return []interface{}{os, runtime, both(true, false), branches(3, nil), branches(nil, nil), system()} }`,
    'system.go': '//go:build !plan9\n// +build !plan9\n\npackage shop\n\nfunc system() string { return "other" }\n',
    'system_plan9.go': 'package shop\n\nfunc system() string { return "plan9" }\n',
    'generate.go': '//go:build ignore\n// +build ignore\n\npackage main\n\nfunc main() { println() }\n',
    'cmd/main.go': 'package main\n\nimport "os"\n\nfunc main() { if len(os.Args) > 1 { os.Exit(1) } }\n',
  },
  files: {
    'go.mod': 'module example.com/shop.v2\n\ngo 1.12\n',
    'shop_test.go': `package shop_test
import ("fmt"; "os"; "testing"; shop "example.com/shop.v2")
func TestMain(m *testing.M) { os.Chdir("cmd"); os.Exit(m.Run()) }
func TestPrices(t *testing.T) {
	t.Run("both", func(t *testing.T) { t.Parallel(); fmt.Println("prices", shop.Price(1), shop.Price(20)) })
}
func TestOthers(t *testing.T) { fmt.Println("others", shop.Others()) }
func work(done chan int) { done <- shop.Price(1) }
func TestElsewhere(t *testing.T) { done := make(chan int); go work(done); <-done }
func ExamplePrice() {
	for i := 0; i < 9000; i++ { shop.Price(1) }
	// Output:
}
`,
  },
  build: 'go vet -trimpath ./... && go test -trimpath -c -o shop.test',
  run: './shop.test',
  nothing: '0',
  reaching: ['/', '/shop_test.go ExamplePrice', '/shop_test.go TestPrices'],
};

const RUST_LIBRARY = `//! A shop.
#![no_std]
#![forbid(unsafe_code)]
#![deny(warnings, missing_docs, rust_2018_idioms, unreachable_pub, unused_qualifications, unused_results)]
mod parts;

/// The price.
pub fn price(n: i32) -> i32 {
    let mut total = n;
    if n > 10 {
        total += 5;
    }
    total
}

const fn limit(n: usize) -> usize { if n > 1 { n } else { 1 } }

struct Token(i32);
struct Pair { left: Token, count: i32 }
fn spend(token: Token) -> i32 { token.0 }

impl Pair {
    fn refill(&mut self) { self.left = Token(4); self.count += 1 }
    fn swap(mut self) -> Self { self.count = spend(self.left); self.left = Token(1); self }
}

fn branches(value: Option<i32>) -> i32 {
    #![allow(clippy::all)]
    const SIZE: usize = if limit(2) > 1 { 2 } else { 3 };
    let all = [1; if SIZE > 1 { 2 } else { 1 }];
    let first;
    if let Some(n) = value { first = n; } else { first = 0 }
    let Some(mut n) = value else { return -1 };
    let mut token = Token(1);
    n += spend(token);
    token = Token(2);
    match n {
        0 => n = 1,
        m if m > 5 && first > 0 => return m,
        _ => {
            /// Documented.
            fn inner() -> i32 { 1 }
            #[cfg(not(windows))]
            { n += inner(); }
        }
    }
    'outer: for i in all.iter().map(|i| { i + 1 }) { while n < 9 { if!(i > 1 || n < 0) { continue 'outer } n *= 2 } }
    assert!(if n > 0 { true } else { n < 0 });
    if matches!(n, 1 | 2) { 0 } else if (n > 3) == (first > 3) { 1 } else { n + spend(token) }
}

mod nested {
    pub(crate) mod deeper {
        use super::super::*;
        pub(crate) fn sum() -> i32 { let mut pair = Pair { left: Token(1), count: 0 }; pair.refill(); pair.swap().count }
    }
}

/// The rest.
pub fn others() -> [i32; 5] { [branches(None), branches(Some(1)), branches(Some(9)), nested::deeper::sum(), parts::one()] }
// no newline`;

export const rust = (edition) => ({
  sources: {
    'src/lib.rs': RUST_LIBRARY,
    'src/parts.rs': 'include!("included.rs");\n#[cfg(any())]\nfn never() {}\n',
    'src/included.rs': 'pub(crate) fn one() -> i32 { 1 }\n',
    'src/main.rs': `#![deny(warnings)]\nfn main() { if let Some(n) = std::env::args().nth(1) ${edition < 2024 ? '' : '&& n.len() > 1 '}{ println!("{}", n) } }\n`,
  },
  files: {
    'Cargo.toml': `[package]\nname = "shop"\nversion = "1.0.0"\nedition = "${edition}"\n`,
    'tests/all.rs': `mod cart { #[test] fn costs() { println!("prices {} {}", shop::price(1), shop::price(20)); } }
#[test] fn elsewhere() { for _ in 0..2 { std::thread::spawn(|| shop::price(1)).join().unwrap(); } }
#[test] fn a_rest() { println!("others {:?}", shop::others()); }
`,
  },
  build: 'cargo test --offline --test all --no-run',
  run: 'cargo test --offline --test all -- --show-output',
  nothing: '0',
  reaching: ['/', '/ cart::costs'],
});

const JAVA_8 = `package com.shop;

import java.util.function.IntSupplier;

public class Shop {
  public static int price(int n) {
    int total = n;
    if (n > 10) total += 5;
    return total;
  }

  static final boolean DEBUG = false;
  private final int size;
  private int spare;

  Shop() { this(DEBUG ? 1 : 2); spare = 1; }
  Shop(int size) { super(); if (size > 1) this.size = size; else { this.size = 0; } spare++; }
  class Inner {}
  static class List<T> { List<T> rest() { return new List<>(); } }
  static class Outer extends Inner { Outer(Shop shop) { shop.super(); shop.spare = 3; } }
  interface Sized { default int twice(int n) { return n > 0 ? n * 2 : 0; } static boolean both(int n) { return n > 0 && n < 9; } }
  enum Kind { ONE { @Override int get() { return 1; } }; int get() { return 0; } }

  static int branches(int n) {
    int first, second, third;
    final byte small = DEBUG ? 1 : 2;
    if (n > 0 && (first = n * 2) > 2) n = first;
    if (n > 1) if (n > 5) second = 1; else second = 2; else second = 3;
    n = third = n + 1;
    IntSupplier later = () -> { if (third > 1) { return second; } return small; };
    switch (n) {
      case 0: // shared
      case 1: n++; break;
      case small: { n--; break; }
      default:
    }
    outer: for (int i = 0; i < 2; i++) for (;;) continue outer;
    try { throw new IllegalStateException(); } catch (IllegalStateException error) { n += 1; } finally { n *= 2; }
    return n + later.getAsInt();
  }

  public static String others() {
    Shop shop = new Shop();
    new Outer(shop);
    return branches(0) + " " + branches(4) + shop.size + shop.spare + new Sized() {}.twice(2) + Sized.both(1) + Kind.ONE.get() + Modern.all();
  }
} // no newline`;

const JAVA_17 = `package com.shop;
record Modern(int n) {
  Modern { if (n < 0) n = 0; }
  Modern(String text) { this(text.length()); }
  static int of(Object value) {
    if (!(value instanceof String text) || text.isEmpty()) return -1;
    int n = text.length();
    switch (n) { case 1 -> n++; case 2 -> { n--; } default -> Math.abs(n); }
    if (n > 0) switch (n) { case 1 -> n = 4; default -> of(null); }
    return switch (n) {
      case 0 -> throw new IllegalStateException();
      case 1 -> n = 3;
      case 2 -> switch (text) { case "a" -> (n + 1) * 2; default -> ++n; };
      default -> { yield switch (n) { case 4: case 5: yield 1; default: yield 2; }; }
    };
  }
  static String all() { return of(1) + " " + of("a") + of("ab") + new Modern("abc"); }
}
`;

const JUNIT = '/usr/share/java/junit4.jar:/usr/share/java/hamcrest.jar';

export const java = (release) => ({
  sources: {
    'main/com/shop/Shop.java': JAVA_8,
    'main/com/shop/Modern.java':
      release > 8 ? JAVA_17 : 'package com.shop; class Modern { static int all() { return 8; } }',
  },
  files: {
    ...(release > 8 && { 'main/module-info.java': 'module com.shop {}' }),
    'ShopTest.java': `package com.shop;
import org.junit.*;
public class ShopTest {
  @BeforeClass public static void setUp() { Shop.price(1); }
  @Test public void prices() { Runnable both = () -> System.out.println("prices " + Shop.price(1) + " " + Shop.price(20)); both.run(); }
  @Test public void others() { System.out.println("others " + Shop.others()); }
  @Test public void elsewhere() throws Exception { Thread other = new Thread(() -> Shop.price(1)); other.start(); other.join(); }
}`,
  },
  build: `javac --release ${release} -Xlint:all -Werror -d out $(find main -name '*.java') && javac -cp out:${JUNIT} -d tests ShopTest.java`,
  run: `java -cp out:tests:${JUNIT} org.junit.runner.JUnitCore com.shop.ShopTest`,
  nothing: '0',
  reaching: ['', 'com/shop/ShopTest.java', 'com/shop/ShopTest.java prices'],
});
