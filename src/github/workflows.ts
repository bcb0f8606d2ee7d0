import * as z from 'zod';
import { type GitHub, unlessRefused } from './client.ts';

const runSchema = z.object({
  id: z.number(),
  path: z.string(),
  conclusion: z.string().nullable(),
  html_url: z.string(),
});
export type WorkflowRun = z.output<typeof runSchema>;

const ACTIONS = '/repos/{owner}/{repo}/actions';
const LIST_RUNS = { route: `GET ${ACTIONS}/runs`, reply: z.array(runSchema), permission: 'actions: read' };
const RERUN = {
  route: `POST ${ACTIONS}/runs/{run_id}/rerun-failed-jobs`,
  reply: z.unknown(),
  permission: 'actions: write',
};
const DISPATCH = {
  route: `POST ${ACTIONS}/workflows/{workflow_id}/dispatches`,
  reply: z.unknown(),
  permission: 'actions: write',
};
const GET_WORKFLOW = {
  route: `GET ${ACTIONS}/workflows/{workflow_id}`,
  reply: z.object({ created_at: z.string() }),
  permission: 'actions: read',
};

/** The `pull_request` runs for a commit, newest first. */
export function listPullRuns(github: GitHub, head: string): Promise<WorkflowRun[]> {
  return github.list(LIST_RUNS, { head_sha: head, event: 'pull_request' });
}

export async function rerunFailedJobs(github: GitHub, run: WorkflowRun): Promise<void> {
  await github.call(RERUN, { run_id: run.id }, { once: true });
}

export async function dispatchGate(github: GitHub, workflow: string, ref: string, pull: number): Promise<void> {
  await github.call(DISPATCH, { workflow_id: workflow, ref, inputs: { 'pull-request': String(pull) } }, { once: true });
}

/** When GitHub first saw the workflow, in milliseconds. */
export async function workflowCreated(github: GitHub, workflow: string): Promise<number | undefined> {
  const found = await unlessRefused(github.call(GET_WORKFLOW, { workflow_id: workflow }));
  return found && Date.parse(found.created_at);
}
