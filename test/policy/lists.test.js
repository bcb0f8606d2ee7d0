import { expect, test } from 'vitest';
import { parsePolicy } from '../../src/policy/file.ts';
import { parseOrgPolicy } from '../../src/policy/org.ts';
import { refuseMisreadTestFiles } from '../../src/policy/test-files.ts';
import { canned, Project } from '../support/project.js';

const read = (key, typed) => parsePolicy(Buffer.from(`${key}: ${typed}\n`), 'receipt.yml')[key];

test.each([
  ['commas', 'test/**, spec/**'],
  ['commas and no spaces', 'test/**,spec/**,'],
  ['semicolons', 'test/**; spec/**'],
  ['commas in one item', '["test/**, spec/**"]'],
  ['quoted brackets', `'["test/**", "spec/**"]'`],
  ['curly quotes', '“test/**”, “spec/**”'],
  ['backticks', "'`test/**`, `spec/**`'"],
  ['a block scalar', '|\n  # ours\n  - test/**  # unit\n\n  "spec/**",'],
  ['backslashes', String.raw`test\**, .\spec\**`],
  ['leading slashes', '[/test/**, ./spec/**]'],
])('globs typed with %s are read as meant', (_, typed) => {
  for (const key of ['test-files', 'ignore', 'docs']) expect(read(key, typed)).toEqual(['test/**', 'spec/**']);
});

test.each([
  ['test-files', '"**/*.{test, spec}.js, e2e"', ['**/*.{test,spec}.js', 'e2e']],
  ['test-files', '"**/My Tests/**"', ['**/My Tests/**']],
  ['docs', '"**.md"', ['**/*.md']],
  ['docs', 'notes/Issue#1, app/(a,b)/[id].md', ['notes/Issue#1', 'app/(a,b)/[id].md']],
  ['files', 'a,b.txt', ['a,b.txt']],
  ['report', '/tmp/a.xml, Test Results/*.xml', ['/tmp/a.xml', 'Test Results/*.xml']],
  ['volatile', '"*macos*, *windows*"', ['*macos*', '*windows*']],
  ['volatile', 'net::*; db::*', ['net::*', 'db::*']],
  ['volatile', '|\n  cart::adds 1, 2\n  *Cart #total*  # slow', ['cart::adds 1, 2', '*Cart #total*']],
  ['volatile', '"*adds 1, 2*"', ['*adds 1, 2*']],
  ['volatile', '"add(*, *)"', ['add(*, *)']],
  ['volatile', '["a::takes x::y, x::z"]', ['a::takes x::y, x::z']],
  ['mask', '|\n  port \\d{2,5}\n  seed \\d+', ['port \\d{2,5}', 'seed \\d+']],
  ['agents', 'acme-bot, @helper; robot/', ['acme-bot', 'helper', 'robot/*']],
  ['exempt', 'dependabot[bot] renovate[bot]', ['dependabot[bot]', 'renovate[bot]']],
])('%s: %s is %j', (key, typed, list) => expect(read(key, typed)).toEqual(list));

test("an organisation's lists are read in the same way", () => {
  expect(parseOrgPolicy(Buffer.from('agents: a-bot, b/*'), 'org.yml').agents).toEqual(['a-bot', 'b/*']);
});

test.each([
  ['test-files', 'test/** spec/**', 'several globs'],
  ['ignore', '>\n  a.log\n  out/b.log', 'several globs'],
  ['test-files', String.raw`.*\.test\.js`, 'not a regular expression'],
  ['docs', '^docs/', 'not a regular expression'],
  ['test-files', 'test/*.{js', 'do not pair up'],
  ['test-files', '["!test/data"]', 'only takes paths out'],
  ['test-files', String.raw`C:\shop\test`, 'from the root'],
  ['volatile', '.*macos.*', 'not a regular expression'],
  ['agents', 'robot/.*', 'nothing else special'],
  ['exempt', '"*[bot]"', 'a whole login'],
])('%s: %s is refused by name', (key, typed, why) => {
  expect(() => read(key, typed)).toThrow(new RegExp(`^receipt.yml:1: ${key}\\b.*${why}`));
});

test.each([
  ['test spec', '["test","spec"]'],
  ['*.test.js', '["**/*.test.js"]'],
  ['e2e/**', '["web/e2e/**"]'],
  ['test/.*', '["test/**/*"]'],
])('the files show that test-files: %s is a slip', (glob, meant) => {
  const paths = ['test/a.test.js', 'web/e2e/b.js'];
  expect(() => refuseMisreadTestFiles([glob], 'web', paths)).toThrow(`Did you mean ${meant}?`);
  expect(() => refuseMisreadTestFiles([glob, 'test'], 'web', paths)).not.toThrow();
});

test('a comparison is not made under such a slip', async () => {
  const project = Project.create({ ...canned('test-files: test spec'), 'spec/a.txt': '' }).branch({
    'spec/a.txt': 'bent',
  });
  expect((await project.run('--base', 'main')).error).toContain('test-files has "test spec"');
});
