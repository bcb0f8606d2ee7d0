import type { Verdict } from '../check/verdict.ts';
import type { GitHub } from '../github/client.ts';
import { keepComment } from '../github/comments.ts';
import { type CommitStatus, hasStatus, postStatus } from '../github/statuses.ts';
import { hideInLog } from '../secrets/output.ts';
import { statusLine } from '../summary/heading.ts';
import { renderSummary } from '../summary/markdown.ts';
import { CannotCheck, errorMessage } from '../text/errors.ts';
import { COMMENT_BYTES } from '../text/markdown.ts';
import { runUrl } from './context.ts';
import type { GateRun } from './gate.ts';
import { ON_TRIAL } from './report.ts';
import type { Step } from './step.ts';
import type { Subject } from './subject.ts';

const LAST_STATUS_MS = 1500;

/** Runs `work` between a pending status and a final one, where the job's own check does not count for the PR. */
export async function withStatus(
  step: Step,
  subject: Subject | undefined,
  work: () => Promise<GateRun>,
): Promise<GateRun> {
  const { github, inputs, context } = step;
  // A `record` job holds no write token, and has no verdict to post.
  if (!subject || !github || inputs.mode === 'record') return work();
  const head = subject.pull.head.sha;
  const name = inputs['status-name'] ?? context.job;
  const post = (state: CommitStatus['state'], description: string, api = github): Promise<void> => {
    const isExcused = !inputs.enforce && (state === 'failure' || state === 'error') && !step.io.signal.aborted;
    const status = { context: name, url: runUrl(step.io.env), state, description };
    return postStatus(
      api,
      head,
      isExcused ? { ...status, state: 'success', description: `Not enforced. ${description}` } : status,
    );
  };
  const postVerdict = ({ checked: { verdict } }: GateRun): Promise<void> =>
    post(verdict.outcome === 'pass' ? 'success' : 'failure', statusLine(verdict));

  if (!subject.needsStatus) {
    const result = await work();
    // A check and a status of one name must both pass, so what an earlier dispatch posted has to follow this verdict.
    const isReachable = inputs.claim && !result.checked.verdict.findings.some(({ code }) => code === 'body-not-live');
    if (isReachable && (await hasStatus(github, head, name).catch(() => false))) {
      await onlyWarn(step, 'update the commit status that a manual run left', postVerdict(result));
    }
    return result;
  }
  await post('pending', 'Checking');
  try {
    const result = await work();
    await postVerdict(result);
    return result;
  } catch (error) {
    const tell = (api: GitHub): Promise<void> =>
      post('error', `Could not check: ${hideInLog(step.io.secrets, errorMessage(error))}`, api);
    // A cancelled run gets one short try, so that its status does not stay pending.
    if (step.io.signal.aborted) await tell(github.under(AbortSignal.timeout(LAST_STATUS_MS))).catch(() => {});
    else await onlyWarn(step, 'post the error as a commit status', tell(github));
    throw error;
  }
}

/** One comment for each gate, on the PR. */
export async function comment(step: Step, { pull }: Subject, verdict: Verdict): Promise<void> {
  if (!step.github) return step.io.log.warn('Could not comment on the PR: the `token` input is empty.');
  const marker = `<!-- receipt-check${verdict.gate ? ` ${verdict.gate}` : ''} -->`;
  const trial = !step.inputs.enforce && verdict.outcome === 'fail' ? `\n${ON_TRIAL}\n` : '';
  const text = renderSummary(verdict, runUrl(step.io.env), COMMENT_BYTES) + trial;
  await onlyWarn(step, 'comment on the PR', keepComment(step.github, pull.number, marker, text));
}

/** For writes that a fork's read-only token cannot make. */
async function onlyWarn({ io }: Step, what: string, write: Promise<void>): Promise<void> {
  try {
    await write;
  } catch (error) {
    if (!(error instanceof CannotCheck)) throw error;
    io.log.warn(`Could not ${what}. ${error.message}`);
  }
}
