import { randomUUID } from 'node:crypto';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Writable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { discard } from '../os/files.ts';
import type { Io, Log } from '../os/io.ts';
import { unlessAborted } from '../os/waiting.ts';
import { hideInLog } from '../secrets/output.ts';
import { Secrets } from '../secrets/secrets.ts';
import { type Paint, painter, renderNote, renderStep } from '../text/terminal.ts';

/** Variables that the tests do not get: this step's inputs and tokens, which a `run:` step would not have. */
const WITHHELD = /^(?:INPUT_|STATE_|ACTIONS_(?:RUNTIME|ID_TOKEN|RESULTS|CACHE)_)/i;

const COMMAND_FILE = /^GITHUB_(?:OUTPUT|ENV|PATH|STATE|STEP_SUMMARY|ARTIFACTS|ARTIFACTS_LIST)$/;

/** How long a reader that has stopped reading may hold up the end of a cancelled step. */
export const LAST_OUTPUT_MS = 500;

/** The step's process. */
export interface StepHost {
  env: NodeJS.ProcessEnv;
  input(name: string): string;
  stdout: Writable;
  signal: AbortSignal;
}

export const paintFor = ({ NO_COLOR }: NodeJS.ProcessEnv): Paint => painter(!NO_COLOR);

/** The runner's own tokens are never committed, which saves most steps the search for them. */
export function secretsOfStep({ env, input }: StepHost): Secrets {
  const secrets = new Secrets();
  secrets.add([input('token'), env.ACTIONS_RUNTIME_TOKEN ?? '', env.ACTIONS_ID_TOKEN_REQUEST_TOKEN ?? ''], 'secret');
  secrets.addFromEnvironment(env);
  secrets.addFromCommand(input('command'));
  return secrets;
}

/**
 * Runs `work` with the runner's workflow commands switched off, so that nothing the tests print can be one.
 * Both of their streams go to our standard output, because the runner reads ours separately and so out of order.
 */
export async function withCommandsOff<T>(
  { env: inherited, stdout, signal }: StepHost,
  secrets: Secrets,
  warn: Log['warn'],
  work: (io: Io, scratch: string) => Promise<T>,
): Promise<T> {
  const scratch = mkdtempSync(join(inherited.RUNNER_TEMP || tmpdir(), 'receipt-check-'));
  const env = Object.fromEntries(Object.entries(inherited).filter(([name]) => !WITHHELD.test(name)));
  for (const name of Object.keys(env).filter((each) => COMMAND_FILE.test(each))) {
    env[name] = join(scratch, name);
    writeFileSync(join(scratch, name), '');
  }
  const paint = paintFor(env);
  // Children get a relay and never stdout itself, to which they could still write after commands are back on.
  const output = relayTo(stdout);
  const log: Log = {
    step: (text) => output.write(renderStep(hideInLog(secrets, text), paint)),
    note: (text) => output.write(renderNote(hideInLog(secrets, text), paint)),
    warn,
    output,
  };
  const resume = randomUUID();
  stdout.write(`::stop-commands::${resume}\n`);
  // A single write: the mask precedes any later output, and no test's text comes while commands are on.
  secrets.onMask = (value) =>
    output.write(
      `\n::${resume}::\n::add-mask::${value.replace(/[%\r\n]/g, encodeURIComponent)}\n::stop-commands::${resume}\n`,
    );
  try {
    return await work({ cwd: env.GITHUB_WORKSPACE || process.cwd(), env, log, secrets, signal }, scratch);
  } finally {
    const passedOn = finished(output.end());
    await unlessAborted(signal, () => passedOn).catch(() =>
      Promise.race([passedOn.catch(() => {}), sleep(LAST_OUTPUT_MS)]),
    );
    // What is still waiting must not come out once commands are back on.
    output.destroy();
    stdout.write(`\n::${resume}::\n`);
    discard(scratch);
  }
}

/** Takes bytes no faster than the reader of `stdout` does, and drops them once that reader has gone. */
function relayTo(stdout: Writable): Writable {
  return new Writable({
    write(bytes, _encoding, done) {
      if (stdout.write(bytes) || !stdout.writable) return done();
      const events = ['drain', 'error', 'close'];
      const goOn = (): void => {
        for (const event of events) stdout.off(event, goOn);
        done();
      };
      for (const event of events) stdout.on(event, goOn);
    },
  }).on('error', () => {});
}
