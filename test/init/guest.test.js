import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { AGENTS, withStopHook } from '../../src/init/agents.ts';
import { CLI, start, WINDOWS } from '../support/process.js';
import { POLICY, Project } from '../support/project.js';
import { NODE_PROJECT } from '../support/starters.js';

const INIT = ['init', '--no-try', '--agents', 'claude'];
const SETTINGS = '.claude/settings.json';
const ENTRY = '{"command":"receipt-check hook --agent cursor","timeout":1800}';

test.each([
  ['on one line', '{"hooks": {"stop": [ 1.0 ]}}', `{"hooks": {"stop": [ 1.0, ${ENTRY}]}}`],
  [
    'with tabs, CRLF, comments and a long number',
    '// ours\r\n{\r\n\t"id":  12345678901234567890 // exact, please\r\n}',
    '// ours\r\n{\r\n\t"id":  12345678901234567890, // exact, please\r\n\t"hooks": {\r\n\t\t"stop": [\r\n\t\t\t{\r\n\t\t\t\t"command": "receipt-check hook --agent cursor",\r\n\t\t\t\t"timeout": 1800\r\n\t\t\t}\r\n\t\t]\r\n\t}\r\n}',
  ],
  [
    'with a trailing comma',
    '{\n "hooks": {\n  "stop": [\n   {"a":1},\n  ]\n }\n}\n',
    '{\n "hooks": {\n  "stop": [\n   {"a":1},\n   {\n    "command": "receipt-check hook --agent cursor",\n    "timeout": 1800\n   }\n  ]\n }\n}\n',
  ],
])('settings %s gain the hook, and nothing else changes', (_, before, after) => {
  expect(withStopHook(AGENTS.cursor, before, 'receipt-check')).toBe(after);
  expect(withStopHook(AGENTS.cursor, after, 'receipt-check')).toBe(after);
});

test.each([
  ['UTF-8 with a mark', (text) => Buffer.from(`\ufeff${text}`)],
  ['UTF-16LE', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['UTF-16BE', (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
  ['Latin-1', (text) => Buffer.from(text, 'latin1')],
])('files in %s keep their encoding and their mode', async (_, encode) => {
  const [guide, settings] = ['# voilà', '{"a":"voilà"}'];
  const project = Project.create({ ...NODE_PROJECT, 'AGENTS.md': encode(guide), [SETTINGS]: encode(settings) });
  fs.chmodSync(project.path(SETTINGS), 0o600);
  const { mode } = fs.statSync(project.path(SETTINGS));
  await project.cli(INIT);
  const opening = encode(`${guide}\n\n## Test receipts`);
  expect(fs.readFileSync(project.path('AGENTS.md')).subarray(0, opening.length)).toEqual(opening);
  expect(fs.readFileSync(project.path(SETTINGS))).toEqual(
    encode(withStopHook(AGENTS.claude, settings, 'receipt-check')),
  );
  expect(fs.statSync(project.path(SETTINGS)).mode).toBe(mode);
});

test.skipIf(WINDOWS).each([
  ['a link to an AGENTS.md that is not there yet', {}, fs.symlinkSync],
  ['a hard link', { 'AGENTS.md': '# Ours\n' }, fs.linkSync],
])('a CLAUDE.md that is %s stays one', async (_, files, link) => {
  const project = Project.create({ ...NODE_PROJECT, ...files });
  link(project.path('AGENTS.md'), project.path('CLAUDE.md'));
  await project.cli(INIT);
  expect(project.read('AGENTS.md').match(/## Test receipts/g)).toHaveLength(1);
  expect(fs.statSync(project.path('CLAUDE.md')).ino).toBe(fs.statSync(project.path('AGENTS.md')).ino);
});

test.skipIf(WINDOWS).each([
  ['a file', false],
  ['a file with a hard link', true],
])('%s that has no room to grow stays as it was', async (_, isLinked) => {
  const guide = 'x'.repeat(4000);
  const project = Project.create({ ...NODE_PROJECT, 'AGENTS.md': guide });
  if (isLinked) fs.linkSync(project.path('AGENTS.md'), project.path('CLAUDE.md'));
  // No file may be longer than eight blocks of 512 bytes.
  const limited = ['sh', '-c', 'ulimit -f 8 && exec "$@"', 'sh', process.execPath, CLI, ...INIT];
  expect(await start(limited, { cwd: project.dir })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('EFBIG'),
  });
  expect(project.read('AGENTS.md')).toBe(guide);
  expect(fs.readdirSync(project.dir).filter((name) => name.startsWith('AGENTS'))).toEqual(['AGENTS.md']);
});

test('a pattern for build output does not hide a source folder of the same name', async () => {
  const project = Project.create({ 'build.gradle': '', 'src/main/java/build/A.java': '' });
  await project.cli(['init', '--no-try']);
  expect(project.read('.gitignore')).toBe('/build/\n.gradle/\n');
});

test('the instructions tell an agent that only a person can accept a finding', async () => {
  const project = Project.create({ ...NODE_PROJECT, 'AGENTS.md': '' });
  await project.cli(INIT);
  expect(project.read('AGENTS.md')).toContain('someone with write access repeats it in a review');
  expect(project.read('AGENTS.md')).not.toContain('--accept');
  expect(parse(project.read(POLICY))).not.toHaveProperty('accept-from');
});
