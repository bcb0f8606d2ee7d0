import { isStandIn } from '../base/stand-ins.ts';
import { hasNewCode, readBothSides } from '../base/test-code/find.ts';
import { editedSharedCode } from '../base/test-code/shared-code.ts';
import { SAME_API } from '../changes/api.ts';
import type { Changes } from '../changes/changes.ts';
import { allIds, type Results } from '../results/results.ts';

/** In Go, a helper serves the tests of other files with no import. */
const servesItsPackage = (path: string): boolean => path.endsWith('.go');

/** The failed tests that are the PR's, whatever they did before: it adds or edits them, or test code that they may use. */
export function editedTests(changes: Changes, results: Results): Set<string> {
  const ids = allIds(results);
  const code = readBothSides(changes.files, ids);
  const editsTests = changes.testSide.length + changes.inlineTests.length > 0;
  const standsIn = isStandIn(results);
  // A file or a package that does not load may hide any of the PR's tests.
  const isEdited = (id: string): boolean => hasNewCode(id, code) || (editsTests && standsIn(id));
  const pathsOf = (id: string): string[] => code.after.find(id).map(({ path }) => path);
  const untouched = results.failed.filter((id) => !isEdited(id));
  const users = [...untouched, ...ids.filter((id) => pathsOf(id).some(servesItsPackage))].map((id) => ({
    from: id,
    to: id,
  }));
  const shared = new Set(untouched.length > 0 ? editedSharedCode(changes, code, users, SAME_API).paths : []);
  // A helper in a file with tests is taken to serve those, and one in a file with none to serve any test.
  const holdsTests = new Set(shared.size > 0 ? ids.flatMap(pathsOf) : []);
  const isForAll = [...shared].some((path) => !holdsTests.has(path) || servesItsPackage(path));
  return new Set(
    results.failed.filter((id) => isForAll || isEdited(id) || pathsOf(id).some((path) => shared.has(path))),
  );
}
