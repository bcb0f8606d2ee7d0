import { describe, expect, test } from 'vitest';
import { CacheHits, replayedReports } from '../../src/suite/cache-signs.ts';
import { COPY, canned, GREEN, junit, Project } from '../support/project.js';

describe("a report's own time", () => {
  const start = '2026-03-01T12:00:00.000Z';
  const isReplayed = (minutesEarlier, hasZone) => {
    const written = { milliseconds: Date.parse(start) - minutesEarlier * 60_000, hasZone };
    return replayedReports([{ path: 'r', written }], start).length > 0;
  };

  test('may be a few minutes out, and with no zone as far as any zone is', () => {
    expect([-840, 0, 9, 11].map((minutes) => isReplayed(minutes, true))).toEqual([false, false, false, true]);
    expect([-840, 11, 729, 731].map((minutes) => isReplayed(minutes, false))).toEqual([false, false, false, true]);
  });

  test('gives away a copy, when it is verified too', async () => {
    const dated = (time) => ({ 'outcomes.xml': junit(GREEN).replace('>', ` timestamp="${time}">`) });
    const project = Project.create({ ...canned(), ...dated('2020-01-02T03:04:05') });
    const { code, findings } = await project.run();
    expect([code, findings]).toMatchObject([
      0,
      [{ code: 'report-replayed', severity: 'warning', items: ['junit.xml is dated 2020-01-02T03:04:05'] }],
    ]);
    expect((await project.verify()).findings).toEqual(findings);
    expect((await project.commit(dated(new Date().toISOString())).run()).codes).toEqual([]);
  });
});

test("a runner's output names its cached test tasks, wherever it is cut", () => {
  const output = Buffer.from(
    [
      '@shop/web:test: cache hit, replaying logs 6a9df50b',
      '@shop/web:build: cache hit, replaying logs 6a9df50b',
      '@shop/api:test: cache miss, executing 2a51095d',
      '::group::db:test:unit\ncache hit, replaying logs 2a51095d',
      '\x1b[32m✔\x1b[39m  \x1b[2mnx run\x1b[22m ui:test  \x1b[2m[existing outputs match the cache, left as is]\x1b[22m',
      '> nx run ui:build  [local cache]',
      '> Task :app:test FROM-CACHE\r',
      '> Task :app:testClasses UP-TO-DATE',
      '> Task :cleanTest UP-TO-DATE',
      '> Task :checkstyleTest FROM-CACHE',
      '> Task :integrationTest UP-TO-DATE',
      'ok  \texample.com/shop/cart\t(cached)',
      '✓ shows (cached) on a cache hit',
      '',
    ]
      .join('\n')
      .repeat(2),
  );
  for (let cut = 0; cut < output.length; cut++) {
    const hits = new CacheHits();
    for (const piece of [output.subarray(0, cut), output.subarray(cut)]) hits.add(piece);
    expect([...hits.tasks].sort()).toEqual([
      ':app:test',
      ':integrationTest',
      '@shop/web:test',
      'db:test:unit',
      'example.com/shop/cart',
      'ui:test',
    ]);
  }
});

test.each([
  ['web', []],
  ['cart', ['report-replayed']],
])("Gradle's old report for cart, where the PR changes %s, gives %j", async (changed, codes) => {
  const command = `command: "echo '> Task :cart:test FROM-CACHE'; cp outcomes.xml cart/junit.xml"\nreport: cart/junit.xml`;
  const old = junit(GREEN).replace('>', ' timestamp="2020-01-02T03:04:05">');
  const files = { ...canned(command), 'outcomes.xml': old, 'cart/A.java': '', 'web/B.java': '' };
  const project = Project.create(files).branch({ [`${changed}/notes.txt`]: 'new' });
  expect((await project.run('--base', 'main')).codes).toEqual(codes);
});

test('a task runner in a folder that the policy does not name has its cache turned off', async () => {
  const command = `command: test "$TURBO_FORCE" = true && ${COPY}`;
  expect(await Project.create({ ...canned(command), 'web/turbo.json': '{}' }).run()).toMatchObject({ code: 0 });
});

test('a test that is deleted with a break is caught, where the command runs only the changed tests and a smoke test', async () => {
  const testOf = (title, check) =>
    `import assert from 'node:assert';\nimport test from 'node:test';\nimport { total } from './cart.mjs';\ntest('${title}', () => assert.ok(${check}));\n`;
  const changed = '$(git diff --quiet main -- cart.mjs || ls cart*.test.mjs)';
  const project = Project.create({
    ...canned(
      `command: node --test --test-reporter=junit --test-reporter-destination=junit.xml smoke.test.mjs ${changed}`,
    ),
    'cart.mjs': 'export function total(n) {\n  return n * 2;\n}\n',
    'smoke.test.mjs': testOf('loads', 'total'),
    'cart-sum.test.mjs': testOf('doubles', 'total(2) === 4'),
    'cart-zero.test.mjs': testOf('keeps zero', 'total(0) === 0'),
  }).branch({ 'cart.mjs': 'export function total(n) {\n  return n * 3;\n}\n', 'cart-sum.test.mjs': null });
  const { code, findings, stderr } = await project.run('--base', 'main');
  expect([code, findings]).toMatchObject([1, [{ code: 'tests-removed', tests: ['doubles'] }]]);
  expect(stderr).not.toContain('added');
});
