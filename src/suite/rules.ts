import type { Receipt } from '../evidence/receipt.ts';
import { ifAny, type Observation } from '../findings/finding.ts';
import { type Exit, failureOf } from '../os/command.ts';
import type { Policy } from '../policy/policy.ts';
import type { Results } from '../results/results.ts';
import { formatCommand } from '../text/command-line.ts';
import { number, plural } from '../text/wording.ts';
import { checksDue } from './checks.ts';

export function commandFailed(receipt: Receipt): Observation[] {
  if (receipt.exitCode === 0) return [];
  const message = `The test command ${failureOf(receipt)}.`;
  const fix = receipt.blame ? 'It does so when a test fails: see `tests-failed`.' : fixFor(receipt);
  return [{ code: 'command-failed', message, facts: { command: formatCommand(receipt.command) }, fix }];
}

/** What to do about a command that failed. */
function fixFor(exit: Exit): string {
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
      facts: { 'looked for': String(settings.report), in: String(settings.directory) },
      items: reports.passedOver.map(({ path, reason }) => `${path} ${reason}`),
      fix: 'Make the command write a test report there, or point `report` at where it does. `receipt-check init` sets up the common runners.',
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

export function reportReplayed({ reports: { replayed = [], cachedTasks = [] }, startedAt }: Receipt): Observation[] {
  const isAdmitted = cachedTasks.length > 0 || replayed.some(({ written }) => !written);
  return ifAny({
    code: 'report-replayed',
    message: isAdmitted
      ? 'The runner answered from a cache, so some tests did not run.'
      : 'A report is older than this run, so its tests may not have run.',
    ...(!isAdmitted && { facts: { 'run started': startedAt } }),
    items: [
      ...replayed.map(({ path, written }) =>
        written ? `${path} is dated ${written}` : `${path} holds cached results`,
      ),
      ...cachedTasks.map((task) => `${task} came from the cache`),
    ],
    fix: `${isAdmitted ? '' : 'Make the command run the tests, and not copy a report. '}Turn the cache off for the test command: \`--force\` for turbo, \`--skip-nx-cache\` for nx, \`--rerun\` for Gradle, \`-count=1\` for Go.`,
  });
}

/** Goes by what the policy asks for, not by what a receipt happens to hold. */
export function checksFailed(receipts: readonly Receipt[], policy: Policy): Observation[] {
  return receipts.flatMap(({ checks = [], shard }) =>
    checksDue(policy, shard).flatMap(([name, command]): Observation[] => {
      const run = checks.find((each) => each.name === name && each.command === command);
      const about = { code: 'check-failed', facts: { command } } as const;
      if (!run) {
        const fix = 'Run `receipt-check run` again on this commit.';
        return [{ ...about, forcedSeverity: 'error', message: `The check "${name}" was not run.`, fix }];
      }
      const failure = failureOf(run);
      return failure ? [{ ...about, message: `The check "${name}" ${failure}.`, fix: fixFor(run) }] : [];
    }),
  );
}
