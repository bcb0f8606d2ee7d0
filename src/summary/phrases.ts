/** Which finding leads, and how much of each is worth saying. */
import type { Verdict } from '../check/verdict.ts';
import type { FindingCode } from '../findings/codes.ts';
import type { Finding } from '../findings/finding.ts';
import { clip, plural } from '../text/wording.ts';

/** Among findings of one severity. `undefined` stands for all others. Those after it follow from another, or are paperwork. */
const ORDER: (FindingCode | undefined)[] = [
  'tests-removed',
  'tests-weakened',
  'tests-hollow',
  'branch-untested',
  'code-untested',
  undefined,
  'expectation-changed',
  'command-failed',
  'report-missing',
  'tests-none',
  'claim-missing',
  'claim-stale',
  'claim-behind',
  'body-not-live',
];

/** From here on, a shell's exit code says that the command could not start, or was killed. */
const KILLED = 126;

/** Errors, then open warnings, then what was accepted. */
export function gravestFirst(findings: readonly Finding[]): Finding[] {
  const tier = ({ severity, accepted }: Finding): number => (accepted ? 2 : Number(severity === 'warning'));
  const rank = (finding: Finding): number => {
    const code = isNews(finding) ? 'expectation-changed' : finding.code;
    return ORDER.indexOf(ORDER.includes(code) ? code : undefined);
  };
  return findings.toSorted((a, b) => tier(a) - tier(b) || rank(a) - rank(b));
}

/**
 * Changed behaviour, and code that goes with its tests, are things to know and not to mend, unless the policy makes them
 * errors or someone has answered them.
 */
export function isNews({ code, goneWith, severity, accepted, requested }: Finding): boolean {
  const isOfPurpose = code === 'expectation-changed' || goneWith !== undefined;
  return isOfPurpose && severity === 'warning' && !accepted && !requested;
}

/** The findings that get a section of their own. That the command fails when its tests do goes without saying. */
export function worthASection({ findings, receipts }: Verdict): Finding[] {
  const isEcho = receipts.every(
    ({ exitCode, tests }) => exitCode === 0 || ((exitCode ?? KILLED) < KILLED && tests.failed > 0),
  );
  const hasCause = isEcho && findings.some(({ code }) => code === 'tests-failed');
  return findings.filter((finding) => !isNews(finding) && !(hasCause && finding.code === 'command-failed'));
}

/** What follows the word for an outcome that lets the PR through. */
export function withWarnings(verdict: Verdict): string {
  const { length } = worthASection(verdict);
  return verdict.outcome !== 'fail' && length > 0 ? `, with ${plural(length, 'warning')}` : '';
}

export function firstSentence(message: string): string {
  return message.replace(/\.(?: [A-Z\d].*)?$/s, '');
}

/** A name from the PR as a code span, which it cannot end. */
export function span(name: string): string {
  return `\`${clip(name, 200).replaceAll('`', "'")}\``;
}

/**
 * Gives the advice of one page's findings. After its first sentence, it leaves out what the page has said already, and
 * how to accept a warning, which stops nobody.
 */
export function adviser(): (finding: Finding) => string {
  const said = new Set<string>();
  return ({ fix, severity, requested }) => {
    // A full stop inside a code span ends no sentence.
    const marked = fix.split('`').map((part, index) => (index % 2 === 1 ? part : part.replaceAll('. ', '.\0')));
    const [first = '', ...rest] = marked.join('`').split('\0');
    const end = severity === 'warning' && !requested ? rest.findIndex((each) => each.includes('`accept ')) : -1;
    const fresh = rest.slice(0, end < 0 ? undefined : end).filter((each) => !said.has(each));
    for (const each of fresh) said.add(each);
    return [first, ...fresh].join(' ');
  };
}
