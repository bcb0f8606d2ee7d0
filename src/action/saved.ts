/** An edit or a review changes no code, so an earlier run's evidence is judged again, if it is complete. */

import { runsWanted } from '../base/plan.ts';
import { titleNeedsRun } from '../changes/changes.ts';
import { type Checked, judge, verify } from '../check/check.ts';
import { type Facts, gatherFacts } from '../check/facts.ts';
import { isBroken, observeRun } from '../check/observe.ts';
import { receiptMismatch } from '../checkout/receipt-rules.ts';
import { whatTheAuthorSays } from '../claim/support.ts';
import type { Evidence } from '../evidence/evidence.ts';
import { refuseUnsafeFolder, resetEvidence } from '../evidence/folder.ts';
import { listTracked, type TrackedFiles } from '../git/tracked.ts';
import type { Job } from '../job/job.ts';
import { copy } from '../os/files.ts';
import { checksFailed } from '../suite/rules.ts';

/** Undefined means that it takes a fresh run. Otherwise the evidence is left in the gate's folder, as a run leaves it. */
export async function verifySaved(job: Job, saved: Evidence): Promise<Checked | undefined> {
  const tracked = await listTracked(job.repository);
  const facts = await gatherFacts({ ...job, scope: 'whole' }, [saved]);
  const reason = whyUnfit(facts, tracked);
  if (reason) {
    job.log.note(`The tests run again, because ${reason}.`);
    return undefined;
  }
  job.log.step('Verifying the evidence of that run. To run the tests again, re-run this job.');
  refuseUnsafeFolder(job.folder, tracked);
  resetEvidence(job.folder);
  copy(saved.folder, job.folder);
  const evidence = [{ ...saved, folder: job.folder }];
  // The verdict must be on the very body that the evidence was found to fit.
  const verdict = job.scope === 'whole' ? await judge(job, { ...facts, evidence }) : await verify(job, evidence);
  return { evidence, verdict };
}

function whyUnfit(facts: Facts, tracked: TrackedFiles): string | undefined {
  const { policy, policySource, base, evidence, run, checkout, body, flags, changes } = facts;
  const [receipt] = run.receipts;
  if (isBroken(observeRun({ run, checkout, scope: 'record' }), policy)) return 'that run failed';
  // A shard's job checks only its own evidence, so the other shards are not missing.
  const alone = evidence.map((each) => ({ ...each, receipt: { ...each.receipt, shard: null } }));
  if (receiptMismatch(alone, checkout, policy, policySource.overridden).length > 0)
    return 'that run does not match this checkout';
  if (checksFailed(run.receipts, policy).length > 0) return 'a check failed in that run';
  if (!base || receipt?.comparison?.base !== base.commit) return 'that run was compared with another base';
  const { fixes } = whatTheAuthorSays(flags, body, run);
  if (runsWanted(base, policy, fixes.length > 0 || titleNeedsRun(changes), changes).some((kind) => !run.extra[kind]))
    return 'an extra run is missing from that one';
  const recorded = new Set(receipt.files.map(({ path }) => path));
  const isUnknown = (path: string): boolean => !tracked.has(path) && !recorded.has(path);
  if ([...(body?.files.keys() ?? [])].some(isUnknown)) return 'the PR body claims a file which that run did not record';
  return undefined;
}
