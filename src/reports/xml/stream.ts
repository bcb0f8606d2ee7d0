import type { ReportNotes, ReportStream } from '../format.ts';
import { ByteTextDecoder } from './byte-text.ts';
import { Scanner } from './scanner.ts';
import type { Slicer } from './slices.ts';

const FLUSH_BYTES = 2 ** 20;

/** Takes a report's bytes through the scanner to a slicer. `finish` is called once the document has proved whole. */
export function xmlStream(slicer: Slicer, finish: () => ReportNotes): ReportStream {
  const decoder = new ByteTextDecoder();
  const scanner = new Scanner(slicer);
  let sinceFlush = 0;
  return {
    write(piece) {
      scanner.write(decoder.write(piece));
      sinceFlush += piece.length;
      if (sinceFlush < FLUSH_BYTES) return;
      sinceFlush = 0;
      slicer.flush();
    },
    end() {
      scanner.end();
      slicer.flush();
      return finish();
    },
  };
}
