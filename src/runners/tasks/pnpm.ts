import { posix } from 'node:path';
import * as z from 'zod';
import { pathFrom } from '../../os/files.ts';
import { parseJson } from '../../text/json.ts';
import { manifestOf } from '../project.ts';
import { excluding, takeFlag, unquoted, withoutSince } from './arguments.ts';
import type { TaskRunner } from './task-runner.ts';

const answerSchema = z.lazy(() => z.array(z.object({ name: z.string().optional(), path: z.string() })));

const SELECTING = /--filter|-F|--test-pattern|--changed-files-ignore-pattern/;
const WITH_A_VALUE = new RegExp(`${SELECTING.source}|--workspace-concurrency|--reporter|--resume-from`);

/** The script that it runs. Undefined for `exec`, which runs in every package. */
function scriptOf(args: readonly string[]): string | undefined {
  const words = takeFlag(args, WITH_A_VALUE).rest.map(unquoted);
  const name = words.find((word) => !word.startsWith('-') && word !== 'run');
  return name === 'exec' ? undefined : name === 't' ? 'test' : name;
}

export const pnpm: TaskRunner = {
  settings: ['pnpm-workspace.yaml'],
  // What follows a script's name is for that script.
  starts: /pnpm(?=(?: run| -\S{1,200}){0,6}? ["']?(?:--filter|-F|--recursive|-r)\b)/,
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
    const flags = SELECTING.source.split('|');
    const selecting = flags.flatMap((flag) =>
      takeFlag(args, new RegExp(flag)).values.map((value) => `${flag}=${value}`),
    );
    return [...selecting, 'list', '--recursive', '--depth=-1', '--json'];
  },
  readAnswer(text, args, project, root) {
    const script = scriptOf(args);
    // Some versions print nothing where no package matches.
    return parseJson(text.trim() || '[]', answerSchema)?.flatMap(({ name, path }) => {
      const folder = pathFrom(root, path) || '.';
      const hasScript = !script || manifestOf(project, posix.join(folder, 'package.json')).scripts[script];
      return hasScript ? { name: script ?? 'test', package: name ?? `{./${folder}}`, folder } : [];
    });
  },
};
