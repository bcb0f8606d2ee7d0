// Plain data for the rules: a good run of one commit, which each test then spoils in one way.

import { acceptedByAuthor } from '../../src/check/acceptances.ts';
import { observe } from '../../src/check/observe.ts';
import { decide } from '../../src/check/verdict.ts';
import { settingsOf } from '../../src/evidence/receipt.ts';
import { mergeShards } from '../../src/evidence/shards.ts';
import { defaultPolicy } from '../../src/policy/policy.ts';
import { countResults, noResults, resultsDigest } from '../../src/results/results.ts';

export const [HEAD, TREE, OTHER, BASE] = ['a', 'b', 'c', 'd'].map((digit) => digit.repeat(40));
export const results = (lists) => ({ ...noResults(), ...lists });
export const GOOD = results({ passed: ['k::a', 'k::b'], skipped: ['k::c'] });
export const NO_REPORTS = { paths: [], unreadable: [], short: [], passedOver: [] };

function evidenceOf(
  policy,
  {
    tests = GOOD,
    extra = {},
    damage = [],
    files = [],
    highlights,
    baseTests,
    reports,
    recordedDigest = resultsDigest(tests),
    ...receipt
  },
) {
  return {
    results: tests,
    extra,
    damage,
    baseTests,
    highlights: { failures: [], flaky: [], ...highlights },
    receipt: {
      head: HEAD,
      headAfter: HEAD,
      tree: TREE,
      pendingTree: null,
      porcelain: { before: [], after: [] },
      command: 'test',
      exitCode: 0,
      stopped: null,
      shard: null,
      tests: countResults(tests),
      files: [
        { path: 'junit.xml', sha256: 'report' },
        { path: '.receipt/results.txt', sha256: recordedDigest },
        ...files,
      ],
      reports: { ...NO_REPORTS, paths: ['junit.xml'], ...reports },
      settings: settingsOf(policy),
      overridden: [],
      comparison: null,
      artifacts: [],
      probes: [],
      ...receipt,
    },
  };
}

export function claimOf(tests = GOOD, rest = {}) {
  return {
    head: HEAD,
    tree: TREE,
    tests: countResults(tests),
    results: { sha256: resultsDigest(tests) },
    files: [],
    fixes: [],
    accept: [],
    ...rest,
  };
}

/** The verdict, with its findings also as `severity code` strings in `found`. `run` is one run or a list of shards. */
export function verdictOn({
  run = {},
  policy: own,
  checkout,
  body,
  declared,
  policySource,
  reviews = [],
  ...rest
} = {}) {
  const policy = { ...defaultPolicy(), command: 'test', ...own };
  const evidence = [run].flat().map((each) => evidenceOf(policy, each));
  const facts = {
    policy,
    policySource: { path: 'gate.yml', overridden: [], isBinding: true, ...policySource },
    evidence,
    run: mergeShards(evidence, policy),
    checkout: { head: HEAD, tree: TREE, changes: [], altered: [], ...checkout },
    scope: 'whole',
    ourEdits: [],
    body: body && {
      claim: claimOf(),
      looseDigests: [],
      prose: [],
      standing: 'current',
      files: new Map(),
      checked: true,
      ...body,
    },
    flags: { fixes: [], accept: [], ...declared },
    ...rest,
  };
  const observed = observe(facts);
  const verdict = decide(facts, observed, [...reviews, ...acceptedByAuthor(facts, observed)]);
  return { ...verdict, found: verdict.findings.map(({ severity, code }) => `${severity} ${code}`) };
}
