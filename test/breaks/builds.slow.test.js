import { describe, expect, test } from 'vitest';
import { ADDS, CHECKED, mutate, NODE, ONLY_BREAKS, shop, suite, TAXED, TAXES, TOTAL } from '../support/cart.js';
import { POLICY, Project } from '../support/project.js';

describe('where the tests run a build', () => {
  test.each([
    ['lib', 'nothing rebuilds', NODE, /do not run its source/],
    ['dist', 'the command rebuilds', `cp src/cart.mjs dist; ${NODE}`, CHECKED],
  ])('in a committed %s/, which %s, there is no finding', async (folder, _, command, line) => {
    const tree = (code, ...checks) => ({
      'src/cart.mjs': code,
      [`${folder}/cart.mjs`]: code,
      'cart.test.mjs': suite(checks, `./${folder}/cart.mjs`),
    });
    const { [POLICY]: policy } = shop({ command, policy: ONLY_BREAKS }).files;
    const project = Project.create({ [POLICY]: policy, '.gitignore': 'junit.xml\n', ...tree(TOTAL, ADDS) });
    const { codes, stderr } = await mutate(project.branch(tree(TAXED, ADDS, TAXES)));
    expect([codes, stderr]).toEqual([[], expect.stringMatching(line)]);
  });

  test.each([
    ['`setup` makes', { policy: 'setup: mkdir -p dist && cp cart.mjs dist' }, CHECKED],
    ['the command makes', { command: `cp cart.mjs dist; ${NODE}` }, CHECKED],
    ['nothing makes', {}, /do not run its source/],
  ])("that %s, the PR's own is there afterwards", async (_, options, line) => {
    const { files, adding } = shop({ ...options, from: './dist/cart.mjs' });
    const project = Project.create(files).branch(adding(TAXES));
    const { codes, stderr } = await mutate(project.write({ 'dist/cart.mjs': TAXED }));
    expect([codes, project.read('dist/cart.mjs'), stderr]).toEqual([[], TAXED, expect.stringMatching(line)]);
  });

  test('a fix is not asked for a test that could not see it', async () => {
    const project = Project.create(shop({ from: './dist/cart.mjs' }).files).branch({ 'cart.mjs': TAXED });
    project.git('commit', '--amend', '-m', 'Fix the total');
    const { codes, stderr } = await mutate(project.write({ 'dist/cart.mjs': TOTAL }));
    expect([codes, stderr]).toEqual([[], expect.stringMatching(/do not run its source/)]);
  });

  test('a `setup` that only installs is not tried as the way to that build', async () => {
    const { files, adding } = shop({ policy: 'setup: exit 0\nsetup-inputs: lock.txt', from: './dist/cart.mjs' });
    const { stderr } = await mutate(Project.create(files).branch(adding(TAXES)).write({ 'dist/cart.mjs': TAXED }));
    expect(stderr.match(/Extra run: .*, with no break/g)).toHaveLength(1);
  });

  test("a plain comparison does not leave the base's build either, even one that is data", async () => {
    const { files, adding } = shop({ command: `cp cart.mjs dist/prices.json; ${NODE}` });
    const project = Project.create(files).branch({ 'cart.mjs': adding(TAXES)['cart.mjs'] });
    await project.write({ 'dist/prices.json': '' }).run('--base', 'main');
    expect(project.read('dist/prices.json')).toBe(TAXED);
  });

  test('what is left of our probes is named', async () => {
    const { files, adding } = shop({
      command: `cp cart.mjs "dist/cart-$(wc -c < cart.mjs).js"; ${NODE}`,
      policy: ONLY_BREAKS,
    });
    const { stderr } = await mutate(Project.create(files).branch(adding(TAXES)).write({ 'dist/old.js': '' }));
    expect(stderr).toMatch(/builds in dist still hold probes/);
  });
});
