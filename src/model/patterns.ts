import picomatch from 'picomatch';
import * as z from 'zod';
import { LIMITS } from './limits.ts';

export type Matcher = (text: string) => boolean;

/** Globs become backtracking expressions, whose cost grows by a power with each wildcard. */
function hasFewWildcards(glob: string): boolean {
  const segments = glob.split('/');
  const stars = segments.map((segment) => segment.match(/\*+/g)?.length ?? 0);
  return Math.max(segments.filter((segment) => segment === '**').length, ...stars) <= LIMITS.globWildcards;
}

export const globSchema = z
  .string()
  .min(1)
  .max(1000)
  .refine(hasFewWildcards, `past the limit of ${LIMITS.globWildcards} "*" in a name or "**" in a glob; simplify it`)
  // A backslash before anything but a glob character is a Windows separator.
  .overwrite((glob) => glob.replace(/\\(?![()[\]{}!])/g, '/').replace(/^\.\//, ''));

/** Matches paths from the repository root. A folder stands for all that is in it, and `!glob` takes paths out. */
export function pathMatcher(globs: readonly string[]): Matcher {
  const compile = (list: string[]): Matcher => {
    const withContents = list.map((glob) => glob.replace(/^\/|\/$/g, '')).filter(Boolean);
    return picomatch([...withContents, ...withContents.map((glob) => `${glob}/**`)], { dot: true, flags: 's' });
  };
  const included = compile(globs.filter((glob) => !glob.startsWith('!')));
  const excluded = compile(globs.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1)));
  return (path) => included(path) && !excluded(path);
}

/** Matches whole test ids. `*` is any text and nothing else is special. It never backtracks. */
export function idMatcher(patterns: readonly string[]): Matcher {
  const split = patterns.map((pattern) => pattern.normalize('NFC').split('*'));
  return (id) => split.some((parts) => matchesParts(id, parts));
}

function matchesParts(id: string, parts: string[]): boolean {
  const first = parts[0] ?? '';
  if (parts.length === 1) return id === first;
  if (!id.startsWith(first)) return false;
  let position = first.length;
  for (const part of parts.slice(1, -1)) {
    const found = id.indexOf(part, position);
    if (found < 0) return false;
    position = found + part.length;
  }
  const last = parts.at(-1) ?? '';
  return id.length - position >= last.length && id.endsWith(last);
}
