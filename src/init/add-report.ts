/** Keeps the project's own command, and adds only the report. */
import { posix } from 'node:path';
import {
  type Call,
  everyCall,
  exportsFor,
  type RunnerCall,
  rewritten,
  runnerCalls,
  type ScriptCall,
  withFlagsAtEnd,
} from '../runners/commands/calls.ts';
import type { Script } from '../runners/commands/script.ts';
import { enclosed, inTurn } from '../runners/commands/shell.ts';
import type { Runner } from '../runners/runner.ts';

export interface Reporting {
  command: string;
  /** The paths or globs of its reports. */
  reports: string[];
  /** The paths that its reports may take, from the repository root. */
  taken: string[];
  /** A workspace's command gave way to a list of today's packages. */
  listsPackages: boolean;
}

/** Whether a committed file or another report has this path from the repository root. */
type IsTaken = (path: string) => boolean;

/** It would open a browser at the end of every run. */
const SHOWS_PAGE = / && (?:go tool cover -html[= ]\S+|(?:xdg-)?open \S+\.html)(?=$| && )/g;

/** Undefined if a runner is behind a script that neither passes anything on nor can be written out. */
export function addReport(text: string, calls: readonly Call[], isUsed: IsTaken): Reporting | undefined {
  const { reports, taken } = nameReports(calls, isUsed);
  const exports = new Set<string>();
  let [isPossible, listsPackages] = [true, false];

  const reporting = (command: string, outer: Call, call: RunnerCall): string =>
    withEnvAndPipe(command, call.runner)
      .replaceAll('{report}', () => `${('script' in outer && outer.script.reportFolder) || ''}${reports.get(call)}`)
      .replaceAll('{reporter}', posix.relative(outer.project.directory, call.runner.reporter?.path ?? '.'));

  const rewrite = (call: Call): string => {
    const [first, ...others] = runnerCalls([call]);
    if (!first) return call.text;
    if (!('calls' in call)) return reporting(startable(withFlags(first), first), call, first);
    const kept = call.script.runsInEachPackage
      ? others.every((other) => reports.get(other) === reports.get(first)) && throughWorkspace(call, first)
      : others.length === 0 && throughScript(call, first);
    if (kept) return reporting(kept, call, first);
    if (call.script.isOutline) {
      isPossible = false;
      return call.text;
    }
    const { before = '', body, after = '', runsInEachPackage = false } = call.script;
    listsPackages ||= runsInEachPackage && call.calls.filter(({ words }) => words[0] === 'cd').length > 1;
    for (const command of exportsFor(call)) exports.add(command);
    return enclosed(inTurn([before, rewritten(body, call.calls, rewrite), after]));
  };

  const command = rewritten(text, calls, rewrite).replace(SHOWS_PAGE, '');
  const changesFolder = everyCall(calls).some((call) => /^(?:cd|pushd) /.test(call.text));
  const globs = [...reports.values()].map((path) => (changesFolder && !path.includes('*') ? `**/${path}` : path));
  if (!isPossible) return undefined;
  return { command: [...exports, command].join(' && '), reports: [...new Set(globs)], taken, listsPackages };
}

/** Each run gets a file of its own, or it would overwrite the report of the one before. */
function nameReports(calls: readonly Call[], isUsed: IsTaken): { reports: Map<RunnerCall, string>; taken: string[] } {
  const [reports, taken] = [new Map<RunnerCall, string>(), [] as string[]];
  for (const call of runnerCalls(calls)) {
    const { report, pipe } = call.runner;
    // A report that is printed may be saved by any script on the way.
    const writers = pipe ? everyCall(calls).filter((each) => runnerCalls([each]).includes(call)) : [call];
    const pathsOf = (name: string): string[] => writers.map(({ project }) => posix.join(project.directory, name));
    const isTaken = (name: string): boolean =>
      !name.includes('*') && pathsOf(name).some((path) => isUsed(path) || taken.includes(path));
    let name = report;
    for (let count = 2; isTaken(name); count++) name = report.replace(/(?=\.\w+$)/, `-${count}`);
    reports.set(call, name);
    taken.push(...pathsOf(name));
  }
  return { reports, taken };
}

/** A wrapper that was committed on Windows is not executable, and making it so would change the tree. */
function startable(command: string, { project }: RunnerCall): string {
  const wrapper = /^\.\/(?:mvn|gradle)w(?= )/.exec(command)?.[0];
  const isPlainText = wrapper && project.read(wrapper)?.startsWith('#!') && !((project.modeOf(wrapper) ?? 0) & 0o100);
  return isPlainText ? `bash ${command}` : command;
}

function withEnvAndPipe(command: string, { env, pipe }: Runner): string {
  return [env, command, pipe && `${pipe} {report}`].filter(Boolean).join(' ');
}

function withFlags({ text, start, runner }: RunnerCall): string {
  const { flags, flagsGoFirst, flagsFollowDashes, drops } = runner;
  const without = (words: string): string => (drops ? words.replace(drops, '') : words);
  if (!flags) return without(text);
  if (flagsGoFirst) return `${without(start)} ${flags}${without(text.slice(start.length))}`;
  const end = flagsFollowDashes?.test(start) ? -1 : text.indexOf(' -- ', start.length);
  if (end < 0) return `${without(text)} ${flags}`;
  // Flags that must follow dashes bring their own.
  const rest = flags.startsWith('-- ') ? without(text.slice(end + ' --'.length)) : text.slice(end);
  return `${without(text.slice(0, end))} ${flags}${rest}`;
}

/** A package that is added later is then tested too. Undefined if the packages cannot all take the same flags. */
function throughWorkspace(call: ScriptCall, { runner }: RunnerCall): string | undefined {
  const { flags, flagsGoFirst, pipe, env } = runner;
  // Printed reports would run into each other, and turbo keeps variables from its tasks.
  if (!flags || flagsGoFirst || pipe || env || runnerCalls([call]).some(mayNotEnd)) return undefined;
  return withFlagsAtEnd({ ...call, text: call.script.forEveryPackage ?? call.text }, flagsFor(call, runner));
}

/** The flags, less one that a script gives already. */
function flagsFor(call: ScriptCall, { flags = '', onlyOnce }: Runner): string {
  const given = runnerCalls([call]).flatMap(({ words }) => words);
  return onlyOnce && given.includes(onlyOnce) ? withoutWord(flags, onlyOnce) : flags;
}

const mayNotEnd = (call: RunnerCall): boolean =>
  clashes({ ...call, text: withoutWord(call.text, call.runner.onlyOnce) });

const withoutWord = (text: string, word: string | undefined): string =>
  text
    .split(' ')
    .filter((each) => each !== word)
    .join(' ');

/** The call of a script, with the runner's flags handed through it. Undefined if the script must be written out instead. */
function throughScript(call: ScriptCall, inner: RunnerCall): string | undefined {
  const scripts = everyCall([call]).flatMap((each) => ('script' in each ? each.script : []));
  const isOutline = scripts.some((script) => script.isOutline);
  if (scripts.some((script) => script.forEveryPackage || hidesReport(script, inner)) || (clashes(inner) && !isOutline))
    return undefined;
  const { flags, flagsVariable, flagsGoFirst, pipe, env } = inner.runner;
  // `cargo test` can do without its flag, which only keeps it going after a target has failed.
  if (!flags || (pipe && flagsGoFirst && !flagsVariable)) return call.text;
  const handedOn = withFlagsInVariable(call, scripts, inner.runner) ?? (!flagsGoFirst && withFlagsAtEnd(call, flags));
  const reportsAnyway = !flags.includes('{report}') && !pipe && !env;
  return handedOn || (isOutline && reportsAnyway ? call.text : undefined);
}

/** The report would stay in the script's own environment, or be piped into another program. */
function hidesReport({ isIsolated, body }: Script, { text, runner }: RunnerCall): boolean {
  return Boolean(isIsolated || (runner.pipe && /^\s*\|(?!\|)/.test(body.split(text)[1] ?? '')));
}

/** The runner's command has a flag that must go, or sends a printed report to a file. */
function clashes({ text, runner: { drops, pipe } }: RunnerCall): boolean {
  return Boolean((drops && text.search(drops) >= 0) || (pipe && /(?<!2)>/.test(text)));
}

/** Undefined if the runner reads no variable, or the scripts set it themselves or run something that it would disturb. */
function withFlagsInVariable({ text }: ScriptCall, scripts: readonly Script[], runner: Runner): string | undefined {
  const { flags, flagsVariable: name, disturbs } = runner;
  const inside = scripts.map(({ body, env }) => `${env} ${body}`).join('\n');
  if (!name || disturbs?.test(inside) || `${text}${inside}`.includes(`${name}=`)) return undefined;
  if (scripts.some(({ overrides }) => overrides?.includes(name))) return undefined;
  return `${name}="\${${name}-} ${flags}" ${text}`;
}
