// Real runners, under the policy that `init` writes. Each project has two tests that notice any break.
import { expect, test } from 'vitest';
import { npm } from '../support/process.js';
import { POLICY, Project } from '../support/project.js';

// Debian's pytest, whatever other Python is about.
const env = { PATH: `/usr/bin:${process.env.PATH}` };
const twice = (text) => ['a', 'b'].map(text).join('');
const PYTHON = (body) => ({ 'cart.py': `def total(a):\n    return ${body}\n` });

async function breakIn(files, code) {
  const project = Project.create(null).write({ ...files, ...code('a + 1') });
  if (project.has('package.json')) await npm(['install', '--prefer-offline', '--no-audit'], project.dir);
  await project.cli(['init', '--no-try'], { env });
  // Without the `focus` and the `setup`.
  project
    .commit({ [POLICY]: project.read(POLICY).replace(/^(?:setup|mutation):.*(?:\n .*)*/gm, '') })
    .branch(code('1 + a'));
  const { codes } = await project.json(['run', '--base', 'main', '--mutate'], { env });
  return { codes, last: project.receipt.mutation.trials.at(-1) };
}

test.each([
  [
    'pytest',
    { 'test_cart.py': `import cart\n${twice((name) => `def test_${name}(): assert cart.total(1) == 2\n`)}` },
    PYTHON,
  ],
  [
    'go',
    {
      'go.mod': 'module cart\n\ngo 1.19\n',
      'cart_test.go': `package cart\nimport "testing"\n${twice((name) => `func Test_${name}(t *testing.T) { if Total(1) != 2 { t.Fail() } }\n`)}`,
    },
    (body) => ({ 'cart.go': `package cart\n\nfunc Total(a int) int {\n\treturn ${body}\n}\n` }),
  ],
  [
    'mocha',
    {
      'package.json': JSON.stringify({ scripts: { test: 'mocha' }, devDependencies: { mocha: '11' } }),
      'test/a.js': twice((name) => `it('${name}', () => require('assert').equal(require('../cart').total(1), 2));\n`),
    },
    (body) => ({ 'cart.js': `exports.total = function total(a) {\n  return ${body};\n};\n` }),
  ],
])('%s stops at the first test that notices a break', async (_, files, code) =>
  expect(await breakIn(files, code)).toMatchObject({
    codes: [],
    last: { outcome: 'noticed', by: [expect.any(String)] },
  }),
);

test('a test that counts the failures of a pytest of its own notices no break by that', async () => {
  const outer = `import subprocess, sys, cart
def test_counts(tmp_path):
    cart.total(1)
    (tmp_path / "test_in.py").write_text("def test_a(): assert 0\\ndef test_b(): assert 0\\n")
    assert b"2 failed" in subprocess.run([sys.executable, "-m", "pytest"], cwd=tmp_path, capture_output=True).stdout
`;
  expect((await breakIn({ 'test_cart.py': outer }, PYTHON)).codes).toEqual(['code-untested']);
});
