type Cache<Key, Value> = Pick<Map<Key, Value>, 'has' | 'get'> & { set(key: Key, value: Value): unknown };

/** `compute`, run only once for each key. With a WeakMap for a cache, an answer lives no longer than its key. */
export function memoized<Key, Value>(compute: (key: Key) => Value, cache: Cache<Key, Value> = new Map()) {
  return (key: Key): Value => {
    if (!cache.has(key)) cache.set(key, compute(key));
    // It has just been set, and may itself be undefined.
    return cache.get(key) as Value;
  };
}
