import * as z from 'zod';
import { pullRequestSchema } from '../github/pull-request.ts';
import { readIfPresent } from '../os/files.ts';
import { CannotCheck } from '../text/errors.ts';
import { parseJson } from '../text/json.ts';

const eventSchema = z.object({
  action: z.string().optional(),
  changes: z.object({ base: z.unknown().optional() }).nullish(),
  pull_request: pullRequestSchema.optional(),
  workflow_run: z.looseObject({ pull_requests: z.array(z.object({ number: z.int() })).nullish() }).optional(),
});

/** What the runner tells about this run. */
export interface Context {
  eventName: string;
  event: z.output<typeof eventSchema>;
  owner: string;
  repo: string;
  repositoryId: number | undefined;
  job: string;
  /** The kind of machine, as Node and the runner name it. */
  system: string;
  /** The event is an edit of a PR's text or a review, and this is no re-run, which is how one asks for a fresh run. */
  changesNoCode: boolean;
  serverUrl: string;
  apiUrl: string;
  /** The running workflow's file, from the repository root. */
  workflowPath: string | undefined;
}

export function runUrl({ GITHUB_SERVER_URL, GITHUB_REPOSITORY, GITHUB_RUN_ID }: NodeJS.ProcessEnv): string | undefined {
  return (
    GITHUB_RUN_ID && `${GITHUB_SERVER_URL || 'https://github.com'}/${GITHUB_REPOSITORY}/actions/runs/${GITHUB_RUN_ID}`
  );
}

export function readContext(env: NodeJS.ProcessEnv): Context {
  const eventName = env.GITHUB_EVENT_NAME;
  if (!eventName)
    throw new CannotCheck(
      'This is the GitHub Action, and no workflow is running it. On the command line, use dist/cli.js.',
    );
  const payload = env.GITHUB_EVENT_PATH ? readIfPresent(env.GITHUB_EVENT_PATH)?.toString() : undefined;
  const event = parseJson(payload ?? '{}', eventSchema);
  if (!event || (eventName.startsWith('pull_request') && !event.pull_request)) {
    throw new CannotCheck(`The ${eventName} event in GITHUB_EVENT_PATH is missing or is not as GitHub documents it.`);
  }
  const [owner = '', repo = ''] = env.GITHUB_REPOSITORY?.split('/') ?? [];
  const isEdit = eventName === 'pull_request' && event.action === 'edited' && !event.changes?.base;
  return {
    eventName,
    event,
    owner,
    repo,
    repositoryId: Number(env.GITHUB_REPOSITORY_ID) || undefined,
    job: env.GITHUB_JOB || 'receipt',
    system: [process.platform, process.arch, env.RUNNER_OS, env.RUNNER_ARCH, env.ImageOS].filter(Boolean).join('-'),
    changesNoCode: (isEdit || eventName === 'pull_request_review') && Number(env.GITHUB_RUN_ATTEMPT || 1) === 1,
    serverUrl: env.GITHUB_SERVER_URL || 'https://github.com',
    apiUrl: env.GITHUB_API_URL || 'https://api.github.com',
    workflowPath: /\/(\.github\/workflows\/[^@/]+)@/.exec(env.GITHUB_WORKFLOW_REF ?? '')?.[1],
  };
}
