// Suites in which a PR changes the id of every test.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const GONE = 50_000;

/** `before` and `after` give the title of test number `n`. A shape with a `finding` also changes what each test expects. */
export const GONE_SHAPES = {
  retitled: { tests: GONE, files: 500, before: (n) => `recieves order ${n}`, after: (n) => `receives order ${n}` },
  'retitled and bent': {
    tests: GONE,
    files: 500,
    before: (n) => `adds the tax to order ${n}`,
    after: (n) => `charges the new tax on order ${n}`,
    finding: 'expectation-changed',
  },
  'in one file, with no word in common': {
    // With more, the file would be too large to parse, and only the ids would be compared.
    tests: 10_000,
    files: 1,
    before: (n) => `old ${n}`,
    after: (n) => `new ${n + GONE}`,
    finding: 'expectation-changed',
  },
};

/** A runner in a few lines: a test passes if it expects its input plus the rate. */
const RUNNER = String.raw`import { readdirSync, readFileSync } from 'node:fs';
const rate = Number(readFileSync('rate.txt', 'utf8'));
const cases = readdirSync('test').flatMap((name) =>
  [...readFileSync('test/' + name, 'utf8').matchAll(/test\('(.*)',.*\n.*\((\d+)\)\).toBe\((\d+)/g)].map(
    ([, title, input, sum]) =>
      '<testcase classname="test/' + name + '" name="' + title + '">' + (sum - input === rate ? '' : '<failure/>') + '</testcase>',
  ),
);
console.log('<testsuite>' + cases.join('\n') + '</testsuite>');
`;

export function writeSuite(folder, shape, side) {
  const rate = side === 'after' && shape.finding ? 2 * GONE : GONE;
  const each = shape.tests / shape.files;
  mkdirSync(join(folder, 'test'), { recursive: true });
  writeFileSync(join(folder, 'report.mjs'), RUNNER);
  writeFileSync(join(folder, 'rate.txt'), String(rate));
  for (let file = 0; file < shape.files; file++) {
    const tests = Array.from({ length: each }, (_, index) => file * each + index).map(
      (n) => `test('${shape[side](n)}', () => {\n  expect(total(${n})).toBe(${n + rate});\n});\n`,
    );
    writeFileSync(join(folder, `test/orders-${file}.test.js`), tests.join('\n'));
  }
}
