import { MAX_BYTES, mostComplete, type Parsed, parse } from '../syntax/parse.ts';
import { decodeText } from '../text/encoding.ts';
import { languageOf } from './all.ts';
import type { Language } from './language.ts';

/** A parsed file. */
export interface Source extends Parsed {
  path: string;
  language: Language;
  text: string;
}

export interface Unread {
  path: string;
  /** Set if only the statement at this line was left out. */
  line?: number;
  why: 'other-language' | 'too-large' | 'does-not-parse';
}

/** The syntax tree of a file, or why there is none. Only its own grammar is loaded. */
export async function parseSource(path: string, bytes: Uint8Array): Promise<Source | Unread> {
  const language = languageOf(path);
  if (!language) return { path, why: 'other-language' };
  if (bytes.length > MAX_BYTES) return { path, why: 'too-large' };
  const text = decodeText(bytes);
  let best: Parsed | undefined;
  // A grammar that is named after the file's ending, as tsx is, goes first.
  const rank = (grammar: string) => (path.endsWith(`.${grammar}`) ? 0 : 1);
  for (const grammar of language.grammars.toSorted((a, b) => rank(a) - rank(b)))
    if (best?.leftOut.length !== 0) best = mostComplete(best, await parse(grammar, text));
  return best ? { path, language, text, ...best } : { path, why: 'does-not-parse' };
}

/** What could not be read of a file: all of it, some statements, or nothing. */
export function unreadIn(source: Source | Unread): Unread[] {
  return 'why' in source
    ? [source]
    : source.leftOut.map(({ line }) => ({ path: source.path, line, why: 'does-not-parse' }));
}
