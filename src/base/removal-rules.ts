/** The findings on tests that are gone. Only a removal that nothing explains blocks by default. */
import type { Run } from '../evidence/shards.ts';
import { howToAccept } from '../findings/acceptance.ts';
import { ifAny, type Observation } from '../findings/finding.ts';
import type { Policy } from '../policy/policy.ts';
import { intersect, subtract } from '../results/lists.ts';
import { plural, someOf } from '../text/wording.ts';
import type { ExtraRuns } from './extra-runs.ts';
import type { SuiteChange } from './suite-change.ts';

const RERUN = {
  perhaps: 'the base only ran a test twice. If your runner tries failed tests again, set `retries: true`',
};

/** `annotate` says of some tests how their old versions fail, or what has switched them off. */
export function observeRemovals(
  change: SuiteChange,
  run: Run,
  extra: ExtraRuns,
  policy: Policy,
  annotate: (ids: string[]) => Partial<Observation>,
): Observation[] {
  const { goneWithCode, assertedNothing, perhapsReplaced } = change;
  const removed = subtract(change.removed, [...goneWithCode, ...assertedNothing, ...perhapsReplaced]);
  const failing = intersect(removed, extra.results['base-tests']?.failed ?? []);
  const mayBeRerun = !policy.retries && intersect(removed, run.results.passed).length > 0;
  const missed = [...new Set(run.receipts.flatMap(({ reports }) => reports.affected?.missed ?? []))];
  // Where the runs show what is lost, `tests-weakened` says so.
  const shown = policy.rules['tests-weakened'] === 'off' ? [] : extra.lost.losses.flatMap(({ by }) => by);
  const unproven = policy.rules['tests-removed'] === 'off' ? [] : subtract(perhapsReplaced, shown);
  const stillPassing = intersect(unproven, extra.results['base-tests']?.passed ?? []);
  const notRun = subtract(unproven, stillPassing);

  const finding = (tests: string[], message: string, more: Partial<Observation>): Observation => ({
    code: 'tests-removed',
    message,
    tests,
    fix: (open) =>
      `Put ${open.length === 1 ? 'it' : 'them'} back, or ${howToAccept('tests-removed', policy['accept-from'], open)}`,
    ...more,
  });
  const count = (tests: string[]): string => plural(tests.length, 'test');
  const they = (tests: string[]): string => (tests.length === 1 ? 'it' : 'they');
  const describeUnproven = (tests: string[]): string =>
    `This PR loses ${count(tests)}, and no run shows that its new tests check what ${they(tests)} did.`;
  return ifAny(
    finding(removed, describeRemoval(removed.length, failing.length), {
      ...annotate([...failing, ...subtract(removed, failing)]),
      ...(mayBeRerun && { facts: RERUN }),
      ...(missed.length > 0 && {
        facts: { cause: `the command leaves out ${someOf(missed)}, whose code this PR changes` },
      }),
    }),
    finding(
      goneWithCode,
      `This PR removes ${count(goneWithCode)} together with the code that ${they(goneWithCode)} called.`,
      {
        defaultSeverity: 'warning',
        goneWith: change.goneCode,
        fix: (open) =>
          `Make sure that nobody needs that code. Then ${howToAccept('tests-removed', policy['accept-from'], open)}`,
      },
    ),
    finding(assertedNothing, `This PR removes ${count(assertedNothing)} that checked nothing.`, {
      defaultSeverity: 'warning',
    }),
    // That a test which still passes is missed is a guess, whatever the policy says of a plain removal.
    finding(stillPassing, describeUnproven(stillPassing), { forcedSeverity: 'warning' }),
    finding(notRun, describeUnproven(notRun), { defaultSeverity: 'warning' }),
  );
}

function describeRemoval(removed: number, failing: number): string {
  if (failing === removed)
    return `${plural(removed, 'test was removed while it fails', 'tests were removed while they fail')} on this PR's code.`;
  const loss = `This PR loses ${plural(removed, 'test')} that ran at the base.`;
  return failing === 0 ? loss : `${loss} ${plural(failing, 'of them fails', 'of them fail')} on this PR's code.`;
}
