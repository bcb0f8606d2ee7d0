/** What tracing and breaking the changed code showed, in words. */
import { type BlockResult, type BreakSurvey, changedFunctions, resultOf, whyNotTried } from '../breaks/survey.ts';
import { labelOf } from '../breaks/wording.ts';
import { number, plural } from '../text/wording.ts';

const UNREAD: Record<string, string> = {
  'other-language': 'its language is not one that can be broken',
  'too-large': 'it is too large, or the PR is',
  'does-not-parse': 'it does not parse',
};

function blocksOf(survey: BreakSurvey): { label: string; result: BlockResult; problem: string }[] {
  return changedFunctions(survey).flatMap((fn) =>
    fn.blocks.map((block) => ({
      label: labelOf({ ...fn, line: block.line }),
      result: resultOf(block, fn),
      problem: whyNotTried(block),
    })),
  );
}

/** One line for each kind of answer that any block got. */
export function describeBlocks(
  survey: BreakSurvey,
): Partial<Record<'gaps' | 'checked' | 'reached' | 'notTried', string>> {
  const blocks = blocksOf(survey);
  const count = (...results: BlockResult[]): number => blocks.filter(({ result }) => results.includes(result)).length;
  const all =
    ['the changed block', 'both changed blocks'][blocks.length - 1] ?? `all ${number(blocks.length)} changed blocks`;
  const share = (some: number): string =>
    some === blocks.length ? all : `${number(some)} of ${number(blocks.length)} changed blocks`;
  const [gaps, checked, reached, untried] = [
    count('unreached', 'unchecked'),
    count('checked'),
    count('reached'),
    count('not-tried'),
  ];
  const notTried = [
    untried > 0 && plural(untried, 'block'),
    survey.unread.length > 0 && `code in ${plural(new Set(survey.unread.map(({ path }) => path)).size, 'file')}`,
  ]
    .filter(Boolean)
    .join(' and ');
  const reason = commonReason(survey);
  return {
    ...(gaps > 0 && {
      gaps: `No test checks ${gaps > 1 && gaps === blocks.length ? `any of the ${number(gaps)} changed blocks` : share(gaps)}`,
    }),
    ...(checked > 0 && { checked: `The tests notice a break in ${share(checked)}` }),
    ...(reached > 0 && { reached: `Tests run ${share(reached)}, but no changed line there was broken` }),
    ...(notTried && { notTried: `Not tried by breaking: ${notTried}${reason ? `, because ${reason}` : ''}` }),
  };
}

/** The reason, if there is just one, why blocks were not tried. */
export function commonReason(survey: BreakSurvey): string | undefined {
  const reasons = new Set(blocksOf(survey).flatMap(({ result, problem }) => (result === 'not-tried' ? problem : [])));
  return reasons.size === 1 && survey.unread.length === 0 ? [...reasons][0] : undefined;
}

/** One line for each block and file that was not tried, with the reason. */
export function listNotTried(survey: BreakSurvey): string[] {
  const blocks = blocksOf(survey).filter(({ result }) => result === 'not-tried');
  return [
    ...blocks.map(({ label, problem }) => `${label}: ${problem}`),
    ...survey.unread.map(({ path, line, why }) => `${path}${line ? `:${line}` : ''}: ${UNREAD[why] ?? why}`),
  ];
}

export function listBlocks(survey: BreakSurvey, ...results: BlockResult[]): string[] {
  return blocksOf(survey).flatMap(({ label, result }) => (results.includes(result) ? label : []));
}
