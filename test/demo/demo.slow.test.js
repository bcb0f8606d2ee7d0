import { expect, test } from 'vitest';
import { scratch } from '../support/process.js';
import { Project } from '../support/project.js';

const anywhere = (files = {}) => new Project(scratch()).write(files);

test('shows an honest claim passing and false ones caught', async () => {
  const { code, stdout } = await anywhere().spawn(['demo']);
  expect(code).toBe(0);
  expect(stdout).toMatch(
    /^.[^\n]*\n✗ branch-untested.*2 \+ if \(isMember\).*✓ pass.*claim-mismatch.*claim-stale.*report-missing.*tests-failed.*tree-dirty.*tests-removed.*tests-hollow.*tests-weakened/s,
  );
});

test('fails if a scene does not go as it should', async () => {
  // Every run passes at once, as with a gate that had stopped working.
  const folder = anywhere({
    'lenient.cjs': `if (process.argv[2] === 'run') { console.log('{"findings": [], "claim": "fine"}'); process.exit(); }`,
  });
  const { code, stdout } = await folder.spawn(['demo'], {
    env: { NODE_OPTIONS: `--require ${JSON.stringify(folder.path('lenient.cjs'))}` },
  });
  expect([code, stdout.includes('9 of 10 did not go as they should')]).toEqual([1, true]);
});
