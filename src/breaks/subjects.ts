/** The code with breaks in it, under this PR's tests or the base's. */

import type { Changes } from '../changes/changes.ts';
import { buildsOf } from '../changes/committed-builds.ts';
import { sourceOf } from '../changes/files.ts';
import { isNamedAfter } from '../changes/named-after.ts';
import type { NewFile } from '../git/make-commit.ts';
import { readFileAt, readFilesAt } from '../git/objects.ts';
import { languageOf } from '../languages/all.ts';
import { applyEdits } from '../languages/breaks.ts';
import { mustCompile } from '../languages/language.ts';
import { groupBy } from '../results/lists.ts';
import type { Results } from '../results/results.ts';
import { SLOW_SUITE_MS } from '../runners/selection.ts';
import type { TestRef } from '../runners/suite.ts';
import { commitEdits, instrument, type ProbedFile } from '../trace/instrument.ts';
import type { Runs, RunsContext } from '../trace/runs.ts';
import type { Subject } from './loop.ts';
import { inOrder, isWhole, type PlacedBreak } from './order.ts';
import type { Package } from './packages.ts';
import type { PlannedFunction } from './plan.ts';
import type { TestWork } from './test-work.ts';

export interface Instrumented {
  commit: string;
  /** For each file, the site that reports its loading. */
  loadSites: Map<string, number>;
}

const MOST_SOURCES = 50;
/** If more test files than this name a changed function, the name is too common to say which are near. */
const MOST_NAMING = 5;
export const wholeFile = (file: string): TestRef => ({ file, name: '' });

/** One commit with every probe and every dormant break in it. */
export async function instrumentPackages(
  runs: Runs,
  packages: readonly Package[],
  head: string,
  nextSite: () => number,
): Promise<Instrumented> {
  const { job, channel, tracked } = runs.context;
  const edits = groupBy(
    packages.flatMap(({ functions }) => functions),
    ({ file }) => file,
  );
  const paths = packages.flatMap(({ functions, neighbours }) => [
    ...new Set(functions.filter(isTraceable).map(({ file }) => file)),
    ...neighbours,
  ]);
  const loadSites = new Map<string, number>();
  const files: ProbedFile[] = [];
  for (const [path, bytes] of await readFilesAt(job.repository, head, paths)) {
    const functions = edits.get(path) ?? [];
    const source = functions[0]?.fn.source ?? (await sourceOf(path, bytes));
    if (!source) continue;
    const loadSite = nextSite();
    loadSites.set(path, loadSite);
    // A function's edits come before those of the functions inside it.
    files.push({
      source,
      bytes,
      loadSite,
      edits: functions.toSorted((a, b) => a.fn.node.start - b.fn.node.start).flatMap((fn) => fn.edits),
    });
  }
  const written = instrument(files, channel.folder, (path) => tracked.has(path));
  return { commit: await commitEdits(job.repository, head, written), loadSites };
}

export const isTraceable = ({ edits }: PlannedFunction): boolean => edits.length > 0;

/** With the PR's own tests. */
export function underOwnTests(
  runs: Runs,
  functions: readonly PlannedFunction[],
  { isTest, otherTests, testSide, inlineTests }: Changes,
  { files: ownFiles, tests: own, neighbours, takesCallsOut, isAboutChange, failsOnOldCode }: TestWork,
  expected: Results,
): Omit<Subject, 'commit'> {
  const tests = [...runs.context.tracked.paths()].filter((path) => isTest(path) && languageOf(path));
  const files = [...new Set(functions.map(({ file }) => file))].slice(0, MOST_SOURCES);
  const related = tests.filter((test) => files.some((file) => isNamedAfter(test, file)));
  const naming = otherTests.length <= MOST_NAMING ? otherTests.map(({ path }) => path) : [];
  const near = new Set([...ownFiles, ...related, ...naming]);
  const steps = inOrder(functions);
  return {
    expected,
    hasProbes: true,
    name: 'tests',
    isAboutChange,
    own,
    neighbours,
    near: [...near].map(wholeFile),
    others: tests.filter((path) => !near.has(path)).map(wholeFile),
    steps: steps.filter(({ planned }) => planned.isTried),
    sites: [...functions.flatMap(({ blocks }) => blocks), ...steps.map(({ planned }) => planned)].map(
      ({ site }) => site,
    ),
    skipsOldFunctions: !takesCallsOut,
    onlyForFindings: testSide.length + inlineTests.length === 0 && runs.context.mainMs >= SLOW_SUITE_MS,
    // One notice is enough to keep the tests from being called hollow.
    confirms: ownFiles.length > 0 ? 'first' : 'none',
    isProven: failsOnOldCode && ownFiles.length > 0 && functions.every(({ reason }) => reason !== 'new'),
  };
}

/** The same breaks, each made for good in a commit of its own. */
export function withoutProbes(runs: Runs, subject: Subject, head: string, others: readonly NewFile[] = []): Subject {
  const { repository } = runs.context.job;
  const commitWith = async ({ fn: { file }, planned: { fixed = [] } }: PlacedBreak): Promise<string> => {
    const bytes = (await readFileAt(repository, head, file)) ?? Buffer.alloc(0);
    return commitEdits(repository, head, new Map([[file, applyEdits(bytes, fixed)]]), others);
  };
  return {
    ...subject,
    commitWith,
    hasProbes: false,
    skipsOldFunctions: false,
    own: [],
    near: [],
    others: [],
    steps: subject.steps.filter(({ planned }) => isWhole(planned)),
    sites: [],
  };
}

/** What the runs must know of the code that holds these functions' breaks. */
export function brokenCodeOf(
  functions: readonly PlannedFunction[],
): Pick<RunsContext, 'files' | 'builds' | 'keepsBuild'> {
  const files = [...new Set(functions.map(({ file }) => file))];
  return { files, builds: buildsOf(files), keepsBuild: functions.some(({ fn }) => mustCompile(fn.source.language)) };
}
