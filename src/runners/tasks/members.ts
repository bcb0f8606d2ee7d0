/** The packages of a JavaScript workspace. */
import { posix } from 'node:path';
import picomatch from 'picomatch';
import { parseDocument } from 'yaml';
import * as z from 'zod';
import type { Script } from '../commands/script.ts';
import { inFolder } from '../commands/shell.ts';
import { manifestOf, type Project } from '../project.ts';
import { managerOf } from '../toolchains/node.ts';
import type { Request } from './request.ts';

/** A package, with the command that a task runner starts in it. */
export interface Member {
  name: string;
  project: Project;
  command: string;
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

export function foldersWith(root: Project, ...files: string[]): Project[] {
  return [...new Set(root.find(...files, NO_FIXTURES).map(posix.dirname))].map(root.within);
}

export function membersOf(root: Project): Project[] {
  const manifests = patternsIn(root).map((pattern) =>
    pattern.replace(/^(!?)\.\//, '$1').replace(/\/?$/, '/package.json'),
  );
  return foldersWith(root, ...manifests).filter((member) => member !== root);
}

/** Those that the filters choose, by name or by folder. What a filter says of dependents or of changes is passed over. */
export function chosenMembers<T extends Member>(root: Project, members: T[], filters: readonly string[]): T[] {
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

/** The package as one that runs this script, if it has it. */
export function withScript(project: Project, script: string): Member | undefined {
  const { name, scripts } = manifestOf(project);
  return Object.hasOwn(scripts, script)
    ? { name, project, command: `${managerOf(project).name} run ${script}` }
    : undefined;
}

/** The packages in which a request that is made in `project` runs this script. */
export function membersFor(project: Project, { filters, folder, isForAll }: Request, script = ''): Member[] {
  const root = workspaceOf(project) ?? project;
  const candidates = folder && !isForAll ? [project.within(folder)] : membersOf(root);
  return chosenMembers(
    root,
    candidates.flatMap((each) => withScript(each, script) ?? []),
    filters,
  );
}

/** The script that runs each member's command. Undefined if there is no member. */
export function inEach(from: Project, members: readonly Member[], more: Partial<Script>): Script | undefined {
  const commands = members.map(({ project, command }) => `(${inFolder(from.directory, project.directory, [command])})`);
  return members.length > 0 ? { body: commands.join(' && '), runsInEachPackage: true, ...more } : undefined;
}
