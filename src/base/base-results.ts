/** What a run of the base does not show at face value: that it stopped early, or that it tried a test again. */

import { SAME_API } from '../changes/api.ts';
import type { Changes } from '../changes/changes.ts';
import { holdsSettings } from '../patterns/settings.ts';
import { subtract } from '../results/lists.ts';
import { allIds, type Results } from '../results/results.ts';
import { isStandIn } from './stand-ins.ts';
import type { ComparedResults } from './suite-change.ts';
import { type BothSides, readTests, type TestCode } from './test-code/find.ts';
import { editedSharedCode } from './test-code/shared-code.ts';

const codeOf = ({ find }: TestCode, id: string): string =>
  find(id)
    .map(({ code }) => code)
    .join('\n');

const areTestsRead = ({ before }: BothSides, { testSide }: Changes): boolean =>
  testSide.every(({ path, status }) => status === 'added' || before.files.get(path)?.roots);

/**
 * The tests that the base has, and that its run did not get to after a failure. A runner can be told to stop in too many
 * ways to look for, so this goes by what is missing.
 */
export function unreachedAtBase({ head, base, oldTests, changes }: ComparedResults, code: () => BothSides): string[] {
  // A file that does not load explains missing tests too. And old tests that all pass have not stopped.
  if (!changes || base.failed.length === 0 || base.failed.some(isStandIn(head, base))) return [];
  if (oldTests?.passed.length && oldTests.failed.length === 0) return [];
  const { before, after } = code();
  const [listed, skipped] = [new Set(allIds(base)), new Set(base.skipped)];
  // A test that no changed file is seen to hold is an old one, unless it may have a computed title in a new file.
  const mayHideTests =
    [...after.files.values()].some(({ roots }) => !roots) ||
    (changes.testSide.length > 0 && changes.testSide.every(({ status }) => status === 'added'));
  const heard = new Set([...listed].flatMap(before.find).map(({ node }) => node));
  // What is found for a new id may be a namesake, which the base has run under its own.
  const isInOldCode = (id: string): boolean =>
    before.find(id).some(({ isRow, node }) => !isRow && (listed.has(id) || !heard.has(node)));
  const isOld = (id: string): boolean => (after.find(id).length > 0 ? isInOldCode(id) : !mayHideTests);
  // Some runners call the tests skipped that they did not get to.
  const kept = head.passed.filter((id) =>
    listed.has(id) ? skipped.has(id) && codeOf(before, id) === codeOf(after, id) && isOld(id) : isOld(id),
  );
  const titlesIn = ({ files }: TestCode) => [...files.values()].flatMap(({ titles }) => titles);
  const stillWritten = new Set(titlesIn(after).map(({ key }) => key));
  const deleted = titlesIn(before).filter(
    ({ kind, node, key }) => kind === 'test' && !heard.has(node) && !stillWritten.has(key),
  );
  return [...subtract(kept, base.passed), ...deleted.map(({ text }) => text)];
}

/**
 * Some reports have a row for each attempt at a test. Where the PR's run has fewer rows, and the PR changes neither that
 * test nor how the tests are run, the others are dropped, the failures first.
 */
export function withoutReruns(results: Results, { head, changes }: ComparedResults, code: () => BothSides): Results {
  const now = new Set(head.passed);
  // A namesake that the PR skips still has its row.
  const rows = [...head.passed, ...subtract(head.skipped, results.skipped)];
  const spare = subtract([...results.passed, ...results.failed], rows).filter((id) => now.has(id));
  if (!changes || spare.length === 0 || changes.files.some(({ path }) => holdsSettings(path))) return results;
  const { before, after } = code();
  const tests = spare.map((id) => ({ from: id, to: id }));
  // A table that two tests share may have lost a row.
  if (!areTestsRead(code(), changes) || editedSharedCode(changes, code(), tests, SAME_API).edited.length > 0)
    return results;
  const reruns = spare.filter((id) => codeOf(before, id) === codeOf(after, id));
  const failed = subtract(results.failed, reruns);
  return { ...results, failed, passed: subtract(results.passed, subtract(reruns, results.failed)) };
}

/** Whether every test is in a file that the PR adds, and it touches no other test file. Then the base had none to lose. */
export function addsFirstTests(changes: Changes, head: Results): boolean {
  const { find } = readTests(changes.files, 'after', allIds(head));
  const isAllAdded = changes.inlineTests.length === 0 && changes.testSide.every(({ status }) => status === 'added');
  return isAllAdded && allIds(head).every((id) => find(id).length > 0);
}
