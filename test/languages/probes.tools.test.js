import { expect, test } from 'vitest';
import { POLICY, Project } from '../support/project.js';
import { GO, java, PYTHON, rust } from './awkward.js';
import { expectFaithful } from './probed.js';

test.each([
  ['Python', PYTHON],
  ['Go', GO],
  ['Rust 2018', rust(2018)],
  ['Rust 2024', rust(2024)],
  ['Java 8', java(8)],
  ['Java 17', java(17)],
])('%s with probes behaves as it did, until a break is switched on', (_, sample) => expectFaithful(sample));

const POM = `<project><modelVersion>4.0.0</modelVersion><groupId>shop</groupId><artifactId>cart</artifactId><version>1</version>
<properties><maven.compiler.source>8</maven.compiler.source><maven.compiler.target>8</maven.compiler.target></properties>
<dependencies><dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version></dependency></dependencies></project>`;

// `NEW` marks where the PR adds a branch, and `CALL` where it adds a call that checks nothing.
test.each([
  [
    'Go',
    'command: go test -json ./... > report.txt\nreport: report.txt',
    (limit) => `if n > ${limit} { n += ${limit} }`,
    {
      'go.mod': 'module cart\n\ngo 1.19\n',
      'cart.go':
        'package cart\nfunc price(n int) int {\nNEW\nreturn n * 2 }\nfunc tax(n int) int {\nNEW\nreturn n * 3 }\n',
      'cart_test.go':
        'package cart\nimport "testing"\nfunc TestAll(t *testing.T) { CALL\nif price(1) != 2 || tax(1) != 3 { t.Fail() } }\n',
    },
  ],
  [
    'cargo',
    'command: cargo test > report.txt 2>&1\nreport: report.txt',
    (limit) => `if n > ${limit} { n += ${limit}; }`,
    {
      'Cargo.toml': '[package]\nname = "cart"\nversion = "1.0.0"\nedition = "2021"\n',
      'src/lib.rs':
        '\npub fn price(mut n: i32) -> i32 {\nNEW\nn * 2 }\npub fn tax(mut n: i32) -> i32 {\nNEW\nn * 3 }\n',
      'tests/cart.rs': 'use cart::*;\n#[test]\nfn all() { CALL assert_eq!((price(1), tax(1)), (2, 3)); }\n',
    },
  ],
  [
    'Maven',
    'command: mvn --batch-mode test\nreport: target/surefire-reports/TEST-*.xml',
    (limit) => `if (n > ${limit}) { n += ${limit}; }`,
    {
      'pom.xml': POM,
      'src/main/java/shop/Cart.java':
        'package shop; class Cart {\nstatic int price(int n) {\nNEW\nreturn n * 2; }\nstatic int tax(int n) {\nNEW\nreturn n * 3; } }\n',
      'src/test/java/shop/CartTest.java': `package shop; import static shop.Cart.*; public class CartTest {
@org.junit.Test public void all() { CALL org.junit.Assert.assertEquals(2, price(1)); org.junit.Assert.assertEquals(3, tax(1)); } }\n`,
    },
  ],
])(
  '%s: a new branch that is not reached, and one that is not checked, are both found',
  async (_, policy, branch, files) => {
    const filled = (branches, call) =>
      Object.fromEntries(
        Object.entries(files).map(([path, text]) => [
          path,
          text.replaceAll('NEW', () => branches.shift() ?? '').replace('CALL', call),
        ]),
      );
    const project = Project.create({
      [POLICY]: `${policy}\nmutation:\n  budget: 8m`,
      '.gitignore': 'report.txt\ntarget/\nCargo.lock\n',
      ...filled([], ''),
    });
    project.branch(filled([branch(10), branch(20)], 'tax(30);'));
    const { findings, stderr } = await project.json(['run', '--base', 'main', '--mutate'], { built: true });
    expect(
      findings.map(({ code }) => code),
      stderr,
    ).toEqual(['branch-untested']);
    const branches = project.receipt.trace.functions.map(({ name, blocks: [, { line, reach, breaks }] }) => [
      name.replace('Cart.', ''),
      { line, reach, skip: breaks.find(({ kind }) => kind === 'false').outcome },
    ]);
    expect(Object.fromEntries(branches)).toMatchObject({
      price: { line: 3, reach: 'unreached' },
      tax: { line: 6, reach: 'reached', skip: 'survived' },
    });
  },
);
