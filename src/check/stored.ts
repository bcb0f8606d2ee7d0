/** The two ways to judge evidence that is already on disk. */

import { writeMutationReport } from '../breaks/mutation-report.ts';
import { MUTATION_FILE, makeIgnoredFolder, refuseUnsafeFolder } from '../evidence/folder.ts';
import { loadFolders, loadLastRun } from '../evidence/load.ts';
import { isThePolicysRun } from '../evidence/receipt.ts';
import { withPolicyText } from '../evidence/restore.ts';
import { listTracked } from '../git/tracked.ts';
import type { Job } from '../job/job.ts';
import { vetSecrets } from '../job/vet.ts';
import { pathFrom } from '../os/files.ts';
import { formatCommand } from '../text/command-line.ts';
import { type Checked, verify } from './check.ts';

/** Judges the last run in this checkout again. */
export async function verifyLastRun(job: Job): Promise<Checked> {
  job.log.step('Verifying the last run');
  await vetSecrets(job);
  const last = withPolicyText(await loadLastRun(job.repository, job.folder), job);
  if (!isThePolicysRun(job.policy, last.receipt))
    job.log.warn(
      `That run was of ${formatCommand(last.receipt.command)}, and CI will run the policy's command. The claim holds only if both run the same tests.`,
    );
  return { evidence: [last], verdict: await verify(job, [last]) };
}

/** Judges evidence that was recorded elsewhere, as evidence for HEAD. */
export async function verifyFolders(job: Job, places: readonly string[]): Promise<Checked> {
  await vetSecrets(job);
  const evidence = (await loadFolders(job.repository, places)).map((each) => withPolicyText(each, job));
  job.log.step(`Verifying ${evidence.map(({ folder }) => pathFrom(job.repository.root, folder)).join(', ')}`);
  const verdict = await verify(job, evidence);
  if (evidence.length > 1 && verdict.breaks && verdict.receipts.every(({ trace }) => trace)) {
    refuseUnsafeFolder(job.folder, await listTracked(job.repository));
    makeIgnoredFolder(job.folder);
    await writeMutationReport(job, verdict.receipts);
    job.log.note(`The breaks of all the shards are in ${pathFrom(job.repository.root, job.folder)}/${MUTATION_FILE}.`);
  }
  return { evidence, verdict };
}
