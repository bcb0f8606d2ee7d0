/** What the PR does to its tests, as far as that bears on the breaks. */

import { posix } from 'node:path';
import type { Changes } from '../changes/changes.ts';
import { findNamedTargets, type Target } from '../changes/functions.ts';
import { filesThatName } from '../changes/read.ts';
import { testEdits } from '../changes/test-edits.ts';
import type { Evidence } from '../evidence/evidence.ts';
import type { Job } from '../job/job.ts';
import { allIds } from '../results/results.ts';
import { pathMatcher } from '../text/glob.ts';

export interface TestWork {
  /** It adds lines to tests that the command runs, in these files. */
  writesTests: boolean;
  files: string[];
  /** That, or it takes calls out of them. */
  editsTests: boolean;
  /** Its tests may be for something other than its changed functions, such as a table, a template or old code. */
  hasOtherSubject: boolean;
  /** The base's tests ran on the PR's code, so what they notice can be told. */
  canCompare: boolean;
  /** The unchanged functions that the lines which it takes out of tests call. */
  named: Target[];
}

/** A name as common as `get` would otherwise use up the budget. */
const MOST_NAMED = 12;

export async function readTestWork(job: Job, changes: Changes, { results, extra }: Evidence): Promise<TestWork> {
  const { head, tests, followers, targets, isTest } = changes;
  const edited = changes.files.filter(({ path }) => !followers.has(path));
  const { writesTests, called, editedFiles: files } = testEdits(edited, allIds(results));
  const canCompare = extra['base-tests'] !== undefined && job.policy.rules['tests-weakened'] !== 'off';
  const isSkipped = pathMatcher(job.policy.mutation.skip);
  const sources = canCompare ? await filesThatName(job, head, called, (path) => !isTest(path) && !isSkipped(path)) : [];
  const changed = new Set(targets.map(({ file, line }) => `${file}:${line}`));
  const named = (await findNamedTargets(called, sources, tests)).filter(
    ({ file, line }) => !changed.has(`${file}:${line}`),
  );
  return {
    writesTests,
    files,
    editsTests: writesTests || called.length > 0,
    hasOtherSubject: hasOtherSubject(job, changes, files),
    canCompare,
    named: named.slice(0, MOST_NAMED),
  };
}

function hasOtherSubject({ policy }: Job, { files, targets }: Changes, testFiles: readonly string[]): boolean {
  const texts = files.flatMap(({ path, after }) => (after && testFiles.includes(path) ? Buffer.from(after) : []));
  const isNamed = targets.some(({ fn }) => texts.some((text) => text.includes(fn.name)));
  const [isDocs, withTargets] = [pathMatcher(policy.docs), new Set(targets.map(({ file }) => file))];
  const hasOtherFiles = files.some(
    ({ path, isTest }) =>
      !isTest && !isDocs(path) && !withTargets.has(path) && !/^\.|^package/.test(posix.basename(path)),
  );
  return !isNamed && (hasOtherFiles || targets.every(({ reason }) => reason === 'changed'));
}
