import { describe, expect, test } from 'vitest';
import { cli } from '../support/doors.js';
import { BASE, results, verdictOn } from '../support/facts.js';
import { POLICY, Project } from '../support/project.js';

// The files share one process, so that a test can disturb those after it. Each test logs its run outside the checkout.
const RUN = `require('fs').readdirSync('test').forEach((name) => require('../test/' + name));`;
const COMMAND = 'node --test-reporter=junit --test-reporter-destination=junit.xml --test spec/run.js';
const file = (tests, top = '') =>
  `const { test } = require('node:test');\nconst assert = require('assert');\nconst fs = require('fs');\n${top}\n${Object.entries(
    tests,
  )
    .map(([name, body]) => `test('${name}', () => {\n  fs.appendFileSync('../log', '${name} ');\n  ${body};\n});\n`)
    .join('')}`;
const IS_ONE = `assert.equal(require('../app.js'), 1)`;
const FAILS_FIRST = `if (!fs.existsSync('../flaked')) assert.fail(fs.writeFileSync('../flaked', '') ?? 'by chance')`;
const app = (value) => ({ 'app.js': `module.exports = ${value};\n` });
const subject = (body, top) => ({ 'test/b.js': file({ subject: body }, top) });
const bystander = (body) => ({ 'test/a.js': file({ bystander: body }) });

function pull(base, change, command = COMMAND) {
  const origin = Project.create({
    [POLICY]: `command: ${command}\n`,
    '.gitignore': 'junit.xml\nbuilt.js\nout/\n',
    'package.json': '{}',
    'spec/run.js': RUN,
    ...app(1),
    ...bystander(''),
    ...subject(IS_ONE),
    ...base,
  });
  return Project.cloneOf(origin.dir).branch({ 'notes.txt': 'work', ...change });
}
const failures = ({ findings }) => findings.filter(({ code }) => code === 'tests-failed');
const told = (verdict) => failures(verdict).map(({ whose, message }) => `${whose}: ${message}`);
const wholeRuns = (project) => project.read('../log').match(/bystander/g).length;
const stop = async ({ dir }) => JSON.parse((await cli(['hook'], { cwd: dir, input: '{}' })).stdout);

describe('against a base', () => {
  test.each([
    ['broken by the code', {}, app(2), /^pr: .* passed at the base/, 1],
    ['red at the base too', app(2), {}, /^base: /, 2],
    ['flaky', subject(FAILS_FIRST), {}, /^flaky: /, 2],
    ['flaky, and edited by the PR', {}, subject(FAILS_FIRST), /^pr: .* passed on a second run/, 2],
    ['red at the base, and edited by the PR', app(2), subject(`${IS_ONE}; 0`), /^pr: .* adds or edits/, 1],
    [
      'red at the base, with code around it edited',
      app(2),
      subject(IS_ONE, 'process.env.MODE = "new";'),
      /^pr: .* adds or edits/,
      1,
    ],
    ['red at the base, beside a new test', app(2), { 'test/b.js': file({ subject: IS_ONE, more: '' }) }, /^base: /, 2],
    [
      'a new namesake of one that is red at the base',
      app(2),
      { 'test/c.js': file({ subject: IS_ONE }) },
      /^pr: 2 tests/,
      1,
    ],
    [
      'disturbed by a test that the PR edits',
      subject('assert(!global.spoiled)'),
      bystander('global.spoiled = true'),
      /^pr: .* passed apart/,
      3,
    ],
    [
      'broken by the code, and red at the base only when it runs alone',
      { ...bystander('global.ready = true'), ...subject(`assert(global.ready); ${IS_ONE}`) },
      app(2),
      /^pr: .* passed at the base/,
      2,
    ],
  ])('a test that is %s', async (_, base, change, expected, runs) => {
    const project = pull(base, change);
    const verdict = await project.run('--base');
    expect([verdict.code, told(verdict), wholeRuns(project)]).toEqual([1, [expect.stringMatching(expected)], runs]);
    // Nothing runs, and the main run's report is still the one on disk.
    expect((await project.verify()).findings).toEqual(verdict.findings);
    expect(project.read('junit.xml')).toBe(project.read('.receipt/reports/junit.xml'));
  });
});

test("a helper that is edited in one file does not make another file's failure the PR's", async () => {
  const helper = (value) => ({
    'test/a.js': file({ bystander: 'assert(isReady())' }, `const isReady = () => ${value};`),
  });
  expect(told(await pull({ ...app(2), ...helper(true) }, helper(false)).run('--base'))).toEqual([
    'pr: 1 test failed whose test code this PR adds or edits.',
    'base: 1 test failed here, and at the base too.',
  ]);
});

test('a branch with no commit of its own needs no run of the base', async () => {
  const project = pull(app(2), {});
  project.git('reset', '--hard', 'HEAD^');
  expect([told(await project.run('--base')), wholeRuns(project)]).toEqual([[expect.stringMatching(/^base: /)], 1]);
});

test('where namesakes fare differently at the base, the failure is not called new', async () => {
  const project = pull({ 'test/c.js': file({ subject: 'assert.fail()' }) }, app(2));
  expect(told(await project.run('--base'))).toEqual(['undefined: 2 tests failed.']);
});

test.each([
  ['build', app(2)],
  ['packages', { 'npm-shrinkwrap.json': '{}' }],
  ['packages', { 'api/pdm.lock': '' }],
  ['packages', { 'package.json': '{"dependencies": {"built": "2"}}' }],
])("the PR's %s, left in place, cannot make its failure the base's", async (what, change) => {
  const project = pull(subject(`assert.equal(require('../built.js'), 1)`), change);
  const [{ whose, facts }] = failures(await project.write({ 'built.js': 'module.exports = 2' }).run('--base'));
  expect([whose, facts]).toEqual([undefined, { 'could not tell whose': expect.stringContaining(what) }]);
});

test("a plain run tells a flaky test, and leaves ignored files and the first run's output as they were", async () => {
  const writes = `fs.mkdirSync('out', { recursive: true }); fs.copyFileSync('../log', 'out/log'); ${FAILS_FIRST}`;
  const project = pull(subject(writes), {}).write({ 'built.js': 'mine' });
  expect(told(await project.run())).toEqual([expect.stringMatching(/^flaky: /)]);
  expect([project.read('built.js'), project.read('out/log')]).toEqual(['mine', 'bystander subject ']);
});

test("the hook holds an agent for its own failure, and not for the base's, which it runs only once", async () => {
  const project = pull(app(2), { 'test/c.js': file({ own: 'assert.fail()' }) });
  expect((await stop(project)).reason).toMatch(/adds or edits.*own.*at the base too.*subject.*Leave it/s);
  project.commit({ 'test/c.js': file({ own: '' }) });
  expect(await stop(project)).toEqual({ systemMessage: expect.stringMatching(/NO passing receipt.*at the base too/s) });
  expect(wholeRuns(project)).toBe(3);
});

test('each shard answers for its own failures, and only against the base that it was recorded with', () => {
  const shard = (index, id, tests) => ({
    tests: results({ failed: [id] }),
    exitCode: 1,
    shard: { index, total: 2 },
    blame: tests && { base: BASE, tests },
  });
  const run = [shard(1, 'k::a', [{ id: 'k::a', atBase: 'failed' }]), shard(2, 'k::a')];
  const whose = (commit) => failures(verdictOn({ run, base: { commit, changes: [] } })).map((each) => each.whose);
  expect([whose(BASE), whose('e'.repeat(40))]).toEqual([[undefined, 'base'], [undefined]]);
});
