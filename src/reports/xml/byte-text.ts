/**
 * Reports are scanned as "byte text": UTF-8 with one character for each byte. Markup is ASCII, so it reads the same,
 * and only the few values that are kept pay for decoding. Logs, the bulk of a large report, never do.
 */
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { HEAD_BYTES, UnreadableReport } from '../format.ts';

const NAMED_ENTITIES: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };

/** Turns a report's bytes into byte text, piece by piece. */
export class ByteTextDecoder {
  #convert: ((bytes: Buffer) => string) | undefined;

  write(bytes: Buffer): string {
    if (this.#convert) return this.#convert(bytes);
    this.#convert = converterFor(encodingOf(bytes));
    return this.#convert(bytes).replace(/^\xef\xbb\xbf/, '');
  }
}

/** As XML specifies it: the byte order mark, or else how the first `<` is written, or else the declaration. */
export function encodingOf(head: Buffer): string {
  const marked = getBOMEncoding(head);
  if (marked) return marked;
  if (head.length > 1 && head.subarray(0, 2).includes(0)) return head[0] ? 'utf-16le' : 'utf-16be';
  const declared = /^\s*<\?xml[^>]*encoding\s*=\s*["']([\w.:-]+)/.exec(head.toString('latin1', 0, HEAD_BYTES))?.[1];
  // A declaration that can be read as ASCII is not in UTF-16, whatever it says.
  return !declared || /^(?:utf-?(?:8|16|32)|(?:us-)?ascii)/i.test(declared) ? 'utf-8' : declared;
}

function converterFor(encoding: string): (bytes: Buffer) => string {
  if (encoding === 'utf-8') return (bytes) => bytes.toString('latin1');
  try {
    const decoder = new TextDecoder(encoding);
    return (bytes) => Buffer.from(decoder.decode(bytes, { stream: true })).toString('latin1');
  } catch {
    throw new UnreadableReport(`is in the encoding ${encoding}, which cannot be read. Write it as UTF-8`);
  }
}

/** Decodes an attribute value or a text. A reference that XML forbids, such as a colour code's, is read all the same. */
export function decodeValue(byteText: string): string {
  if (!/[&\x80-\xff]/.test(byteText)) return byteText;
  const text = /[\x80-\xff]/.test(byteText) ? Buffer.from(byteText, 'latin1').toString() : byteText;
  return text.replace(/&(?:(lt|gt|amp|quot|apos)|#(\d{1,8}|x[0-9a-fA-F]{1,8}));/g, (_, name, digits) => {
    if (name) return NAMED_ENTITIES[name] ?? '';
    const point = Number(digits.startsWith('x') ? `0${digits}` : digits);
    return point > 0x10ffff || (point >= 0xd800 && point <= 0xdfff) ? '\ufffd' : String.fromCodePoint(point);
  });
}
