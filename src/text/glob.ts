import picomatch from 'picomatch';
import * as z from 'zod';
import { staysInRepository } from './paths.ts';

export type Matcher = (text: string) => boolean;

const MAX_WILDCARDS = 3;
/** Anything beyond plain wildcards, which takes picomatch. */
const HAS_SYNTAX = /[?[{(\\]/;
const OPTIONS = { dot: true, flags: 's' };
const TOO_WILD = `past the limit of ${MAX_WILDCARDS} "*" in a name or "**" in a glob; simplify it`;

/** A glob library makes a backtracking expression, whose cost grows by a power with each wildcard. */
function hasFewWildcards(glob: string): boolean {
  const segments = glob.split('/');
  const stars = segments.map((segment) => segment.match(/\*+/g)?.length ?? 0);
  return Math.max(segments.filter((segment) => segment === '**').length, ...stars) <= MAX_WILDCARDS;
}

/** Anchors, `.+`, a class such as `\d+`, a group such as `(?:`, and dots escaped as in `\.test\.js` or `.*\.js`. */
const REGEX_SYNTAX = /^!?\^|\$$|(?:^|\/)\.\+|\\[dws][+{]|\(\?[:=!]|(?:^|[^*])\*\\\.|\\\.(?:\w+\\\.|\()/;

function hasClosedBraces(glob: string): boolean {
  const unescaped = glob.replace(/\\./g, '');
  return unescaped.split('{').length === unescaped.split('}').length;
}

const anyGlob = z
  .string()
  .min(1)
  .max(1000, { abort: true })
  .refine((glob) => !REGEX_SYNTAX.test(glob), {
    error: 'expected a glob such as **/*.test.js, not a regular expression',
    abort: true,
  })
  // A backslash before anything but a glob character is a Windows separator.
  .overwrite((glob) => glob.replace(/\\(?![()[\]{}!])/g, '/').replace(/^(?:\.\/)+/, ''))
  .overwrite((glob) => glob.replace(/\{[^{}]*\}/g, (choice) => choice.replace(/ ?, */g, ',')))
  .refine(hasClosedBraces, 'its { and } do not pair up');

/** A glob that the disk is searched with. */
export const globSchema = anyGlob.refine(hasFewWildcards, TOO_WILD);
export const repositoryGlobSchema = globSchema.refine(staysInRepository, 'expected a path inside the repository');
/**
 * A glob that only `pathMatcher` sees, which takes any number of plain wildcards. As in `.gitignore`, a leading `/` is the
 * repository's root, and as in a workflow's `paths`, `**.md` is in any folder.
 */
export const pathPatternSchema = anyGlob
  .overwrite((glob) => glob.replace(/^(!?)(?:\.?\/)+(?=.)/, '$1').replace(/(^!?|\/)\*\*(?=[^/*])/, '$1**/*'))
  .refine((glob) => !/^!?(?:\.\.\/|~\/|[a-z]:\/)/i.test(glob), 'expected a path from the root of the repository')
  .refine((glob) => !HAS_SYNTAX.test(glob) || hasFewWildcards(glob), TOO_WILD);

/** Matches paths. A folder stands for all that is in it, a path written out means itself, and `!glob` takes paths out. */
export function pathMatcher(globs: readonly string[]): Matcher {
  const [included = [], excluded = []] = splitGlobs(globs).map((list) => list.map(globMatcher));
  return (path) => included.some((matches) => matches(path)) && !excluded.some((matches) => matches(path));
}

/** The globs that take paths in, and those that take them out, less their `!`. */
export function splitGlobs(globs: readonly string[]): [included: string[], excluded: string[]] {
  const excluded = globs.filter((glob) => glob.startsWith('!'));
  return [globs.filter((glob) => !excluded.includes(glob)), excluded.map((glob) => glob.slice(1).replace(/^\.\//, ''))];
}

/** Goes a name at a time, and takes the first place that fits after each `**`, so it never backtracks. */
function globMatcher(glob: string): Matcher {
  // "All but these endings" is said of files. A folder that fitted it would bring those endings back in.
  if (/(?:^|\/)!\(\*\.[^/]{0,1000}$/.test(glob)) return picomatch(glob, OPTIONS);
  // Braces or brackets that span a slash cannot be taken apart by name.
  if (/\{[^}]{0,1000}\/|\([^)]{0,1000}\//.test(glob)) return picomatch([glob, `${glob}/**`], OPTIONS);
  const runs: Matcher[][] = [[]];
  for (const segment of glob.split('/').filter(Boolean)) {
    if (segment === '**') runs.push([]);
    else runs.at(-1)?.push(nameMatcher(segment));
  }
  return (path) => {
    const names = path.split('/');
    let at = 0;
    return runs.every((run, index) => {
      const fits = (): boolean =>
        at + run.length <= names.length && run.every((matches, offset) => matches(names[at + offset] ?? ''));
      while (index > 0 && at < names.length && !fits()) at++;
      const isFound = fits();
      at += run.length;
      return isFound;
    });
  };
}

/** picomatch takes a name that equals its pattern for a match, so `[id]` and `(group)` also mean themselves. */
function nameMatcher(segment: string): Matcher {
  const parts = segment.split('*');
  return HAS_SYNTAX.test(segment) ? picomatch(segment, OPTIONS) : (name) => matchesParts(name, parts);
}

/** Matches whole test ids. `*` is any text and nothing else is special. It never backtracks. */
export function idMatcher(patterns: readonly string[]): Matcher {
  const split = patterns.map((pattern) => pattern.normalize('NFC').split('*'));
  return (id) => split.some((parts) => matchesParts(id, parts));
}

/** Whether `id` is these parts in order, with any text between each and the next. */
export function matchesParts(id: string, parts: string[]): boolean {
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
