/** The packages that hold changed code. */

import { posix } from 'node:path';
import type { Changes } from '../changes/changes.ts';
import { isInBuildFolder, mayBeBuildOf } from '../changes/committed-builds.ts';
import { isNamedAfter } from '../changes/named-after.ts';
import type { TrackedFiles } from '../git/tracked.ts';
import { familyOf, languageOf } from '../languages/all.ts';
import type { Probes } from '../languages/probes.ts';
import { groupBy } from '../results/lists.ts';
import type { PlannedFunction } from './plan.ts';

/** The part of one package that is in one language. */
export interface Package {
  folder: string;
  probes: Probes | undefined;
  functions: PlannedFunction[];
  /** Unchanged source files that tests are likely to load. If one is loaded, the tests run this package's source. */
  neighbours: string[];
  /** The repository has tests for it or a build of it, so what no probe reports may still be run. */
  mayBeRunUnseen: boolean;
  /** All the repository's tests are in it, in its language. */
  holdsAllTests: boolean;
}

const MANIFESTS = [
  'package.json',
  'pyproject.toml',
  'setup.py',
  'go.mod',
  'Cargo.toml',
  'pom.xml',
  'build.gradle',
  'build.gradle.kts',
  'composer.json',
];
const MOST_NEIGHBOURS = 8;

export function packagesOf(
  functions: readonly PlannedFunction[],
  changes: Changes,
  tracked: TrackedFiles,
  ignored: readonly string[],
): Package[] {
  const folders = new Map<string, string>();
  const folderOf = (path: string): string => {
    const parent = posix.dirname(path);
    const isPackage = parent === '.' || MANIFESTS.some((name) => tracked.has(`${parent}/${name}`));
    const folder = folders.get(parent) ?? (isPackage ? parent : folderOf(parent));
    folders.set(parent, folder);
    return folder;
  };
  const code = [...tracked.paths()].filter((path) => languageOf(path));
  const allTests = code.filter(changes.isTest);
  const changed = new Map(changes.base.changes.map(({ path, status }) => [path, status]));
  const groups = [...groupBy(functions, ({ file }) => folderOf(file)).values()].flatMap((inFolder) => [
    ...groupBy(inFolder, ({ file }) => familyOf(file)).values(),
  ]);
  return groups.map((inPackage) => {
    const file = inPackage[0]?.file ?? '';
    const [folder, probes] = [folderOf(file), languageOf(file)?.probes];
    const isOwn = (path: string): boolean => familyOf(path) === familyOf(file) && folderOf(path) === folder;
    const tests = allTests.filter(isOwn);
    const mayBeBuild = mayBeBuildOf(inPackage.map((fn) => fn.file));
    const sources = code.filter((path) => isOwn(path) && !changes.isTest(path) && !mayBeBuild(path));
    const builds = [...ignored.map((path) => `${path}/`), ...code.filter(mayBeBuild)].filter(
      (path) => isInBuildFolder(path) && folderOf(path) === folder,
    );
    const isOld = sources.some((path) => changed.get(path) !== 'added');
    const others = probes?.reportsLoading
      ? sources.filter((path) => !changed.has(path) && !inPackage.some((fn) => fn.file === path))
      : [];
    return {
      folder,
      probes,
      functions: inPackage,
      neighbours: likeliestLoaded(others, tests),
      mayBeRunUnseen: builds.length > 0 || (tests.length > 0 && (isOld || !probes?.reportsLoading)),
      holdsAllTests: tests.length === allTests.length,
    };
  });
}

function likeliestLoaded(sources: readonly string[], tests: readonly string[]): string[] {
  const sample = tests.slice(0, 50);
  const entries = sources
    .filter((path) => /(?:^|\/)(?:index|__init__)\.\w+$/.test(path))
    .sort((a, b) => a.length - b.length);
  const tested = sources.slice(0, 2000).filter((path) => sample.some((test) => isNamedAfter(test, path)));
  return [...new Set([...entries.slice(0, 2), ...tested, ...sources])].slice(0, MOST_NEIGHBOURS);
}
