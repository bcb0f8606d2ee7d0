/** Finds and hides secrets in a report's bytes, a piece at a time, and leaves every other byte as it is. */
import { type Finder, HIDDEN } from '../secrets/finder.ts';
import { maskedValue, passwordsInUrls } from '../secrets/sources.ts';
import { detached } from './rows.ts';
import { decodeValue } from './xml/byte-text.ts';

/** A runner that captures a test's output puts its masks into the report, where markup or an escape ends the line. */
const CAPTURED_MASK =
  /(?:::add-mask::|##\[add-mask\])((?:(?!\]\]>|-->|&quot;|&#(?:1[03]|x0?[ad]);)[^\r\n"<\\]){1,4000})/gi;
/** As much of one piece as is searched again with the next. */
const OVERLAP = 4096;
const MOST_DECLARED = 200;

/** Whether a report holds a known secret, and the values that it shows to be secrets: masks, and passwords in URLs. */
export function surveySecrets(pieces: Iterable<Buffer>, finder: Finder): { holdsAny: boolean; declared: string[] } {
  const declared = new Set<string>();
  let [holdsAny, tail, held] = [false, '', ''];
  const notice = (): string => {
    holdsAny = true;
    return '';
  };
  for (const { text } of textsOf(pieces)) {
    if (!holdsAny) [, held] = finder.replaceSoFar(held + text, false, notice);
    const window = tail + text;
    const masks = window.includes('add-mask') ? [...window.matchAll(CAPTURED_MASK)] : [];
    const whole = masks.filter(({ 0: found, index }) => index + found.length < window.length);
    for (const value of [...whole.map(([, data = '']) => maskedValue(data)), ...passwordsInUrls(window)])
      if (declared.size < MOST_DECLARED) declared.add(detached(decodeValue(value)));
    tail = window.slice(-OVERLAP);
  }
  finder.replaceSoFar(held, true, notice);
  return { holdsAny, declared: [...declared] };
}

export function* withoutSecrets(pieces: Iterable<Buffer>, finder: Finder): Generator<Buffer> {
  // Digits may be a number in JSON, which must stay one.
  const standIn = (found: string): string => (/^\d+$/.test(found) ? '9'.repeat(found.length) : HIDDEN);
  let [ready, held, last] = ['', '', LATIN1];
  for (const { text, coding } of textsOf(pieces)) {
    if (ready) yield coding.encode(ready);
    [ready, held] = finder.replaceSoFar(held + text, false, standIn);
    last = coding;
  }
  yield last.encode(ready + finder.replaceSoFar(held, true, standIn)[0]);
}

/** These lose nothing, as decoders that replace bad bytes would. Latin-1 stands for every superset of ASCII. */
const codingOf = (encoding: BufferEncoding, order = (bytes: Buffer) => bytes) => ({
  decode: (bytes: Buffer): string => order(bytes).toString(encoding),
  encode: (text: string): Buffer => order(Buffer.from(text, encoding)),
});
const LATIN1 = codingOf('latin1');
const UTF16LE = codingOf('utf16le');
const UTF16BE = codingOf('utf16le', (bytes) => Buffer.from(bytes.subarray(0, bytes.length & ~1)).swap16());

/** All pieces of a file but the last have an even length. */
function* textsOf(pieces: Iterable<Buffer>): Generator<{ text: string; coding: typeof LATIN1 }> {
  let coding: typeof LATIN1 | undefined;
  for (const piece of pieces) {
    coding ??= piece[0] === 0xff || piece[1] === 0 ? UTF16LE : piece[0] === 0xfe || piece[0] === 0 ? UTF16BE : LATIN1;
    yield { text: coding.decode(piece), coding };
  }
}
