// A pnpm workspace for the real turbo, nx and pnpm. `cart` uses `core`, and `ui` stands alone.
import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { BASE_ENV, ROOT } from './process.js';
import { POLICY, Project } from './project.js';

const MODULES = join(ROOT, '.tools/tasks/node_modules');
const env = {
  PATH: `${join(MODULES, '.bin')}${delimiter}${process.env.PATH}`,
  TURBO_TELEMETRY_DISABLED: '1',
  TURBO_NO_UPDATE_NOTIFIER: '1',
  NX_NO_CLOUD: 'true',
  NX_DAEMON: 'false',
};
const TEST = 'node --test --test-reporter=junit --test-reporter-destination=junit.xml';

export const json = JSON.stringify;
export const rootManifest = (scripts) => json({ name: 'shop', packageManager: 'pnpm@12.31.0', scripts });
export const testsOf = (cases) =>
  `import assert from 'node:assert';\nimport test from 'node:test';\nimport * as own from '../index.js';\n\n${Object.entries(
    cases,
  )
    .map(([title, check]) => `test('${title}', () => assert.equal(own.${check}));\n`)
    .join('')}`;

export const packageOf = (name, code, cases, dependencies) => ({
  [`packages/${name}/package.json`]: json({
    name: `@shop/${name}`,
    type: 'module',
    main: 'index.js',
    scripts: { test: TEST },
    dependencies,
  }),
  [`packages/${name}/index.js`]: code,
  [`packages/${name}/test/${name}.test.js`]: testsOf(cases),
});

export const core = (lines = '') =>
  `export function double(n) {\n  return n * 2;\n}\nexport function postage(sum) {\n${lines}  return 5;\n}\n`;
const CART = "import { postage } from '@shop/core';\nexport function total(sum) {\n  return sum + postage(sum);\n}\n";

export class Workspace extends Project {
  /** The policy runs `script` by way of the root's package.json. */
  static with(script, files = {}) {
    const { dir } = Project.create(null);
    const workspace = new Workspace(dir).write({
      [POLICY]: 'command: pnpm run check\nreport: packages/*/junit.xml\n',
      '.gitignore': 'node_modules\n.turbo\n.nx\njunit.xml\n',
      'package.json': rootManifest({ check: script }),
      'pnpm-workspace.yaml': 'packages: [packages/*]\nverifyDepsBeforeRun: false\npmOnFail: ignore\n',
      'turbo.json': json({
        tasks: { all: { dependsOn: ['^all'] }, test: { dependsOn: ['all'], outputs: ['junit.xml'] } },
      }),
      'nx.json': json({ targetDefaults: { test: { cache: true, outputs: ['{projectRoot}/junit.xml'] } } }),
      ...packageOf('core', core(), { doubles: 'double(2), 4', 'doubles nothing': 'double(0), 0' }),
      ...packageOf('cart', CART, { 'adds postage': 'total(10), 15' }, { '@shop/core': 'workspace:*' }),
      ...packageOf('ui', 'export const TITLE = "Shop";\n', { 'has a title': 'TITLE, "Shop"' }),
      ...files,
    });
    execFileSync('pnpm', ['install', '--offline'], { cwd: dir, env: { ...BASE_ENV, ...env }, stdio: 'pipe' });
    symlinkSync(join(MODULES, 'nx'), workspace.path('node_modules/nx'));
    return workspace.commit();
  }

  json(args) {
    return super.json(args, { env });
  }

  /** Checks a new PR that makes these changes to main. */
  check(files, ...flags) {
    this.git('checkout', '-B', 'work', 'main');
    return this.commit(files).run('--base', 'main', ...flags);
  }
}
