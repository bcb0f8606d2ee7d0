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
