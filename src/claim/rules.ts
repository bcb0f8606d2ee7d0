import type { Checkout } from '../checkout/describe.ts';
import type { Run } from '../evidence/shards.ts';
import { howToAccept } from '../findings/acceptance.ts';
import type { Observation } from '../findings/finding.ts';
import type { Base } from '../job/job.ts';
import { type Policy, USUALLY_EXEMPT } from '../policy/policy.ts';
import { pathMatcher } from '../text/glob.ts';
import { clip, distinctIds, number } from '../text/wording.ts';
import { type Claim, RUN_AND_COMMIT, RUN_AND_PUBLISH } from './claim.ts';
import { claimedDigests, digestsInClaims } from './digest-rules.ts';
import type { BodyFacts } from './gather.ts';
import { passCountsIn } from './prose.ts';
import { claimedResultsInAnyView, claimedTree, filesLeftOut } from './results-rules.ts';

/** Holds a good run against the PR body. */
export function observeBody(
  body: BodyFacts,
  run: Run,
  checkout: Checkout,
  base: Base | undefined,
  policy: Policy,
): Observation[] {
  const malformed = claimMalformed(body);
  if (malformed.length > 0) return [...bodyNotLive(body), ...malformed];
  const isNeeded = needsClaim(body, policy, base);
  // Numbers and digests for other code are not also wrong.
  const isForThisCode = body.standing === 'current' || body.standing === 'behind-docs';
  return [
    ...bodyNotLive(body),
    ...(isNeeded && !body.claim ? [claimMissing(body, policy)] : []),
    ...claimNotCurrent(body, checkout.head, policy, isNeeded),
    ...(isForThisCode ? heldAgainstRun(body, run, checkout, policy) : []),
  ];
}

/** Whether there is a claim, it was held against this run, and all of it is so. `observations` are `observeBody`'s. */
export function claimHolds(body: BodyFacts | undefined, observations: readonly Observation[]): boolean {
  if (!body?.checked || !body.claim || body.standing === 'behind-base') return false;
  return observations.every(({ code }) => ['claim-behind', 'body-not-live', 'prose-overstated'].includes(code));
}

function needsClaim({ author = '', agent }: BodyFacts, policy: Policy, base: Base | undefined): boolean {
  const isDocs = pathMatcher(policy.docs);
  const isDocsOnly = base !== undefined && base.changes.length > 0 && base.changes.every(({ path }) => isDocs(path));
  const isExempt = policy.exempt.some((login) => login.toLowerCase() === author.toLowerCase());
  return !isDocsOnly && !isExempt && (policy['claims-from'] === 'everyone' || agent !== undefined);
}

function heldAgainstRun(body: BodyFacts, run: Run, { head, tree }: Checkout, policy: Policy): Observation[] {
  const observeClaim = (claim: Claim | undefined): Observation[] =>
    claim
      ? [
          ...claimedTree(claim, head, tree),
          ...claimedResultsInAnyView(claim, run, body.earlierViews ?? []),
          ...filesLeftOut(claim, run.required),
        ]
      : [];
  const inCommit = (each: Observation): Observation => ({
    ...each,
    message: `In a commit message: ${each.message}`,
    fix: RUN_AND_COMMIT,
  });
  // The two are most often alike, and one finding for both is enough.
  const ofFirst = observeClaim(body.claim);
  const ofSecond = observeClaim(body.second).filter(({ code }) => !ofFirst.some((each) => each.code === code));
  const reports = new Set(run.receipts.flatMap((receipt) => receipt.reports.paths));
  // Volatile and folded tests are in the runner's own count but not in ours.
  const countsDiffer = policy.volatile.length > 0 || policy.retries;
  return [
    ...ofFirst,
    ...ofSecond.map(inCommit),
    ...claimedDigests(body, reports),
    ...(countsDiffer ? [] : proseOverstated(body.prose, run.unmasked.passed.length, body.claim?.tests.passed)),
  ];
}

function bodyNotLive({ notLive }: BodyFacts): Observation[] {
  if (!notLive) return [];
  const message = "The PR body could not be read from the API, so the event's copy was used. It may be out of date.";
  const facts = { cause: notLive };
  const fix = 'Give the job `pull-requests: read`, or run it again once the API answers.';
  return [{ code: 'body-not-live', message, facts, fix }];
}

function claimMissing({ author = '', agent, openFence }: BodyFacts, policy: Policy): Observation {
  const message = openFence
    ? `The claim is inside a code block that is never closed, which starts with ${clip(openFence, 40)}.`
    : `This PR has no claim${policy.name ? ` for the gate "${policy.name}"` : ''}.`;
  const waive = `To waive it, ${howToAccept('claim-missing', policy['accept-from'])}`;
  if (USUALLY_EXEMPT.includes(author.toLowerCase())) {
    const facts = { 'needed because': `the policy's own "exempt" replaces the default list, and leaves out ${author}` };
    return { code: 'claim-missing', message, facts, fix: `Add \`${author}\` to \`exempt\`. ${waive}` };
  }
  const advice = openFence
    ? 'Close that code block, or run `receipt-check publish` again.'
    : `${RUN_AND_PUBLISH} If you cannot edit the body, add \`--commit\`. A claim in an HTML comment or a quote does not count.`;
  const sign = policy['claims-from'] === 'agents' && agent;
  return {
    code: 'claim-missing',
    message,
    ...(sign && { facts: { 'needed because': sign } }),
    fix: `${advice} ${waive}`,
  };
}

function claimNotCurrent(body: BodyFacts, head: string, policy: Policy, isNeeded: boolean): Observation[] {
  const { claim, standing, isInCommit } = body;
  if (!claim || standing === 'current') return [];
  const [claimed, now] = distinctIds(claim.head, head);
  const facts = { claimed, 'PR head': now };
  if (standing === 'stale') {
    const message = `The claim in ${isInCommit ? 'a commit message' : 'the PR body'} is for other code.`;
    const otherwise = isNeeded
      ? `To waive it, ${howToAccept('claim-stale', policy['accept-from'])}`
      : 'Or remove it: this PR needs none.';
    const fix = `${isInCommit ? RUN_AND_COMMIT : RUN_AND_PUBLISH} ${otherwise}`;
    return [{ code: 'claim-stale', ...(!isNeeded && { defaultSeverity: 'warning' }), message, facts, fix }];
  }
  const message =
    standing === 'behind-docs'
      ? 'Only docs have changed since the claim. Its results were still compared.'
      : 'The PR has cleanly taken in its base since the claim. Its numbers and digests were not compared.';
  const fix = 'Nothing is needed. To bring it up to date, run `receipt-check run`, then `receipt-check publish`.';
  return [{ code: 'claim-behind', message, facts, fix }];
}

function claimMalformed(body: BodyFacts): Observation[] {
  const link = digestsInClaims(body).find(({ path }) => body.files.get(path) === 'outside');
  const cause = body.problem ?? (link && `${link.path} is a link that leaves the repository or enters .git`);
  if (!cause) return [];
  const message = `The claim cannot be read: ${cause}.`;
  const fix = 'Keep one block, exactly as `receipt-check run` prints it. `receipt-check publish` puts it there.';
  return [{ code: 'claim-malformed', message, fix }];
}

/** The author may have passed tests that are skipped here, and `claim-mismatch` already covers a false `claimed`. */
export function proseOverstated(prose: readonly string[], passed: number, claimed = 0): Observation[] {
  const overstated = passCountsIn(prose).find((count) => count.passed > Math.max(passed, claimed));
  if (!overstated) return [];
  const message = `The description says that ${number(overstated.passed)} tests pass, and ${number(passed)} did.`;
  const facts = { 'it says': clip(overstated.sentence, 200) };
  const fix = 'Correct the number, or say which other suite it is for.';
  return [{ code: 'prose-overstated', message, facts, fix }];
}
