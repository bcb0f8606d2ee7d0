import type { Receipt } from '../evidence/receipt.ts';
import { ifAny, type Observation } from '../findings/finding.ts';
import { type Exit, failureOf } from '../os/command.ts';
import type { Results } from '../results/results.ts';
import { formatCommand } from '../text/command-line.ts';
import { number, plural, someOf } from '../text/wording.ts';
import { WITHOUT_THE_CACHE } from './cache-rules.ts';

export function commandFailed(receipt: Receipt): Observation[] {
  if (receipt.exitCode === 0) return [];
  const message = `The test command ${failureOf(receipt)}.`;
  const fix = receipt.blame ? 'It does so when a test fails: see `tests-failed`.' : fixFor(receipt);
  return [{ code: 'command-failed', message, facts: { command: formatCommand(receipt.command) }, fix }];
}

/** What to do about a command that failed. */
export function fixFor(exit: Exit): string {
  return exit.stoppedBy === 'time'
    ? 'Find what hangs, or raise `timeout`.'
    : 'Its output says why. Fix that and run again.';
}

/** Whether the task runner said of every shard that the change affects no package with tests. */
export function isNoneAffected(receipts: readonly Receipt[]): boolean {
  return receipts.length > 0 && receipts.every(({ reports }) => reports.affected?.isNone && reports.paths.length === 0);
}

export function reportMissing(receipt: Receipt): Observation[] {
  const { reports, settings, stopped } = receipt;
  // A command that never finished is the cause, and its missing report only the echo.
  if (reports.paths.length > 0 || reports.unreadable.length > 0 || stopped || isNoneAffected([receipt])) return [];
  return [
    {
      code: 'report-missing',
      message: 'This run wrote no test report.',
      facts: {
        'looked for': String(settings.report),
        in: String(settings.directory),
        ...(reports.cachedTasks && { 'from a task cache': someOf(reports.cachedTasks) }),
      },
      items: reports.passedOver.map(({ path, reason }) => `${path} ${reason}`),
      fix: reports.cachedTasks
        ? WITHOUT_THE_CACHE
        : 'Make the command write a test report there, or point `report` at where it does. `receipt-check init` sets up the common runners.',
    },
  ];
}

export function reportUnreadable({ reports: { unreadable } }: Receipt): Observation[] {
  if (unreadable.length === 0) return [];
  const [first, ...others] = unreadable.map(({ path, reason }) => `${path} ${reason}.`);
  const message = `The report ${first}`;
  const fix = 'Let the runner finish and write a whole report, and keep `report` from matching anything else.';
  return [{ code: 'report-unreadable', message, items: others, fix }];
}

export function countMismatch({ reports: { short } }: Receipt): Observation[] {
  return ifAny({
    code: 'count-mismatch',
    message: `More tests are declared than listed in ${plural(short.length, 'report')}. Only the listed ones count.`,
    items: short.map(({ path, declared, held }) => `${path} declares ${number(declared)} and holds ${number(held)}`),
    fix: 'Check that the runner did not stop early. If it counts subtests this way, set `count-mismatch: off` under `rules`.',
  });
}

export function testsNone({ passed, failed, skipped }: Results, receipts: readonly Receipt[]): Observation[] {
  const allRead = receipts.every(({ reports }) => reports.paths.length > 0 && reports.unreadable.length === 0);
  if (passed.length > 0 || failed.length > 0 || !allRead) return [];
  return [
    {
      code: 'tests-none',
      message: skipped.length > 0 ? `No test passed: ${number(skipped.length)} skipped, and none ran.` : 'No test ran.',
      fix: "Check the command's filters, the conditions that skip tests, and the policy's `volatile`.",
    },
  ];
}
