import { memoized } from '../text/memoized.ts';
import type { Repository } from './repository.ts';

/** Gives each repository a map of its own, to keep answers that git need not give twice. */
export function cachePerRepository<T>(): (repository: Repository) => Map<string, T> {
  return memoized((_: Repository) => new Map<string, T>(), new WeakMap());
}
