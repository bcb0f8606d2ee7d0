import { expect, test } from 'vitest';
import { isChore } from '../../src/changes/left-alone-paths.ts';

test.each([
  ['# We check the total.', true],
  ['from scripts.check import main', false],
  ['import check', false],
  ['run(SCRIPTS / "check.py")', false],
])('beside a test with `%s`, whether a script is a chore is %s', (text, expected) =>
  expect(isChore('scripts/check.py', [{ path: 'tests/test_a.py', bytes: Buffer.from(text) }])).toBe(expected),
);
