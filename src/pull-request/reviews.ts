import { signOfAgent } from '../claim/claimant.ts';
import { miswrittenAcceptances, readReviewAcceptances } from '../claim/review.ts';
import type { Acceptance } from '../findings/acceptance.ts';
import { ApiError, type GitHub } from '../github/client.ts';
import type { PullRequest } from '../github/pull-request.ts';
import { hasWriteAccess } from '../github/pulls.ts';
import { listReviews, type Review, readAuthorship } from '../github/reviews.ts';
import type { Log } from '../os/io.ts';
import type { Policy } from '../policy/policy.ts';

/**
 * What reviewers with write access accept: on this very commit, or on any commit for the tests that they name. If reviews
 * cannot be read, nothing is accepted.
 */
export async function readAcceptances(
  log: Log,
  github: GitHub | undefined,
  pull: PullRequest,
  { 'accept-from': acceptFrom, agents }: Policy,
): Promise<Acceptance[]> {
  if (!github) return [];
  const isEligible = ({ login, isBot, body }: Review): boolean => {
    if (acceptFrom === 'maintainer') return login.toLowerCase() !== pull.user?.login.toLowerCase();
    // An agent that holds a person's token gives itself away only by its footer.
    if (acceptFrom !== 'person' || !(isBot || signOfAgent({ author: login, text: body }, [], agents))) return true;
    log.note(`The review by ${login} accepts nothing: it is a bot's or an agent's, and this PR takes a person's.`);
    return false;
  };
  const acceptedIn = ({ login, body, commit }: Review): Acceptance[] =>
    readReviewAcceptances(body)
      .filter(({ scope }) => commit === pull.head.sha || scope !== undefined)
      .map((line) => ({ ...line, by: login }));
  try {
    const reviews = await listReviews(github, pull.number);
    for (const { login, body } of reviews)
      for (const code of new Set(miswrittenAcceptances(body)))
        log.note(
          `A line in the review by ${login} does not accept ${code}. Write \`accept ${code}: <reason>\` on a line of its own, with any tests in double quotes before the colon.`,
        );
    const accepting = reviews.filter((review) => acceptedIn(review).length > 0 && isEligible(review));
    return (await trustedReviews(log, github, pull, accepting)).flatMap(acceptedIn);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    log.warn(`Could not read the reviews, so what they accept does not count. ${error.message}`);
    return [];
  }
}

/** The reviews that someone with write access wrote, and nobody else rewrote. */
async function trustedReviews(log: Log, github: GitHub, pull: PullRequest, reviews: Review[]): Promise<Review[]> {
  const writers = new Set<string>();
  for (const login of new Set(reviews.map((review) => review.login))) {
    if (await hasWriteAccess(github, login)) writers.add(login);
    else log.note(`The review by ${login} accepts nothing: that takes write access.`);
  }
  if (writers.size === 0) return [];
  const isOwnWords = await readAuthorship(github, pull.number);
  const byWriters = reviews.filter(({ login }) => writers.has(login));
  for (const { login } of byWriters.filter((review) => !isOwnWords(review)))
    log.warn(`The review by ${login} accepts nothing: someone else may have edited it. ${login} can edit it again.`);
  return byWriters.filter(isOwnWords);
}
