/** Code that the base's tests checked and this PR's do not. */

import type { Compared } from '../../base/rules.ts';
import type { Loss } from '../../evidence/lost-checks.ts';
import type { FunctionRecord } from '../../evidence/trace.ts';
import { howToAccept } from '../../findings/acceptance.ts';
import { ifAny, located, type Observation } from '../../findings/finding.ts';
import type { Policy } from '../../policy/policy.ts';
import { groupBy, subtract } from '../../results/lists.ts';
import { plural, someOf } from '../../text/wording.ts';
import type { Entry } from '../gaps.ts';
import type { BreakSurvey } from '../survey.ts';
import { asCall, describeGap, describeLines } from '../wording.ts';

/** A break of the whole function that the base's tests notice, and this PR's do not. */
export function lostCheck(fn: FunctionRecord, compared: Compared, policy: Policy): Entry | undefined {
  const gap = fn.blocks[0].breaks.find(({ noticedAtBase: by }) => by && isUnreported(by, compared, policy));
  if (!gap?.noticedAtBase) return undefined;
  return { fn, note: `${describeGap(gap)}; ${describeNotice(gap.noticedAtBase)}` };
}

/** The blocks that deleted or shortened tests reached or checked, and this PR's tests do not. `branch-untested` names those in `shown`. */
export function observeLostChecks(
  { functions, lost }: BreakSurvey,
  shown: readonly FunctionRecord[],
  compared: Compared,
  policy: Policy,
): Observation[] {
  if (policy.rules['tests-weakened'] === 'off') return [];
  const keyOf = ({ file, name }: Pick<Loss, 'file' | 'name'>): string => `${file} ${name}`;
  // No test ever checked the lines of a new function.
  const isShownAsNew = (fn: FunctionRecord): boolean => fn.reason === 'new' && shown.includes(fn);
  const namedElsewhere = new Set(
    functions.filter((fn) => lostCheck(fn, compared, policy) || isShownAsNew(fn)).map(keyOf),
  );
  const unreached = new Set(lost?.losses.flatMap(({ site, outcome }) => (outcome === 'unreached' ? site : [])));
  // Whatever lies inside an unreached block goes without saying.
  const losses = (lost?.losses ?? []).filter(
    (loss) =>
      !loss.around.some((site) => unreached.has(site)) &&
      !namedElsewhere.has(keyOf(loss)) &&
      isUnreported(loss.by, compared, policy),
  );
  const entries = [...groupBy(losses, keyOf).values()].flatMap((inFunction) => {
    const distinct = inFunction
      .sort((a, b) => a.line - b.line)
      .filter(({ line }, index, all) => line !== all[index - 1]?.line);
    const lines = distinct.map((loss) => ({ line: loss.line, text: loss.code, note: describeLoss(loss) }));
    const note = describeLines(lines);
    return distinct.slice(0, 1).map(({ file, line, name }) => ({ file, line, name: asCall(name), note, lines }));
  });
  return ifAny({
    code: 'tests-weakened',
    // A policy that makes this code an error has asked for that only of a whole function.
    forcedSeverity: 'warning',
    message: `With this PR's edits to the tests, no test checks ${plural(entries.flatMap(({ lines }) => lines).length, 'line')} any more.`,
    ...located(entries),
    fix: (items) =>
      `Put back the checks that were taken away. Or ${howToAccept('tests-weakened', policy['accept-from'], items)}`,
  });
}

/** A test that is gone or skipped is reported as that, and not again for what it would have noticed. */
function isUnreported(by: readonly string[], { change }: Compared, { rules }: Policy): boolean {
  const reported = [
    ...(rules['tests-removed'] === 'off' ? [] : subtract(change?.removed ?? [], change?.perhapsReplaced ?? [])),
    ...(rules['tests-skipped'] === 'off' ? [] : (change?.newlySkipped ?? [])),
  ];
  return by.length === 0 || subtract(by, reported).length > 0;
}

function describeLoss({ break: broken, line, outcome, by }: Loss): string {
  const now = broken ? describeGap({ ...broken, line, outcome }) : 'no test gets here';
  if (outcome === 'survived') return `${now}; ${describeNotice(by)}`;
  return `${now}; as written at the base, ${by.length > 1 ? 'at least one of ' : ''}${someOf(by, 3)} did`;
}

function describeNotice(by: readonly string[]): string {
  return `as written at the base, ${by.length > 0 ? `${someOf(by, 3)} failed` : 'the run did not pass'}`;
}
