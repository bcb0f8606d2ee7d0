import type { Verdict } from '../check/verdict.ts';
import type { Finding } from '../findings/finding.ts';
import type { Failure } from '../reports/highlights.ts';
import { blocks, bullets, code, fitted, folded, leftOut, link, listing, prose, text } from '../text/markdown.ts';
import { clip, number } from '../text/wording.ts';
import { answersFor } from './answers.ts';
import { type Named, namedBy, placeOf } from './named.ts';
import { firstSentence, gravestFirst, reasonFor } from './phrases.ts';
import { receiptFold } from './receipt-fold.ts';

const OUTCOMES = {
  pass: { icon: '✅', word: 'passed' },
  fail: { icon: '❌', word: 'failed' },
  recorded: { icon: '📝', word: 'recorded' },
};
const ICONS = { warning: '⚠️', error: '❌' };
const MARKS = { note: '–', good: '✓', warning: '⚠', error: '✗' };
const MOST_FAILURES = 50;
const FAILURE_LINES = 25;
/** However short the lists have to be. */
const FEWEST_FINDINGS = 10;
/** More names than these would push the advice off a phone's screen, so the rest are folded. */
const IN_SIGHT = 5;

/** The job summary, and with a smaller `maxBytes` the PR comment. */
export function renderSummary(verdict: Verdict, runUrl: string | undefined, maxBytes: number): string {
  const { outcome, gate, findings, highlights, tests } = verdict;
  const answers = answersFor(verdict).map((answer) => `${MARKS[answer.level]} ${prose(answer.text)}`);
  const signature = [`receipt-check ${OUTCOMES[outcome].word}${gate ? ` (${text(gate)})` : ''}`, runLink(runUrl)];
  return fitted(maxBytes, (most) =>
    blocks(
      heading(verdict),
      findingsSection(findings, most, { failures: highlights.failures, isUnderHeading: true }),
      answers.join('<br>\n'),
      failureDetails(highlights.failures, tests.failed, most),
      receiptFold(verdict, most),
      `<sub>${signature.filter(Boolean).join(' · ')}</sub>`,
    ),
  );
}

function heading(verdict: Verdict): string {
  const { outcome, gate, findings } = verdict;
  const line = (icon: string, reason: string): string =>
    `### ${icon} ${gate ? `${text(gate)}: ` : ''}${text(clip(reason, 200))}`;
  const [first] = gravestFirst(findings);
  if (!first || outcome === 'fail') return line(OUTCOMES[outcome].icon, reasonFor(verdict));
  return line(
    ICONS.warning,
    `${outcome === 'pass' ? 'Passed' : 'Recorded'} with a warning. ${firstSentence(first.message)}`,
  );
}

export function renderErrorSummary(message: string, runUrl: string | undefined): string {
  return `${blocks('### ❌ receipt-check could not check', listing(message.split('\n'), 50), runLink(runUrl))}\n`;
}

/** `isUnderHeading` says that the heading above is the first finding's own first sentence. */
export function findingsSection(
  findings: readonly Finding[],
  most: number,
  { failures = [], isUnderHeading = false }: { failures?: readonly Failure[]; isUnderHeading?: boolean } = {},
): string {
  const shown = gravestFirst(findings)
    .slice(0, Math.max(most, FEWEST_FINDINGS))
    .map((finding, index) => {
      const { severity, message, facts = {} } = finding;
      const lead = firstSentence(message);
      const rest = text(message.slice(lead.length + 1).trim());
      return blocks(
        isUnderHeading && index === 0 ? rest : `${ICONS[severity]} **${text(lead)}.** ${rest}`.trim(),
        bullets(Object.entries(facts).map(([label, value]) => `${label}: ${code(value)}`)),
        names(finding, failures, most),
        `${advice(finding)} *${finding.code}*`,
      );
    });
  return blocks(...shown, leftOut(findings.length - shown.length, 'more findings'));
}

function advice({ accepted, fix }: Finding): string {
  if (!accepted) return prose(fix);
  return `Accepted by ${accepted.by ? code(accepted.by) : 'the author'}: ${text(accepted.reason)}`;
}

function names(finding: Finding, failures: readonly Failure[], most: number): string {
  const line = ({ name, place, note, lines }: Named): string =>
    `${code(clip(name, 400))}${place ? ` in ${code(place)}` : ''}${note ? `<br>${text(clip(note, 300))}` : ''}${lines?.map((each) => `<br>${code(each)}`).join('') ?? ''}`;
  // Asked for by themselves, so that a note which they share with the folded ones is in sight too.
  const inSight = namedBy(finding, failures, Math.min(most, IN_SIGHT)).shown;
  const { shown, total } = namedBy(finding, failures, most);
  const others = bullets(shown.slice(inSight.length).map(line));
  const ending = leftOut(total - shown.length);
  return blocks(
    bullets(inSight.map(line)),
    others ? folded(`${number(total - inSight.length)} more`, blocks(others, ending)) : ending,
  );
}

function failureDetails(failures: readonly Failure[], failed: number, most: number): string {
  const shown = failures.slice(0, Math.min(most, MOST_FAILURES)).map((failure) => {
    const place = placeOf(failure);
    return blocks(
      code(failure.id) + (place ? ` in ${code(place)}` : ''),
      failure.message && listing(failure.message.split('\n', FAILURE_LINES), FAILURE_LINES),
    );
  });
  return folded(`Why they failed (${number(shown.length)} of ${number(failed)})`, blocks(...shown));
}

export function runLink(url: string | undefined): string | undefined {
  return url && link('See the run', url);
}
