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

/** Takes output and holds it back. `last` gives its end, of about `most` bytes. */
export function holdingBack(most: number): { output: Writable; last(): Buffer } {
  const pieces: Buffer[] = [];
  let size = 0;
  const output = new Writable({
    write(bytes: Buffer, _encoding, done) {
      pieces.push(bytes);
      for (size += bytes.length; size > most && pieces.length > 1; ) size -= pieces.shift()?.length ?? 0;
      done();
    },
  });
  return { output, last: () => Buffer.concat(pieces) };
}
