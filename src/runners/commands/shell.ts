/** As much of the shell's grammar as it takes to see which programs a script starts. */
import { assignedBy } from '../../init/variables.ts';

/** One program with its arguments, and where it stands in its script. */
export interface SimpleCommand {
  text: string;
  at: number;
}

const AND = ' && ';
/** The search for a program behind a launcher goes over a command once for each word, so its length is bounded. */
const LONGEST_COMMAND = 2000;
const SIMPLE_COMMAND =
  /(?:\$\{\{(?:(?!\$\{\{).)*?\}\}|"(?:\\.|[^"\\])*"|'[^']*'|\$\([^)]{0,1000}\)|\\.|[<>]&|&>|[^;&|()\n])+/gs;
const ASSIGNMENTS = String.raw`(?:\w+=(?:"[^"]*"|'[^']*'|[^\s"'])* +)*`;
/** Programs that start the one named later on their line. */
const LAUNCHER = String.raw`(?:npx|bunx|cross-env|env|nyc|c8|istanbul|dotenv|xvfb-run|time|node|php|python[\d.]*|coverage|yarn|pnpm|(?:npm|bundle) exec|(?:uv|poetry|pipenv|pdm) run)`;
const INSTALLS =
  /\b(?:(?:npm|pnpm|yarn|bun|pip3?|pipx|uv|poetry|pipenv|pdm|bundle|gem|composer|go|cargo|dotnet|playwright|apt|apt-get|brew)(?: -\S+){0,20} (?:ci|i|install|add|sync|update|restore|get|mod download)(?!\S)|^yarn(?: -\S+)*$)/;

export function simpleCommands(script: string): SimpleCommand[] {
  return [...script.matchAll(SIMPLE_COMMAND)]
    .map(({ 0: text, index }) => ({ text: text.trim(), at: index + text.length - text.trimStart().length }))
    .filter(({ text }) => text);
}

/** The parts of `a && b && c`. An `&&` inside quotes parts nothing. */
export function stepsInRow(line: string): string[] {
  const ends = simpleCommands(line)
    .map(({ text, at }) => at + text.length)
    .filter((end) => line.startsWith(AND, end));
  return [0, ...ends.map((end) => end + AND.length)].map((start, index) => line.slice(start, ends[index]));
}

/** A script's lines, each whole and without comments. */
export function linesOf(script: string): string[] {
  return withLinesJoined(script)
    .split('\n')
    .map((line) => withoutComment(line.trim()))
    .filter(Boolean);
}

/** A backslash at the end of a line carries it on. */
export function withLinesJoined(script: string): string {
  return script.replace(/(?:(?<![ \t])[ \t]+)?\\\r?\n\s*/g, ' ');
}

/** A `#` that a quote follows may be inside a string. */
function withoutComment(line: string): string {
  if (line.startsWith('#')) return '';
  const afterQuotes = Math.max(line.lastIndexOf('"'), line.lastIndexOf("'")) + 1;
  return (line.slice(0, afterQuotes) + line.slice(afterQuotes).replace(/\s#.*/s, '')).trimEnd();
}

export function isInstall(command: string): boolean {
  return INSTALLS.test(command);
}

/** What such a line does is gone when its step ends. */
export function changesShell(line: string): boolean {
  return /^(?:export|cd|source|\.) /.test(line) || assignedBy(line) !== undefined;
}

/** Matches from the start of `command` to the end of `program`, if that is what it starts. */
export function matchStart(command: string, program: RegExp): RegExpExecArray | null {
  if (command.length > LONGEST_COMMAND || isInstall(command)) return null;
  const launch = String.raw`(?:(?:\S*/)?${LAUNCHER} (?:.*? )??)??(?:[^\s=]*/)?`;
  return new RegExp(`^${ASSIGNMENTS}${launch}(?:${program.source})(?!\\S)`).exec(command);
}

/** The `NAME=value` words that a command starts with. */
export function assignmentsOf(command: string): string {
  return new RegExp(`^${ASSIGNMENTS}`).exec(command.replace(/^(?:cross-env|env) /, ''))?.[0].trim() ?? '';
}

/** Joins scripts so that each runs only if the one before it passed, and none changes the folder of the next. */
export function inTurn(scripts: readonly string[]): string {
  const present = scripts.filter(Boolean);
  return present.map((script) => (present.length > 1 ? enclosed(script) : script)).join(' && ');
}

export function enclosed(script: string): string {
  return /;|\|\||\n|(?:^|&& )cd /.test(script) && !/^\([^()]*\)$/.test(script) ? `(${script})` : script;
}
