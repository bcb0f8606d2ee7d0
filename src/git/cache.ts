import type { Repository } from './repository.ts';

/** Gives each repository a map of its own, to keep answers that git need not give twice. */
export function cachePerRepository<T>(): (repository: Repository) => Map<string, T> {
  const maps = new WeakMap<Repository, Map<string, T>>();
  return (repository) => {
    const map = maps.get(repository) ?? new Map<string, T>();
    maps.set(repository, map);
    return map;
  };
}
