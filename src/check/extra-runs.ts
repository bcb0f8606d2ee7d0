import { recordComparison } from '../base/record.ts';
import { recordBlame } from '../blame/record.ts';
import { isMutationOn, recordBreaks } from '../breaks/record.ts';
import { type Changes, titleNeedsRun } from '../changes/changes.ts';
import { describeCheckout } from '../checkout/describe.ts';
import { withClaimedFiles } from '../claim/files.ts';
import { claimedPaths, readClaims } from '../claim/gather.ts';
import { whatTheAuthorSays } from '../claim/support.ts';
import type { Evidence } from '../evidence/evidence.ts';
import type { FindingCode } from '../findings/codes.ts';
import type { Job } from '../job/job.ts';
import { leavingOwnBuild } from '../suite/left-builds.ts';
import { leftoversOf } from '../suite/leftovers.ts';
import type { Recorded } from '../suite/main-run.ts';
import { isNoneAffected } from '../suite/rules.ts';
import { isBroken, observeRun } from './observe.ts';

/** Any other finding says that the run itself went wrong, and then a second one would explain nothing. */
const OF_FAILED_TESTS: FindingCode[] = ['tests-failed', 'command-failed', 'count-mismatch'];

/** What is recorded after the main run: the files that the claim names, and the extra runs or whose failures they are. */
export async function makeExtraRuns(job: Job, changes: Changes | undefined, recorded: Recorded): Promise<Evidence> {
  const [{ policy }, main] = [job, recorded.evidence];
  const run = { receipts: [main.receipt], results: main.results };
  const checkout = await describeCheckout(job, [main]);
  const ofTheRun = observeRun({ run, checkout, scope: 'record' });
  if (isBroken(ofTheRun, policy)) {
    if (changes) job.log.note('The tests were not compared with the base: that takes a good run on a clean tree.');
    const red = await withClaimedFiles(job, main, []);
    const isSound = !main.receipt.stopped && ofTheRun.every(({ code }) => OF_FAILED_TESTS.includes(code));
    if (!isSound || main.results.failed.length === 0) return red;
    return recordBlame(job, changes, red, leftoversOf(job, red.receipt, recorded));
  }
  // This only says what to record. The verdict reads the body again, so that an edit made meanwhile counts.
  const claims = await readClaims(job, checkout);
  const evidence = await withClaimedFiles(job, main, claimedPaths(claims));
  if (!changes) return evidence;

  const leftovers = leftoversOf(job, evidence.receipt, recorded);
  // One shard may not have the test that `--fixes` names.
  const fixes = [...whatTheAuthorSays(job.declared, claims, main).fixes, ...(job.shard ? job.declared.fixes : [])];
  const byTitle = titleNeedsRun(changes) ? 'title' : undefined;
  return leavingOwnBuild(job, changes.head, leftovers, async () => {
    const compared = await recordComparison(job, changes, evidence, fixes.length > 0 ? 'line' : byTitle, leftovers);
    const hasTests = !isNoneAffected([main.receipt]);
    return job.mutates && hasTests && isMutationOn(policy) ? recordBreaks(job, changes, compared, leftovers) : compared;
  });
}
