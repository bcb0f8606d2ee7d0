// The fixtures were written by the release at commit 7cd0246, and are never edited. Each verdict.json beside an evidence
// folder is that release's own answer to `verify DIR`. history.txt is the repository, as `git fast-export` writes it.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findEvidenceFolders } from '../../src/evidence/load.ts';
import { parseReceipt } from '../../src/evidence/receipt.ts';
import { BASE_ENV, ROOT } from '../support/process.js';
import { POLICY, Project } from '../support/project.js';

const fixture = (...path) => join(ROOT, 'test/fixtures/format-1-full', ...path);
const read = (...path) => readFileSync(fixture(...path), 'utf8');

function rebuilt(branch) {
  const project = Project.create(null);
  execFileSync('git', ['fast-import', '--quiet'], { cwd: project.dir, env: BASE_ENV, input: read('history.txt') });
  project.git('checkout', '--force', branch);
  return project;
}

/** All of a verdict but its wording. */
const substanceOf = ({ verdict, tests, claim, findings }) => ({
  verdict,
  tests,
  claim,
  findings: findings.map(({ code, severity, tests, accepted }) => ({ code, severity, tests, accepted })),
});

describe.each([
  { name: 'whole', branch: 'work', policy: 'whole.yml', shows: [/app\.json/, /page\.html/, /echo 42/, /syntax/] },
  { name: 'shards', branch: 'main', policy: 'shards.yml', shows: [/2 passed/] },
  { name: 'troubled', branch: 'main', policy: 'troubled.yml', shows: [/cut\.xml is cut off/, /expected 5, got 6/] },
  { name: 'hollow', shows: [/tests-hollow.*cart\.mjs:13\b.*discount/s] },
  { name: 'weakened', shows: [/tests-weakened.*cart\.mjs:5\b.*tax/s, /code-untested.*cart\.mjs:13\b.*discount/s] },
  { name: 'not-tried', shows: [/budget/] },
])('the evidence in $name', ({ name, branch = name, policy = POLICY, shows }) => {
  test('is judged as it was then', async () => {
    const body = existsSync(fixture(name, 'claim.md')) ? ['--body', fixture(name, 'claim.md')] : [];
    const result = await rebuilt(branch).verify(fixture(name, 'evidence'), '--policy', policy, ...body);
    expect(substanceOf(result)).toEqual(substanceOf(JSON.parse(read(name, 'verdict.json'))));
    for (const pattern of shows) expect(result.stderr).toMatch(pattern);
  });

  test('loses no field of its receipt', () => {
    const folders = findEvidenceFolders(fixture(name, 'evidence'));
    expect(folders).not.toEqual([]);
    for (const folder of folders) {
      const text = readFileSync(join(folder, 'receipt.json'), 'utf8');
      const { mutation: { functions = [], unread = [] } = {}, declared, ...fields } = JSON.parse(text);
      const receipt = parseReceipt(text, folder);
      const { fixes, accept, alsoAccept = [] } = declared;
      expect(receipt).toMatchObject({ ...fields, declared: { fixes, accept: [...accept, ...alsoAccept] } });
      // The record of the breaks may take a newer shape as it is read, but must still name all that it named.
      for (const { name, path } of [...functions, ...unread])
        expect(JSON.stringify(receipt.mutation)).toContain(name ?? path);
    }
  });
});

test("a claim holds against today's run, which passes over a cache that may have other ids", async () => {
  const project = rebuilt('work');
  cpSync(fixture('cache'), project.path('.git/receipt-check/cache'), { recursive: true });
  const result = await project.run('--policy', 'whole.yml', '--base', 'main', '--body', fixture('whole/claim.md'));
  expect([result.verdict, result.errors]).toEqual(['pass', []]);
  for (const name of ['results.txt', 'unmasked.txt', 'base.txt'])
    expect(project.read(`.receipt-whole/${name}`)).toBe(read('whole/evidence', name));
  const { runs } = JSON.parse(project.read('.receipt-whole/receipt.json')).comparison;
  expect(runs[0]).toMatchObject({ kind: 'base', source: 'run' });
});

test("a named gate's ledger entry is read, and its digests hold", async () => {
  const remote = Project.create(null);
  cpSync(fixture('ledger'), remote.dir, { recursive: true });
  const { commit, verdict, tests, url } = JSON.parse(read('ledger/verdict.json'));
  remote.commit().git('update-ref', `refs/receipts-whole/${commit}`, 'HEAD');
  expect(await rebuilt('main').json(['log', '--policy', 'whole.yml', '--remote', remote.dir])).toMatchObject({
    code: 0,
    entries: [{ commit, verdict, tests, url, problems: [] }],
  });
});
