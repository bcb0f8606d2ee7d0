import { type BigIntStats, statSync, utimesSync } from 'node:fs';
import type { ArtifactReading } from '../evidence/readings.ts';
import { digestFile } from '../os/digest.ts';
import { ifPresent } from '../os/files.ts';

const DAY_SECONDS = 86_400;

interface Watched {
  sha256: string | undefined;
  before: BigIntStats;
  isMarked: boolean;
  after?: BigIntStats | undefined;
}

/**
 * Tells what a command did to files. Writing the same bytes again and merely touching a file both move its
 * modification time, but only `touch` moves the access time with it. So that a read cannot do the same, the access
 * time is put in the future while the command runs.
 */
export class WriteWatch {
  readonly #files = new Map<string, Watched>();

  constructor(paths: readonly string[]) {
    for (const path of new Set(paths)) {
      const sha256 = digestFile(path)?.sha256;
      // On Windows a write moves the access time too.
      const isMarked = process.platform !== 'win32' && setAccessTime(path, Date.now() / 1000 + DAY_SECONDS);
      const before = statsOf(path);
      if (before) this.#files.set(path, { sha256, before, isMarked: isMarked && before.atimeMs > Date.now() });
    }
  }

  /** Call it as soon as the command ends, however it ends. */
  stop(): void {
    for (const [path, file] of this.#files) {
      file.after = statsOf(path);
      if (file.after && file.after.atimeMs > Date.now()) setAccessTime(path, Date.now() / 1000);
    }
  }

  /** `sha256` is the file's digest now. */
  writeOf(path: string, sha256: string): ArtifactReading['write'] {
    const file = this.#files.get(path);
    if (file?.sha256 !== sha256) return 'new';
    const { before, after = before, isMarked } = file;
    if (before.ino !== after.ino || before.birthtimeNs !== after.birthtimeNs) return 'rewritten';
    if (before.mtimeNs === after.mtimeNs) return 'none';
    return isMarked && wasTouched(after) ? 'touched' : 'rewritten';
  }
}

/** `touch` sets both times to now, by the system's clock or a script's. `cp -p` sets both too, but to the source's. */
function wasTouched({ atimeNs, mtimeNs, ctimeNs }: BigIntStats): boolean {
  const isWholeMillisecond = (mtimeNs + 1000n) % 1_000_000n <= 2000n;
  return atimeNs === mtimeNs && (mtimeNs === ctimeNs || (isWholeMillisecond && ctimeNs - mtimeNs < 1_000_000_000n));
}

function statsOf(path: string): BigIntStats | undefined {
  return ifPresent(() => statSync(path, { bigint: true }));
}

/** Only a file's owner may set its times. */
function setAccessTime(path: string, seconds: number): boolean {
  try {
    utimesSync(path, seconds, statSync(path).mtimeMs / 1000);
    return true;
  } catch {
    return false;
  }
}
