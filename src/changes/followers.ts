/** A test that only follows the code to its new name or place checks what it did before. */
import { posix } from 'node:path';
import { SOURCE_FILE } from '../languages/endings.ts';
import { onlyImportsChanged } from '../languages/imports.ts';
import { decodeText } from '../text/encoding.ts';
import { type ChangedFile, sourceOf, treeAt } from './files.ts';

const WORD = /[\p{L}_$][\p{L}\d_$]*/gu;

/** The paths of those `tests` whose only edits are to their imports, or are renames that `code` makes too. */
export async function testsThatOnlyFollow(
  tests: readonly ChangedFile[],
  code: readonly ChangedFile[],
): Promise<Set<string>> {
  const inCode = wordChanges(code.filter(({ path }) => SOURCE_FILE.test(path)));
  const following = new Set<string>();
  const hasMoved = (file: ChangedFile): boolean =>
    SOURCE_FILE.test(file.path) && (file.oldPath !== undefined || wordChanges([file]).gone.size > 0);
  // There is nothing to follow unless some code has moved or been renamed.
  if (!code.some(hasMoved)) return following;
  const newHelpers = tests.filter(({ before }) => !before).map(({ path }) => posix.parse(path).name);
  for (const file of tests) {
    const [before, after] = [treeAt(file, 'before'), treeAt(file, 'after')];
    if (!before || !after) continue;
    const [{ text: oldText }, { text: newText, path }] = [before, after];
    // A test that starts to use a new file among the tests may now be testing a fake.
    if (newHelpers.some((name) => newText.includes(name) && !oldText.includes(name))) continue;
    const { gone, come } = wordChanges([file]);
    const [olds, news] = [
      [...gone].filter((word) => inCode.gone.has(word)),
      [...come].filter((word) => inCode.come.has(word)),
    ];
    const renames = olds.length === news.length ? olds.map((old, index) => [old, news[index] ?? old] as const) : [];
    // In titles and test names too, as an editor's "replace all" does.
    const renamed = renames.reduce((text, [old, now]) => text.replaceAll(old, () => now), oldText);
    const newNames = new Map(renames);
    const wholeWords = oldText.replace(WORD, (word) => newNames.get(word) ?? word);
    for (const text of new Set([oldText, renamed, wholeWords])) {
      const old = text === oldText ? before : await sourceOf(path, Buffer.from(text));
      if (old && onlyImportsChanged(old, after)) following.add(path).add(file.oldPath ?? path);
    }
  }
  return following;
}

function textOf(bytes: Uint8Array | undefined): string {
  return bytes ? decodeText(bytes) : '';
}

/** The words that these files lose altogether, and those that they gain, each in the order of the text. */
export function wordChanges(files: readonly ChangedFile[]): { gone: Set<string>; come: Set<string> } {
  const wordsIn = (side: 'before' | 'after'): Set<string> =>
    new Set(files.flatMap((file) => withoutText(textOf(file[side])).match(WORD) ?? []));
  const [before, after] = [wordsIn('before'), wordsIn('after')];
  return {
    gone: new Set([...before].filter((word) => !after.has(word))),
    come: new Set([...after].filter((word) => !before.has(word))),
  };
}

/** A word that changes inside a string is a changed message or value, and no rename. */
function withoutText(source: string): string {
  return source.replace(/(["'`])(?:\\.|(?!\1)[^\\\n]){0,2000}\1/g, ' ');
}
