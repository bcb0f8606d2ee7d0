/** The most important thing that was learned, in one line. */

import type { Verdict } from '../check/verdict.ts';
import { isAboutGaps } from '../findings/codes.ts';
import type { Finding } from '../findings/finding.ts';
import { formatCounts } from '../results/results.ts';
import { isNoneAffected } from '../suite/rules.ts';
import { clip, plural } from '../text/wording.ts';
import type { Answer } from './answers.ts';
import { describeBlocks } from './breaks.ts';
import { firstSentence, gravestFirst, isNews } from './phrases.ts';

export interface Heading extends Answer {
  /** The finding that it stands for. */
  finding?: Finding;
}

export function headingOf(verdict: Verdict): Heading {
  const { outcome, claimHolds, highlights, provenFixes } = verdict;
  const [finding] = gravestFirst(verdict.findings);
  const { gaps, inShort } = describeBlocks(verdict);
  if (finding) {
    const isOfGaps = isAboutGaps(finding.code) && !finding.accepted;
    const text = (isOfGaps && gaps) || clip(firstSentence(finding.message), 200);
    const level = isNews(finding) ? 'news' : finding.severity;
    return { level, text: finding.accepted ? `Accepted: ${text}` : text, finding };
  }
  if (outcome === 'recorded') return { level: 'note', text: 'The run is recorded, to be verified' };
  if (isNoneAffected(verdict.receipts)) return { level: 'good', text: 'No package with tests is affected' };
  if (highlights.flaky.length > 0)
    return {
      level: 'warning',
      text: `The tests pass, but ${plural(highlights.flaky.length, 'needs', 'need')} a retry`,
    };
  const more = provenFixes.length > 0 ? 'and the fix is proven' : inShort;
  return { level: 'good', text: `${claimHolds ? 'The claim holds' : 'The tests pass'}${more ? `, ${more}` : ''}` };
}

/** For a commit status, which has room for one short line. */
export function statusLine(verdict: Verdict): string {
  const errors = new Set(verdict.findings.filter(({ severity }) => severity === 'error').map(({ code }) => code));
  return `${clip(headingOf(verdict).text, 90)} (${[...errors].join(', ') || formatCounts(verdict.tests)})`;
}
