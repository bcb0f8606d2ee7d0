// Holds every runner to every use of it, so that what one feature knows of a runner the others know too.
import { expect, test } from 'vitest';
import { parseFiles } from '../../src/changes/read.ts';
import { openRepository } from '../../src/git/repository.ts';
import { TrackedFiles } from '../../src/git/tracked.ts';
import { needsOf } from '../../src/init/needs.ts';
import { findRecipe } from '../../src/init/recipe.ts';
import { findWeakenedCi } from '../../src/patterns/suspects.ts';
import { defaultPolicy } from '../../src/policy/policy.ts';
import { frozenInstallFor, RUNNERS } from '../../src/runners/all.ts';
import { loadShellGrammar } from '../../src/runners/commands/shell.ts';
import { projectAt } from '../../src/runners/project.ts';
import { selectorFor } from '../../src/runners/selection.ts';
import { BASE_ENV } from '../support/process.js';
import { Project } from '../support/project.js';

const workflow = (run) => Buffer.from(JSON.stringify({ jobs: { test: { steps: [{ run }] } } }));

async function weakenings(before, after) {
  const file = { path: '.github/workflows/ci.yml', before: workflow(before), after: workflow(after) };
  return (await findWeakenedCi(await parseFiles([file]))).map(({ pattern }) => pattern);
}

test.each(RUNNERS.map((runner) => [runner.name, runner]))(
  '%s gets a report from init, is seen by ci-weakened, and stops early if it can',
  async (name, runner) => {
    await loadShellGrammar();
    // With a package manager, no Python is looked for.
    const checkout = Project.create({ 'uv.lock': '', Rakefile: 'Rake::TestTask.new', 'test/a.rb': 'minitest' });
    const io = { cwd: checkout.dir, env: { ...BASE_ENV, GOFLAGS: '-v' }, signal: new AbortController().signal };
    const project = projectAt(io, checkout.dir);
    const recipe = await findRecipe({ project, jobs: [], tracked: new TrackedFiles(''), testFiles: [] }, name);
    expect(recipe).toMatchObject({ runners: [runner], reports: [runner.report] });
    expect(needsOf(project, recipe, new TrackedFiles('')).todo.join()).not.toContain('install your tools');

    for (const command of [await runner.usual(project), recipe.command])
      expect(await weakenings(command, `${command} || true`), command).toEqual(['failure-ignored']);

    const policy = { ...defaultPolicy(), command: recipe.command };
    const selector = await selectorFor({ ...io, repository: await openRepository(io), commit: 'HEAD', policy });
    const [whole, stopping] = [await selector.all(), await selector.all({ stopEarly: true })];
    if (runner.stop) expect([stopping.command, ...Object.values(stopping.env)].join()).toContain(runner.stop.flag);
    else expect(stopping).toEqual(whole);
  },
);

test.each([
  'python manage.py test',
  './gradlew check',
  'mvn -B package',
  'make check',
  'npm run unit',
  'deno task test',
  'composer run-script test',
  'php artisan test',
  'bin/rails test',
  'npx react-scripts test',
  'bash scripts/test.sh',
  'sudo -E uv run tox -e py',
  'npx jasmine',
])('ci-weakened sees `|| true` after `%s`', async (command) =>
  expect(await weakenings(command, `${command} || true`)).toEqual(['failure-ignored']),
);

test.each([
  'pip install pytest',
  'test -f junit.xml',
  '/usr/bin/test -f a',
  'make docs',
  'npm run build',
  'rm -r test',
])('and not after `%s`', async (command) => expect(await weakenings(command, `${command} || true`)).toEqual([]));

test.each(['poetry.lock', 'web/package-lock.json', 'Gemfile.lock', 'Cargo.lock'])('%s is a lockfile', (path) =>
  expect(frozenInstallFor(path)).toMatch(/install|ci|locked/),
);
