import { join } from 'node:path';
import { renderAuditPage } from '../audit/render.ts';
import type { AuditReport } from '../audit/report.ts';
import type { Checked } from '../check/check.ts';
import { RECEIPT_FILE } from '../evidence/folder.ts';
import type { Finding } from '../findings/finding.ts';
import type { Failure } from '../reports/highlights.ts';
import { type Annotation, annotationsFor } from '../summary/annotations.ts';
import { cappedFindings } from '../summary/json.ts';
import { renderErrorSummary, renderSummary } from '../summary/markdown.ts';
import { SUMMARY_BYTES } from '../text/markdown.ts';
import { safeLines } from '../text/terminal.ts';
import { runUrl } from './context.ts';

/** All that a step tells the runner. */
export interface StepReport {
  passes: boolean;
  outputs: Record<string, string | number>;
  annotations: Annotation[];
  summary: string;
}

export const ON_TRIAL = 'This would fail the check, but the workflow sets `enforce: false`.';

export function reportVerdict({ verdict, evidence: [first] }: Checked, env: NodeJS.ProcessEnv): StepReport {
  const { outcome, findings, highlights, resultsSha256, tests } = verdict;
  const report = reportFindings(
    outcome,
    findings,
    highlights.failures,
    renderSummary(verdict, runUrl(env), SUMMARY_BYTES),
  );
  const receipt = first ? join(first.folder, RECEIPT_FILE) : '';
  return { ...report, outputs: { receipt, 'results-sha256': resultsSha256, ...tests, ...report.outputs } };
}

export function reportAudit(audit: AuditReport, env: NodeJS.ProcessEnv): StepReport {
  return reportFindings(audit.outcome, audit.findings, [], renderAuditPage(audit, runUrl(env), SUMMARY_BYTES));
}

/** After a verdict, its outputs stay as they are, and only the step fails. */
export function reportError(
  message: string,
  env: NodeJS.ProcessEnv,
  verdictReport = reportFindings('fail', [], [], ''),
): StepReport {
  return {
    passes: false,
    outputs: verdictReport.outputs,
    annotations: [
      { level: 'error', title: 'receipt-check could not check', message: safeLines(message) },
      ...verdictReport.annotations,
    ],
    summary: verdictReport.summary + renderErrorSummary(message, runUrl(env)),
  };
}

/** Under `enforce: false` the report is the same, and the step passes. */
export function reportTrial(report: StepReport): StepReport {
  if (report.passes) return report;
  const annotation: Annotation = { level: 'warning', title: 'receipt-check is on trial', message: ON_TRIAL };
  return {
    ...report,
    passes: true,
    annotations: [annotation, ...report.annotations],
    summary: `${report.summary}\n${ON_TRIAL}\n`,
  };
}

function reportFindings(
  outcome: string,
  findings: readonly Finding[],
  failures: readonly Failure[],
  summary: string,
): StepReport {
  return {
    passes: outcome !== 'fail',
    outputs: { findings: JSON.stringify(cappedFindings(findings)), verdict: outcome },
    annotations: annotationsFor(findings, failures),
    summary,
  };
}
