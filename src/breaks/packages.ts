/** The packages that hold changed code, and whether the tests run their source at all. */

import { posix } from 'node:path';
import { sourceRemoved } from '../base/stale-build.ts';
import type { Changes } from '../changes/changes.ts';
import { isLeftAlonePath } from '../changes/left-alone.ts';
import type { TrackedFiles } from '../git/tracked.ts';
import { languageOf } from '../languages/all.ts';
import type { Probes } from '../languages/probes.ts';
import { groupBy } from '../results/lists.ts';
import type { Results } from '../results/results.ts';
import { commitEdits } from '../trace/instrument.ts';
import type { Runs } from '../trace/runs.ts';
import { isNamedAfter } from './order.ts';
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
const IN_SRC = /(?:^|\/)(?:src|source)\//;
const IN_BUILD = /(?:^|\/)(?:dist|lib|build|out|bin|cjs|esm|[^/]{1,100}\.egg-info)\//;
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
  // JavaScript and TypeScript share their probes, and count as one language here.
  const kindOf = (path: string): unknown => languageOf(path)?.probes ?? languageOf(path);
  const groups = groupBy(
    functions,
    ({ file, fn }) => `${folderOf(file)}\0${fn.source.language.probes?.call(0) ?? ''}${fn.source.language.functions}`,
  );
  return [...groups.values()].map((inPackage) => {
    const file = inPackage[0]?.file ?? '';
    const [folder, probes] = [folderOf(file), languageOf(file)?.probes];
    const isOwn = (path: string): boolean => kindOf(path) === kindOf(file) && folderOf(path) === folder;
    const tests = allTests.filter(isOwn);
    const mayBeBuild = buildMatcher(inPackage);
    const sources = code.filter((path) => isOwn(path) && !changes.isTest(path) && !mayBeBuild(path));
    const builds = [...ignored.map((path) => `${path}/`), ...code.filter(mayBeBuild)].filter(
      (path) => IN_BUILD.test(path) && folderOf(path) === folder,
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

/** Where the source is in src/, a folder such as lib/ is its committed build. */
function buildMatcher(functions: readonly PlannedFunction[]): (path: string) => boolean {
  const isAllInSrc = functions.every(({ file }) => IN_SRC.test(file));
  return (path) => isLeftAlonePath(path) || (isAllInSrc && !IN_SRC.test(path) && IN_BUILD.test(path));
}

/** For a package in which no probe reports. Tests that pass without its source run a stale build or an installed copy, or none of it. */
export async function passesWithoutSource(
  runs: Runs,
  { folder, functions }: Package,
  head: string,
  expected: Results,
): Promise<boolean> {
  const { job, mainMs } = runs.context;
  const [isBuild, language] = [buildMatcher(functions), functions[0]?.fn.source.language];
  const isWanted = (path: string): boolean =>
    (folder === '.' || path.startsWith(`${folder}/`)) &&
    !isBuild(path) &&
    languageOf(path)?.functions === language?.functions;
  const commit = await commitEdits(job.repository, head, new Map(), await sourceRemoved(job, head, isWanted));
  const label = 'The tests without the source, to see whether they use it';
  const { results } = await runs.run({
    label,
    commit,
    scope: 'all',
    stopsEarly: true,
    runsSetup: true,
    expectedMs: mainMs,
  });
  return results?.failed.length === 0 && results.passed.length >= expected.passed.length;
}
