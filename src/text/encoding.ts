import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** Text as an editor or a shell saved it: UTF-8, unless a byte order mark says that it is UTF-16. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, 'utf-8');
}

/** The same for a file that starts with `head` and is read in pieces. With `fatal`, invalid bytes throw. */
export function decoderFor(head: Uint8Array, { fatal = false } = {}): InstanceType<typeof TextDecoder> {
  return new TextDecoder(getBOMEncoding(head) ?? 'utf-8', { fatal });
}

export interface Codec {
  decode(bytes: Buffer): string;
  encode(text: string): Buffer;
}

/**
 * For editing the ASCII in a file and keeping all its other bytes, valid or not. Each code unit becomes one character:
 * two bytes in UTF-16, and one byte in any other encoding.
 */
export function codeUnitCodec(encoding: string | null): Codec {
  const units = encoding?.startsWith('utf-16') ? 'utf16le' : 'latin1';
  const inOrder = (bytes: Buffer): Buffer =>
    encoding === 'utf-16be' ? Buffer.from(bytes.subarray(0, bytes.length & ~1)).swap16() : bytes;
  return { decode: (bytes) => inOrder(bytes).toString(units), encode: (text) => inOrder(Buffer.from(text, units)) };
}

/**
 * Replaces stretches of a file's text, and keeps every other byte. The edits are in order, and their positions are in
 * `decodeText(file)`. A stretch of U+FFFD there may stand for any bytes, so positions are counted from the text after it.
 */
export function spliceText(file: Uint8Array, edits: readonly { start: number; end: number; text: string }[]): Buffer {
  const [bytes, text, encoding] = [Buffer.from(file), decodeText(file), getBOMEncoding(file)];
  const encode = encoding?.startsWith('utf-16') ? codeUnitCodec(encoding).encode : (part: string) => Buffer.from(part);
  const first = { index: 0, offset: encoding ? encode('\ufeff').length : 0 };
  let searched = first.offset;
  const validParts = [...text.matchAll(/[^\ufffd]+/g)].map(({ 0: part, index }) => {
    const offset = bytes.indexOf(encode(part), searched);
    searched = offset + encode(part).length;
    return { index, offset };
  });
  const offsetOf = (position: number): number => {
    const { index, offset } = validParts.findLast((part) => part.index <= position) ?? first;
    return offset + encode(text.slice(index, position)).length;
  };
  let done = 0;
  const pieces = edits.flatMap((edit) => {
    const kept = bytes.subarray(done, offsetOf(edit.start));
    done = offsetOf(edit.end);
    return [kept, encode(edit.text)];
  });
  return Buffer.concat([...pieces, bytes.subarray(done)]);
}
