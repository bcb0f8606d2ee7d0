// Lost checks and bent tests, with the runners whose probes name a test.
import { expect, test } from 'vitest';
import { POLICY, Project } from '../support/project.js';

const compare = (policy, before, after, ...flags) =>
  Project.create({
    [POLICY]: `${policy}\nrules: {code-suspect: off}\nmutation: {budget: 8m}`,
    '.gitignore': 'report.*\ntarget/\nCargo.lock\n__pycache__/\n.pytest_cache/\n',
    ...before,
  })
    .branch(after)
    .run('--base', 'main', ...flags);

const CARGO = 'command: cargo test --lib > report.txt 2>&1\nreport: report.txt';
const crate = (tests, factor = 2) => ({
  'Cargo.toml': '[package]\nname = "cart"\nversion = "1.0.0"\nedition = "2021"\n',
  'src/lib.rs': `fn fee(n: i32) -> i32 {\n  if n < 0 {\n    return -1;\n  }\n  n * ${factor}\n}
pub fn price(n: i32) -> i32 { fee(n) + 1 }
#[cfg(test)]\nmod tests {\n  use super::*;
${tests.map(([name, n, price]) => `  #[test]\n  fn ${name}() {\n    assert_eq!(price(${n}), ${price});\n  }\n`).join('')}}\n`,
});
const python = (tests) => ({
  'cart.py': 'def fee(n):\n    if n < 0:\n        return -1\n    return n * 2\ndef price(n):\n    return fee(n) + 1\n',
  'test_cart.py': `from cart import price\n${tests.map(([name, n, price]) => `def test_${name}():\n    assert price(${n}) == ${price}\n`).join('')}`,
});
const go = (tests) => ({
  'go.mod': 'module cart\n\ngo 1.19\n',
  'cart.go':
    'package cart; func fee(n int) int {\nif n < 0 {\nreturn -1\n}\nreturn n * 2 }\nfunc price(n int) int { return fee(n) + 1 }\n',
  'cart_test.go': `package cart\nimport "testing"\n${tests.map(([name, n, price]) => `func Test_${name}(t *testing.T) {\nif price(${n}) != ${price} { t.Fail() }\n}\n`).join('')}`,
});

test.each([
  ['cargo', CARGO, crate],
  ['pytest', 'command: /usr/bin/python3 -m pytest --junitxml=report.xml\nreport: report.xml', python],
  ['go', 'command: go test -json ./... > report.json\nreport: report.json', go],
])('%s: the only test of a branch is missed, though another is retitled', async (_, policy, files) => {
  const before = files([
    ['doubles', 2, 5],
    ['refuses', -4, 0],
  ]);
  const { findings, stderr } = await compare(policy, before, files([['twice', 2, 5]]), '--mutate');
  expect(findings, stderr).toMatchObject([{ code: 'tests-weakened', severity: 'warning' }]);
  expect(Object.values(findings[0].notes)).toEqual([
    expect.stringMatching(/^line 3: no test gets here; .*refuses did$/),
  ]);
});

test('cargo: an expected value that changes with the code beside it is a changed expectation', async () =>
  expect((await compare(CARGO, crate([['doubles', 2, 5]]), crate([['doubles', 2, 7]], 3))).findings).toMatchObject([
    { code: 'expectation-changed', tests: [expect.stringMatching(/doubles$/)] },
  ]));

test('cargo: an assertion that is taken out of a source file is missed', async () => {
  const before = crate([['doubles', 2, 5]]);
  const after = { 'src/lib.rs': before['src/lib.rs'].replace('assert_eq!(price(2), 5)', 'price(2)') };
  expect((await compare(CARGO, before, after, '--mutate')).codes).toContain('tests-weakened');
});

test('cargo: a test beside changed code, which never named that code, is not hollow for an edit', async () => {
  const before = crate([['doubles', 2, 5]]);
  const withLabel = (call) => ({
    'src/lib.rs': `pub fn label(n: i32) -> String {\n  ${call('n')}\n}\n${before['src/lib.rs']}`.replace(
      'assert_eq!',
      `${call('2')};\n    assert_eq!`,
    ),
  });
  const [old, now] = [withLabel((n) => `${n}.to_string()`), withLabel((n) => `ToString::to_string(&${n})`)];
  expect((await compare(CARGO, { ...before, ...old }, now, '--mutate')).codes).toEqual([]);
});
