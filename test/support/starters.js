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
    / && vitest --run --reporter=default/,
    'run: npm ci',
  ],
  [
    'vitest with pnpm',
    { ...manifest('npm run unit', { scripts: { unit: 'vitest run -c u.ts' } }), 'pnpm-lock.yaml': '' },
    / && npm run unit -- --run --rep/,
    'corepack enable',
  ],
  ['vitest with bun', { ...manifest('vitest'), 'bun.lock': '' }, /^bun run test --run/, 'setup-bun'],
  [
    'jest with yarn',
    { ...manifest('jest --watchman=false', { scripts: { pretest: 'tsc' } }), 'yarn.lock': '' },
    /^yarn test --watchAll=false --json /,
    'yarn install',
  ],
  [
    'mocha',
    { ...manifest('TZ=UTC mocha -R dot --watch-files src "spec/*.js"'), '.nvmrc': '22' },
    /^npm test -- --reporter xunit/,
    'node-version-file',
  ],
  ['node:test', manifest('node --import tsx --test test/'), /^NODE_OPTIONS=".*=junit.xml" npm test$/, 'setup-node'],
  [
    'pytest with pip',
    { 'tests/test_a.py': '', 'requirements.txt': '' },
    /pytest --junitxml=junit.xml --continue-on-collection-errors$/,
    '-r requirements.txt',
  ],
  [
    'pytest with uv',
    { 'pyproject.toml': '[tool.pytest.ini_options]', 'uv.lock': '' },
    /^uv run --frozen python -m pytest/,
    'uv sync --frozen',
  ],
  [
    'pytest with poetry',
    { 'conftest.py': '', 'poetry.lock': '', '.python-version': '3.13' },
    /^poetry run/,
    'poetry install',
  ],
  ['Go', { 'go.mod': '' }, /^go test -json -count=1 .\/... \| tee/, 'setup-go'],
  ['cargo', { 'Cargo.toml': '' }, /^cargo test --no-fail-fast --workspace 2>&1 \| tee/, 'checkout'],
  [
    'cargo-nextest',
    { 'Cargo.toml': '', '.config/nextest.toml': '[profile.default.junit]' },
    /^cargo nextest run/,
    'cargo-nextest',
  ],
  ['Maven', { 'pom.xml': '', mvnw: '' }, /^.\/mvnw/, 'setup-java'],
  ['Gradle', { 'build.gradle.kts': '' }, /^gradle cleanTest test --continue/, 'setup-java'],
  ['RSpec', { Gemfile: "gem 'rspec'" }, /Formatter.* bundle exec rspec$/, 'setup-ruby'],
  [
    'PHPUnit',
    { 'composer.json': '{}', 'phpunit.xml.dist': '' },
    /^vendor\/bin\/phpunit --log-junit junit.xml$/,
    'composer install',
  ],

  [
    'Pest',
    { 'composer.json': '{"require-dev":{"pestphp/pest":"3"}}', 'phpunit.xml': '' },
    /^vendor\/bin\/pest --log/,
    'setup-php',
  ],
  [
    'minitest',
    { Gemfile: '', Rakefile: 'Rake::TestTask.new', 'test/a_test.rb': "require 'minitest'" },
    /-rtest_junit" bundle exec rake test$/,
    'setup-ruby',
  ],
  [
    'Android',
    { 'settings.gradle': '', gradlew: '', 'app/src/main/AndroidManifest.xml': '' },
    /^.\/gradlew testDebugUnitTest/,
    'setup-java',
  ],
  ['.NET', { 'Shop.sln': '' }, /^dotnet test --logger trx$/, 'setup-dotnet'],
  ['ctest', { 'CMakeLists.txt': 'enable_testing()' }, /--build build && ctest .*"\$PWD\/junit.xml"$/, 'checkout'],
  ['deno', { 'deno.json': '{}', 'a_test.ts': 'Deno.test()' }, /^deno test --junit-path/, 'setup-deno'],
  ['Playwright', manifest('playwright test'), /^PLAYWRIGHT.* npm test -- --reporter=list,junit$/, 'playwright install'],
  [
    'Django',
    { 'manage.py': '', 'uv.lock': '' },
    /^uv run --frozen python .github\/junit_unittest.py junit.xml manage.py test$/,
    'uv sync',
  ],
];

/** A project's own CI, with a matrix, a service, a secret and a build step. */
export const OWN_CI = `name: CI
on: [push, pull_request]
env:
  TZ: UTC
jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - run: npm run lint
  test:
    runs-on: \${{ matrix.os }}
    strategy:
      matrix:
        os: [windows-latest, ubuntu-24.04]
        node: [22, 20]
    services:
      db:
        image: postgres:16 # as in production
    env:
      DATABASE_URL: postgres://localhost/test
      DEPLOY_TOKEN: \${{ secrets.DEPLOY_TOKEN }}
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      - uses: actions/setup-node@v4
        with:
          node-version: \${{ matrix.node }}
      - if: runner.os == 'Windows'
        run: choco install make
      - run: corepack enable
      - run: npm run build
      - name: Test
        run: |
          npm test
          echo finished
`;
