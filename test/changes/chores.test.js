import { expect, test } from 'vitest';
import { isChore } from '../../src/changes/left-alone-paths.ts';

test.each([
  ['# We check the total.', true],
  ['from scripts.check import main', false],
  ['import check', false],
  ['run(SCRIPTS / "check.py")', false],
])('beside a test with `%s`, whether a script is a chore is %s', (text, expected) =>
  expect(isChore({ path: 'scripts/check.py' }, [{ path: 'tests/test_a.py', bytes: Buffer.from(text) }])).toBe(expected),
);

test('a Python script that lists its own dependencies is a chore wherever it stands', () => {
  const at = (text) => ({ path: 'downstream/run.py', after: Buffer.from(text) });
  expect(isChore(at('# /// script\r\n# dependencies = []\r\n# ///\r\n'), [])).toBe(true);
  const beside = (name) => isChore(at('# /// script\n'), [{ path: `downstream/${name}`, bytes: Buffer.from('') }]);
  expect([beside('pytest.toml'), beside('test_all.py')]).toEqual([true, false]);
  expect(isChore(at('import os\n'), [])).toBe(false);
});
