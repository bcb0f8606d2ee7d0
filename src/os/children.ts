import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const WINDOWS = process.platform === 'win32';
/** A runner sends its second signal 7.5 s after the first, and the checkout must be put back before then. */
const GRACE_MS = 2000;
const HURRIED_GRACE_MS = 200;

/** Whatever a job's commands have started, so that none of it lives on into a run of another commit. */
export class Children {
  /** Goes into each command's environment. On Linux it finds a daemon that has left its process group. */
  readonly marker: string;
  /** No command of the job ran before this time. */
  readonly startedAt = Date.now();
  readonly #groups = new Set<number>();

  /** With a killed job's marker, they are that job's. */
  constructor(marker = `RECEIPT_CHECK_RUN_${randomUUID().slice(0, 8)}`) {
    this.marker = marker;
  }

  /** Call it when a command has exited. */
  noteLeftovers(pid: number): void {
    if (signalGroup(pid, 0)) this.#groups.add(pid);
  }

  /** The ids of those that are still running. A process group's is negative. */
  alive(): number[] {
    return [...[...this.#groups].map((pid) => -pid), ...this.#marked()].filter((pid) => send(pid, 0));
  }

  /** Asks them to end, and kills those that do not. After `signal` there is little time to wait. Says if there were any. */
  async endAll(signal: AbortSignal): Promise<boolean> {
    const startedAt = Date.now();
    const isPatient = (): boolean => Date.now() - startedAt < (signal.aborted ? HURRIED_GRACE_MS : GRACE_MS);
    let pids = this.alive();
    const hadAny = pids.length > 0;
    for (const pid of pids) send(pid, 'SIGTERM');
    for (; pids.length > 0 && isPatient(); pids = this.alive()) await sleep(20);
    for (const pid of pids) send(pid, 'SIGKILL');
    this.#groups.clear();
    return hadAny;
  }

  #marked(): number[] {
    const hasMarker = (pid: number): boolean => {
      try {
        return readFileSync(`/proc/${pid}/environ`).includes(this.marker);
      } catch {
        // It has gone, or is another user's.
        return false;
      }
    };
    return processIds().filter(hasMarker);
  }
}

/** Every process on the machine. Only Linux lists them. */
export function processIds(): number[] {
  return process.platform === 'linux' ? readdirSync('/proc').map(Number).filter(Number.isInteger) : [];
}

/** Asks a command and all that it has started to end, and kills what is left when the grace is over. */
export async function endGroup(pid: number, signal: NodeJS.Signals, graceMs = GRACE_MS): Promise<void> {
  const killAt = Date.now() + graceMs;
  signalGroup(pid, signal);
  // A shell dies at once, while the runner under it may still be cleaning up. So wait for the whole group.
  while (Date.now() < killAt && signalGroup(pid, 0)) await sleep(20);
  signalGroup(pid, 'SIGKILL');
}

/** Returns whether any of the group was there to get the signal. */
function signalGroup(pid: number, name: NodeJS.Signals | 0): boolean {
  if (!WINDOWS) return send(-pid, name);
  // Windows has no groups. This follows only living parents, so it may miss the commands of a pipeline.
  if (name) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { stdio: 'ignore' });
  return false;
}

function send(pid: number, name: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, name);
  } catch {
    return false;
  }
}
