import * as z from 'zod';
import { type GitHub, ONCE, unlessRefused } from './client.ts';

/** The `pull_request` runs for a commit, newest first. They are only shown or started again, so their origin is not checked. */
export function listPullRuns(github: GitHub, head_sha: string) {
  return listRunsFor(github, head_sha, { event: 'pull_request' });
}

function listRunsFor(github: GitHub, head_sha: string, filter: { event: string } | { status: 'action_required' }) {
  return github.paginate(github.rest.actions.listWorkflowRunsForRepo, { ...github.pages, head_sha, ...filter });
}

export async function rerunFailedJobs(github: GitHub, run: { id: number }): Promise<void> {
  await github.rest.actions.reRunWorkflowFailedJobs({ ...github.repo, run_id: run.id, ...ONCE });
}

const identified = z.object({ id: z.int() });

/** What GitHub vouches for about a run, as both the API and a `workflow_run` event give it. */
export const runSchema = z.object({
  id: z.int(),
  /** The workflow's file, from the repository root. */
  path: z.string().transform((path) => path.replace(/@.*/, '')),
  event: z.string(),
  status: z.string().nullable(),
  conclusion: z.string().nullish(),
  head_sha: z.string(),
  head_branch: z.string().nullable(),
  repository: identified,
  head_repository: identified,
});
type WorkflowRun = z.output<typeof runSchema>;

/** Where a run must have come from. */
export interface RunOrigin {
  path: string;
  events: readonly string[];
  commit: string;
  branch: string;
  repositoryId: number;
  /** A review's run is reported to name the base repository here, even for a fork. Left out, any will do. */
  headRepositoryId?: number;
}

/**
 * The runs from exactly there, newest first. No part can be left to the query: a fork can call its branch `main`, and a
 * dispatch runs a PR's code under the default branch's name and commit.
 */
export async function listRunsFrom(github: GitHub, origin: RunOrigin): Promise<WorkflowRun[]> {
  const { path, events, commit, branch, headRepositoryId } = origin;
  const listed = await github.paginate(github.rest.actions.listWorkflowRuns, {
    ...github.pages,
    workflow_id: path.slice(path.lastIndexOf('/') + 1),
    head_sha: commit,
    branch,
    ...(events.length === 1 && { event: events[0] }),
  });
  return listed
    .flatMap((run) => runSchema.safeParse(run).data ?? [])
    .filter((run) => run.path === path && events.includes(run.event))
    .filter((run) => run.head_sha === commit && run.head_branch === branch)
    .filter((run) => run.repository.id === origin.repositoryId)
    .filter((run) => headRepositoryId === undefined || run.head_repository.id === headRepositoryId)
    .sort((a, b) => b.id - a.id);
}

/** Jobs that passed run again too, since the evidence that they recorded may be out of date. */
export async function rerunAllJobs(github: GitHub, run: WorkflowRun): Promise<void> {
  await github.rest.actions.reRunWorkflow({ ...github.repo, run_id: run.id, ...ONCE });
}

/** A run that waits for approval has no check, so on the PR it looks like one that never started. */
export async function awaitsApproval(github: GitHub, head_sha: string): Promise<boolean> {
  const status = 'action_required';
  const runs = await listRunsFor(github, head_sha, { status });
  return runs.some((run) => run.status === status || run.conclusion === status);
}

export async function dispatchGate(github: GitHub, workflow_id: string, ref: string, pull: number): Promise<void> {
  const inputs = { 'pull-request': String(pull) };
  await github.rest.actions.createWorkflowDispatch({ ...github.repo, workflow_id, ref, inputs, ...ONCE });
}

/** When GitHub first saw the workflow, in milliseconds. */
export async function workflowCreated(github: GitHub, workflow_id: string): Promise<number | undefined> {
  const found = await unlessRefused(github.rest.actions.getWorkflow({ ...github.repo, workflow_id }));
  return found && Date.parse(found.data.created_at);
}
