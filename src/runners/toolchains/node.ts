import { posix } from 'node:path';
import { dependsOn, manifestOf, type Project } from '../project.ts';
import type { Runner, Toolchain, WorkflowStep } from '../runner.ts';

const NPM = { name: 'npm', lock: 'package-lock.json', exec: 'npx', add: 'npm install -D', install: 'npm ci' };
const MANAGERS = [
  {
    name: 'pnpm',
    lock: 'pnpm-lock.yaml',
    exec: 'pnpm exec',
    add: 'pnpm add -D',
    install: 'pnpm install --frozen-lockfile',
  },
  { name: 'yarn', lock: 'yarn.lock', exec: 'yarn', add: 'yarn add -D', install: 'yarn install --frozen-lockfile' },
  { name: 'bun', lock: 'bun.lock', exec: 'bunx', add: 'bun add -d', install: 'bun install --frozen-lockfile' },
  NPM,
];

/** Node 25 and later come without it. */
const ENABLE_COREPACK = 'corepack enable || (npm install --global corepack && corepack enable)';

/** A package of a workspace has the manager of the workspace's root. */
export function managerOf(project: Project): typeof NPM {
  const named = (folder: Project) =>
    MANAGERS.find(({ name }) => manifestOf(folder).packageManager.startsWith(`${name}@`)) ??
    MANAGERS.find(({ lock }) => folder.has(`${lock}{,b}`));
  return project.upwards().map(named).find(Boolean) ?? NPM;
}

export const SCRIPT_ENDINGS = ['js', 'mjs', 'cjs', 'jsx', 'ts', 'mts', 'cts', 'tsx'];
const SOURCE = `{${SCRIPT_ENDINGS.join()}}`;
export const SCRIPT_TESTS = {
  files: [`**/*[._-]{test,spec}.${SOURCE}`, `**/{test,tests,__tests__}/**/*.${SOURCE}`, `test{,-*}.${SOURCE}`],
  declaration: /^[ \t]*(?:\w+\.)?(?:test|it)\((?:\s{0,50}['"`]([\w ,.-]{1,80}))?/gm,
};
export const RUNS_A_FILE = /(?:node|tsx)(?=(?: -\S{1,200}){0,20} [^\s-]{0,200}(?:test|spec)\S{0,200}$)/;

export const testsImport = (project: Project, name: string): boolean =>
  project.mentions(new RegExp(`(?:from |require\\()['"]${name}['"]`), ...SCRIPT_TESTS.files);

/** A runner that comes as a package of the same name. */
export function packaged(name: string, ...settings: string[]): Omit<Runner, 'starts' | 'report'> {
  return {
    name,
    toolchain: node,
    settings,
    isUsedBy: (project) => dependsOn(project, name) || project.has(...settings),
    usual: (project) => `${managerOf(project).exec} ${name}`,
  };
}

/** `npm ci` empties node_modules and installs everything anew. The other managers are quick when nothing has changed. */
const NPM_INPUTS = ['package.json', 'package-lock.json', 'npm-shrinkwrap.json', '.npmrc'].map((name) => `**/${name}`);
/** One that only adds git hooks does not count. */
const INSTALL_SCRIPT =
  /"(?:(?:pre|post)?(?:install|prepare)|prepublish)" ?: ?"(?!(?:npx )?(?:husky|simple-git-hooks|lefthook)(?: install)?")/;

/** Whether an install may also make something from the project's source. */
const buildsAtInstall = (project: Project): boolean =>
  project.mentions(INSTALL_SCRIPT, '**/package.json') || project.has('**/binding.gyp', '**/*.prisma');

const LOCKED = [...MANAGERS, { ...NPM, lock: 'npm-shrinkwrap.json' }];

export const node: Toolchain = {
  lockfiles: Object.fromEntries(LOCKED.map(({ lock, install }) => [lock, install])),
  installedFrom: ['package.json', ...LOCKED.map(({ lock }) => `${lock}{,b}`)],
  tests: SCRIPT_TESTS,
  packages: { manifests: ['package.json'] },
  install(project, runner, isCommitted) {
    const { dependencies, devDependencies } = manifestOf(project);
    const manager = managerOf(project);
    const unlocked = `${manager.name} install${manager === NPM ? ' --no-package-lock' : ''}`;
    const install = project.find(`${manager.lock}{,b}`).some(isCommitted) ? manager.install : unlocked;
    const hasDependencies = Object.keys({ ...dependencies, ...devDependencies }).length > 0;
    const setup = hasDependencies || install !== unlocked ? install : undefined;
    const [versionFile] = project.find('.nvmrc', '.node-version').map((path) => posix.join(project.directory, path));
    const steps: (WorkflowStep | false)[] = [
      {
        uses: 'actions/setup-node@v6',
        with: {
          ...(versionFile ? { 'node-version-file': versionFile } : { 'node-version': '24' }),
          // A PR can write its own cache. And with no lockfile, the step would fail.
          'package-manager-cache': false,
        },
      },
      [manager.name, runner.name].includes('bun') && { uses: 'oven-sh/setup-bun@v2' },
      ['pnpm', 'yarn'].includes(manager.name) && { run: ENABLE_COREPACK },
      setup !== undefined && { run: setup },
    ];
    return {
      steps: steps.filter((step) => step !== false),
      setup,
      setupInputs: manager === NPM && !buildsAtInstall(project) ? NPM_INPUTS : undefined,
      leaves: project.has('package.json') ? ['node_modules/'] : [],
    };
  },
};
