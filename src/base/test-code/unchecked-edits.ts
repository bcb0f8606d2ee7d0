/** Where the base's tests did not run on the PR's code, only their text can show what the PR does to them. */

import type { Changes } from '../../changes/changes.ts';
import type { Results } from '../../results/results.ts';
import { FILE_CASE, parentTests, splitId } from '../id-parts.ts';
import type { GoneTest } from '../successors/gone.ts';
import type { BothSides } from './find.ts';
import { editedSharedCode } from './shared-code.ts';

/** Of the tests in `notRun`, those that the PR edits, and the shared code that it edits. */
export function uncheckedEdits(
  notRun: readonly string[],
  gone: readonly GoneTest[],
  oldTests: Results,
  changes: Changes,
  code: BothSides,
): { notCompared: string[]; sharedNotCompared: string[] } {
  const successors = new Map(gone.map(({ id, successor }) => [id, successor]));
  const onlyFollows = (id: string): boolean => {
    const written = code.before.find(id);
    return written.length > 0 && written.every(({ path }) => changes.followers.has(path));
  };
  const successions = notRun.map((from) => ({ from, to: successors.get(from) ?? from }));
  const rewritten = successions.filter(({ from, to }) => !onlyFollows(from) && isRewritten(code, from, to));
  const edited = new Set(rewritten.map(({ from }) => from));
  const isPartOfParent = (id: string): boolean =>
    parentTests(id).some((parent) => edited.has(parent)) && code.before.find(id).every(({ isRow }) => isRow);
  const shared = editedSharedCode(changes, code, successions);

  // Some edit made the new tests run where the old ones did not. If it cannot be found, all of those tests are reported.
  const known = new Set(code.after.ids);
  const isExplained =
    edited.size + shared.edited.length > 0 ||
    shared.hasLost ||
    changes.followers.size > 0 ||
    gone.some(
      ({ oldVersion, successor }) =>
        oldVersion === 'fails' || (oldVersion === 'did not run' && successor === undefined),
    ) ||
    oldTests.failed.some((id) => known.has(id) && !FILE_CASE.test(id));
  const notCompared = notRun.filter((id) => !isExplained || (edited.has(id) && !isPartOfParent(id)));
  return { notCompared, sharedNotCompared: shared.edited };
}

/** Whether the test `from` of the base, which is `to` in the PR, has another title or text there. */
function isRewritten({ before, after }: BothSides, from: string, to: string): boolean {
  if (splitId(from).title !== splitId(to).title) return true;
  const now = new Set(after.find(to).map(({ code }) => code));
  // Text that is not found is in a file that has not changed, or counts as shared code.
  return before.find(from).some((written) => !now.has(written.code));
}
