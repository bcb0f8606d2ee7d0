/** The whole product. The Action and every command that gives a verdict come through here, so they cannot disagree. */

import { writeMutationReport } from '../breaks/mutation-report.ts';
import { type Changes, readChanges } from '../changes/changes.ts';
import type { Evidence } from '../evidence/evidence.ts';
import { sealEvidence } from '../evidence/folder.ts';
import type { Job } from '../job/job.ts';
import { vetSecrets } from '../job/vet.ts';
import { runAndReadBack } from '../readback/record.ts';
import { afterMainRun, describeMainRun, makeMainRun, prepareMainRun } from '../suite/main-run.ts';
import { holdGrammars } from '../syntax/grammars.ts';
import { gatherAcceptances } from './acceptances.ts';
import { makeExtraRuns } from './extra-runs.ts';
import { type Facts, gatherFacts } from './facts.ts';
import { observe } from './observe.ts';
import { decide, type Verdict } from './verdict.ts';

export interface Checked {
  verdict: Verdict;
  evidence: readonly Evidence[];
}

/** Runs the tests and judges them. */
export async function check(job: Job): Promise<Checked> {
  if (job.base) holdGrammars();
  const start = await prepareMainRun(job);
  const changes = job.base && (await readChanges(job, job.base, start.before.head));
  const [run, readings] = await runAndReadBack(job, () => makeMainRun(job, start));
  const main = await describeMainRun(job, start, run, readings);
  const startedAt = Date.now();
  const extra = await makeExtraRuns(afterMainRun(job, main), changes, main);
  const { comparison, blame } = extra.receipt;
  const extraMs = comparison || blame ? Date.now() - startedAt : undefined;
  const recorded = { ...extra, receipt: { ...extra.receipt, extraMs } };
  await vetSecrets(job);
  await writeMutationReport(job, [recorded.receipt]);
  const evidence = [sealEvidence(recorded, job.secrets)];
  return { evidence, verdict: await verify(job, evidence, changes) };
}

/** Judges one run, or the shards of one. It runs none of the repository's code. */
export async function verify(job: Job, evidence: readonly Evidence[], changes?: Changes): Promise<Verdict> {
  return judge(job, await gatherFacts(job, evidence, changes));
}

export async function judge(job: Job, facts: Facts): Promise<Verdict> {
  const observed = observe(facts);
  const acceptances = await gatherAcceptances(job, facts, observed);
  return withoutSecrets(job, decide(facts, observed, acceptances));
}

/** Everything shown or sent is made from the verdict. Its long lists of ids are skipped: their secrets were hidden as the reports were read. */
async function withoutSecrets(job: Job, { results, unmasked, extra, change, ...told }: Verdict): Promise<Verdict> {
  await vetSecrets(job);
  return { ...job.secrets.hideIn(told), results, unmasked, extra, change };
}
