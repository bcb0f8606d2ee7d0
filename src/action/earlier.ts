/** Reuses evidence that earlier workflow runs uploaded. If it is missing or cannot be trusted, the tests run again. */

import { join } from 'node:path';
import { isOfEveryPackage, isWholeRun } from '../base/cache.ts';
import { runsWanted } from '../base/plan.ts';
import type { Evidence } from '../evidence/evidence.ts';
import { loadFolders } from '../evidence/load.ts';
import { withPolicyText } from '../evidence/restore.ts';
import { treeOf } from '../git/objects.ts';
import { type Artifact, downloadArtifact, listArtifacts } from '../github/artifacts.ts';
import { ApiError, type GitHub } from '../github/client.ts';
import type { PullRequest } from '../github/pull-request.ts';
import { mayHaveHadOtherBase } from '../github/pulls.ts';
import { listRunsFrom, type RunOrigin } from '../github/workflows.ts';
import type { Job } from '../job/job.ts';
import type { Results } from '../results/results.ts';
import { CannotCheck, errorMessage } from '../text/errors.ts';
import { isRecordedAlike } from './stamp.ts';
import type { Step } from './step.ts';

interface EarlierRuns {
  baseResults?: Results | undefined;
  /** An earlier run's evidence for this very head. */
  saved?: Evidence | undefined;
}

/** Each run costs a request, and each artifact another, out of a thousand an hour. */
const MOST_RUNS = 3;
const MOST_ARTIFACTS = 4;

/** Call this before any of the PR's code runs. The result is in memory, where that code cannot change it. */
export async function readEarlierRuns(step: Step, job: Job, pull: PullRequest): Promise<EarlierRuns> {
  const { github, context } = step;
  const path = context.workflowPath;
  const repositoryId = context.repositoryId ?? pull.base.repo?.id;
  const { base } = job;
  if (!github || !path || !repositoryId || !base) return {};

  /** A push run on the base branch ran only merged code. */
  const ofBase = async (): Promise<Evidence | undefined> => {
    if (!runsWanted(base, job.policy, false).includes('base')) return undefined;
    const where = { commit: base.commit, branch: pull.base.ref, headRepositoryId: repositoryId };
    return findEvidence(step, github, job, { path, repositoryId, events: ['push'], ...where }, 'settings');
  };

  /** A run for this head and this base ran the code and the workflow that would run now. */
  const ofHead = async (): Promise<Evidence | undefined> => {
    const { sha: commit, ref: branch, repo } = pull.head;
    if (!context.changesNoCode || !branch || !repo?.id) return undefined;
    // A review's run may not say which fork it was for, so it could be that of any PR with this commit and branch name.
    const origin = { path, repositoryId, events: ['pull_request'], commit, branch, headRepositoryId: repo.id };
    const found = await findEvidence(step, github, job, origin, 'policy');
    // A PR's workflow comes partly from its base, and whoever can push can make a base that forges evidence.
    if (found && (await mayHaveHadOtherBase(github, pull)))
      throw new CannotCheck('That run may have been for another PR or base branch.');
    return found;
  };

  const atBase = await noteIfUnusable(job, "the base's results", ofBase());
  return {
    baseResults: atBase && isOfEveryPackage(atBase) ? atBase.results : undefined,
    saved: await noteIfUnusable(job, "this commit's evidence", ofHead()),
  };
}

async function noteIfUnusable<T>({ log, signal }: Job, what: string, search: Promise<T>): Promise<T | undefined> {
  try {
    return await search;
  } catch (error) {
    signal.throwIfAborted();
    log.note(`Not taking ${what} from an earlier run. ${errorMessage(error)}`);
    return undefined;
  }
}

/** The newest evidence from there that is whole, is for that commit, and was recorded as this job would record it. */
async function findEvidence(
  step: Step,
  github: GitHub,
  job: Job,
  origin: RunOrigin,
  alike: 'settings' | 'policy',
): Promise<Evidence> {
  const tree = await treeOf(job.repository, origin.commit);
  const isUsable = (evidence: Evidence): boolean =>
    evidence.receipt.head === origin.commit &&
    evidence.receipt.tree === tree &&
    isWholeRun(evidence) &&
    isRecordedAlike(step, job, evidence, alike);
  const runs = (await listRunsFrom(github, origin)).filter(({ status }) => status === 'completed');
  let problem = 'No finished run left any.';
  for (const run of runs.slice(0, MOST_RUNS)) {
    for (const artifact of mostLikelyOurs(await listArtifacts(github, run.id), step, job)) {
      const folder = join(step.scratch, `artifact-${run.id}-${artifact.id}`);
      try {
        await downloadArtifact(github, artifact, folder);
        const evidence = (await loadFolders(job.repository, [folder]))
          .map((each) => withPolicyText(each, job))
          .find(isUsable);
        if (!evidence) throw new CannotCheck(`"${artifact.name}" holds no whole run with this job's settings.`);
        job.log.note(`Read the evidence for ${origin.branch} from the artifact "${artifact.name}" of run ${run.id}.`);
        return evidence;
      } catch (error) {
        if (!(error instanceof CannotCheck) || (error instanceof ApiError && error.isRateLimit)) throw error;
        job.signal.throwIfAborted();
        problem = error.message;
      }
    }
  }
  throw new CannotCheck(problem);
}

/** A name proves nothing. It only says which of a matrix's artifacts are worth a download. */
function mostLikelyOurs(artifacts: Artifact[], { inputs }: Step, { policy, shard }: Job): Artifact[] {
  const wordsOf = (text: string): string[] => text.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  const ours = new Set(wordsOf(['receipt', policy.name, shard?.index, inputs.leg].join(' ')));
  const unknownWords = ({ name }: Artifact): number => wordsOf(name).filter((word) => !ours.has(word)).length;
  return artifacts
    .filter(({ name }) => /receipt/i.test(name))
    .sort((a, b) => unknownWords(a) - unknownWords(b))
    .slice(0, MOST_ARTIFACTS);
}
