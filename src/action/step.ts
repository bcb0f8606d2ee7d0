import { audit } from '../audit/audit.ts';
import { renderAudit } from '../audit/render.ts';
import { AUDIT_DEFAULTS, type AuditReport } from '../audit/report.ts';
import { GitHub } from '../github/client.ts';
import { openJob } from '../job/open.ts';
import { appendToLedger } from '../ledger/append.ts';
import type { Io } from '../os/io.ts';
import { hideInLog } from '../secrets/output.ts';
import { type Annotation, withinLimits } from '../summary/annotations.ts';
import { CannotCheck, explainError } from '../text/errors.ts';
import { safeLines } from '../text/terminal.ts';
import { type Context, readContext, runUrl } from './context.ts';
import { runGate } from './gate.ts';
import { type Inputs, readInputs } from './inputs.ts';
import { paintFor, type StepHost, secretsOfStep, withCommandsOff } from './io.ts';
import { logOrgPolicy } from './org-policy.ts';
import { reportAudit, reportError, reportTrial, reportVerdict, type StepReport } from './report.ts';
import { rerunOutdated } from './rerun.ts';
import { openWorkspace } from './workspace.ts';

/** One step of a workflow: its inputs, its event, and the API if it has a token. */
export interface Step {
  io: Io;
  inputs: Inputs;
  context: Context;
  github: GitHub | undefined;
  /** A folder outside the checkout, which is removed when the step ends. */
  scratch: string;
}

/** Does what the inputs ask. Whatever is thrown anywhere is caught here. */
export async function runStep(host: StepHost): Promise<StepReport> {
  const { env, signal } = host;
  const secrets = secretsOfStep(host);
  const warnings: Annotation[] = [];
  const warn = (text: string): void =>
    void warnings.push({ level: 'warning', message: safeLines(hideInLog(secrets, text)) });
  let verdictReport: StepReport | undefined;
  let isTrial = false;
  const report = await withCommandsOff(host, secrets, warn, async (io, scratch) => {
    const [inputs, context] = [readInputs(host.input), readContext(env)];
    const { token, enforce } = inputs;
    isTrial = !enforce;
    const step = {
      io,
      inputs,
      context,
      scratch,
      github: token ? new GitHub({ ...context, token, signal }) : undefined,
    };
    if (inputs.mode === 'audit') return reportAudit(await runAudit(step), env);
    if (inputs.mode === 'rerun') return reportDone(io, await rerunOutdated(step));
    const { job, checked } = await runGate(step);
    verdictReport = reportVerdict(checked, env);
    if (inputs.ledger && context.eventName === 'push' && inputs.mode !== 'record')
      await appendToLedger(job, checked, runUrl(env));
    return verdictReport;
  }).catch((error) => reportError(hideInLog(secrets, explainError(error)), env, verdictReport));
  const whole = { ...report, annotations: [...warnings, ...report.annotations] };
  const told = isTrial && !signal.aborted ? reportTrial(whole) : whole;
  return { ...told, annotations: withinLimits(told.annotations) };
}

function reportDone({ log }: Io, what: string): StepReport {
  log.step(what);
  return { passes: true, outputs: {}, annotations: [], summary: `${what}\n` };
}

async function runAudit(step: Step): Promise<AuditReport> {
  const { io, inputs, github } = step;
  if (!github) throw new CannotCheck('An audit takes the `token` input, and it is empty.');
  const { repository, choice } = await openWorkspace(step);
  const job = openJob(io, repository, choice);
  logOrgPolicy(job);
  const report = await audit(job, github, {
    check: inputs['status-name'] ?? AUDIT_DEFAULTS.check,
    workflow: inputs.workflow,
    stalledAfterMs: inputs['stalled-after'],
    lookbackMs: inputs.lookback,
    ledger: inputs.ledger,
    redispatch: inputs.redispatch,
    keepsIssue: true,
    runUrl: runUrl(io.env),
  });
  io.log.output.write(renderAudit(report, paintFor(io.env)));
  return report;
}
