// Follows docs/tutorial.md word for word, so that the page cannot promise what the product does not do.
import { readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI, ROOT, scratch, start, WINDOWS } from './support/process.js';

/** Each shell block, with the output that the page shows right after it, if any. */
const steps = [
  ...readFileSync(join(ROOT, 'docs/tutorial.md'), 'utf8').matchAll(
    /^```sh\n(.*?)^```\n(?:\n(`{3,})text\n(.*?)^\2\n)?/gms,
  ),
].map(([, commands, , shown = '']) => ({ commands, shown }));

/** Commit ids and the cost depend on the author and the time. The digest of the results does not, so it stays. */
const withoutIds = (text) =>
  text
    .replace(/^ {2}The runs took .*\n/gm, '')
    .replace(/\b(?:[0-9a-f]{40}|[0-9a-f]{7})\b/g, '<id>')
    .trimEnd();

test.skipIf(WINDOWS)('every step of the tutorial ends with the output that the page shows', async () => {
  // The reader starts in a clone, of which the tutorial needs only dist/.
  const folder = scratch();
  symlinkSync(dirname(CLI), join(folder, 'dist'));
  const script = ['exec 2>&1\n', ...steps.map(({ commands }) => `${commands}echo "step exited $?"\n`)].join('');
  const { stdout } = await start(['bash', '--norc', '-c', script], { cwd: folder, env: { TMPDIR: folder } });
  const ran = [...stdout.matchAll(/(.*?)^step exited (\d+)\n/gms)];

  expect(ran, stdout).toHaveLength(steps.length);
  for (const [index, { commands, shown }] of steps.entries()) {
    const [, output, code] = ran[index];
    const expected = withoutIds(shown);
    if (expected) expect(withoutIds(output).slice(-expected.length), commands).toBe(expected);
    expect(Number(code), commands).toBe(shown.includes('✗ fail') ? 1 : 0);
  }
  expect(stdout.match(/^✗ [\w-]+/gm)).toEqual([
    '✗ claim-stale',
    '✗ fail',
    '✗ tests-removed',
    '✗ fail',
    '✗ tests-removed',
    '✗ fail',
  ]);
});
