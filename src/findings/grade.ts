import { clip, plural } from '../text/wording.ts';
import { type Acceptance, howToGrant, scopeMatcher } from './acceptance.ts';
import { FINDINGS } from './codes.ts';
import type { Finding, Observation, Rules } from './finding.ts';

const LONGEST_REQUEST = 600;
const NOTHING_TO_FIX = 'Nothing: it stays here for reviewers to see.';

/**
 * Gives each observation its severity under the policy's `rules`, and turns what is accepted into a warning. What is only
 * requested keeps its severity.
 */
export function grade(
  observations: readonly Observation[],
  rules: Rules,
  acceptances: readonly Acceptance[] = [],
  requests: readonly Acceptance[] = [],
): Finding[] {
  return observations.flatMap(({ code, defaultSeverity, forcedSeverity, fix, ...rest }) => {
    const { level } = FINDINGS[code];
    const severity = level === 'fixed' ? 'error' : (forcedSeverity ?? rules[code] ?? defaultSeverity ?? level);
    if (severity === 'off') return [];
    const granted = acceptances.filter((each) => each.code === code);
    const isAllGranted = granted.some(({ scope }) => scope === undefined);
    const asked = isAllGranted ? [] : requests.filter((each) => each.code === code);
    const lines = [...granted, ...asked.map((each) => ({ ...each, isRequest: true }))];
    return divide(rest, lines).map(({ acceptance, ...part }): Finding => {
      if (!acceptance) return { code, severity, ...part, fix: typeof fix === 'string' ? fix : fix(scopesFor(part)) };
      const { code: _, isRequest, ...said } = acceptance;
      if (!isRequest) return { code, severity: 'warning', ...part, fix: NOTHING_TO_FIX, accepted: said };
      const requested = { ...said, reason: clip(said.reason, LONGEST_REQUEST) };
      return { code, severity, ...part, fix: howToGrant({ code, ...requested }), requested };
    });
  });
}

type Line = Acceptance & { isRequest?: boolean };
type Part = Omit<Finding, 'code' | 'severity' | 'fix'> & { acceptance?: Line | undefined };

/** What an acceptance would call each test or place. A line number would not outlast the next edit. */
function scopesFor({ tests = [], items = [], places }: Part): string[] {
  return places && tests.length === 0
    ? items.flatMap((item) => places[item] ?? []).map(({ file, name }) => `${file}:* ${name}`)
    : tests;
}

/** One part for the tests, or the places, that each scoped line covers, and one for the rest. */
function divide(whole: Part, acceptances: readonly Line[]): Part[] {
  const key = whole.places && !whole.tests ? 'items' : 'tests';
  const blanket = acceptances.find(({ scope }) => scope === undefined);
  const covered: Part[] = [];
  let uncovered = whole[key] ?? [];
  for (const acceptance of acceptances) {
    if (acceptance.scope === undefined) continue;
    const covers = scopeMatcher(acceptance.scope);
    const names = uncovered.filter(covers);
    if (names.length > 0) covered.push({ ...whole, items: undefined, [key]: names, acceptance });
    uncovered = uncovered.filter((name) => !covers(name));
  }
  if (covered.length === 0) return [{ ...whole, acceptance: blanket }];

  const rest = { ...whole, [key]: uncovered, acceptance: blanket };
  const parts = rest.tests?.length || rest.items?.length ? [rest, ...covered] : covered;
  // The parts share one message, so each says how much of it is theirs.
  const withShare = (part: Part): Part => {
    const count = part[key]?.length ?? 0;
    const share = `${plural(count, 'is', 'are')} ${part.acceptance ? '' : 'not '}${part.acceptance?.isRequest ? 'waiting for a person' : 'accepted'}.`;
    return count > 0 ? { ...part, message: `${whole.message} ${share}` } : part;
  };
  return parts.length > 1 ? parts.map(withShare) : parts;
}
