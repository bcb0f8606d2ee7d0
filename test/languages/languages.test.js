// Holds every language to every use of it.
import { describe, expect, test } from 'vitest';
import { findTargets } from '../../src/changes/functions.ts';
import { parseFiles } from '../../src/changes/read.ts';
import { LANGUAGES, languageOf } from '../../src/languages/all.ts';
import { applyEdits, wholeBreaks } from '../../src/languages/breaks.ts';
import { SOURCE_FILE } from '../../src/languages/endings.ts';
import { functionsIn } from '../../src/languages/functions.ts';
import { parseSource, unreadIn } from '../../src/languages/source.ts';
import { testsIn } from '../../src/languages/tests.ts';
import { findSuspectCode } from '../../src/patterns/suspects.ts';
import { applyBreak, SAMPLE_OF } from './samples.js';

const parse = (path, text) => parseSource(path, Buffer.from(text));
const targetsOf = async (path, after) => (await findTargets(await parseFiles([{ path, after }]))).targets;

async function suspects(path, before, after) {
  const files = await parseFiles([{ path, before: Buffer.from(before), after: Buffer.from(after) }]);
  return (await findSuspectCode(files, (each) => !each.startsWith('src/'))).map(({ pattern }) => pattern);
}

describe.each(LANGUAGES)('$name', (language) => {
  const { path, code, returns, titles, check, unknown, test: template } = SAMPLE_OF[language.name];
  const bytes = Buffer.from(code);
  const testFile = (first, second) => template.replace('UNKNOWN', () => first).replace('CHECK', () => second);

  test('its endings are its own, and those of source files', () => {
    for (const ending of language.endings) {
      expect(languageOf(`a.${ending}`)).toBe(language);
      expect(`a.${ending}`).toMatch(SOURCE_FILE);
    }
  });

  test('each function has the breaks that its type allows', async () => {
    const found = (await targetsOf(path, bytes)).map(({ name, fn }) => [
      name,
      wholeBreaks(fn).map((each) => each.text),
    ]);
    expect(Object.fromEntries(found)).toEqual(returns);
  });

  test.each(['nothing', 'constant'])('it parses with "%s" in every function, whatever ends its lines', async (kind) => {
    const broken = applyBreak(bytes, await targetsOf(path, bytes), kind);
    const windows = (file) => Buffer.from(`\uFEFF${file.toString().replaceAll('\n', '\r\n')}`);
    expect(broken).not.toEqual(bytes);
    expect(unreadIn(await parseSource(path, broken))).toEqual([]);
    expect(applyBreak(windows(bytes), await targetsOf(path, windows(bytes)), kind).toString()).toBe(
      windows(broken).toString(),
    );
  });

  test('a break can wait for a condition', async () => {
    const functions = functionsIn(await parse(path, code)).filter((fn) => language.values(fn));
    const edits = functions.flatMap((fn) => language.returnEarly(fn, language.values(fn).nothing, 'isOn(3)'));
    const broken = await parseSource(path, applyEdits(bytes, edits));
    expect(unreadIn(broken)).toEqual([]);
    expect(broken.text.split('isOn(3)')).toHaveLength(functions.length + 1);
  });

  test('its tests are found, with their groups', async () => {
    const source = await parse(path, testFile('', check));
    expect(unreadIn(source)).toEqual([]);
    expect(testsIn(source).map(({ groups, title }) => [...groups, title].join(' > '))).toEqual(titles);
  });

  test('a line that the grammar cannot read is named', async () => {
    const line = template.split('\n').findIndex((each) => each.includes('UNKNOWN')) + 1;
    expect(unreadIn(await parse(path, testFile(unknown, check)))).toEqual([{ path, line, why: 'does-not-parse' }]);
  });

  test.each([
    ['neither version', '', ''],
    ['the old version', unknown, ''],
    ['the new version', '', unknown],
    ['both versions', unknown, unknown],
  ])('a dropped assertion is suspect, and a kept one is not, with such a line in %s', async (_, old, now) => {
    expect(await suspects(path, testFile(old, check), testFile(now, ''))).toEqual(['assertion-dropped']);
    expect(await suspects(path, testFile(old, check), testFile(now, check))).toEqual([]);
  });
});

describe('code in a statement that cannot be read', () => {
  const [KNOWN, UNKNOWN] = ['load()', "load<typeof import('./b')>()"];

  test.each([
    ['an assertion', 'a.test.ts', "test('a', () => { expect(LOAD).toBe(1); });\nend();"],
    ['a hollow assertion', 'a.test.ts', "test('a', () => { if (LOAD) { expect(1).toBe(1); } });\nend();"],
    ['the only real assertion', 'a.test.ts', "test('a', () => { expect(LOAD).toBe(1); expect(1).toBe(1); });\nend();"],
    ['a look at the runner', 'src/a.ts', 'const a = [process.env.VITEST, LOAD];\nend();'],
  ])('%s seems neither added nor removed', async (_, path, text) => {
    const [known, unknown] = [KNOWN, UNKNOWN].map((load) => text.replace('LOAD', load));
    expect(unreadIn(await parse(path, unknown))).toHaveLength(1);
    expect([await suspects(path, known, unknown), await suspects(path, unknown, known)]).toEqual([[], []]);
  });

  test('keeps only its own function from being broken', async () => {
    const source = await parse(
      'a.go',
      'package a\nfunc A() *int { return new(42) }\nfunc B(n int) int { return n + 1 }\n',
    );
    expect(functionsIn(source).map((fn) => wholeBreaks(fn).length)).toEqual([0, 2]);
  });

  test("in a class's heading does not hide its methods", async () => {
    const source = await parse('a.py', 'class A[T = int]:\n    def f(self, n):\n        return n + 1\n');
    expect(functionsIn(source).map(({ owner, name }) => [owner, name])).toEqual([['A', 'f']]);
  });
});
