/** Reads a PR's diff for what running the tests cannot show. This file parses, and the rules that it calls are pure. */

import { type ChangedFile, type FileBytes, type Side, sourceOf, treeAt } from '../changes/files.ts';
import { wordChanges } from '../changes/followers.ts';
import { isGenerated } from '../changes/generated.ts';
import { functionsIn } from '../languages/functions.ts';
import type { Source } from '../languages/source.ts';
import { decodeText } from '../text/encoding.ts';
import { holdsAnswers } from './answers.ts';
import { type Config, weakenedCi } from './ci.ts';
import { suspectCode } from './code.ts';
import { testCommandsIn } from './commands.ts';
import { narrowings } from './narrowing.ts';
import { holdsSettings, readSettings } from './settings.ts';
import type { CiPattern, CodePattern, Suspect } from './sighting.ts';

/**
 * For `code-suspect`. `files` are all that the PR changes. `otherTests` are the test files that it does not:
 * an answer may be hard-coded for a test that was there before.
 */
export async function findSuspectCode(
  files: readonly ChangedFile[],
  isTest: (path: string) => boolean,
  otherTests: readonly FileBytes[] = [],
): Promise<Suspect<CodePattern>[]> {
  const generated = new Set(files.filter((file) => !isTest(file.path) && isGenerated(file)));
  const written = files.filter((file) => !generated.has(file));
  const [before, after] = await readBoth(written, treeAt);
  const names = new Set(
    after.flatMap((source) =>
      isTest(source.path)
        ? []
        : functionsIn(source)
            .filter(holdsAnswers)
            .map(({ name }) => name),
    ),
  );
  const related: Source[] = [];
  for (const { path, bytes } of names.size > 0 ? otherTests : []) {
    const words = decodeText(bytes).match(/[\p{L}\d_$]+/gu);
    const source = words?.some((word) => names.has(word)) && (await sourceOf(path, bytes));
    if (source) related.push(source);
  }
  return suspectCode({
    before,
    after,
    otherTests: related,
    goneFromGenerated: wordChanges([...generated]).gone,
    isTest,
  });
}

/** For `ci-weakened`. `files` are all that the PR changes, and `testFiles` all that it has. */
export async function findWeakenedCi(
  files: readonly ChangedFile[],
  testFiles: readonly string[] = [],
): Promise<Suspect<CiPattern>[]> {
  const configs = files.filter(({ path, oldPath = path }) => holdsSettings(path) || holdsSettings(oldPath));
  const [before, after] = await readBoth(configs, configOf);
  return [...weakenedCi(before, after), ...(after.length > 0 ? narrowings(before, after, testFiles) : [])];
}

async function configOf(file: ChangedFile, side: Side): Promise<Config | undefined> {
  const [path, bytes] = [(side === 'before' && file.oldPath) || file.path, file[side]];
  // A setting in a statement that only one version fails to parse would seem added or removed.
  const gapsAt = (each: Side) =>
    treeAt(file, each)
      ?.leftOut.map(({ text }) => text)
      .join();
  if (file.before && file.after && gapsAt('before') !== gapsAt('after') && gapsAt(side)) return undefined;
  const settings = bytes && (await readSettings(path, bytes));
  if (!settings) return undefined;
  const commands = await Promise.all(settings.map(testCommandsIn));
  return { path, settings, commands: commands.flat() };
}

/** A file is left out if either of its versions cannot be read, or all of the other would seem added or removed. */
async function readBoth<T>(
  files: readonly ChangedFile[],
  read: (file: ChangedFile, side: Side) => T | undefined | Promise<T | undefined>,
): Promise<[before: T[], after: T[]]> {
  const [olds, news]: [T[], T[]] = [[], []];
  for (const file of files) {
    const [old, now] = [await read(file, 'before'), await read(file, 'after')];
    if ((file.before && !old) || (file.after && !now)) continue;
    if (old) olds.push(old);
    if (now) news.push(now);
  }
  return [olds, news];
}
