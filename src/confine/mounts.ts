/**
 * The file system that confined code sees. Every folder is an overlay, even those that nobody may write to: through a
 * read-only mount, a program could still reach the machine's Unix sockets and named pipes.
 */

import { accessSync, constants, type Dirent, readdirSync, readFileSync, readlinkSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parentsOfPath } from '../os/files.ts';

/** File systems that an overlay can be laid on. */
const OVERLAID = /^(?:ext[234]|xfs|btrfs|zfs|f2fs|bcachefs|tmpfs|overlay|nfs4?|virtiofs)$/;
/** These hold no live socket, so they can be shown as they are. Any other kind is left out. */
const READ_ONLY = /^(?:squashfs|erofs|iso9660|vfat|exfat|9p|cifs)$/;
/** bubblewrap makes its own. */
const PROVIDED = new Set(['/proc', '/dev', '/sys']);
/** A folder that has to be shown entry by entry is left empty if it has more. bubblewrap takes 9,000 arguments. */
const MOST_ENTRIES = 400;

export class Mounts {
  /** The kind of file system at each mount point. */
  readonly #kinds = new Map<string, string>();
  /** The folders with a mount point somewhere below them. Only root may lay an overlay on one. */
  readonly #aboveMounts = new Set(['/']);

  constructor() {
    for (const line of readFileSync('/proc/self/mounts', 'utf8').trim().split('\n')) {
      const [, escaped = '', kind = ''] = line.split(' ');
      const point = escaped.replace(/\\([0-7]{3})/g, (_, octal) => String.fromCharCode(Number.parseInt(octal, 8)));
      this.#kinds.set(point, kind);
      for (const parent of parentsOfPath(point)) this.#aboveMounts.add(parent);
    }
  }

  /** bubblewrap's arguments that show all of the machine but `except`. What is written there stays in memory. */
  showAll(except: readonly string[]): string[] {
    const show = (folder: string, kindAbove: string): string[] => {
      const kind = this.#kinds.get(folder) ?? kindAbove;
      if (PROVIDED.has(folder) || except.includes(folder)) return [];
      if (READ_ONLY.test(kind)) return ['--ro-bind-try', folder, folder];
      if (!OVERLAID.test(kind) || !mayUse(folder, constants.X_OK)) return [];
      if (!this.#aboveMounts.has(folder)) return ['--overlay-src', folder, '--tmp-overlay', folder];
      const entries = mayUse(folder, constants.R_OK) ? readdirSync(folder, { withFileTypes: true }) : [];
      const showEntry = (entry: Dirent): string[] => {
        const path = join(folder, entry.name);
        if (entry.isDirectory()) return show(path, kind);
        if (entry.isSymbolicLink()) return ['--symlink', readlinkSync(path), path];
        // A socket that is mounted over a file is listed as that file.
        return statSync(path, { throwIfNoEntry: false })?.isFile() ? ['--ro-bind-try', path, path] : [];
      };
      return ['--dir', folder, ...(entries.length > MOST_ENTRIES ? [] : entries.flatMap(showEntry))];
    };
    return [...show('/', ''), '--proc', '/proc', '--dev', '/dev', '--ro-bind-try', '/sys', '/sys'];
  }

  /**
   * Where to lay an overlay so that `folder` can be written to: as high up as the folders are the user's own. A write
   * copies every folder between there and the file, and a user cannot copy another's.
   */
  topOf(folder: string): string {
    const parent = dirname(folder);
    return this.#aboveMounts.has(parent) || !isOwn(folder) || !isOwn(parent) ? folder : this.topOf(parent);
  }

  canOverlay(folder: string): boolean {
    const point = [folder, ...parentsOfPath(folder).reverse()].find((each) => this.#kinds.has(each)) ?? '/';
    const isProvided = [...PROVIDED].some((each) => `${folder}/`.startsWith(`${each}/`));
    return !isProvided && !this.#aboveMounts.has(folder) && OVERLAID.test(this.#kinds.get(point) ?? '');
  }
}

function isOwn(folder: string): boolean {
  const { uid, gid } = statSync(folder);
  return uid === process.getuid?.() && gid === process.getgid?.();
}

export function mayUse(path: string, mode: number): boolean {
  try {
    accessSync(path, mode);
    return true;
  } catch {
    return false;
  }
}
