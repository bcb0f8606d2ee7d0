/** tox and nox run the tests once for each of their environments. The gate takes their command, and runs it once. */

import { formatCommand } from '../../text/command-line.ts';
import { readIni } from '../ini.ts';
import type { Project } from '../project.ts';
import { managerOf } from '../toolchains/python-managers.ts';
import type { Script, ScriptFile } from './script.ts';
import { inTurn, isInstall, linesOf, matchStart } from './shell.ts';

/** A line of a setting, with tox's substitutions filled in or left out. */
function filledIn(line: string): string {
  return line
    .replace(/\{(?:toxinidir|tox_root)\}/g, '.')
    .replace(/\{env_?python\}/g, 'python')
    .replace(/\{env_?bin_?dir\}\//g, '')
    .replace(/\{env:\w+:([^{}]*)\}/g, '$1')
    .replace(/\{posargs:?([^{}]*)\}/g, '$1')
    .replace(/ (?:-\S+ )?\S*\{\w+(?::[^{}]*)?\}\S*| \[\]/g, '')
    .trim();
}

/** A line of `commands` as a shell command. A `-` in front tells tox to ignore its failure. */
export function toxCommand(line: string): string {
  return filledIn(line).replace(/^- *(.*)/, '$1 || true');
}

/** The lines of these settings of `[testenv]`, less those that are only for some environments. */
function setting(project: Project, ...names: string[]): string[] {
  const entries = readIni(project.read('tox.ini') ?? '').filter(({ section }) => section === 'testenv');
  return names
    .flatMap((name) => linesOf(entries.find((entry) => entry.name === name)?.value ?? ''))
    .filter((line) => !/^[\w!,{}.-]+: /.test(line))
    .map(filledIn);
}

/** What tox installs before it runs the tests, as words for pip. */
export function toxNeeds(project: Project): { packages: string[]; extras: string[]; installsProject: boolean } {
  const packages = setting(project, 'deps').filter((line) => !line.includes('{'));
  return {
    packages: packages.map((line) => (line.startsWith('-') ? line.replace(/^-r ?/, '-r ') : formatCommand([line]))),
    extras: setting(project, 'extras').flatMap((line) => line.split(/, */)),
    installsProject: !readIni(project.read('tox.ini') ?? '').some(
      ({ section, name, value }) =>
        /^(?:tox\/(?:skipsdist|no_package)|testenv\/skip_install)$/.test(`${section}/${name}`) && /true/i.test(value),
    ),
  };
}

/** They would install the project. With its folder on the import path, the checkout is tested instead. */
function isolated(project: Project, lines: string[], settings: string[] = []): Script {
  const path = `PYTHONPATH=${project.has('src/**/*.py') ? 'src' : '.'}`;
  const manager = managerOf(project);
  const inEnvironment = lines.map((line) => (manager && !isInstall(line) ? `${manager.name} run ${line}` : line));
  return { body: inTurn(inEnvironment), env: [path, ...settings].join(' '), isIsolated: true };
}

const RUNS_TESTS = /tox(?!.* -e ?(?:lint|docs?|flake8|mypy|typ|style|format))/;

export const toxEnvironments: ScriptFile = {
  testCall: RUNS_TESTS,
  // Beside a package manager, a tox.ini that CI does not use is often left over.
  testCommands: (project) => (project.has('tox.ini') && !managerOf(project) ? ['tox'] : []),
  calledBy(project, command) {
    if (!matchStart(command, RUNS_TESTS)) return undefined;
    const settings = setting(project, 'setenv', 'set_env').flatMap((line) => {
      const [, name, value = ''] = /^(\w+) *= *(?! )([^{]+)$/.exec(line) ?? [];
      return name ? `${name}=${formatCommand([value])}` : [];
    });
    return isolated(project, setting(project, 'commands_pre', 'commands').map(toxCommand), settings);
  },
};

export const noxSessions: ScriptFile = {
  testCall: /nox/,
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
    return isolated(project, lines);
  },
};
