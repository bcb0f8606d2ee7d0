/** How much two tests look like one, by title and by text. */
import type { Profile } from './profile.ts';

export function isSamePlace(a: Profile, b: Profile): boolean {
  return a.path && b.path ? a.path === b.path : a.module !== '' && a.module === b.module;
}

/** In the same file, below the same test. */
export function isAtSameSpot(a: Profile, b: Profile): boolean {
  return isSamePlace(a, b) && a.below !== undefined && a.below === b.below;
}

export function isLike(old: Profile, next: Profile): boolean {
  // A title that stands in no changed file is computed, as from a version or a port, and is all that there is to go by.
  const needed = old.digest || next.digest ? 0.75 : 0.5;
  return old.titleText === next.titleText || overlap(old.title, next.title) >= needed || isMostlyIn(old, next);
}

export function sharesTitleWords(a: Profile, b: Profile): boolean {
  return overlap(a.title, b.title) >= 1 / 3;
}

export const sharesString = (a: Profile, b: Profile): boolean =>
  [...a.values].some((value) => value.endsWith('"') && b.values.has(value));

/**
 * Whether most of `a`'s text is in `b`. Two short tests of one function differ only in their values, so those decide:
 * a test with an edited expectation keeps its input, and an unrelated test has its own.
 */
export function isMostlyIn(a: Profile, b: Profile): boolean {
  if (a.digest === '' || b.digest === '') return false;
  if (a.digest === b.digest) return true;
  if (a.rare.length === 0) return false;
  const words = a.words.size === 0 ? 1 : shareIn(a.words, b.words);
  const lost = a.rare.filter((each) => !b.values.has(each)).length;
  return words >= 0.5 && lost <= a.rare.length / 2;
}

/** Ranks the tests that are alike. Values count most, since titles are often rewritten along with the behaviour. */
export function closeness(a: Profile, b: Profile): number {
  const values = 1.5 * (shareIn(a.values, b.values) + shareIn(b.values, a.values));
  return overlap(a.title, b.title) + overlap(a.label, b.label) + values + (isSamePlace(a, b) ? 0.5 : 0);
}

const countIn = (a: readonly string[], b: readonly string[]): number => a.filter((word) => b.includes(word)).length;
const overlap = (a: readonly string[], b: readonly string[]): number =>
  (countIn(a, b) + countIn(b, a)) / (a.length + b.length || 1);

/** A long table is sampled by its first entries. */
const MOST_LOOKED_UP = 100;

/** How much of `a` is in `b`, from 0 to 1. */
function shareIn(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let [seen, found] = [0, 0];
  for (const item of a) {
    if (b.has(item)) found++;
    if (++seen === MOST_LOOKED_UP) break;
  }
  return found / (seen || 1);
}
