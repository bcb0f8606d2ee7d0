import { type Acceptance, parseAcceptance } from '../findings/acceptance.ts';
import { FINDING_CODES, FINDINGS, type FindingCode } from '../findings/codes.ts';
import { readVisibleText, withoutDecoration } from './visible-text.ts';

/** The `accept CODE: reason` lines that a reader sees in a review. */
export function readReviewAcceptances(text: string): Acceptance[] {
  return linesOfReview(text).flatMap((line) => acceptanceIn(line) ?? []);
}

/** The codes in those lines of a review that set out to accept a finding, and have a slip in them. */
export function miswrittenAcceptances(text: string): FindingCode[] {
  return linesOfReview(text).flatMap((line) => {
    const name = /\baccept +([\w-]+)/i.exec(line)?.[1]?.toLowerCase();
    return acceptanceIn(line) ? [] : FINDING_CODES.filter((code) => code === name && FINDINGS[code].acceptIn);
  });
}

function linesOfReview(text: string): string[] {
  const { lines, blocks } = readVisibleText(text);
  return [...lines, ...blocks.flatMap((block) => block.lines)].map((line) =>
    withoutDecoration(line).replace(/^\*\*(.*)\*\*$/, '$1'),
  );
}

function acceptanceIn(line: string): Acceptance | undefined {
  const [, rest] = /^accept +([\w-]+(?: ?["“].*["”])? ?[:=].*)/is.exec(line) ?? [];
  const acceptance = rest ? parseAcceptance(rest, 'review') : undefined;
  return acceptance && 'code' in acceptance ? acceptance : undefined;
}
