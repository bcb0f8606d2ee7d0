export function manifest(script, { scripts, ...rest } = {}) {
  return {
    'package.json': JSON.stringify({ scripts: { test: script, ...scripts }, devDependencies: { some: '1' }, ...rest }),
  };
}

export const NODE_PROJECT = { 'sum.test.mjs': "import { test } from 'node:test';\ntest('adds', () => {});\n" };

/** A project of each kind that `init` knows: its name, its files, the command that it gets, and a step of its workflow. */
export const STARTERS = [
  [
    'vitest with npm',
    { ...manifest('vitest --watch'), 'package-lock.json': '' },
    /^npx vitest run --reporter=default/,
    'run: npm ci',
  ],
  [
    'vitest with pnpm',
    { ...manifest('npm run unit', { scripts: { unit: 'vitest run -c u.ts' } }), 'pnpm-lock.yaml': '' },
    /^pnpm exec vitest run -c u.ts --rep/,
    'corepack enable',
  ],
  ['vitest with bun', { ...manifest('vitest'), 'bun.lock': '' }, /^bunx vitest run/, 'setup-bun'],
  [
    'jest with yarn',
    { ...manifest('jest --watchman=false', { scripts: { pretest: 'tsc' } }), 'yarn.lock': '' },
    /^yarn run pretest && .* yarn jest --watchman=false --rep/,
    'yarn install',
  ],
  [
    'mocha',
    { ...manifest('TZ=UTC mocha -R dot --watch-files src "spec/*.js"'), '.nvmrc': '22' },
    /^TZ=UTC npx mocha "spec\/\*.js" --reporter xunit/,
    'node-version-file',
  ],
  [
    'node:test',
    manifest('node --import tsx --test test/'),
    /^node --import tsx --test --test-reporter.* test\/$/,
    'setup-node',
  ],
  [
    'pytest with pip',
    { 'tests/test_a.py': '', 'requirements.txt': '' },
    /pytest --junitxml=junit.xml --continue-on-collection-errors$/,
    '-r requirements.txt',
  ],
  [
    'pytest with uv',
    { 'pyproject.toml': '[tool.pytest.ini_options]', 'uv.lock': '' },
    /^uv run python -m pytest/,
    'uv sync --locked',
  ],
  [
    'pytest with poetry',
    { 'conftest.py': '', 'poetry.lock': '', '.python-version': '3.13' },
    /^poetry run/,
    'poetry install',
  ],
  ['Go', { 'go.mod': '' }, /^gotestsum --junitfile/, 'setup-go'],
  ['cargo-nextest', { 'Cargo.toml': '' }, /^cargo nextest run/, 'cargo-nextest'],
  ['Maven', { 'pom.xml': '', mvnw: '' }, /^.\/mvnw/, 'cache: maven'],
  ['Gradle', { 'build.gradle.kts': '' }, /^gradle cleanTest test --continue/, 'cache: gradle'],
  ['RSpec', { Gemfile: "gem 'rspec'" }, /^bundle exec rspec/, 'setup-ruby'],
  [
    'PHPUnit',
    { 'composer.json': '{}', 'phpunit.xml.dist': '' },
    /^vendor\/bin\/phpunit --log-junit junit.xml$/,
    'composer install',
  ],
];
