import { setTimeout as sleep } from 'node:timers/promises';
import { GRACE_MS, killGroupIfWeDie, signalGroup } from './children.ts';

/** A running command and all that it has started. Until it is released, it dies with us. */
export class ProcessGroup {
  readonly #pid: number;
  readonly #graceMs: number;
  readonly release: () => void;

  constructor(pid: number, graceMs = GRACE_MS) {
    this.#pid = pid;
    this.#graceMs = graceMs;
    this.release = killGroupIfWeDie(pid);
  }

  /** Asks it to end, and kills what is left when the grace is over. `exited` is the command's own exit. */
  async end(signal: NodeJS.Signals, exited: Promise<unknown>): Promise<void> {
    const killAt = Date.now() + this.#graceMs;
    signalGroup(this.#pid, signal);
    // A shell dies at once, while the runner under it may still be cleaning up. So wait for the whole group.
    while (Date.now() < killAt && signalGroup(this.#pid, 0)) await sleep(20);
    signalGroup(this.#pid, 'SIGKILL');
    await exited;
  }
}
