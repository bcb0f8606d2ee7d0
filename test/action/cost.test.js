// What a check costs, as counts. The benchmark prints each `figure` as a row.
import { execFileSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { delimiter } from 'node:path';
import { expect, test } from 'vitest';
import { Hub } from '../support/hub.js';
import { WINDOWS } from '../support/process.js';
import { COPY, canned } from '../support/project.js';

const MOST_GIT_PROCESSES = 35;

/** A claimed PR that changes a function. Its suite notes in `../runs` which side it ran on. */
async function countingHub(policy = '', added = '') {
  const cart = (rate, more = '') => ({
    'cart.js': `function total(price) {\n  const tax = price * ${rate};\n  return price + tax;\n}\n${more}`,
  });
  const base = { ...canned(`command: cat app.txt >> ../runs; node cart.js; ${COPY}\n${policy}`), ...cart(1) };
  const hub = await Hub.create({ base, change: { 'app.txt': 'two\n', ...cart(2, added) } });
  await hub.claim();
  return hub;
}

const sidesRun = ({ workspace }) => (workspace.has('../runs') ? workspace.read('../runs').match(/\w+/g) : []);

test.skipIf(WINDOWS)('a PR check with one extra run starts few git processes', async ({ task }) => {
  const hub = await countingHub('mutation: {budget: 0s}');
  const git = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();
  const workspace = hub.checkout().write({ '../bin/git': `#!/bin/sh\necho >> "$0.calls"\nexec '${git}' "$@"` });
  chmodSync(workspace.path('../bin/git'), 0o755);
  const result = await hub.start(
    {},
    { workspace, env: { PATH: workspace.path('../bin') + delimiter + process.env.PATH } },
  );
  const count = workspace.read('../bin/git.calls').length;
  task.meta.figure = ['A PR check with one extra run', 'git processes', count, MOST_GIT_PROCESSES];
  expect([result.code, sidesRun(result)]).toEqual([0, ['two', 'one']]);
  expect(count).toBeLessThanOrEqual(MOST_GIT_PROCESSES);
});

test('an edit of the body and a review run no tests, not even the breaks', async ({ task }) => {
  const hub = await countingHub('', 'function tax(price) {\n  return price / 5;\n}\n');
  await hub.runAndUpload('pull_request');
  const results = [await hub.edited(), await hub.start({}, { event: 'pull_request_review' })];
  task.meta.figure = ['A body edit and a review', 'Runs of the suite', results.flatMap(sidesRun).length, 0];
  for (const result of results)
    expect([result.code, result.codes, sidesRun(result)]).toEqual([0, ['code-untested'], []]);
});

test('the base is not run once its push run has finished', async ({ task }) => {
  const hub = await countingHub('mutation: {budget: 0s}');
  await hub.runAndUpload('push');
  const result = await hub.start();
  const count = sidesRun(result).filter((side) => side === 'one').length;
  task.meta.figure = ["A PR check after the base's push run", 'Runs of the base', count, 0];
  expect([result.code, sidesRun(result)]).toEqual([0, ['two']]);
});
