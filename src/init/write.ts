/** Writes into files that are the user's: whole or not at all, and with their encoding, mode and links kept. */
import * as fs from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { entryAt, ifPresent, readIfPresent, writeAtomically } from '../os/files.ts';
import { codeUnitCodec } from '../text/encoding.ts';

/** A whole text, or an edit of the text that the file has when it is written. */
export type Content = string | ((text: string) => string);
export type Outcome = 'written' | 'updated' | 'kept';

/** Where a write to `path` lands. Unlike `realpath`, it follows a link to a file that is not there yet. */
export function targetOf(path: string, linksLeft = 40): string {
  const place = join(ifPresent(() => fs.realpathSync(dirname(path))) ?? dirname(path), basename(path));
  if (!entryAt(place)?.isSymbolicLink()) return place;
  // For links that go round in a circle, this throws the system's own error.
  if (linksLeft === 0) return fs.realpathSync(place);
  return targetOf(resolve(dirname(place), fs.readlinkSync(place)), linksLeft - 1);
}

export function writeContent(path: string, content: Content): Outcome {
  const target = targetOf(path);
  const old = readIfPresent(target);
  const bytes = typeof content === 'string' ? Buffer.from(content) : edited(old ?? Buffer.alloc(0), content);
  if (old?.equals(bytes)) return 'kept';
  // A rename would replace even a read-only file.
  if (old) fs.accessSync(target, fs.constants.W_OK);
  if (old && fs.statSync(target).nlink > 1) overwrite(target, old, bytes);
  else writeAtomically(target, bytes);
  return old ? 'updated' : 'written';
}

/** Our edits add only ASCII. So but for UTF-16, a file is read byte for byte, and its encoding need not be known. */
function edited(bytes: Buffer, edit: (text: string) => string): Buffer {
  const encoding = getBOMEncoding(bytes);
  const markLength = encoding === 'utf-8' ? 3 : encoding ? 2 : 0;
  const { decode, encode } = codeUnitCodec(encoding);
  return Buffer.concat([bytes.subarray(0, markLength), encode(edit(decode(bytes.subarray(markLength))))]);
}

/** A rename would part a file from its hard links. The old bytes still have their room if the new ones do not fit. */
function overwrite(path: string, old: Buffer, bytes: Buffer): void {
  const put = (content: Buffer): void => {
    fs.writeFileSync(path, content, { flag: 'r+' });
    fs.truncateSync(path, content.length);
  };
  try {
    put(bytes);
  } catch (error) {
    put(old);
    throw error;
  }
}

/** `addition` after a blank line, with the file's own line endings. */
export function appended(text: string, addition: string): string {
  return text ? text + withEndingsOf(text, `${text.endsWith('\n') ? '' : '\n'}\n${addition}`) : addition;
}

export function withEndingsOf(text: string, addition: string): string {
  return text.includes('\r\n') ? addition.replaceAll('\n', '\r\n') : addition;
}
