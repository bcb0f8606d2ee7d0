import { isStandIn } from '../base/stand-ins.ts';
import { hasNewCode, readBothSides } from '../base/test-code/find.ts';
import { editedSharedCode } from '../base/test-code/shared-code.ts';
import { SAME_API } from '../changes/api.ts';
import type { Changes } from '../changes/changes.ts';
import { allIds, type Results } from '../results/results.ts';

/** The failed tests that are the PR's, whatever they did before: it adds or edits them, or test code that they may use. */
export function editedTests(changes: Changes, results: Results): Set<string> {
  const ids = allIds(results);
  const code = readBothSides(changes.files, ids);
  const editsTests = changes.testSide.length + changes.inlineTests.length > 0;
  const standsIn = isStandIn(results);
  // A file or a package that does not load may hide any of the PR's tests.
  const isEdited = (id: string): boolean => hasNewCode(id, code) || (editsTests && standsIn(id));
  const untouched = results.failed.filter((id) => !isEdited(id)).map((id) => ({ from: id, to: id }));
  const shared = new Set(untouched.length > 0 ? editedSharedCode(changes, code, untouched, SAME_API).paths : []);
  const pathsOf = (id: string): string[] => code.after.find(id).map(({ path }) => path);
  // A helper in a file with tests is taken to serve those, and one in a file with none to serve any test.
  // In Go it serves its whole package, whose other files are not read here.
  const holdsTests = new Set(shared.size > 0 ? ids.flatMap(pathsOf) : []);
  const isForAll = [...shared].some((path) => !holdsTests.has(path) || path.endsWith('.go'));
  return new Set(
    results.failed.filter((id) => isForAll || isEdited(id) || pathsOf(id).some((path) => shared.has(path))),
  );
}
