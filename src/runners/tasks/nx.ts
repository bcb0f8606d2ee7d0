import * as z from 'zod';
import { parseJson } from '../../text/json.ts';
import { quoted, takeFlag } from './arguments.ts';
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

export const nx: TaskRunner = {
  settings: ['nx.json'],
  starts: /nx(?:@\S{1,50})?(?= (?:affected|run-many|run|test)\b)/,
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
