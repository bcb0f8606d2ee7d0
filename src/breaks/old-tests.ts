/** What the base's tests notice of the breaks that this PR's tests do not. */

import { posix } from 'node:path';
import type { Changes } from '../changes/changes.ts';
import { spliceTests } from '../changes/inline-tests.ts';
import type { NewFile } from '../git/make-commit.ts';
import type { Repository } from '../git/repository.ts';
import { languageOf } from '../languages/all.ts';
import type { Results } from '../results/results.ts';
import { commitEdits } from '../trace/instrument.ts';
import type { Context, Records } from './context.ts';
import { examine, type Subject } from './loop.ts';
import { isWhole, type PlacedBreak } from './order.ts';
import { wholeFile, withoutProbes } from './subjects.ts';
import { isUnnoticed } from './survey.ts';

/** Tries the whole functions that this PR's tests do not check on the base's tests, and notes those that they do. */
export async function askOldTests(
  { runs, changes, main, work }: Context,
  subject: Subject,
  records: Records,
): Promise<void> {
  const expected = main.extra['base-tests'];
  const recordOf = ({ fn, planned }: Subject['steps'][number]) =>
    records.get(fn)?.blocks[0].breaks.find(({ kind }) => kind === planned.kind);
  const steps = subject.steps.filter((step) => {
    const record = step.fn.reason !== 'new' && isWhole(step.planned) && recordOf(step);
    return record && isUnnoticed(record);
  });
  if (!expected || !work.canCompare || steps.length === 0 || !runs.context.runner.restricted) return;
  const files = oldTestFiles(changes);
  const commit = await withOldTests(runs.context.job.repository, subject.commit, changes);
  const old = { ...underOldTests(steps, changes, expected), commit };
  const examined = await examine(runs, subject.commitWith ? withoutProbes(runs, old, changes.head, files) : old);
  for (const step of steps) {
    const [record, { outcome, by = [] }] = [recordOf(step), examined.outcomeOf(step)];
    if (record && outcome === 'noticed') record.noticedAtBase = by;
  }
}

/** The commit with the base's tests in place of the PR's. */
export async function withOldTests(repository: Repository, commit: string, changes: Changes): Promise<string> {
  const spliced = await spliceTests(repository, commit, changes.inlineTests, 'before');
  return commitEdits(repository, commit, new Map(), [...oldTestFiles(changes), ...spliced]);
}

/** The entries that put the base's version of each changed test file back. */
function oldTestFiles({ testSide }: Changes): NewFile[] {
  return testSide.map(({ path, before }) => ({ path, entry: before }));
}

/** With the base's tests. Those that the PR leaves alone have had their turn, unless it edits something that they share. */
function underOldTests(
  steps: readonly PlacedBreak[],
  { testSide }: Changes,
  expected: Results,
): Omit<Subject, 'commit'> {
  const edited = testSide.filter(({ status }) => status !== 'added').map(({ path }) => path);
  const isCase = (path: string): boolean =>
    languageOf(path) !== undefined && /test|spec/i.test(posix.basename(path).replace(/conftest|setup\w{0,20}/i, ''));
  const isAllCases = edited.length > 0 && edited.every(isCase);
  const near = isAllCases ? edited.map(wholeFile) : [];
  return {
    expected,
    hasProbes: true,
    name: "base's tests",
    near,
    others: isAllCases ? undefined : [],
    steps,
    sites: [],
    confirms: 'all',
  };
}
