import type { Runner, Toolchain } from '../runner.ts';

const CONFIG = 'phpunit{,.dist}.xml{,.dist}';

const toolchain: Toolchain = {
  lockfiles: { 'composer.lock': 'composer install' },
  installedFrom: ['composer.{json,lock}'],
  tests: { files: ['**/*Test.php'], declaration: /function test|^(?:test|it)\(/gm },
  install(project) {
    const setup = project.has('composer.json') ? 'composer install --no-interaction' : undefined;
    return {
      steps: [
        { uses: 'shivammathur/setup-php@v2', with: { tools: setup ? 'composer' : 'phpunit' } },
        ...(setup ? [{ run: setup }] : []),
      ],
      setup,
      leaves: ['.phpunit.result.cache', '.phpunit.cache/', ...(setup ? ['vendor/'] : [])],
    };
  },
};

export const phpunit: Runner = {
  name: 'phpunit',
  toolchain,
  starts: /(?:simple-)?phpunit|artisan test/,
  isUsedBy: (project) => project.has(CONFIG) || project.mentions(/phpunit/, 'composer.json'),
  usual: (project) =>
    `${project.has('composer.json') ? 'vendor/bin/' : ''}phpunit${project.has(CONFIG) ? '' : ' tests'}`,
  report: 'junit.xml',
  flags: '--log-junit {report}',
  drops: / --log-junit[= ]\S+/g,
  deselectingFlags: /--exclude-group/,
};

export const pest: Runner = {
  ...phpunit,
  name: 'pest',
  starts: /pest/,
  isUsedBy: (project) => project.mentions(/"pestphp\/pest"/, 'composer.json'),
  usual: () => 'vendor/bin/pest',
};
