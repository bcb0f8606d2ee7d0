/** Reads shell scripts with the bash grammar, and tells which program a command starts. */
import { posix } from 'node:path';
import type { Node, Parser } from '@vscode/tree-sitter-wasm';
import { parserFor } from '../../syntax/grammars.ts';
import { MAX_BYTES, SHELL_GRAMMAR, tryParse } from '../../syntax/parse.ts';
import { formatCommand } from '../../text/command-line.ts';

/** One program with its arguments and redirections, and where it stands in its script. */
export interface SimpleCommand {
  text: string;
  at: number;
  /** The program and its arguments, without quotes. Empty in text that is not bash. */
  words: string[];
  /** Where the outermost statement that holds it starts. */
  statementAt: number;
  /** Where the innermost subshell that holds it ends, and with that the effect of a `cd`. */
  shellEnd: number;
  /** What follows each `||` that its failure would reach. */
  fallbacks: string[];
}

const COMMAND = /^(?:(?:declaration_|unset_|test_)?command|variable_assignments?)$/;
const MAX_DEPTH = 600;
/** The search for a program behind a launcher goes over a command once for each word, so its length is bounded. */
const LONGEST_COMMAND = 2000;
const ASSIGNMENTS = String.raw`(?:\w+=(?:"[^"]*"|'[^']*'|[^\s"'])* +)*`;
/** Programs that start the one named later on their line. */
const LAUNCHER = String.raw`(?:npx|bunx|cross-env|env|nyc|c8|istanbul|dotenv|xvfb-run|time|node|php|python[\d.]*|coverage|yarn|pnpm|(?:npm|bundle) exec|(?:uv|poetry|pipenv|pdm|pixi|hatch) run|uvx)`;
const INSTALLS =
  /\b(?:(?:npm|pnpm|yarn|bun|pip3?|pipx|uv|poetry|pipenv|pdm|bundle|gem|composer|go|cargo|dotnet|playwright|apt|apt-get|brew)(?: -\S+){0,20} (?:ci|i|install|add|sync|update|restore|get|mod download)(?!\S)|^yarn(?: -\S+)*$)/;

let parser: Parser | undefined;

/** Await this once before a script is read. Only loading the grammar takes time, so no reader need be async. */
export async function loadShellGrammar(): Promise<void> {
  parser = await parserFor(SHELL_GRAMMAR);
}

/** What `read` makes of a script's tree, which is freed afterwards. */
export function readShell<T>(script: string, read: (root: Node) => T): T | undefined {
  if (!parser) throw new Error('The bash grammar is not loaded.');
  // The shell never sees a workflow's expressions. Each gives way to a word of the same length.
  const text = script.replace(/\$\{\{.{0,500}?\}\}/g, (expression) => '%'.repeat(expression.length));
  const tree = text.length > MAX_BYTES ? null : tryParse(parser, text);
  try {
    return tree ? read(tree.rootNode) : undefined;
  } finally {
    tree?.delete();
  }
}

/** A script's commands in order. Those inside another one, as in `$(…)`, are given only `withNested`. */
export function simpleCommands(script: string, { withNested = false } = {}): SimpleCommand[] {
  const textOf = (node: Node, end = node.endIndex): string => script.slice(node.startIndex, end);
  const visit = (
    node: Node,
    around: Pick<SimpleCommand, 'statementAt' | 'shellEnd' | 'fallbacks'>,
    end: number,
    depth: number,
  ): SimpleCommand[] => {
    if (node.type === 'heredoc_body' || depth > MAX_DEPTH) return guessCommands(textOf(node), node.startIndex);
    const children = node.namedChildren.filter((child) => child !== null);
    const [first, second] = children;
    const fallback = node.type === 'list' && node.child(1)?.type === '||' && second ? [textOf(second)] : [];
    const inner = (nodes: Node[]): SimpleCommand[] =>
      nodes.flatMap((child) => {
        const fallbacks = [...(child === first ? fallback : []), ...around.fallbacks];
        const statementAt = depth === 0 ? child.startIndex : around.statementAt;
        const shellEnd = node.type === 'subshell' ? node.endIndex : around.shellEnd;
        return visit(child, { statementAt, shellEnd, fallbacks }, endOf(child, node, end), depth + 1);
      });
    if (!COMMAND.test(node.type)) return inner(children);
    const isWord = ({ type }: Node): boolean => node.type === 'command' && !/assignment$|redirect$/.test(type);
    const words = children.filter(isWord).map((word) => textOf(word).replace(/["']/g, ''));
    return [{ ...around, text: textOf(node, end), at: node.startIndex, words }, ...(withNested ? inner(children) : [])];
  };
  const start = { statementAt: 0, shellEnd: Infinity, fallbacks: [] };
  return readShell(script, (root) => !root.hasError && visit(root, start, 0, 0)) || guessCommands(script, 0);
}

/** Where a node ends, with its redirections. The grammar hangs those of `a && b > c` on the whole list. */
function endOf(node: Node, parent: Node, parentEnd: number): number {
  if (parent.type === 'redirected_statement' && node.startIndex === parent.startIndex)
    return parent.lastChild?.type === 'heredoc_redirect' ? node.endIndex : parent.endIndex;
  return /^(?:list|pipeline)$/.test(parent.type) && node.endIndex === parent.endIndex ? parentEnd : node.endIndex;
}

/** For what is not bash, such as PowerShell, a here-document or one line of an `if`. It may still hold a deploy. */
function guessCommands(text: string, offset: number): SimpleCommand[] {
  return [...text.matchAll(/[^\s;&|][^;&|\n]*/g)].map(({ 0: piece, index }) => {
    const at = offset + index;
    return { text: piece.trimEnd(), at, words: [], statementAt: at, shellEnd: Infinity, fallbacks: [] };
  });
}

/** A script's lines, each whole and without comments. */
export function linesOf(script: string): string[] {
  const commentAt = (line: string) => readShell(line, (root) => root.descendantsOfType('comment')[0]?.startIndex);
  return withLinesJoined(script)
    .split('\n')
    .map((line) => line.slice(0, commentAt(line)).trim())
    .filter(Boolean);
}

/** A backslash at the end of a line carries it on. */
export function withLinesJoined(script: string): string {
  return script.replace(/(?:(?<![ \t])[ \t]+)?\\\r?\n\s*/g, ' ');
}

export function isInstall(command: string): boolean {
  return INSTALLS.test(command);
}

/** Matches from the start of `command` to the end of `program`, if that is what it starts. */
export function matchStart(command: string, program: RegExp): RegExpExecArray | null {
  if (command.length > LONGEST_COMMAND || isInstall(command)) return null;
  const launch = String.raw`(?:(?:\S*/)?${LAUNCHER} (?:.*? )??)??(?:(?:ba)?sh (?=\S*(?:mvn|gradle)w ))?(?:[^\s=]*/)?`;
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
  if (!/;|\|\||\n|(?:^|&& )cd /.test(script) || /^\([^()]*\)$/.test(script)) return script;
  // Two brackets together start a sum.
  return script.startsWith('(') ? `( ${script} )` : `(${script})`;
}

/** One command that starts in `from`, and runs the script in `folder`. */
export function inFolder(from: string, folder: string, script: string[]): string {
  const way = posix.relative(from, folder);
  return [...(way ? [formatCommand(['cd', way])] : []), ...script].join(' && ');
}
