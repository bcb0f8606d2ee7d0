// What the next start does after a kill, when the user has gone on working in between.
import { existsSync, renameSync } from 'node:fs';
import { basename } from 'node:path';
import { describe, expect, test } from 'vitest';
import { WINDOWS } from '../support/process.js';
import { pullWith, rescuedIn } from '../support/switching.js';

/** Kills a run once its test command finds that `condition` holds. */
async function killedWhen(condition, { first = ':', ...options } = {}) {
  const project = pullWith({ ...options, always: `${first}\nif ${condition}; then echo hanging; sleep 600; fi` });
  const running = project.spawn(['run', '--base', 'main']);
  await running.printed('hanging');
  running.child.kill('SIGKILL');
  await running;
  return project;
}
const AT_BASE = 'grep -q one app.txt';
const IN_THE_MIX = 'grep -q two app.txt && grep -q old test/a';
const EDITED_TEST = { base: { 'test/a': 'old' }, change: { 'test/a': 'new' } };

describe.skipIf(WINDOWS)('after a kill', () => {
  test('work that is built on a made-up commit stops the next start, with a command that mends it', async () => {
    const project = await killedWhen(IN_THE_MIX, EDITED_TEST);
    const { code, stderr } = await project.branch({ mine: 'mine' }, 'onward').cli(['run']);
    expect([code, stderr]).toEqual([2, expect.stringContaining('made up')]);
    project.git(.../git (rebase .*)/.exec(stderr)[1].split(' '));
    expect([project.read('test/a'), project.read('mine'), (await project.run()).code]).toEqual(['new', 'mine', 0]);
  });

  test('what the killed run had rescued is pointed to', async () => {
    const project = await killedWhen(IN_THE_MIX, { ...EDITED_TEST, atBase: 'echo mine > notes.txt' });
    expect((await project.verify()).stderr).toMatch(/notes.txt had to be moved to \S+rescued/);
  });

  test("an earlier release's journal and backup are put back", async () => {
    const project = await killedWhen(AT_BASE, {
      first: 'grep -q one app.txt || echo mine > local.cfg',
      base: { 'local.cfg': 'committed' },
      change: { 'local.cfg': null, '.gitignore': 'junit.xml\nlocal.cfg' },
    });
    const [state, backup] = ['.git/receipt-check', project.path('.git/receipt-check/base-backup')];
    renameSync(project.path(`${state}/backups/main/base`), backup);
    const journal = JSON.parse(project.read(`${state}/base-journal.json`));
    for (const [index, entry] of journal.backedUp.entries()) {
      if (existsSync(`${backup}/${index}`))
        renameSync(`${backup}/${index}/${entry.storedAs}`, `${backup}/${index}/${basename(entry.path)}`);
      entry.storedAs = undefined;
    }
    await project.write({ [`${state}/base-journal.json`]: JSON.stringify(journal) }).verify();
    expect(project.read('local.cfg')).toBe('mine\n');
  });

  test('a merge that was begun since is refused by name', async () => {
    const project = await killedWhen(AT_BASE);
    project.git('merge', '--no-ff', '--no-commit', 'work');
    expect((await project.verify()).stderr).toContain('a merge is under way');
    expect(project.has('.git/MERGE_HEAD')).toBe(true);
  });

  test('a file saved among the output is kept for good', async () => {
    const project = await killedWhen(AT_BASE, {
      first: 'mkdir -p out; touch out/a',
      base: { '.gitignore': 'junit.xml\nout' },
    });
    project.git('checkout', 'work');
    const { stderr } = await project.write({ 'out/notes.txt': 'mine' }).verify();
    expect([rescuedIn(project), stderr]).toEqual([
      expect.arrayContaining(['mine']),
      expect.stringContaining('out had to be moved'),
    ]);
  });
});
