/** How the gate stands on a commit, from all the checks and statuses that it has had. */
import * as z from 'zod';
import type { GateResult } from './report.ts';

export const timeSchema = z.string().transform(Date.parse);

const checkSchema = z.object({
  name: z.string(),
  status: z.string(),
  conclusion: z.string().nullable(),
  startedAt: timeSchema.nullable(),
  completedAt: timeSchema.nullable(),
  checkSuite: z.object({ createdAt: timeSchema, workflowRun: z.object({ event: z.string() }).nullish() }),
});
const statusSchema = z.object({ context: z.string(), state: z.string(), createdAt: timeSchema });

/** GraphQL's word for a check or a commit status. */
export const contextSchema = z.union([checkSchema, statusSchema]);
export type Context = z.output<typeof contextSchema>;

type WithEvent = GateResult & { event?: string };

const STATUS_STATES: Record<string, GateResult['state']> = {
  SUCCESS: 'passed',
  PENDING: 'pending',
  EXPECTED: 'pending',
};

/** For a merged PR, as it stood then: a later edit or dispatch must neither hide a bypass nor invent one. */
export function gateResults(contexts: readonly Context[], gate: string, mergedAt: number | null): GateResult[] {
  const at = mergedAt ?? Number.POSITIVE_INFINITY;
  const results = contexts
    .flatMap((each) => ('context' in each ? ofStatus(each, gate, at) : ofCheck(each, gate, at)))
    .sort((a, b) => a.since - b.since);
  // A pull_request run takes the place of every check before it. Any other, such as a review's, only of its own kind.
  const last = results.findLastIndex(({ event }) => event === 'pull_request');
  const standing = results.filter(({ kind }, index) => kind === 'status' || index >= last);
  return [...new Map(standing.map(({ event, ...result }) => [event, result])).values()];
}

function ofStatus({ context, state, createdAt }: z.output<typeof statusSchema>, gate: string, at: number): WithEvent[] {
  if (context.toLowerCase() !== gate.toLowerCase() || createdAt > at) return [];
  return [{ kind: 'status', state: STATUS_STATES[state] ?? 'failed', since: createdAt }];
}

function ofCheck(check: z.output<typeof checkSchema>, gate: string, at: number): WithEvent[] {
  const { name, status, conclusion, startedAt, completedAt, checkSuite } = check;
  if (name !== gate || checkSuite.createdAt > at) return [];
  const since = startedAt ?? checkSuite.createdAt;
  // GitHub lists only the latest attempt, so one that started after the merge is judged by its conclusion.
  const wasRunning = status !== 'COMPLETED' || (since <= at && (completedAt ?? 0) > at);
  // GitHub lets a skipped job through, but it has checked nothing.
  const outcome = conclusion === 'SUCCESS' ? 'passed' : 'failed';
  const event = checkSuite.workflowRun?.event ?? 'pull_request';
  return [{ kind: 'check', state: wasRunning ? 'pending' : outcome, since, event }];
}
