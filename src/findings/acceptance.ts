import { idMatcher, type Matcher } from '../text/glob.ts';
import { clip } from '../text/wording.ts';
import { FINDING_CODES, FINDINGS, type FindingCode } from './codes.ts';

/** A line that turns a finding into a warning, in plain sight. */
export interface Acceptance {
  code: FindingCode;
  /** It covers only the tests whose ids match this. `*` is any text. */
  scope?: string | undefined;
  reason: string;
  /** The reviewer's login. Absent when the author accepted it. */
  by?: string;
}

/**
 * Who may accept a finding. No policy file says `person`: it takes the place of an unset `accept-from` in an agent's work,
 * where a line in the claim is only a request. Unset otherwise means `author`.
 */
export type AcceptFrom = 'author' | 'person' | 'maintainer';

/** What the author says beyond the results. */
export interface Declared {
  fixes: string[];
  accept: Acceptance[];
}

/** Reads `CODE: reason` or `CODE "tests": reason`. */
export function parseAcceptance(text: string, where: 'claim' | 'review'): Acceptance | { problem: string } {
  const line = text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  const [, name = '', rest = ''] = /^([\w-]*) ?(.*)/s.exec(line) ?? [];
  // A phone may curl either quote. Between straight ones, a curly one is part of a test's name.
  const [scoped = '', quoted] =
    /^"(.*?)(?<!\\)"(?= ?[:=])/.exec(rest) ?? /^["“](.*?)(?:(?<!\\)"|”)(?= ?[:=])/.exec(rest) ?? [];
  const scope = quoted?.replaceAll('\\"', '"').replaceAll('\\', '/');
  const reason = rest.slice(scoped.length).replace(/^ ?[:=]? ?/, '');
  const inClaims = FINDING_CODES.filter((each) => FINDINGS[each].acceptIn === 'claim');
  const inReviews = FINDING_CODES.filter((each) => FINDINGS[each].acceptIn);
  const allowed = where === 'claim' ? inClaims : inReviews;
  const code = allowed.find((each) => each === name.toLowerCase());
  if (!code && inReviews.some((each) => each === name)) return { problem: `${name} can be accepted only in a review` };
  if (!code) return { problem: `only ${allowed.join(', ')} can be accepted` };
  if (!reason || reason === '<reason>') return { problem: `accepting ${code} needs a reason` };
  // Read as a reason, a scope with a slip in it would accept every test.
  if (scope?.trim() === '' || (scope === undefined && /^["'`“”„‘’«]/.test(rest)))
    return { problem: `expected ${code} "tests": reason, with the tests in double quotes` };
  return { code, ...(scope && { scope }), reason };
}

export function formatAcceptance({ code, scope, reason }: Acceptance): string {
  return `${code}${scope === undefined ? '' : ` "${scope.replaceAll('"', '\\"')}"`}: ${reason}`;
}

/** A name without all that printing it and copying it from a summary can add, drop or change. */
function plain(name: string): string {
  const visible = name.replace(/[`\u200b\u2060\ufeff]/g, '').replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, ' ');
  return visible.replaceAll('\\', '/').trim().normalize('NFC') || '(no name)';
}

/** Whether an acceptance's scope covers a test. */
export function scopeMatcher(scope: string): Matcher {
  const matches = idMatcher([plain(scope)]);
  return (id) => matches(plain(id));
}

const MOST_LINES = 3;
const LONGEST_SCOPE = 200;

/** Finishes the sentence "Mend it, or ...". For a finding about tests it gives lines that cover just those. */
export function howToAccept(
  code: FindingCode,
  acceptFrom: AcceptFrom = 'author',
  tests: readonly string[] = [],
): string {
  const scopes = tests.length > 0 ? [...new Set(tests)] : [undefined];
  const shown = scopes.slice(0, MOST_LINES).map((scope) => lineToCopy({ code, scope, reason: '<reason>' }));
  const lines = shown.join(', ') + (scopes.length > MOST_LINES ? ' and so on (`*` matches any text)' : '');
  if (acceptFrom === 'maintainer' || FINDINGS[code].acceptIn !== 'claim') {
    const who = `someone with write access${acceptFrom === 'maintainer' ? ', not the author,' : ''}`;
    return `have ${who} add ${lines} to a review${tests.length > 0 ? '' : ' of this commit'}.`;
  }
  return acceptFrom === 'author'
    ? `add ${lines} to the claim (or use \`--accept\`).`
    : `ask a person to agree, with ${lines} in the claim (or \`--accept\`). That is only a request, until a person with write access repeats it in a review.`;
}

/** The advice for a finding that an agent has asked a person to accept. */
export function howToGrant(request: Acceptance): string {
  const { scope } = request;
  const review = scope === undefined ? 'a review of this commit' : 'a review. It will hold for later commits too';
  return `An agent's request accepts nothing. To agree, a person with write access, who may be the PR's author, puts ${lineToCopy(request)} in ${review}.`;
}

/** As a code span. In a review, a comment or a quote in HTML would hide the line, so a wildcard stands for its `<`. */
function lineToCopy({ code, scope, reason }: Acceptance): string {
  const shortScope = scope === undefined ? undefined : clip(plain(scope), LONGEST_SCOPE).replace(/…$/, '*');
  const line = formatAcceptance({ code, scope: shortScope, reason: reason.replaceAll('`', "'") });
  return `\`accept ${line.replace(/<(?=!--|\/?blockquote)/gi, '*')}\``;
}
