/** Whether the tests that a PR writes check none of its changed code. That may block, so any doubt is in their favour. */

import type { Compared } from '../base/rules.ts';
import { readTests } from '../base/test-code/find.ts';
import { writtenAmong } from '../base/test-code/written.ts';
import type { Changes } from '../changes/changes.ts';
import { allIds, type Results } from '../results/results.ts';
import { isUnchecked } from './gaps.ts';
import { type BreakSurvey, changedFunctions } from './survey.ts';

export interface Tested extends Compared {
  results: Results;
  changes: Changes | undefined;
}

export function areTestsHollow(survey: BreakSurvey, { change, proven, results, changes }: Tested): boolean {
  const changed = changedFunctions(survey);
  const added = change?.added ?? [];
  const hasTests = added.length > 0 || survey.writesTests;
  // A test that is red without the change can go red. It may just expect nothing, as "does not throw" does.
  const isProven = proven.length > 0 && changed.every(({ reason }) => reason !== 'new');
  if (!hasTests || isProven || changed.length === 0 || !changed.every(isUnchecked)) return false;
  if (added.length === 0 && changes && !ranAnyIn(changes, results)) return false;
  // A test that is skipped here, as for another platform, or that the probes upset, may be the one that checks them.
  const notRun = [...results.skipped, ...(survey.discounted ?? [])];
  const hasTestsNotRun = writtenAmong(notRun, added, changes, results).length > 0;
  return survey.unread.length === 0 && !survey.hasOtherSubject && !hasTestsNotRun;
}

/** Not every runner names a test's file, so a file that the command leaves out shows only in that none of its tests has a result. */
function ranAnyIn({ files }: Changes, head: Results): boolean {
  const { find, files: read } = readTests(files, 'after', allIds(head));
  const declares = [...read.values()].some(({ titles }) => titles.some(({ kind }) => kind === 'test'));
  return !declares || head.passed.some((id) => find(id).length > 0);
}
