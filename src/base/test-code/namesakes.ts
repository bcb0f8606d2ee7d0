/** Tests that share a title are told apart by the groups and modules that their ids name. */

import { groupBy } from '../../results/lists.ts';
import { callOf } from '../../syntax/shapes.ts';
import { memoized } from '../../text/memoized.ts';
import { splitId } from '../id-parts.ts';
import { type Title, titleKey } from './titles.ts';

/** Whether a title fits some other test's id better than this one. */
export type NamesakeMatcher = (title: Title, id: string) => boolean;

const MOST_COMPARED = 200;

export function namesakeMatcher(ids: readonly string[]): NamesakeMatcher {
  let byTitle: Map<string, string[]> | undefined;
  let known: Set<string> | undefined;
  const bestFit = memoized((title: Title) => {
    byTitle ??= groupBy(ids, (id) => titleKey(splitId(id).title));
    return Math.max(0, ...(byTitle.get(title.key) ?? []).slice(0, MOST_COMPARED).map((id) => fit(title, id)));
  });
  // A class's method also runs under the name of each class that inherits it.
  const hasOnePlace = ({ kind, node, path }: Title): boolean =>
    kind === 'test' && (callOf(node) !== undefined || path.endsWith('.rs'));
  // An id from the other side of the PR may be this very test's, under a group's other name.
  const isOfThisSide = (id: string): boolean => {
    known ??= new Set(ids);
    return known.has(id);
  };
  return (title, id) => hasOnePlace(title) && isOfThisSide(id) && fit(title, id) < bestFit(title);
}

/** How well the groups and the module around a title account for an id. */
export function fit(title: Title, id: string, key = titleKey(id)): number {
  return groupsInId(title, key) + moduleInId(title, id);
}

/** How many characters of the id the titles of the groups around this one account for. */
export function groupsInId({ groups }: Title, id: string): number {
  return groups.filter((group) => id.includes(group)).join('').length;
}

/** In Rust a file is a module, and is named in the ids of its tests, unless it is the crate's root. */
function moduleInId({ path }: Title, id: string): number {
  const module = /\b(\w+)(?:\/mod)?\.rs$/.exec(path)?.[1];
  if (module === 'lib' || module === 'main') return 1;
  return module && id.split('::').includes(module) ? 2 : 0;
}
