/** We never delete or overwrite bytes that we cannot prove we wrote. Whatever is in the way is moved here instead. */

import { chmodSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { allGitDirs } from '../git/checkout.ts';
import type { Repository } from '../git/repository.ts';
import {
  entryAt,
  entryBelow,
  firstNonFolder,
  isWriteDenied,
  move,
  namesIn,
  parentsOfPath,
  remove,
} from '../os/files.ts';
import type { Log } from '../os/io.ts';
import { someOf } from '../text/wording.ts';
import { checkoutName, SUFFIX, sharedDir, storedName, UNSEARCHED } from './storage.ts';

/** `work` may be a person's, and is kept for good. `output` is a report, a build or the like, and expires. */
export type Kind = 'work' | 'output';

const OUTPUT_DAYS = 7;
/** It is kept like other output, but nobody will look for it. */
const CACHE = /(?:^|\/)(?:__pycache__|\.\w{0,20}cache|\.?coverage)(?:\/|$)/;

/** Keeps files in `rescued/<checkout>/<time>/`, in the folder that all worktrees share. */
export class Rescue {
  readonly #repository: Repository;
  readonly #folder: string;
  readonly #time = folderName(new Date().toISOString());
  /** What has been moved and not yet reported, by the folder that it went to. */
  readonly #moved = new Map<string, { path: string; name: string }[]>();
  readonly #reports = new Set<string>();

  constructor(repository: Repository) {
    this.#repository = repository;
    this.#folder = join(sharedDir(repository), 'rescued', checkoutName(repository));
  }

  /** Moves what is at `path`, from the repository root, out of the way. */
  take(path: string, kind: Kind): void {
    const { root } = this.#repository;
    if (!entryBelow(root, path)) return;
    makeWritable(root, path);
    this.keep(resolve(root, path), path, kind);
  }

  /** The same for a test report. Every extra run leaves one, so the log does not mention it. */
  takeReport(path: string): void {
    this.#reports.add(path);
    this.take(path, 'output');
  }

  /** Moves `source`, which is a version of `path`, here. */
  keep(source: string, path: string, kind: Kind): void {
    move(source, this.placeFor(path, kind, source));
  }

  /** The same for each file in one of our own folders, which is then deleted. `prefix` is empty or ends in a slash. */
  keepContents(folder: string, prefix: string): void {
    for (const name of namesIn(folder)) {
      const source = join(folder, name);
      const staysWhole = !entryAt(source)?.isDirectory() || name === UNSEARCHED || entryAt(join(source, '.git'));
      if (staysWhole) this.keep(source, prefix + name, 'work');
      else this.keepContents(source, `${prefix}${name}/`);
    }
    remove(folder);
  }

  /** A free place for a version of `path`. The caller puts it there. Without `source`, the place will do for a folder. */
  placeFor(path: string, kind: Kind, source?: string): string {
    const name = storedName(path, source);
    for (let version = 1; ; version++) {
      const folder = join(
        this.#folder,
        `${this.#time}${version > 1 ? `-${version}` : ''}${kind === 'output' ? '-output' : ''}`,
      );
      const end = firstNonFolder(folder, name);
      if (end === undefined || entryAt(join(folder, end))) continue;
      const moved = this.#moved.get(folder) ?? [];
      moved.push({ path, name });
      this.#moved.set(folder, moved);
      return join(folder, name);
    }
  }

  /** Adds to the next report what runs have rescued since then, if they were killed before they could say so. */
  includeUnreported(since: string): void {
    for (const time of namesIn(this.#folder).filter((name) => name >= folderName(since))) {
      const folder = join(this.#folder, time);
      const stored = listStored(folder, '');
      if (stored.length > 0) this.#moved.set(folder, stored);
    }
  }

  /** Rescues the backups of removed worktrees, and moves earlier releases' rescues out of test runners' sight. */
  adoptOrphans(): void {
    const [shared, gitDirs] = [sharedDir(this.#repository), allGitDirs(this.#repository)];
    const checkouts = gitDirs.map((gitDir) => checkoutName({ ...this.#repository, gitDir }));
    for (const name of namesIn(join(shared, 'backups')).filter((each) => !checkouts.includes(each)))
      this.keepContents(join(shared, 'backups', name), `${name}/`);
    for (const old of gitDirs.map((gitDir) => join(gitDir, 'receipt-check', 'rescued')))
      for (const time of namesIn(old).filter((name) => /^\d{4}-/.test(name)))
        if (!time.endsWith('-output')) this.keepContents(join(old, time), `${time}/`);
        else if (!entryAt(join(this.#folder, time))) move(join(old, time), join(this.#folder, time, UNSEARCHED));
  }

  /** Says what has gone where, and how to get it back. */
  report(log: Log, reason = 'To put the checkout back as it was'): void {
    const [output, named] = [new Set<string>(), new Set<string>()];
    const repeats: string[] = [];
    for (const [folder, moved] of this.#moved) {
      const paths = moved.map(({ path }) => path);
      if (folder.endsWith('-output')) for (const path of paths) output.add(path);
      // A test that writes the same file in every run fills a folder each time.
      else if (paths.every((path) => named.has(path))) repeats.push(basename(folder));
      else if (moved[0]) {
        for (const path of paths) named.add(path);
        const others =
          moved.length > 1 ? ` Files there end in ${SUFFIX}, and whole folders are in ${UNSEARCHED}/.` : '';
        log.warn(
          `${reason}, ${someOf(paths)} had to be moved to ${folder}.\n` +
            `To get ${moved[0].path} back, copy ${join(folder, moved[0].name)} to it.${others}`,
        );
      }
    }
    if (repeats.length > 0) log.note(`Later versions are in the folders beside it: ${someOf(repeats, 1)}.`);
    const left = [...output].filter((path) => !this.#reports.has(path) && !CACHE.test(path));
    if (left.length > 0)
      log.note(`What the runs left (${someOf(left, 3)}) is kept for ${OUTPUT_DAYS} days in ${this.#folder}.`);
    this.#moved.clear();
  }

  /** Deletes old output, that of removed worktrees too. Work is never deleted. */
  expire(): void {
    const all = dirname(this.#folder);
    for (const folder of namesIn(all).map((checkout) => join(all, checkout)))
      for (const name of namesIn(folder)) {
        const [, day] = /^(\d{4}-\d\d-\d\d)T.*-output$/.exec(name) ?? [];
        if (day && Date.now() - Date.parse(day) >= (OUTPUT_DAYS + 1) * 86_400_000)
          unlessDenied(() => remove(join(folder, name)));
      }
  }
}

/** What is stored below `prefix` in a folder of rescued files. */
function listStored(folder: string, prefix: string): { path: string; name: string }[] {
  return namesIn(join(folder, prefix)).flatMap((each) => {
    const name = prefix + each;
    if (prefix === `${UNSEARCHED}/`) return [{ path: each, name }];
    return name.endsWith(SUFFIX) ? [{ path: name.slice(0, -SUFFIX.length), name }] : listStored(folder, `${name}/`);
  });
}

/** For housekeeping, which can wait for a run that may write there. */
export function unlessDenied(action: () => void): void {
  try {
    action();
  } catch (error) {
    if (!isWriteDenied(error)) throw error;
  }
}

function folderName(time: string): string {
  return time.replaceAll(':', '-');
}

/** The folders at and above `path` that their owner may not write to, from the top. */
export function readOnlyFolders(root: string, path: string): string[] {
  const end = firstNonFolder(root, path);
  const folders = end === undefined ? [...parentsOfPath(path), path] : parentsOfPath(end);
  return folders.filter((folder) => !folder.startsWith('..') && !((entryAt(join(root, folder))?.mode ?? 0) & 0o200));
}

/** A test may leave a folder read-only, and nothing in it can then be moved or replaced. */
export function makeWritable(root: string, path: string): void {
  for (const folder of readOnlyFolders(root, path))
    chmodSync(join(root, folder), statSync(join(root, folder)).mode | 0o700);
}
