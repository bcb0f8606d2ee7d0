/** Follows a command through the project's scripts, down to the test runners that it starts. */
import { RUNNERS } from '../all.ts';
import type { Project } from '../project.ts';
import type { Runner } from '../runner.ts';
import { makeTargets } from './make.ts';
import { composerScripts, denoTasks, packageScripts } from './manifests.ts';
import type { Script, ScriptFile } from './script.ts';
import { assignmentsOf, linesOf, matchStart, type SimpleCommand, simpleCommands } from './shell.ts';
import { noxSessions, toxEnvironments } from './tox.ts';

/** A script of the project's own, such as `./scripts/test.sh`. */
const shellFiles: ScriptFile = {
  testCall: /(?:(?:ba)?sh \S{0,200})?(?<![a-z])tests?\.sh|(?:(?:ba)?sh \S{0,200})?(?<=scripts?\/)test/,
  testCommands: () => [],
  calledBy(project, command) {
    const path = /^(?:(?:ba)?sh )?((?:\.\/)?(?:[\w-]+\/)*(?:[\w-]+\.sh|test))(?!\S)/.exec(command)?.[1];
    const text = path && project.read(path);
    return text ? { body: linesOf(text).join('\n'), isOutline: true } : undefined;
  },
};

const SCRIPT_FILES = [
  packageScripts,
  denoTasks,
  composerScripts,
  makeTargets,
  toxEnvironments,
  noxSessions,
  shellFiles,
];
/** Scripts can call each other in a circle. */
const DEEPEST = 6;

export interface RunnerCall extends SimpleCommand {
  runner: Runner;
  /** The command up to the end of the runner's name. */
  start: string;
}

export interface ScriptCall extends SimpleCommand {
  script: Script;
  calls: Call[];
}

export type Call = RunnerCall | ScriptCall | SimpleCommand;

/** Whether a command runs tests, going by its text alone. */
export function looksLikeTests(command: string): boolean {
  const starts = [
    ...SCRIPT_FILES.map(({ testCall }) => testCall),
    ...RUNNERS.flatMap(({ starts, mayStart }) => [starts, mayStart ?? []].flat()),
  ];
  return starts.some((program) => matchStart(command, program));
}

export function ownTestCommands(project: Project): string[] {
  return SCRIPT_FILES.flatMap((file) => file.testCommands(project));
}

/** A script's commands, each with the runner that it starts or the commands that it leads to. */
export function callsIn(project: Project, text: string, runners = RUNNERS, callers: string[] = []): Call[] {
  return simpleCommands(text).map((command): Call => {
    if (callers.length > DEEPEST || callers.includes(command.text)) return command;
    for (const file of SCRIPT_FILES) {
      const script = file.calledBy(project, command.text);
      if (script)
        return { ...command, script, calls: callsIn(project, script.body, runners, [...callers, command.text]) };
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

/** The call with flags at its end, if from there they reach a runner. */
export function withFlagsAtEnd(call: Call, flags: string): string | undefined {
  const last = 'calls' in call ? call.calls.at(-1) : call;
  // What follows `--` is for another program.
  if (!last || !('runner' in last) || last.text.includes(' -- ')) return undefined;
  if (!('calls' in call)) return `${call.text} ${flags}`;
  const { body, passesFlags } = call.script;
  return passesFlags !== undefined && body.trimEnd().endsWith(last.text)
    ? `${call.text}${passesFlags} ${flags}`
    : undefined;
}
