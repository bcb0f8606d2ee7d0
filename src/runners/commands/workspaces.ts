/** Commands that run a script in other packages, such as `pnpm -r test`, `turbo test` and `nx run-many -t test`. */
import { posix } from 'node:path';
import { formatCommand } from '../../text/command-line.ts';
import { manifestOf, type Project } from '../project.ts';
import { managerOf } from '../toolchains/node.ts';
import { chosenMembers, type Member, membersOf, nxProjects, workspaceOf } from './members.ts';
import type { Script, ScriptFile } from './script.ts';
import { matchStart } from './shell.ts';

const TOOL =
  /(?<tool>turbo|nx|lerna)(?<rest> .*)|(?<manager>npm|pnpm|yarn|bun)(?<own> (?!(?:\S+ ){0,3}(?:turbo|nx|lerna) ).*)/;
const CHOOSES = /^(?:--filter|-F|--workspace|workspace|--scope|--include|--from|--projects?|-p)$/;
const LEAVES_OUT = /^--(?:exclude|ignore)$/;
const MOVES = /^(?:--prefix|--cwd|--dir|-C)$/;
const NAMES_TASK = /^(?:--targets?|-t)$/;
/** These short flags mean something else to the other tools. */
const LONG_FORMS: Record<string, string> = { 'npm -w': '--workspace', 'yarn -p': '--parallel' };
const TAKES_VALUE = /^--(?:concurrency|workspace-concurrency|base|head|configuration|cache-dir|jobs)$/;
const EVERY_PACKAGE = /^(?:--workspaces|-ws|-r|--recursive|workspaces)$/;
const NO_TASK = /^(?:run|run-script|run-many|affected|foreach|workspaces|\d+)$/;
const ONLY_AFFECTED =
  / --affected(?!\S)| (?:--filter|-F)[= ]\S{0,99}\[\S+| --(?:base|head|since)(?:[= ][^\s-]\S*)?(?!\S)/g;

/** What a command's words ask for. A filter that starts with `!` leaves packages out. */
interface Request {
  tasks: string[];
  filters: string[];
  folder?: string | undefined;
  isForAll: boolean;
}

function requestIn(text: string, tool: string): Request {
  const words = (text.split(' -- ')[0]?.match(/\S+/g) ?? []).map((word) => word.replace(/["']/g, ''));
  const request: Request = { tasks: [], filters: [], isForAll: false };
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const [given = '', joined] = word.split(/=(.*)/);
    const flag = LONG_FORMS[`${tool} ${given}`] ?? given;
    const values = (): string[] => (joined ?? words.shift() ?? '').split(/,(?![^{]{0,200}\})/);
    if (CHOOSES.test(flag)) request.filters.push(...values());
    else if (LEAVES_OUT.test(flag)) request.filters.push(...values().map((value) => `!${value}`));
    else if (NAMES_TASK.test(flag) && tool === 'nx') request.tasks.push(...values());
    else if (MOVES.test(flag)) [request.folder] = values();
    else if (TAKES_VALUE.test(flag)) values();
    else if (!flag.startsWith('-') && !NO_TASK.test(flag)) request.tasks.push(flag.replace(/^affected:/, ''));
    request.isForAll ||= EVERY_PACKAGE.test(flag);
  }
  return request;
}

function inEach(project: Project, members: readonly Member[]): string {
  const moves = ({ project: { directory } }: Member): string =>
    formatCommand(['cd', posix.relative(project.directory, directory) || '.']);
  return members.map((member) => `(${moves(member)} && ${member.command})`).join(' && ');
}

export const workspaceScripts: ScriptFile = {
  testCall: /(?:turbo|nx|lerna)(?: run| run-many| affected| -t)* test(?![a-z])\S*/,
  testCommands(project) {
    const { name, exec } = managerOf(project);
    if (project.mentions(/"test"\s*:/, 'turbo.json')) return [`${exec} turbo run test`];
    if (project.has('nx.json')) return [`${exec} nx run-many -t test`];
    if (workspaceOf(project) !== project) return [];
    return { pnpm: ['pnpm -r run test'], npm: ['npm run test --workspaces --if-present'] }[name] ?? [];
  },
  calledBy(project, command) {
    const { tool = '', rest, manager = '', own } = matchStart(command, TOOL)?.groups ?? {};
    const words = rest ?? own;
    if (words === undefined) return undefined;
    const { tasks, filters, folder, isForAll } = requestIn(words, tool || manager);
    if (manager && !folder && !isForAll && filters.length === 0) return undefined;
    // pnpm hands whatever follows a script's name to that script.
    const first = manager === 'pnpm' && /^(?: run)? ([\w:.-]+)/.exec(words)?.[1];
    if (first && Object.hasOwn(manifestOf(project).scripts, first)) return undefined;
    const start = command.slice(0, -words.length);
    const root = workspaceOf(project) ?? project;
    if (tool === 'nx') return byNx(project, root, start, words, { tasks, filters, isForAll });

    // Inside a package, turbo runs only that one.
    const only = tool === 'turbo' && project !== root && filters.length === 0 ? '.' : folder;
    const candidates = only && !isForAll ? [project.within(only)] : membersOf(root);
    const members = (tool === 'turbo' ? tasks : tasks.slice(0, 1)).flatMap((task) =>
      chosenMembers(root, candidates.flatMap(running(task)), filters),
    );
    if (members.length === 0) return undefined;
    const needsDashes = (tool || manager === 'npm') && !/ --(?!\S)/.test(words);
    const script = { body: inEach(project, members), passesFlags: needsDashes ? ' --' : '', runsInEachPackage: true };
    const whole = words.replace(ONLY_AFFECTED, '');
    if (tool === 'turbo') {
      const afresh = start + withFlags(whole, '--force', '--continue');
      // Flags reach every task that it names, and only the tests take them.
      const passesFlags = tasks.length === 1 ? script.passesFlags : undefined;
      return { ...script, passesFlags, afresh, before: turboBuilds(root, start, tasks, members) };
    }
    if (tool === 'lerna')
      return { ...script, afresh: start + withFlags(whole, '--no-bail', root.has('nx.json') && '--skip-nx-cache') };
    return manager === 'pnpm' && !folder ? { ...script, afresh: `${start} --no-bail${whole}` } : script;
  },
};

/** The package as one that runs this script, if it has it. */
function running(task: string): (project: Project) => Member[] {
  return (project) => {
    const { name, scripts } = manifestOf(project);
    return Object.hasOwn(scripts, task) ? [{ name, project, command: `${managerOf(project).name} run ${task}` }] : [];
  };
}

/** The flags that it lacks go before any that are for the scripts. */
function withFlags(words: string, ...flags: (string | false)[]): string {
  const lacking = flags.filter((flag) => flag && !words.includes(` ${flag}`));
  return words.replace(/(?= -- |$)/, () => lacking.map((flag) => ` ${flag}`).join(''));
}

/** What turbo would have run before these tasks. `^build` is the build of each package that one depends on. */
function turboBuilds(root: Project, start: string, tasks: string[], members: readonly Member[]): string {
  const settings = Object(root.json('turbo.json'));
  const needed = tasks.flatMap((task) => (settings.tasks ?? settings.pipeline)?.[task]?.dependsOn ?? []).map(String);
  return [...new Set(needed)]
    .filter((task) => /^\^?[\w:-]+$/.test(task) && !tasks.includes(task.replace('^', '')))
    .map((task) => {
      const filters = members.map(({ name }) => `--filter=${name}${task.startsWith('^') ? '^...' : ''}`);
      return `${start} ${formatCommand(['run', task.replace('^', ''), ...new Set(filters)])}`;
    })
    .join(' && ');
}

function byNx(project: Project, root: Project, start: string, words: string, request: Request): Script | undefined {
  const isForMany = /^ (?:run-many|affected)\b/.test(words);
  const [first = '', second] = request.tasks;
  // One project is named as in `nx run shop:test` or `nx test shop`.
  const [named, task = ''] = words.startsWith(' run ') ? first.split(/:(.*)/) : [second, first];
  const filters = isForMany || !named ? request.filters : [named];
  const tasks = isForMany ? request.tasks : [task];
  const members = tasks.flatMap((each) => chosenMembers(root, nxProjects(root, each, running(each)), filters));
  if (members.length === 0) return undefined;
  const whole = words.replace(ONLY_AFFECTED, '').replace(/^ affected(?::(\S+))?/, (_, target) => {
    return target ? ` run-many -t ${target}` : ' run-many';
  });
  const needsBuild = /"\^?build"/.test(JSON.stringify(Object(root.json('nx.json')).targetDefaults?.test ?? {}));
  // Only an executor's flags may name the project's folder, and only Jest's takes its runner's own flags.
  const byExecutor = members.filter(({ hasExecutor }) => hasExecutor);
  const isAlike =
    byExecutor.length === 0 || members.every(({ hasExecutor, command }) => hasExecutor && command.endsWith(' jest'));
  return {
    body: inEach(project, members),
    before: needsBuild ? `${start} run-many -t build` : '',
    passesFlags: tasks.length === 1 && isAlike ? '' : undefined,
    runsInEachPackage: true,
    // With no cache, Nx Cloud would only be sent a record of each author's runs.
    afresh: `NX_NO_CLOUD=true ${start}${withFlags(whole, '--skip-nx-cache')}`,
    reportFolder: byExecutor.length > 0 ? '{projectRoot}/' : '',
  };
}
