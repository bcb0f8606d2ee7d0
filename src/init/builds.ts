/** Tests that load a build which git does not have would fail in a fresh checkout, and test old code in any other. */
import { posix } from 'node:path';
import type { TrackedFiles } from '../git/tracked.ts';
import { type Call, callsIn, everyCall } from '../runners/commands/calls.ts';
import { manifestOf, type Project } from '../runners/project.ts';
import { membersOf, workspaceOf } from '../runners/tasks/members.ts';
import { managerOf, SCRIPT_ENDINGS } from '../runners/toolchains/node.ts';
import { isBuild } from './ci/steps.ts';
import type { Candidate, Sources } from './part.ts';
import type { TestFile } from './test-files.ts';

const RELATIVE_IMPORT = /(?:from |import\(?|require\() ?['"](\.[^'"\n]{0,200})['"]/g;
const IN_A_BUILD = /^(?:\.\.?\/){1,9}(?:dist|build|lib|out)(?=$|\/)/;

export interface Build {
  folder: string;
  lines: string[];
}

/** What must be built before a command that reaches these tests, and the manifests that lack a script to do it. */
export function buildsFor(
  { project, tracked }: Sources,
  { ci, directory }: Candidate,
  calls: readonly Call[],
  reach: readonly TestFile[],
): { steps: Build[]; unbuilt: string[] } {
  const fromCi = (ci?.directory === directory ? ci.builds : []).filter((build) => !changesMachine(project, build));
  if (fromCi.some(({ lines }) => lines.some(isBuild)) || everyCall(calls).some(makesBuild))
    return { steps: fromCi, unbuilt: [] };
  // If CI passes with no build of the other packages, the tests load their source.
  const homes = ci && !ci.ciOnly.some(isBuild) ? [] : [...new Set(reach.flatMap(({ home }) => home ?? []))];
  const packages = [
    ...new Set([...builtDependencies(homes, tracked).filter(hasBuild), ...builtForOwnTests(project, tracked, reach)]),
  ];
  const buildOf = (home: Project): Build => ({ folder: home.directory, lines: [`${managerOf(home).name} run build`] });
  return {
    steps: [...fromCi, ...packages.filter(hasBuild).map(buildOf)],
    unbuilt: packages.filter((home) => !hasBuild(home)).map((home) => posix.join(home.directory, 'package.json')),
  };
}

const hasBuild = (home: Project): boolean => 'build' in manifestOf(home).scripts;

const makesBuild = (call: Call): boolean =>
  ('script' in call && call.script.isTaskRunner) || (!('runner' in call) && isBuild(call.text));

/** A target such as `make build-deps` only sounds like a build. */
function changesMachine(root: Project, { folder, lines }: Build): boolean {
  const calls = everyCall(callsIn(root.within(folder), lines.join('\n')));
  return calls.some(({ text }) => /\b(?:sudo|apt|apt-get|brew|docker) /.test(text));
}

/** Whether the package's entry point is in a build that git does not have. */
function isLoadedFromBuild(home: Project, tracked: TrackedFiles): boolean {
  const { main, exports } = Object(home.json('package.json'));
  const folder = /"(?:\.\/)?(dist|build|lib|out)\//.exec(JSON.stringify(exports ?? main ?? ''))?.[1];
  return folder !== undefined && !tracked.hasAnyUnder(posix.join(home.directory, folder));
}

/** The packages whose own tests load their build, by its path or by the package's. */
function builtForOwnTests(root: Project, tracked: TrackedFiles, files: readonly TestFile[]): Project[] {
  const isSource = (path: string): boolean =>
    SCRIPT_ENDINGS.some((ending) => tracked.has(`${path}.${ending}`)) || tracked.hasAnyUnder(path);
  const loadsBuild = ({ path, home }: TestFile, name: string): boolean => {
    const build = IN_A_BUILD.exec(name)?.[0];
    const target = root.within(posix.join(posix.dirname(path), build ?? name));
    if (build) return !isSource(target.directory);
    return target === home && !isSource(posix.join(home.directory, 'index')) && isLoadedFromBuild(home, tracked);
  };
  const importsOf = ({ path }: TestFile) => [...(root.read(path) ?? '').matchAll(RELATIVE_IMPORT)];
  const loading = files.filter((file) => importsOf(file).some(([, name = '']) => loadsBuild(file, name)));
  return [...new Set(loading.flatMap(({ home }) => home ?? []))];
}

/** The packages of the workspace that these depend on and load as builds, each after those that it needs. */
function builtDependencies(homes: readonly Project[], tracked: TrackedFiles): Project[] {
  const [seen, order] = [new Set<Project>(), [] as Project[]];
  const visit = (home: Project): void => {
    const { dependencies, devDependencies } = manifestOf(home);
    const root = workspaceOf(home);
    for (const member of root ? membersOf(root) : []) {
      if (seen.has(member) || !(manifestOf(member).name in { ...dependencies, ...devDependencies })) continue;
      seen.add(member);
      visit(member);
      if (isLoadedFromBuild(member, tracked)) order.push(member);
    }
  };
  for (const home of homes) visit(home);
  return order;
}
