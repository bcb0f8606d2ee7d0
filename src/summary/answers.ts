/** What a reviewer takes in at a glance: one line for each question. */

import type { Verdict } from '../check/verdict.ts';
import type { FindingCode } from '../findings/codes.ts';
import { hasError, type Severity } from '../findings/finding.ts';
import { groupBy, subtract } from '../results/lists.ts';
import { STATUSES } from '../results/results.ts';
import { isNoneAffected } from '../suite/rules.ts';
import { clip, number, plural, shortId, someOf } from '../text/wording.ts';
import { describeBlocks, describeUnexamined, describeUntried } from './breaks.ts';
import { isNews, span } from './phrases.ts';

export interface Answer {
  level: Severity | 'good' | 'news' | 'note';
  /** Our own words, except inside its `code spans`. */
  text: string;
}

const QUESTIONS: ((verdict: Verdict) => Answer[])[] = [
  didTheyPass,
  whatWasRun,
  didTheChecksPass,
  howTheSuiteChanged,
  wouldTheyNotice,
  whatIsFixed,
  whatWasReadBack,
  whatIsFlaky,
  whatIsRequested,
  whatBehavesOtherwise,
  whatGoesWithItsTests,
  whatWasLeftOut,
];

const MOST_NEWS = 5;

const OF_THE_RUN: FindingCode[] = [
  'tree-dirty',
  'tree-changed',
  'command-failed',
  'report-missing',
  'report-unreadable',
  'report-replayed',
  'count-mismatch',
  'receipt-mismatch',
  'tests-failed',
  'tests-none',
];
const OF_THE_SUITE: FindingCode[] = [
  'tests-removed',
  'tests-skipped',
  'tests-weakened',
  'tests-not-compared',
  'base-unavailable',
  'red-test-edited',
];
const OF_THE_READBACK: FindingCode[] = [
  'artifact-missing',
  'artifact-unreadable',
  'artifact-unchanged',
  'artifact-wrong',
  'probe-failed',
];

export function answersFor(verdict: Verdict): Answer[] {
  return QUESTIONS.flatMap((question) => question(verdict));
}

/** The severity of the gravest finding with one of these codes, if there is one. */
function severityOf({ findings }: Verdict, codes: FindingCode[]): Severity | undefined {
  const severities = findings.flatMap((each) => (codes.includes(each.code) && !isNews(each) ? each.severity : []));
  return severities.includes('error') ? 'error' : severities[0];
}

function didTheyPass(verdict: Verdict): Answer[] {
  const { tests, head, claimHolds } = verdict;
  const counts = STATUSES.filter((status) => tests[status] > 0).map((status) => `${number(tests[status])} ${status}`);
  // Where HEAD has moved on, those changes were committed since.
  const isDirty = verdict.receipts.some((receipt) => receipt.porcelain.before.length > 0 && receipt.head === head);
  const tested = `${shortId(head)}${isDirty ? ' with uncommitted changes' : ''}`;
  const isNone = isNoneAffected(verdict.receipts);
  const text = `${counts.join(', ') || (isNone ? 'No test ran' : 'No test results')} on ${tested}${claimHolds ? ', as claimed' : ''}`;
  return [{ level: severityOf(verdict, OF_THE_RUN) ?? (isNone ? 'note' : 'good'), text }];
}

function whatWasRun({ receipts }: Verdict): Answer[] {
  const named = (names: string[]): string => someOf([...new Set(names)].map(span), 3);
  const packages = receipts.flatMap(({ reports }) => reports.affected?.packages ?? []);
  const reused = receipts.flatMap(({ reports }) => reports.reusedTasks ?? []);
  const lines = [
    isNoneAffected(receipts) && 'The task runner finds no affected package that has tests',
    packages.length > 0 && `Only the affected packages were tested: ${named(packages)}`,
    reused.length > 0 && `Taken from the runner's cache: ${named(reused)}`,
  ];
  return lines.flatMap((text) => (text ? { level: 'note', text } : []));
}

function didTheChecksPass(verdict: Verdict): Answer[] {
  const checks = verdict.receipts.flatMap((receipt) => receipt.checks ?? []);
  if (checks.length === 0 || severityOf(verdict, ['receipt-mismatch'])) return [];
  const severity = severityOf(verdict, ['check-failed']);
  const all = plural(checks.length, 'check');
  const failed = checks.filter(({ exitCode }) => exitCode !== 0).map(({ name }) => name);
  if (failed.length > 0)
    return [{ level: severity ?? 'warning', text: `${number(failed.length)} of ${all} failed: ${someOf(failed)}` }];
  return [{ level: severity ?? 'good', text: `${all} passed: ${someOf(checks.map(({ name }) => name))}` }];
}

function howTheSuiteChanged(verdict: Verdict): Answer[] {
  const severity = severityOf(verdict, OF_THE_SUITE);
  if (!verdict.change) return severity ? [{ level: severity, text: 'Not compared with the base' }] : [];
  // News has lines of its own.
  const told = verdict.findings.filter(isNews).flatMap(({ tests = [] }) => tests);
  const [removed, expectationChanged] = [
    subtract(verdict.change.removed, told),
    subtract(verdict.change.expectationChanged, told),
  ];
  const change = { ...verdict.change, removed, expectationChanged };
  const rows = changeRows({ change });
  const parts = rows.map(
    ({ label, ids: { length } }, index) => `${index === 0 ? plural(length, 'test') : number(length)} ${label}`,
  );
  const hasSharedEdits = change.sharedNotCompared.length > 0;
  if (parts.length === 0 && hasSharedEdits) parts.push('Edits to shared test code not compared');
  if (severityOf(verdict, ['tests-weakened']))
    parts.push(`${parts.length > 0 ? 'and the' : 'The'} tests check less than at the base`);
  if (
    (told.length > 0 || severityOf(verdict, ['tests-removed']) || isNoneAffected(verdict.receipts)) &&
    parts.length === 0
  )
    return [];
  // A policy may turn a rule off, but that makes no tick of what it would have found.
  const isClean = !hasSharedEdits && rows.every(({ isHarmless }) => isHarmless);
  const same = `The same tests as the base${verdict.outside ? `, in ${span(verdict.outside.directory)}` : ''}`;
  return [{ level: severity ?? (isClean ? 'good' : 'note'), text: parts.join(', ') || same }];
}

interface ChangeRow {
  label: string;
  ids: string[];
  isHarmless?: true;
}

/** What changed in the suite, gravest first. A kind with no test is left out. */
export function changeRows({ change }: Pick<Verdict, 'change'>): ChangeRow[] {
  if (!change) return [];
  const rows: ChangeRow[] = [
    { label: 'removed', ids: change.removed },
    { label: 'newly skipped', ids: change.newlySkipped },
    { label: 'weakened', ids: change.weakened },
    { label: 'with a changed expectation', ids: change.expectationChanged },
    { label: 'repaired by editing the test', ids: change.repairedByEdit },
    { label: 'not compared', ids: change.notCompared },
    { label: 'passing only with a new set-up', ids: change.adapted },
    { label: 'added', ids: change.added, isHarmless: true },
    { label: 'retitled or replaced', ids: change.replaced.map(({ from, to }) => `${from} → ${to}`), isHarmless: true },
    { label: 'moved', ids: change.moved, isHarmless: true },
  ];
  return rows.filter(({ ids }) => ids.length > 0);
}

function wouldTheyNotice(verdict: Verdict): Answer[] {
  const { checked } = describeBlocks(verdict);
  return checked ? [{ level: 'good', text: checked }] : [];
}

/** Tests that fail alike share a line. */
function whatBehavesOtherwise({ findings }: Verdict): Answer[] {
  const changes = findings.filter((finding) => isNews(finding) && !finding.goneWith);
  return changes.flatMap(({ tests = [], notes = {}, places = {} }) => {
    const [noteOf, placeOf] = [new Map(Object.entries(notes)), new Map(Object.entries(places))];
    const groups = [...groupBy(tests, (id) => noteOf.get(id))];
    const lines = groups.slice(0, MOST_NEWS).map(([note, ids]) => {
      const names = ids.map((id) => placeOf.get(id)?.name.replaceAll('`', "'") ?? span(id));
      return `Changes behaviour: ${someOf(names, 1)}${note ? `: ${clip(note, 200)}` : ''}`;
    });
    const rest = groups.slice(MOST_NEWS).flatMap(([, ids]) => ids).length;
    if (rest > 0) lines.push(`Changes behaviour in ${plural(rest, 'more test')}`);
    return lines.map((text) => ({ level: 'news', text }));
  });
}

function whatGoesWithItsTests({ findings }: Verdict): Answer[] {
  return findings.filter(isNews).flatMap(({ goneWith, tests = [] }) => {
    const text = goneWith && `Removes ${someOf(goneWith.map(span), 3)}, with ${plural(tests.length, 'test')}`;
    return text ? { level: 'news', text } : [];
  });
}

function whatWasLeftOut(verdict: Verdict): Answer[] {
  const { otherGaps, reached } = describeBlocks(verdict);
  const lines = [
    otherGaps,
    reached,
    ...describeUntried(verdict),
    describeUnexamined(verdict),
    describeOutside(verdict),
  ];
  return lines.flatMap((text) => (text ? { level: 'note', text } : []));
}

function describeOutside({ outside }: Verdict): string | undefined {
  return (
    outside &&
    `Outside ${span(outside.directory)}, and so not this gate's to check: ${someOf(outside.paths.map(span), 3)}`
  );
}

function whatIsFixed({ provenFixes: { length } }: Verdict): Answer[] {
  const text = `${plural(length, 'test is', 'tests are')} red without this fix, and green with it`;
  return length > 0 ? [{ level: 'good', text }] : [];
}

function whatWasReadBack(verdict: Verdict): Answer[] {
  const { artifacts, probes } = verdict;
  const parts = [
    artifacts.length > 0 && plural(artifacts.length, 'file'),
    probes.length > 0 && plural(probes.length, 'probe'),
  ].filter(Boolean);
  const severity = severityOf(verdict, OF_THE_READBACK);
  if (severity) return [{ level: severity, text: 'What was read back is not all as the policy expects' }];
  return verdict.isJudged && parts.length > 0 ? [{ level: 'good', text: `${parts.join(' and ')} read back` }] : [];
}

function whatIsFlaky({ highlights: { flaky } }: Verdict): Answer[] {
  return flaky.length > 0 ? [{ level: 'warning', text: `${plural(flaky.length, 'test')} passed only on a retry` }] : [];
}

function whatIsRequested({ findings }: Verdict): Answer[] {
  const requested = findings.filter((finding) => finding.requested);
  const text = `An agent asks a person to accept ${plural(requested.length, 'finding')} in a review`;
  return requested.length > 0 ? [{ level: hasError(requested) ? 'error' : 'warning', text }] : [];
}
