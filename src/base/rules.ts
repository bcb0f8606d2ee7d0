import type { Changes } from '../changes/changes.ts';
import type { Run } from '../evidence/shards.ts';
import { howToAccept } from '../findings/acceptance.ts';
import { ifAny, type Observation } from '../findings/finding.ts';
import type { Base, PolicySource } from '../job/job.ts';
import type { Policy } from '../policy/policy.ts';
import { noResults } from '../results/results.ts';
import { WITHOUT_THE_CACHE } from '../suite/cache-rules.ts';
import { isInPackage } from '../suite/cache-signs.ts';
import { someOf } from '../text/wording.ts';
import { observeChange } from './change-rules.ts';
import { type ExtraRuns, extraRunsOf } from './extra-runs.ts';
import { observeFixes } from './fix-rules.ts';
import { type SuiteChange, suiteChange } from './suite-change.ts';

export interface Compared {
  observations: Observation[];
  change: SuiteChange | undefined;
  proven: string[];
}

/** Holds a good run against the extra runs. */
export function observeComparison(
  run: Run,
  base: Base | undefined,
  policy: Policy,
  fixes: readonly string[],
  hasBody: boolean,
  changes: Changes | undefined,
): Compared {
  const extra = extraRunsOf(run, base, policy, fixes.length > 0);
  // A fix needs its run wherever a body is judged. A plain local run only writes the line for the gate to check.
  const whyNotTried = hasBody || extra.due.includes('base-code') ? extra.whyNone('base-code') : undefined;
  const ofFixes = observeFixes(fixes, run.results, extra.results['base-code'] ?? whyNotTried);
  const { change, observations } = observeSuite(run, extra, policy, changes);
  return { change, proven: ofFixes.proven, observations: [...ofFixes.observations, ...observations] };
}

function observeSuite(
  run: Run,
  extra: ExtraRuns,
  policy: Policy,
  changes: Changes | undefined,
): Omit<Compared, 'proven'> {
  const { results, due, unsound, deletedTestFiles: deletedFiles } = extra;
  if (!extra.base || !due.includes('base')) return { change: undefined, observations: [] };
  if (!results.base?.passed.length) {
    const cause = results.base ? 'no test passed at the base' : extra.whyNone('base');
    return { change: undefined, observations: [baseUnavailable(cause, extra, policy)] };
  }
  // Where the base's tests gave no report on this code, none of them was compared.
  const oldTests = results['base-tests'] ?? (due.includes('base-tests') && !unsound ? noResults() : undefined);
  const { flaky } = run.baseTests;
  const change = suiteChange({ head: run.results, base: results.base, oldTests, flaky, deletedFiles, changes });
  const observations = [
    ...(unsound ? [baseUnavailable(unsound, extra, policy)] : []),
    ...cachedAtBase(extra, policy),
    ...observeChange(change, run, extra, policy),
  ];
  return { change, observations };
}

/** The other packages are still compared, so only edits in these go unchecked. */
function cachedAtBase(extra: ExtraRuns, policy: Policy): Observation[] {
  const { cachedAtBase: packages } = extra;
  if (packages.length === 0) return [];
  const editedTestFiles = extra.editedTestFiles.filter((path) => packages.some((name) => isInPackage(path, name)));
  const cause = `at the base, a task cache left no report for ${someOf(packages)}`;
  return [baseUnavailable(cause, { ...extra, editedTestFiles }, policy)];
}

function baseUnavailable(cause: string, { baseHasPolicy, editedTestFiles }: ExtraRuns, policy: Policy): Observation {
  const advice = cause.includes('a task cache')
    ? WITHOUT_THE_CACHE
    : 'If the base needs other dependencies, give the policy a `setup` command.';
  return {
    code: 'base-unavailable',
    // Otherwise breaking the base run would be the way to get an edited test past the gate.
    defaultSeverity: baseHasPolicy && editedTestFiles.length > 0 ? 'error' : 'warning',
    message: 'The tests could not be compared with the base, so a removed or bent test would go unseen.',
    facts: { cause },
    items: editedTestFiles.map((path) => `edited: ${path}`),
    fix: `${advice} Otherwise ${howToAccept('base-unavailable', policy['accept-from'])}`,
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
