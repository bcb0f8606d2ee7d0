import { recordComparison } from '../base/record.ts';
import { isMutationOn, recordBreaks } from '../breaks/record.ts';
import { type Changes, titleNeedsRun } from '../changes/changes.ts';
import { describeCheckout } from '../checkout/describe.ts';
import { withClaimedFiles } from '../claim/files.ts';
import { claimedPaths, readClaims } from '../claim/gather.ts';
import { whatTheAuthorSays } from '../claim/support.ts';
import type { Evidence } from '../evidence/evidence.ts';
import type { Job } from '../job/job.ts';
import { leavingOwnBuild } from '../suite/left-builds.ts';
import { leftoversOf } from '../suite/leftovers.ts';
import type { Recorded } from '../suite/main-run.ts';
import { isBroken, observeRun } from './observe.ts';

/** What is recorded after the main run: the files that the claim names, and after a good run the extra runs. */
export async function makeExtraRuns(job: Job, changes: Changes | undefined, recorded: Recorded): Promise<Evidence> {
  const [{ policy }, main] = [job, recorded.evidence];
  const run = { receipts: [main.receipt], results: main.results };
  const checkout = await describeCheckout(job, [main]);
  if (isBroken(observeRun({ run, checkout, scope: 'record' }), policy)) {
    if (changes) job.log.note('The tests were not compared with the base: that takes a good run on a clean tree.');
    return withClaimedFiles(job, main, []);
  }
  // This only says what to record. The verdict reads the body again, so that an edit made meanwhile counts.
  const claims = await readClaims(job, checkout);
  const evidence = await withClaimedFiles(job, main, claimedPaths(claims));
  if (!changes) return evidence;

  const leftovers = leftoversOf(job, evidence.receipt, recorded);
  // One shard may not have the test that `--fixes` names.
  const fixes = [
    ...whatTheAuthorSays(job.declared, claims, main.results).fixes,
    ...(job.shard ? job.declared.fixes : []),
  ];
  const byTitle = titleNeedsRun(changes) ? 'title' : undefined;
  return leavingOwnBuild(job, changes.head, leftovers, async () => {
    const compared = await recordComparison(job, changes, evidence, fixes.length > 0 ? 'line' : byTitle, leftovers);
    return job.mutates && isMutationOn(policy) ? recordBreaks(job, changes, compared, leftovers) : compared;
  });
}
