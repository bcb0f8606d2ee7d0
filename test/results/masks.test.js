import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parsePolicy } from '../../src/policy/file.ts';
import { idMasker, viewResults } from '../../src/results/masks.ts';
import { resultsDigest } from '../../src/results/results.ts';
import { idNormaliser } from '../../src/results/test-id.ts';
import { results } from '../support/facts.js';
import { Hub } from '../support/hub.js';
import { canned, GREEN, POLICY, Project } from '../support/project.js';
import { read } from '../support/reports.js';

const reported = (name) => readFileSync(new URL(`../fixtures/corpus/reported/${name}.xml`, import.meta.url));
const masked = (id) => idMasker([])(idNormaliser('/repo')(id));

test.each(['seed', 'lambda', 'zone', 'browser', 'doc-line'])(
  'two honest runs with a varying %s give the same results',
  (name) => {
    expect(read(reported(`${name}-a`)).text).toBe(read(reported(`${name}-b`)).text);
  },
);

test.each([
  ['T$$Lambda/0x00007f917c000a08@7344699f', 'T$$Lambda$12/1642360923@6b95977'],
  ['jdk.proxy2.$Proxy17', 'jdk.proxy2.$Proxy9'],
  ['Cart$MockitoMock$aB3x', 'Cart$MockitoMock$99Zq'],
  ['[1] Mock for Cart, hashCode: 1234', '[1] Mock for Cart, hashCode: 99'],
  ["t[<MagicMock name='db' id='140001'>]", "t[<MagicMock name='db' id='139'>]"],
  ['TestAt/2026-12-25_10:46:38.86_+0000_UTC_m=+0.001', 'TestAt/2026-12-26_03:00:01.5_-0700_MST_m=+0.02'],
  ['at 2026-12-25 10:46:38 UTC', 'at 2026-12-25 11:46:38 +0100'],
  ['2026-12-25T10:46:38+01:00[Europe/Berlin]', '2026-12-25T09:46:38Z[Etc/UTC]'],
  [
    'on Fri Dec 25 2026 10:46:38 GMT+0000 (Coordinated Universal Time)',
    'on Sat Dec 26 2026 01:00:00 GMT+0900 (Japan Standard Time)',
  ],
  ['Fri Dec 25 10:46:38 UTC 2026', 'Fri Dec 25 11:46:39 CET 2026'],
  ['Firefox 133.0 (Ubuntu 0.0.0).Cart::sums', 'Firefox 134.0 (Mac OS 10.15).Cart::sums'],
  ['spec.a::Cart example at ./spec/a_spec.rb:12', 'spec.a::Cart example at ./spec/a_spec.rb:14'],
  ['GET http://127.0.0.1:51234/a', 'GET http://127.0.0.1:40001/a'],
  ['Sums/8-byte object <10-2F 00-00>', 'Sums/8-byte object <A0-11 00-00>'],
  ['adds a line in 14ms', 'adds a line in 1.02 s'],
  ['cart (3.1ms)::sums', 'cart (870µs)::sums'],
  ['took 9 ms to start', 'took 11 ms to start'],
])('%j and %j are one test', (a, b) => expect(masked(a)).toBe(masked(b)));

test.each([
  ['k::shuffles[seed=1]', 'k::shuffles[seed=2]'],
  ['Chrome_131_0_(Linux).Cart::sums', 'Firefox_131_0_(Linux).Cart::sums'],
  ['ua::parses Chrome 131.0 (Linux)', 'ua::parses Chrome 132.0 (Linux)'],
  ['parser::reports the error (line 1)', 'parser::reports the error (line 3)'],
  ['k::parses the offset +0000', 'k::parses the offset +0900'],
  ['k::2026-12-25 10:46:38 is late', 'k::2026-12-25 10:46:38 IS late'],
  ['k::localhost:3000', 'k::localhost:8080'],
  ['waits 100ms', 'waits 200ms'],
  ['k::test_wait[100ms]', 'k::test_wait[200ms]'],
  ['expires in 30s', 'expires in 60s'],
  ['fires in 100ms steps', 'fires in 200ms steps'],
])('%j and %j stay two', (a, b) => expect(masked(a)).not.toBe(masked(b)));

test('rows that a mask makes alike are all kept, and volatile matches either name', () => {
  const seeded = results({ passed: ['a (with seed=1)', 'a (with seed=2)', 'b run 7', 'c run 8', 'd run 9'] });
  expect(viewResults(seeded, { mask: [' run \\d+'], volatile: ['b run *', 'c'] }).passed).toEqual([
    'a (with seed=<seed>)',
    'a (with seed=<seed>)',
    'd',
  ]);
});

test('a mask that is no regular expression is refused with its line', () => {
  expect(() => parsePolicy(Buffer.from('\nmask: ["run ("]'), 'p.yml')).toThrow(
    /p.yml:2: mask is "run \(": expected a regular expression/,
  );
});

describe('a claim that is already published', () => {
  test.each(['volatile: ["*adds"]', "mask: 'dd'"])(
    'still holds when main gains %s, and a false one still fails',
    async (setting) => {
      const hub = await Hub.create();
      const claim = await hub.claim();
      hub.advanceBase({ [POLICY]: canned(setting)[POLICY] });
      const { codes, workspace } = await hub.start({}, { workspace: hub.checkout('work') });
      expect(codes).toEqual([]);
      hub.pull.body = claim.replace('2 passed', '3 passed');
      expect((await hub.start({ mode: 'verify' }, { workspace })).codes).toEqual(['claim-mismatch']);
    },
  );

  test("with format 1's ids still holds", async () => {
    const project = Project.create(canned('', { ...GREEN, 'x (with seed=1)': 'passed' }));
    const claim = await project.claim();
    const old = resultsDigest(
      results({ passed: ['shop::adds', 'shop::removes', 'shop::x (with seed=1)'], skipped: ['shop::later'] }),
    );
    expect(claim).not.toContain(old);
    expect(await project.against(claim.replace(/[0-9a-f]{64}/, old))).toMatchObject({ code: 0, codes: [] });
  });
});
