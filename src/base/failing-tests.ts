/** An old test that fails on the PR's code may show a new behaviour, a check that was given up, or only a new name. */

import { apiChangeOf } from '../changes/api.ts';
import type { Changes } from '../changes/changes.ts';
import type { Policy } from '../policy/policy.ts';
import type { Failure } from '../reports/highlights.ts';
import { subtract } from '../results/lists.ts';
import type { Results } from '../results/results.ts';
import type { Node } from '../syntax/tree.ts';
import { obsoleteCheckMatcher } from './obsolete-checks.ts';
import type { Succession, SuiteChange } from './suite-change.ts';
import { editReader, type TestEdit } from './test-code/edits.ts';
import type { BothSides } from './test-code/find.ts';
import { editedSharedCode } from './test-code/shared-code.ts';

export interface FailingTest extends Succession {
  /** A test that follows a new behaviour can lose an assertion on the way. */
  dropped?: Node | undefined;
  /** `adapted` is a test that passes on the old code and on the new, with the checks and the values that it had. */
  shows: 'behaviour' | 'weakening' | 'adapted' | 'new-name';
  lostCheck?: Node | undefined;
}

/** A policy that blocks on a changed expectation has a person look at every old test that fails for more than a name. */
export const tellsWeakeningApart = ({ rules }: Policy): boolean => rules['expectation-changed'] !== 'error';

/** The change, with only those failures left in it that are worth a finding. */
export function withFailuresExplained(change: SuiteChange, failing: FailingTest[], policy: Policy): SuiteChange {
  const showing = (kind: FailingTest['shows']): string[] =>
    failing.flatMap(({ from, shows }) => (shows === kind ? from : []));
  const isApart = tellsWeakeningApart(policy);
  const weakened = isApart && policy.rules['tests-weakened'] !== 'off' ? showing('weakening') : [];
  const adapted = isApart ? showing('adapted') : [];
  const [harmless, moved] = [new Set([...showing('new-name'), ...adapted]), new Set(change.moved)];
  const isHarmless = ({ from }: Succession): boolean => harmless.has(from);
  return {
    ...change,
    expectationChanged: subtract(change.expectationChanged, [...weakened, ...harmless]),
    weakened,
    adapted,
    replaced: [...change.replaced, ...change.retitled.filter((pair) => isHarmless(pair) && !moved.has(pair.to))],
    retitled: change.retitled.filter((pair) => !isHarmless(pair)),
  };
}

/** `onOldCode` is how the PR's tests fare on the base's code. A test that is not known to pass there shows a new behaviour. */
export function explainFailures(
  { expectationChanged, retitled }: SuiteChange,
  changes: Changes,
  code: () => BothSides,
  onOldCode?: Results,
  failures: readonly Failure[] = [],
): FailingTest[] {
  if (expectationChanged.length === 0) return [];
  const newIds = new Map(retitled.map(({ from, to }) => [from, to]));
  const tests = expectationChanged.map((from) => ({ from, to: newIds.get(from) ?? from }));
  const api = apiChangeOf(changes.files);
  const editOf = editReader(code(), api);
  const shared = editedSharedCode(changes, code(), tests, api);
  const isObsolete = obsoleteCheckMatcher(changes.files);
  const messages = new Map(failures.map(({ id, message }) => [id, message]));
  const [passed, failed] = [new Set(onOldCode?.passed), new Set(onOldCode?.failed)];

  const explain = ({ from, to }: Succession, edit: TestEdit): Omit<FailingTest, keyof Succession> => {
    const { kind, lostCheck } = edit;
    const follows = kind === 'follows' || (kind === 'none' && shared.hasFollowed);
    if (follows && !shared.mayDodge && !shared.lostCheck) return { shows: 'new-name' };
    if (!passed.has(to) || failed.has(to)) return { shows: 'behaviour' };
    const lost = lostCheck ?? (kind === 'none' ? shared.lostCheck : undefined);
    const failure = messages.get(from) ?? messages.get(to) ?? '';
    if (lost && isObsolete(lost, { keepsForm: shared.keepsForm, ...edit }, failure)) return { shows: 'behaviour' };
    if (lost) return { shows: 'weakening', lostCheck: edit.lostRow ?? lost };
    // Another input, a snapshot or a runner's setting can make a test pass with every check in its place.
    const mayDodge = kind === 'values' || kind === 'unknown' || shared.mayDodge || shared.lostCheck !== undefined;
    return { shows: mayDodge ? 'behaviour' : 'adapted' };
  };
  return tests.map((test) => {
    const edit = editOf(test.from, test.to);
    return { ...test, dropped: edit.dropped, ...explain(test, edit) };
  });
}
