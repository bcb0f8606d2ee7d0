/** tox and nox run the tests once for each of their environments. The gate takes their command, and runs it once. */

import { formatCommand } from '../../text/command-line.ts';
import type { Project } from '../project.ts';
import type { Script, ScriptFile } from './script.ts';
import { inTurn, linesOf, matchStart } from './shell.ts';

/** The lines of one setting of `[testenv]`, less those that are only for some environments. */
function setting(project: Project, key: string): string[] {
  const section = /^\[testenv\][ \t]*$(.*?)(?=^\[|(?!.))/ms.exec(project.read('tox.ini') ?? '')?.[1] ?? '';
  const value = new RegExp(String.raw`^(?:${key})[ \t]*=(.*(?:\r?\n(?:[ \t].*)?$)*)`, 'm').exec(section)?.[1];
  return linesOf(value ?? '')
    .filter((line) => !/^[\w!,{}.-]+: /.test(line))
    .map((line) =>
      line
        .replace(/\{(?:toxinidir|tox_root)\}/g, '.')
        .replace(/\{env_?python\}/g, 'python')
        .replace(/\{env_?bin_?dir\}\//g, '')
        .replace(/\{env:\w+:([^{}]*)\}/g, '$1')
        .replace(/\{posargs:?([^{}]*)\}/g, '$1')
        .replace(/ (?:-\S+ )?\S*\{\w+(?::[^{}]*)?\}\S*| \[\]/g, '')
        .trim(),
    );
}

/** What tox installs before it runs the tests, as words for pip. */
export function toxNeeds(project: Project): { packages: string[]; extras: string[] } {
  const packages = setting(project, 'deps').filter((line) => !line.includes('{'));
  return {
    packages: packages.map((line) => (line.startsWith('-') ? line.replace(/^-r ?/, '-r ') : formatCommand([line]))),
    extras: setting(project, 'extras').flatMap((line) => line.split(/, */)),
  };
}

/** They install the project first. Its place on the import path does the same for the checkout as it is now. */
function sealed(project: Project, lines: string[], settings: string[] = []): Script {
  const path = `PYTHONPATH=${project.has('src/**/*.py') ? 'src' : '.'}`;
  return { body: inTurn(lines), env: [path, ...settings].join(' '), isSealed: true };
}

export const toxEnvironments: ScriptFile = {
  testCommands: (project) => (project.has('tox.ini') ? ['tox'] : []),
  calledBy(project, command) {
    if (!matchStart(command, /tox(?!.* -e ?(?:lint|docs?|flake8|mypy|typ|style|format))/)) return undefined;
    const settings = setting(project, 'set_?env').flatMap((line) => {
      const [, name, value = ''] = /^(\w+) *= *(?! )([^{]+)$/.exec(line) ?? [];
      return name ? `${name}=${formatCommand([value])}` : [];
    });
    const lines = [...setting(project, 'commands_pre'), ...setting(project, 'commands')];
    return sealed(
      project,
      lines.map((line) => line.replace(/^- *(.*)/, '$1 || true')),
      settings,
    );
  },
};

export const noxSessions: ScriptFile = {
  testCommands: (project) => (project.has('noxfile.py') ? ['nox'] : []),
  calledBy(project, command) {
    if (!matchStart(command, /nox/)) return undefined;
    const name = / (?:-s|-e|--sessions?)[ =]['"]?(\w+)/.exec(command)?.[1] ?? '(?:unit_?)?tests?|unit';
    const session = new RegExp(String.raw`^def (?:${name})\(.*?(?=^[^\s)]|(?!.))`, 'ms').exec(
      project.read('noxfile.py') ?? '',
    );
    const runs = [...(session?.[0] ?? '').matchAll(/session\.run\(((?:\s*(?:"[^"]*"|'[^']*'),?)+)/g)];
    const lines = runs.map(([, words = '']) =>
      formatCommand([...words.matchAll(/"[^"]*"|'[^']*'/g)].map(([word]) => word.slice(1, -1))),
    );
    return sealed(project, lines);
  },
};
