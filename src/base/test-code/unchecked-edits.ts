/** Where the base's tests did not run on the PR's code, only their text can show what the PR does to them. */

import { apiChangeOf } from '../../changes/api.ts';
import type { Changes } from '../../changes/changes.ts';
import type { Results } from '../../results/results.ts';
import type { Node } from '../../syntax/tree.ts';
import { FILE_CASE, parentTests } from '../id-parts.ts';
import type { GoneTest } from '../successors/gone.ts';
import type { SuiteChange } from '../suite-change.ts';
import { editReader, isHarmless } from './edits.ts';
import type { BothSides } from './find.ts';
import { editedSharedCode } from './shared-code.ts';

/** Of the tests in `notRun`, those whose checks or values the PR edits, and the same of shared code. */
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
  const api = apiChangeOf(changes.files);
  const editOf = editReader(code, api);
  const edits = successions.map(({ from, to }) => ({ from, to, ...editOf(from, to) }));
  const edited = new Set(edits.flatMap((edit) => (isHarmless(edit) || onlyFollows(edit.from) ? [] : edit.from)));
  const isPartOfParent = (id: string): boolean => parentTests(id).some((parent) => edited.has(parent));
  const shared = editedSharedCode(changes, code, successions, api);

  // Some edit made the new tests run where the old ones did not. If it cannot be found, all of those tests are reported.
  const known = new Set(code.after.ids);
  const isExplained =
    edits.some(({ kind }) => kind !== 'none') ||
    shared.edited.length > 0 ||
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

/** The first check that each of these tests has no more, which is where a reader should start. */
export function editedChecks(
  { notCompared, retitled }: SuiteChange,
  changes: Changes,
  code: BothSides,
): Map<string, Node> {
  const editOf = editReader(code, apiChangeOf(changes.files));
  const newIds = new Map(retitled.map(({ from, to }) => [from, to]));
  return new Map(
    notCompared.flatMap((id): [string, Node][] => {
      const { dropped, lostRow, lostCheck } = editOf(id, newIds.get(id) ?? id);
      return lostCheck ? [[id, dropped ?? lostRow ?? lostCheck]] : [];
    }),
  );
}
