import { expect, test } from 'vitest';
import { parseSource } from '../../src/languages/source.ts';

test.each([
  ['a.jsx', 'const a = <b>{c}</b>;', 'javascript'],
  ['a.ts', 'const a = <number>b;', 'typescript'],
  ['a.tsx', 'const a: B = <b>{c}</b>;', 'typescript'],
  ['a.c', 'int a(void) { return 1; }', 'cpp'],
  ['a.py', '', 'python'],
])('%s is read', async (path, text, language) =>
  expect((await parseSource(path, Buffer.from(text))).language.name).toBe(language),
);

test.each([
  ['a.kt', 'other-language', 'fun a() = 1'],
  ['a.py', 'does-not-parse', 'def ('],
  ['a.go', 'does-not-parse', '\0\xFF\x01'],
  ['deep.js', 'does-not-parse', `${'['.repeat(5000)}${']'.repeat(5000)}`],
  ['a.js', 'too-large', 'a();\n'.repeat(300_000)],
])('%s is not read: %s', async (path, why, text) =>
  expect(await parseSource(path, Buffer.from(text, 'latin1'))).toEqual({ path, why }),
);
