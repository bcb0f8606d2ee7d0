/** The untracked and ignored files of a checkout. git has no copy of them, and another commit's code may destroy them. */

import { readFileSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, sep } from 'node:path';
import { isEvidencePath } from '../evidence/paths.ts';
import type { Repository } from '../git/repository.ts';
import { copy, entryAt, entryBelow, ifPresent, isWritable, namesIn, pathFrom } from '../os/files.ts';
import { groupBy } from '../results/lists.ts';
import { someOf } from '../text/wording.ts';
import type { SwitchContext } from './context.ts';
import type { Journal } from './journal.ts';

const GENERATED_FOLDER =
  /^(?:node_modules|vendor|Pods|deps|\.?venv|target|_?build|dist|out|obj|coverage|htmlcov|__pycache__|\.(?:\w+_)?cache|\.(?:tox|nox|gradle|next|nuxt|turbo|nx|yarn|build|nyc_output|hypothesis))$/;
const GENERATED_FILE = /\.(?:log|pyc|o|class|tsbuildinfo|egg-info|eslintcache|coverage|DS_Store)$/;
/** Editors and agents write here all the time, and tests do not. */
const EDITOR_FOLDER = /^\.(?:idea|vs|vscode|claude|cursor)\//;
const MAX_FILES = 5000;
const MAX_BYTES = 2 ** 30;

/** Whether it is installed dependencies, a build or a cache, which a tool can make again. */
export function isGenerated(place: string): boolean {
  const name = basename(place);
  const hasTag = ['pyvenv.cfg', 'CACHEDIR.TAG'].some((tag) => entryAt(join(place, tag)));
  // Of a cache that ignores itself, as pytest's does, git lists only the contents.
  const isInCache = entryAt(join(place, '../CACHEDIR.TAG')) !== undefined && !entryAt(join(place, '../.git'));
  return hasTag || isInCache || GENERATED_FOLDER.test(name) || GENERATED_FILE.test(name);
}

/** Copies the local files that no tool could make again, such as `.env` or a database, into the backup. */
export function backUpLocalFiles({ io, top, journal, backup, children }: SwitchContext): void {
  const saved = new Set(journal.entries.backedUp.map(({ path }) => path));
  const left = { files: MAX_FILES, bytes: MAX_BYTES };
  const fitting: LocalFile[] = [];
  const tooLarge: string[] = [];
  const entries = localPaths(journal).map((path) => ({ path, files: listFiles(top.root, throughLink(top, path)) }));
  for (const { path, files } of entries.sort((a, b) => bytesOf(a.files) - bytesOf(b.files))) {
    // A folder is copied whole or not at all, since its files may only make sense together.
    if (files.length > left.files || bytesOf(files) > left.bytes) tooLarge.push(path);
    else {
      fitting.push(...files.filter((file) => !saved.has(file.path)));
      left.files -= files.length;
      left.bytes -= bytesOf(files);
    }
  }
  // A file that the main run wrote is one that the tests write, so a later version of it is their output.
  const byKind = groupBy(fitting, ({ mtimeMs }) => (mtimeMs > children.startedAt ? 'output' : 'work'));
  for (const kind of ['work', 'output'] as const)
    backup.add(byKind.get(kind)?.map(({ path }) => path) ?? [], 'guarded', kind);
  if (tooLarge.length > 0) io.log.note(`Too large to back up during the extra runs: ${someOf(tooLarge)}.`);
}

/** Puts a copy in place of each link to another checkout's dependencies or files, so that `setup` cannot write through it. */
export function replaceOutsideLinks({ io, top: { root }, journal, backup }: SwitchContext): void {
  // `vendor/` may be ignored as a whole, with `vendor/bundle` the link. Links in `node_modules` are the installer's own.
  const withChildren = (path: string): string[] =>
    entryBelow(root, path)?.isDirectory() && basename(path) !== 'node_modules' && !entryAt(join(root, path, '.git'))
      ? namesIn(join(root, path)).map((name) => `${path}/${name}`)
      : [path];
  for (const path of localPaths(journal).flatMap(withChildren)) {
    const link = join(root, path);
    const target = entryBelow(root, path)?.isSymbolicLink() && ifPresent(() => realpathSync(link));
    if (!target || !isWritable(target)) continue;
    const fromRoot = pathFrom(realpathSync(root), target);
    const stats = statSync(target);
    const isDependencies =
      stats.isDirectory() && (isGenerated(target) || path.split('/').some((name) => GENERATED_FOLDER.test(name)));
    const isOutside = isAbsolute(fromRoot) || (fromRoot.startsWith('../') && basename(fromRoot) !== '..');
    if (!isOutside || !(isDependencies || (stats.isFile() && stats.size < MAX_BYTES))) continue;
    io.log.note(`${path} is a link to ${target}, so the setup command gets a copy of it.`);
    backup.add([path], 'unlinked', isDependencies ? 'output' : 'work');
    copy(target, link);
    if (entryAt(join(link, 'pyvenv.cfg'))) relocateVirtualEnv(target, link);
  }
}

/** Its scripts name it by its full path, so the copy's `pip` would install into the original. */
function relocateVirtualEnv(from: string, to: string): void {
  for (const script of namesIn(join(to, 'bin')).map((name) => join(to, 'bin', name))) {
    const bytes = entryAt(script)?.isFile() && readFileSync(script);
    if (bytes instanceof Buffer && bytes.includes(from) && !bytes.includes(0))
      writeFileSync(script, bytes.toString().split(from).join(to));
  }
}

interface LocalFile {
  path: string;
  size: number;
  mtimeMs: number;
}

function localPaths(journal: Journal): string[] {
  return journal.startStates.flatMap(({ present }) => present).filter((path) => !isEvidencePath(path));
}

/** A worktree may share the main checkout's data through a link. Gives where such a link leads, and any other path as it is. */
function throughLink({ root, commonDir }: Repository, path: string): string {
  const target = entryAt(join(root, path))?.isSymbolicLink() && ifPresent(() => realpathSync(join(root, path)));
  if (!target) return path;
  const isShared = target.startsWith(dirname(commonDir) + sep) && !target.startsWith(root + sep);
  return isShared ? pathFrom(root, target) : path;
}

/** The user's own plain files at or below `start`, less other repositories. It stops once there are too many. */
function listFiles(root: string, start: string): LocalFile[] {
  const files: LocalFile[] = [];
  const paths = [start];
  for (const path of paths) {
    if (files.length > MAX_FILES) break;
    const place = join(root, path);
    const stats = entryAt(place);
    // Another user's files, such as a container's volume, may not be readable, and could not be put back as theirs.
    if (!stats || stats.uid !== (process.getuid?.() ?? stats.uid) || !(stats.mode & 0o400)) continue;
    if (stats.isDirectory() && !(stats.mode & 0o100)) continue;
    if (isGenerated(place) || EDITOR_FOLDER.test(path) || entryAt(join(place, '.git'))) continue;
    if (stats.isFile()) files.push({ path, size: stats.size, mtimeMs: stats.mtimeMs });
    else if (stats.isDirectory()) for (const name of namesIn(place)) paths.push(`${path}/${name}`);
  }
  return files;
}

function bytesOf(files: readonly LocalFile[]): number {
  return files.reduce((sum, { size }) => sum + size, 0);
}
