/** Go names a fuzz test's seeds by their positions, so a new seed gives its name to the next. Only their number tells of a loss. */
import { tally } from '../results/lists.ts';

const fuzzTestOf = (id: string): string | undefined => /^(\S+::Fuzz\w*)\/seed#\d+$/.exec(id)?.[1];

/** Tells whether an id is a seed of a test that runs as many as before. */
export function isRenumberedSeed(ranBefore: readonly string[], ranAfter: readonly string[]): (id: string) => boolean {
  const seedsIn = (ids: readonly string[]): Map<string, number> => tally(ids.flatMap((id) => fuzzTestOf(id) ?? []));
  const [before, after] = [seedsIn(ranBefore), seedsIn(ranAfter)];
  return (id) => {
    const test = fuzzTestOf(id);
    return test !== undefined && (after.get(test) ?? 0) >= (before.get(test) ?? 0);
  };
}
