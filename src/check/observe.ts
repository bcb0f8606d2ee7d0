/** Every rule is called from here. Each is a pure function from facts to observations. */

import { requireOneTest, withoutUntestedFix } from '../base/fix-rules.ts';
import { type Compared, gateChanged, observeComparison } from '../base/rules.ts';
import { testsFailed } from '../blame/rules.ts';
import { codeNotTried, observeBreaks, ourEditsCommitted } from '../breaks/rules.ts';
import { type BreakSurvey, isBeyondTests, surveyBreaks } from '../breaks/survey.ts';
import { receiptMismatch } from '../checkout/receipt-rules.ts';
import { treeChanged, treeDirty } from '../checkout/rules.ts';
import { testsOverstated } from '../claim/named-tests.ts';
import { claimHolds, observeBody } from '../claim/rules.ts';
import { whatTheAuthorSays } from '../claim/support.ts';
import { shardsOverlap } from '../evidence/shard-rules.ts';
import type { Run } from '../evidence/shards.ts';
import type { Declared } from '../findings/acceptance.ts';
import { hasError, type Observation } from '../findings/finding.ts';
import { grade } from '../findings/grade.ts';
import { observeSuspects } from '../patterns/rules.ts';
import type { Policy } from '../policy/policy.ts';
import { observeReadback } from '../readback/rules.ts';
import {
  checksFailed,
  commandFailed,
  countMismatch,
  reportMissing,
  reportReplayed,
  reportUnreadable,
  testsNone,
} from '../suite/rules.ts';
import type { Facts } from './facts.ts';
import { withoutReported } from './repeats.ts';

export interface Observed extends Compared {
  /** What the author says beyond the results. */
  said: Declared;
  claimHolds: boolean;
  /** False after a broken run, and while recording. Then the lack of a finding about anything else means nothing. */
  isJudged: boolean;
  breaks?: BreakSurvey | undefined;
}

export function observe(facts: Facts): Observed {
  const { policy, policySource, scope, evidence, run, checkout, base, body, flags, changes, suspects } = facts;
  const said = whatTheAuthorSays(flags, body, run);
  const mismatch = scope === 'whole' ? receiptMismatch(evidence, checkout, policy, policySource.overridden) : [];
  // Damaged evidence has no tests to count.
  const ofTheRun = [
    ...mismatch,
    ...ourEditsCommitted(facts.ourEdits),
    ...observeRun(facts).filter(({ code }) => code !== 'tests-none' || mismatch.length === 0),
  ];
  // A failed check does not break the run, so the tests are still compared. The checks of mismatched evidence are ignored.
  const ofTheChecks = mismatch.length > 0 ? [] : checksFailed(run.receipts, policy);
  if (scope === 'record' || isBroken(ofTheRun, policy))
    return {
      observations: [...ofTheRun, ...ofTheChecks],
      said,
      claimHolds: false,
      isJudged: false,
      change: undefined,
      proven: [],
    };

  for (const part of flags.fixes) requireOneTest(run.results, part);
  const compared = observeComparison({ run, base, changes, policy, fixes: said.fixes, hasBody: body !== undefined });
  const breaks = base && surveyBreaks(run.receipts, base.commit);
  const ofTheBody = body?.checked ? observeBody(body, run, checkout, base, policy) : [];
  const weakened = [...(compared.change?.weakened ?? []), ...(breaks?.lost?.losses.flatMap(({ by }) => by) ?? [])];
  const observations = [
    ...ofTheRun,
    ...ofTheChecks,
    ...shardsOverlap(evidence),
    ...ofTheBody,
    ...testsOverstated(facts.missingTests),
    ...(base ? gateChanged(base, policySource, policy) : []),
    ...compared.observations,
    ...(base && breaks
      ? observeBreaks(breaks, base.commit, { ...compared, results: run.results, changes }, policy)
      : []),
    ...(breaks && facts.isGate ? codeNotTried(breaks, policy) : []),
    ...(suspects ? observeSuspects(withoutReported(suspects, weakened, compared.change, policy), policy) : []),
    ...observeReadback(run, policy),
  ];
  return {
    ...compared,
    observations: withoutUntestedFix(observations, policy, breaks && isBeyondTests(breaks)),
    said,
    breaks,
    claimHolds: claimHolds(body, ofTheBody),
    isJudged: true,
  };
}

/** The tree, the command and the reports. */
export function observeRun({
  run: { receipts, results },
  checkout,
  scope,
  base,
}: Pick<Facts, 'checkout' | 'scope' | 'base'> & { run: Pick<Run, 'receipts' | 'results'> }): Observation[] {
  const rules = [treeDirty, treeChanged, commandFailed, reportMissing, reportUnreadable, countMismatch, reportReplayed];
  const perReceipt = receipts.flatMap((receipt) =>
    rules
      .flatMap((rule) => rule(receipt, checkout))
      .map((each) => (receipt.shard ? { ...each, message: `Shard ${receipt.shard.index}: ${each.message}` } : each)),
  );
  const mayBeEmpty = scope === 'record' && receipts.some(({ shard }) => shard);
  return [...perReceipt, ...testsFailed(results, receipts, base), ...(mayBeEmpty ? [] : testsNone(results, receipts))];
}

/** A broken run is not compared with the claim or the base, since every such finding would only repeat its failure. */
export function isBroken(ofTheRun: readonly Observation[], { rules }: Policy): boolean {
  return hasError(grade(ofTheRun, rules));
}
