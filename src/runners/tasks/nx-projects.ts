/** The projects of an nx workspace, and the command that a target stands for in each. */
import { posix } from 'node:path';
import type { Project } from '../project.ts';
import { managerOf, SCRIPT_TESTS } from '../toolchains/node.ts';
import { foldersWith, type Member, membersOf, withScript } from './members.ts';

export interface NxProject extends Member {
  /** An executor does the command's work instead, from the workspace's root. */
  hasExecutor?: boolean;
}

/** nx finds a target in project.json, among a package's scripts, or through a plugin that sees a runner's settings. */
export function nxProjects(root: Project, task: string): NxProject[] {
  const hasPlugins = task === 'test' && root.mentions(/@nx\/(?:jest|vite|vitest)(?:\/plugin)?"/, 'nx.json');
  const projects = new Set([...foldersWith(root, '**/project.json'), ...membersOf(root)]);
  return [...projects].flatMap((project) => {
    const manifest = Object(project.json('package.json'));
    const { name = manifest.name ?? posix.basename(project.directory), targets } = {
      ...manifest.nx,
      ...Object(project.json('project.json')),
    };
    const { executor = '', command, options } = Object(targets?.[task]);
    const script = project !== root && withScript(project, task);
    if (script && !executor) return { ...script, name };
    const signs = executor || (hasPlugins ? project.find('{jest,vite,vitest}.config.*').join() : '');
    const runner = /jest/.test(signs) ? 'jest' : /vite/.test(signs) && 'vitest';
    if (runner && project.has(...SCRIPT_TESTS.files))
      return { name, project, command: `${managerOf(project).exec} ${runner}`, hasExecutor: executor !== '' };
    const own = command ?? options?.command;
    return typeof own === 'string' ? { name, project: root.within(String(options?.cwd ?? '.')), command: own } : [];
  });
}
