import { isDeepStrictEqual } from 'node:util';
import { resultsPath } from '../evidence/paths.ts';
import type { Run } from '../evidence/shards.ts';
import { type Commit, listCommits } from '../git/commits.ts';
import { readFileAt } from '../git/objects.ts';
import type { BodyText, Job } from '../job/job.ts';
import { parsePolicy } from '../policy/file.ts';
import { defaultPolicy, type Policy } from '../policy/policy.ts';
import type { View } from '../results/masks.ts';
import { allIds } from '../results/results.ts';
import { EARLIER_SPELLINGS, hasSpellings } from '../results/spellings.ts';
import { unlessCannotCheck } from '../text/errors.ts';
import { type Body, readBody } from './body.ts';
import type { Claim } from './claim.ts';
import { findAgent } from './claimant.ts';
import { digestsInClaims } from './digest-rules.ts';
import { type ClaimedFile, lookAtClaimedFiles } from './files.ts';
import { STANDINGS, type Standing, standingOf, type Tested } from './standing.ts';

/** What a PR says, in its body or in a commit message. */
export interface Claims extends Body, BodyText {
  standing: Standing;
  /** Whether `claim` is from a commit message, and not from the PR body. */
  isInCommit?: boolean;
  /** The claim in the other place, if that is current too. Both must be true. */
  second?: Claim | undefined;
}

/** The same, with what was looked up about the things that it names. */
export interface BodyFacts extends Claims {
  /** What shows that an agent had a hand in the PR. */
  agent?: string | undefined;
  /** The settings that an honest author may have had before today's. */
  earlierViews?: View[];
  files: ReadonlyMap<string, ClaimedFile>;
}

/** Reads the PR body as it is now, if the job has one, and the claim in the PR's commits. */
export async function readClaims(job: Job, checkout: Tested): Promise<Claims | undefined> {
  if (!job.readBody) return undefined;
  const { repository, policy, base } = job;
  const source = await job.readBody();
  const commits = await listCommits(repository, checkout.head, base?.commit);
  const inBody = readBody(source.text, resultsPath(policy.name));
  const inCommit = readCommits(commits, resultsPath(policy.name));

  const found = [];
  for (const { claim, isInCommit } of [
    { claim: inBody.claim, isInCommit: false },
    { claim: inCommit?.claim, isInCommit: true },
  ])
    if (claim) found.push({ claim, isInCommit, standing: await standingOf(job, claim, checkout, commits) });
  const [best, other] = found.sort((a, b) => STANDINGS.indexOf(a.standing) - STANDINGS.indexOf(b.standing));
  const second = other?.standing === 'current' ? other.claim : undefined;
  const problem = inBody.problem ?? (best ? undefined : inCommit?.problem);
  return { ...source, ...inBody, standing: 'current', ...best, second, problem };
}

export async function gatherBody(job: Job, run: Run, checkout: Tested): Promise<BodyFacts | undefined> {
  const claims = await readClaims(job, checkout);
  if (!claims) return undefined;
  const resultsDiffer = [claims.claim, claims.second].some((each) => each && each.results.sha256 !== run.resultsSha256);
  return {
    ...claims,
    agent: await findAgent(job, checkout.head, claims),
    earlierViews: resultsDiffer ? await earlierViews(job, run) : [],
    files: await lookAtClaimedFiles(job, run, claimedPaths(claims)),
  };
}

/** The files whose digests are to be checked. */
export function claimedPaths(claims: Claims | undefined): string[] {
  const digests = claims?.checked ? [...digestsInClaims(claims), ...claims.looseDigests] : [];
  return [...new Set(digests.map(({ path }) => path))];
}

/**
 * The newest message with a claim, since "Update branch" puts a merge on top of it. A malformed one counts only in the
 * head, so that a later commit can put it right.
 */
function readCommits(commits: readonly Commit[], ownResults: string): Body | undefined {
  return commits
    .map(({ message }) => readBody(message, ownResults))
    .find(({ claim, problem }, index) => claim || (problem && index === 0));
}

/** The author ran under the policy at which the PR branched off, and perhaps under an earlier release, on any Node. */
async function earlierViews(job: Job, { unmasked }: Run): Promise<View[]> {
  const atBase = await policyAtBase(job);
  const spellings = allIds(unmasked).some(hasSpellings) ? EARLIER_SPELLINGS : (['asWritten'] as const);
  const ofEarlierReleases = ({ volatile, mask }: View): View[] =>
    spellings.flatMap((spelling) => [mask, undefined].map((each) => ({ volatile, mask: each, spelling })));
  const isOther = atBase && !isDeepStrictEqual([atBase.volatile, atBase.mask], [job.policy.volatile, job.policy.mask]);
  return [...ofEarlierReleases(job.policy), ...(isOther ? [atBase, ...ofEarlierReleases(atBase)] : [])];
}

async function policyAtBase({ repository, policySource: { path }, base }: Job): Promise<Policy | undefined> {
  if (!base) return undefined;
  const stored = readFileAt(repository, base.commit, path);
  // Nobody can have made a claim under a policy that cannot be read.
  return unlessCannotCheck(stored.then((bytes) => (bytes ? parsePolicy(bytes, path) : defaultPolicy())));
}
