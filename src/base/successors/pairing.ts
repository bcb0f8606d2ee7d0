/** Pairs tests that are gone with the new tests that take their place. */

import { groupBy } from '../../results/lists.ts';
import {
  closeness,
  isAtSameSpot,
  isLike,
  isMostlyIn,
  isSamePlace,
  sharesString,
  sharesTitleWords,
} from './likeness.ts';
import type { Profile } from './profile.ts';

/** How many new tests one old test is compared with. That keeps the work in proportion to the number of tests. */
const mostCompared = (gone: number): number => (gone > 5000 ? 3 : 12);
const MOST_ROUNDS = 8;

/** Keys that show two ids to be the same test, the surest first. An empty key matches nothing. */
const IDENTITIES: ((test: Profile) => string)[] = [
  ({ name, digest }) => digest && `${name}\n${digest}`,
  ({ titleText, row, digest }) => digest && `${titleText}\n${row}\n${digest}`,
  ({ titleText, row, module }) => row && `${titleText}\n${row}\n${module}`,
  ({ row, digest, values }) => (values.size > 0 ? `${row}\n${digest}` : ''),
  ({ name }) => name,
  ({ spelling }) => spelling,
];

/**
 * The gone tests come by how their old version fares on the PR's code. Those `passing` may share a successor, and get it on
 * a tie. Each of the others needs its own. `ofNewBehaviour` are the new tests that do not pass on the base's code.
 */
export function findSuccessors(
  { passing, failing, unrun }: Record<'passing' | 'failing' | 'unrun', readonly Profile[]>,
  arrived: readonly Profile[],
  ofNewBehaviour: ReadonlySet<string>,
): Map<Profile, Profile> {
  const successors = new Map<Profile, Profile>();
  const taken = new Set<Profile>();
  const pair = (old: Profile, next: Profile | undefined): void => {
    if (!next || successors.has(old) || taken.has(next)) return;
    successors.set(old, next);
    taken.add(next);
  };
  const all = [...passing, ...failing, ...unrun];
  const waiting = (tests: readonly Profile[]): Profile[] => tests.filter((test) => !successors.has(test));
  // A round compares each old test with only a few new ones. The next round tries those that are still free.
  const pairIf = (
    olds: readonly Profile[],
    isCandidate: (old: Profile, next: Profile) => boolean,
    news = arrived,
  ): void => {
    for (let round = 0, before = -1; round < MOST_ROUNDS && successors.size > before; round++) {
      before = successors.size;
      const open = news.filter((test) => !taken.has(test));
      for (const { old, next } of closestFirst(waiting(olds), open, isCandidate)) pair(old, next);
    }
  };

  for (const keyOf of IDENTITIES) {
    const byKey = groupBy(arrived.filter((test) => !taken.has(test)).reverse(), keyOf);
    byKey.delete('');
    for (const old of waiting(all)) pair(old, byKey.get(keyOf(old))?.pop());
  }
  // A new test elsewhere may have taken over the values of one that was rewritten where it stands.
  const isRewritten = (old: Profile, next: Profile): boolean =>
    isAtSameSpot(old, next) &&
    (isLike(old, next) || (sharesTitleWords(old, next) && (ofNewBehaviour.has(next.id) || sharesString(old, next))));
  pairIf(failing, isRewritten);
  pairIf(all, isLike);
  // If the old test does not pass on the new code, nor the new one on the old, one sign is enough. With no run it takes both.
  // A test that has become a table may have taken its neighbours in as rows.
  const tables = new Set([...successors].flatMap(([old, next]) => (next.row && !old.row ? next.titleText : [])));
  const signs = (old: Profile, next: Profile): number =>
    Number(isAtSameSpot(old, next)) +
    Number(isSamePlace(old, next) && (sharesTitleWords(old, next) || tables.has(next.titleText)));
  const changed = arrived.filter(({ id }) => ofNewBehaviour.has(id));
  pairIf([...failing, ...unrun], (a, b) => signs(a, b) > 0, changed);
  pairIf(unrun, (a, b) => signs(a, b) > 1);

  // A test whose old version passes may be succeeded by one that it was split or merged into.
  const retitled = new Set([...successors].flatMap(([old, next]) => (isSameTest(old, next) ? next : [])));
  const isSplitOrMerged = (old: Profile, next: Profile): boolean => isLike(old, next) || isMostlyIn(next, old);
  const rewritten = arrived.filter((test) => !retitled.has(test));
  for (const { old, next } of closestFirst(waiting(passing), rewritten, isSplitOrMerged))
    if (!successors.has(old)) successors.set(old, next);
  return successors;
}

export const isSameTitle = (a: Profile, b: Profile): boolean => a.titleText === b.titleText && a.row === b.row;
export const isSameTest = (a: Profile, b: Profile): boolean =>
  a.digest !== '' && a.digest === b.digest && a.row === b.row;

/** Finds one of `tests` that is in the same file as another. */
export function neighbours(tests: readonly Profile[]): (old: Profile) => Profile | undefined {
  const byPath = groupBy(tests, ({ path }) => path ?? '');
  const byModule = groupBy(tests, ({ module, path }) => `${path ? 'found' : 'not found'} ${module}`);
  return (old) =>
    [byPath.get(old.path ?? ''), byModule.get(`not found ${old.module}`), byModule.get(`found ${old.module}`)]
      .flatMap((group) => group?.[0] ?? [])
      .find((next) => isSamePlace(old, next));
}

function closestFirst(
  gone: readonly Profile[],
  arrived: readonly Profile[],
  isCandidate: (old: Profile, next: Profile) => boolean,
): { old: Profile; next: Profile; score: number }[] {
  if (gone.length === 0 || arrived.length === 0) return [];
  const index = groupBy(
    arrived.flatMap((test) => keysOf(test).map((key) => ({ key, test }))),
    ({ key }) => key,
  );
  return gone
    .flatMap((old, position) =>
      [...shortList(old, index, position / gone.length, mostCompared(gone.length))]
        .filter((next) => isCandidate(old, next))
        .map((next) => ({ old, next, score: closeness(old, next) })),
    )
    .sort((a, b) => b.score - a.score);
}

/** What a test is looked up by: its title, its words, its rare values and its file. */
function keysOf({ titleText, label, rare, path, module, below }: Profile): string[] {
  return [`=${titleText}`, ...label, ...rare.slice(0, 20), `/${path ?? module}`, `/${path} ${below}`];
}

/** The new tests that share the rarest keys with `old`. If too many share a key, keeps those near the same position. */
function shortList(
  old: Profile,
  index: ReadonlyMap<string, { test: Profile }[]>,
  point: number,
  most: number,
): Set<Profile> {
  const lists = keysOf(old)
    .map((key) => index.get(key) ?? [])
    .sort((a, b) => a.length - b.length);
  const list = new Set<Profile>();
  for (const tests of lists) {
    const room = most - list.size;
    if (room === 0) break;
    const start = Math.max(0, Math.min(tests.length - room, Math.round(point * tests.length - room / 2)));
    for (const { test } of tests.slice(start, start + room)) list.add(test);
  }
  return list;
}
