/** Which of the tests that gave no answer here hold the PR's work. They may check its code elsewhere, as on another platform. */

import { posix } from 'node:path';
import type { Changes } from '../../changes/changes.ts';
import { allIds, type Results } from '../../results/results.ts';
import { hasNewCode, readBothSides } from './find.ts';

/** `added` are the ids that are new with the PR. */
export function writtenAmong(
  ids: readonly string[],
  added: readonly string[],
  changes: Changes | undefined,
  head: Results,
): string[] {
  if (ids.length === 0) return [];
  const [code, isNew] = [readBothSides(changes?.files ?? [], allIds(head)), new Set(added)];
  const isWritten = (id: string): boolean => isNew.has(id) || hasNewCode(id, code);
  // pytest reports a module that is skipped whole as one row, named after its file.
  const modules = new Set(changes?.tests.map(({ path }) => posix.parse(path).name));
  const isOwn = (id: string): boolean => isWritten(id) || modules.has(id.split(/::|[./]/).at(-1) ?? '');
  const near = ids.filter((id) => isOwn(id) || code.after.find(id).length > 0);
  // An edit outside any test, such as a new row in a table, may be for any test of that file.
  return near.every(isOwn) || !head.passed.some(isWritten) ? near : near.filter(isOwn);
}
