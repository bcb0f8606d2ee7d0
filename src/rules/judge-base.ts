import type { Observation } from '../model/finding.ts';
import type { Comparison, ExtraRunKind } from '../model/receipt.ts';
import { noResults } from '../model/results.ts';
import type { SuiteChange } from '../model/verdict.ts';
import { baseUnavailable, suiteWeakened } from './comparison.ts';
import { describeComparison, runsWanted } from './extra-runs.ts';
import type { Facts } from './facts.ts';
import { judgeFixes } from './fixes.ts';
import { suiteChange } from './suite-change.ts';

interface Compared {
  observations: Observation[];
  change: SuiteChange | undefined;
  proven: string[];
}

/** Holds a good run against the extra runs. */
export function judgeAgainstBase({ policy, union, base, body }: Facts, fixes: readonly string[]): Compared {
  const recorded = union.receipts.map(({ comparison }) => comparison);
  const comparison: Omit<Comparison, 'runs'> | null | undefined = base ? describeComparison(base, policy) : recorded[0];
  const isForThisBase = recorded.every((each) => each && each.base === comparison?.base);
  const extra = isForThisBase ? union.extra : {};
  const runsOf = (kind: ExtraRunKind): Comparison['runs'] =>
    recorded.flatMap((each) => each?.runs ?? []).filter((run) => run.kind === kind);
  const whyNot = (kind: ExtraRunKind): string =>
    runsOf(kind).find(({ problem }) => problem)?.problem ??
    'the evidence was recorded without this run against this base';
  const wanted = (kind: ExtraRunKind): boolean =>
    base ? runsWanted(base, policy, fixes).includes(kind) : runsOf(kind).length > 0;

  // A fix needs its run wherever a body is judged. A plain local run only writes the line for the gate to check.
  const judged = judgeFixes(
    fixes,
    union.results,
    extra['base-code'] ?? (wanted('base-code') || body ? whyNot('base-code') : undefined),
  );
  const compared: Compared = { ...judged, change: undefined };
  if (!comparison || !wanted('base')) return compared;
  if (!extra.base?.passed.length) {
    compared.observations.push(
      baseUnavailable(extra.base ? 'no test passed at the base' : whyNot('base'), comparison, policy),
    );
    return compared;
  }
  // Where the base's tests gave no report on this code, none of them was compared.
  const oldTests = extra['base-tests'] ?? (wanted('base-tests') ? noResults() : undefined);
  compared.change = suiteChange(union.results, extra.base, oldTests, comparison.deletedTestFiles);
  compared.observations.push(
    ...suiteWeakened(compared.change, policy, extra['base-tests'] ? undefined : whyNot('base-tests')),
  );
  return compared;
}
