import { recordedBase } from '../base/merge-base.ts';
import { type Changes, readChanges } from '../changes/changes.ts';
import { type Checkout, describeCheckout } from '../checkout/describe.ts';
import { findAgent } from '../claim/claimant.ts';
import { type BodyFacts, gatherBody } from '../claim/gather.ts';
import { findMissingTests } from '../claim/named-tests.ts';
import type { Evidence } from '../evidence/evidence.ts';
import { mergeShards, type Run } from '../evidence/shards.ts';
import type { Declared } from '../findings/acceptance.ts';
import { listTracked } from '../git/tracked.ts';
import type { Job } from '../job/job.ts';
import { findSuspects } from '../patterns/gather.ts';
import type { Suspects } from '../patterns/rules.ts';
import { forAgent } from '../policy/policy.ts';
import { isDefaultTestFiles, refuseMisreadTestFiles } from '../policy/test-files.ts';
import { findOurEdits } from '../trace/instrument.ts';

/** Everything that a verdict rests on, as plain data. */
export interface Facts extends Pick<Job, 'policy' | 'policySource' | 'scope' | 'base' | 'isGate'> {
  evidence: readonly Evidence[];
  /** The evidence seen as one run, however many shards it came in. */
  run: Run;
  checkout: Checkout;
  changes: Changes | undefined;
  suspects: Suspects | undefined;
  /** The files that hold probes or breaks of ours. */
  ourEdits: string[];
  body: BodyFacts | undefined;
  /** The tests and test files that the body says are added, and that do not exist. */
  missingTests: string[] | undefined;
  /** What shows that an agent had a hand in the work. */
  agent: string | undefined;
  /** What the author gave as flags. */
  flags: Declared;
}

/** Looks up the checkout, the base and the PR body. `known` spares reading the PR again after a fresh run. */
export async function gatherFacts(job: Job, evidence: readonly Evidence[], known?: Changes): Promise<Facts> {
  const { repository, policy, policySource, scope } = job;
  const [first] = evidence;
  const run = mergeShards(evidence, policy);
  const checkout = await describeCheckout(job, evidence);
  const base = job.base ?? (await recordedBase(repository, first?.receipt, checkout.head));
  if (base && !isDefaultTestFiles(policy['test-files'])) {
    const paths = [...(await listTracked(repository)).paths(), ...base.changes.map(({ path }) => path)];
    refuseMisreadTestFiles(policy['test-files'], policy.directory, paths);
  }
  const changes = base && scope === 'whole' ? (known ?? (await readChanges(job, base, checkout.head))) : undefined;
  const suspects = changes && (await findSuspects(job, changes));
  const body = scope === 'whole' ? await gatherBody({ ...job, base }, run, checkout) : undefined;
  const missingTests = body?.checked ? await findMissingTests(job, body.prose, run.unmasked, checkout.head) : undefined;
  // The last run's `--fixes` and `--accept` still count, unless there is a body to say what the author claims.
  const declared = [...(first?.origin === 'last-run' && !body ? [first.receipt.declared] : []), job.declared];
  const flags = { fixes: declared.flatMap(({ fixes }) => fixes), accept: declared.flatMap(({ accept }) => accept) };
  const agent = body || scope === 'record' ? body?.agent : await findAgent({ ...job, base }, checkout.head);
  const inForce = agent ? forAgent(policy) : policy;
  const ourEdits = findOurEdits(repository.root, changes);
  return {
    isGate: job.isGate,
    ourEdits,
    policy: inForce,
    policySource,
    scope,
    base,
    evidence,
    run,
    checkout,
    changes,
    suspects,
    body,
    missingTests,
    agent,
    flags,
  };
}
