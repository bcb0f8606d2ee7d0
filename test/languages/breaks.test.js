import { expect, test } from 'vitest';
import { findTargets } from '../../src/changes/functions.ts';
import { parseFiles } from '../../src/changes/read.ts';
import { wholeBreaks } from '../../src/languages/breaks.ts';
import { applyBreak } from './samples.js';

const targetsOf = async (path, after) => (await findTargets(await parseFiles([{ path, after }]))).targets;

test.each([
  ['UTF-8', (text) => Buffer.from(text.replace('é', 'é😀'))],
  ['Latin-1', (text) => Buffer.from(text, 'latin1')],
  ['UTF-16LE', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ['UTF-16BE', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
])('a break in %s changes no other byte', async (_, encode) => {
  const file = (guard) =>
    encode(`// café\nfunction a(n) { return n + 1; }\nfunction b(n) { ${guard}return n + 2; } // ÿ`);
  const [, b] = await targetsOf('a.js', file(''));
  expect(applyBreak(file(''), [b], 'nothing')).toEqual(file('if (true) { return undefined; } '));
});

test('a function that only returns true is not "broken" by returning true', async () => {
  const [{ fn }] = await targetsOf('a.js', Buffer.from('function save(n) { write(n + 1); return true; }'));
  expect(wholeBreaks(fn).map(({ kind }) => kind)).toEqual(['nothing']);
});

test.each([
  ['a.go', 'package a\nfunc (r *R) Write(b []byte) (int, error) { return 0, nil }', []],
  ['a.js', 'class A extends B { constructor(n) { const m = n + 1; super({ m }); } }', []],
  ['a.js', 'class A extends B { constructor(n) { super(n * 2); } }', []],
  ['a.js', 'class A extends B { constructor(n) { super(); this.m = n + 1; } }', ['nothing']],
  ['A.java', 'class A extends B { A(int n) { super(n * 2); } }', []],
])('a break that would leave the work as it is is not made: %s, %s', async (path, text, kinds) => {
  const [{ fn }] = await targetsOf(path, Buffer.from(text));
  expect(wholeBreaks(fn).map(({ kind }) => kind)).toEqual(kinds);
});
