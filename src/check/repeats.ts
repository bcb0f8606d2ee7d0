/** A guess is not worth reading beside a finding that has shown the same by running. */
import { splitId } from '../base/id-parts.ts';
import type { Observation } from '../findings/finding.ts';
import type { Suspects } from '../patterns/rules.ts';
import type { Policy } from '../policy/policy.ts';

/** That a "fix" has no test says less than the lines that no test checks. */
export function withoutRepeats(observations: Observation[], { rules }: Policy): Observation[] {
  const namesLines = observations.some(({ code }) => /^(?:branch|code)-untested$/.test(code) && rules[code] !== 'off');
  return observations.filter(({ code, tests }) => !(namesLines && code === 'fix-unproven' && !tests));
}

/** Without what the diff suggests of the tests in `weakened`, which `tests-weakened` names. */
export function unproven(suspects: Suspects, weakened: readonly string[], { rules }: Policy): Suspects {
  // That finding only warns of these tests, so it cannot stand for a guess that the policy blocks on.
  if (rules['tests-weakened'] === 'off' || rules['code-suspect'] === 'error') return suspects;
  const titles = new Set(weakened.map((id) => splitId(id).title));
  return { ...suspects, suspectCode: suspects.suspectCode.filter(({ test }) => !test || !titles.has(test)) };
}
