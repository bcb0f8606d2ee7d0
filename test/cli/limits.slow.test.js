// Inputs of the largest size, in a process with a small heap.
import { closeSync, mkdirSync, openSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { canned, POLICY, Project } from '../support/project.js';

describe('under a 256 MB heap, a limit is refused by name', () => {
  const runWith = (fill) => {
    const project = Project.create({ [POLICY]: `command: mv ../out out\nreport: out/*.xml\n`, '.gitignore': 'out\n' });
    mkdirSync(project.path('../out'));
    fill(project.path('../out'));
    return project.json(['run'], { node: ['--max-old-space-size=256'] });
  };
  const repeated = (head, piece, times, tail) => (folder) => {
    const file = openSync(join(folder, 'a.xml'), 'w');
    writeSync(file, head);
    for (let index = 0; index < times; index++) writeSync(file, piece);
    writeSync(file, tail);
    closeSync(file);
  };
  const thousandTests = `<testcase name="${'a long and quite usual name of a test '.repeat(3)}"/>`.repeat(1000);

  test.each([
    ['2,000,000 tests', repeated('<testsuite name="s">', thousandTests, 2001, '</testsuite>')],
    ['16 MiB for one XML tag', repeated('<testsuite name="', 'x'.repeat(2 ** 20), 40, '"/>')],
    ['100 levels of nesting', repeated('', '<testsuite>'.repeat(1000), 1000, '')],
    [
      '50,000 report files',
      (folder) => Array.from({ length: 50_001 }, (_, index) => writeFileSync(join(folder, `${index}.xml`), '')),
    ],
  ])('%s', async (limit, fill) => {
    expect((await runWith(fill)).findings).toMatchObject([
      { code: 'report-unreadable', message: expect.stringContaining(limit) },
    ]);
  });

  test('a PR body of 256 KiB', async () => {
    const result = await Project.create().json(['run', '--body', '-'], {
      input: 'x'.repeat(20 * 2 ** 20),
      node: ['--max-old-space-size=256'],
    });
    expect(result.findings).toMatchObject([{ code: 'claim-malformed', message: expect.stringContaining('256 KiB') }]);
  });
});

test('long names with a slash fit in a 96 MB heap', async () => {
  const names = Array.from({ length: 8000 }, (_, index) => [`a/b ${'word '.repeat(200)}${index}`, 'passed']);
  const result = await Project.create(canned('', names)).json(['run'], { node: ['--max-old-space-size=96'] });
  expect(result).toMatchObject({ code: 0, tests: { passed: 8000 } });
});
