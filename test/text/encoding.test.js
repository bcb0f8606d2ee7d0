import fc from 'fast-check';
import { expect } from 'vitest';
import { decodeText, spliceText } from '../../src/text/encoding.ts';
import { holds } from '../support/properties.js';

const wide = (text) => Buffer.from(text, 'utf16le');
const ENCODINGS = [
  { mark: '', encode: (text) => Buffer.from(text) },
  { mark: '\ufeff', encode: (text) => Buffer.from(text) },
  { mark: '\ufeff', encode: wide },
  { mark: '\ufeff', encode: (text) => wide(text).swap16() },
];
/** Of an even length, as UTF-16 needs, and with nothing that could be taken for the words around it. */
const anyBytes = fc
  .array(fc.uint8Array({ min: 0x80, minLength: 2, maxLength: 2 }))
  .map((pairs) => Buffer.concat(pairs));

holds(
  'an edit changes no other byte, whatever stands before and after it',
  fc.constantFrom(...ENCODINGS),
  fc.tuple(anyBytes, anyBytes),
  ({ mark, encode }, [before, after]) => {
    const file = (word) => Buffer.concat([encode(`${mark}é `), before, encode(` ${word}😀 `), after]);
    const start = decodeText(file('old')).indexOf('old');
    const edits = [
      { start, end: start, text: 'ä' },
      { start, end: start + 'old'.length, text: 'new' },
    ];
    expect(spliceText(file('old'), edits)).toEqual(file('änew'));
  },
);
