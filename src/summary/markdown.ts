import type { Verdict } from '../check/verdict.ts';
import type { Finding } from '../findings/finding.ts';
import type { Failure } from '../reports/highlights.ts';
import { blocks, bullets, code, fitted, folded, leftOut, link, listing, prose, text } from '../text/markdown.ts';
import { clip, number } from '../text/wording.ts';
import { answersFor } from './answers.ts';
import { headingOf } from './heading.ts';
import { type Named, namedBy, placeOf } from './named.ts';
import { adviser, firstSentence, gravestFirst, withWarnings, worthASection } from './phrases.ts';
import { receiptFold } from './receipt-fold.ts';

const OUTCOMES = { pass: 'passed', fail: 'failed', recorded: 'recorded' };
const ICONS = { good: '✅', news: 'ℹ️', note: '📝', warning: '⚠️', error: '❌' };
const MARKS = { good: '✓', news: '→', note: '–', warning: '⚠', error: '✗' };
const MOST_FAILURES = 50;
const FAILURE_LINES = 25;
/** However short the lists have to be. */
const FEWEST_FINDINGS = 10;
/** More names than these would push the advice off a phone's screen, so the rest are folded. */
const IN_SIGHT = 5;

/** The job summary, and with a smaller `maxBytes` the PR comment. */
export function renderSummary(verdict: Verdict, runUrl: string | undefined, maxBytes: number): string {
  const { outcome, gate, highlights, tests } = verdict;
  const findings = worthASection(verdict);
  const heading = headingOf(verdict);
  const answers = answersFor(verdict).map((answer) => `${MARKS[answer.level]} ${prose(answer.text)}`);
  const signature = [
    `receipt-check ${OUTCOMES[outcome]}${gate ? ` (${text(gate)})` : ''}${withWarnings(verdict)}`,
    runLink(runUrl),
  ];
  return fitted(maxBytes, (most) =>
    blocks(
      `### ${ICONS[heading.level]} ${gate ? `${text(gate)}: ` : ''}${text(heading.text)}`,
      findingsSection(findings, most, { failures: highlights.failures, lead: heading.finding }),
      answers.join('<br>\n'),
      failureDetails(highlights.failures, tests.failed, most),
      receiptFold(verdict, most),
      `<sub>${signature.filter(Boolean).join(' · ')}</sub>`,
    ),
  );
}

export function renderErrorSummary(message: string, runUrl: string | undefined): string {
  return `${blocks('### ❌ receipt-check could not check', listing(message.split('\n'), 50), runLink(runUrl))}\n`;
}

/** `lead` is the finding whose first sentence the heading has said. */
export function findingsSection(
  findings: readonly Finding[],
  most: number,
  { failures = [], lead }: { failures?: readonly Failure[]; lead?: Finding | undefined } = {},
): string {
  const advise = adviser();
  const shown = gravestFirst(findings)
    .slice(0, Math.max(most, FEWEST_FINDINGS))
    .map((finding) => {
      const { severity, message, facts = {}, accepted } = finding;
      const first = firstSentence(message);
      const rest = text(message.slice(first.length + 1).trim());
      const advice = accepted
        ? `Accepted by ${accepted.by ? code(accepted.by) : 'the author'}: ${text(accepted.reason)}`
        : prose(advise(finding));
      return blocks(
        finding === lead ? rest : `${ICONS[severity]} **${text(first)}.** ${rest}`.trim(),
        bullets(Object.entries(facts).map(([label, value]) => `${label}: ${code(value)}`)),
        names(finding, failures, most),
        `${advice} *${finding.code}*`,
      );
    });
  return blocks(...shown, leftOut(findings.length - shown.length, 'more findings'));
}

function names(finding: Finding, failures: readonly Failure[], most: number): string {
  // Asked for by themselves, so that a note which they share with the folded ones is in sight too.
  const inSight = namedBy(finding, failures, Math.min(most, IN_SIGHT)).shown;
  const { shown, total } = namedBy(finding, failures, most);
  const others = list(shown.slice(inSight.length));
  const ending = leftOut(total - shown.length);
  return blocks(
    list(inSight),
    others ? folded(`${number(total - inSight.length)} more`, blocks(others, ending)) : ending,
  );
}

/** Code stands in spans and not in a block, which would not wrap on a phone. */
function list(named: readonly Named[]): string {
  const item = ({ name, place, note, lines = [] }: Named): string[] => [
    `${lines.length > 0 ? `<b>${text(name)}</b>` : code(clip(name, 400))}${place ? ` in ${code(place)}` : ''}`,
    ...(note ? [text(clip(note, 300))] : []),
    ...lines.slice(0, IN_SIGHT).map((each) => `${code(`${each.line} + ${each.text}`)}<br>↳ ${prose(each.note)}`),
    leftOut(lines.length - IN_SIGHT),
  ];
  return bullets(named.map((each) => item(each).filter(Boolean).join('<br>')));
}

function failureDetails(failures: readonly Failure[], failed: number, most: number): string {
  const shown = failures.slice(0, Math.min(most, MOST_FAILURES)).map((failure) => {
    const place = placeOf(failure);
    return blocks(
      code(failure.id) + (place ? ` in ${code(place)}` : ''),
      failure.message && listing(failure.message.split('\n', FAILURE_LINES), FAILURE_LINES),
    );
  });
  return folded(
    `Why they failed${shown.length < failed ? ` (${number(shown.length)} of ${number(failed)})` : ''}`,
    blocks(...shown),
  );
}

export function runLink(url: string | undefined): string | undefined {
  return url && link('See the run', url);
}
