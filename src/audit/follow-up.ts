/** All that an audit writes: a dispatch for one stalled PR, and the tracking issue. */
import type { GitHub } from '../github/client.ts';
import { findTrackingIssues, keepTrackingIssue } from '../github/issues.ts';
import { awaitsApproval, dispatchGate } from '../github/workflows.ts';
import type { Job } from '../job/job.ts';
import { COMMENT_BYTES } from '../text/markdown.ts';
import { renderAuditPage } from './render.ts';
import type { AuditedPull, AuditReport, AuditSettings } from './report.ts';
import { dispatchable, type Stall } from './rules.ts';

/** A dispatch that never starts leaves no trace on the PR, so the tracking issue remembers the heads that were tried. */
const TRIED = /^<!-- tried: ([0-9a-f ]*) -->$/m;
const MOST_TRIED = 1000;
const abbreviated = (head: string): string => head.slice(0, 12);

/** Gives the report with what was done added. The issue is brought up to date even if the dispatch fails. */
export async function followUp(
  job: Job,
  github: GitHub,
  settings: AuditSettings,
  found: AuditReport,
  stalls: readonly Stall[],
): Promise<AuditReport> {
  const { name } = job.policy;
  const marker = `<!-- receipt-check audit${name ? ` ${name}` : ''} -->`;
  const tried = await headsTried(github, marker, stalls);
  const report = { ...found };
  try {
    const next = settings.redispatch
      ? await firstNotAwaitingApproval(job, github, dispatchable(stalls, tried))
      : undefined;
    if (next) {
      job.log.step(`Starting ${settings.workflow} for #${next.number}`);
      await dispatchGate(github, settings.workflow, report.branch, next.number);
      tried.add(next.head);
      report.redispatched = next.number;
    }
  } finally {
    const triedLine = `<!-- tried: ${[...tried].slice(-MOST_TRIED).map(abbreviated).join(' ')} -->\n`;
    const issue = await keepTrackingIssue(github, marker, {
      title: `The receipt gate${name ? ` "${name}"` : ''} needs attention`,
      text: triedLine + renderAuditPage(report, settings.runUrl, COMMENT_BYTES - triedLine.length),
      state: report.findings.length > 0 ? 'open' : 'closed',
    });
    report.issue = issue?.html_url;
    if (issue) job.log.note(`The tracking issue is ${issue.state}: ${issue.html_url}`);
  }
  return report;
}

/** Only those that are still stalled, so that the list does not grow for ever. */
async function headsTried(github: GitHub, marker: string, stalls: readonly Stall[]): Promise<Set<string>> {
  const [issue] = stalls.length > 0 ? await findTrackingIssues(github, marker) : [];
  const remembered = new Set(TRIED.exec(issue?.body ?? '')?.[1]?.split(' '));
  return new Set(stalls.map(({ pull }) => pull.head).filter((head) => remembered.has(abbreviated(head))));
}

/** A dispatch needs no approval and has the repository's secrets, so it must not replace a run that awaits approval. */
async function firstNotAwaitingApproval(
  { log }: Job,
  github: GitHub,
  pulls: AuditedPull[],
): Promise<AuditedPull | undefined> {
  for (const pull of pulls) {
    if (!(await awaitsApproval(github, pull.head))) return pull;
    log.note(`#${pull.number} awaits approval, which is for a person to give.`);
  }
  return undefined;
}
