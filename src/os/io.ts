import type { Writable } from 'node:stream';
import type { Secrets } from '../secrets/secrets.ts';

export interface Log {
  /** Names a step as it starts. */
  step(text: string): void;
  note(text: string): void;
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
