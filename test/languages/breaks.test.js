import { describe, expect, test } from 'vitest';
import { findTargets } from '../../src/changes/functions.ts';
import { parseFiles } from '../../src/changes/read.ts';
import { applyBreak } from '../../src/languages/breaks.ts';
import { parseSource } from '../../src/languages/source.ts';
import { SAMPLES } from './samples.js';

const targetsOf = async (path, after) => (await findTargets(await parseFiles([{ path, after }]))).targets;

/** For each function, what "nothing" and "constant" return. */
const RETURNS = {
  'shop.js': {
    total: ['undefined', '113'],
    label: ['undefined', '"receipt-check"'],
    load: ['undefined', '["receipt-check"]'],
    count: ['undefined', '113'],
    'Cart.constructor': [''],
    'Cart.isBig': ['undefined', 'true'],
  },
  'shop.tsx': {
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
  'shop.py': {
    total: ['None', '113'],
    label: ['None', '"receipt-check"'],
    double: ['None', '113'],
    count: ['', '113'],
    stream: ['', '113'],
    'Cart.__init__': ['None'],
  },
  'shop.go': {
    Total: ['0, 0, nil', '113, 113, nil'],
    'Cart.Grow': [''],
    Swap: ['[1]Cart{}[0]'],
    First: ['[1]T{}[0]'],
    Make: ['nil, nil, nil', '&(&[1]Cart{})[0], make([]string, 1), map[string]int{}'],
    Copy: [],
    Double: ['0', '113'],
  },
  'shop.rs': {
    total: ['0', '113'],
    label: ['Ok(None)', 'Ok(Some("receipt-check".into()))'],
    index: ['(Default::default(), Default::default(),)', '(Default::default(), [113.0].into(),)'],
    is_big: ['false', 'true'],
    id: [],
    twice: [],
    'Cart.new': ['Default::default()'],
    'Cart.grow': [''],
  },
  'Shop.java': {
    'Shop.Shop': [],
    'Shop.total': ['0', '113'],
    'Shop.labels': ['null', 'new java.util.ArrayList<>()'],
    'Shop.first': ['null'],
    'Shop.big': ['null', '113L'],
    'Cart.Cart': [''],
    'Cart.grow': [''],
  },
  'Shop.cs': {
    'Shop.Shop': [],
    'Shop.Total': ['0', '113'],
    'Shop.Grow': [''],
    'Shop.Load': ['""', '"receipt-check"'],
    'Shop.IsBig': ['false', 'true'].map((value) => `System.Threading.Tasks.Task.FromResult<bool>(${value})`),
    'Shop.Count': [''],
    'Shop.Read': [],
  },
  'shop.rb': { 'Shop.total': ['nil', '113'], 'Shop.big?': ['nil', 'true'] },
  'shop.php': {
    'Shop.total': ['0', '113'],
    'Shop.grow': [''],
    'Shop.copy': [],
    'Shop.count': [''],
    double: ['null', '113'],
  },
  'shop.cpp': {
    'Cart.Cart': [''],
    'Cart.at': [],
    'Cart.grow': [''],
    total: ['0', '113'],
    skip: ['0'],
    label: ['""', '"receipt-check"'],
    pair: ['{}'],
    twice: [],
  },
};

describe.each(Object.entries(SAMPLES))('%s', (path, text) => {
  const bytes = Buffer.from(text);

  test('each function has the breaks that its type allows', async () => {
    const rows = (await targetsOf(path, bytes)).map(({ name, breaks }) => [
      name,
      Object.values(breaks).map(({ returns }) => returns),
    ]);
    expect(Object.fromEntries(rows)).toEqual(RETURNS[path]);
  });

  test.each(['nothing', 'constant'])(
    'still parses with "%s" in every function, whatever ends its lines',
    async (kind) => {
      const broken = applyBreak(bytes, await targetsOf(path, bytes), kind);
      const windows = (file) => Buffer.from(`\uFEFF${file.toString().replaceAll('\n', '\r\n')}`);
      expect(broken).not.toEqual(bytes);
      expect(await parseSource(path, broken)).toHaveProperty('root');
      expect(applyBreak(windows(bytes), await targetsOf(path, windows(bytes)), kind).toString()).toBe(
        windows(broken).toString(),
      );
    },
  );
});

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
  const [{ breaks }] = await targetsOf('a.js', Buffer.from('function save(n) { write(n + 1); return true; }'));
  expect(Object.keys(breaks)).toEqual(['nothing']);
});
