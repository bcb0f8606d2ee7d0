import { posix } from 'node:path';
import * as z from 'zod';
import { pathFrom } from '../../os/files.ts';
import { parseJson } from '../../text/json.ts';
import { manifestOf } from '../project.ts';
import { excluding, takeFlag, withoutSince } from './arguments.ts';
import { packageManagers } from './managers.ts';
import { requestIn } from './request.ts';
import type { TaskRunner } from './task-runner.ts';

const answerSchema = z.lazy(() => z.array(z.object({ name: z.string().optional(), path: z.string() })));

const SELECTING = ['--filter', '-F', '--test-pattern', '--changed-files-ignore-pattern'];

/** The script that it runs. Undefined for `exec`, which runs in every package. */
function scriptIn(args: readonly string[]): string | undefined {
  const [name] = requestIn(args).tasks;
  return name === 'exec' ? undefined : name === 't' ? 'test' : name;
}

export const pnpm: TaskRunner = {
  settings: ['pnpm-workspace.yaml'],
  // What follows a script's name is for that script.
  starts: /pnpm(?=(?: run| -\S{1,200}){0,6}? ["']?(?:--filter|-F|--recursive|-r)\b)/,
  scriptOf: packageManagers.scriptOf,
  forEveryPackage(args) {
    const { filters, rest, hadSince } = withoutSince(args);
    return hadSince ? [...filters, ...rest] : undefined;
  },
  leavingOut(args, packages) {
    // A later filter would bring them back, and one after the script's name would go to the script.
    const { filters, rest } = withoutSince(args);
    return [...filters, ...excluding(packages), ...rest];
  },
  question(args) {
    const selecting = SELECTING.flatMap((flag) =>
      takeFlag(args, new RegExp(flag)).values.map((value) => `${flag}=${value}`),
    );
    return [...selecting, 'list', '--recursive', '--depth=-1', '--json'];
  },
  readAnswer(text, args, project, root) {
    const script = scriptIn(args);
    // Some versions print nothing where no package matches.
    return parseJson(text.trim() || '[]', answerSchema)?.flatMap(({ name, path }) => {
      const folder = pathFrom(root, path) || '.';
      const hasScript = !script || manifestOf(project, posix.join(folder, 'package.json')).scripts[script];
      return hasScript ? { name: script ?? 'test', package: name ?? `{./${folder}}`, folder } : [];
    });
  },
};
