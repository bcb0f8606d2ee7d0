import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ROOT, scratch } from '../support/process.js';
import { Project } from '../support/project.js';

const anywhere = (files = {}) => new Project(scratch()).write(files);

test.each(['run', 'verify', 'publish', 'init', 'diff', 'readback', 'hook', 'log', 'audit', 'demo'])(
  '%s --help has an example',
  async (name) => {
    expect(await anywhere().cli([name, '--help'])).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(new RegExp(`Examples?:\n  receipt-check ${name}`)),
    });
  },
);

test("--version is the package's", async () => {
  const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  expect(await anywhere().cli(['--version'])).toMatchObject({ code: 0, stdout: `${version}\n` });
});

test('a mistyped command gets a suggestion, and no command gets the help', async () => {
  expect(await anywhere().cli(['pubish'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Did you mean publish?'),
  });
  expect(await anywhere().cli([])).toMatchObject({ code: 2, stderr: expect.stringContaining('Usage:') });
});

describe('demo', () => {
  test('shows an honest claim passing and false ones caught', async () => {
    const { code, stdout } = await anywhere().cli(['demo']);
    expect(code).toBe(0);
    expect(stdout).toMatch(
      /✓ pass.*claim-mismatch.*claim-stale.*report-missing.*tests-failed.*tree-dirty.*tests-removed/s,
    );
  });

  test('fails if a scene does not go as it should', async () => {
    // Every run is made to exit 0, as a gate that had stopped working would.
    const folder = anywhere({
      'lenient.cjs': "if (process.argv[2] === 'run') process.on('exit', () => { process.exitCode = 0; });",
    });
    const { code, stdout } = await folder.cli(['demo'], {
      env: { NODE_OPTIONS: `--require ${JSON.stringify(folder.path('lenient.cjs'))}` },
    });
    expect([code, stdout.includes('6 of 7 did not go as they should')]).toEqual([1, true]);
  });
});

describe('diff', () => {
  const MINE =
    'passed\tk::listens on port 51234\npassed\tk::on macos\npassed\tk::same\npassed\tk::gpu\npassed\tk::broke\n';
  const THEIRS = 'passed\tk::listens on port 58011\r\npassed\tk::same\r\nskipped\tk::gpu\r\nfailed\tk::broke\r\n';

  test('names the tests that differ, and proposes patterns for all but the failure', async () => {
    const folder = anywhere({ 'mine.txt': MINE, 'ci/results.txt': THEIRS });
    expect(await folder.json(['diff', 'mine.txt', 'ci'])).toMatchObject({
      code: 1,
      onlyInA: [{ id: 'k::listens on port 51234' }, { id: 'k::on macos' }],
      onlyInB: [{ id: 'k::listens on port 58011' }],
      changed: [
        { id: 'k::broke', b: 'failed' },
        { id: 'k::gpu', b: 'skipped' },
      ],
      volatile: ['k::listens on port *', 'k::on macos', 'k::gpu'],
    });
    expect((await folder.cli(['diff', 'mine.txt', 'ci'])).stdout).toContain('volatile:\n  - "k::listens on port *"');
  });

  test('proposes no pattern that would hide a steady test', async () => {
    const folder = anywhere({
      a: 'passed\tk::parses one\npassed\tk::parses all\n',
      b: 'passed\tk::parses two\npassed\tk::parses all\n',
    });
    expect((await folder.json(['diff', 'a', 'b'])).volatile).toEqual(['k::parses one', 'k::parses two']);
  });

  test('exits 0 for the same results, and 2 for what is none', async () => {
    const folder = anywhere({ a: MINE, 'junit.xml': '<testsuite/>' });
    expect((await folder.cli(['diff', 'a', 'a'])).code).toBe(0);
    expect(await folder.json(['diff', 'a', 'junit.xml'])).toMatchObject({
      code: 2,
      error: expect.stringContaining('Line 1 of junit.xml'),
    });
  });
});
