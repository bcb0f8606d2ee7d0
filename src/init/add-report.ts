/** Keeps the project's own command, and adds only the report. */
import { posix } from 'node:path';
import {
  type Call,
  everyCall,
  exportsFor,
  type RunnerCall,
  runnerCalls,
  type ScriptCall,
} from '../runners/commands/calls.ts';
import { enclosed, inTurn } from '../runners/commands/shell.ts';
import type { Runner } from '../runners/runner.ts';

export interface Reporting {
  command: string;
  /** The paths or globs of its reports. */
  reports: string[];
}

export interface Place {
  /** Where the command runs, from the repository root. */
  directory: string;
  /** Whether a committed file has this path, which a report must then not take. */
  isTracked(path: string): boolean;
}

/** It would open a browser at the end of every run. */
const SHOWS_PAGE = / && (?:go tool cover -html[= ]\S+|(?:xdg-)?open \S+\.html)(?=$| && )/g;

/** Undefined if a runner is behind a script that neither passes anything on nor can be written out. */
export function addReport(text: string, calls: readonly Call[], place: Place): Reporting | undefined {
  const reports = nameReports(runnerCalls(calls), place);
  const exports = new Set<string>();
  let isPossible = true;

  const reporting = (command: string, call: RunnerCall): string =>
    withEnvAndPipe(command, call.runner)
      .replaceAll('{report}', reports.get(call) ?? '')
      .replaceAll('{reporter}', posix.relative(place.directory, call.runner.reporter?.path ?? '.'));

  const rewrite = (call: Call): string => {
    const [first, ...others] = runnerCalls([call]);
    if (!first) return call.text;
    if (!('calls' in call)) return reporting(withFlags(first), first);
    const kept = others.length === 0 && throughScript(call, first);
    if (kept) return reporting(kept, first);
    if (call.script.isOutline) {
      isPossible = false;
      return call.text;
    }
    const { body, after = '' } = call.script;
    for (const command of exportsFor(call)) exports.add(command);
    return enclosed(inTurn([rewriteAll(body, call.calls), after]));
  };
  const rewriteAll = (script: string, inside: readonly Call[]): string =>
    inside
      .map((call, index) => rewrite(call) + script.slice(call.at + call.text.length, inside[index + 1]?.at))
      .reduce((whole, part) => whole + part, script.slice(0, inside[0]?.at));

  const command = rewriteAll(text, calls).replace(SHOWS_PAGE, '');
  const movesAbout = everyCall(calls).some(
    (call) => /^cd /.test(call.text) || ('script' in call && call.script.isSpread),
  );
  const globs = [...reports.values()].map((path) => (movesAbout && !path.includes('*') ? `**/${path}` : path));
  return isPossible ? { command: [...exports, command].join(' && '), reports: [...new Set(globs)] } : undefined;
}

/** Each run gets a file of its own, or it would overwrite the report of the one before. */
function nameReports(calls: readonly RunnerCall[], { isTracked }: Place): Map<RunnerCall, string> {
  const names = new Map<RunnerCall, string>();
  for (const call of calls) {
    const { report } = call.runner;
    const isTaken = (name: string): boolean =>
      !name.includes('*') && (isTracked(name) || [...names.values()].includes(name));
    let name = report;
    for (let count = 2; isTaken(name); count++) name = report.replace(/(?=\.\w+$)/, `-${count}`);
    names.set(call, name);
  }
  return names;
}

function withEnvAndPipe(command: string, { env, pipe }: Runner): string {
  return [env, command, pipe && `${pipe} {report}`].filter(Boolean).join(' ');
}

function withFlags({ text, start, runner: { flags, flagsGoFirst, drops } }: RunnerCall): string {
  const without = (words: string): string => (drops ? words.replace(drops, '') : words);
  if (!flags) return without(text);
  if (flagsGoFirst) return `${without(start)} ${flags}${without(text.slice(start.length))}`;
  // What follows `--` is for another program, unless that is the runner itself, as with `istanbul cover _mocha --`.
  const end = start.endsWith('_mocha') ? -1 : text.indexOf(' -- ', start.length);
  return end < 0 ? `${without(text)} ${flags}` : `${without(text.slice(0, end))} ${flags}${text.slice(end)}`;
}

/** The call of a script, if the report can be had without looking inside it at every run. */
function throughScript(call: ScriptCall, { text, runner }: RunnerCall): string | undefined {
  const { flags, flagsVariable, flagsGoFirst, disturbs, drops, pipe } = runner;
  const scripts = everyCall([call])
    .filter((each) => 'script' in each)
    .map(({ script }) => script);
  const all = scripts.map(({ body, env }) => `${env} ${body}`).join('\n');
  const isPipedOn = pipe && scripts.some(({ body }) => /^\s*\|(?!\|)/.test(body.split(text)[1] ?? ''));
  const hasClash = (drops && text.search(drops) >= 0) || (pipe && /(?<!2)>/.test(text));
  const isOutline = scripts.some((script) => script.isOutline);
  if (scripts.some(({ isSealed }) => isSealed) || isPipedOn || (hasClash && !isOutline)) return undefined;
  // `cargo test` can do without its flag, which only keeps it going after a target has failed.
  if (!flags || (pipe && flagsGoFirst && !flagsVariable)) return call.text;
  if (flagsVariable && !disturbs?.test(all) && !`${call.text}${all}`.includes(`${flagsVariable}=`))
    return `${flagsVariable}="\${${flagsVariable}-} ${flags}" ${call.text}`;
  const last = call.calls.at(-1);
  const endsWithRunner =
    last && 'runner' in last && call.script.body.trimEnd().endsWith(text) && !text.includes(' -- ');
  if (endsWithRunner && !flagsGoFirst && call.script.passesFlags !== undefined)
    return `${call.text}${call.script.passesFlags} ${flags}`;
  return isOutline && !flags.includes('{report}') && !pipe && !runner.env ? call.text : undefined;
}
