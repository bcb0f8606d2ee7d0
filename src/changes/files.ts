import { parseSource, type Source } from '../languages/source.ts';

export interface FileBytes {
  path: string;
  bytes: Uint8Array;
}

/** An added file has no `before`, and a deleted one no `after`. A renamed file is one of each. */
export interface ChangedFile {
  path: string;
  before?: Uint8Array | undefined;
  after?: Uint8Array | undefined;
  /** By the base's `.gitattributes`. */
  isMarkedGenerated?: boolean;
}

/** The syntax tree, if there is a file and it can be read. */
export async function sourceOf(path: string, bytes: Uint8Array | undefined): Promise<Source | undefined> {
  const source = bytes && (await parseSource(path, bytes));
  return source && 'root' in source ? source : undefined;
}

/** A rule holds the trees of all the files that it compares, and a tree takes a hundred times the memory of its text. */
export const MOST_PARSED_BYTES = 4 * 2 ** 20;

export function bytesOfBoth({ before, after }: ChangedFile): number {
  return (before?.length ?? 0) + (after?.length ?? 0);
}

/** As many of the items as fit, in their own order. The largest are left out first, so that data does not crowd out code. */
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

/** The items of `these` that are left when each of `those` has cancelled one with the same key. */
export function without<T>(these: readonly T[], those: readonly T[], keyOf: (item: T) => string): T[] {
  const counts = new Map<string, number>();
  for (const key of those.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return these.filter((item) => {
    const key = keyOf(item);
    const count = counts.get(key) ?? 0;
    counts.set(key, count - 1);
    return count <= 0;
  });
}
