import { PassThrough } from 'node:stream';
import { expect, test } from 'vitest';
import { openRepository } from '../../src/git/repository.ts';
import { openJob } from '../../src/job/open.ts';
import { Secrets } from '../../src/secrets/secrets.ts';
import { withVariants } from '../../src/suite/variants.ts';
import { BASE_ENV } from '../support/process.js';
import { POLICY } from '../support/project.js';
import { pullWith, stateOf } from '../support/switching.js';

/** Runs one variant for each `probing`. Gives what each found in the build folder, and each `setup`, in order. */
async function eventsOf(...kinds) {
  const project = pullWith({
    policy: 'setup: echo setup >> ../events',
    always: 'mkdir -p out; echo "found" $(ls out) >> ../events; touch out/$(cat app.txt)',
    base: { '.gitignore': 'junit.xml\nout' },
  });
  const variants = kinds.map((kind, index) => {
    const probing = kind && { deadline: Infinity, ...kind };
    project.git('checkout', '--detach', 'work');
    const commit = project.commit({ 'app.txt': `v${index}` }).head;
    return { label: commit, tree: project.git('rev-parse', 'HEAD^{tree}'), commit, timeoutMs: 60_000, probing };
  });
  project.git('checkout', 'work');
  const before = stateOf(project.write({ 'out/main': "the main run's" }));
  const log = { step() {}, note() {}, warn: (text) => expect.fail(text), output: new PassThrough().resume() };
  const io = { cwd: project.dir, env: BASE_ENV, log, secrets: new Secrets(), signal: new AbortController().signal };
  const job = openJob(io, await openRepository(io), { path: POLICY, isRequired: true, overrides: {} });
  const leftovers = {
    inTheWay: ['out'],
    recorded: [],
    reports: [],
    usage: { memory: 0, disk: 0, output: 0 },
    generated: new Set(),
    takeSnapshot: () => undefined,
  };
  await withVariants(job, [project.head], leftovers, async (run) => {
    for (const variant of variants) expect((await run(variant)).problem).toBeUndefined();
  });
  expect(stateOf(project)).toEqual(before);
  return project.read('../events').trim().split('\n');
}

test("runs of broken code go on from a copy of the main run's build, with setup only where it is asked for", async () =>
  expect(await eventsOf({}, {}, { runsSetup: true })).toEqual([
    'found main',
    'found main v0',
    'setup',
    'found main v0 v1',
    'setup',
  ]));

test('an ordinary run starts from nothing, and the broken one after it cannot skip setup', async () =>
  expect(await eventsOf({}, undefined, {}, {})).toEqual([
    'found main',
    'setup',
    'found',
    'setup',
    'found v1',
    'found v1 v2',
    'setup',
  ]));
