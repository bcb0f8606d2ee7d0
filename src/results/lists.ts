/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key) ?? [];
    group.push(item);
    groups.set(key, group);
  }
  return groups;
}

/** How often each item occurs. */
export function tally(items: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

/** The items of `from` that are left when each of `taken` has cancelled one with the same key. */
export function without<T>(from: readonly T[], taken: readonly T[], keyOf: (item: T) => string): T[] {
  const left = tally(taken.map(keyOf));
  return from.filter((item) => {
    const key = keyOf(item);
    const count = left.get(key) ?? 0;
    if (count > 0) left.set(key, count - 1);
    return count === 0;
  });
}

/** The ids of `from` that `taken` does not cancel, one for one. */
export function subtract(from: readonly string[], taken: readonly string[]): string[] {
  return without(from, taken, (id) => id);
}

/** The ids that are in both lists, one for one. */
export function intersect(a: readonly string[], b: readonly string[]): string[] {
  return subtract(a, subtract(a, b));
}

/** Whether `news` has each of `olds` in its order, and besides only what may be added. */
export function keepsInOrder<T>(
  olds: readonly T[],
  news: readonly T[],
  isSame: (old: T, now: T) => boolean,
  mayBeAdded: (now: T) => boolean = () => true,
): boolean {
  let next = 0;
  for (const now of news) {
    const waiting = olds[next];
    if (waiting !== undefined && isSame(waiting, now)) next++;
    else if (!mayBeAdded(now)) return false;
  }
  return next === olds.length;
}

/** As many of the items as fit, in their own order. The largest are left out first. */
export function thoseThatFit<T>(items: readonly T[], sizeOf: (item: T) => number, room: number): Set<T> {
  let used = 0;
  const fitting = new Set(
    items
      .toSorted((a, b) => sizeOf(a) - sizeOf(b))
      .filter((item) => {
        used += sizeOf(item);
        return used <= room;
      }),
  );
  return new Set(items.filter((item) => fitting.has(item)));
}
