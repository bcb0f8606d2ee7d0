/** The results that CI recorded for a PR. They are only shown, never trusted, so any run for its head will do. */
import { mkdtempSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { RECEIPT_FILE } from '../evidence/folder.ts';
import { findEvidenceFolders } from '../evidence/load.ts';
import { parseReceipt } from '../evidence/receipt.ts';
import { type Artifact, downloadArtifact, listArtifacts } from '../github/artifacts.ts';
import type { GitHub } from '../github/client.ts';
import type { PullRequest } from '../github/pull-request.ts';
import { listPullRuns } from '../github/workflows.ts';
import type { Job } from '../job/job.ts';
import { discard } from '../os/files.ts';
import { mergeResults, type Results } from '../results/results.ts';
import { CannotCheck } from '../text/errors.ts';
import { shortId } from '../text/wording.ts';
import { resultsAt } from './load.ts';

export async function resultsFromCi(job: Job, github: GitHub, pull: PullRequest): Promise<Results> {
  const scratch = mkdtempSync(join(tmpdir(), 'receipt-check-'));
  try {
    for (const run of await listPullRuns(github, pull.head.sha)) {
      const artifacts = (await listArtifacts(github, run.id)).filter(({ name }) => /receipt/i.test(name));
      const results = await resultsIn(job, github, artifacts, scratch);
      if (!results) continue;
      job.log.note(`CI's results are those of #${pull.number} at ${shortId(pull.head.sha)}, from run ${run.id}.`);
      return results;
    }
  } finally {
    discard(scratch);
  }
  throw new CannotCheck(
    `No run has uploaded this gate's evidence for #${pull.number} at ${shortId(pull.head.sha)}. Wait for the check to end, ` +
      'and see that its workflow uploads the evidence folder as an artifact with "receipt" in its name.',
  );
}

/** This gate's first whole run among the artifacts, or else its shards together. */
async function resultsIn(
  { policy }: Job,
  github: GitHub,
  artifacts: readonly Artifact[],
  scratch: string,
): Promise<Results | undefined> {
  const shards = new Map<number, Results>();
  for (const artifact of artifacts.toSorted((a, b) => a.name.length - b.name.length)) {
    const place = join(scratch, String(artifact.id));
    await downloadArtifact(github, artifact, place);
    for (const folder of findEvidenceFolders(place)) {
      const { settings, shard } = parseReceipt(readFileSync(join(folder, RECEIPT_FILE), 'utf8'), artifact.name);
      if ((settings.name ?? undefined) !== policy.name) continue;
      if (!shard) return resultsAt(folder, '.');
      shards.set(shard.index, resultsAt(folder, '.'));
    }
  }
  return shards.size > 0 ? mergeResults([...shards.values()], false) : undefined;
}
