/** The command that `init` tries is its own guess, and may replace any file. So what git could not bring back is copied first. */
import { accessSync, constants, mkdirSync, readdirSync, realpathSync, rmdirSync, statSync } from 'node:fs';
import { dirname, posix, resolve } from 'node:path';
import { Rescue } from '../checkout/rescue.ts';
import { sharedDir } from '../checkout/storage.ts';
import type { Repository } from '../git/repository.ts';
import { git, joinNul, splitNul } from '../git/run.ts';
import { openSubmodules, type TrackedFiles } from '../git/tracked.ts';
import type { Job } from '../job/job.ts';
import { digestFile } from '../os/digest.ts';
import {
  copy,
  entryAt,
  firstNonFolder,
  ifPresent,
  isWritable,
  move,
  pathFrom,
  remove,
  rewrittenSince,
  stampsOf,
} from '../os/files.ts';
import { subtract } from '../results/lists.ts';
import type { Matcher } from '../text/glob.ts';
import { number, someOf } from '../text/wording.ts';

const MOST_FILES = 50_000;
const MOST_GIGABYTES = 2;
/** Installed packages and caches, which a tool makes again: by their name, or by a file that marks them. */
const REMADE = ['node_modules', '__pycache__'];
const MARKS_OF_REMADE = ['CACHEDIR.TAG', 'pyvenv.cfg', 'conda-meta'];

/** The files that are in no commit, ignored ones too. Undefined, with a warning, if they are too much to copy. */
export function findUnsaved({ repository: { root }, log }: Job, tracked: TrackedFiles): string[] | undefined {
  const files: string[] = [];
  let bytes = 0;
  for (const path of unsavedIn(root, '.', tracked)) {
    files.push(path);
    bytes += entryAt(resolve(root, path))?.size ?? 0;
    if (files.length <= MOST_FILES && bytes <= MOST_GIGABYTES * 2 ** 30) continue;
    log.warn(
      `init tries the command only with a copy of your uncommitted and ignored files. They are over ${MOST_GIGABYTES} GB or ${number(MOST_FILES)} files, as of ${path}. Read the policy's command, and try it with \`receipt-check run\`.`,
    );
    return undefined;
  }
  return files;
}

function* unsavedIn(root: string, folder: string, tracked: TrackedFiles): Generator<string> {
  const entries = ifPresent(() => readdirSync(resolve(root, folder), { withFileTypes: true })) ?? [];
  const isRemade = entries.some(({ name }) => MARKS_OF_REMADE.includes(name) && !tracked.has(posix.join(folder, name)));
  // Someone else may be at work in another worktree. A submodule has such a file too, but is tracked.
  const isWorktree = entries.some((entry) => entry.name === '.git' && entry.isFile()) && !tracked.has(folder);
  if (folder !== '.' && (isRemade || isWorktree)) return;
  for (const entry of entries) {
    const path = posix.join(folder, entry.name);
    const place = resolve(root, path);
    if (entry.name === '.git' || REMADE.includes(entry.name)) continue;
    if (entry.isDirectory()) {
      if (isReadable(place)) yield* unsavedIn(root, path, tracked);
      continue;
    }
    if (!tracked.has(path) && (entry.isSymbolicLink() || (entry.isFile() && isReadable(place)))) yield path;
    // A write goes through a link, as to an `.env` that several checkouts share.
    if (entry.isSymbolicLink() && isReadable(place) && statSync(place).isFile() && isWritable(place)) {
      const target = pathFrom(root, realpathSync(place));
      if (!tracked.has(target)) yield target;
    }
  }
}

/** Not so for a container's volume, say, which the command cannot get at either. */
function isReadable(path: string): boolean {
  try {
    accessSync(path, constants.R_OK);
    return true;
  } catch {
    return false;
  }
}

/**
 * Copies these files, and takes the old reports away. Gives the function that puts it all back.
 * The copies are among the rescued files meanwhile, where they last if we are killed. `isBuilt` tells a build's output.
 */
export function keepSafe(
  { repository, log }: Job,
  paths: string[],
  oldReports: string[],
  isBuilt: Matcher,
): (written: string[]) => void {
  const { root } = repository;
  const files = [...new Set(paths)].filter((path) => entryAt(resolve(root, path))?.isDirectory() === false);
  const store = new Rescue(repository);
  const copies = new Map<string, string>();
  try {
    for (const path of files) {
      const kept = store.placeFor(path, 'work', resolve(root, path));
      copies.set(path, kept);
      // A file may owe its privacy to the folder that it was in.
      mkdirSync(dirname(kept), { recursive: true, mode: 0o700 });
      ifPresent(() => copy(resolve(root, path), kept));
    }
  } catch (error) {
    discard([...copies.values()]);
    throw error;
  }
  const stamps = stampsOf(root, files);
  for (const path of oldReports) remove(resolve(root, path));

  return (written) => {
    const rescue = new Rescue(repository);
    for (const path of written) rescue.takeReport(path);
    const touched = new Set([...oldReports, ...rewrittenSince(root, stamps)]);
    const altered: string[] = [];
    for (const [path, kept] of copies) {
      const place = resolve(root, path);
      if (!touched.has(path) || !entryAt(kept)) continue;
      if (entryAt(place)?.isFile() && digestFile(place)?.sha256 === digestFile(kept)?.sha256) continue;
      if (entryAt(place) && !isBuilt(path)) altered.push(path);
      // It may be a person's edit, made during the run.
      rescue.take(firstNonFolder(root, path) ?? path, isBuilt(path) ? 'output' : 'work');
      move(kept, place);
    }
    discard([...copies.values()]);
    if (altered.length > 0)
      log.warn(
        `${someOf(altered)} changed during the run. Your version is back, and the other is under ${resolve(sharedDir(repository), 'rescued')}.\n` +
          "If the policy's command wrote it, every later run will too. Take that step out of the command if the file is your own.",
      );
  };
}

/** The tracked files that differ from the index or have gone, in submodules too. */
export async function listModified(repository: Repository): Promise<string[]> {
  const submodules = await openSubmodules(repository);
  const own = splitNul(await git(repository, ['ls-files', '-z', '--modified']));
  const paths = own.filter((path) => !submodules.has(path));
  for (const [folder, inner] of submodules)
    for (const path of await listModified(inner)) paths.push(`${folder}/${path}`);
  return [...new Set(paths)];
}

/** Brings back from git the tracked files that were not among `modified` and now are. Gives their paths. */
export async function restoreCommitted({ repository, log }: Job, modified: readonly string[]): Promise<string[]> {
  const changed = subtract(await listModified(repository), modified);
  const rescue = new Rescue(repository);
  // It may be a person's edit, made during the run.
  for (const path of changed) rescue.take(firstNonFolder(repository.root, path) ?? path, 'work');
  await checkOut(repository, changed);
  rescue.report(log, 'To put your version back');
  return changed;
}

async function checkOut(repository: Repository, paths: string[]): Promise<void> {
  let own = paths;
  for (const [folder, inner] of await openSubmodules(repository)) {
    const inside = paths.filter((path) => path.startsWith(`${folder}/`));
    own = subtract(own, inside);
    await checkOut(
      inner,
      inside.map((path) => posix.relative(folder, path)),
    );
  }
  if (own.length > 0) await git(repository, ['checkout-index', '-z', '--stdin'], { input: joinNul(own) });
}

/** Deletes the copies, and the folders that this leaves empty. */
function discard(copies: readonly string[]): void {
  for (const kept of copies) remove(kept);
  for (let folder of new Set(copies.map((kept) => dirname(kept))))
    for (; ifPresent(() => readdirSync(folder))?.length === 0; folder = dirname(folder)) rmdirSync(folder);
}
