import { expect, test } from 'vitest';
import { POLICY, Project } from '../support/project.js';

const goTest = (name, call) => `import "testing"\nfunc ${name}(t *testing.T) { ${call} }\n`;

test('new tests that the command leaves out are named, and are not hollow', async () => {
  const project = Project.create({
    [POLICY]: 'command: go test -json ./cart > report.json\nreport: report.json\nrules: {tests-hollow: error}',
    '.gitignore': 'report.json\n',
    'go.mod': 'module shop\n\ngo 1.19\n',
    'cart/cart_test.go': `package cart\n${goTest('TestCart', '')}`,
  }).branch({
    'till/till.go': 'package till\nfunc change(paid, due int) int { return paid - due }\n',
    'till/till_test.go': `package till\n${goTest('TestChange', 'if change(5, 3) != 2 { t.Fail() }')}`,
  });
  expect(await project.run('--base', 'main', '--mutate')).toMatchObject({
    code: 0,
    findings: [{ code: 'code-untested', facts: { 'not run here': expect.stringContaining('till/till_test.go') } }],
  });
});

test('nor are those of a Rust module that is built only with a feature', async () => {
  const tests = (check) => `#[cfg(test)]\nmod tests {\n    #[test]\n    fn ${check}\n}\n`;
  const root = tests('starts() {}');
  const project = Project.create({
    [POLICY]: 'command: cargo test --lib 2>&1 | tee report.txt\nreport: report.txt\nrules: {tests-hollow: error}',
    '.gitignore': 'report.txt\ntarget\nCargo.lock\n',
    'Cargo.toml': '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n[features]\ntill = []\n',
    'src/lib.rs': root,
  }).branch({
    'src/lib.rs': `#[cfg(feature = "till")]\npub mod till;\n${root}`,
    'src/till.rs': `pub fn change(paid: i32, due: i32) -> i32 { paid - due }\n${tests('gives_change() { assert_eq!(super::change(5, 3), 2); }')}`,
  });
  expect(await project.run('--base', 'main', '--mutate')).toMatchObject({
    code: 0,
    findings: [{ code: 'code-untested', facts: { 'not run here': expect.stringContaining('src/till.rs') } }],
  });
});

test('nor those of a file that node:test is not given, though its ids name no file', async () => {
  const file = (title, check) =>
    `import assert from 'node:assert';\nimport test from 'node:test';\ntest('${title}', async () => { ${check} });\n`;
  const project = Project.create({
    [POLICY]:
      'command: node --test --test-reporter=junit --test-reporter-destination=junit.xml test/cart.mjs\nrules: {tests-hollow: error}',
    '.gitignore': 'junit.xml\n',
    'cart.mjs': 'export const open = () => [];\n',
    'test/cart.mjs': file('opens', "assert.ok((await import('../cart.mjs')).open());"),
  }).branch({
    'cart.mjs': 'export const open = () => [];\nexport function change(paid, due) { return paid - due; }\n',
    'test/till.mjs': file('gives change', "assert.equal((await import('../cart.mjs')).change(5, 3), 2);"),
  });
  expect(await project.run('--base', 'main', '--mutate')).toMatchObject({
    code: 0,
    findings: [{ code: 'code-untested' }],
  });
});

test('of two functions for different versions of Python, only the one that runs here is judged', async () => {
  const arm = (text) => `    def label(n):\n        return "${text}" * n\n`;
  const project = Project.create({
    [POLICY]: 'command: /usr/bin/python3 -m pytest --junitxml=report.xml\nreport: report.xml',
    '.gitignore': 'report.xml\n__pycache__/\n.pytest_cache/\n',
    'test_start.py': 'def test_start():\n    assert sum([1, 2]) == 3\n',
  }).branch({
    'cart.py': `import sys\nif sys.version_info < (3, 0):\n${arm('-')}else:\n${arm('=')}`,
    'test_cart.py': 'from cart import label\ndef test_label():\n    assert label(2) != "x"\n',
  });
  const { findings, stderr } = await project.run('--base', 'main', '--mutate');
  expect(findings.flatMap(({ items }) => items)).toEqual(['cart.py:6 label()']);
  expect(stderr).toContain('1 block, because it may be for another system or version');
});
