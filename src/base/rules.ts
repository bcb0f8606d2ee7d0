import { type Changes, titleNeedsRun } from '../changes/changes.ts';
import type { Run } from '../evidence/shards.ts';
import { howToAccept } from '../findings/acceptance.ts';
import { ifAny, type Observation } from '../findings/finding.ts';
import type { Base, PolicySource } from '../job/job.ts';
import type { Policy } from '../policy/policy.ts';
import { subtract } from '../results/lists.ts';
import { mergeResults, noResults, type Results } from '../results/results.ts';
import { someOf } from '../text/wording.ts';
import { addsFirstTests, unreachedAtBase, withoutReruns } from './base-results.ts';
import { observeChange } from './change-rules.ts';
import { type ExtraRuns, extraRunsOf, type Reason } from './extra-runs.ts';
import { explainFailures, withFailuresExplained } from './failing-tests.ts';
import { observeFixes, observeFixTitle, writtenTests } from './fix-rules.ts';
import { lazyTestCode, type SuiteChange, suiteChange } from './suite-change.ts';
import { editedChecks } from './test-code/unchecked-edits.ts';
import { observeUnrunDeletions } from './unrun-tests.ts';

export interface Compared {
  observations: Observation[];
  change: SuiteChange | undefined;
  proven: string[];
}

export interface ComparisonFacts {
  run: Run;
  base: Base | undefined;
  changes: Changes | undefined;
  policy: Policy;
  /** The tests that the author says prove a fix. */
  fixes: readonly string[];
  hasBody: boolean;
}

/** Holds a good run against the extra runs. */
export function observeComparison(facts: ComparisonFacts): Compared {
  const { run, base, changes, policy, fixes, hasBody } = facts;
  const extra = extraRunsOf(run, base, policy, fixes.length > 0, changes);
  const { change, observations } = observeSuite(facts, extra);
  // Where no `fixes` line says which test proves a fix, any test may.
  const before = run.extra[titleNeedsRun(changes) ? 'base-code' : 'base'];
  if (changes?.fixTitle && fixes.length === 0 && change && before) {
    const ofTitle = observeFixTitle(
      changes.fixTitle,
      run.results,
      before,
      policy,
      writtenTests(changes, run.results, change, policy),
    );
    return { change, proven: ofTitle.proven, observations: [...observations, ...ofTitle.observations] };
  }
  // A fix needs its run wherever a body is judged. A plain local run only writes the line for the gate to check.
  const whyNotTried = hasBody || extra.due.includes('base-code') ? extra.whyNone('base-code') : undefined;
  const ofFixes = observeFixes(fixes, run.results, extra.results['base-code'] ?? whyNotTried);
  return { change, proven: ofFixes.proven, observations: [...ofFixes.observations, ...observations] };
}

function observeSuite({ run, changes, policy }: ComparisonFacts, extra: ExtraRuns): Omit<Compared, 'proven'> {
  const { results, due, unsound, deletedTestFiles: deletedFiles } = extra;
  if (!extra.base || !due.includes('base')) return { change: undefined, observations: [] };
  // The packages that a PR affects may all be new, or have had no tests.
  const hadNoTests = results.base?.failed.length === 0 && run.receipts.every(({ reports }) => reports.affected);
  if (!results.base || (results.base.passed.length === 0 && !hadNoTests)) {
    if (changes && addsFirstTests(changes, run.results)) return { change: undefined, observations: [] };
    const cause: Reason = results.base ? { kind: 'failed', text: 'no test passed at the base' } : extra.whyNone('base');
    return { change: undefined, observations: [baseUnavailable(cause, extra, policy)] };
  }
  // Where the base's tests gave no report on this code, none of them was compared.
  const oldTests = results['base-tests'] ?? (due.includes('base-tests') && !unsound ? noResults() : undefined);
  const { flaky } = run.baseTests;
  const onOldCode = [results['edited-tests'] ?? [], results['base-code'] ?? []].flat();
  const [head, oldCode] = [run.results, onOldCode.length > 0 ? mergeResults(onOldCode, false) : undefined];
  const asRun = { head, base: results.base, oldTests, oldCode, lost: extra.lost, flaky, deletedFiles, changes };
  const code = lazyTestCode(asRun);
  const once = (some: Results): Results => withoutReruns(some, asRun, code);
  const runs = { ...asRun, base: once(results.base), oldTests: oldTests && once(oldTests) };
  const found = suiteChange(runs);
  const unreached = unreachedAtBase(runs, code);
  const doubt = unsound ?? stoppedEarly(results.base, unreached);
  const failing = changes ? explainFailures(found, changes, code, oldCode, run.baseTests.failures) : [];
  const change = withFailuresExplained({ ...found, added: subtract(found.added, unreached) }, failing, policy);
  const unchecked = changes && change.notCompared.length > 0 ? editedChecks(change, changes, code()) : undefined;
  const observations = [
    ...(doubt ? [baseUnavailable(doubt, extra, policy)] : []),
    ...observeChange({ change, failing, unchecked, code }, run, extra, policy),
    ...(changes && !doubt ? observeUnrunDeletions(changes, change, code, policy) : []),
  ];
  return { change, observations };
}

function stoppedEarly({ failed }: Results, unreached: readonly string[]): Reason | undefined {
  const text = `the base's run stopped after ${someOf(failed, 1)} failed, and did not get to ${someOf(unreached, 3)}`;
  return unreached.length > 0 ? { kind: 'stopped-early', text } : undefined;
}

const ADVICE: Partial<Record<Reason['kind'], string>> = {
  'stopped-early':
    "Have the base's tests go on after a failure: take `-x`, `bail` or the like out of the command and the runner's settings. A test that crashes the run, as a Go panic does, must be mended on the base.",
};

function baseUnavailable(cause: Reason, { baseHasPolicy, editedTestFiles }: ExtraRuns, policy: Policy): Observation {
  return {
    code: 'base-unavailable',
    // Otherwise breaking the base run would be the way to get an edited test past the gate.
    defaultSeverity: baseHasPolicy && editedTestFiles.length > 0 ? 'error' : 'warning',
    message: 'The tests could not be compared with the base, so a removed or bent test would go unseen.',
    facts: { cause: cause.text },
    items: editedTestFiles.map((path) => `edited: ${path}`),
    fix: `${ADVICE[cause.kind] ?? 'If the base needs other dependencies, give the policy a `setup` command.'} Otherwise ${howToAccept('base-unavailable', policy['accept-from'])}`,
  };
}

export function gateChanged(
  base: Base,
  { path: policyPath, workflowPath, isBinding, org }: PolicySource,
  policy: Policy,
): Observation[] {
  const items = base.changes.map(({ path }) => path).filter((path) => path === policyPath || path === workflowPath);
  return ifAny({
    code: 'gate-changed',
    // A PR's own policy may neither hide this nor stop the PR that installs it, and a local run has no reviews.
    // An organisation's rule is not the PR's own, and holds all the same.
    ...(!isBinding && { forcedSeverity: org?.keys.rules?.['gate-changed'] === 'error' ? 'error' : 'warning' }),
    message: 'This PR edits the gate that judges it.',
    items,
    fix: `Review these edits with care. To accept them${base.hasPolicy ? ', and judge this PR by its own policy' : ''}, ${howToAccept('gate-changed', policy['accept-from'])}`,
  });
}
