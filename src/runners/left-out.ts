/** A runner that takes no list of tests through a script is made to run fewer by leaving the other test files out. */
import { posix } from 'node:path';
import { pathMatcher } from '../text/glob.ts';
import type { Selects } from './runner.ts';
import { emptied, folderOf, foldersOf, mayBeIn, namesFile, removed, type Suite, type TestRef } from './suite.ts';
import { withOnly } from './switched-off.ts';

export interface Modules {
  files: RegExp;
  /** A file without this is a helper, and always stays. */
  declaresTests: RegExp;
  /** A file is taken to load another if one of its `imports` is among the other's `names`. */
  imports(path: string, text: string): string[];
  names(path: string): string[];
}

/**
 * The test files that can go: all but those that hold these tests or are in `alsoKept`, and whatever a file that stays
 * imports. Undefined if the commit lacks a test's file, as when tests run from a build.
 */
export async function unneededFiles(
  tests: readonly TestRef[],
  suite: Suite,
  modules: Modules,
  alsoKept: readonly string[] = [],
): Promise<string[] | undefined> {
  const own = tests.filter(mayBeIn(modules.files));
  if (own.some((test) => test.file === '' || (namesFile(test) && !suite.modes.has(test.file)))) return undefined;
  const asked = new Set([...own.map(({ file }) => file), ...alsoKept]);
  const texts = await suite.read([...suite.testFiles, ...asked].filter((path) => modules.files.test(path)));
  const byName = new Map<string, string[]>();
  const kept = new Set<string>();
  for (const [path, text] of texts)
    if ([path, ...foldersOf(path)].some((each) => asked.has(each)) || !modules.declaresTests.test(text)) kept.add(path);
    else for (const name of modules.names(path)) byName.set(name, byName.get(name)?.concat(path) ?? [path]);
  // The loop also visits what it adds.
  for (const path of kept)
    for (const name of modules.imports(path, texts.get(path) ?? '')) {
      for (const imported of byName.get(name) ?? []) kept.add(imported);
      byName.delete(name);
    }
  return [...texts.keys()].filter((path) => !kept.has(path));
}

const SCRIPT = /\.[cm]?[jt]sx?$/;
const withoutEnding = (path: string): string => path.replace(SCRIPT, '').replace(/\/index$/, '');

const SCRIPTS: Modules = {
  files: SCRIPT,
  declaresTests: /^[ \t]*(?:await )?(?:test|it|describe|suite)(?:\.(?!extend)\w+){0,3}[(`]/m,
  // Any path in quotes counts. An alias such as `@/` may stand for any folder, so only the file's name is known.
  imports: (path, text) =>
    [...text.matchAll(/['"`]([\w@#~.-]{1,100}\/[^'"`\s]{0,300})['"`]/g)].map(([, name = '']) =>
      name.startsWith('.')
        ? `/${withoutEnding(posix.join(folderOf(path), name))}`
        : posix.basename(withoutEnding(name)),
    ),
  names: (path) => [`/${withoutEnding(path)}`, posix.basename(withoutEnding(path))],
};

/** For JavaScript's runners. Some fail on a file with no test in it, and others do not mind. */
export function byLeavingOutScripts({ runsEmptyFiles }: { runsEmptyFiles: boolean }): Selects {
  return {
    files: SCRIPT,
    async only(tests, suite) {
      const unneeded = await unneededFiles(tests, suite, SCRIPTS);
      if (!unneeded) return undefined;
      const needed = await lastOfTheirGroups(unneeded, suite);
      const gone = runsEmptyFiles ? unneeded : ((await unneededFiles(tests, suite, SCRIPTS, needed)) ?? []);
      // Jest complains of a snapshot whose test file is gone.
      const snapshots = gone.map((path) => `${folderOf(path)}__snapshots__/${posix.basename(path)}.snap`);
      const files = [...gone, ...snapshots.filter((path) => suite.modes.has(path))];
      const leftOut = files.map((path) => (needed.includes(path) ? emptied(path) : removed(path)));
      return { files: [...leftOut, ...(await withOnly(tests.filter(mayBeIn(SCRIPT)), suite))] };
    },
  };
}

/** A runner fails if it finds no test in a package, or under a path that its command names. So one file of each stays. */
async function lastOfTheirGroups(unneeded: readonly string[], suite: Suite): Promise<string[]> {
  const texts = await suite.read(suite.testFiles.filter((path) => SCRIPT.test(path)));
  const smallestFirst = [...texts]
    .filter(([, text]) => SCRIPTS.declaresTests.test(text))
    .sort(([, a], [, b]) => a.length - b.length)
    .map(([path]) => path);
  const named = [...new Set(suite.words)]
    .filter((word) => /^\.?\/?[\w*]/.test(word))
    .map((word) => pathMatcher([`**/${word.replace(/^\.\//, '')}`]));
  const groups = new Map<string, string | undefined>();
  const isUnneeded = new Set(unneeded);
  for (const path of smallestFirst) {
    const home = foldersOf(path).findLast((folder) => suite.modes.has(`${folder}package.json`));
    for (const group of [`${home}`, ...named.flatMap((matches, index) => (matches(path) ? `${home} ${index}` : []))])
      if (!isUnneeded.has(path)) groups.set(group, undefined);
      else if (!groups.has(group)) groups.set(group, path);
  }
  return [...groups.values()].filter((path) => path !== undefined);
}
