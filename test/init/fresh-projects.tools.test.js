import { expect, test } from 'vitest';
import { Hub } from '../support/hub.js';
import { npm } from '../support/process.js';
import { Project, withWrongDigest } from '../support/project.js';
import { NODE_PROJECT } from '../support/starters.js';

const withPackages = (script, devDependencies, file, text) => ({
  'package.json': JSON.stringify({ scripts: { test: script }, devDependencies }),
  [file]: text,
});

test.each([
  ['node:test', NODE_PROJECT],
  [
    'pytest',
    {
      'cart.py': 'TOTAL = 5\n',
      'tests/test_cart.py': 'from cart import TOTAL\ndef test_total():\n    assert TOTAL == 5\n',
    },
  ],
  [
    'vitest',
    withPackages(
      'vitest',
      { vitest: '4.1.12' },
      'a.test.mjs',
      "import { test } from 'vitest';\ntest('adds', () => {});\n",
    ),
  ],
  ['jest', withPackages('jest', { jest: '30' }, 'a.test.js', "test('adds', () => {});\n")],
  ['mocha', withPackages('mocha', { mocha: '11' }, 'test/a.js', "it('adds', () => {});\n")],
  ['unittest', { 'tests/test_a.py': 'import unittest\nclass A(unittest.TestCase):\n    def test_a(self): pass\n' }],
  ['minitest', { 'test/a_test.rb': "require 'minitest/autorun'\ndescribe('cart') { it('adds') {} }\n" }],
  [
    'go',
    {
      'go.mod': 'module cart\n\ngo 1.19\n',
      'cart_test.go': 'package cart\n\nimport "testing"\n\nfunc TestAdds(t *testing.T) {}\n',
    },
  ],
])(
  '%s: init, commit and run give a claim that the Action passes in another clone, and fails with a digit changed',
  async (runner, files) => {
    // Debian's pytest, whatever other Python is about.
    const env = ['pytest', 'unittest'].includes(runner) ? { PATH: `/usr/bin:${process.env.PATH}` } : {};
    const author = Project.create(null).write(files);
    // With no addresses in the lockfile, `npm ci` would look versions up in a cache that may be older than the one used here.
    if (author.has('package.json'))
      expect((await npm(['install', '--omit-lockfile-registry-resolved=false'], author.dir)).code).toBe(0);
    expect((await author.cli(['init'], { env })).stdout).toContain(`Found ${runner}:`);
    const hub = await Hub.create({ author: author.commit() });
    const { claim, codes, tests } = await author.json(['run'], { env });
    expect([codes, tests]).toEqual([[], { passed: 1, failed: 0, skipped: 0 }]);

    hub.pull.body = claim;
    const workspace = hub.checkout();
    // The step of the workflow that comes before the Action.
    if (author.has('package.json')) expect((await npm(['ci'], workspace.dir)).code).toBe(0);
    expect(await hub.start({}, { env, workspace })).toMatchObject({ code: 0, codes: [] });
    hub.pull.body = withWrongDigest(claim);
    expect(await hub.start({ mode: 'verify' }, { env, workspace })).toMatchObject({
      code: 1,
      codes: ['claim-mismatch'],
    });
  },
);

test.each([
  [
    'unittest',
    {
      'test_a.py': `import unittest
class A(unittest.TestCase):
    def test_passes(self): pass
    def test_fails_in_part(self):
        for n in (1, 2):
            with self.subTest(n=n): self.assertEqual(n, 1)
    @unittest.skip("later")
    def test_skipped(self): pass
class B(unittest.TestCase):
    @classmethod
    def setUpClass(cls): raise ValueError("<&>")
    def test_never_starts(self): pass
`,
    },
  ],
  [
    'minitest',
    {
      'test/a_test.rb': `require 'minitest/autorun'
describe('cart') { it('passes') {}; it('fails') { flunk }; it('raises') { raise '<&>' }; it('waits') { skip } }
`,
    },
  ],
])('the reporter that init writes for %s tells failures, errors and skips from passes', async (_, files) => {
  const { stdout } = await Project.create(files).cli(['init']);
  expect(stdout).toContain('found 4 tests: 1 passed, 2 failed, 1 skipped.\nThe policy is not ready.');
});
