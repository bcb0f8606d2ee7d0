import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, relative, resolve, sep } from 'node:path';
import { writeFileSync as replaceFile } from 'atomically';
import type * as z from 'zod';
import { errorCode } from '../text/errors.ts';
import { parseJson } from '../text/json.ts';
import { copyEach, onceFree, removeEach } from './windows-files.ts';

const WINDOWS = process.platform === 'win32';
const PIECE_BYTES = 64 * 1024;
const sparePieces: Buffer[] = [];

/** A file's bytes in pieces. Each piece is overwritten by the next. */
export function* readPieces(path: string): Generator<Buffer> {
  const descriptor = fs.openSync(path, 'r');
  const buffer = sparePieces.pop() ?? Buffer.allocUnsafe(PIECE_BYTES);
  try {
    for (let size = fs.readSync(descriptor, buffer); size > 0; size = fs.readSync(descriptor, buffer)) {
      yield buffer.subarray(0, size);
    }
  } finally {
    sparePieces.push(buffer);
    fs.closeSync(descriptor);
  }
}

/** Runs `action`, and gives undefined if it fails only because there is no such file. */
export function ifPresent<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (['ENOENT', 'ENOTDIR', 'EISDIR', 'ELOOP', 'ENAMETOOLONG'].includes(errorCode(error) ?? '')) return undefined;
    throw error;
  }
}

/** What is at a path, without following a link there. */
export function entryAt(path: string): fs.Stats | undefined {
  return ifPresent(() => fs.lstatSync(path, { throwIfNoEntry: false }));
}

export function readIfPresent(path: string): Buffer | undefined {
  return ifPresent(() => fs.readFileSync(path));
}

/** Undefined if the file is missing, or is not what the schema describes. */
export function readJson<T>(path: string, schema: z.ZodType<T>): T | undefined {
  return parseJson(readIfPresent(path)?.toString() ?? '', schema);
}

/** The names in a folder. One that is not there has none. */
export function namesIn(folder: string): string[] {
  return ifPresent(() => fs.readdirSync(folder)) ?? [];
}

/** Changes whenever the file is written or replaced. A link is not followed. */
export function writeStamp(path: string): string | undefined {
  const stats = ifPresent(() => fs.lstatSync(path, { bigint: true }));
  return stats && `${stats.ino}:${stats.size}:${stats.mtimeNs}`;
}

/** Readers see the old file or the whole new one, never a part. A link at `path` is replaced, and never followed. */
export function writeAtomically(
  path: string,
  content: string | Buffer | ((write: (piece: string | Buffer) => void) => void),
): void {
  fs.mkdirSync(dirname(path), { recursive: true });
  if (entryAt(path)?.isSymbolicLink()) remove(path);
  // Given the content, the library writes once and does not look at how much fitted, so a full disk would cut the file.
  const fill = (partial: string): void => {
    const write = (piece: string | Buffer): void => fs.appendFileSync(partial, piece);
    if (typeof content === 'function') content(write);
    else write(content);
  };
  replaceFile(path, undefined, { tmpCreate: () => `${path}.${randomUUID()}.partial`, tmpCreated: fill });
}

function rename(from: string, to: string): void {
  if (WINDOWS) onceFree(() => fs.renameSync(from, to));
  else fs.renameSync(from, to);
}

export function move(from: string, to: string): void {
  fs.mkdirSync(dirname(to), { recursive: true });
  try {
    rename(from, to);
  } catch (error) {
    if (errorCode(error) !== 'EXDEV') throw error;
    // The copy appears whole, so that a kill never leaves a part of it in the place of the original.
    copy(from, `${to}.partial`);
    rename(`${to}.partial`, to);
    remove(from);
  }
}

export function copy(from: string, to: string): void {
  if (WINDOWS) onceFree(() => copyEach(from, to));
  // Where the file system can share blocks, a large build is copied at once.
  else
    fs.cpSync(from, to, {
      mode: fs.constants.COPYFILE_FICLONE,
      recursive: true,
      preserveTimestamps: true,
      verbatimSymlinks: true,
    });
}

export function remove(path: string): void {
  if (WINDOWS) onceFree(() => removeEach(path));
  else fs.rmSync(path, { recursive: true, force: true });
}

/** Removes a temporary folder if it can. One that stays behind must not cost the work that was done in it. */
export function discard(folder: string): void {
  try {
    remove(folder);
  } catch (error) {
    if (!errorCode(error)) throw error;
  }
}

/** `path` from `root`, with `/` on every platform. */
export function pathFrom(root: string, path: string): string {
  return relative(root, path).replaceAll(sep, '/');
}

/** A place below some folder for a path that may start with `..` or a drive letter. */
export function mirrored(path: string): string {
  return path.replace(/(?<=^|\/)\.\.(?=\/|$)/g, '__').replace(/^\/|(?<=^[a-z]):/i, '_');
}

/** The folders above a path that is written with `/`, from the top. */
export function parentsOfPath(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

/** The first thing on the way to `path` that is no real folder, `path` itself included. Links are never followed. */
export function firstNonFolder(root: string, path: string): string | undefined {
  return [...parentsOfPath(path), path].find((each) => !entryAt(resolve(root, each))?.isDirectory());
}

/** What is at `path` below `root`, unless a link or a file stands on the way there. */
export function entryBelow(root: string, path: string): fs.Stats | undefined {
  return (firstNonFolder(root, path) ?? path) === path ? entryAt(resolve(root, path)) : undefined;
}

/** Whether a failed write is due to a sandbox or to permissions. */
export function isWriteDenied(error: unknown): boolean {
  return ['EROFS', 'EACCES', 'EPERM'].includes(errorCode(error) ?? '');
}

export function isWritable(path: string): boolean {
  try {
    fs.accessSync(path, fs.constants.W_OK);
    return true;
  } catch (error) {
    if (isWriteDenied(error)) return false;
    throw error;
  }
}

/** How these files stand now, to tell later which were written to. */
export function stampsOf(root: string, paths: readonly string[]): Map<string, string | undefined> {
  return new Map(paths.map((path) => [path, writeStamp(resolve(root, path))]));
}

export function rewrittenSince(root: string, stamps: ReadonlyMap<string, string | undefined>): string[] {
  return [...stamps].filter(([path, stamp]) => writeStamp(resolve(root, path)) !== stamp).map(([path]) => path);
}
