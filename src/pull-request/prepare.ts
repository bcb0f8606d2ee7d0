import { findAgent } from '../claim/claimant.ts';
import type { Acceptance } from '../findings/acceptance.ts';
import { readBlobs } from '../git/objects.ts';
import type { Repository } from '../git/repository.ts';
import { ApiError, type GitHub } from '../github/client.ts';
import type { PullRequest } from '../github/pull-request.ts';
import { getPull } from '../github/pulls.ts';
import type { BodyText, Job } from '../job/job.ts';
import { jobUnder, type PolicyChoice } from '../job/open.ts';
import type { Io } from '../os/io.ts';
import { nearName, warningAboutNearName } from '../policy/near-name.ts';
import { defaultPolicy, forAgent, type Policy } from '../policy/policy.ts';
import { CannotCheck } from '../text/errors.ts';
import { shortId } from '../text/wording.ts';
import { baseOfPull, fetchHeadAndTip } from './base.ts';
import { readAcceptances } from './reviews.ts';

interface PullOptions {
  pull: PullRequest;
  /** Undefined without a token. */
  github: GitHub | undefined;
  choice: PolicyChoice;
  /** The running workflow's file, from the repository root. */
  workflowPath: string | undefined;
  checksClaim: boolean;
}

const HOW_TO_ACCEPT = 'To use the policy in this PR, a maintainer adds `accept gate-changed: <reason>` to a review.';

/**
 * Fetches what a PR's check needs, and settles which policy judges it. `caveat` is shown if the check fails, since the
 * cause may be that the author ran under another policy.
 */
export async function openPullJob(
  io: Io,
  repository: Repository,
  options: PullOptions,
): Promise<{ job: Job; caveat: string | undefined }> {
  const { pull, github, choice, workflowPath } = options;
  const { log } = io;
  const [head, branch] = [pull.head.sha, pull.base.ref];
  log.step(`Finding the head and base of #${pull.number}`);
  const tip = await fetchHeadAndTip(log, repository, pull);
  const places = [`${tip}:${choice.path}`, `${head}:${choice.path}`, `${head}:${nearName(choice.path)}`];
  const [basePolicy, ownPolicy, misnamed] = await readBlobs(repository, places);
  if (misnamed && !basePolicy && !ownPolicy) log.warn(warningAboutNearName(choice.path));
  const base = await baseOfPull(repository, pull, tip, basePolicy !== undefined);
  const editsPolicy = base.changes.some(({ path }) => path === choice.path);

  const underBase =
    basePolicy && jobOrError(() => jobUnder(io, repository, choice, basePolicy, `${choice.path} on ${branch}`));
  const readBody = bodyReader(options);
  let latest = textOf(pull, options);
  const readReviews = async (policy: Policy): Promise<Acceptance[]> => {
    const agent = await findAgent({ repository, policy, base }, head, latest);
    return readAcceptances(log, github, pull, agent ? forAgent(policy) : policy);
  };
  // The base says whose review counts, even once the PR's own policy is accepted.
  const ofBase: Policy | undefined =
    underBase instanceof CannotCheck ? { ...defaultPolicy(), 'accept-from': 'maintainer' } : underBase?.policy;
  const isAccepted =
    ofBase &&
    editsPolicy &&
    (await readReviews(ofBase)).some(({ code, scope }) => code === 'gate-changed' && scope === undefined);
  const job = underBase && !isAccepted ? underBase : jobUnder(io, repository, choice, ownPolicy);
  // A broken policy on the base must not shut out the PR that repairs it.
  if (job instanceof CannotCheck) throw editsPolicy ? new CannotCheck(`${job.message}\n${HOW_TO_ACCEPT}`) : job;

  // With no policy on the base, an agent could otherwise add one that lets it accept its own findings.
  const isSelfGranted = !basePolicy && job.policy['accept-from'] === 'author' && !choice.org?.keys['accept-from'];
  const policy = isSelfGranted ? { ...job.policy, 'accept-from': undefined } : job.policy;
  const isBinding = job === underBase;
  if (job.policySource.sha256)
    log.note(`The policy is ${choice.path} from ${isBinding ? `${branch} at ${shortId(tip)}` : 'this PR'}.`);
  const differs = isBinding && basePolicy?.toString() !== ownPolicy?.toString();
  const remedy = editsPolicy ? HOW_TO_ACCEPT : 'Update the branch, and make the claim again.';
  return {
    job: {
      ...job,
      policy,
      base,
      mutates: true,
      isGate: true,
      title: pull.title ?? '',
      policySource: { ...job.policySource, isBinding, workflowPath },
      readReviews: () => readReviews(ofBase ?? policy),
      readBody: async () => {
        latest = await readBody();
        return latest;
      },
    },
    caveat: differs
      ? `This PR was judged by the policy on ${branch}, which is not the one at its head. ${remedy}`
      : undefined,
  };
}

function jobOrError(open: () => Job): Job | CannotCheck {
  try {
    return open();
  } catch (error) {
    if (error instanceof CannotCheck) return error;
    throw error;
  }
}

function textOf({ body }: PullRequest, { pull, checksClaim }: PullOptions, notLive?: string): BodyText {
  return { text: body ?? '', author: pull.user?.login, branch: pull.head.ref, notLive, checked: checksClaim };
}

/** Reads the body from the API each time, and falls back to the event's copy. */
function bodyReader(options: PullOptions): () => Promise<BodyText> {
  const { pull, github } = options;
  let rateLimit: ApiError | undefined;
  return async () => {
    if (!github || rateLimit) return textOf(pull, options, rateLimit?.message ?? 'there is no token');
    try {
      return textOf(await getPull(github, pull.number), options);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      // GitHub penalises a token that asks again during a rate limit.
      if (error.isRateLimit) rateLimit = error;
      return textOf(pull, options, error.message);
    }
  };
}
