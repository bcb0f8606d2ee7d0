/** The scripts in package.json, deno.json and composer.json. */
import picomatch from 'picomatch';
import * as z from 'zod';
import { manifestOf, type Project } from '../project.ts';
import { managerOf } from '../toolchains/node.ts';
import type { ScriptFile } from './script.ts';
import { inTurn, matchStart } from './shell.ts';

const CALL =
  /(?<tool>npm|pnpm|yarn|bun(?= run)|node(?= --run))(?: -\S+){0,9}(?: run(?:-script)?(?: -\S+){0,9})? (?<name>[\w:.-]+)(?<rest> .*)?/;
const ON_THE_PATH = 'PATH="$PWD/node_modules/.bin:$PATH"';

export const packageScripts: ScriptFile = {
  testCall:
    /(?:(?:npm|pnpm|yarn|bun|node)(?: -\S+| run| run-script| workspaces){0,9}|run-[sp]|npm-run-all) (?:t|unit|(?:test|verify)(?![a-z])\S*)/,
  testCommands(project) {
    const { scripts } = manifestOf(project);
    const { name: manager } = managerOf(project);
    return ['test', 'test:unit', 'test-unit', 'unit', 'test:ci']
      .filter((name) => scripts[name] && !scripts[name].includes('no test specified'))
      .map((name) => (name === 'test' && manager !== 'bun' ? `${manager} test` : `${manager} run ${name}`));
  },
  calledBy(project, command) {
    const { scripts } = manifestOf(project);
    const several = matchStart(command, /(?:run-[sp]|npm-run-all)(?<names> .*)/)?.groups?.names;
    if (several) return { body: inTurn(scriptsNamed(several, scripts).map((name) => `npm run ${name}`)) };
    const { tool, name: given = '', rest = '' } = matchStart(command, CALL)?.groups ?? {};
    if (!tool) return undefined;
    const name = given === 't' ? 'test' : given;
    const dashes = (tool === 'npm' || tool === 'node') && !/ --(?!\S)/.test(rest) ? ' --' : '';
    if (!Object.hasOwn(scripts, name)) return undefined;
    const [before = '', after] = ['pre', 'post'].map((when) =>
      scripts[when + name] ? `${tool} run ${when}${name}` : '',
    );
    const flags = tool === 'npm' ? (/ --( .*)/.exec(rest)?.[1] ?? '') : rest.replace(/^ --(?!\S)/, '');
    return { body: inTurn([before, scripts[name] + flags]), after, passesFlags: dashes, env: ON_THE_PATH };
  },
};

function scriptsNamed(words: string, scripts: Record<string, string>): string[] {
  const patterns = (words.match(/[^\s'"]+/g) ?? []).filter((word) => !word.startsWith('-'));
  return patterns.flatMap((pattern) => Object.keys(scripts).filter((name) => picomatch.isMatch(name, pattern)));
}

const commands = z.record(z.string(), z.union([z.string(), z.array(z.string())]).catch([])).catch({});
const tableIn = (project: Project, path: string, key: 'scripts' | 'tasks'): Map<string, string | string[]> =>
  new Map(Object.entries(commands.parse(Object(project.json(path))[key])));

export const denoTasks: ScriptFile = {
  testCall: /deno task test(?![a-z])\S*/,
  testCommands: (project) => (tableIn(project, 'deno.json', 'tasks').has('test') ? ['deno task test'] : []),
  calledBy(project, command) {
    const name = matchStart(command, /deno task (?<name>\S+)/)?.groups?.name;
    const body = name && tableIn(project, 'deno.json', 'tasks').get(name);
    return typeof body === 'string' ? { body, passesFlags: '' } : undefined;
  },
};

export const composerScripts: ScriptFile = {
  testCall: /composer(?: -\S+| run| run-script){0,9} (?:test|verify)(?![a-z])\S*/,
  testCommands: (project) => (tableIn(project, 'composer.json', 'scripts').has('test') ? ['composer test'] : []),
  calledBy(project, command) {
    const name = matchStart(command, /composer(?: run(?:-script)?)? (?<name>\S+)/)?.groups?.name;
    const script = name && tableIn(project, 'composer.json', 'scripts').get(name);
    if (!script) return undefined;
    const flags = / --( .*)/.exec(command)?.[1] ?? '';
    const lines = [script]
      .flat()
      .filter((line) => !/^\S+::/.test(line))
      .map((line) => composerLine(line, flags));
    const dashes = flags ? '' : ' --';
    // Composer hands the flags to every command of a list.
    const passesFlags = lines.length === 1 ? dashes : undefined;
    return { body: inTurn(lines), passesFlags, env: 'PATH="$PWD/vendor/bin:$PATH"' };
  },
};

/** One command of a Composer script as the shell would run it, with the flags that the script was called with. */
function composerLine(line: string, flags: string): string {
  if (line.startsWith('@putenv ')) return line.replace('@putenv', 'export');
  const [, name, own = ''] = /^@(?!php |composer )(\S+)(.*)/.exec(line) ?? [];
  return name ? `composer ${name}${(own || flags) && ' --'}${own}${flags}` : line.replace(/^@/, '') + flags;
}
