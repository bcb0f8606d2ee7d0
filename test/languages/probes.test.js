import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/process.js';
import { expectFaithful, functionsOf, probe } from './probed.js';

const SCRIPT = `#!/usr/bin/env node
'use strict'
const Map = 'a name of our own', Number = 1
export function price(n) {
  let total = n
  if (n > 10) total += 5
  return total
}
function tight(a, b){return!a&&b>1}
function dangling(a, b) {
  let x = 0
  if (a) if (b) x = 1; else x = 2 // no semicolon
  else if (b) x++ // nor here
  x *= 3 // nor here
  outer: for (const i of [1, 2]) for (;;) continue outer
  do x += 1; while (x < 3)
  ;[a, b] = [b, a]
  return x
}
function cases(n) {
  switch (n) {
    case 0: // falls through
    case 1: { n = 5 }
    default: // ends here
  }
  try { null.x } catch { n++ } finally { n *= 2 }
  return n
}
function* count(n) { while (n) if (yield n--) return }
const curried = (a) => (b) => a ? { b } : (b, a)
class Base { constructor(n) { this.n = n } }
class Cart extends Base {
  #size = 0
  constructor(n) { super(n > 1 ? n : 0); this.#size = n }
  get size() { return this.#size || this.n }
  static async load(n) { if (await n) { /* nothing */ } return \`\${n ? 'some' : 'none'}\` }
}
export const others = async () => [Map, Number, tight(0, 2), dangling(1, 0), dangling(0, 1), cases(0), cases(3), [...count(2)],
  curried(1)(2), curried(0)(2), new Cart(2).size, await Cart.load(1)]
// no newline`;

const TYPED = `/** @jsx h */
const h = (tag: string, _: unknown, ...children: unknown[]) => ({ tag, children });
declare global { namespace JSX { interface IntrinsicElements { b: object; p: object } } }
export function price(n: number): number {
  let total = n;
  if (n > 10) { total += 5; }
  return total;
}
function size(x: string): number;
function size(x: number[] | undefined): number;
function size(x: string | number[] | undefined) {
  let found: number;
  if (typeof x === 'string' && x.length > 0) found = x.trim().length;
  else found = x ? x.length : -1;
  return found;
}
class Base { constructor(readonly n: number) {} }
class Cart extends Base {
  label: string;
  constructor(private extra: number) { super(extra); this.label = this.extra > 1 ? 'many' : 'one'; }
}
const first = <T,>(all: T[]): T | undefined => all[0];
const View = ({ n }: { n: number }) => <p>{n > 1 && <b>many</b>}{n && <b />}{n ? <b /> : null}</p>;
export const others = async () => [size(' a'), size(undefined), new Cart(2), first([1]), View({ n: 0 }), View({ n: 2 })];
`;

const JSX = `const React = { createElement: (tag, _, ...children) => ({ tag, children }) };
export function price(n) { let total = n; if (n > 10) { total += 5 } return total }
function List({ all }) { return <ul>{all.length && <i />}{all.map((n) => { return n > 1 ? <li>{n}</li> : null })}</ul> }
export const others = () => [List({ all: [] }), List({ all: [1, 2] })];
`;

const files = {
  'package.json': '{ "type": "module" }',
  'shop.test.js': `import { others, price } from './shop.js';
console.log('prices ' + price(1), '' + price(20));
console.log('others', JSON.stringify(await others()));`,
};
const TSC = `"${join(ROOT, 'node_modules/.bin/tsc')}" --strict --jsx react --target es2022 --lib es2022 --module nodenext --types ""`;

test.each([
  ['shop.js', SCRIPT, 'true'],
  ['shop.tsx', TYPED, `${TSC} --noUnusedLocals --noImplicitReturns shop.tsx`],
  ['shop.jsx', JSX, `"${join(ROOT, 'node_modules/.bin/esbuild')}" shop.jsx --outfile=shop.js`],
])('%s with probes behaves as it did, until a break is switched on', (path, text, build) =>
  expectFaithful({
    sources: { [path]: text },
    files,
    build,
    run: 'node shop.test.js',
    nothing: 'undefined',
    reaching: ['/shop.test.js'],
  }),
);

test.each([
  ['cart_windows.go', 'package cart\nfunc f() {}', true],
  ['cart_linux_arm64.go', 'package cart\nfunc f() {}', true],
  ['cart.go', '//go:build integration\n\npackage cart\nfunc f() {}', true],
  ['windows.go', 'package cart\n//go:build in a comment\nfunc f() {}', false],
  ['lib.rs', '#[cfg(windows)]\nmod os { fn f() {} }', true],
  ['lib.rs', '#[cfg_attr(windows, inline)]\nfn f() {}', false],
])('%s, holding %j, may not be built: %s', async (path, text, expected) => {
  const [fn] = await functionsOf(path, text);
  expect(fn.source.language.probes.mayNotBeBuilt(fn)).toBe(expected);
});

test.each([
  ['a procedural macro', 'use proc_macro::TokenStream;\nfn is_empty(input: TokenStream) -> bool { input.is_empty() }'],
  ['a const fn', 'const fn f(n: u8) -> u8 { if n > 1 { 1 } else { 2 } }'],
  [
    'an allocator',
    'unsafe impl GlobalAlloc for A { unsafe fn dealloc(&self, p: *mut u8, l: Layout) { self.n += 1; } }',
  ],
])('%s gets no probe', async (_, text) => {
  const { plan } = await probe({ 'lib.rs': text }, '/channel');
  expect(plan.map(({ edits }) => edits)).toEqual([[]]);
});
