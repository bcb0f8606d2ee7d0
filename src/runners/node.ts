import { byLeavingOutScripts } from './left-out.ts';
import { dependsOn, manifestOf, type Project } from './project.ts';
import type { Ecosystem, Runner, WorkflowStep } from './runner.ts';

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
  { name: 'bun', lock: 'bun.lock{,b}', exec: 'bunx', add: 'bun add -d', install: 'bun install --frozen-lockfile' },
  NPM,
];

export function managerOf(project: Project): typeof NPM {
  const { packageManager } = manifestOf(project);
  return (
    MANAGERS.find(({ name }) => packageManager.startsWith(`${name}@`)) ??
    MANAGERS.find(({ lock }) => project.has(lock)) ??
    NPM
  );
}

const SOURCE = '{js,mjs,cjs,jsx,ts,mts,cts,tsx}';
const TEST_FILES = [
  `**/*[._-]{test,spec}.${SOURCE}`,
  `**/{test,tests,__tests__}/**/*.${SOURCE}`,
  `test{,-*}.${SOURCE}`,
];
const TESTS = { files: TEST_FILES, declaration: /^[ \t]*(?:\w+\.)?(?:test|it)\(/gm };
const RUNS_A_FILE = /(?:node|tsx)(?=(?: -\S{1,200}){0,20} [^\s-]{0,200}(?:test|spec)\S{0,200}$)/;

const imports = (project: Project, name: string): boolean =>
  project.mentions(new RegExp(`(?:from |require\\()['"]${name}['"]`), ...TEST_FILES);

/** A runner that comes as a package of the same name. */
const packaged = (name: string, ...configs: string[]): Pick<Runner, 'name' | 'isUsedBy' | 'usual'> => ({
  name,
  isUsedBy: (project) => dependsOn(project, name) || project.has(...configs),
  usual: (project) => `${managerOf(project).exec} ${name}`,
});

const RUNNERS: Runner[] = [
  {
    ...packaged('vitest', 'vitest.config.*'),
    starts: /vitest(?! bench)/,
    report: 'junit.xml',
    flags: '--run --reporter=default --reporter=junit --outputFile.junit={report}',
    drops: / (?:--watch|-w|--ui|--run|--outputFile[^\s=]*=\S+|--reporter[= ]junit)(?!\S)|(?<=vitest) (?:watch|dev)\b/g,
    stop: { flag: '--bail=1' },
    selects: byLeavingOutScripts({ runsEmptyFiles: false }),
  },
  {
    ...packaged('jest', 'jest.config.*'),
    starts: /jest(?:\.js)?|(?:react-scripts|craco) test/,
    report: 'junit.xml',
    env: 'JEST_JUNIT_OUTPUT_FILE={report}',
    flags: '--reporters=default --reporters=jest-junit',
    drops: / --watch(?:All)?(?:=true)?(?!\S)| --reporters[= ]\S+/g,
    stop: { flag: '--bail=1' },
    selects: byLeavingOutScripts({ runsEmptyFiles: false }),
    needs: (project) =>
      !dependsOn(project, 'jest-junit') && `Install the reporter: ${managerOf(project).add} jest-junit`,
  },
  {
    ...packaged('mocha', '.mocharc*'),
    starts: /_?mocha/,
    report: 'junit.xml',
    flags: '--reporter xunit --reporter-option output={report}',
    drops: / (?:--watch|-w)(?!\S)/g,
    stop: {
      flag: '--bail',
      variable: 'MOCHA_OPTIONS',
      inheritedBy: {
        endings: ['js', 'cjs', 'mjs', 'jsx', 'ts', 'cts', 'mts', 'tsx'],
        pattern: /child_process|execa|shelljs|cross-spawn|tinyexec|["']zx["']|mocha.(bin|lib.cli)/,
      },
    },
    selects: byLeavingOutScripts({ runsEmptyFiles: true }),
  },
  {
    ...packaged('ava', 'ava.config.*'),
    starts: /ava/,
    report: 'test-report.tap',
    flags: '--tap',
    pipe: '| tee',
    drops: / (?:--watch|-w|--verbose|-v|--tap|-t)(?!\S)/g,
  },
  {
    ...packaged('tap', '.taprc'),
    starts: /tap(?! (?:report|build|plugin))/,
    report: 'test-report.tap',
    flags: '--reporter=tap',
    pipe: '| tee',
    drops: / (?:--watch|-w|(?:--reporter[= ]|-R ?)\S+)(?!\S)/g,
    leaves: ['.tap/', '.nyc_output/'],
  },
  {
    ...packaged('tape'),
    starts: /tape/,
    mayStart: RUNS_A_FILE,
    usual: (project) => `${managerOf(project).exec} tape ${project.has('test.js') ? 'test.js' : "'test/**/*.js'"}`,
    report: 'test-report.tap',
    pipe: '| tee',
  },
  {
    name: 'bun',
    starts: /bun test/,
    isUsedBy: (project) => imports(project, 'bun:test'),
    usual: () => 'bun test',
    report: 'junit.xml',
    flags: '--reporter=junit --reporter-outfile={report}',
    drops: / --watch(?!\S)| --reporter(?:-outfile)?[= ]\S+/g,
  },
  {
    name: 'node:test',
    starts: /(?:node|tsx)(?: \S+){0,8}? --test/,
    mayStart: RUNS_A_FILE,
    isUsedBy: (project) => imports(project, 'node:test'),
    usual: () => 'node --test',
    report: 'junit.xml',
    flags:
      '--test-reporter=spec --test-reporter-destination=stdout --test-reporter=junit --test-reporter-destination={report}',
    // Node takes whatever follows a file name for another file.
    flagsGoFirst: true,
    flagsVariable: 'NODE_OPTIONS',
    selects: byLeavingOutScripts({ runsEmptyFiles: true }),
    drops: / --watch(?!\S)| --test-reporter(?:-destination)?[= ]\S+/g,
  },
  {
    name: 'playwright',
    starts: /playwright test/,
    isUsedBy: (project) => dependsOn(project, '@playwright/test') || project.has('playwright.config.*'),
    usual: (project) => `${managerOf(project).exec} playwright test`,
    report: 'junit.xml',
    env: 'PLAYWRIGHT_JUNIT_OUTPUT_FILE={report}',
    flags: '--reporter=list,junit',
    drops: / --ui(?!\S)/g,
    leaves: ['test-results/'],
  },
];

export const node: Ecosystem = {
  runners: RUNNERS,
  tests: TESTS,
  toolchain(project, runner) {
    const { dependencies, devDependencies } = manifestOf(project);
    const manager = managerOf(project);
    const unlocked = `${manager.name} install${manager === NPM ? ' --no-package-lock' : ''}`;
    const install = project.has(manager.lock) ? manager.install : unlocked;
    const setup = Object.keys({ ...dependencies, ...devDependencies }).length > 0 ? install : undefined;
    const [versionFile] = project.find('.nvmrc', '.node-version');
    const steps: (WorkflowStep | false)[] = [
      {
        uses: 'actions/setup-node@v6',
        with: versionFile ? { 'node-version-file': versionFile } : { 'node-version': '24' },
      },
      [manager.name, runner.name].includes('bun') && { uses: 'oven-sh/setup-bun@v2' },
      ['pnpm', 'yarn'].includes(manager.name) && { run: 'corepack enable' },
      setup !== undefined && { run: setup },
      runner.name === 'playwright' && { run: `${manager.exec} playwright install --with-deps` },
    ];
    return {
      steps: steps.filter((step) => step !== false),
      setup,
      leaves: project.has('package.json') ? ['node_modules/'] : [],
    };
  },
};

export const deno: Ecosystem = {
  runners: [
    {
      name: 'deno',
      starts: /deno test/,
      isUsedBy: (project) =>
        project.has('deno.json{,c}') && project.mentions(/Deno\.test|@std\/testing/, ...TEST_FILES),
      usual: () => 'deno test',
      report: 'junit.xml',
      flags: '--junit-path={report}',
      drops: / --watch(?!\S)| --junit-path[= ]\S+/g,
    },
  ],
  tests: TESTS,
  toolchain: () => ({ steps: [{ uses: 'denoland/setup-deno@v2' }], leaves: [] }),
};
