/** The shell variables that a script sets and reads. */
import { readShell } from '../runners/commands/shell.ts';

const SETTING = /(?<![\w-])(\w+)\+?=|\b(?:for|read(?: -r)?) (\w+)/g;
const ON_EVERY_MACHINE = ['HOME', 'PATH', 'PWD', 'RANDOM', 'SHELL', 'USER'];

/** The variable that a line sets, if that is all it does. */
export function assignedBy(line: string): string | undefined {
  return readShell(line, ({ childCount, firstChild: only }) =>
    childCount === 1 && only?.type === 'variable_assignment' ? only.firstChild?.text : undefined,
  );
}

/** What such a line does is gone when its step ends. */
export function changesShell(line: string): boolean {
  return /^(?:export|cd|source|\.) /.test(line) || assignedBy(line) !== undefined;
}

/** `${NAME-default}` and its like expect that the variable may be unset, and do not count. */
export function variablesReadBy(script: string): string[] {
  const uses = readShell(script, (root) =>
    root.descendantsOfType(['expansion', 'simple_expansion']).map((use) => use?.text),
  );
  return (uses ?? []).flatMap((use = '') => /^\s*\$\{?([A-Za-z_]\w*)\b(?!:?[-=+])/.exec(use)?.[1] ?? []);
}

/** Those that it reads, and that neither it nor the shell sets. */
export function unsetIn(script: string): string[] {
  const known = [...ON_EVERY_MACHINE, ...[...script.matchAll(SETTING)].map(([, assigned, read]) => assigned ?? read)];
  return [...new Set(variablesReadBy(script))].filter((name) => !known.includes(name));
}

/** Left empty, such a variable turns `$OUT/*` into `/*` and `cd $OUT` into the home folder. So the script stops first. */
export function guardingPaths(script: string): string {
  const isPath = (name: string): boolean =>
    new RegExp(String.raw`\$\{?${name}\}?"?[/*]|\b(?:cd|pushd) "?\$\{?${name}\b`).test(script);
  const guards = unsetIn(script)
    .filter(isPath)
    .map((name) => `"\${${name}:?}"`);
  return guards.length > 0 ? `: ${guards.join(' ')} && ${script}` : script;
}
