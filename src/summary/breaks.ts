/** What tracing and breaking the changed code showed, in words. */
import { firstGapIn } from '../breaks/gaps.ts';
import { type BlockResult, changedFunctions, resultOf, whyNotTried } from '../breaks/survey.ts';
import { asCall, labelOf } from '../breaks/wording.ts';
import type { Verdict } from '../check/verdict.ts';
import type { BlockRecord, FunctionRecord } from '../evidence/trace.ts';
import { groupBy } from '../results/lists.ts';
import { number, plural, someOf } from '../text/wording.ts';
import { span } from './phrases.ts';

const UNREAD: Record<string, string> = {
  'other-language': 'its language is not one that can be broken',
  'too-large': 'it is too large, or the PR is',
  'does-not-parse': 'it does not parse',
};
const MOST_NAMED = 3;

interface Block {
  fn: FunctionRecord;
  block: BlockRecord;
}

function blocksThatAre({ breaks }: Verdict, ...results: BlockResult[]): Block[] {
  return (breaks ? changedFunctions(breaks) : []).flatMap((fn) =>
    fn.blocks.filter((block) => results.includes(resultOf(block, fn))).map((block) => ({ fn, block })),
  );
}

/** Tells whether a finding shows a block: by its function, by one of its lines, or by an unreached block around it. */
function shownBy({ findings }: Verdict): (block: Block) => boolean {
  const places = groupBy(
    findings.flatMap(({ places = {} }) => Object.values(places)),
    ({ file, name }) => `${file} ${name}`,
  );
  const isShown = ({ fn, block }: Block): boolean => {
    const own = [block.line, ...block.breaks.map(({ line }) => line)];
    const named = places.get(`${fn.file} ${asCall(fn.name)}`) ?? [];
    const outer = fn.blocks.slice(0, fn.blocks.indexOf(block))[block.within ?? -1];
    return (
      named.some(({ lines }) => !lines || lines.some(({ line }) => own.includes(line))) ||
      (outer?.reach === 'unreached' && isShown({ fn, block: outer }))
    );
  };
  return isShown;
}

/** One line for each kind of answer that any block got. `inShort` goes on from "The tests pass". */
export function describeBlocks(
  verdict: Verdict,
): Record<'gaps' | 'otherGaps' | 'checked' | 'reached' | 'inShort', string | false> {
  const unchecked = blocksThatAre(verdict, 'unreached', 'unchecked');
  const checked = blocksThatAre(verdict, 'checked');
  const reached = blocksThatAre(verdict, 'reached').length;
  const total = unchecked.length + checked.length + reached + blocksThatAre(verdict, 'not-tried').length;
  const isShown = shownBy(verdict);
  const others = unchecked.filter((each) => !isShown(each));
  const gaps = unchecked.length - others.length;
  const places = others.map(({ fn, block }) => span(`${fn.file}:${firstGapIn(block).line}`));
  const share = (some: number): string => {
    const all = ['the changed block', 'both changed blocks'][total - 1] ?? `all ${number(total)} changed blocks`;
    return some === total ? all : `${number(some)} of ${number(total)} changed blocks`;
  };
  const are = (some: number): string => `${share(some)} ${some === 1 ? 'is' : 'are'}`;
  const every = total > 1 ? `Each of the ${number(total)} changed blocks` : 'The changed block';
  const { functions = [], lines = [] } = verdict.unexamined ?? {};
  const hasCode = total + functions.length + lines.length + (verdict.breaks?.unread.length ?? 0) > 0;
  const unproven =
    total > 0 && reached === total ? `and ${are(total)} run` : 'but no changed code is shown to be checked';
  return {
    gaps:
      gaps > 0 && (gaps === total ? `${every} has code that no test checks` : `${are(gaps)} not checked by any test`),
    otherGaps:
      others.length > 0 &&
      `No test checks ${total === 1 ? share(1) : plural(others.length, gaps > 0 ? 'more block' : 'changed block')}: ${someOf(places, MOST_NAMED)}`,
    checked:
      checked.length > 0 && `The tests notice a break in ${share(checked.length)}${byNewTests(checked, verdict)}`,
    reached: reached > 0 && `Run by tests, but not shown to be checked: ${share(reached)}`,
    inShort: checked.length > 0 ? `and ${are(checked.length)} checked` : hasCode && unproven,
  };
}

function byNewTests(checked: readonly Block[], { change }: Verdict): string {
  const added = new Set(change?.added);
  // A function's body is checked by whatever checks a block inside it.
  const noticers = checked.map(({ fn, block }) =>
    (block === fn.blocks[0] ? fn.blocks : [block])
      .flatMap(({ breaks }) => breaks.flatMap(({ by = [] }) => by))
      .filter((id) => added.has(id)),
  );
  const count = noticers.filter(({ length }) => length > 0).length;
  const tests = plural(new Set(noticers.flat()).size, 'new test');
  return count === 0 ? '' : `, ${count < checked.length ? `${number(count)} of them ` : ''}thanks to ${tests}`;
}

/** One line for each of the first reasons why blocks were not tried. */
export function describeUntried(verdict: Verdict): string[] {
  const reasons = [...groupBy(blocksThatAre(verdict, 'not-tried'), ({ block }) => whyNotTried(block))];
  const others = reasons.slice(MOST_NAMED).flatMap(([, blocks]) => blocks);
  const lost = verdict.breaks?.lost?.problem;
  return [
    ...(lost ? [`what the shortened tests checked, because ${lost}`] : []),
    ...reasons.slice(0, MOST_NAMED).map(([reason, { length }]) => `${plural(length, 'block')}, because ${reason}`),
    ...(others.length > 0 ? [`${plural(others.length, 'block')}, for other reasons`] : []),
  ].map((line) => `Not tried by breaking: ${line}`);
}

export function describeUnexamined({ breaks, unexamined }: Verdict): string | false {
  const { files = [], functions = [], lines = [] } = unexamined ?? {};
  const paths = new Set([...(breaks?.unread ?? []).map(placeOfUnread), ...files]);
  const names = [...paths, ...functions.map(({ name }) => asCall(name))].map(span);
  const parts = [
    ...names.slice(0, MOST_NAMED),
    ...(names.length > MOST_NAMED ? [`${number(names.length - MOST_NAMED)} more`] : []),
    ...(lines.length > 0 ? [`${plural(lines.length, 'line')} outside functions`] : []),
  ];
  return parts.length > 0 && `Not looked at: ${new Intl.ListFormat('en').format(parts)}`;
}

const placeOfUnread = ({ path, line }: { path: string; line?: number }): string => (line ? `${path}:${line}` : path);

function describeGapIn({ fn, block }: Block): string {
  const { line, note } = firstGapIn(block);
  return `${labelOf({ ...fn, line })}: ${note}`;
}

/** The blocks, files and lines behind those counts. */
export function blockRows(verdict: Verdict): [title: string, lines: string[]][] {
  const label = ({ fn, block }: Block): string => labelOf({ ...fn, line: block.line });
  const { files = [], functions = [], lines = [] } = verdict.unexamined ?? {};
  const unread = new Map(verdict.breaks?.unread.map((each) => [placeOfUnread(each), UNREAD[each.why] ?? each.why]));
  return [
    ['No test checks', blocksThatAre(verdict, 'unreached', 'unchecked').map(describeGapIn)],
    ['The tests notice a break in', blocksThatAre(verdict, 'checked').map(label)],
    ['Run by tests', blocksThatAre(verdict, 'reached').map(label)],
    [
      'Not tried by breaking',
      blocksThatAre(verdict, 'not-tried').map((each) => `${label(each)}: ${whyNotTried(each.block)}`),
    ],
    [
      'Not looked at',
      [
        ...[...unread].map(([place, why]) => `${place}: ${why}`),
        ...files.filter((path) => !unread.has(path)),
        ...functions.map(labelOf),
        ...lines,
      ],
    ],
  ];
}
