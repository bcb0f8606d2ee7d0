import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratch } from '../support/process.js';
import { POLICY } from '../support/project.js';
import { core, json, packageOf, rootManifest, testsOf, Workspace } from '../support/workspace.js';

const FREE_POSTAGE = {
  'packages/core/index.js': core('  if (sum > 50) return 0;\n  if (sum < 0) return 9;\n'),
  'packages/cart/test/cart.test.js': testsOf({ 'adds postage': 'total(10), 15', 'is free': 'total(60), 60' }),
};
const ONE_TEST_LESS = { 'packages/core/test/core.test.js': testsOf({ doubles: 'double(2), 4' }) };
const removed = (result) => result.findings.flatMap(({ code, tests }) => (code === 'tests-removed' ? tests : []));

describe.each([
  ['turbo', 'turbo run test --affected'],
  ['nx', 'nx affected -t test --base main --exclude docs,site'],
  ['pnpm', 'pnpm --filter "...[main]" test'],
])('where %s runs only the affected packages', (_, script) => {
  test('a change in one package is compared, traced and broken through the tests of another', async () => {
    const workspace = Workspace.with(script);
    const result = await workspace.check(FREE_POSTAGE, '--mutate');
    expect(result.findings, result.stderr).toMatchObject([
      { code: 'branch-untested', items: ['packages/core/index.js:6 postage()'] },
    ]);
    expect(result.stderr).toContain('The tests notice a break in 2 of 3 changed blocks');
    expect(workspace.receipt.reports.affected.packages).toEqual(['@shop/cart', '@shop/core']);
    expect(workspace.read('.receipt/base.txt')).not.toContain('has a title');
    expect(workspace.read('.receipt/base-tests.txt')).toBe(workspace.read('.receipt/base.txt'));
  });

  test("a PR that affects none passes, and a deleted package's tests are missed", async () => {
    const workspace = Workspace.with(script);
    const docs = await workspace.check({ 'README.md': 'A shop.\n' }, '--mutate');
    expect([docs.code, docs.codes], docs.stderr).toEqual([0, []]);
    expect(docs.stderr).toContain('No package with tests is affected');
    expect(await workspace.against(docs.claim)).toMatchObject({ code: 0, codes: [] });
    expect(removed(await workspace.check({ 'packages/ui': null }))).toEqual(['has a title']);
  });
});

describe('under a filter on what has changed', () => {
  const script = 'turbo run test --filter=...[main]';

  test("one PR's results for the base are not taken for another's", async () => {
    const workspace = Workspace.with(script);
    const added = await workspace.check(packageOf('tax', 'export const RATE = 20;\n', { 'has a rate': 'RATE, 20' }));
    expect([added.code, added.codes], added.stderr).toEqual([0, []]);
    expect((await workspace.check({ 'packages/ui/index.js': 'export const TITLE = `Shop`;\n' })).codes).toEqual([]);
    expect(removed(await workspace.check(ONE_TEST_LESS))).toEqual(['doubles nothing']);
  });

  test("the filter may follow the name of pnpm's script", async () => {
    const policy = 'command: pnpm test --filter=...[main]\nreport: packages/*/junit.xml\n';
    const files = { [POLICY]: policy, 'package.json': rootManifest({ test: 'turbo run test' }) };
    expect(removed(await Workspace.with('', files).check(ONE_TEST_LESS))).toEqual(['doubles nothing']);
  });

  test('a package with no tests does not bring in those of the packages that it waits for', async () => {
    const workspace = Workspace.with(script, {
      'turbo.json': json({ tasks: { test: { dependsOn: ['^test'] } } }),
      'packages/site/package.json': json({ name: '@shop/site', dependencies: { '@shop/ui': 'workspace:*' } }),
    });
    expect(removed(await workspace.check(ONE_TEST_LESS))).toEqual(['doubles nothing']);
  });

  test('a PR cannot make it say that nothing is affected', async () => {
    const result = await Workspace.with(script).check({
      'package.json': rootManifest({ check: 'turbo run test --filter=[HEAD]' }),
      'packages/core/index.js': core('  return 0;\n'),
    });
    expect([result.code, result.finding('tests-removed')], result.stderr).toMatchObject([
      1,
      { facts: { cause: 'the command leaves out @shop/core, whose code this PR changes' } },
    ]);
  });

  test('an affected package that writes no report is an error, whatever it prints', async () => {
    const scripts = { test: 'echo No tasks were executed as part of this run.' };
    const files = { 'packages/ui/package.json': json({ name: '@shop/ui', scripts }) };
    expect((await Workspace.with(script).check(files)).errors).toEqual(['report-missing']);
  });
});

describe("turbo's cache", () => {
  const warmed = async (files) => {
    // Or the first failure ends whichever other tasks are still running. What follows `--` is part of the cache's keys.
    const workspace = Workspace.with('turbo run test --continue -- --test-concurrency=1', files);
    await workspace.run();
    return workspace;
  };

  test('answers for a package that the PR does not touch, and for no other', async () => {
    const workspace = await warmed();
    const first = await workspace.check(ONE_TEST_LESS);
    expect([first.codes, first.tests.passed], first.stderr).toEqual([['tests-removed'], 3]);
    expect(workspace.receipt.reports.reusedTasks).toEqual(['@shop/ui:test']);
    expect((await workspace.run('--base', 'main')).stderr).toContain('it would answer for @shop/core');
    expect(workspace.receipt.reports).not.toHaveProperty('cachedTasks');
  });

  test('keeps the builds of other packages through the trace and the breaks', async () => {
    const tally = join(scratch(), 'builds');
    const manifest = JSON.parse(packageOf('core', '', {})['packages/core/package.json']);
    const workspace = Workspace.with('turbo run test --affected', {
      'turbo.json': json({ tasks: { build: { dependsOn: ['^build'] }, test: { dependsOn: ['^build'] } } }),
      'packages/core/package.json': json({ ...manifest, scripts: { ...manifest.scripts, build: `echo >> ${tally}` } }),
    });
    const cart = workspace.read('packages/cart/index.js').replace('sum + postage(sum)', 'postage(sum) + sum');
    await workspace.branch({ 'packages/cart/index.js': cart }).run();
    const { stderr } = await workspace.run('--base', 'main', '--mutate');
    expect(stderr).toContain('Noticed by adds postage');
    expect(readFileSync(tally, 'utf8')).toBe('\n');
  });

  test.each([
    ['would lose a report', { dependsOn: ['^test'] }, { 'README.md': '' }, []],
    [
      'would miss a change in a dependency',
      { outputs: ['junit.xml'] },
      { 'packages/core/index.js': core('  return 0;\n') },
      ['adds postage'],
    ],
  ])('is off where it %s', async (_, task, change, failed) => {
    const workspace = await warmed({ 'turbo.json': json({ tasks: { test: task } }) });
    const result = await workspace.commit(change).run();
    expect(result.finding('tests-failed')?.tests ?? [], result.stderr).toEqual(failed);
    expect(result.tests.passed + result.tests.failed).toBe(4);
  });
});
