import { decoderFor } from '../../text/encoding.ts';
import type { ReportNotes, ReportStream } from '../format.ts';
import { withoutColour } from '../rows.ts';

/** V8 would keep a longer text as a large object, and leave hundreds of those lying before it collects any. */
const DECODED_BYTES = 32 * 1024;
/** Of a very long line only the two ends are kept, which is where a runner's own words are. */
const LINE_END_LENGTH = 64 * 1024;

/** Decodes a report piece by piece. */
export class TextStream {
  #decoder: ReturnType<typeof decoderFor> | undefined;

  write(piece: Buffer): string {
    this.#decoder ??= decoderFor(piece);
    return this.#decoder.decode(piece, { stream: true });
  }

  end(): string {
    return this.#decoder?.decode() ?? '';
  }
}

const shortened = (line: string): string =>
  line.length > 2 * LINE_END_LENGTH ? line.slice(0, LINE_END_LENGTH) + line.slice(-LINE_END_LENGTH) : line;

/** Inside a line, what a regular expression would take for the end of one becomes a space. */
function cleaned(line: string): string {
  const plain = withoutColour(shortened(line));
  return /[\r\u2028\u2029]/.test(plain) ? plain.replace(/(?<!\r)\r+$/, '').replace(/[\r\u2028\u2029]/g, ' ') : plain;
}

/** Gives a file's lines without their endings or colour codes. */
export class LineSplitter {
  readonly #text = new TextStream();
  readonly #visit: (line: string) => void;
  #unfinished = '';

  constructor(visit: (line: string) => void) {
    this.#visit = visit;
  }

  write(piece: Buffer): void {
    for (let start = 0; start < piece.length; start += DECODED_BYTES)
      this.#split(this.#text.write(piece.subarray(start, start + DECODED_BYTES)));
  }

  #split(text: string): void {
    let start = 0;
    for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', start)) {
      this.#visit(cleaned(this.#unfinished + text.slice(start, end)));
      this.#unfinished = '';
      start = end + 1;
    }
    this.#unfinished = shortened(this.#unfinished + text.slice(start));
  }

  /** Gives what follows the last line ending, which may be a line that was cut. */
  end(): string {
    return cleaned(this.#unfinished + this.#text.end());
  }
}

/** The lines that are not blank in the first bytes of a file. The last may be cut. */
export function firstLines(head: Buffer): string[] {
  const lines: string[] = [];
  const splitter = new LineSplitter((line) => lines.push(line));
  splitter.write(head);
  return [...lines, splitter.end()].map((line) => line.trimEnd()).filter(Boolean);
}

export interface LineReader {
  line(line: string): void;
  /** `rest` is what follows the last line ending. */
  end(rest: string): ReportNotes;
}

export function lineStream(reader: LineReader): ReportStream {
  const lines = new LineSplitter((line) => reader.line(line));
  return { write: (piece) => lines.write(piece), end: () => reader.end(lines.end()) };
}
