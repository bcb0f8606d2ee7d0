/** An install changes the machine, so it goes in a step of the workflow and not in the command that authors run. */
import { callsIn, everyCall } from '../runners/commands/calls.ts';
import { isInstall, simpleCommands } from '../runners/commands/shell.ts';
import type { Project } from '../runners/project.ts';
import { changesShell } from './variables.ts';

export interface Separated {
  /** The installs, after whatever gives them their folder and their variables. */
  installs: string[];
  rest: string[];
}

/** More than `a && b && c`, so no part can be taken out. */
const NOT_A_PLAIN_CHAIN = /;|\|\||(?:^|&& )\(/;

export function separateInstalls(lines: readonly string[], isMoved = isInstall): Separated {
  const parts = lines.flatMap((line) => (NOT_A_PLAIN_CHAIN.test(line) ? line : stepsOf(line)));
  const plain = parts.filter((part) => !NOT_A_PLAIN_CHAIN.test(part));
  const moved = new Set(plain.filter((part) => isMoved(part)));
  const upToLast = plain.slice(0, plain.findLastIndex((part) => moved.has(part)) + 1);
  return {
    installs: upToLast.filter((part) => moved.has(part) || changesShell(part)),
    rest: parts.filter((part) => !moved.has(part)),
  };
}

const AND = ' && ';

/** The parts of `a && b && c`. */
function stepsOf(line: string): string[] {
  const ends = simpleCommands(line)
    .map(({ text, at }) => at + text.length)
    .filter((end) => line.startsWith(AND, end));
  return [0, ...ends.map((end) => end + AND.length)].map((start, index) => line.slice(start, ends[index]));
}

/** An install of the project itself, such as `go install ./cmd/tool`, is a build that each commit needs afresh. */
export function installsDependencies(command: string): boolean {
  return isInstall(command) && !/(?<! -[rc]) ['"]?\.(?![\w.])/.test(command);
}

const REWRITES_SOURCE =
  /^(?:go (?:fmt|mod tidy(?!.* -diff))|(?:gofmt|gofumpt|goimports)(?=.* -w)|(?:npx )?prettier(?=.* --write))(?!\S)/;

/** Whether all that it does is tidy committed files, as `make fmt` does. The tests do not need that. */
export function onlyTidies(folder: Project, command: string): boolean {
  const texts = everyCall(callsIn(folder, command)).flatMap((call) => ('calls' in call ? [] : call.text));
  return (
    texts.some((text) => REWRITES_SOURCE.test(text)) &&
    texts.every((text) => REWRITES_SOURCE.test(text) || /^echo |^rm (?:-f )?go\.sum$/.test(text))
  );
}

/** A call of uv that does not say what to do with the lock file. */
const UV_THAT_LOCKS =
  /\buv (?:run|sync)(?!\S)(?![^&;|\n]{0,500} --(?:frozen|locked|no-sync|no-project|upgrade|resolution))/g;

/** By itself, uv rewrites a lock file that is out of date or was made with other settings. */
export function keepingUvLock(script: string): string {
  return script.replace(UV_THAT_LOCKS, '$& --frozen');
}

/** The version is most often that of one leg of a matrix, which an author need not have. */
export function withAnyPython(script: string): string {
  return script.replace(/(?<=\buv run(?: -\S{1,50}){0,9}) (?:--python|-p)[= ]\d[\d.]{0,9}(?= )/g, '');
}
