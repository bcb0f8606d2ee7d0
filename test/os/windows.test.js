import { spawnSync } from 'node:child_process';
import { readlinkSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { inBash } from '../../src/os/command.ts';
import { copyEach, onceFree, removeEach } from '../../src/os/windows-files.ts';
import { BASE_ENV, scratch } from '../support/process.js';
import { Project } from '../support/project.js';

test('a script that travels in a variable keeps its backslashes, its length and its arguments, and stops at a failure', () => {
  const script = `# ${'x'.repeat(9000)}\nprintf %s 'a\\\\b' "$1" "$RECEIPT_CHECK_SCRIPT"\n(exit 3) | cat\necho on`;
  const { argv, env } = inBash(script, ['!'], true);
  const ended = spawnSync(argv[0], argv.slice(1), { env: { ...BASE_ENV, ...env }, encoding: 'utf8' });
  expect(ended).toMatchObject({ stdout: 'a\\\\b!', status: 3 });
});

test('a folder is copied and removed file by file, and no link is followed', () => {
  const folder = new Project(scratch()).write({ 'zoë/a/ü.txt': 'new', 'kept/x': 'mine', 'copy/a/old': '' });
  symlinkSync('../kept', folder.path('zoë/link'));
  symlinkSync(folder.path('kept/x'), folder.path('copy/a/ü.txt'));
  copyEach(folder.path('zoë'), folder.path('copy'));
  expect(folder.read('copy/a/ü.txt')).toBe('new');
  expect(readlinkSync(folder.path('copy/link'))).toBe(readlinkSync(folder.path('zoë/link')));
  for (const name of ['copy', 'absent']) removeEach(folder.path(name));
  expect([folder.has('copy'), folder.read('kept/x')]).toEqual([false, 'mine']);
});

test('a file that is held is tried again, and another fault is not', () => {
  const faults = ['EBUSY', 'EPERM', 'ENOSPC', 'EBUSY'];
  const fail = () => {
    throw Object.assign(new Error(faults[0]), { code: faults.shift() });
  };
  expect(() => onceFree(fail)).toThrow('ENOSPC');
});
