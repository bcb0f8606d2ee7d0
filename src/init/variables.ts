/** The shell variables that a script sets and reads. */

const ASSIGNMENT =
  /^(\w+)\+?=(?:"?\$\(.*\)"?$|(?:\$\{\{(?:(?!\}\}).)*\}\}|"[^"]*"|'[^']*'|`[^`]*`|(?!\$\{\{)[^\s"'`;&|])*$)/;
/** Quotes and escapes come first, so that a `$` which the shell leaves alone is passed over. */
const PIECE = /'[^']*'|\\.|"(?:\\.|[^"\\])*"|[^'"\\]+/gs;
/** `${NAME-default}` and its like expect that the variable may be unset. */
const USE = /(?<!\\)\$(?:([A-Za-z_]\w*)|\{([A-Za-z_]\w*)\b(?!:?[-=+]))/g;
const SETTING = /(?<![\w-])(\w+)\+?=|\b(?:for|read(?: -r)?) (\w+)/g;
const ON_EVERY_MACHINE = ['HOME', 'PATH', 'PWD', 'RANDOM', 'SHELL', 'USER'];

/** The variable that a line sets, if that is all it does. */
export function assignedBy(line: string): string | undefined {
  return ASSIGNMENT.exec(line)?.[1];
}

export function variablesReadBy(script: string): string[] {
  return (script.match(PIECE) ?? []).filter((piece) => !/^['\\]/.test(piece)).flatMap((piece) => namesIn(piece, USE));
}

/** Those that it reads, and that neither it nor the shell sets. */
export function unsetIn(script: string): string[] {
  const known = [...ON_EVERY_MACHINE, ...namesIn(script, SETTING)];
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

function namesIn(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].flatMap(([, one, other]) => one ?? other ?? []);
}
