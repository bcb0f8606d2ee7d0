/** What the PR does to its tests, as far as that bears on the breaks. */

import { posix } from 'node:path';
import type { Changes } from '../changes/changes.ts';
import { type ChangedFile, type Side, treeAt } from '../changes/files.ts';
import { findNamedTargets, type Target } from '../changes/functions.ts';
import { newTestsIn, refsToNeighbours, refsToNewTests } from '../changes/new-tests.ts';
import { filesThatName } from '../changes/read.ts';
import { type RemovedLine, testCodeOf, testEdits } from '../changes/test-edits.ts';
import type { Evidence } from '../evidence/evidence.ts';
import type { Job } from '../job/job.ts';
import { isFunction } from '../languages/functions.ts';
import { intersect } from '../results/lists.ts';
import { allIds } from '../results/results.ts';
import type { TestRef } from '../runners/suite.ts';
import { literalOf } from '../syntax/shapes.ts';
import { descendants, type Node } from '../syntax/tree.ts';
import { pathMatcher } from '../text/glob.ts';
import { isInside } from '../text/paths.ts';
import { type OldTest, shortenedTests } from './lost/shortened.ts';

export interface TestWork {
  /** It adds lines to tests that the command runs, in these files. */
  writesTests: boolean;
  files: string[];
  /** The tests that it adds or edits there. */
  tests: TestRef[];
  neighbours: TestRef[];
  takesCallsOut: boolean;
  /** It writes tests, or takes calls out of them. */
  editsTests: boolean;
  /** Its tests may be for something other than its changed functions, such as a table, a template or old code. */
  hasOtherSubject: boolean;
  /** Whether the test code in those files holds this text. */
  mentions(text: string): boolean;
  /** Whether this is the id of a test that it writes, and that names a changed function. */
  isAboutChange(id: string): boolean;
  /** One of its tests fails on the base's code, as that of a fix should. */
  failsOnOldCode: boolean;
  /** The base's tests ran on the PR's code, so what they notice can be told. */
  canCompare: boolean;
  /** The unchanged functions that the lines which it takes out of tests call. */
  named: Target[];
  /** Those lines, and the base's tests that lose them. */
  removed: RemovedLine[];
  shortened: OldTest[];
}

/** A name as common as `get` would otherwise use up the budget. */
const MOST_NAMED = 12;

export async function readTestWork(job: Job, changes: Changes, { results, extra }: Evidence): Promise<TestWork> {
  const { head, tests, followers, targets, isTest } = changes;
  const edited = changes.files.filter(({ path }) => !followers.has(path));
  const { writesTests, called, removed, editedFiles: files } = testEdits(edited, allIds(results));
  const canCompare = extra['base-tests'] !== undefined && job.policy.rules['tests-weakened'] !== 'off';
  const isListed = pathMatcher(job.policy.mutation.skip);
  const isSkipped = (path: string): boolean => isListed(path) || !isInside(path, job.policy.directory);
  const sources = canCompare ? await filesThatName(job, head, called, (path) => !isTest(path) && !isSkipped(path)) : [];
  const changed = new Set(targets.map(({ file, line }) => `${file}:${line}`));
  const named = (await findNamedTargets(called, sources, tests)).filter(
    ({ file, line }) => !changed.has(`${file}:${line}`),
  );
  const written = edited.filter(({ path }) => files.includes(path));
  const texts = written.map((file) => testCodeOf(file, 'after'));
  const mentions = (part: string): boolean => texts.some((text) => text.includes(part));
  const names = [...new Set(targets.map(({ fn }) => fn.name))];
  const titles = written
    .flatMap(newTestsIn)
    .filter(({ title, node }) => title && names.some((name) => node.text.includes(name)))
    .map(({ title }) => title);
  return {
    mentions,
    isAboutChange: (id) => titles.some((title) => id.includes(title)),
    writesTests,
    files,
    tests: written.flatMap(refsToNewTests),
    neighbours: written.flatMap(refsToNeighbours),
    takesCallsOut: called.length > 0,
    // Every shard must plan the same breaks for their results to be merged, whichever of them runs the PR's tests.
    editsTests: (job.shard ? testEdits(edited, []).writesTests : writesTests) || called.length > 0,
    hasOtherSubject: !names.some(mentions) && changesMore(job, changes),
    failsOnOldCode: intersect(extra['base-code']?.failed ?? [], results.passed).length > 0,
    canCompare,
    named: named.slice(0, MOST_NAMED),
    removed,
    shortened: canCompare && removed.length > 0 ? shortenedTests(edited, removed) : [],
  };
}

/** Whether the PR does more than write functions: it only edits old ones, or changes other files, or values outside any function. */
function changesMore({ policy }: Job, { files, targets }: Changes): boolean {
  const [isDocs, withTargets] = [pathMatcher(policy.docs), new Set(targets.map(({ file }) => file))];
  const isSubject = ({ path, isTest }: ChangedFile): boolean =>
    !isTest && !isDocs(path) && !/^\.|^package/.test(posix.basename(path));
  const valuesAt = (file: ChangedFile, side: Side): string => {
    const source = treeAt(file, side);
    const isData = (node: Node): boolean => !(source && isFunction(source, node)) && !node.type.startsWith('import');
    return (source ? descendants(source.root, isData).flatMap((node) => literalOf(node) ?? []) : []).join();
  };
  const changesValues = (file: ChangedFile): boolean =>
    file.before !== undefined && valuesAt(file, 'before') !== valuesAt(file, 'after');
  return (
    targets.every(({ reason }) => reason === 'changed') ||
    files.filter(isSubject).some((file) => !withTargets.has(file.path) || changesValues(file))
  );
}
