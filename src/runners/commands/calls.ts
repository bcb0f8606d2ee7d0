/** Follows a command through the project's scripts, down to the test runners that it starts. */
import { posix } from 'node:path';
import { staysInRepository } from '../../text/paths.ts';
import { RUNNERS } from '../all.ts';
import type { Project } from '../project.ts';
import type { Runner } from '../runner.ts';
import { makeTargets } from './make.ts';
import { composerScripts, denoTasks, packageScripts } from './manifests.ts';
import type { Script, ScriptFile } from './script.ts';
import { assignmentsOf, linesOf, matchStart, type SimpleCommand, simpleCommands } from './shell.ts';
import { taskFiles } from './task-files.ts';
import { noxSessions, toxEnvironments } from './tox.ts';
import { workspaceScripts } from './workspaces.ts';

/** A script of the project's own, such as `./scripts/test.sh`. */
const shellFiles: ScriptFile = {
  testCall: /(?:(?:ba)?sh \S{0,200})?(?<![a-z])tests?\.sh|(?:(?:ba)?sh \S{0,200})?(?<=scripts?\/)test/,
  testCommands: () => [],
  calledBy(project, command) {
    const path =
      /^(?:(?:uv|poetry|pdm|pipenv) run )?(?:(?:ba)?sh )?((?:\.\/)?(?:[\w-]+\/)*(?:[\w-]+\.sh|test))(?!\S)/.exec(
        command,
      )?.[1];
    const text = path && project.read(path);
    // A variable before a program's name only says where that is installed.
    const lines = linesOf(text || '').map((line) => line.replace(/^\$\{\w+\}(?=\w)/, ''));
    return text ? { body: lines.join('\n'), isOutline: true } : undefined;
  },
};

const SCRIPT_FILES = [
  workspaceScripts,
  packageScripts,
  denoTasks,
  composerScripts,
  makeTargets,
  taskFiles,
  toxEnvironments,
  noxSessions,
  shellFiles,
];
/** Scripts can call each other in a circle. */
const DEEPEST = 8;

interface PlacedCommand extends SimpleCommand {
  /** The folder in which it runs. */
  project: Project;
}

export interface RunnerCall extends PlacedCommand {
  runner: Runner;
  /** The command up to the end of the runner's name. */
  start: string;
}

export interface ScriptCall extends PlacedCommand {
  script: Script;
  calls: Call[];
}

export type Call = RunnerCall | ScriptCall | PlacedCommand;

/** Whether a command runs tests, going by its text alone. */
export function looksLikeTests(command: string): boolean {
  const starts = [
    ...SCRIPT_FILES.map(({ testCall }) => testCall),
    ...RUNNERS.flatMap(({ starts, mayStart }) => [starts, mayStart ?? []].flat()),
  ];
  return starts.some((program) => matchStart(command, program));
}

export function ownTestCommands(project: Project): string[] {
  // A script at the root says more than a workspace's layout does.
  const files = [...SCRIPT_FILES.filter((file) => file !== workspaceScripts), workspaceScripts];
  return files.flatMap((file) => file.testCommands(project));
}

/** A script's commands, each with the runner that it starts or the commands that it leads to. */
export function callsIn(from: Project, text: string, runners = RUNNERS, callers: string[] = []): Call[] {
  return placed(from, simpleCommands(text)).map((command): Call => {
    const { project } = command;
    const caller = `${project.directory} ${command.text}`;
    if (callers.length > DEEPEST || callers.includes(caller)) return command;
    const follow = (body: string): Call[] => callsIn(project, body, runners, [...callers, caller]);
    for (const file of SCRIPT_FILES) {
      const script = file.calledBy(project, command.text, (body) => runnerCalls(follow(body)).length > 0);
      if (script) return { ...command, script, calls: follow(script.body) };
    }
    for (const key of ['starts', 'mayStart'] as const)
      for (const runner of runners) {
        const start = runner[key] && matchStart(command.text, runner[key])?.[0];
        const onlyAsks = / (?:--version|--help|--collect-only)(?!\S)/.test(command.text);
        if (start && !onlyAsks && (key === 'starts' || runner.isUsedBy(project)))
          return { ...command, runner: runner.formIn?.(project) ?? runner, start };
      }
    return command;
  });
}

/** Follows each `cd` to a folder that is named plainly. */
function placed(start: Project, commands: readonly SimpleCommand[]): PlacedCommand[] {
  let moves: { project: Project; until: number }[] = [];
  return commands.map((command) => {
    moves = moves.filter(({ until }) => until > command.at);
    const project = moves.at(-1)?.project ?? start;
    const [program = '', folder = ''] = command.words;
    const isPlain =
      /^[^$`~/*]+(?:\/[^$`*]*)?$/.test(folder) && staysInRepository(posix.join(project.directory, folder));
    if (program === 'popd' || (program === 'cd' && folder === '-')) moves.pop();
    else if (/^(?:cd|pushd)$/.test(program) && isPlain)
      moves.push({ project: project.within(folder), until: command.shellEnd });
    return { ...command, project };
  });
}

/** These calls, and all that they lead to. */
export function everyCall(calls: readonly Call[]): Call[] {
  return calls.flatMap((call) => ('calls' in call ? [call, ...everyCall(call.calls)] : call));
}

export function runnerCalls(calls: readonly Call[]): RunnerCall[] {
  return everyCall(calls).filter((call) => 'runner' in call);
}

/** The commands that give a script its variables when its body is written out in place of the call. */
export function exportsFor({ script, text }: ScriptCall): string[] {
  return [script.env, assignmentsOf(text)].filter(Boolean).map((words) => `export ${words}`);
}

export function runnersIn(calls: readonly Call[]): Runner[] {
  return [...new Set(runnerCalls(calls).map(({ runner }) => runner))];
}

/** The script with each of its commands replaced. */
export function rewritten(script: string, calls: readonly Call[], rewrite: (call: Call) => string): string {
  const parts = calls.map(
    (call, index) => rewrite(call) + script.slice(call.at + call.text.length, calls[index + 1]?.at),
  );
  return script.slice(0, calls[0]?.at) + parts.join('');
}

/** The call with flags at its end, if from there they reach one kind of runner. */
export function withFlagsAtEnd(call: Call, flags: string): string | undefined {
  if (!takesFlags(call)) return undefined;
  return `${call.text}${'script' in call ? call.script.passesFlags : ''} ${flags}`;
}

function takesFlags(call: Call): boolean {
  // What follows `--` is for another program.
  if (!('calls' in call)) return 'runner' in call && !call.text.includes(' -- ');
  const { body, passesFlags, runsInEachPackage } = call.script;
  if (passesFlags === undefined) return false;
  if (runsInEachPackage)
    return (
      runnersIn([call]).length === 1 &&
      call.calls.every((each) => doesNothing(each) || (runnerCalls([each]).length === 1 && takesFlags(each)))
    );
  const last = call.calls.at(-1);
  if (!last || !body.trimEnd().endsWith(last.text)) return false;
  return !('script' in last && last.script.passesFlags) && takesFlags(last);
}

/** As a package with no tests yet does. */
function doesNothing(call: Call): boolean {
  return 'calls' in call ? call.calls.every(doesNothing) : /^(?:cd|echo|true)\b/.test(call.text);
}
