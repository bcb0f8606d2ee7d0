import { posix } from 'node:path';
import { cpp } from './cpp.ts';
import { csharp } from './csharp.ts';
import { go } from './go.ts';
import { java } from './java.ts';
import { javascript, typescript } from './javascript.ts';
import type { Language } from './language.ts';
import { php } from './php.ts';
import { python } from './python.ts';
import { ruby } from './ruby.ts';
import { rust } from './rust.ts';

export const LANGUAGES: readonly Language[] = [javascript, typescript, python, go, rust, java, csharp, ruby, php, cpp];

export function languageOf(path: string): Language | undefined {
  const ending = posix.extname(path).slice(1);
  return LANGUAGES.find(({ endings }) => endings.includes(ending));
}

/** Equal for the files of one language. JavaScript and TypeScript share their probes, and count as one. */
export function familyOf(path: string): object | undefined {
  const language = languageOf(path);
  return language?.probes ?? language;
}
