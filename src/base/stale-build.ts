/**
 * Tests that import a stale build or an installed copy give the same results at every commit, which makes every extra
 * run meaningless. Where the results look like that, one more run settles it: the PR's own tests with the source taken away.
 */

import { durationOf, type Evidence } from '../evidence/evidence.ts';
import { makeCommit, type NewFile } from '../git/make-commit.ts';
import { filesAt } from '../git/objects.ts';
import type { Base, Job } from '../job/job.ts';
import { languageOf } from '../languages/all.ts';
import { SOURCE_FILE } from '../languages/endings.ts';
import type { Policy } from '../policy/policy.ts';
import { type Results, resultsDigest } from '../results/results.ts';
import { SLOW_SUITE_MS } from '../runners/selection.ts';
import { onlyFiles } from '../suite/some-tests.ts';
import type { Outcome, RunVariant } from '../suite/variants.ts';
import { type Matcher, pathMatcher } from '../text/glob.ts';
import { isInside } from '../text/paths.ts';
import { isStandIn } from './stand-ins.ts';

export const WITHOUT_SOURCE = 'The tests without the source, to see whether they use it';

const STALE_BUILD: Outcome = {
  problem:
    'the tests pass even with the source files removed, so they run a build or an installed copy. Have `setup` make it anew',
  isUnsound: true,
  durationMs: 0,
};

/** Files that tell a runner or a build what to do. Without them the run would fail whether or not it sees the source. */
const SETTINGS =
  /(?:^|\/)(?:\.[^/]*|[^/]*\.(?:config|conf)\.\w+|(?:setup|noxfile|manage)\.py|build\.\w+)$|(?:^|\/)(?:scripts|tools)\//;

/**
 * Runs the tests without the source. If they pass all the same, gives the outcome to record for every extra run.
 * `likeliest` are test files that have passed by themselves. If they miss the source, the others need not run.
 */
export async function confirmStaleBuild(
  job: Job,
  base: Base,
  main: Evidence,
  run: RunVariant,
  likeliest?: readonly string[],
): Promise<Outcome | undefined> {
  const { repository, policy } = job;
  const { head } = main.receipt;
  const inside = base.changes.map(({ path }) => path).filter((path) => isInside(path, policy.directory));
  const sources = inside.filter(sourceMatcher(policy));
  // What does not compile with its source does not compile without it either.
  const failsToCompile =
    main.results.passed.length === 0 &&
    main.results.failed.every(isStandIn()) &&
    sources.some((path) => languageOf(path)?.isCompiled);
  if (sources.length === 0 || failsToCompile) return undefined;
  const files = await sourceRemoved(job, head, () => true);
  const made = await makeCommit(repository, { parent: head, files, message: `receipt-check: ${WITHOUT_SOURCE}` });
  const whole = { label: WITHOUT_SOURCE, ...made, timeoutMs: policy.timeout };
  const some = likeliest && durationOf(main) >= SLOW_SUITE_MS && (await onlyFiles(job, whole, likeliest));
  if (some && (await run(some)).results?.failed.length) return undefined;
  const { results } = await run(whole);
  return results && resultsDigest(results) === resultsDigest(main.results) ? STALE_BUILD : undefined;
}

function sourceMatcher(policy: Policy): Matcher {
  const isTest = pathMatcher(policy['test-files']);
  return (path) => SOURCE_FILE.test(path) && !isTest(path) && !SETTINGS.test(path);
}

/** The edits that take those of `head`'s source files out of use that `isWanted`. */
export async function sourceRemoved({ repository, policy }: Job, head: string, isWanted: Matcher): Promise<NewFile[]> {
  const paths = [...(await filesAt(repository, head)).keys()];
  const entry = `000000 ${'0'.repeat(head.length)}`;
  return paths
    .filter(sourceMatcher(policy))
    .filter(isWanted)
    .map((path) => {
      const unloadable = languageOf(path)?.unloadable;
      return unloadable ? { path, mode: '100644', bytes: Buffer.from(unloadable) } : { path, entry };
    });
}

/** A stale build of the PR shows as the same tests failing at the base as on the PR's code, or as a needless fix. */
export function suggestsStaleBuild(
  { base, 'base-tests': oldTests, 'base-code': oldCode }: Evidence['extra'],
  main: Results,
): boolean {
  const isSame = (a: Results | undefined, b: Results | undefined): boolean =>
    Boolean(a && b && resultsDigest(a) === resultsDigest(b));
  return (Boolean(base?.failed.length) && isSame(base, oldTests)) || isSame(oldCode, main);
}
