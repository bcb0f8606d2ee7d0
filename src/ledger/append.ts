import { join } from 'node:path';
import type { Checked } from '../check/check.ts';
import type { Evidence } from '../evidence/evidence.ts';
import { RECEIPT_FILE } from '../evidence/folder.ts';
import { resultsPath } from '../evidence/paths.ts';
import type { Receipt } from '../evidence/receipt.ts';
import type { Job } from '../job/job.ts';
import { sha256Of } from '../os/digest.ts';
import { readIfPresent } from '../os/files.ts';
import { formatCounts, resultsBytes } from '../results/results.ts';
import { cappedFindings } from '../summary/json.ts';
import { CannotCheck } from '../text/errors.ts';
import { formatJson } from '../text/json.ts';
import { LEDGER_FILES, type LedgerVerdict, ledgerPrefix } from './entry.ts';
import { appendToRef } from './refs.ts';

/** Adds a run to the ledger on the remote, whether it passed or not. */
export async function appendToLedger(
  job: Job,
  { verdict, evidence }: Checked,
  runUrl: string | undefined,
): Promise<void> {
  const ref = ledgerPrefix(job.policy.name) + verdict.head;
  job.log.step(`Adding to the ledger at ${ref}`);
  const [first] = evidence;
  if (!first) throw new CannotCheck('There is no evidence to add to the ledger.');
  const results = resultsBytes(verdict.results);
  const isSharded = evidence.length > 1;
  const resultsFile = { path: resultsPath(job.policy.name), sha256: sha256Of(results), bytes: results.length };
  const receipt = isSharded
    ? Buffer.from(
        formatJson({
          ...job.secrets.hideIn(mergedReceipt(first.receipt, evidence)),
          tests: verdict.tests,
          files: [resultsFile],
        }),
      )
    : receiptBytes(job, first);
  const entry: LedgerVerdict = {
    version: 1,
    verdict: verdict.outcome === 'pass' ? 'pass' : 'fail',
    commit: verdict.head,
    time: new Date().toISOString(),
    task: job.secrets.hideIn(first.receipt.task),
    tests: verdict.tests,
    url: runUrl ?? null,
    findings: cappedFindings(verdict.findings),
    receiptSha256: sha256Of(receipt),
    resultsSha256: resultsFile.sha256,
  };
  const files = new Map<string, Buffer>([
    [LEDGER_FILES.receipt, receipt],
    [LEDGER_FILES.results, results],
    [LEDGER_FILES.verdict, Buffer.from(formatJson(entry))],
  ]);
  if (isSharded)
    for (const [index, shard] of evidence.entries()) files.set(`shards/${index + 1}.json`, receiptBytes(job, shard));
  await appendToRef(job.repository, ref, files, `${entry.verdict}: ${formatCounts(entry.tests)} at ${entry.commit}`);
}

/** As it is on disk, since that is what an attestation names. */
function receiptBytes({ secrets }: Job, { folder, receipt }: Evidence): Buffer {
  return readIfPresent(join(folder, RECEIPT_FILE)) ?? Buffer.from(formatJson(secrets.hideIn(receipt)));
}

/** A receipt for all shards together, which ends as the worst of them did. Their own are kept beside it. */
function mergedReceipt(first: Receipt, shards: readonly Evidence[]): Receipt {
  const all = shards.map(({ receipt }) => receipt);
  const times = all.flatMap(({ startedAt, finishedAt }) => [startedAt, finishedAt]).sort();
  return {
    ...(all.find(({ exitCode }) => exitCode !== 0) ?? first),
    shard: null,
    startedAt: times[0] ?? first.startedAt,
    finishedAt: times.at(-1) ?? first.finishedAt,
    reports: { paths: [], unreadable: [], short: [], passedOver: [] },
  };
}
