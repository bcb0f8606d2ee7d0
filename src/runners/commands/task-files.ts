/** The tasks of just, pixi and their like, read only to see which test runner they start. Flags then reach it through a variable. */
import { parseDocument } from 'yaml';
import type { Project } from '../project.ts';
import type { ScriptFile } from './script.ts';
import { linesOf, matchStart } from './shell.ts';

type Tasks = Record<string, unknown>;

/** Every table of this name, however deep: pixi has one for each feature, and hatch for each environment. */
function tablesNamed(name: string, value: unknown): Tasks {
  const entries = typeof value === 'object' ? Object.entries(value ?? {}) : [];
  return Object.assign({}, ...entries.map(([key, inner]) => (key === name ? inner : tablesNamed(name, inner))));
}

const settingsOf = (project: Project, tool: string): unknown => [
  project.toml(`${tool}.toml`),
  Object(project.toml('pyproject.toml').tool)[tool],
];

function justRecipes(project: Project): Tasks {
  const [path = 'justfile'] = project.find('{justfile,Justfile,.justfile}');
  const recipes = (project.read(path) ?? '').matchAll(/^@?([\w-]+)(?: [^:\n]*)?:(?!=)(.*)((?:\n[ \t].*)*)/gm);
  return Object.fromEntries(
    [...recipes].map(([, name, first = '', body = '']) => [
      name,
      [...(first.match(/[\w-]+/g) ?? []), ...linesOf(body).map((line) => line.replace(/^@/, ''))],
    ]),
  );
}

function taskfileTasks(project: Project): Tasks {
  const [path] = project.find('Taskfile.{yml,yaml}');
  if (path) return Object(parseDocument(project.read(path) ?? '').toJSON()?.tasks);
  return tablesNamed('tasks', settingsOf(project, 'taskipy'));
}

/** By the words that start a task. */
const TOOLS: Record<string, (project: Project) => Tasks> = {
  'pixi run': (project) => tablesNamed('tasks', settingsOf(project, 'pixi')),
  'hatch run': (project) => tablesNamed('scripts', settingsOf(project, 'hatch')),
  'pdm run': (project) => tablesNamed('scripts', settingsOf(project, 'pdm')),
  'pipenv run': (project) => tablesNamed('scripts', project.toml('Pipfile')),
  poe: (project) => tablesNamed('tasks', settingsOf(project, 'poe')),
  just: justRecipes,
  task: taskfileTasks,
};
const CALL = new RegExp(
  String.raw`(?<tool>${Object.keys(TOOLS).join('|')})(?: (?:-e|--environment) \S+| [-+]\S+){0,9} (?<name>[\w:.-]+)`,
);

/** The commands of a task, which is one, a list of them, or a table that holds them. */
function commandsOf(task: unknown): string[] {
  if (typeof task === 'string') return linesOf(task);
  if (Array.isArray(task)) return task.flatMap(commandsOf);
  const keys = ['depends-on', 'deps', 'cmd', 'cmds', 'shell', 'sequence', 'composite', 'ref', 'task'];
  return task && typeof task === 'object' ? keys.flatMap((key) => commandsOf(Object(task)[key])) : [];
}

export const taskFiles: ScriptFile = {
  testCall: /(?:(?:pixi|hatch|pdm) run|poe|just|task) test(?![a-z])\S*/,
  // These need no program besides the one that installs the project.
  testCommands: (project) =>
    ['pixi run', 'hatch run', 'pdm run', 'pipenv run'].flatMap((tool) =>
      TOOLS[tool]?.(project).test ? `${tool} test` : [],
    ),
  calledBy(project, command) {
    const { tool = '', name = '' } = matchStart(command, CALL)?.groups ?? {};
    const tasks = TOOLS[tool]?.(project) ?? {};
    // hatch puts the environment before the name.
    const own = [name, name.replace(/^[\w.-]+:/, '')].find((each) => Object.hasOwn(tasks, each));
    if (!own) return undefined;
    const isAnotherTask = (line: string): boolean => line !== own && Object.hasOwn(tasks, line);
    const lines = commandsOf(tasks[own]).map((line) => (isAnotherTask(line) ? `${tool} ${line}` : line));
    const folder = Object(tasks[own]).dir ?? Object(tasks[own]).cwd;
    const body = [...(folder ? [`cd ${folder}`] : []), ...lines].join('\n');
    return {
      body: body.replace(/\{\{[^{}]{0,200}\}\}|\{args[^{}]{0,200}\}/g, ''),
      isOutline: true,
      program: /^(?:just|task|pixi|hatch)\b/.exec(command)?.[0],
    };
  },
};
