import { MAX_BYTES, parse } from '../syntax/parse.ts';
import { decodeExactly } from '../syntax/text.ts';
import type { Node } from '../syntax/tree.ts';
import { languageOf } from './all.ts';
import type { Language } from './language.ts';

/** A parsed file. */
export interface Source {
  path: string;
  language: Language;
  text: string;
  root: Node;
}

export interface Unread {
  path: string;
  why: 'other-language' | 'too-large' | 'does-not-parse';
}

/** The syntax tree of a file, or why there is none. Only its own grammar is loaded. */
export async function parseSource(path: string, bytes: Uint8Array): Promise<Source | Unread> {
  const language = languageOf(path);
  if (!language) return { path, why: 'other-language' };
  if (bytes.length > MAX_BYTES) return { path, why: 'too-large' };
  const { text } = decodeExactly(bytes);
  for (const grammar of language.grammars) {
    const root = await parse(grammar, text);
    if (root) return { path, language, text, root };
  }
  return { path, why: 'does-not-parse' };
}
