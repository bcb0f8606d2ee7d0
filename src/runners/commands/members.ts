/** The packages of a JavaScript workspace. */
import { posix } from 'node:path';
import picomatch from 'picomatch';
import { parseDocument } from 'yaml';
import * as z from 'zod';
import type { Project } from '../project.ts';
import { managerOf, SCRIPT_TESTS } from '../toolchains/node.ts';

/** A package, with the command that a task runner starts in it. */
export interface Member {
  name: string;
  project: Project;
  command: string;
  /** An executor of nx's does that work instead, from the workspace's root. */
  hasExecutor?: boolean;
}

const globs = z.array(z.string()).catch([]);
/** A test's fixture may be broken on purpose. */
const NO_FIXTURES = '!**/{fixtures,__fixtures__,testdata,dist,.next}/**';

function patternsIn(project: Project): string[] {
  const { workspaces } = Object(project.json('package.json'));
  const pnpm = parseDocument(project.read('pnpm-workspace.yaml') ?? '').toJSON()?.packages;
  return globs.parse(pnpm ?? workspaces?.packages ?? workspaces ?? Object(project.json('lerna.json')).packages);
}

/** The root of the workspace that a folder is in. */
export function workspaceOf(project: Project): Project | undefined {
  return project.upwards().find((each) => patternsIn(each).length > 0 || each.has('nx.json'));
}

function foldersWith(root: Project, ...files: string[]): Project[] {
  return [...new Set(root.find(...files, NO_FIXTURES).map(posix.dirname))].map(root.within);
}

export function membersOf(root: Project): Project[] {
  const manifests = patternsIn(root).map((pattern) =>
    pattern.replace(/^(!?)\.\//, '$1').replace(/\/?$/, '/package.json'),
  );
  return foldersWith(root, ...manifests).filter((member) => member !== root);
}

/** Those that the filters choose, by name or by folder. What a filter says of dependents or of changes is passed over. */
export function chosenMembers(root: Project, members: Member[], filters: readonly string[]): Member[] {
  const matches = ({ name, project }: Member, filter: string): boolean => {
    const glob = filter
      .replace(/^!|\^?\.\.\.\^?|\[[^[\]]*\]|^\{(?=\.)|(?<=^\{\..{0,200})\}$/g, '')
      .replace(/^\.\//, '');
    const names = [name, posix.basename(name), posix.relative(root.directory, project.directory)];
    return !glob || glob.startsWith('tag:') || names.some((each) => each && picomatch.isMatch(each, glob));
  };
  const [unwanted, wanted] = [true, false].map((is) => filters.filter((filter) => filter.startsWith('!') === is));
  return members.filter(
    (member) =>
      (!wanted?.length || wanted.some((filter) => matches(member, filter))) &&
      !unwanted?.some((filter) => matches(member, filter)),
  );
}

/** nx finds a target in project.json, among a package's scripts, or through a plugin that sees a runner's settings. */
export function nxProjects(root: Project, task: string, byScript: (project: Project) => Member[]): Member[] {
  const hasPlugins = task === 'test' && root.mentions(/@nx\/(?:jest|vite|vitest)(?:\/plugin)?"/, 'nx.json');
  const projects = new Set([...foldersWith(root, '**/project.json'), ...membersOf(root)]);
  return [...projects].flatMap((project) => {
    const manifest = Object(project.json('package.json'));
    const { name = manifest.name ?? posix.basename(project.directory), targets } = {
      ...manifest.nx,
      ...Object(project.json('project.json')),
    };
    const { executor = '', command, options } = Object(targets?.[task]);
    const [script] = project === root ? [] : byScript(project);
    if (script && !executor) return { ...script, name };
    const signs = executor || (hasPlugins ? project.find('{jest,vite,vitest}.config.*').join() : '');
    const runner = /jest/.test(signs) ? 'jest' : /vite/.test(signs) && 'vitest';
    if (runner && project.has(...SCRIPT_TESTS.files))
      return { name, project, command: `${managerOf(project).exec} ${runner}`, hasExecutor: executor !== '' };
    const own = command ?? options?.command;
    return typeof own === 'string' ? { name, project: root.within(String(options?.cwd ?? '.')), command: own } : [];
  });
}
