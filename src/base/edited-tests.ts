/** The PR's version of the old tests that fail, on the base's code. That tells a new behaviour from a weaker test. */
import type { Changes } from '../changes/changes.ts';
import { spliceTests } from '../changes/inline-tests.ts';
import { makeCommit } from '../git/make-commit.ts';
import { subtract } from '../results/lists.ts';
import { allIds, noResults } from '../results/results.ts';
import { onlyFiles } from '../suite/some-tests.ts';
import type { Outcome } from '../suite/variants.ts';
import { explainFailures, tellsWeakeningApart } from './failing-tests.ts';
import { type Comparing, runWrittenTests } from './mixed-runs.ts';
import { EXTRA_RUN_NAMES } from './plan.ts';
import { type ComparedResults, lazyTestCode, suiteChange } from './suite-change.ts';

/** Nothing if no finding hangs on it. The run of all the PR's tests there, as for a fix, may have the answer already. */
export async function runEditedTests(
  comparing: Comparing,
  runs: ComparedResults & { changes: Changes },
  timeoutMs: number,
): Promise<Outcome | undefined> {
  const { job, run } = comparing;
  const { repository, policy } = job;
  if (!tellsWeakeningApart(policy)) return undefined;
  const { base, testSide, inlineTests } = runs.changes;
  const code = lazyTestCode(runs);
  // A new test succeeds one that is gone if it fails on the base's code, so until that is known it is taken to.
  const change = suiteChange({ ...runs, oldCode: runs.oldCode ?? noResults() });
  const failing = explainFailures(change, runs.changes, code);
  const open = failing.flatMap(({ to, shows }) => (shows === 'behaviour' ? to : []));
  if (subtract(open, runs.oldCode ? allIds(runs.oldCode) : []).length === 0) return undefined;

  const { ids, find } = code().after;
  const filesOf = (some: readonly string[]): Set<string> => new Set(some.flatMap(find).map(({ path }) => path));
  const [wanted, withTests] = [filesOf(open), filesOf(ids)];
  // Other tests may call code that the base lacks, which stops a whole package compiling.
  const isNeeded = ({ path }: { path: string }): boolean => wanted.has(path) || !withTests.has(path);
  const isAllFound = open.every((id) => find(id).length > 0);
  // A test in a file that has not changed may rest on a helper in any that has.
  const needed = <T extends { path: string }>(all: T[]): T[] => (isAllFound ? all.filter(isNeeded) : all);
  const files = [
    ...needed(testSide).map(({ path, after }) => ({ path, entry: after })),
    ...(await spliceTests(repository, base.commit, needed(inlineTests), 'after')),
  ];
  const label = EXTRA_RUN_NAMES['edited-tests'];
  const { commit } = await makeCommit(repository, { parent: base.commit, files, message: `receipt-check: ${label}` });
  const whole = { label, commit, timeoutMs };
  const written = isAllFound ? await runWrittenTests(comparing, whole, [...wanted]) : undefined;
  const ran = written?.results ? [...written.results.passed, ...written.results.failed] : open;
  if (written && subtract(open, ran).length === 0) return written;
  return run((isAllFound && (await onlyFiles(job, whole, [...wanted]))) || whole);
}
