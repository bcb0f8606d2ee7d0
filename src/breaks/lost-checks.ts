/** Code that the base's tests checked and this PR's do not. */

import type { Compared } from '../base/rules.ts';
import type { FunctionRecord } from '../evidence/trace.ts';
import type { Policy } from '../policy/policy.ts';
import { subtract } from '../results/lists.ts';
import { someOf } from '../text/wording.ts';
import type { Entry } from './gaps.ts';
import { describeGap } from './wording.ts';

/** A test that is gone or skipped is reported as that, and not again for what it would have noticed. */
export function lostCheck(fn: FunctionRecord, { change }: Compared, { rules }: Policy): Entry | undefined {
  const reported = [
    ...(rules['tests-removed'] === 'off' ? [] : (change?.removed ?? [])),
    ...(rules['tests-skipped'] === 'off' ? [] : (change?.newlySkipped ?? [])),
  ];
  const gap = fn.blocks[0].breaks.find(
    ({ noticedAtBase: by }) => by && (by.length === 0 || subtract(by, reported).length > 0),
  );
  if (!gap?.noticedAtBase) return undefined;
  const atBase = gap.noticedAtBase.length > 0 ? `${someOf(gap.noticedAtBase, 3)} failed` : 'the run hung';
  return { fn, note: `${describeGap(gap)}; as written at the base, ${atBase}` };
}
