/**
 * On Windows, a scanner or a process that is still ending holds files for a moment. And in several releases of Node 22
 * and 24, `cpSync` and `rmSync` fail on a path that is not ASCII, where the calls for single files do not.
 */
import * as fs from 'node:fs';
import { join } from 'node:path';
import { errorCode } from '../text/errors.ts';

const PAUSES_MS = [10, 40, 150, 400, 1400];

export function onceFree(action: () => void): void {
  for (const pause of PAUSES_MS) {
    try {
      action();
      return;
    } catch (error) {
      if (!['EBUSY', 'EPERM', 'EACCES', 'ENOTEMPTY'].includes(errorCode(error) ?? '')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
  action();
}

export function removeEach(path: string): void {
  const entry = fs.lstatSync(path, { throwIfNoEntry: false });
  if (entry?.isDirectory()) {
    for (const name of fs.readdirSync(path)) removeEach(join(path, name));
    fs.rmdirSync(path);
  } else if (entry) fs.unlinkSync(path);
}

export function copyEach(from: string, to: string): void {
  const entry = fs.lstatSync(from);
  fs.mkdirSync(entry.isDirectory() ? to : join(to, '..'), { recursive: true });
  if (entry.isDirectory()) {
    for (const name of fs.readdirSync(from)) copyEach(join(from, name), join(to, name));
    return;
  }
  // Or else the copy would be written through a link that is there.
  if (fs.lstatSync(to, { throwIfNoEntry: false })) fs.unlinkSync(to);
  if (entry.isSymbolicLink()) fs.symlinkSync(fs.readlinkSync(from), to);
  // Windows keeps the time of a file that it copies.
  else fs.copyFileSync(from, to);
}
