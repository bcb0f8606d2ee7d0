import { Writable } from 'node:stream';

/** Takes output and drops it. */
export const nowhere = (): Writable => new Writable({ write: (_bytes, _encoding, done) => done() });

/** Reads a stream to its end, or until it is past `most` bytes. */
export async function readUpTo(stream: AsyncIterable<Uint8Array>, most: number): Promise<Buffer> {
  const pieces: Uint8Array[] = [];
  let size = 0;
  for await (const piece of stream) {
    pieces.push(piece);
    size += piece.length;
    if (size > most) break;
  }
  return Buffer.concat(pieces);
}
