import { type Changes, testSideOf } from '../changes/changes.ts';
import { hadInlineTests } from '../changes/inline-tests.ts';
import { type Comparison, EXTRA_RUNS, type ExtraRun, type ExtraRunKind } from '../evidence/receipt.ts';
import type { FindingCode } from '../findings/codes.ts';
import type { Base } from '../job/job.ts';
import type { Policy } from '../policy/policy.ts';
import { HARNESS_FILES } from '../policy/test-files.ts';
import { formatDuration } from '../text/duration.ts';
import { pathMatcher } from '../text/glob.ts';

/** The runs that the PR's files decide on. Whether the edited tests run depends on how these turn out. */
type PlannedRun = Exclude<ExtraRunKind, 'edited-tests'>;

const RULES_OF_RUN: Record<PlannedRun, FindingCode[]> = {
  base: ['tests-removed', 'tests-skipped'],
  'base-tests': ['expectation-changed', 'tests-not-compared'],
  'base-code': ['fix-unproven', 'fix-inconclusive'],
};

/** The extra runs that have something to find and a rule to report it. */
export function runsWanted(base: Base, policy: Policy, triesFix: boolean, changes?: Changes): ExtraRunKind[] {
  const isOn = (kind: PlannedRun): boolean => RULES_OF_RUN[kind].some((code) => policy.rules[code] !== 'off');
  const isHarness = pathMatcher(HARNESS_FILES);
  const mayBendTests =
    testSideOf(base, policy).some(({ path, status }) => status !== 'added' || isHarness(path)) ||
    (changes?.inlineTests.some(hadInlineTests) ?? false);
  // If a policy has turned this run's own rules off, these two bring it back only where the policy names them.
  const isAskedFor = (['tests-weakened', 'red-test-edited'] as const).some(
    (code) => (policy.rules[code] ?? 'off') !== 'off',
  );
  const oldTests = mayBendTests && (isOn('base-tests') || isAskedFor);
  const isWanted = {
    base: oldTests || isOn('base'),
    'base-tests': oldTests,
    'base-code': triesFix && isOn('base-code'),
  };
  return EXTRA_RUNS.filter((kind) => kind !== 'edited-tests' && isWanted[kind]);
}

/** What says that the PR is a fix: a `fixes` line, or only its title. */
export type FixSign = 'line' | 'title' | undefined;

/**
 * A new test may never end on the old code. No finding comes of that unless a `fixes` line asked for the run, so
 * another is not given the policy's whole time.
 */
export function timeLimit(kind: ExtraRunKind, fix: FixSign, policy: Policy, mainMs: number): number {
  const isGuess = kind === 'edited-tests' || (kind === 'base-code' && fix === 'title');
  return isGuess ? Math.min(policy.timeout, 5 * mainMs + 60_000) : policy.timeout;
}

export function describeComparison(base: Base, policy: Policy): Omit<Comparison, 'runs'> {
  const edited = testSideOf(base, policy).filter(({ status }) => status !== 'added');
  return {
    base: base.commit,
    baseHasPolicy: base.hasPolicy,
    editedTestFiles: edited.map(({ path }) => path),
    deletedTestFiles: edited.filter(({ status }) => status === 'deleted').map(({ path }) => path),
  };
}

export const EXTRA_RUN_NAMES: Record<ExtraRunKind, string> = {
  base: 'The base as it is',
  'base-tests': "The base's test files on the PR's code",
  'base-code': "The PR's test files on the base's code",
  'edited-tests': "The PR's edited tests on the base's code",
};

/** Where an extra run's results came from. */
export function describeSource({ source, durationMs }: ExtraRun): string {
  return { run: formatDuration(durationMs), cache: 'from the cache', reused: 'known from another run' }[source];
}
