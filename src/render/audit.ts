import type { AuditReport } from '../model/audit.ts';
import { plural } from '../model/wording.ts';
import { blocks, findingsSection, fitted, runLink, text } from './markdown.ts';
import { oneLine, type Paint, renderFindings, renderOutcome } from './terminal.ts';

function scope({ checked: { open, merged, pushes }, branch }: AuditReport): string {
  const ledger =
    pushes === null ? 'the ledger is not in use' : `${plural(pushes, 'push', 'pushes')} held against the ledger`;
  return `${plural(open, 'open PR')}, ${plural(merged, 'PR')} lately merged into ${branch}; ${ledger}`;
}

export function renderAudit(report: AuditReport, paint: Paint): string {
  return `\n${renderFindings(report.findings, paint)}${renderOutcome(report.outcome, oneLine(scope(report)), paint)}`;
}

/** The job summary, and the tracking issue's text. */
export function renderAuditPage(report: AuditReport, runUrl: string | undefined, maxBytes: number): string {
  const title =
    report.outcome === 'fail' ? '## ❌ The receipt gate needs attention' : '## ✅ The receipt gate is working';
  const redispatched = report.redispatched !== undefined && `Started the gate by hand for #${report.redispatched}.`;
  return fitted(
    maxBytes,
    (most) =>
      `${blocks(title, `Checked: ${text(scope(report))}.`, findingsSection(report.findings, most), redispatched, runLink(runUrl))}\n`,
  );
}
