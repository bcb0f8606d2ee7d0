/** Package managers and lerna, which run one script in each package. */
import { manifestOf } from '../project.ts';
import { EVERY_PACKAGE, textOf, withFlag, withoutSince } from './arguments.ts';
import { inEach, membersFor, workspaceOf } from './members.ts';
import { requestIn } from './request.ts';
import type { WorkspaceTool } from './task-runner.ts';

export const packageManagers: WorkspaceTool = {
  starts: /npm|pnpm|yarn|bun/,
  scriptOf(line, project) {
    const { start, args, passed } = line;
    const [isNpm, isPnpm] = [/\bnpm$/.test(start), start.endsWith('pnpm')];
    const request = requestIn(args, isNpm ? /-w/ : undefined);
    const { tasks, filters, folder, isForAll } = request;
    if (!folder && !isForAll && filters.length === 0) return undefined;
    // pnpm hands whatever follows a script's name to that script.
    const first = args.find((word) => word !== 'run') ?? '';
    if (isPnpm && Object.hasOwn(manifestOf(project).scripts, first)) return undefined;
    return inEach(project, membersFor(project, request, tasks[0]), {
      passesFlags: isNpm && passed.length === 0 ? ' --' : '',
      ...(isPnpm && !folder && { forEveryPackage: textOf({ ...line, args: ['--no-bail', ...widenedForPnpm(args)] }) }),
    });
  },
};

/** A filter for every package would also take in the root, whose own script may be this very command. */
function widenedForPnpm(args: readonly string[]): readonly string[] {
  const { filters, rest, hadSince } = withoutSince(args);
  if (!hadSince) return args;
  return [...(filters.join() === `--filter=${EVERY_PACKAGE}` ? ['--recursive'] : filters), ...rest];
}

export const lerna: WorkspaceTool = {
  starts: /lerna/,
  scriptOf(line, project) {
    const isSince = (word: string, index: number): boolean =>
      word.startsWith('--since') || (line.args[index - 1] === '--since' && !word.startsWith('-'));
    const args = withFlag(
      line.args.filter((word, index) => !isSince(word, index)),
      '--no-bail',
    );
    const request = requestIn(args);
    const hasCache = workspaceOf(project)?.has('nx.json');
    return inEach(project, membersFor(project, request, request.tasks[0]), {
      passesFlags: line.passed.length > 0 ? '' : ' --',
      forEveryPackage: textOf({ ...line, args: hasCache ? withFlag(args, '--skip-nx-cache') : args }),
    });
  },
};
