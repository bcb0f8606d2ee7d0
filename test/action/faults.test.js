import { PassThrough, Writable } from 'node:stream';
import { describe, expect, test } from 'vitest';
import { withCommandsOff } from '../../src/action/io.ts';
import { Secrets } from '../../src/secrets/secrets.ts';
import { Hub } from '../support/hub.js';
import { until, WINDOWS } from '../support/process.js';
import { COPY, canned } from '../support/project.js';

describe.skipIf(WINDOWS)('the checkout is put back', () => {
  test("when the Action's output is closed during the base run", async () => {
    const atBase = 'echo at base $((1 + 1)); until [ -e ../go ]; do sleep 0.05; done; seq 100000';
    const hub = await Hub.create({ base: canned(`command: if grep -q one app.txt; then ${atBase}; fi; ${COPY}`) });
    const workspace = hub.checkout();
    const merge = workspace.head;
    const running = hub.start({ claim: false }, { workspace, built: true });
    await running.printed('at base 2');
    running.child.stdout.destroy();
    workspace.write({ '../go': '' });
    expect([await running, workspace.head]).toMatchObject([{ code: 0, stderr: '' }, merge]);
  });

  test('on SIGTERM while the API hangs, and a dispatch says that it was cancelled', async () => {
    const hub = await Hub.create();
    const workspace = hub.checkout('main');
    const main = workspace.head;
    hub.api.fail(/reviews/, 'hang');
    hub.author.commit({ 'outcomes.xml': '<testsuite><testcase name="other"/></testsuite>' });
    const running = hub.push().start({ 'pull-request': 7 }, { event: 'workflow_dispatch', workspace, built: true });
    await until(() => hub.api.count(/reviews/) > 0);
    running.child.kill('SIGTERM');
    const { code, commands } = await running;
    expect([code, workspace.head, hub.api.count(/reviews/)]).toEqual([1, main, 1]);
    expect(commands.at(-1).message).toContain('Interrupted by SIGTERM');
    expect(hub.api.statuses.map(({ state }) => state)).toEqual(['pending', 'error']);
  });
});

describe("the tests' output", () => {
  const PIECE = Buffer.alloc(2 ** 16, 'x');
  const step = (stdout, work, signal = new AbortController().signal) =>
    withCommandsOff({ env: { NO_COLOR: '1' }, stdout, signal }, new Secrets(), () => {}, work);

  /** Writes as a pipe does: until it is told to wait. Gives how many pieces were taken. */
  function fill(output) {
    let count = 1;
    while (output.write(PIECE) && count < 1000) count++;
    return count;
  }

  test('is taken no faster than it is read, and all of it comes before commands are back on', async () => {
    const stdout = new PassThrough();
    let [taken, text] = [0, ''];
    await step(stdout, async ({ log }) => {
      taken = fill(log.output);
      log.note('last');
      stdout.on('data', (bytes) => (text += bytes));
    });
    expect(taken).toBeLessThan(5);
    await until(() => text.endsWith('::\n') && text.includes('last'));
    expect(text.replace(/x{100,}/, 'x')).toMatch(/^::stop-commands::(\S+)\nx +last\n\n::\1::\n$/);
  });

  test.each(['is gone', 'is stuck and the step is cancelled'])(
    'does not hold the step if its reader %s',
    async (how) => {
      const stdout = new Writable({ write() {} });
      const controller = new AbortController();
      const work = async ({ log }) => {
        for (const _ of [1, 2, 3]) fill(log.output);
        if (how === 'is gone') stdout.destroy();
        else controller.abort();
        return 'ended';
      };
      expect(await step(stdout, work, controller.signal)).toBe('ended');
    },
  );
});
