/** What breaking the changed functions showed, in words. */
import { labelOf } from '../breaks/plan.ts';
import type { BreakSurvey, Standing } from '../breaks/standing.ts';
import { number, plural } from '../text/wording.ts';

const UNSEEN = 'the tests pass without its source, so they run a build or an installed copy';
const OVER_BUDGET =
  'Not every break fitted in `mutation.budget`. Give `mutation.focus` a quicker command, such as one that tests only $RECEIPT_FILES';

/** Of the functions that the PR adds or changes. */
export function countChanged({ functions }: BreakSurvey, standing: Standing['is']): number {
  return functions.filter(({ reason, is }) => reason !== 'named' && is === standing).length;
}

export function describeNoticed(noticed: number, tried: number, { functions }: BreakSurvey): string {
  const isAll = tried === functions.filter(({ reason }) => reason !== 'named').length;
  const one = isAll ? 'the changed function' : 'the one function that was tried';
  if (tried === 1) return `The tests ${noticed ? 'notice' : 'do not notice'} when ${one} is broken`;
  const share = noticed === tried ? 'all' : `${number(noticed)} of`;
  return `The tests notice a break in ${share} ${number(tried)} ${isAll ? 'changed functions' : 'functions that were tried'}`;
}

/** Why the breaks may show less than they could. */
export function warningsAboutBreaks(survey: BreakSurvey): string[] {
  const { unread, isOverBudget, focusProblem } = survey;
  const [unseen, untried] = [countChanged(survey, 'unseen'), countChanged(survey, 'not-tried')];
  const notTried = [untried > 0 && plural(untried, 'function'), unread.length > 0 && plural(unread.length, 'file')]
    .filter(Boolean)
    .join(' and ');
  const warnings: string[] = [];
  if (unseen > 0)
    warnings.push(
      `The tests never see the source of ${plural(unseen, 'changed function')}: they run a stale build or an installed copy. Have \`setup\` make it anew`,
    );
  if (focusProblem) warnings.push(`\`mutation.focus\` was not used: ${focusProblem}`);
  if (isOverBudget) warnings.push(OVER_BUDGET);
  else if (notTried) warnings.push(whyNoneWasTried(survey) ?? `Not tried by breaking: ${notTried}`);
  return warnings;
}

/** One line, if one reason kept every break from being tried. */
export function whyNoneWasTried({ functions }: BreakSurvey): string | undefined {
  const breakable = functions.filter(({ returns }) => returns.nothing !== undefined);
  const reasons = new Set(breakable.map((fn) => fn.is === 'not-tried' && fn.problem));
  const [reason] = reasons;
  return reasons.size === 1 && reason
    ? `Not tried by breaking: ${plural(breakable.length, 'function')}, because ${reason}`
    : undefined;
}

/** One line for each function and file that was not tried, with the reason. */
export function listNotTried({ functions, unread }: BreakSurvey): string[] {
  const lines = functions.flatMap((fn) => {
    if (fn.is === 'unseen') return `${labelOf(fn)}: ${UNSEEN}`;
    return fn.is === 'not-tried' ? `${labelOf(fn)}: ${fn.problem}` : [];
  });
  return [...lines, ...unread];
}

export function listTested({ functions }: BreakSurvey): string[] {
  return functions.filter(({ is }) => is === 'tested').map(labelOf);
}
