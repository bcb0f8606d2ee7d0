/** Records which job made an evidence folder, and under which policy. A later run reuses only evidence that matches. */
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import type { Evidence } from '../evidence/evidence.ts';
import { RECEIPT_FILE } from '../evidence/folder.ts';
import { settingsOf } from '../evidence/receipt.ts';
import type { Job } from '../job/job.ts';
import { digestFile } from '../os/digest.ts';
import { readJson, writeAtomically } from '../os/files.ts';
import { IDS_REVISION } from '../results/spellings.ts';
import { formatJson } from '../text/json.ts';
import type { Step } from './step.ts';

const STAMP_FILE = 'recorded-by.json';

const stampSchema = z.object({
  /** The receipt's digest, so that a stamp left by an earlier run does not vouch for a new receipt. */
  receipt: z.string(),
  ids: z.int(),
  /** Which job of the workflow, on which system. */
  runner: z.object({ system: z.string(), job: z.string(), leg: z.string().nullable() }),
  /** The digest of the policy file, and of the organisation's if there is one. */
  policy: z.string().nullable(),
});
type Stamp = z.output<typeof stampSchema>;

function stampFor({ context, inputs }: Step, { policySource }: Job, { folder }: Evidence): Stamp {
  return {
    receipt: digestFile(join(folder, RECEIPT_FILE))?.sha256 ?? '',
    ids: IDS_REVISION,
    runner: { system: context.system, job: context.job, leg: inputs.leg ?? null },
    policy: [policySource.sha256, policySource.org?.sha256].filter(Boolean).join(' ') || null,
  };
}

export function stampEvidence(step: Step, job: Job, evidence: Evidence): void {
  writeAtomically(join(evidence.folder, STAMP_FILE), formatJson(stampFor(step, job, evidence)));
}

/**
 * Whether this job would have recorded the evidence in the same way. A base's results depend only on the settings. A PR's
 * evidence depends on the whole policy, whose rules decide which extra runs are made.
 */
export function isRecordedAlike(step: Step, job: Job, evidence: Evidence, alike: 'settings' | 'policy'): boolean {
  const found = readJson(join(evidence.folder, STAMP_FILE), stampSchema);
  const { policy, ...wanted } = stampFor(step, job, evidence);
  const { settings, command, shard } = evidence.receipt;
  return (
    isDeepStrictEqual(found, { ...wanted, policy: alike === 'policy' ? policy : found?.policy }) &&
    isDeepStrictEqual([settings, command, shard], [settingsOf(job.policy), job.policy.command, job.shard ?? null])
  );
}
