import type { Acceptance } from '../findings/acceptance.ts';
import { FINDINGS } from '../findings/codes.ts';
import { grade } from '../findings/grade.ts';
import type { Job } from '../job/job.ts';
import type { Facts } from './facts.ts';
import type { Observed } from './observe.ts';

/** What reviewers accept, and what the author does where the policy lets them. Reviews are read only if one could matter. */
export async function gatherAcceptances(job: Job, facts: Facts, observed: Observed): Promise<Acceptance[]> {
  const byAuthor = acceptedByAuthor(facts, observed);
  const isOpen = grade(observed.observations, facts.policy.rules, byAuthor).some(
    ({ code, accepted }) => !accepted && FINDINGS[code].acceptIn,
  );
  return [...((isOpen && (await job.readReviews?.())) || []), ...byAuthor];
}

export function acceptedByAuthor({ policy }: Facts, { said }: Observed): Acceptance[] {
  return (policy['accept-from'] ?? 'author') === 'author' ? said.accept : [];
}

export function requestedByAgent({ policy }: Facts, { said }: Observed): Acceptance[] {
  return policy['accept-from'] === 'person' ? said.accept : [];
}
