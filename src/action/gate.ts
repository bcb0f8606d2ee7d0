import { resolve } from 'node:path';
import { cacheAsBase, guardingCache, readCache, refuseTrackedCache } from '../base/cache.ts';
import { type Checked, check } from '../check/check.ts';
import { verifyFolders } from '../check/stored.ts';
import { withCheckout } from '../checkout/with-checkout.ts';
import type { PullRequest } from '../github/pull-request.ts';
import type { Job } from '../job/job.ts';
import { openJob } from '../job/open.ts';
import { vetSecrets } from '../job/vet.ts';
import { findFolders } from '../os/find.ts';
import { atHead } from '../pull-request/head.ts';
import { openPullJob } from '../pull-request/prepare.ts';
import { renderVerdict } from '../summary/terminal.ts';
import { comment, withStatus } from './announce.ts';
import { runUrl } from './context.ts';
import { readEarlierRuns } from './earlier.ts';
import { paintFor } from './io.ts';
import { logOrgPolicy } from './org-policy.ts';
import { writePredicate } from './predicate.ts';
import { verifySaved } from './saved.ts';
import { stampEvidence } from './stamp.ts';
import type { Step } from './step.ts';
import { findSubject } from './subject.ts';
import { openWorkspace } from './workspace.ts';

export interface GateRun {
  job: Job;
  checked: Checked;
}

/** Checks, records or verifies a PR's head, or else the checked-out commit, and tells GitHub. */
export async function runGate(step: Step): Promise<GateRun> {
  const { io, inputs } = step;
  const subject = await findSubject(step);
  const finished = await withStatus(step, subject, () => checkSubject(step, subject?.pull));
  const { verdict } = finished.checked;
  io.log.output.write(renderVerdict(verdict, paintFor(io.env)));
  if (inputs.mode === 'record') return finished;
  writePredicate(finished.job, finished.checked, runUrl(io.env));
  if (subject && inputs.comment) await comment(step, subject, verdict);
  return finished;
}

async function checkSubject(step: Step, pull: PullRequest | undefined): Promise<GateRun> {
  const { io, context, inputs, github } = step;
  const { repository, choice } = await openWorkspace(step);
  return withCheckout(io, repository, async () => {
    if (!pull) return checkCommit(step, withInputs(step, openJob(io, repository, choice)));
    const options = { pull, github, choice, workflowPath: context.workflowPath, checksClaim: inputs.claim };
    const { job, caveat } = await openPullJob(io, repository, options);
    const finished = await checkPull(step, withInputs(step, job), pull);
    if (caveat && finished.checked.verdict.outcome === 'fail') io.log.warn(caveat);
    return finished;
  });
}

function withInputs({ io, inputs: { mode, shard, cache } }: Step, job: Job): Job {
  logOrgPolicy(job);
  return { ...job, shard, scope: mode === 'record' ? 'record' : 'whole', cache: cache && resolve(io.cwd, cache) };
}

async function checkCommit(step: Step, job: Job): Promise<GateRun> {
  if (step.inputs.mode === 'verify') return verifyEvidenceInput(step, job);
  await refuseTrackedCache(job);
  const finished = await guardingCache(job, () => runAndCheck(step, job));
  for (const each of finished.checked.evidence) cacheAsBase(job, each);
  return finished;
}

async function checkPull(step: Step, job: Job, pull: PullRequest): Promise<GateRun> {
  const head = pull.head.sha;
  await vetSecrets(job, head);
  if (step.inputs.mode === 'verify')
    return atHead(job, head, { runsSetup: false }, (jobAtHead) => verifyEvidenceInput(step, jobAtHead));
  // All that comes from earlier runs is read here: the switch to the head runs `setup`, which is the PR's code too.
  await refuseTrackedCache(job);
  const { saved, baseResults = job.base && readCache(job, job.base.commit) } = await readEarlierRuns(step, job, pull);
  return guardingCache(job, () =>
    atHead(job, head, { runsSetup: true }, async (jobAtHead) => {
      await refuseTrackedCache(jobAtHead);
      const checked = saved && (await verifySaved(jobAtHead, saved));
      // This run of the base comes after the PR's code, so it is not kept for other heads.
      return checked ? { job: jobAtHead, checked } : runAndCheck(step, { ...jobAtHead, baseResults, cache: undefined });
    }),
  );
}

async function runAndCheck(step: Step, job: Job): Promise<GateRun> {
  const checked = await check(job);
  for (const each of checked.evidence) stampEvidence(step, job, each);
  return { job, checked };
}

async function verifyEvidenceInput({ io, inputs }: Step, job: Job): Promise<GateRun> {
  const folders = inputs.evidence?.flatMap((glob) => findFolders(io.cwd, glob)) ?? [job.folder];
  return { job, checked: await verifyFolders(job, folders) };
}
