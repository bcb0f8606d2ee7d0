/** Rule 4: broken code runs only where it can do no lasting harm. Here is the one place that decides where that is. */

import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import type { Job } from '../job/job.ts';
import { failureOf, runCommand } from '../os/command.ts';
import { entryAt, remove } from '../os/files.ts';
import { errorMessage } from '../text/errors.ts';
import { clip } from '../text/wording.ts';
import { Sandbox } from './sandbox.ts';

const TRY_TIMEOUT_MS = 20_000;

export async function choosePlace(
  job: Job,
): Promise<{ kind: 'disposable' | 'confined' } | { kind: 'none'; why: string }> {
  const { RUNNER_ENVIRONMENT, RECEIPT_CHECK_DISPOSABLE } = job.env;
  if (RUNNER_ENVIRONMENT === 'github-hosted' || RECEIPT_CHECK_DISPOSABLE === '1') return { kind: 'disposable' };
  const none = (cause: string, advice: string): { kind: 'none'; why: string } => ({
    kind: 'none',
    why: `broken code could do harm on this machine, and ${cause}. ${advice} RECEIPT_CHECK_DISPOSABLE=1 if the machine is thrown away after each job`,
  });
  if (process.platform !== 'linux') return none('only Linux can confine it', 'Set');
  const cause = await whyBubblewrapFails(job).catch((error) => {
    job.signal.throwIfAborted();
    return `no sandbox could be made (${errorMessage(error)})`;
  });
  return cause ? none(cause, 'Install bubblewrap 0.11 or later, or set') : { kind: 'confined' };
}

/** Its version says little, since the kernel or a security module may forbid it. So write a file, and see where it lands. */
async function whyBubblewrapFails(job: Job): Promise<string | undefined> {
  const { repository, env, signal } = job;
  const file = join(repository.root, `.receipt-${randomUUID()}`);
  const sandbox = new Sandbox(job);
  const output = new PassThrough();
  try {
    const options = { cwd: repository.root, env, signal, output, timeoutMs: TRY_TIMEOUT_MS };
    const exit = await runCommand(': > "$1"', { ...options, args: [file], launcher: sandbox.launcher });
    const printed = String(output.read() ?? 'it said nothing').trim();
    if (exit.exitCode === null) return `bubblewrap ${failureOf(exit)}`;
    if (exit.exitCode !== 0) return `bubblewrap does not work here (${clip(printed, 200)})`;
    return entryAt(sandbox.pathOf(file)) && !entryAt(file) ? undefined : 'bwrap does not confine what it runs';
  } finally {
    remove(file);
    sandbox.throwAway();
  }
}
