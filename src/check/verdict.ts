import type { SuiteChange } from '../base/suite-change.ts';
import type { BreakSurvey } from '../breaks/survey.ts';
import { changesOutside } from '../changes/outside.ts';
import { findUnexamined, type Unexamined } from '../changes/unexamined.ts';
import type { Claim } from '../claim/claim.ts';
import { supportedClaim } from '../claim/support.ts';
import type { ExtraRun } from '../evidence/receipt.ts';
import type { Run } from '../evidence/shards.ts';
import type { Acceptance } from '../findings/acceptance.ts';
import { type Finding, hasError } from '../findings/finding.ts';
import { grade } from '../findings/grade.ts';
import { type Counts, countResults } from '../results/results.ts';
import { requestedByAgent } from './acceptances.ts';
import type { Facts } from './facts.ts';
import type { Observed } from './observe.ts';

export interface Verdict extends Run, Pick<Observed, 'isJudged'> {
  outcome: 'pass' | 'fail' | 'recorded';
  findings: Finding[];
  gate: string | undefined;
  head: string;
  tests: Counts;
  /** The claim that this run supports. Only on a pass, or if every error waits for a person, and not for one shard alone. */
  claim: Claim | undefined;
  /** The claim that the PR body makes. */
  claimed: Claim | undefined;
  claimHolds: boolean;
  base: string | undefined;
  extraRuns: ExtraRun[];
  change: SuiteChange | undefined;
  provenFixes: string[];
  breaks: BreakSurvey | undefined;
  /** Only beside `breaks`, whose limits it gives. */
  unexamined: Unexamined | undefined;
  /** The PR's changes outside the gate's `directory`, if it has any. */
  outside: { directory: string; paths: string[] } | undefined;
}

/** Grades what was observed under the policy, and gives the verdict. */
export function decide(facts: Facts, observed: Observed, acceptances: readonly Acceptance[]): Verdict {
  const { policy, scope, run, checkout, body, agent } = facts;
  const findings = grade(observed.observations, policy.rules, acceptances, requestedByAgent(facts, observed)).map(
    (each) => (each.requested && agent ? { ...each, facts: { ...each.facts, 'sign of an agent': agent } } : each),
  );
  // The claim carries an agent's requests to the PR, where a person can grant them.
  const hasClaim = scope === 'whole' && !hasError(findings.filter(({ requested }) => !requested));
  const outcome = hasError(findings) ? 'fail' : scope === 'whole' ? 'pass' : 'recorded';
  const outside = facts.base ? changesOutside(facts.base, policy) : [];
  return {
    ...run,
    outcome,
    findings: findings.toSorted((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error')),
    gate: policy.name,
    head: checkout.head,
    tests: countResults(run.results),
    claim: hasClaim ? supportedClaim(run, checkout, policy.name, observed.said) : undefined,
    claimed: body?.checked ? body.claim : undefined,
    claimHolds: observed.claimHolds,
    isJudged: observed.isJudged,
    base: run.receipts[0]?.comparison?.base,
    extraRuns: run.receipts.flatMap(({ comparison }) => comparison?.runs ?? []),
    change: observed.change,
    provenFixes: observed.proven,
    breaks: observed.breaks,
    unexamined: observed.breaks && facts.changes && findUnexamined(facts.changes, policy),
    outside: outside.length > 0 ? { directory: policy.directory, paths: outside } : undefined,
  };
}
