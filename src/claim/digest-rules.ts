import { ifAny, type Observation } from '../findings/finding.ts';
import { plural } from '../text/wording.ts';
import type { Digest } from './claim.ts';
import type { BodyFacts, Claims } from './gather.ts';

/** Holds every digest in the body against the bytes here. `reports` are the paths of this run's raw reports. */
export function claimedDigests(body: BodyFacts, reports: ReadonlySet<string>): Observation[] {
  const observed = ({ path }: Digest): string[] => {
    const file = body.files.get(path);
    return typeof file === 'object' ? file.digests : [];
  };
  // A digest outside a claim may be of anything, such as a release, so a file that is not here only warns.
  const unchecked = body.looseDigests.filter((digest) => observed(digest).length === 0);
  const loose = body.looseDigests.filter((digest) => observed(digest).length > 0);
  const claimed = new Map(digestsInClaims(body).map((digest) => [digest.sha256 + digest.path, digest]));
  const wrong = [...claimed.values(), ...loose].filter((digest) => !observed(digest).includes(digest.sha256));
  return [
    ...wrong.map((digest) => mismatch(digest, observed(digest)[0], reports)),
    ...ifAny({
      code: 'digest-unchecked',
      message: `${plural(unchecked.length, 'digest')} in the PR body could not be checked: there is no such file here.`,
      items: unchecked.map(({ path }) => path),
      fix: 'To have one checked, give its path from the repository root.',
    }),
  ];
}

export function digestsInClaims({ claim, second }: Claims): Digest[] {
  return [...(claim?.files ?? []), ...(second?.files ?? [])];
}

function mismatch({ path, sha256 }: Digest, observed: string | undefined, reports: ReadonlySet<string>): Observation {
  return {
    code: 'digest-mismatch',
    message: observed
      ? `${path} is not the file that the PR body claims.`
      : `${path} is claimed, but there is no such file.`,
    facts: { claimed: sha256, observed: observed ?? 'no file' },
    fix: reports.has(path)
      ? 'A raw report holds times, host names and an order, so no two runs give the same bytes. Remove this line: the digest of results.txt claims the outcomes.'
      : 'Claim the file as it is at the head of the PR, or remove the line. A built file must be built the same way everywhere.',
  };
}
