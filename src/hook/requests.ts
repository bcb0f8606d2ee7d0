/** `verify --accept` and `publish --accept` leave the receipt alone, so their claim is kept here for the hook to find. */
import { join } from 'node:path';
import { readBody } from '../claim/body.ts';
import { type Claim, formatClaim } from '../claim/claim.ts';
import { resultsPath } from '../evidence/paths.ts';
import type { Acceptance } from '../findings/acceptance.ts';
import { listCommits } from '../git/commits.ts';
import type { Job } from '../job/job.ts';
import { readIfPresent, writeAtomically } from '../os/files.ts';

const pathFor = ({ repository, policy: { name } }: Job): string =>
  join(repository.stateDir, name ? `hook-claim-${name}` : 'hook-claim');

export function keepRequests(job: Job, claim: Claim | undefined): void {
  if (claim && job.declared.accept.length > 0) writeAtomically(pathFor(job), formatClaim(claim));
}

/** The `accept` lines for this tree: those that were kept, or else those of the commit that `publish --commit` made. */
export async function requestsFor(job: Job, head: string, tree: string | undefined): Promise<Acceptance[]> {
  const [commit] = await listCommits(job.repository, head, undefined);
  const texts = [readIfPresent(pathFor(job))?.toString(), commit?.message];
  const claims = texts.map((text) => readBody(text ?? '', resultsPath(job.policy.name)).claim);
  return claims.find((claim) => claim && claim.tree === tree)?.accept ?? [];
}
