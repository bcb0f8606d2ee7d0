/** What a run takes of the machine, and how much a run of broken code may take. */

import { existsSync, statfsSync } from 'node:fs';
import { freemem } from 'node:os';
import { resolve } from 'node:path';
import { byteSize } from '../text/wording.ts';
import type { Stop } from './command.ts';
import { entryAt, parentsOfPath } from './files.ts';

/** In bytes. Memory and disk are read off the whole machine, which also counts daemons and files in memory. */
export interface Usage {
  memory: number;
  disk: number;
  /** What was printed, and the size of the reports. */
  output: number;
}

const MIB = 2 ** 20;
/** Room beyond twice the usual, for a build that a break forces and for whatever else the machine is doing. */
const SLACK: Usage = { memory: 2048 * MIB, disk: 4096 * MIB, output: 64 * MIB };
const SHARE_OF_FREE = 0.9;
const MOST_WATCHED_REPORTS = 100;

/** Measures one run, from when it is made. */
export class Meter {
  readonly peak: Usage = { memory: 0, disk: 0, output: 0 };
  readonly #folder: string;
  readonly #reports: readonly string[];
  readonly #freeAtStart: Pick<Usage, 'memory' | 'disk'>;
  #printed = 0;

  /** The run writes to `folder`, and is expected to write these reports there. */
  constructor(folder: string, reports: readonly string[] = []) {
    this.#folder = folder;
    this.#reports = reports.slice(0, MOST_WATCHED_REPORTS).map((path) => resolve(folder, path));
    this.#freeAtStart = this.#free();
  }

  countPrinted(bytes: Buffer): void {
    this.#printed += bytes.length;
  }

  sample(): void {
    const [{ peak }, free] = [this, this.#free()];
    peak.memory = Math.max(peak.memory, this.#freeAtStart.memory - free.memory);
    peak.disk = Math.max(peak.disk, this.#freeAtStart.disk - free.disk);
    peak.output = this.#reports.reduce((sum, path) => sum + (entryAt(path)?.size ?? 0), this.#printed);
  }

  /** Tells if the run has taken far more than is `usual`, or nearly all that there was. */
  excessOver(usual: Usage): Stop | undefined {
    this.sample();
    const free = { ...this.#freeAtStart, output: Infinity };
    // macOS counts its file cache as used, so it never seems to have memory to spare.
    if (process.platform === 'darwin') free.memory = Infinity;
    for (const kind of ['memory', 'disk', 'output'] as const) {
      const limit = Math.min(2 * usual[kind] + SLACK[kind], SHARE_OF_FREE * free[kind]);
      if (this.peak[kind] > limit)
        return { stopped: `went over its limit of ${byteSize(Math.round(limit))} of ${kind}`, stoppedBy: kind };
    }
    return undefined;
  }

  #free(): Pick<Usage, 'memory' | 'disk'> {
    // The folder may not be there yet, or no longer.
    const folder = [...parentsOfPath(this.#folder), this.#folder].findLast((each) => existsSync(each));
    const { bavail, bsize } = statfsSync(folder ?? '.');
    return { memory: freemem(), disk: bavail * bsize };
  }
}
