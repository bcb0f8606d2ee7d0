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
