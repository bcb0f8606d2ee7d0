import { listRunsFrom, rerunAllJobs, runSchema } from '../github/workflows.ts';
import { CannotCheck } from '../text/errors.ts';
import type { Step } from './step.ts';

const PULL_EVENTS = ['pull_request', 'pull_request_review'];
/** Not `action_required`: a run that waits for approval is a person's to start. */
const RED = ['failure', 'cancelled', 'timed_out'];

/**
 * GitHub keeps a check for each event, so a green review run leaves a red `pull_request` check standing, and the other
 * way round. This starts the red one again, which then judges for itself. It needs no checkout. Says what it did.
 */
export async function rerunOutdated({ context, github }: Step): Promise<string> {
  const green = runSchema.safeParse(context.eventName === 'workflow_run' && context.event.workflow_run).data;
  if (!green)
    throw new CannotCheck(
      "`mode: rerun` works on a workflow_run event of the gate's workflow. Give it a workflow of its own, as in docs/workflows/rerun.yml.",
    );
  if (!github) throw new CannotCheck('`mode: rerun` takes the `token` input, and it is empty.');
  if (green.conclusion !== 'success' || !PULL_EVENTS.includes(green.event) || !green.head_branch)
    return `Run ${green.id} is not a pass on a PR, so nothing is run again.`;
  const [latest] = await listRunsFrom(github, {
    path: green.path,
    events: PULL_EVENTS.filter((event) => event !== green.event),
    commit: green.head_sha,
    branch: green.head_branch,
    repositoryId: green.repository.id,
  });
  if (latest?.status !== 'completed' || !RED.includes(latest.conclusion ?? ''))
    return `No red check stands beside run ${green.id}.`;
  await rerunAllJobs(github, latest);
  return `Run ${green.id} passed, so run ${latest.id}, which did not, was started again.`;
}
