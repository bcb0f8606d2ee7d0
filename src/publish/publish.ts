import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readBody, withClaim } from '../claim/body.ts';
import { type Claim, formatClaim } from '../claim/claim.ts';
import { ApiError, type GitHub } from '../github/client.ts';
import { ACTIONS_BOT, whoAmI } from '../github/identity.ts';
import type { PullRequest } from '../github/pull-request.ts';
import { getPull, setPullBody } from '../github/pulls.ts';
import { listPullRuns, rerunFailedJobs } from '../github/workflows.ts';
import { isStored } from '../github/writing.ts';
import type { Job } from '../job/job.ts';
import { findFiles } from '../os/find.ts';
import { subtract } from '../results/lists.ts';
import { CannotCheck } from '../text/errors.ts';
import { number, plural, shortId } from '../text/wording.ts';
import { readGateWorkflow } from './gate-workflow.ts';

/** GitHub's limit, in code points. */
const MAX_BODY_LENGTH = 65_536;

/** Puts the claim into the PR's body and confirms it there. Returns whether the body had to change. */
export async function publish(job: Job, github: GitHub, pull: PullRequest, claim: Claim): Promise<boolean> {
  const own = claim.results.path;
  const old = pull.body ?? '';
  const body = withClaim(old, formatClaim(claim), own);
  const excess = [...body].length - MAX_BODY_LENGTH;
  if (excess > 0) {
    throw new CannotCheck(
      `With the claim, the body of #${pull.number} would be past GitHub's limit of ${number(MAX_BODY_LENGTH)} characters. Shorten it by ${plural(excess, 'character')}.`,
    );
  }
  const isChanged = body !== old;
  if (isChanged) {
    job.log.step(`Putting the claim into #${pull.number}`);
    await setPullBody(github, pull.number, body);
    if (!isStored(body, (await getPull(github, pull.number)).body)) {
      throw new CannotCheck(
        `GitHub took the edit, but #${pull.number} does not show it when read back. Try again, or paste the block from \`receipt-check verify\`.`,
      );
    }
    for (const line of subtract(declaredLines(readBody(old, own).claim), declaredLines(claim))) {
      job.log.warn(
        `The old block said "${line}", and the new one does not. If it still holds, publish again with that flag.`,
      );
    }
  }
  if (pull.head.sha !== claim.head)
    job.log.note(
      `The PR is at ${shortId(pull.head.sha)} and the claim is for ${shortId(claim.head)}. Push, and the check will run. Next time push first: this edit may start a run for the old head, which fails.`,
    );
  else if (isChanged) await rerunCheckIfNeeded(job, github, pull);
  return isChanged;
}

function declaredLines(claim: Claim | undefined): string[] {
  return claim
    ? [
        ...claim.fixes.map((id) => `fixes ${id}`),
        ...claim.accept.map(({ code, scope }) => `accept ${code}${scope ? ` "${scope}"` : ''}`),
      ]
    : [];
}

/** An edit starts no run if a workflow's own token made it, or the gate's workflow does not listen for `edited`. */
async function rerunCheckIfNeeded(
  { repository: { root }, log }: Job,
  github: GitHub,
  pull: PullRequest,
): Promise<void> {
  const workflows = findFiles(root, '.', ['.github/workflows/*.{yml,yaml}']).flatMap((path) => {
    const workflow = readGateWorkflow(readFileSync(join(root, path), 'utf8'));
    return workflow ? [{ path, ...workflow }] : [];
  });
  try {
    const isWorkflowToken = (await whoAmI(github)) === ACTIONS_BOT;
    if (!isWorkflowToken && workflows.some(({ runsOnEdit }) => runsOnEdit))
      return log.note('The edit starts the check again.');
    // A workflow that a ruleset requires is in another repository.
    const isGate = (path: string): boolean =>
      workflows.length > 0 ? workflows.some((each) => path.startsWith(each.path)) : /receipt/i.test(path);
    const latest = (await listPullRuns(github, pull.head.sha)).find(({ path }) => isGate(path));
    if (latest?.conclusion !== 'failure')
      return log.note('This edit starts no run, and there is no failed check to run again.');
    await rerunFailedJobs(github, latest);
    log.note(`This edit starts no run, so the failed check was started again: ${latest.html_url}`);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    log.warn(
      `This edit may start no run, and the check could not be re-run. Re-run it from the PR's Checks tab.\n${error.message}`,
    );
  }
}
