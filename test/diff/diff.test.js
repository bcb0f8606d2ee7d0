import { expect, test } from 'vitest';
import { differenceOf } from '../../src/diff/difference.ts';
import { TOKEN } from '../support/api-server.js';
import { results } from '../support/facts.js';
import { Hub } from '../support/hub.js';
import { scratch } from '../support/process.js';
import { Project } from '../support/project.js';

const anywhere = (files = {}) => new Project(scratch()).write(files);

const MINE =
  'passed\tk::listens on port 51234\npassed\tk::on macos\npassed\tk::same\npassed\tk::gpu\npassed\tk::broke\n';
const THEIRS = 'passed\tk::listens on port 58011\r\npassed\tk::same\r\nskipped\tk::gpu\r\nfailed\tk::broke\r\n';

test('names the tests that differ, and proposes patterns for all but the failure', async () => {
  const folder = anywhere({ 'mine.txt': MINE, 'ci/results.txt': THEIRS });
  expect(await folder.json(['diff', 'mine.txt', 'ci'])).toMatchObject({
    code: 1,
    onlyInA: [{ id: 'k::listens on port 51234' }, { id: 'k::on macos' }],
    onlyInB: [{ id: 'k::listens on port 58011' }],
    changed: [
      { id: 'k::broke', b: 'failed' },
      { id: 'k::gpu', b: 'skipped' },
    ],
    mask: ['(?<=listens on port )\\d+'],
    volatile: ['k::on macos', 'k::gpu'],
  });
  expect((await folder.cli(['diff', 'mine.txt', 'ci'])).stdout).toContain("mask:\n  - '(?<=listens on port )\\d+'");
});

test('proposes no pattern that would hide a steady test', async () => {
  const folder = anywhere({
    a: 'passed\tk::parses one\npassed\tk::parses all\n',
    b: 'passed\tk::parses two\npassed\tk::parses all\n',
  });
  expect((await folder.json(['diff', 'a', 'b'])).volatile).toEqual(['k::parses one', 'k::parses two']);
});

test('exits 0 for the same results, and 2 for what is none', async () => {
  const folder = anywhere({ a: MINE, 'junit.xml': '<testsuite/>' });
  expect((await folder.cli(['diff', 'a', 'a'])).code).toBe(0);
  expect(await folder.json(['diff', 'a', 'junit.xml'])).toMatchObject({
    code: 2,
    error: expect.stringContaining('Line 1 of junit.xml'),
  });
});

test.each([
  [
    ['k::port 5001 is open', 'm::port 5002 is open'],
    ['k::other', 'k::port 91 is open', 'm::port 7 is open'],
    ['(?<=port )\\d+'],
    ['k::other'],
  ],
  [
    ['k::case 1 in build a3f9', 'k::case 2 in build a3f9'],
    ['k::case 1 in build 77c0', 'k::case 2 in build 77c0'],
    ['(?<= in build )[^\\W_]+'],
    [],
  ],
  [['k::t@db', 'k::u[1]@net2'], ['k::t', 'k::u[1]'], ['(?<=[\\w\\]])@[\\w.-]+$'], []],
  [['k::t[-5]'], ['k::t[12]'], ['(?<=t\\[)-?\\d+'], []],
  [['k::7 items'], ['k::9 items'], ['(?<=k::)\\d+(?= items)'], []],
  [['k::a long name'], ['k::else'], [], ['k::a long name', 'k::else']],
  [['k::row 1', 'k::row 2'], ['k::row 1', 'k::row 3'], [], ['k::row 2', 'k::row 3']],
  [['k::row 1', 'k::row 2'], ['k::row 3'], [], ['k::row 1', 'k::row 2', 'k::row 3']],
  [
    Array.from({ length: 101 }, (_, index) => `a ${index}`),
    Array.from({ length: 100 }, (_, index) => `b ${index}`),
    [],
    [],
  ],
])('a mask is proposed where names differ in a part, and volatile where tests differ: %#', (a, b, mask, volatile) => {
  expect(differenceOf(results({ passed: a }), results({ passed: b }))).toMatchObject({ mask, volatile });
});

test('diff pairs rows one to one, and proposes nothing for a failure', () => {
  const a = results({ passed: ['dup', 'dup', 'x'], failed: ['only', 'y'] });
  const b = results({ passed: ['y'], skipped: ['dup', 'dup', 'dup'], failed: ['x'] });
  expect(differenceOf(a, b)).toEqual({
    onlyInA: [{ id: 'only', status: 'failed' }],
    onlyInB: [{ id: 'dup', status: 'skipped' }],
    changed: [
      { id: 'y', a: 'failed', b: 'passed' },
      ...Array(2).fill({ id: 'dup', a: 'passed', b: 'skipped' }),
      { id: 'x', a: 'passed', b: 'failed' },
    ],
    mask: [],
    volatile: ['dup'],
  });
});

test('a test that only skips on one side is proposed as volatile', () => {
  expect(differenceOf(results({ passed: ['gpu'] }), results({ skipped: ['gpu'] })).volatile).toEqual(['gpu']);
});

test("with no arguments, holds CI's results for this branch's PR against the last run", async () => {
  const hub = await Hub.create();
  hub.author.git('remote', 'set-url', 'origin', 'git@github.com:acme/shop.git');
  await hub.author.run();
  const diff = () => hub.author.json(['diff'], { env: { GITHUB_API_URL: hub.api.apiUrl, GH_TOKEN: TOKEN } });
  expect(await diff()).toMatchObject({ code: 2, error: expect.stringContaining('No run has uploaded') });

  const receipt = JSON.parse(hub.author.read('.receipt/receipt.json'));
  const evidence = (name, rows) => ({
    'receipt.json': Buffer.from(JSON.stringify({ ...receipt, settings: { ...receipt.settings, name } })),
    'results.txt': Buffer.from(rows),
  });
  const run = hub.addRun('pull_request');
  hub.upload(run, evidence('web', 'passed\tanother::gate\n'));
  hub.upload(run, evidence(null, `${hub.author.read('.receipt/results.txt')}passed\tshop::on linux\n`));
  expect(await diff()).toMatchObject({ code: 1, onlyInA: [{ id: 'shop::on linux' }], onlyInB: [] });
  expect((await hub.author.cli(['diff', '.receipt'])).code).toBe(0);
});

test("a group's suffix is masked by name where a steady test ends like one", () => {
  const [a, b] = ['k::t@db', 'k::t'].map((id) => results({ passed: ['k::mails me@home', id] }));
  expect(differenceOf(a, b)).toMatchObject({ mask: ['@db$'], volatile: [] });
});
