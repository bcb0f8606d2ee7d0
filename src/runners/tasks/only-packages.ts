/** A run of a few tests need not build every other package and start its runner. */
import { formatCommand } from '../../text/command-line.ts';
import { isInside } from '../../text/paths.ts';
import { projectAt } from '../project.ts';
import type { Selection, SuiteSource, TestRef } from '../suite.ts';
import { readTaskCommand, withArguments } from './calls.ts';

/** The selection without the packages that hold none of these tests. Load the shell's grammar first. */
export function inTheirPackages(selection: Selection, tests: readonly TestRef[], source: SuiteSource): Selection {
  const { taskScopes = [], policy, repository } = source;
  const tested = taskScopes.flatMap((scope) => scope?.tested ?? []);
  // A test outside every package may be run by any of them.
  const isPlaced = ({ file }: TestRef): boolean =>
    tested.some(({ folder }) => folder !== '.' && isInside(file, folder));
  if (tested.length === 0 || !tests.every(isPlaced)) return selection;
  const isIdle = (home: (typeof tested)[number] | undefined): boolean =>
    home !== undefined && !home.mayBeNew && !tests.some(({ file }) => isInside(file, home.folder));
  const text = formatCommand(selection.command ?? policy.command ?? '');
  const command = readTaskCommand(projectAt(source, repository.root, policy.directory), text);
  const changed = command.tasks.flatMap((call, index) => {
    const { tested = [], leftOut = [] } = taskScopes[index] ?? {};
    const idle = tested.filter((each) => isIdle(each) && !leftOut.includes(each.name)).map(({ name }) => name);
    const args = call.runner.forEveryPackage(call.args) ?? call.args;
    return idle.length > 0 ? [[call, call.runner.leavingOut(args, idle)] as const] : [];
  });
  // A package that is left as it is keeps its build in the cache.
  const homeOf = (path: string) =>
    tested.filter(({ folder }) => isInside(path, folder)).sort((a, b) => b.folder.length - a.folder.length)[0];
  const files = selection.files.filter(({ path }) => !isIdle(homeOf(path)));
  return { ...selection, files, ...(changed.length > 0 && { command: withArguments(command, new Map(changed)) }) };
}
