import { howToAccept } from '../findings/acceptance.ts';
import type { FindingCode } from '../findings/codes.ts';
import { ifAny, located, type Observation } from '../findings/finding.ts';
import type { Policy } from '../policy/policy.ts';
import { plural } from '../text/wording.ts';
import type { Suspect } from './sighting.ts';

export interface Suspects {
  suspectCode: Suspect[];
  weakenedCi: Suspect[];
}

export function observeSuspects({ suspectCode, weakenedCi }: Suspects, policy: Policy): Observation[] {
  const finding = (code: FindingCode, suspects: Suspect[], message: string): Observation => {
    const found = located(suspects.map(({ file, line, pattern, seen }) => ({ file, line, name: pattern, note: seen })));
    return {
      code,
      message: `${message} in ${plural(found.items.length, 'place')}. This is a guess from reading the diff.`,
      ...found,
      fix: (some) => `If the guess is right, undo the change. Or ${howToAccept(code, policy['accept-from'], some)}`,
    };
  };
  return ifAny(
    finding('code-suspect', suspectCode, 'This PR may get around its tests'),
    finding('ci-weakened', weakenedCi, 'This PR may make CI easier to pass'),
  );
}
