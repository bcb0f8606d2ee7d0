/** Tests that load a build which git does not have would fail in a fresh checkout, and test old code in any other. */
import { posix } from 'node:path';
import type { TrackedFiles } from '../git/tracked.ts';
import { manifestOf, type Project } from '../runners/project.ts';
import { membersOf, workspaceOf } from '../runners/tasks/members.ts';
import { SCRIPT_ENDINGS } from '../runners/toolchains/node.ts';
import type { TestFile } from './test-files.ts';

const RELATIVE_IMPORT = /(?:from |import\(?|require\() ?['"](\.[^'"\n]{0,200})['"]/g;
const IN_A_BUILD = /^(?:\.\.?\/){1,9}(?:dist|build|lib|out)(?=$|\/)/;

/** Whether what other code gets when it loads the package is such a build. */
function isLoadedFromBuild(home: Project, tracked: TrackedFiles): boolean {
  const { main, exports } = Object(home.json('package.json'));
  const folder = /"(?:\.\/)?(dist|build|lib|out)\//.exec(JSON.stringify(exports ?? main ?? ''))?.[1];
  return folder !== undefined && !tracked.hasAnyUnder(posix.join(home.directory, folder));
}

/** The packages whose own tests load their build, by its path or by the package's. */
export function builtForOwnTests(root: Project, tracked: TrackedFiles, files: readonly TestFile[]): Project[] {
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
export function builtDependencies(homes: readonly Project[], tracked: TrackedFiles): Project[] {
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
