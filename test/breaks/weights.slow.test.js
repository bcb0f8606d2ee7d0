// Which gaps warn in a PR whose tests check much else.
import { expect, test } from 'vitest';
import { ADDS, mutate, QUIET, shop, suite, TOTAL } from '../support/cart.js';
import { Project } from '../support/project.js';

const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);

/** A new function whose body and `others` branches are checked, after one more line, which is line 5. */
function pull({ line, others, check = 'cart.rate(0)', more = '', rules = '' }) {
  const branches = upTo(others).map((zone) => `  if (zone === ${zone}) return ${zone}0;\n`);
  const checks = upTo(others).map((zone) => `assert.equal(cart.rate(${zone}), ${zone}0)`);
  return Project.create(shop({ policy: `rules: {code-suspect: off, ${rules}}` }).files).branch({
    'cart.mjs': `${TOTAL}export function rate(zone) {\n  ${line}\n${branches.join('')}  return 99;\n}\n${more}`,
    'cart.test.mjs': suite([ADDS, [...checks, 'assert.equal(cart.rate(50), 99)', check].join(';')]),
  });
}

const SURVIVES = { line: 'if (zone === 70) return 7;', check: 'cart.rate(70)' };
const ONE_ARM = { line: 'const next = zone === 70 ? 71 : zone;', check: 'cart.rate(70)' };
const GIVES_UP = { line: 'if (zone === 70) return null;' };
const FOR_ODD_DATA = { line: 'if (zone < 0) return rate(-zone);' };
const WORKS = { line: 'if (zone === 70) return 7;' };
const ONE_LINER = { line: '', more: 'export function half(n) {\n  return n / 2;\n}\n' };
const LONGER = {
  line: '',
  more: 'export function half(n) {\n  const whole = Math.round(n);\n  return whole / 2;\n}\n',
};

const ONLY_RUN = {
  line: '',
  more: 'export function half(n) {\n  if (n > 100) return n / 3;\n  return n / 2;\n}\n',
  check: 'cart.half(2)',
};

test.each([
  ['an unreached branch of a function that is only run', 10, ONLY_RUN, ['code-untested']],
  ['an unreached branch of a function that is only run', 11, ONLY_RUN, ['branch-untested']],
  ['a break that survives', 4, SURVIVES, ['branch-untested']],
  ['a break that survives', 5, SURVIVES, []],
  ['an arm of a choice', 2, ONE_ARM, ['branch-untested']],
  ['an arm of a choice', 3, ONE_ARM, []],
  ['an unreached guard that gives up', 4, GIVES_UP, ['branch-untested']],
  ['an unreached guard that gives up', 5, GIVES_UP, []],
  ['an unreached step for odd data', 4, FOR_ODD_DATA, ['branch-untested']],
  ['an unreached step for odd data', 5, FOR_ODD_DATA, []],
  ['an unreached branch that does work', 8, WORKS, ['branch-untested']],
  ['an unreached function of one statement', 4, ONE_LINER, ['code-untested']],
  ['an unreached function of one statement', 5, ONE_LINER, []],
  ['a longer unreached function', 8, LONGER, ['code-untested']],
])('%s, beside %d checked branches', async (_, others, gap, codes) =>
  expect((await mutate(pull({ ...gap, others }))).codes).toEqual(codes),
);

test('a gap that does not warn is still named', async () => {
  const { stderr } = await mutate(pull({ ...SURVIVES, others: 5 }));
  expect(stderr).toContain('No test checks 1 changed block: `cart.mjs:5`');
});

test('a policy that blocks on gaps gets each one', async () => {
  const { findings } = await mutate(pull({ ...SURVIVES, others: 5, rules: 'branch-untested: error' }));
  expect(findings).toMatchObject([{ code: 'branch-untested', severity: 'error', items: ['cart.mjs:5 rate()'] }]);
});

test.each([
  [4, ['branch-untested']],
  [5, []],
])('in a speed-up, an unreached branch that does work is weighed against the %d that run', async (others, codes) => {
  const project = pull({ ...WORKS, others });
  project.git('commit', '--amend', '-m', 'perf: look rates up by zone');
  expect((await mutate(project)).codes).toEqual(codes);
});

test.each([
  [4, ['branch-untested']],
  [6, []],
])('one edited step in an old branch that no test takes, beside %d checked branches', async (others, codes) => {
  const code = (step, zones) =>
    `${TOTAL}export function rate(zone) {\n  if (zone === 70) return Math.${step}(zone / 3);\n${zones.map((zone) => `  if (zone === ${zone}) return ${zone}0;\n`).join('')}  return 99;\n}\n`;
  const checks = upTo(others).map((zone) => `assert.equal(cart.rate(${zone}), ${zone}0)`);
  const project = Project.create({ ...shop({ policy: QUIET }).files, 'cart.mjs': code('floor', []) }).branch({
    'cart.mjs': code('ceil', upTo(others)),
    'cart.test.mjs': suite([ADDS, [...checks, 'assert.equal(cart.rate(50), 99)'].join(';')]),
  });
  expect((await mutate(project)).codes).toEqual(codes);
});

test.each([
  [50, ['code-untested']],
  [60, []],
])('a new branch in a function of %d lines that never had a test', async (lines, codes) => {
  const code = (first) =>
    `${TOTAL}export function start(app) {\n${first}${upTo(lines)
      .map((step) => `  app.use(${step});\n`)
      .join('')}}\n`;
  const project = Project.create({ ...shop().files, 'cart.mjs': code('') });
  project.branch({ 'cart.mjs': code('  if (app.isAdmin) app.mount(7);\n') });
  expect((await mutate(project)).codes).toEqual(codes);
});
