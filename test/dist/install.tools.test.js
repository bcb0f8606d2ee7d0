import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { Hub } from '../support/hub.js';
import { npm, ROOT, scratch, start } from '../support/process.js';
import { canned, POLICY, Project, withWrongDigest } from '../support/project.js';

/** This repository as committed, on a branch named main. */
function ownClone() {
  const project = Project.cloneOf(ROOT);
  project.git('checkout', '-B', 'main');
  project.git('remote', 'remove', 'origin');
  return project;
}

test("a claim for tests of this repository's own, made in one clone, passes in another and fails with a digit changed", async () => {
  // One new root commit, since a CI checkout may be shallow and could not be pushed.
  const author = ownClone();
  author.git('reset', author.git('commit-tree', '-m', 'All of it', 'HEAD^{tree}'));
  // An empty commit has the base's tree, which spares a third run.
  const hub = await Hub.create({ author, change: {} });
  const workspace = hub.checkout('work');
  for (const clone of [author, workspace])
    symlinkSync(join(ROOT, 'node_modules'), clone.write({ '.git/info/exclude': 'node_modules' }).path('node_modules'));
  // The policy's own command, on a part of the suite: the whole of it has just run.
  const command = `${parse(author.read(POLICY)).command} test/reports/junit test/claim/body`;
  const claim = await hub.claim('--', command);
  expect(Number(/(\d+) passed/.exec(claim)[1])).toBeGreaterThan(100);

  expect(await hub.start({ command }, { workspace, built: true })).toMatchObject({ code: 0, codes: [] });
  hub.pull.body = withWrongDigest(claim);
  expect(await hub.start({ mode: 'verify' }, { workspace })).toMatchObject({ code: 1, codes: ['claim-mismatch'] });
});

test.each([
  ['npm pack', async (folder) => `./${(await npm(['pack', '--silent', ROOT], folder)).stdout.trim()}`],
  ['a git URL', async () => `git+file://${ownClone().dir}`],
])('installed from %s, it runs its main job', async (_, source) => {
  const folder = new Project(scratch()).write({ 'package.json': '{}' });
  expect((await npm(['install', await source(folder.dir)], folder.dir)).code).toBe(0);
  const { code, stdout } = await start([folder.path('node_modules/.bin/receipt-check'), 'run'], {
    cwd: Project.create(canned()).dir,
  });
  expect([code, stdout]).toEqual([0, expect.stringContaining('2 passed, 0 failed')]);
});
