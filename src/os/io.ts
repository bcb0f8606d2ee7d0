import type { Writable } from 'node:stream';
import type { Secrets } from '../secrets/secrets.ts';

export interface Log {
  /** Names a step as it starts. A terminal shows what `isProgress` only until the next step, and may leave it out. */
  step(text: string, options?: { isProgress: boolean }): void;
  note(text: string, options?: { isProgress: boolean }): void;
  /** Something went wrong that does not change the verdict. */
  warn(text: string): void;
  /** Takes the output of the repository's commands. */
  output: Writable;
}

/** What the CLI and the Action pass down in place of `process`, so that tests can run either in their own process. */
export interface Io {
  cwd: string;
  env: NodeJS.ProcessEnv;
  log: Log;
  secrets: Secrets;
  signal: AbortSignal;
}
