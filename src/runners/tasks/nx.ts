import * as z from 'zod';
import { parseJson } from '../../text/json.ts';
import { quoted, takeFlag, textOf } from './arguments.ts';
import { chosenMembers, inEach, workspaceOf } from './members.ts';
import { nxProjects } from './nx-projects.ts';
import { itemsOf, requestIn } from './request.ts';
import type { TaskRunner } from './task-runner.ts';

const targetSchema = z.lazy(() => z.object({ inputs: z.array(z.unknown()).optional() }));
const answerSchema = z.lazy(() =>
  z.object({
    graph: z.object({
      nodes: z.record(
        z.string(),
        z.object({ data: z.object({ targets: z.record(z.string(), targetSchema).optional() }) }),
      ),
    }),
    tasks: z.object({
      tasks: z.record(
        z.string(),
        z.object({
          target: z.object({ project: z.string(), target: z.string() }),
          projectRoot: z.string(),
          outputs: z.array(z.string()),
          cache: z.boolean().optional(),
        }),
      ),
    }),
  }),
);

const OF_DEPENDENCIES = /"\^|"dependencies":true|"dependentTasksOutputFiles"/;
const TARGETS = /--targets?|-t/;
const TAKES_LIST = /^(?:--targets?|-t|--projects?|-p|--exclude)(?:=|$)/;

export const nx: TaskRunner = {
  settings: ['nx.json'],
  starts: /nx(?:@\S{1,50})?(?= (?:affected|run-many|run|test|unit)\b)/,
  scriptOf(line, project) {
    const root = workspaceOf(project) ?? project;
    const { targets, filters } = targetsIn(line.args);
    const members = targets.flatMap((target) => chosenMembers(root, nxProjects(root, target), filters));
    const defaults = targets.map((target) => Object(root.json('nx.json')).targetDefaults?.[target]);
    // Only an executor's flags may name the project's folder, and only Jest's takes its runner's own flags.
    const hasExecutor = members.some((each) => each.hasExecutor);
    const takesFlags = !hasExecutor || members.every((each) => each.hasExecutor && each.command.endsWith(' jest'));
    return inEach(project, members, {
      isTaskRunner: true,
      before: /"\^?build"/.test(JSON.stringify(defaults)) ? `${line.start} run-many -t build` : '',
      passesFlags: takesFlags ? '' : undefined,
      // Nx Cloud would be sent a record of each author's runs.
      forEveryPackage: `NX_NO_CLOUD=true ${textOf({ ...line, args: widened(line.args) })}`,
      reportFolder: hasExecutor ? '{projectRoot}/' : '',
    });
  },
  tasksIn(args) {
    const { values, rest } = takeFlag(withCommas(widened(args)), TARGETS);
    return { tasks: values.flatMap(itemsOf), argsFor: (some) => rest.toSpliced(1, 0, '-t', quoted(some.join())) };
  },
  forEveryPackage([command = '', ...args]) {
    const [name, target] = command.split(/:(.*)/);
    if (name !== 'affected') return undefined;
    // `run-many` would hand these to the tasks.
    const { rest } = takeFlag(args, /--base|--head|--files/);
    const others = rest.filter((word) => !/^--(?:uncommitted|untracked)$/.test(word));
    return ['run-many', ...(target ? [`--target=${target}`] : []), ...others];
  },
  leavingOut(args, packages) {
    // nx splits the list only if the flag is given once.
    const { values, rest } = takeFlag(args, /--exclude/);
    return [...rest, `--exclude=${[...values, ...packages.map(quoted)].join(',')}`];
  },
  question: (args) => [...args, '--graph=stdout'],
  readAnswer(text) {
    const answer = parseJson(text, answerSchema);
    if (!answer) return undefined;
    return Object.values(answer.tasks.tasks).map(({ target: { project, target }, projectRoot, outputs, cache }) => {
      const inputs = answer.graph.nodes[project]?.data.targets?.[target]?.inputs;
      const seesDependencies = !inputs || OF_DEPENDENCIES.test(JSON.stringify(inputs));
      const kept = cache === false ? undefined : { outputs, seesDependencies };
      return { name: target, package: project, folder: projectRoot, cache: kept };
    });
  },
  uncached: { NX_SKIP_NX_CACHE: 'true' },
  withoutDaemon: { NX_DAEMON: 'false' },
};

const widened = (args: readonly string[]): readonly string[] => nx.forEveryPackage(args) ?? args;

/** `-t lint test` as `-t=lint,test`. */
function withCommas(args: readonly string[]): string[] {
  const words: string[] = [];
  for (const word of args) {
    const last = words.at(-1) ?? '';
    const isItem = TAKES_LIST.test(last) && /^["']?[\w@*!]/.test(word);
    words.push(isItem ? `${words.pop()}${last.includes('=') ? ',' : '='}${word}` : word);
  }
  return words;
}

function targetsIn(args: readonly string[]): { targets: string[]; filters: string[] } {
  const { values, rest } = takeFlag(withCommas(widened(args)), TARGETS);
  const { tasks, filters } = requestIn(rest, /-p/);
  const [first = '', second] = tasks;
  if (first === 'run-many') return { targets: values.flatMap(itemsOf), filters };
  // One project is named as in `nx run shop:test` or `nx test shop`.
  const [name, target = ''] = rest[0] === 'run' ? first.split(/:(.*)/) : [second, first];
  return { targets: [target], filters: name ? [name] : filters };
}
