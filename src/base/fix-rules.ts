import type { Changes } from '../changes/changes.ts';
import { howToAccept } from '../findings/acceptance.ts';
import { isAboutGaps } from '../findings/codes.ts';
import type { Observation } from '../findings/finding.ts';
import { isCode } from '../languages/endings.ts';
import type { Policy } from '../policy/policy.ts';
import { intersect, subtract } from '../results/lists.ts';
import { allIds, findTests, type Results } from '../results/results.ts';
import { CannotCheck } from '../text/errors.ts';
import { pathMatcher } from '../text/glob.ts';
import { number, plural } from '../text/wording.ts';
import type { Reason } from './extra-runs.ts';
import { parentTests } from './id-parts.ts';
import type { SuiteChange } from './suite-change.ts';
import { hasNewCode, readBothSides, type TestFile } from './test-code/find.ts';
import { placesOf } from './test-code/places.ts';
import { writtenAmong } from './test-code/written.ts';

interface Fixes {
  proven: string[];
  observations: Observation[];
}

const MOST_CANDIDATES = 20;
/** Settings, manifests and notes, which is also what stands at the top of a repository. */
const HOLDS_NO_CASES = /^\.|^[^/]*$|\.rst$|\/(?:package\.json|go\.(?:mod|sum)|(?:Cargo|pyproject)\.toml|pom\.xml)$/;

const NAMES_NO_TEST: Observation = {
  code: 'fix-unproven',
  message: 'The "fixes" line does not name one test that passes here.',
  fix: 'Name a passing test with `--fixes`, or remove the line.',
};
const PASSED_ANYWAY: Observation = {
  code: 'fix-unproven',
  message: "The test that is said to prove the fix passes on the base's code too.",
  fix: 'Write a test that fails without the fix, or remove the `fixes` line.',
};
const DID_NOT_RUN: Observation = {
  code: 'fix-inconclusive',
  message: "The test that is said to prove the fix does not load or run on the base's code.",
  fix: 'Reach the new code from inside the test, so that it fails there and does not break its whole file.',
};
const notTried = (why: Reason): Observation => ({
  code: 'fix-inconclusive',
  message: `The fix was not tried on the base's code: ${why.text}.`,
  fix:
    why.kind === 'not-recorded'
      ? 'Run the whole check again now that the line is there; locally, with `--base`.'
      : 'Put that right, or remove the `fixes` line. If it is the bug that hangs or ends the run, have the test meet it in a child process with a time limit.',
});

/** `onOldCode` is the run of the PR's tests on the base's code, or why there is none, or undefined if none was due. */
export function observeFixes(fixes: readonly string[], head: Results, onOldCode: Results | Reason | undefined): Fixes {
  const { proven, observations }: Fixes = { proven: [], observations: [] };
  for (const named of fixes) {
    const matches = findTests(head, named);
    const id = matches.length === 1 ? matches[0] : undefined;
    const tests = [id ?? named];
    if (id === undefined || !head.passed.includes(id)) observations.push({ ...NAMES_NO_TEST, tests });
    else if (onOldCode && 'kind' in onOldCode) observations.push({ ...notTried(onOldCode), tests });
    else if (onOldCode?.failed.includes(id)) proven.push(id);
    else if (onOldCode?.passed.includes(id)) observations.push({ ...PASSED_ANYWAY, tests });
    else if (onOldCode) observations.push({ ...DID_NOT_RUN, tests });
  }
  return { proven, observations };
}

/** A `--fixes` must match just one test. Unlike a line in a claim, it can be corrected at once. */
export function requireOneTest(results: Results, part: string): void {
  const matches = findTests(results, part);
  if (matches.length === 1) return;
  const candidates = matches.length === 0 ? results.passed : matches;
  const more = candidates.length > MOST_CANDIDATES ? [`and ${number(candidates.length - MOST_CANDIDATES)} more`] : [];
  const problem =
    matches.length === 0 ? 'matches no test. The passing tests are' : `matches ${number(matches.length)} tests`;
  const list = [...candidates.slice(0, MOST_CANDIDATES), ...more].map((line) => `  ${line}\n`).join('');
  throw new CannotCheck(`--fixes "${part}" ${problem}:\n${list}Give a part that only one of them has.`);
}

/** The tests that a PR adds or edits, and whether it has test code besides that may hold a proof which did not run. */
export interface WrittenTests extends Pick<Observation, 'places'> {
  tests: string[];
  hasTestsNotRun: boolean;
}

export function writtenTests(changes: Changes, head: Results, { added }: SuiteChange, policy: Policy): WrittenTests {
  const { before, after } = readBothSides(changes.files, allIds(head));
  const isEdited = (id: string): boolean => before.find(id).length > 0 && hasNewCode(id, { before, after });
  const fresh = intersect(added, head.passed);
  const written = new Set(fresh.length > 0 ? fresh : head.passed.filter(isEdited));
  const tests = [...written].filter((id) => !parentTests(id).some((parent) => written.has(parent)));
  // Such as a test for another platform, or of a suite that the command does not run.
  const ranIn = new Set(head.passed.flatMap(after.find).map(({ path }) => path));
  const hasTests = ({ titles }: TestFile): boolean => titles.some(({ kind }) => kind === 'test');
  const hasTestsNotRun =
    writtenAmong(head.skipped, added, changes, head).length > 0 ||
    [...after.files.values()].some((file) => hasTests(file) && !ranIn.has(file.path)) ||
    (tests.length === 0 && changesData(changes, policy));
  return {
    tests,
    hasTestsNotRun,
    places: placesOf(
      tests.map((id) => ({ from: id, to: id })),
      after,
    ),
  };
}

/** An old test may read its cases from a file that `test-files` does not list. The old code was then run without the new case. */
function changesData({ base, isTest }: Changes, policy: Policy): boolean {
  const isDocs = pathMatcher(policy.docs);
  const isData = (path: string): boolean =>
    !isTest(path) && !isCode(path) && !isDocs(path) && !HOLDS_NO_CASES.test(path);
  return base.changes.some(({ path, status }) => status !== 'deleted' && isData(path));
}

/**
 * Checks that a PR whose title says "fix" turns some test from red to green. `before` is the PR's tests on the base's code. A test that did not run
 * there may well prove the fix, so only a suite that was all green already is reported.
 */
export function observeFixTitle(
  title: string,
  head: Results,
  before: Results,
  policy: Policy,
  { tests, places = {}, hasTestsNotRun }: WrittenTests,
): Fixes {
  const newlyPassing = subtract(head.passed, before.passed);
  const proven = [...new Set(intersect(newlyPassing, before.failed))];
  if (newlyPassing.length > 0 || hasTestsNotRun || policy.rules['fix-unproven'] === 'off')
    return { proven, observations: [] };
  const why =
    tests.length > 0
      ? `${plural(tests.length, 'test that it adds or edits passes', 'tests that it adds or edits pass')} without the fix too`
      : 'no test fails without the fix';
  const observation: Observation = {
    code: 'fix-unproven',
    // A policy that makes a false `fixes` line an error has not asked for that of a title.
    forcedSeverity: 'warning',
    message: `This PR says that it fixes something, but ${why}.`,
    facts: { 'it says': title },
    ...(tests.length > 0 && {
      tests,
      places,
      notes: Object.fromEntries(tests.map((id) => [id, 'passes without the fix'])),
    }),
    fix: `${tests.length > 0 ? 'Make a test meet the bug, so that it fails' : 'Add a test that fails'} without the fix. Or ${howToAccept('fix-unproven', policy['accept-from'])}`,
  };
  return { proven, observations: [observation] };
}

/** That a "fix" has no test says less than the lines that no test checks, and nothing if no test ever ran its functions. */
export function withoutUntestedFix(
  observations: Observation[],
  { rules }: Policy,
  isBeyondTests = false,
): Observation[] {
  const namesLines = observations.some(({ code }) => isAboutGaps(code) && rules[code] !== 'off');
  return observations.filter(
    ({ code, tests }) => !((namesLines || isBeyondTests) && code === 'fix-unproven' && !tests),
  );
}
