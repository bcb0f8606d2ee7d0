import { posix } from 'node:path';
import { parse } from 'jsonc-parser';
import * as z from 'zod';
import { formatCommand } from '../../text/command-line.ts';
import { formatJson, parseJson } from '../../text/json.ts';
import type { Project } from '../project.ts';
import { excluding, textOf, unquoted, withFlag, withoutSince } from './arguments.ts';
import { inEach, type Member, membersFor, workspaceOf } from './members.ts';
import { requestIn } from './request.ts';
import type { TaskRunner } from './task-runner.ts';

const answerSchema = z.lazy(() =>
  z.object({
    tasks: z.array(
      z.object({
        taskId: z.string(),
        task: z.string(),
        package: z.string().default('//'),
        directory: z.string().default(''),
        command: z.string(),
        dependencies: z.array(z.string()),
        cache: z.object({ status: z.string() }),
        resolvedTaskDefinition: z.object({
          cache: z.boolean(),
          outputs: z.array(z.string()),
          dependsOn: z.array(z.string()),
        }),
      }),
    ),
  }),
);

const settingsSchema = z.lazy(() => z.looseObject({ tasks: z.record(z.string(), z.looseObject({})) }));

const SETTINGS = ['turbo.json', 'turbo.jsonc'];
const BUILD = /(?:^|#)(?:build|compile)\b/;
const SETS_THE_CACHE = /^--(?:force|cache|no-cache|remote-only|remote-cache-read-only|root-turbo-json)(?:=|$)/;

export const turbo: TaskRunner = {
  settings: SETTINGS,
  starts: /turbo(?:@\S{1,50})?(?! (?:prune|gen|generate|login|link|daemon|watch|ls|query|boundaries)\b)/,
  scriptOf(line, project) {
    const request = requestIn(line.args);
    const { tasks, filters } = request;
    const root = workspaceOf(project) ?? project;
    // Inside a package, turbo runs only that one.
    const folder = project !== root && filters.length === 0 ? '.' : request.folder;
    const members = tasks.flatMap((task) => membersFor(project, { ...request, folder }, task));
    return inEach(project, members, {
      isTaskRunner: true,
      before: buildsBefore(root, line.start, tasks, members),
      passesFlags: line.passed.length > 0 ? '' : ' --',
      forEveryPackage: textOf({ ...line, args: withFlag(widened(line.args), '--continue') }),
    });
  },
  tasksIn(args) {
    const { filters, rest } = withoutSince(widened(args));
    const { tasks } = requestIn(rest);
    const isKept = (word: string, some: readonly string[]): boolean => some.includes(word) || !tasks.includes(word);
    return { tasks, argsFor: (some) => [...rest.filter((word) => isKept(unquoted(word), some)), ...filters] };
  },
  forEveryPackage(args) {
    const { filters, rest, hadSince } = withoutSince(args);
    const others = rest.filter((word) => word !== '--affected');
    return hadSince || others.length < rest.length ? [...others, ...filters] : undefined;
  },
  leavingOut: (args, packages) => [...args, ...excluding(packages)],
  // What is passed to the tasks is part of their keys in the cache.
  question: (args, passed) => [...args, '--dry=json', ...passed],
  readAnswer(text) {
    const tasks = parseJson(text, answerSchema)?.tasks;
    const byId = new Map(tasks?.map((task) => [task.taskId, task]));
    /** A task's hash covers another package only through a `^` task that it waits for, perhaps by way of others. */
    const seesDependencies = (id: string): boolean => {
      const ids = new Set([id]);
      for (const each of ids) for (const next of byId.get(each)?.dependencies ?? []) ids.add(next);
      return [...ids].some((each) => byId.get(each)?.resolvedTaskDefinition.dependsOn.some((on) => on[0] === '^'));
    };
    return tasks?.map(
      ({ taskId, task, command, package: name, directory, cache, resolvedTaskDefinition: definition }) => {
        const folder = posix.normalize(directory.replaceAll('\\', '/'));
        const outputs = definition.outputs.map((glob) =>
          glob.replace(/^(!?)(.*)/, (_, not, path) => not + posix.join(folder, path)),
        );
        const kept = { outputs, seesDependencies: seesDependencies(taskId), isHit: cache.status === 'HIT' };
        return {
          name: task,
          package: name,
          folder,
          isEmpty: command === '<NONEXISTENT>',
          cache: definition.cache ? kept : undefined,
        };
      },
    );
  },
  uncached: { TURBO_FORCE: 'true' },
  cachingOnlyBuilds(project, { args, path, readsOnly }) {
    const own = settingsSchema.safeParse(turboSettings(project)).data;
    if (!own || args.some((word) => SETS_THE_CACHE.test(word))) return undefined;
    const tasks = Object.entries(own.tasks).map(([name, task]) => [
      name,
      BUILD.test(name) ? task : { ...task, cache: false },
    ]);
    return {
      settings: formatJson({ ...own, tasks: Object.fromEntries(tasks) }),
      env: { TURBO_ROOT_TURBO_JSON: path, ...(readsOnly && { TURBO_CACHE: 'local:r,remote:r' }) },
    };
  },
};

/** As much as can be read. A fault in the file is for turbo to complain of. */
function turboSettings(project: Project): unknown {
  return parse(SETTINGS.map((path) => project.read(path)).find(Boolean) ?? '');
}

const widened = (args: readonly string[]): readonly string[] => turbo.forEveryPackage(args) ?? args;

/** What turbo would have run before these tasks. `^build` is the build of each package that one depends on. */
function buildsBefore(root: Project, start: string, tasks: string[], members: readonly Member[]): string {
  const settings = Object(turboSettings(root));
  const needed = tasks.flatMap((task) => (settings.tasks ?? settings.pipeline)?.[task]?.dependsOn ?? []).map(String);
  return [...new Set(needed)]
    .filter((task) => /^\^?[\w:-]+$/.test(task) && !tasks.includes(task.replace('^', '')))
    .map((task) => {
      const filters = members.map(({ name }) => `--filter=${name}${task.startsWith('^') ? '^...' : ''}`);
      return `${start} ${formatCommand(['run', task.replace('^', ''), ...new Set(filters)])}`;
    })
    .join(' && ');
}
