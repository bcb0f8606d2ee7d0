/** A Makefile is read, never asked: even `make -n` runs its `$(shell …)`. */
import type { Project } from '../project.ts';
import type { ScriptFile } from './script.ts';
import { inTurn, linesOf, matchStart, withLinesJoined } from './shell.ts';

const CALL = /make(?<words>(?: [\w./:-]+){1,20})(?<variables>(?: \w{1,100}=(?:"[^"]*"|[^\s"]*)){0,20})$/;
const ANOTHER_MAKEFILE = / (?:-[a-z]*[Cf]|--(?:directory|file|makefile))/;

const makefileOf = (project: Project): string =>
  withLinesJoined(['GNUmakefile', 'makefile', 'Makefile'].map(project.read).find(Boolean) ?? '').replaceAll('\r', '');

/** Make's `$$` is the shell's `$`. */
const forShell = (text: string): string => text.replaceAll('$$', '$');

/** A line of a recipe as a shell command. A `-` in front tells make to ignore its failure. */
export function recipeCommand(line: string): string {
  const command = line.replace(/^[\s@+-]+/, '');
  return /^[\s@+]*-/.test(line) ? `${command} || true` : command;
}

export const makeTargets: ScriptFile = {
  testCall: /make(?: [\w./:-]+){0,9}? (?:tests|check|(?:test|verify)(?![a-z])\S*)/,
  testCommands: (project) =>
    ['test', 'tests', 'check']
      .filter((target) => ruleFor(makefileOf(project), target))
      .map((target) => `make ${target}`),
  calledBy(project, command) {
    const { words, variables = '' } = matchStart(command, CALL)?.groups ?? {};
    const [, folder, rest] = /^ (?:-C|--directory) (\S+)( .*)/.exec(words ?? '') ?? [];
    if (folder && makefileOf(project.within(folder))) return { body: `cd ${folder} && make${rest}${variables}` };
    if (!words || ANOTHER_MAKEFILE.test(words)) return undefined;
    const targets = words.split(' ').filter((word) => /^[a-z]/i.test(word));
    if (targets.length > 1) return { body: inTurn(targets.map((each) => `make ${each}${variables}`)) };
    const makefile = makefileOf(project);
    const rule = targets[0] && ruleFor(makefile, targets[0]);
    if (!rule) return undefined;
    const expand = expander(makefile);
    const first = expand(rule.prerequisites)
      .split(/[\s|]+/)
      .filter(Boolean)
      .map((each) => `make ${each}`);
    const lines = linesOf(rule.recipe).map((line) => expand(recipeCommand(line)).trim());
    const body = inTurn([...first, ...lines]);
    const exported = [...makefile.matchAll(/^export (\w+) *[:?]?= *([^#\n]*)/gm)].map(
      ([, name, value = '']) => `${name}="${expand(value.trim()).replace(/["`\\]/g, '\\$&')}"`,
    );
    const env = exported.join(' ');
    const isOutline = variables !== '' || /\$/.test((body + env).replaceAll('$$', ''));
    return { body: forShell(body), env: forShell(env), overrides: [...makeVariables(makefile).keys()], isOutline };
  },
};

function ruleFor(makefile: string, target: string): { prerequisites: string; recipe: string } | undefined {
  const rules = [
    ...makefile.matchAll(/^([^\s:=#][^:=\n]*):(?!:?=)([^=#\n]*)(?:#.*)?$((?:\n(?:\t.*|#.*|)$)*)/gm),
  ].filter(([, targets = '']) => targets.trim().split(/\s+/).includes(target));
  if (rules.length === 0) return undefined;
  const heads = rules.map(([, , head = '']) => head.split(/;(.*)/));
  return {
    prerequisites: heads.map(([prerequisites]) => prerequisites).join(' '),
    recipe: rules.map(([, , , recipe], index) => `${heads[index]?.[1] ?? ''}${recipe}`).join('\n'),
  };
}

/** The variables that are set plainly, with their values as they are written. */
export function makeVariables(makefile: string): Map<string, string> {
  const values = new Map([
    ['MAKE', 'make'],
    ['CURDIR', '$$PWD'],
    ['PWD', '$$PWD'],
    ['PATH', '$$PATH'],
  ]);
  for (const [, name = '', operator, value = ''] of makefile.matchAll(
    /^(?:export )?(\w+)[ \t]*([:?+]?)=[ \t]*([^#\n]*)/gm,
  ))
    if (name !== 'PATH') values.set(name, `${operator === '+' ? (values.get(name) ?? '') : ''} ${value}`.trim());
  return values;
}

/** Whether it may be set in a way that is not read here: by another makefile, under a condition, in a loop, or for one target. */
function mayBeSet(makefile: string, name: string): boolean {
  return new RegExp(String.raw`^ *[-s]?include |\b${name}[ \t]*[:?+!]*=|\b(?:define|foreach) ${name}\b`, 'm').test(
    makefile,
  );
}

/**
 * Fills in the variables that are set plainly. One that is set nowhere is empty, as it is for make. One that may have
 * a value stays, as does one that starts a path, so that a recipe with `rm -rf $(OUT)/*` is never written out without it.
 */
function expander(makefile: string): (text: string) => string {
  const values = makeVariables(makefile);
  const expand = (text: string, depth = 0): string =>
    depth > 5
      ? text
      : text.replace(/(?<!\$)\$[({](\w+)[)}](?=([/*]?))/g, (use, name: string, path: string) => {
          const value = values.get(name);
          if (value !== undefined) return expand(value, depth + 1);
          return path || mayBeSet(makefile, name) ? use : '';
        });
  return (text) => expand(text);
}
