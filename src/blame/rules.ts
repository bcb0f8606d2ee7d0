import type { FailedTest } from '../evidence/blame.ts';
import type { Receipt } from '../evidence/receipt.ts';
import { type Finding, ifAny, type Observation } from '../findings/finding.ts';
import type { Base } from '../job/job.ts';
import { groupBy, subtract } from '../results/lists.ts';
import type { Results } from '../results/results.ts';
import { plural } from '../text/wording.ts';

const NEW = 'The failure is new with this PR. Fix it and run again.';
const IN_COMPANY = {
  says: ' twice with the whole suite, but passed apart from it',
  fix: 'Another test probably leaves something behind that causes this.',
};

/** Each kind of failure, with the PR's own first. `says` follows "2 tests failed". */
const KINDS = {
  broken: {
    whose: 'pr',
    says: ' here, and passed at the base',
    fix: NEW,
  },
  edited: {
    whose: 'pr',
    says: ' whose test code this PR adds or edits',
    fix: "Such a test is this PR's, however it did before. Make it pass and run again.",
  },
  new: {
    whose: 'pr',
    says: ' here, and did not run at the base',
    fix: NEW,
  },
  disturbed: {
    whose: 'pr',
    ...IN_COMPANY,
    fix: `${IN_COMPANY.fix} Start with the tests and the shared state that this PR changes.`,
  },
  unsteady: {
    whose: 'pr',
    says: ' whose test code this PR adds or edits, and then passed on a second run',
    fix: 'Such a test must pass every time: look for what depends on time, order or chance. Running again is no fix.',
  },
  unknown: {
    whose: undefined,
    says: '',
    fix: 'Fix them and run again.',
  },
  inCompany: { whose: undefined, ...IN_COMPANY },
  unconfirmed: {
    whose: undefined,
    says: ', and then passed apart from the other tests',
    fix: 'Either such a test is flaky, or another disturbs it. Run again to see which.',
  },
  flaky: {
    whose: 'flaky',
    says: ', and then passed on a second run',
    fix: 'Such a test is flaky, so run again. Unless this change could have made it so, mend it in a PR of its own.',
  },
  inherited: {
    whose: 'base',
    says: ' here, and at the base too',
    fix: 'Such a test fails without this PR. Leave it as it is, and merge the base in once it passes there.',
  },
} as const;
type Kind = keyof typeof KINDS;

function kindOf({ isEdited, alone, again, atBase }: FailedTest, hasBase: boolean): Kind {
  const isOwn = isEdited || atBase === 'absent' || atBase === 'skipped';
  if (atBase === 'failed') return 'inherited';
  // Only the base can show that a flaky test is not one of the PR's.
  if (again === 'passed') return isOwn ? 'unsteady' : atBase || !hasBase ? 'flaky' : 'unknown';
  if (alone === 'passed') return again !== 'failed' ? 'unconfirmed' : isOwn || atBase ? 'disturbed' : 'inCompany';
  if (isEdited) return 'edited';
  return atBase === 'passed' ? 'broken' : atBase ? 'new' : 'unknown';
}

function adviceOnAttempts(receipts: readonly Receipt[]): string {
  const where =
    'later in the same suite of the same report, in a later TRX report, or in a later report in the same folder that leaves out the tests that had passed';
  if (receipts.some(({ settings }) => settings.retries))
    return `Under \`retries\`, a failure is forgiven only if the report shows that the same test passed ${where}.`;
  const isOneReport = receipts.every(({ reports }) => reports.paths.length <= 1);
  return `If these are early attempts of tests that then passed${isOneReport ? '' : ` (${where})`}, set \`retries: true\`.`;
}

/** One finding for each kind of failure. */
export function testsFailed({ failed }: Results, receipts: readonly Receipt[], base?: Base): Observation[] {
  const blames = receipts.flatMap(({ blame }) => blame ?? []).filter((blame) => !base || blame.base === base.commit);
  const known = blames.flatMap((blame) =>
    blame.tests.map((test) => ({ id: test.id, kind: kindOf(test, blame.base !== undefined) })),
  );
  const idsOf = (some: typeof known = []): string[] => some.map(({ id }) => id);
  const others = subtract(failed, idsOf(known)).map((id) => ({ id, kind: 'unknown' as const }));
  const byKind = groupBy([...known, ...others], ({ kind }): string => kind);
  const problem = blames.find((blame) => blame.problem)?.problem;
  const wasHidden = receipts.every(({ exitCode }) => exitCode === 0);
  const wasDirty = receipts.some(({ porcelain }) => porcelain.before.length > 0);
  return Object.entries(KINDS).flatMap(([kind, { whose, says, fix }]) => {
    const tests = idsOf(byKind.get(kind));
    const advice = [
      fix,
      wasDirty && 'If they may not be yours, commit first: `receipt-check run --base` then says whose they are.',
      wasHidden && adviceOnAttempts(receipts),
    ];
    return ifAny({
      code: 'tests-failed',
      message: `${plural(tests.length, 'test')} failed${says}${wasHidden ? ', although the command exited 0' : ''}.`,
      tests,
      ...(whose ? { whose } : problem && { facts: { 'could not tell whose': problem } }),
      fix: advice.filter(Boolean).join(' '),
    });
  });
}

/** Whether the base was looked at, and all that is wrong is failed tests that are not the PR's. */
export function isOthersFailure(findings: readonly Finding[], receipts: readonly Receipt[]): boolean {
  const errors = findings.filter(({ severity, code }) => severity === 'error' && code !== 'command-failed');
  const isOthers = ({ whose }: Finding): boolean => whose === 'base' || whose === 'flaky';
  return errors.length > 0 && errors.every(isOthers) && receipts.every(({ blame }) => blame?.base);
}
