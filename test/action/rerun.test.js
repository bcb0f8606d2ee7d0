import { expect, test } from 'vitest';
import { Hub } from '../support/hub.js';
import { scratch } from '../support/process.js';

const [PULL, REVIEW] = ['pull_request', 'pull_request_review'];
const red = { conclusion: 'failure' };

/** With no checkout, as the workflow has none. */
const relay = (hub, workflow_run, event = 'workflow_run') =>
  hub.start({ mode: 'rerun' }, { event, payload: { workflow_run }, workspace: { dir: scratch() } });

test("a green run starts the other event's latest run again, if that is red", async () => {
  const hub = await Hub.create();
  const fork = { head_repository: { id: 2 } };
  // The runs, of which the last has just finished, and the ones that are started again.
  const cases = [
    [[[PULL, red], [REVIEW]], [1]],
    [[[PULL, { conclusion: 'cancelled' }], [REVIEW]], [1]],
    [
      [
        [PULL, { ...red, ...fork }],
        [REVIEW, fork],
      ],
      [1],
    ],
    // A review's run may name the base repository as its head's.
    [[[PULL, { ...red, ...fork }], [REVIEW]], [1]],
    [
      [
        [REVIEW, red],
        [PULL, fork],
      ],
      [1],
    ],
    [[[REVIEW, red], [PULL]], [1]],
    [[[PULL, red], [PULL], [REVIEW]], []],
    [
      [
        [PULL, red],
        [REVIEW, red],
      ],
      [],
    ],
    [[[PULL, red], ['workflow_dispatch']], []],
    [[[PULL, { conclusion: 'action_required' }], [REVIEW]], []],
    [[[PULL, { status: 'in_progress', conclusion: null }], [REVIEW]], []],
    [[[PULL, { ...red, head_sha: hub.pull.base.sha }], [REVIEW]], []],
    [[[PULL, { ...red, path: '.github/workflows/other.yml' }], [REVIEW]], []],
  ];
  for (const [runs, reruns] of cases) {
    Object.assign(hub.api, { runs: [], reruns: [] });
    const { code } = await relay(hub, runs.map((run) => hub.addRun(...run)).at(-1));
    expect([code, hub.api.reruns], JSON.stringify(runs)).toEqual([0, reruns]);
  }
});

test('it names what it lacks: the event, or the permission', async () => {
  const hub = await Hub.create();
  hub.addRun(PULL, red);
  const green = hub.addRun(REVIEW);
  hub.api.fail(/rerun/, 403);
  expect((await relay(hub, green, 'push')).commands[0].message).toContain('workflow_run event');
  expect((await relay(hub, green)).commands[0].message).toContain('actions: write');
});
