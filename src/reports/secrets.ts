/** Finds and hides secrets in a report's bytes, a piece at a time, and leaves every other byte as it is. */

import { type Finder, HIDDEN } from '../secrets/finder.ts';
import { maskedValue, passwordsInUrls } from '../secrets/sources.ts';
import { type Codec, codeUnitCodec } from '../text/encoding.ts';
import { detached } from './rows.ts';
import { decodeValue, encodingOf } from './xml/byte-text.ts';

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
  let [ready, held, last] = ['', '', codeUnitCodec(null)];
  for (const { text, codec } of textsOf(pieces)) {
    if (ready) yield codec.encode(ready);
    [ready, held] = finder.replaceSoFar(held + text, false, standIn);
    last = codec;
  }
  yield last.encode(ready + finder.replaceSoFar(held, true, standIn)[0]);
}

/** All pieces of a file but the last have an even length. */
function* textsOf(pieces: Iterable<Buffer>): Generator<{ text: string; codec: Codec }> {
  let codec: Codec | undefined;
  for (const piece of pieces) {
    codec ??= codeUnitCodec(encodingOf(piece));
    yield { text: codec.decode(piece), codec };
  }
}
