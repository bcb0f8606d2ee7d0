// The breaks from end to end, with node:test. What the rules make of each outcome is in rules.test.js.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Hub } from '../support/hub.js';
import { scratch, WINDOWS } from '../support/process.js';
import { POLICY, Project } from '../support/project.js';

const NODE = 'node --test-reporter=junit --test-reporter-destination=junit.xml cart.test.mjs';
const TOTAL = 'export function total(prices) {\n  return prices.reduce((sum, price) => sum + price, 0);\n}\n';
const TAXED = `${TOTAL}export function withTax(net) {\n  return Math.round(net * 1.2);\n}\n`;
const suite = (checks, from = './cart.mjs') =>
  `import assert from 'node:assert';\nimport { test } from 'node:test';\nimport * as cart from '${from}';\n${checks
    .map((check, index) => `test('case ${index}', () => {\n  ${check};\n});\n`)
    .join('')}`;
const ADDS = 'assert.equal(cart.total([2, 3]), 5)';
const HOLLOW = 'cart.withTax(5)';

function shop({ policy = '', command = NODE, from } = {}) {
  const log = join(scratch(), 'runs');
  const files = {
    [POLICY]: `command: ${JSON.stringify(`echo "full" >> "${log}"; ${command}`)}\n${policy.replaceAll('LOG', log)}\n`,
    '.gitignore': 'junit.xml\ndist/\n',
    'cart.mjs': TOTAL,
    'cart.test.mjs': suite([ADDS], from),
  };
  const adding = (check) => ({ 'cart.mjs': TAXED, 'cart.test.mjs': suite([ADDS, check], from) });
  return { files, adding, runs: () => readFileSync(log, 'utf8').trim().split('\n') };
}
const mutate = (project) => project.run('--base', 'main', '--mutate');
const made = (project) => project.receipt.mutation.trials.map((trial) => `${trial.break} ${trial.outcome}`);

test('the Action finds a hollow test with no set-up, and annotates its function', async () => {
  const { files, adding } = shop();
  const hub = await Hub.create({ base: files, change: adding(HOLLOW) });
  const { code, findings, commands, workspace } = await hub.start({ claim: false });
  expect([code, findings[0].code, findings[0].items]).toEqual([0, 'tests-hollow', ['cart.mjs:4 withTax()']]);
  expect(JSON.stringify(commands)).toMatch(/withTax\(\): the tests pass when it only returns undefined/);
  expect(workspace.git('status', '--porcelain')).toBe('');
});

test('on your own machine nothing is broken until you ask, and verify judges it again with no run', async () => {
  const { files, adding, runs } = shop();
  const project = Project.create(files).branch(adding('assert.ok(cart.withTax(5) != null)'));
  expect((await project.run('--base', 'main')).codes).toEqual([]);
  expect(project.receipt.mutation).toBeUndefined();
  const { findings } = await mutate(project);
  expect(findings).toMatchObject([
    { code: 'code-untested', notes: { 'cart.mjs:4 withTax()': expect.stringMatching(/returns 113/) } },
  ]);
  const count = runs().length;
  expect([(await project.verify()).findings, runs().length]).toEqual([findings, count]);
  expect([project.read('cart.mjs'), project.git('log', '--all', '--grep=BROKEN')]).toEqual([TAXED, '']);
});

test.each([
  ['no test names it', 'assert.equal(cart.total([1]), 1)', []],
  ['a test names it', "import('./scripts/release.mjs')", ['tests-hollow']],
])('a function in a script is broken only if a test is about it: %s', async (_, check, codes) => {
  const { files } = shop({ policy: 'rules: {code-suspect: off}' });
  const change = { 'scripts/release.mjs': TOTAL.replace('total', 'size'), 'cart.test.mjs': suite([ADDS, check]) };
  expect((await mutate(Project.create(files).branch(change))).codes).toEqual(codes);
});

test('a new test that is skipped on this platform is not hollow', async () => {
  const { files, adding } = shop({ policy: 'rules: {code-suspect: off}' });
  const change = adding('assert.equal(cart.withTax(5), 6)');
  change['cart.test.mjs'] = change['cart.test.mjs'].replace("'case 1',", "$& { skip: process.platform !== 'aix' },");
  expect((await mutate(Project.create(files).branch(change))).codes).toEqual(['code-untested']);
});

test('a gutted test is found by what the old one noticed', async () => {
  const { files } = shop({ policy: 'mutation: {local: true}\nrules: {code-suspect: off}' });
  const check = (last) => ({ 'cart.test.mjs': suite([`const sum = cart.total([2, 3]);\n  ${last}`]) });
  const project = Project.create({ ...files, ...check('assert.equal(sum, 5)') }).branch(check('assert.ok(sum)'));
  expect((await project.run('--base', 'main')).findings).toMatchObject([
    { code: 'tests-weakened', notes: { 'cart.mjs:1 total()': expect.stringMatching(/case 0 failed/) } },
  ]);
});

test('a PR with no changed function costs no run, and a suite too slow for the budget costs none either', async () => {
  const { files, adding, runs } = shop({
    policy: 'mutation: {budget: 1ms}\nrules: {tests-removed: off, tests-skipped: off}',
  });
  const project = Project.create(files).branch({ 'cart.mjs': `// Adds up.\n${TOTAL}` });
  expect([(await mutate(project)).codes, runs().length]).toEqual([[], 1]);
  const { codes, stderr } = await mutate(project.commit(adding(HOLLOW)));
  expect([codes, project.receipt.mutation.trials]).toEqual([[], []]);
  expect(stderr).toContain('Give `mutation.focus` a quicker command');
});

const FOCUS = `echo "focus $RECEIPT_FILES" >> "LOG"; ${NODE.replace('node', 'node --test-name-pattern="case 0"')}`;
const scaled = (name) => `export function ${name}(net) {\n  return net * ${name.length};\n}\n`;

test('a break that survives `focus` is confirmed with the full command', async () => {
  const { files, runs } = shop({ policy: `mutation: {focus: '${FOCUS}'}` });
  const project = Project.create(files).branch({
    'cart.mjs': TOTAL + ['a', 'bb', 'ccc'].map(scaled).join(''),
    'cart.test.mjs': suite([`${ADDS};\n  assert.equal(cart.a(1) + cart.bb(1), 3)`, 'assert.equal(cart.ccc(1), 3)']),
  });
  expect((await mutate(project)).codes).toEqual([]);
  expect(made(project)).toEqual(['nothing noticed', ...Array(3).fill('constant noticed')]);
  // The last is the control run.
  expect(runs().slice(-7)).toEqual([...Array(5).fill('focus cart.mjs'), 'full', 'full']);
});

test.each([
  ['is not worth its own run for one function', NODE, ['full', 'full', 'full']],
  [
    'is taken up when a linter rejects the break',
    `! grep -q 'if (true)' cart.mjs && ${NODE}`,
    ['full', 'full', 'full', 'focus', 'focus', 'focus'],
  ],
])('`focus` %s', async (_, command, expected) => {
  const policy = `mutation: {budget: 1h, focus: 'echo focus >> "LOG"; ${NODE}'}\nrules: {tests-removed: off, tests-skipped: off}`;
  const { files, runs } = shop({ policy, command });
  const project = Project.create({ ...files, 'cart.mjs': `export function total() {}\n` }).branch({
    'cart.mjs': TOTAL,
  });
  const { stderr } = await mutate(project);
  expect([stderr.includes('✓ The tests notice when'), runs().slice(1)]).toEqual([true, expected]);
});

test('a `focus` that only stops early needs no proof, and what survives it needs no second run', async () => {
  const { files, runs } = shop({ policy: `mutation: {focus: 'echo "full" --bail >> "LOG"; ${NODE}'}` });
  const project = Project.create(files).branch({
    'cart.mjs': TOTAL + ['a', 'bb', 'ccc'].map(scaled).join(''),
    'cart.test.mjs': suite([ADDS, 'assert.equal(cart.a(1) + cart.bb(1), 3)']),
  });
  expect((await mutate(project)).findings).toMatchObject([{ code: 'code-untested', items: ['cart.mjs:10 ccc()'] }]);
  // The main run, the base and its tests, and the control run. Then all at once and each alone.
  expect(runs().sort()).toEqual([...Array(4).fill('full'), ...Array(4).fill('full --bail')]);
});

const REWRITTEN = TOTAL.replace('sum + price', 'price + sum');

test('one run settles a changed function whose constant an old test notices', async () => {
  const project = Project.create(shop().files).branch({ 'cart.mjs': REWRITTEN });
  expect([(await mutate(project)).codes, made(project)]).toEqual([[], ['constant noticed']]);
});

test.each([
  ['a new', 'assert.ok(cart)'],
  ['an edited', ADDS],
])('%s test that notices the constant alone is still hollow', async (_, before) => {
  const lenient = 'const sum = cart.total([2, 3]);\n  if (sum) assert.equal(sum, 5)';
  const { files } = shop({ policy: 'rules: {code-suspect: off, tests-weakened: off}' });
  const project = Project.create({ ...files, 'cart.test.mjs': suite([before]) }).branch({
    'cart.mjs': REWRITTEN,
    'cart.test.mjs': suite(before === ADDS ? [lenient] : [before, lenient]),
  });
  expect((await mutate(project)).codes).toEqual(['tests-hollow']);
});

test('a run that stops early and leaves no report is made again to its end', async () => {
  const { files, adding, runs } = shop({ command: `[ "$MOCHA_OPTIONS" != '--exit --bail' ] && ${NODE}` });
  const project = Project.create(files).branch(adding('assert.equal(cart.withTax(5), 6)'));
  await project.json(['run', '--base', 'main', '--mutate'], { env: { MOCHA_OPTIONS: '--exit' } });
  // The main run, the base and its tests, and then the first break twice, the control run and the second break.
  expect([made(project), runs().length]).toEqual([['nothing noticed', 'constant noticed'], 7]);
});

test("the base's tests are run to their end, and find a weakened test with the other rules about them off", async () => {
  const { files, runs } = shop({
    policy: 'rules: {tests-weakened: error, expectation-changed: off, tests-not-compared: off, code-suspect: off}',
  });
  files[POLICY] = files[POLICY].replace('full', 'full$MOCHA_OPTIONS');
  const project = Project.create(files).branch({ 'cart.test.mjs': suite(['assert.ok(cart.total([2, 3]))']) });
  expect(await mutate(project)).toMatchObject({ code: 1, codes: ['tests-weakened'] });
  expect(runs().slice(-4)).toEqual(['full--bail', 'full', 'full', 'full']);
});

test("whether the tests see the source is asked before the budget goes on the base's tests", async () => {
  const project = Project.create(shop().files).branch({
    'cart.mjs': REWRITTEN,
    'cart.test.mjs': suite(['cart.total([2])']),
  });
  await mutate(project);
  expect(made(project)).toEqual(['nothing survived', 'no-source noticed', 'nothing noticed', 'nothing noticed']);
});

test.each([
  ['are tried at once, if they notice nothing', HOLLOW, ['survived'], 'tests-hollow'],
  [
    'are tried one by one, if they notice something',
    'assert.equal(cart.withTax(5), 6)',
    ['noticed', 'survived', 'noticed', 'noticed'],
    'tests-weakened',
  ],
])("under the base's tests, the survivors of one run %s", async (_, check, outcomes, code) => {
  const tests = (...checks) => ({ 'cart.test.mjs': suite(checks) });
  const project = Project.create({ ...shop().files, 'cart.mjs': TAXED, ...tests('cart.total([2])', check) }).branch({
    'cart.mjs': TAXED.replace('sum + price', 'price + sum').replace('net * 1.2', '1.2 * net'),
    ...tests('cart.total([3])', HOLLOW),
  });
  expect((await mutate(project)).codes).toContain(code);
  const underOldTests = project.receipt.mutation.trials.filter((trial) => trial.tests === 'base');
  expect(underOldTests.map(({ outcome }) => outcome)).toEqual(outcomes);
});

test('whether the tests see the source is asked before the budget goes on single breaks', async () => {
  const project = Project.create(shop().files).branch({
    'cart.mjs': TAXED,
    'cart.test.mjs': suite(['assert.equal(cart.total([1, 4]), 5)', HOLLOW]),
  });
  expect((await mutate(project)).codes).toEqual(['tests-hollow']);
  expect(made(project)).toEqual(['nothing survived', 'no-source noticed', 'constant noticed']);
});

test.each([
  ['lib', 'nothing rebuilds', NODE, /never see the source/],
  ['dist', 'nothing rebuilds', NODE, /never see the source/],
  ['dist', 'the command rebuilds', `cp src/cart.mjs dist; ${NODE}`, /✓ The tests notice when/],
  ['lib', 'the command rebuilds', `cp src/cart.mjs lib; ${NODE}`, /✓ The tests notice when/],
])('tests that run a committed %s/, which %s, get no finding', async (folder, _, command, line) => {
  const tree = (code, ...checks) => ({
    'src/cart.mjs': code,
    [`${folder}/cart.mjs`]: code,
    'cart.test.mjs': suite(checks, `./${folder}/cart.mjs`),
  });
  const { [POLICY]: policy } = shop({ command }).files;
  const project = Project.create({ [POLICY]: policy, '.gitignore': 'junit.xml\n', ...tree(TOTAL, ADDS) });
  const { codes, stderr } = await mutate(project.branch(tree(TAXED, ADDS, 'assert.equal(cart.withTax(5), 6)')));
  expect([codes, stderr]).toEqual([[], expect.stringMatching(line)]);
});

test.each([
  ['`setup` builds, the break reaches it', 'setup: mkdir -p dist && cp cart.mjs dist', /✓ The tests notice when/],
  ['nothing builds, that is said and is not called hollow', '', /never see the source.*`setup`/],
])('where the tests run a build and %s', async (_, policy, line) => {
  const { files, adding } = shop({ policy, from: './dist/cart.mjs' });
  const project = Project.create(files).branch(adding('assert.equal(cart.withTax(5), 6)'));
  const { codes, stderr } = await mutate(project.write({ 'dist/cart.mjs': TAXED }));
  expect([codes, project.read('dist/cart.mjs')]).toEqual([[], TAXED]);
  expect(stderr).toMatch(line);
});

test('`setup` is not run for a break that stops the command without it, nor then on the way back', async () => {
  const { files, runs } = shop({
    policy: `setup: echo setup >> "LOG"\nretries: true\nrules: {tests-removed: off, tests-skipped: off}`,
    command: `! grep -q 'if (true)' cart.mjs && ${NODE}`,
  });
  const project = Project.create(files).branch({ 'cart.mjs': REWRITTEN });
  await mutate(project);
  expect(made(project)).toEqual(['constant not-tried', 'nothing not-tried']);
  expect(runs()).toEqual(Array(4).fill('full'));
});

test('a checkout that cannot be switched has its breaks listed as not tried', async () => {
  const { files, adding, runs } = shop();
  const project = Project.create(files).branch(adding(HOLLOW));
  const { codes, stderr } = await mutate(project.write({ '.git/index.lock': '' }));
  expect([codes, made(project), runs().length]).toEqual([['base-unavailable'], ['nothing not-tried'], 1]);
  expect(stderr).toContain('index.lock');
});

test('a source file that is too large to read is named, and keeps the tests from being called hollow', async () => {
  const { files, adding } = shop();
  const large = { 'rates.mjs': `export const rates = [${'1,\n'.repeat(400_000)}];\n` };
  const project = Project.create(files).branch({ ...adding(HOLLOW), ...large });
  expect((await mutate(project)).codes).toEqual(['code-untested']);
  expect(project.receipt.mutation.unread).toEqual([{ path: 'rates.mjs', why: 'too-large' }]);
});

test('a build of a break is not left in an ignored folder', async () => {
  const { files, adding } = shop({ command: `cp cart.mjs dist; ${NODE}`, from: './dist/cart.mjs' });
  const project = Project.create(files).branch(adding('assert.equal(cart.withTax(5), 6)'));
  const { codes } = await mutate(project.write({ 'dist/cart.mjs': TOTAL }));
  expect([codes, project.receipt.mutation.trials.length, project.read('dist/cart.mjs')]).toEqual([[], 2, TAXED]);
});

test('a test that is turned to a stand-in by its import is weakened', async () => {
  const turned = {
    'test/fake.mjs': 'export const total = () => 5;\n',
    'cart.test.mjs': suite([ADDS], './test/fake.mjs'),
  };
  expect((await mutate(Project.create(shop().files).branch(turned))).codes).toEqual(['tests-weakened']);
});

test('a break that makes the runner die in the middle of its report is noticed', async () => {
  const script = `import { total } from './cart.mjs';
console.log('TAP version 13\\nok 1 loads');
if (total([2, 3]) !== 5) throw new Error('wrong');
console.log('ok 2 adds\\n1..2');
`;
  const project = Project.create({
    [POLICY]: 'command: node cart.test.mjs > report.tap\nreport: report.tap\n',
    'cart.mjs': TOTAL,
    'cart.test.mjs': script,
  }).branch({ 'cart.mjs': REWRITTEN });
  expect([(await mutate(project)).codes, made(project)]).toEqual([[], ['constant noticed', 'nothing noticed']]);
});

test('a break that hangs the tests is noticed', async () => {
  const { files, adding } = shop({
    policy: 'timeout: 10s',
    command: `grep -q 'return undefined' cart.mjs && sleep 60; ${NODE}`,
  });
  const project = Project.create(files).branch(adding('assert.equal(cart.withTax(5), 6)'));
  await mutate(project);
  expect(project.receipt.mutation.trials[0]).toMatchObject({ break: 'nothing', outcome: 'noticed' });
});

test.skipIf(WINDOWS)(
  'after a kill during a break, no branch has it and the next start puts the code back',
  async () => {
    const { files, adding } = shop({
      command: `if grep -q 'return undefined' cart.mjs; then kill -9 $PPID; exit; fi; ${NODE}`,
    });
    const project = Project.create(files).branch(adding(HOLLOW));
    await project.spawn(['run', '--base', 'main', '--mutate']);
    expect([project.read('cart.mjs') === TAXED, project.git('log', '--branches', '--grep=BROKEN')]).toEqual([
      false,
      '',
    ]);
    expect((await project.run()).code).toBe(0);
    expect([project.read('cart.mjs'), project.git('branch', '--show-current')]).toEqual([TAXED, 'work']);
  },
);

test('a commit\'s subject that says "fix" is held to its word', async () => {
  const project = Project.create(shop().files).branch({});
  const fix = (files) => {
    project.write(files).git('commit', '--all', '--message', 'fix(cart): an absent list costs nothing');
    return project.run('--base', 'main');
  };
  const unproven = await fix({ 'cart.mjs': TOTAL.replace('(prices)', '(prices = [])') });
  expect(unproven).toMatchObject({ code: 0, codes: ['fix-unproven'] });
  expect((await fix({ 'cart.test.mjs': suite([ADDS, 'assert.equal(cart.total(), 0)']) })).codes).toEqual([]);
});

test('a PR with more code than can be held has its largest files named, and the rest checked', async () => {
  const { files, adding } = shop();
  const padded = (size) => `export const text = '${'a'.repeat(size)}';\n`;
  const bulk = Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`text${n}.mjs`, padded(900_000 + n)]));
  const project = Project.create(files).branch({ ...adding(HOLLOW), ...bulk });
  const { codes, stderr } = await mutate(project);
  expect([codes, project.receipt.mutation.unread]).toEqual([
    ['code-untested'],
    [{ path: 'text5.mjs', why: 'too-large' }],
  ]);
  expect(stderr).toContain('text5.mjs could not be searched');
});
