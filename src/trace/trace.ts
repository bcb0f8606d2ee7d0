/** A run with no break on. It shows which tests reach each site, and is the control for the breaks that follow. */

import { isDeepStrictEqual } from 'node:util';
import { intersect, subtract } from '../results/lists.ts';
import { allIds, noResults, type Results } from '../results/results.ts';
import type { TestRef } from '../runners/suite.ts';
import { someOf } from '../text/wording.ts';
import { ANY_TEST, distinct, type Hits } from './hits.ts';
import { OVER_BUDGET, type RunRequest, type RunResult, type Runs, type Scope } from './runs.ts';

export interface Trace {
  scope: Scope;
  durationMs: number;
  /** Why it shows nothing, if it does not. */
  problem: string | undefined;
  results: Results;
  /** The rows that fail with no break on, and so cannot notice one. */
  failing: readonly string[];
  /** Whether any probe reported. */
  hasHits: boolean;
  reaching(site: number): TestRef[];
  /** Those of them that can be run with a break on, and why not all of them can, if not all can. */
  usable(site: number): { tests: TestRef[]; problem?: string | undefined };
}

export interface Traced {
  /** False where the code has no probes, so that any test may reach anything. */
  hasProbes: boolean;
  /** What the tests gave when they ran as usual. */
  expected: Results;
  /** The sites of which it matters whether any test reaches them. */
  sites: readonly number[];
}

export async function trace(runs: Runs, request: RunRequest, { hasProbes, expected, sites }: Traced): Promise<Trace> {
  const { restricted, conditions, withholdsSecrets, whyNoBreaks } = runs.context.runner;
  const own = restricted && (await runs.run(request));
  const lacking = own && shortfall(own, expected);
  // Tests may fail only because they are confined, or return early without their secret. Then see what they reach as usual.
  const mayBeHeld =
    (lacking && conditions) || (withholdsSecrets && sites.some((site) => own?.hits.of(site).length === 0));
  const needsUsual = hasProbes && (!own || (mayBeHeld && runs.hasRoomFor(own.durationMs)));
  const label = own ? `${request.label}, again as the main run was made` : request.label;
  const usual = needsUsual ? await runs.run({ ...request, label, isUnrestricted: true }) : undefined;

  const fullest = usual?.results ? usual : (own ?? usual);
  const excused = usual && shortfall(usual, expected);
  const heldBack = conditions && lacking ? subtract(lacking, excused ?? []) : [];
  const cause =
    own?.problem ?? `${someOf(heldBack, 3) || 'some'} ${own?.results?.failed.length ? 'failed' : 'did not run'}`;
  const whyFailed = `even with no break, the tests do not pass ${conditions || 'a second time'}: ${cause}`;
  const whyHeldBack = whyNoBreaks ?? (cause === OVER_BUDGET ? cause : whyFailed);
  // Only the hits are kept of each run, since a large suite's results take much memory.
  const [ownHits, usualHits, ownScope] = [own?.hits, usual?.hits, own?.scope];
  const canNotice = Boolean(own?.results?.passed.length);
  const hitsIn = (hits: Hits | undefined, site: number): TestRef[] => (hasProbes ? (hits?.of(site) ?? []) : [ANY_TEST]);
  const mayBeHeldBack = heldBackMatcher(heldBack, own);
  const reaching = (site: number): TestRef[] => distinct([...hitsIn(ownHits, site), ...hitsIn(usualHits, site)]);
  const results = fullest?.results ?? noResults();
  return {
    scope: fullest?.scope ?? request.scope,
    durationMs: fullest?.durationMs ?? 0,
    problem: fullest?.results ? undefined : (usual?.problem ?? whyHeldBack),
    results: isDeepStrictEqual(results.passed, expected.passed) ? { ...results, passed: expected.passed } : results,
    failing: own?.results?.failed ?? [],
    hasHits: fullest?.hits.isEmpty === false,
    reaching,
    usable(site) {
      const tests = canNotice ? hitsIn(ownHits, site) : [];
      const all = reaching(site);
      const isShort = tests.length < all.length || all.some(mayBeHeldBack);
      return { tests: within(ownScope, tests), problem: isShort ? whyHeldBack : undefined };
    },
  };
}

/** A probe may know only the file. If only some of that file's tests were run, it was one of those. */
function within(scope: Scope | undefined, hits: TestRef[]): TestRef[] {
  if (typeof scope !== 'object' || !scope.some(({ name }) => name)) return hits;
  const narrowed = (hit: TestRef): TestRef[] => {
    const inFile = scope.filter(({ file }) => file === hit.file);
    return inFile.length > 0 ? inFile : [ANY_TEST];
  };
  return distinct(hits.flatMap((hit) => (hit.name ? hit : narrowed(hit))));
}

/** The tests that should have passed in this run and did not. Undefined if there are none. */
function shortfall({ results, scope }: RunResult, expected: Results): string[] | undefined {
  if (!results) return expected.passed;
  const absent = scope === 'all' ? absentFrom([results], expected) : [];
  // A file that does not load is a failed row under a name of its own. A selection may skip the tests that it leaves out.
  const failed = subtract(results.failed, expected.failed);
  const lacking = [...failed, ...intersect(subtract(results.skipped, expected.skipped), expected.passed), ...absent];
  return lacking.length > 0 ? lacking : undefined;
}

/** The tests that passed as usual and are in none of these runs. Some names vary from run to run, so new ones make up for them. */
export function absentFrom(runs: readonly Results[], expected: Results): string[] {
  const absent = subtract(expected.passed, runs.flatMap(allIds));
  const known = new Set(absent.length > 0 ? allIds(expected) : []);
  const renamed = new Set(runs.flatMap(({ passed }) => passed).filter((id) => !known.has(id)));
  return renamed.size < absent.length ? absent : [];
}

/** Tells whether a traced test may be one of the rows `ids`. Reports and probes name tests differently, so it errs towards yes. */
function heldBackMatcher(ids: readonly string[], run: RunResult | undefined): (test: TestRef) => boolean {
  const files = new Map(run?.failures?.map(({ id, file }) => [id, file]));
  return ({ file, name }) =>
    ids.some((id) => {
      if (name) return id.includes(name.split('::').at(-1) ?? '');
      return !file || file.endsWith('/') || (files.get(id) ?? file) === file;
    });
}
