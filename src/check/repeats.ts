/** A guess is not worth reading beside a finding that has shown the same by running. */
import { splitId } from '../base/id-parts.ts';
import type { SuiteChange } from '../base/suite-change.ts';
import { fitsTemplate, fixedParts, GAP, titleKey } from '../base/test-code/titles.ts';
import type { Suspects } from '../patterns/rules.ts';
import type { Policy } from '../policy/policy.ts';

const MOST_TRIED = 1000;

/** Without what the diff suggests of tests that a finding from the runs names. `weakened` are those of `tests-weakened`. */
export function withoutReported(
  suspects: Suspects,
  weakened: readonly string[],
  change: SuiteChange | undefined,
  { rules }: Policy,
): Suspects {
  // Those findings may only warn, so they cannot stand for a guess that the policy blocks on.
  if (rules['code-suspect'] === 'error') return suspects;
  const shown = (code: keyof typeof rules, ids: readonly string[] = []) => (rules[code] === 'off' ? [] : ids);
  const isWeakened = namesTitle(shown('tests-weakened', weakened));
  const isNamed = namesTitle([
    ...shown('tests-weakened', weakened),
    ...shown('tests-removed', change?.removed),
    ...shown('expectation-changed', change?.expectationChanged),
    ...shown('tests-not-compared', change?.notCompared),
  ]);
  const suspectCode = suspects.suspectCode.filter(({ test, oldTest }) => !isWeakened(test) && !isNamed(oldTest));
  return { ...suspects, suspectCode };
}

/** Tells whether a title, as the source has it, is that of one of these tests. */
function namesTitle(ids: readonly string[]): (title: string | undefined) => boolean {
  const titles = new Set(ids.map(splitId).flatMap(({ title, family = title }) => [title, family].map(titleKey)));
  const keys = ids.slice(0, MOST_TRIED).map(titleKey);
  // A title that is all gaps would fit any test.
  const isTemplate = (title: string): boolean => GAP.test(title) && fixedParts(title).join('').length > 2;
  return (title) =>
    title !== undefined &&
    (titles.has(titleKey(title)) || (isTemplate(title) && keys.some((key) => fitsTemplate(title, key))));
}
