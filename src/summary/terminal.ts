import type { Verdict } from '../check/verdict.ts';
import { describeContent, describeProbe } from '../evidence/readings.ts';
import type { Finding } from '../findings/finding.ts';
import type { Failure } from '../reports/highlights.ts';
import { oneLine, type Paint, renderNote, renderOutcome } from '../text/terminal.ts';
import { clip, number } from '../text/wording.ts';
import { answersFor } from './answers.ts';
import { describeCost } from './cost.ts';
import { headingOf } from './heading.ts';
import { namedBy } from './named.ts';
import { adviser, gravestFirst, withWarnings, worthASection } from './phrases.ts';

const MOST_ITEMS = 20;
const MOST_FINDINGS = 50;

export function renderFindings(findings: readonly Finding[], paint: Paint, failures: readonly Failure[] = []): string {
  const advise = adviser();
  const shown = gravestFirst(findings)
    .slice(0, MOST_FINDINGS)
    .map((finding) => {
      const mark =
        finding.severity === 'error' ? paint('red', `✗ ${finding.code}`) : paint('yellow', `! ${finding.code}`);
      const details = findingDetails(finding, failures, advise);
      return `${mark}  ${oneLine(finding.message)}\n${details.map((line) => `    ${line}\n`).join('')}\n`;
    });
  const leftOut = findings.length - shown.length;
  return shown.join('') + (leftOut > 0 ? `… and ${number(leftOut)} more findings\n\n` : '');
}

/** The lines under a finding's message: its facts, what it names, and what to do. */
export function findingDetails(finding: Finding, failures: readonly Failure[] = [], advise = adviser()): string[] {
  const { facts = {}, accepted } = finding;
  const width = Math.max(0, ...Object.keys(facts).map((label) => label.length));
  const { shown, total } = namedBy(finding, failures, MOST_ITEMS);
  const named = shown.flatMap(({ name, place, note, lines = [], runBy = [] }) => [
    clip(name, 400) + (place ? `  (${place})` : ''),
    ...lines.slice(0, MOST_ITEMS).flatMap(({ line, text, note: gap }) => {
      const start = `  ${line} + `;
      return [start + text, `${' '.repeat(start.length)}^ ${gap}`];
    }),
    ...(lines.length > MOST_ITEMS ? [`  … and ${number(lines.length - MOST_ITEMS)} more`] : []),
    ...(note ? [`  ${clip(note, 300)}`] : []),
    ...(runBy[0] ? [`  the function is run by ${clip(runBy[0], 300)}${runBy[1] ? ' and others' : ''}`] : []),
  ]);
  return [
    ...Object.entries(facts).map(([label, value]) => `${label.padEnd(width)}  ${clip(value, 600)}`),
    ...named,
    ...(total > MOST_ITEMS ? [`… and ${number(total - MOST_ITEMS)} more`] : []),
    accepted ? `Accepted by ${accepted.by ?? 'the author'}: ${clip(accepted.reason, 600)}` : advise(finding),
  ].map(oneLine);
}

export function renderVerdict(verdict: Verdict, paint: Paint): string {
  const { outcome, highlights } = verdict;
  const findings = worthASection(verdict);
  const marks = {
    note: '–',
    news: paint('cyan', '→'),
    good: paint('green', '✓'),
    warning: paint('yellow', '!'),
    error: paint('red', '✗'),
  };
  const seen = [
    ...verdict.artifacts.slice(0, MOST_ITEMS).map((reading) => `${reading.path}: ${describeContent(reading)}`),
    ...verdict.probes.map((reading) => `${reading.target}: ${describeProbe(reading)}`),
  ];
  const cost = describeCost(verdict);
  return [
    ...seen.map((line) => renderNote(oneLine(line), paint)),
    '\n',
    renderFindings(findings, paint, highlights.failures),
    renderOutcome(outcome + withWarnings(verdict), paint('bold', oneLine(headingOf(verdict).text)), paint),
    ...answersFor(verdict).map(({ level, text }) => `  ${marks[level]} ${oneLine(text)}\n`),
    cost ? renderNote(`The runs took ${cost}`, paint) : '',
  ].join('');
}
