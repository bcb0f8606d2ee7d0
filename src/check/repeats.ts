/** A guess is not worth reading beside a finding that has shown the same by running. */
import { splitId } from '../base/id-parts.ts';
import type { SuiteChange } from '../base/suite-change.ts';
import type { Observation } from '../findings/finding.ts';
import type { Suspects } from '../patterns/rules.ts';
import type { Policy } from '../policy/policy.ts';

/** That a "fix" has no test says less than the lines that no test checks. */
export function withoutRepeats(observations: Observation[], { rules }: Policy): Observation[] {
  const namesLines = observations.some(({ code }) => /^(?:branch|code)-untested$/.test(code) && rules[code] !== 'off');
  return observations.filter(({ code, tests }) => !(namesLines && code === 'fix-unproven' && !tests));
}

/** Without what the diff suggests of tests that a finding from the runs names. `weakened` are those of `tests-weakened`. */
export function unproven(
  suspects: Suspects,
  weakened: readonly string[],
  change: SuiteChange | undefined,
  { rules }: Policy,
): Suspects {
  const titlesOf = (ids: readonly string[]): Set<string | undefined> =>
    new Set(ids.map(splitId).flatMap(({ title, family = title }) => [title, family]));
  // That finding only warns of these tests, so it cannot stand for a guess that the policy blocks on.
  const isShown = rules['tests-weakened'] !== 'off' && rules['code-suspect'] !== 'error';
  const shown = titlesOf(isShown ? weakened : []);
  const { removed = [], expectationChanged = [], notCompared = [] } = change ?? {};
  const named = titlesOf([...weakened, ...removed, ...expectationChanged, ...notCompared]);
  const suspectCode = suspects.suspectCode.filter(({ test, oldTest }) => !shown.has(test) && !named.has(oldTest));
  return { ...suspects, suspectCode };
}
