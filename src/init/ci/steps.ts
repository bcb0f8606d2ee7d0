/** Tells which of CI's commands belong wherever the tests run, and which only on CI's machine. */

import { isInstall, simpleCommands } from '../../runners/commands/shell.ts';
import { formatCommand } from '../../text/command-line.ts';
import { assignedBy, unsetIn, variablesReadBy } from '../variables.ts';

export interface SortedLines {
  anywhere: string[];
  ciOnly: string[];
}

const BUILDS =
  /\b(?:build|build_ext|compile|generate|gen|codegen|tsc|cmake|configure|autogen|collectstatic|compilemessages)\b|^make(?: all| -j ?\d*)*$/;
/** These never run on a person's machine, even as part of a build. */
const NOT_FOR_HERE = /\b(?:sudo|docker|curl|wget|rm|publish|deploy|install)\b|\$\{\{|\$GITHUB_|\$RUNNER_/;
/** Steps such as `generate:env` or `key:generate`, which would overwrite a person's own settings. */
const MAKES_SETTINGS = /(?<!cross)[:_./-](?:dot)?env\b|\b(?:env:|(?:secret|credential|key|cert)s?\b(?!=))/i;
const PACKAGE_NAME = /@[\w.-]{1,100}\/\S{1,100}/g;
/** The tests need nothing that these build, or else their runner builds it. */
const NOT_FOR_TESTS = /\b(?:git|echo|docs?|cargo|go build|goos|goarch|GOOS|GOARCH)\b/;
const ONLY_LINT =
  /^(?:(?:npm|pnpm|yarn|bun)(?: run)? |make |npx |cargo |(?:uv|poetry|pdm) run(?: --[\w-]+){0,9} )?(?:lint|eslint|prettier|fmt|format|clippy|flake8|ruff|black|mypy|pyright|pyrefly|typecheck)\b[^&;\n]*$/;
/** These say where a service or a tool is on CI's machine. */
const OF_THE_MACHINE =
  /URL|URI|DSN|HOST|PORT|USER|DB|DATABASE|^PG|^PATH$|HOME|COLOR|^CI$|^CIBW_|^PIP_|^UV_|^TURBO_|^POETRY_|^CC$|^CXX$/;
export const NAMES_A_SECRET = /pass|token|key|secret|credential|auth/i;
const SHIPS = /(?<!--)\b(?:publish|deploy|semantic-release|(?:git|docker) push|run release)\b/;
/** These build nothing, but a build may need them first. */
const PREPARES = /^(?:export \w+=|cd |mkdir )/;

/** Makes a file of settings from a committed example. */
const COPIES_EXAMPLE =
  /^(?:cp|mv) ([\w./-]{0,200}[./_-](?:example|sample|dist|template|test|ci)\b[\w.-]{0,50}) ([\w./-]{0,200}\w)$/;
/** A value that stands in for a secret. */
const DUMMY_SECRET = /test|dummy|fake|secret|change|insecure|example/i;

/** Its lines cannot be taken apart, or joined into one. */
export function isCompound(lines: readonly string[]): boolean {
  return lines.some((line) => /^(?:if|for|while|case)\b|<<|\{$/.test(line));
}

/** Whether it sends something out into the world. What follows a runner's name, as in `pytest deploy/`, does not count. */
export function ships(script: string): boolean {
  return simpleCommands(script).some(({ text }) =>
    SHIPS.test(text.replace(/\b(?:(?:py|vi|unit)?tests?|specs?|jest|mocha|install)\b.*/s, '')),
  );
}

export function isOnlyLint(script: string): boolean {
  return script
    .trim()
    .split(/\n\s*/)
    .every((line) => ONLY_LINT.test(line));
}

export const isBuild = (command: string): boolean =>
  BUILDS.test(command) && !PREPARES.test(command) && !assignedBy(command);

function isForAnywhere(line: string): boolean {
  return (
    COPIES_EXAMPLE.test(line) ||
    simpleCommands(line).every(
      ({ text }) =>
        (isBuild(text) || PREPARES.test(text)) &&
        !NOT_FOR_HERE.test(text) &&
        !(isBuild(text) && MAKES_SETTINGS.test(text.replace(PACKAGE_NAME, ''))) &&
        !NOT_FOR_TESTS.test(text) &&
        !isInstall(text),
    )
  );
}

function setsVariableOf(later: readonly string[], line: string): boolean {
  const name = assignedBy(line.replace(/^export /, ''));
  return name !== undefined && !NOT_FOR_HERE.test(line) && later.flatMap(variablesReadBy).includes(name);
}

/** The gate refuses a checkout in which a committed file has gone or has changed, as a lockfile may in an install. */
export function keepingTree(script: string): string {
  const kept = (line: string): string =>
    line
      .replace(COPIES_EXAMPLE, 'cp $1 $2')
      .replace(/^npm (?:install|i)(?: --(?!global|no-save)[\w-]+)*$/, '$& --no-save')
      .replace(/^chmod \+x \S*(?:gradle|mvn)w$/, '$& && git config core.fileMode false');
  return script.split('\n').map(kept).join('\n');
}

/** CI starts from a fresh checkout, and a person does not. */
export function repeatable(command: string): string {
  return command.replace(/\bmkdir (?!-p)/g, 'mkdir -p ').replace(COPIES_EXAMPLE, '(test -e $2 || cp $1 $2)');
}

/**
 * Splits a step's lines into those for anywhere, which must be safe to run twice, and the rest.
 * `tests` are the lines that follow them in the step.
 */
export function sortLines(lines: readonly string[], tests: readonly string[] = []): SortedLines {
  const parts = lines.flatMap((line) =>
    /^[^"'(|;]*$/.test(line) ? line.split('&&').map((part) => part.trim()) : line,
  );
  const safe: string[] = [];
  for (const line of isCompound(lines) ? [] : parts.toReversed())
    if (isForAnywhere(line) || setsVariableOf([...safe, ...tests], line)) safe.unshift(line);
  const anywhere = safe.map(repeatable);
  const ciOnly = parts.filter((line) => !safe.includes(line));
  // After a `cd` that is left out, the rest would run in the wrong folder.
  if (ciOnly.some((line) => /\b(?:cd|pushd) /.test(line))) return { anywhere: [], ciOnly: parts };
  return { anywhere, ciOnly };
}

/** Whether a step's lines for anywhere build something, or make a folder whose path is known outside CI. */
export function preparesTests(anywhere: readonly string[], exports: readonly string[]): boolean {
  const makesFolder = anywhere.some((line) => line.startsWith('mkdir'));
  return (
    anywhere.some((line) => isBuild(line) || line.startsWith('(test -e ')) ||
    (makesFolder && unsetIn([...exports, ...anywhere].join('\n')).length === 0)
  );
}

/** Of the lines that only CI gets, those that a person may need to run: no message, and no piece of an `if` or a loop. */
export function worthNaming(ciOnly: readonly string[]): string[] {
  return ciOnly.filter((line) => isInstall(line) || !(isCompound(ciOnly) || /^echo /.test(line) || assignedBy(line)));
}

export function exportsOf(env: Record<string, unknown>): string[] {
  const words = Object.entries(env)
    .filter(
      ([name, value]) =>
        /^\w+$/.test(name) &&
        (/^sqlite[\w+]*:\/\/(?!\/\/)[^$]*$/.test(String(value)) ||
          (!OF_THE_MACHINE.test(name) &&
            (!NAMES_A_SECRET.test(name) || DUMMY_SECRET.test(String(value))) &&
            !/\$|:\/\/|^\/|localhost/.test(String(value)))),
    )
    .map(([name, value]) => `${name}=${formatCommand([String(value ?? '')])}`);
  return words.length > 0 ? [`export ${words.join(' ')}`] : [];
}
