/** The findings on a suite that has lost tests, or whose tests ask less than they did. */
import type { Run } from '../evidence/shards.ts';
import { howToAccept } from '../findings/acceptance.ts';
import type { FindingCode } from '../findings/codes.ts';
import { ifAny, type Observation } from '../findings/finding.ts';
import { quote } from '../patterns/sighting.ts';
import type { Policy } from '../policy/policy.ts';
import { intersect, subtract } from '../results/lists.ts';
import type { Node } from '../syntax/tree.ts';
import { plural } from '../text/wording.ts';
import { byCause } from './causes.ts';
import type { ExtraRuns } from './extra-runs.ts';
import type { FailingTest } from './failing-tests.ts';
import { observeRemovals } from './removal-rules.ts';
import { isStandIn } from './stand-ins.ts';
import type { SuiteChange } from './suite-change.ts';
import type { BothSides } from './test-code/find.ts';
import { addedFocus } from './test-code/focus.ts';
import { placesOf } from './test-code/places.ts';

const count = (tests: readonly string[]): string => plural(tests.length, 'test');
const them = (tests: readonly string[]): string => (tests.length === 1 ? 'it' : 'them');

interface Explained {
  change: SuiteChange;
  failing: readonly FailingTest[];
  /** For the tests that were not compared, a check that each has no more. */
  unchecked?: ReadonlyMap<string, Node> | undefined;
  code: () => BothSides;
}

export function observeChange(explained: Explained, run: Run, extra: ExtraRuns, policy: Policy): Observation[] {
  const { change } = explained;
  const { newlySkipped, expectationChanged, weakened, notCompared, sharedNotCompared } = change;
  const failing = intersect(change.removed, extra.results['base-tests']?.failed ?? []);
  const standsIn = isStandIn(run.results);
  const stillRed = change.repairedByEdit.filter((id) => !standsIn(id));
  const cause = extra.results['base-tests'] ? undefined : extra.whyNone('base-tests').text;
  const keepGoing = cause ? " If one file's error stops the whole run, use the runner's keep-going flag." : '';

  const orAccept = (code: FindingCode, tests: string[]): string => howToAccept(code, policy['accept-from'], tests);
  const annotate = (ids: string[]): Annotated => withNotes(ids, failing, explained, run);
  const focus = change.removed.length + newlySkipped.length > 0 ? addedFocus(explained.code()) : undefined;
  const switchedOff = focus && {
    facts: { cause: `\`${focus.mark}\` at ${focus.place} switches off other tests` },
    fix: 'Take out that mark.',
  };
  return ifAny(
    ...observeRemovals(change, run, extra, policy, (ids) => ({ ...annotate(ids), ...switchedOff })),
    {
      code: 'tests-skipped',
      message: `This PR skips ${count(newlySkipped)} that ran at the base.`,
      tests: newlySkipped,
      fix: (tests) => `Let ${them(tests)} run again, or ${orAccept('tests-skipped', tests)}`,
      ...switchedOff,
    },
    {
      code: 'expectation-changed',
      message: `This PR changes behaviour, and edits ${count(expectationChanged)} to match.`,
      ...annotate(expectationChanged),
      fix: (tests) =>
        `Check that the new behaviour is meant, and put the old back if it is not. Or ${orAccept('expectation-changed', tests)}`,
    },
    {
      code: 'tests-weakened',
      // Whether a check is lost is read from the test's text here, and that is too much of a guess to block on.
      forcedSeverity: 'warning',
      message: `This PR changes behaviour, and ${count(weakened)} that noticed it now ${weakened.length === 1 ? 'passes' : 'pass'} either way.`,
      ...annotate(weakened),
      fix: (tests) =>
        `Put the check back, with the new value if that is meant. Or ${orAccept('tests-weakened', tests)}`,
    },
    {
      code: 'red-test-edited',
      message: `${count(stillRed)} that failed at the base would still fail, had this PR not edited ${them(stillRed)}.`,
      ...annotate(stillRed),
      fix: (tests) =>
        `Fix the code, unless the old test was wrong. In that case, ${orAccept('red-test-edited', tests)}`,
    },
    {
      code: 'tests-not-compared',
      message: describeUnchecked(change),
      ...(cause && { facts: { cause } }),
      ...annotate(notCompared),
      ...(sharedNotCompared.length > 0 && { items: sharedNotCompared }),
      fix: (tests) => `Read these edits yourself.${keepGoing} Then ${orAccept('tests-not-compared', tests)}`,
    },
  );
}

function describeUnchecked({ notCompared, sharedNotCompared }: SuiteChange): string {
  if (notCompared.length === 0)
    return "Tests from the base did not run against this PR's code, so edits to the code that they share are unchecked.";
  const edited = `${them(notCompared)}${sharedNotCompared.length > 0 ? ' and to shared test code' : ''}`;
  return `${count(notCompared)} from the base did not run against this PR's code, so edits to ${edited} are unchecked.`;
}

type Annotated = Pick<Observation, 'tests' | 'notes' | 'places'>;

/** The tests in the order of their causes, each with where it is, how its old version fails and what it is called now. */
function withNotes(ids: string[], failing: string[], explained: Explained, run: Run): Annotated {
  if (ids.length === 0) return { tests: [] };
  const { retitled, weakened, removed } = explained.change;
  const edits = new Map(explained.failing.map((test) => [test.from, test]));
  const [fails, weaker] = [new Set(failing), new Set(weakened)];
  const newIds = new Map(retitled.map(({ from, to }) => [from, to]));
  // An old version may have run under its new id.
  const oldIds = new Map(retitled.map(({ from, to }) => [to, from]));
  const failures = run.baseTests.failures.map((each) => ({ ...each, id: oldIds.get(each.id) ?? each.id }));
  const ordered = byCause(ids, failures);
  const stillHere = subtract(ids, removed).map((from) => ({ from, to: newIds.get(from) ?? from }));
  const places = placesOf(stillHere, explained.code().after);
  const notes = ordered.flatMap(([id, cause = fails.has(id) ? "fails on this PR's code" : undefined]) => {
    const { lostCheck, dropped } = edits.get(id) ?? {};
    const gone = dropped ?? (weaker.has(id) ? lostCheck : explained.unchecked?.get(id));
    const lost = gone && `no longer has ${quote(gone.text)}`;
    // A place leads to the new test already. New ids in the notes would keep tests that fail alike from being grouped.
    const isUnplaced = newIds.has(id) && !Object.hasOwn(places, id);
    const note = [cause, lost, isUnplaced && `now ${newIds.get(id)}`].filter(Boolean).join('; ');
    return note ? [[id, note]] : [];
  });
  return { tests: ordered.map(([id]) => id), places, ...(notes.length > 0 && { notes: Object.fromEntries(notes) }) };
}
