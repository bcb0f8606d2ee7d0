/** Tests that the command never ran, such as another language's or those of a browser, leave no gap in any results when they go. */

import type { Changes } from '../changes/changes.ts';
import { treeAt } from '../changes/files.ts';
import { isLeftAlonePath } from '../changes/left-alone-paths.ts';
import { howToAccept } from '../findings/acceptance.ts';
import { ifAny, type Observation } from '../findings/finding.ts';
import { testsIn } from '../languages/tests.ts';
import type { Policy } from '../policy/policy.ts';
import { fingerprint } from '../syntax/tree.ts';
import { plural } from '../text/wording.ts';
import type { SuiteChange } from './suite-change.ts';
import type { BothSides } from './test-code/find.ts';

/** In a file that stays, `assertion-dropped` tells of such a test. */
export function observeUnrunDeletions(
  { tests: files }: Changes,
  { removed }: SuiteChange,
  code: () => BothSides,
  policy: Policy,
): Observation[] {
  const deleted = files.filter(({ after, path }) => !after && !isLeftAlonePath(path) && !path.includes('testdata/'));
  if (deleted.length === 0) return [];
  const { ids, find } = code().before;
  // A test whose code is not found may have stood in any of these files.
  if (removed.some((id) => find(id).length === 0)) return [];
  const ran = new Set(ids.flatMap(find).map(({ path }) => path));
  const [kept, gone] = [
    files.flatMap((file) => treeAt(file, 'after') ?? []),
    deleted.filter(({ path }) => !ran.has(path)),
  ];
  const stillWritten = new Set(kept.flatMap(testsIn).flatMap(({ title, body }) => [title, fingerprint(body)]));
  const counts = gone.flatMap((file) => {
    const source = treeAt(file, 'before');
    const lost = (source ? testsIn(source) : []).filter(
      ({ parent, title, body }) => !parent && !stillWritten.has(title) && !stillWritten.has(fingerprint(body)),
    );
    return lost.length > 0 ? { path: file.path, count: lost.length } : [];
  });
  return ifAny({
    code: 'tests-removed',
    // No run shows that these tests ever passed.
    forcedSeverity: 'warning',
    message: `This PR deletes ${plural(counts.length, 'file')} of tests that the command does not run.`,
    items: counts.map(({ path }) => path),
    notes: Object.fromEntries(counts.map(({ path, count }) => [path, plural(count, 'test')])),
    fix: (items) =>
      `Make sure that nothing else runs them, or that other tests check the same. Then ${howToAccept('tests-removed', policy['accept-from'], items)}`,
  });
}
