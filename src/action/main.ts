import { error, getInput, notice, setOutput, summary, warning } from '@actions/core';
import { abortOnSignals } from '../os/interrupt.ts';
import { explainError } from '../text/errors.ts';
import { LAST_OUTPUT_MS } from './io.ts';
import { reportError } from './report.ts';

// Fail closed: only a finished verdict sets anything else.
process.exitCode = 1;
// A reader that has gone away must not stop us putting the checkout back.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

const host = { env: process.env, input: getInput, stdout: process.stdout, signal: abortOnSignals() };
// Loaded here because @actions/github reads the event file as it loads, and may throw.
const report = await import('./step.ts').then(
  ({ runStep }) => runStep(host),
  (problem) => reportError(explainError(problem), process.env),
);

for (const { level, message, title, file, line } of report.annotations)
  ({ error, warning, notice })[level](message, { title, file, startLine: line });
for (const [name, value] of Object.entries(report.outputs)) setOutput(name, value);
if (process.env.GITHUB_STEP_SUMMARY) await summary.addRaw(report.summary).write();
if (report.passes) process.exitCode = 0;

// All is put back by now. After a signal, neither unread output nor a library's timer may keep the runner waiting.
const leaveSoon = (): void => void setTimeout(() => process.exit(), LAST_OUTPUT_MS).unref();
if (host.signal.aborted) leaveSoon();
else host.signal.addEventListener('abort', leaveSoon);
