import { lookUp, parentsOf, readFileAt } from '../git/objects.ts';
import { listRemoteRefs, requireCommit } from '../git/remote.ts';
import type { Repository } from '../git/repository.ts';
import type { Change } from '../git/status.ts';
import { ApiError, type GitHub } from '../github/client.ts';
import { getPull, hasWriteAccess, listReviews } from '../github/pulls.ts';
import { readReviewAcceptances } from '../model/body.ts';
import { CannotCheck, errorMessage } from '../model/errors.ts';
import type { Acceptance } from '../model/finding.ts';
import type { Policy } from '../model/policy.ts';
import type { PullRequest } from '../model/pull-request.ts';
import { shortId } from '../model/wording.ts';
import { describeBase } from './base.ts';
import type { BodyText } from './body.ts';
import type { Against } from './conclude.ts';
import { Excursion } from './excursion.ts';
import { type Gate, gateFrom, type PolicyChoice } from './gate.ts';
import type { Session } from './session.ts';

export interface PullOptions {
  pull: PullRequest;
  /** Undefined without a token. */
  github: GitHub | undefined;
  policy: PolicyChoice;
  /** The running workflow's file, from the repository root. */
  workflowPath: string | undefined;
  checksClaim: boolean;
}

/** Fetches what a PR's check needs, and settles which policy judges it. */
export async function preparePull(
  session: Session,
  repository: Repository,
  options: PullOptions,
): Promise<{ gate: Gate; against: Against }> {
  const { pull, github, policy: choice, workflowPath } = options;
  const head = pull.head.sha;
  session.step(`Finding the head and base of #${pull.number}`);
  await requireCommit(repository, head, "the PR's head");
  const tip = await baseTip(session, repository, pull);
  const basePolicy = await readFileAt(repository, tip, choice.path);
  const base = await describeBase(repository, tip, head, basePolicy !== undefined);
  const ownGate = async (): Promise<Gate> =>
    gateFrom(repository, choice, await readFileAt(repository, head, choice.path));
  const editsPolicy = base.changes.some(({ path }) => path === choice.path);
  const baseGate =
    basePolicy &&
    (await gateFrom(repository, choice, basePolicy, `${choice.path} on ${pull.base.ref}`).catch((error: unknown) => {
      // A broken policy on the base must not shut out the PR that repairs it, once a maintainer agrees.
      if (editsPolicy && error instanceof CannotCheck) return error;
      throw error;
    }));

  const reviewsUnder = (acceptFrom: Policy['accept-from']) => (): Promise<Acceptance[]> =>
    readAcceptances(session, github, pull, acceptFrom);
  let gate = baseGate ?? (await ownGate());
  const readReviews = reviewsUnder(gate instanceof CannotCheck ? 'maintainer' : gate.policy['accept-from']);
  if (baseGate && editsPolicy && (await readReviews()).some(({ code }) => code === 'gate-changed'))
    gate = await ownGate();
  if (gate instanceof CannotCheck) {
    throw new CannotCheck(
      `${gate.message}\nTo use this PR's policy instead, a maintainer adds \`accept gate-changed: <reason>\` to a review.`,
    );
  }
  const isBinding = gate === baseGate;
  if (gate.policySha256)
    session.note(`The policy is ${choice.path} from ${isBinding ? `${pull.base.ref} at ${shortId(tip)}` : 'this PR'}.`);
  const gateFiles = { files: [choice.path, ...(workflowPath ? [workflowPath] : [])], isBinding };
  return { gate, against: { base, gateFiles, readReviews, readBody: () => readLiveBody(options) } };
}

/** Runs `work` with the PR's head checked out, and then switches back to what was there. */
export async function atHead<T>(
  session: Session,
  gate: Gate,
  { head, runsSetup }: { head: string; runsSetup: boolean },
  work: (shelved: Change[]) => Promise<T>,
): Promise<T> {
  const current = await lookUp(gate.repository, 'HEAD', 'commit');
  if (current === head) return work([]);
  const isTestMerge = current && (await parentsOf(gate.repository, current))[1] === head;
  session.step(
    `Switching from ${isTestMerge ? "GitHub's test merge" : 'the checkout'} to the PR's head, ${shortId(head)}`,
  );
  return Excursion.make(session, gate, { purpose: 'head', stops: [head], runsSetup }, async (excursion) => {
    const failure = await excursion.visit(head);
    if (failure) throw new CannotCheck(`At the PR's head, ${failure}. Its output says why.`);
    return work(excursion.shelvedChanges);
  });
}

/** The event's `base.sha` can be hours old, so the remote is asked. */
async function baseTip(session: Session, repository: Repository, pull: PullRequest): Promise<string> {
  const ref = `refs/heads/${pull.base.ref}`;
  let problem = 'the remote has no such branch';
  try {
    const tip = (await listRemoteRefs(repository, ref)).get(ref);
    if (tip) return await requireCommit(repository, tip, 'the base branch').then(() => tip);
  } catch (error) {
    if (!(error instanceof CannotCheck)) throw error;
    problem = error.message;
  }
  const current = await lookUp(repository, 'HEAD', 'commit');
  const [merged, second] = current && current !== pull.head.sha ? await parentsOf(repository, current) : [];
  const fallback = merged && second === pull.head.sha ? merged : pull.base.sha;
  await requireCommit(repository, fallback, 'the base branch');
  session.warn(`Could not find the tip of ${pull.base.ref}, so ${shortId(fallback)} stands in for it: ${problem}`);
  return fallback;
}

async function readLiveBody({ pull, github, checksClaim }: PullOptions): Promise<BodyText> {
  const asText = ({ body }: PullRequest, notLive?: string): BodyText => ({
    text: body ?? '',
    author: pull.user?.login,
    notLive,
    checked: checksClaim,
  });
  try {
    return github ? asText(await getPull(github, pull.number)) : asText(pull, 'there is no token');
  } catch (error) {
    if (error instanceof ApiError) return asText(pull, errorMessage(error));
    throw error;
  }
}

/** What reviewers with write access accept on this very commit. If reviews cannot be read, nothing is accepted. */
async function readAcceptances(
  session: Session,
  github: GitHub | undefined,
  pull: PullRequest,
  acceptFrom: Policy['accept-from'],
): Promise<Acceptance[]> {
  if (!github) return [];
  const accepted: Acceptance[] = [];
  const access = new Map<string, boolean>();
  try {
    for (const { login, body } of await listReviews(github, pull.number, pull.head.sha)) {
      const lines = readReviewAcceptances(body);
      if (lines.length === 0 || (acceptFrom === 'maintainer' && login.toLowerCase() === pull.user?.login.toLowerCase()))
        continue;
      access.set(login, access.get(login) ?? (await hasWriteAccess(github, login)));
      if (access.get(login)) accepted.push(...lines.map((line) => ({ ...line, by: login })));
      else session.note(`The review by ${login} accepts nothing: that takes write access.`);
    }
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    session.warn(`Could not read the reviews, so what they accept does not count. ${error.message}`);
  }
  return accepted;
}
