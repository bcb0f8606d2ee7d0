/** The committed files that hold tests, by a plain search, and which of them a command or a run takes in. */
import { posix } from 'node:path';
import type { TrackedFiles } from '../git/tracked.ts';
import { groupBy } from '../results/lists.ts';
import { RUNNERS } from '../runners/all.ts';
import { callsIn, ownTestCommands, type RunnerCall, runnerCalls } from '../runners/commands/calls.ts';
import type { Project } from '../runners/project.ts';
import type { Toolchain } from '../runners/runner.ts';
import { foldersOf } from '../runners/suite.ts';
import { pathMatcher } from '../text/glob.ts';
import { memoized } from '../text/memoized.ts';
import { isInside } from '../text/paths.ts';

export interface TestFile {
  path: string;
  toolchain: Toolchain;
  /** Its package. Undefined if no manifest lies above it. */
  home: Project | undefined;
  /** For each of its tests, the start of the name, or else the name of the file. */
  names: string[];
  /** What a report may call it instead. */
  titles: string[];
  /** A whole run need not report it. */
  isConditional: boolean;
}

const NOT_OWN_TESTS = /(?:^|\/)(?:fixtures|__fixtures__|testdata|vendor|node_modules|dist|\.[^/]+)\/|\{\{/;

export function findTestFiles(project: Project, tracked: TrackedFiles): TestFile[] {
  const paths = [...tracked.paths()].filter((path) => !NOT_OWN_TESTS.test(path));
  // Deno has the same files as Node, and no packages.
  const toolchains = [...new Set(RUNNERS.map(({ toolchain }) => toolchain))];
  return [...groupBy(toolchains, ({ tests }) => tests)].flatMap(([tests, kin]) => {
    const toolchain = kin.find(({ packages }) => packages) ?? kin[0];
    if (!tests || !toolchain) return [];
    return paths.filter(pathMatcher(tests.files)).flatMap((path) => {
      const text = project.read(path) ?? '';
      const declared = [...text.matchAll(tests.declaration)];
      const names = declared.map(([, ...groups]) => groups.find(Boolean)?.trim() || posix.parse(path).name);
      if (names.length === 0) return [];
      const titles = (tests.title && text.match(tests.title)) || [];
      const isConditional = tests.conditional?.test(`${path}\n${text}`) ?? false;
      return {
        path,
        toolchain,
        names,
        titles,
        isConditional,
        home: homeOf(project.within(posix.dirname(path)), toolchain),
      };
    });
  });
}

function homeOf(folder: Project, { packages }: Toolchain): Project | undefined {
  const homes = folder.upwards().filter((each) => each.has(...(packages?.manifests ?? [])));
  return homes.at(packages?.nested === 'within' ? -1 : 0);
}

/** Where the dependencies of the package around this folder are installed from. */
export function installRootOf(folder: Project, toolchain: Toolchain): Project {
  const nearest = (globs: string[] = []) => folder.upwards().find((each) => each.has(...globs));
  const { lockfiles = {}, packages } = toolchain;
  return nearest(Object.keys(lockfiles)) ?? nearest(packages?.requirements) ?? homeOf(folder, toolchain) ?? folder;
}

export const isUnder = (path: string, folder: string): boolean => path === folder || isInside(path, folder);

/** Going by the runner's folder and the paths on its line. Its settings may narrow that further. In a loop, any package may be reached. */
export function reachedBy(
  { runner, project, text, start }: RunnerCall,
  files: readonly TestFile[],
  isLoop: boolean,
): TestFile[] {
  const { directory } = project;
  const own = files.filter(
    ({ path, toolchain }) => toolchain.tests === runner.toolchain.tests && isUnder(path, directory),
  );
  const words = text.slice(start.length).match(/[^\s'"]+/g) ?? [];
  const workspace = runner.toolchain.packages?.workspace;
  if (isLoop || (workspace && project.has(workspace.file) && words.some((word) => workspace.target.test(word))))
    return own;
  const paths = words.map((word) => posix.join(directory, word.replace(/\/(?:\.\.\.|\*.{0,200})?$/, '')));
  const named = own.filter(({ path }) => paths.some((each) => isUnder(path, each)));
  if (named.length > 0 && !paths.includes(directory)) return named;
  const isApart = memoized(
    (home: Project) => !isUnder(directory, home.directory) && standsApart(home, runner.toolchain),
  );
  return own.filter(({ home }) => !home || !isApart(home));
}

/** A package whose test script starts no runner leaves its tests to the package around it. */
function standsApart(home: Project, { packages, lockfiles = {} }: Toolchain): boolean {
  if (packages?.nested) return packages.nested === 'apart';
  const [own] = ownTestCommands(home);
  return home.has(...Object.keys(lockfiles)) && (!own || runnerCalls(callsIn(home, own)).length > 0);
}

/** The files most of whose first tests are in no id of a run. */
export function missingFrom(ids: readonly string[], files: readonly TestFile[]): TestFile[] {
  const text = ids.join('\n');
  return files.filter(({ names, titles, isConditional }) => {
    if (isConditional || titles.some((title) => text.includes(title))) return false;
    const sample = names.slice(0, 5);
    return sample.filter((name) => text.includes(name)).length * 2 < sample.length;
  });
}

/** Each file as the outermost folder whose test files are all among `some`, or else as itself. */
export function placesOf(some: readonly TestFile[], all: readonly TestFile[]): string[] {
  const chosen = new Set(some);
  const mixed = new Set(['', ...all.flatMap((file) => (chosen.has(file) ? [] : foldersOf(file.path)))]);
  return [...new Set(some.map(({ path }) => foldersOf(path).find((folder) => !mixed.has(folder)) ?? path))];
}
