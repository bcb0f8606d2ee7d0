/** What a PR does to one block. */

import { clausesOf, guardOf, isBranch } from '../languages/blocks.ts';
import type { Node } from '../syntax/tree.ts';
import { isAside } from './asides.ts';
import type { ComparedFunction, OldCode } from './old-code.ts';
import type { Outline } from './outline.ts';
import type { Tweak } from './tweaks.ts';

/** A function beside the old code. */
export interface Comparison {
  compared: ComparedFunction;
  old: OldCode;
  /** By their holders. */
  tweaks: ReadonlyMap<Node, Tweak>;
}

export interface Edits {
  outline: Outline;
  /** Its statements, less the logging. */
  work: Node[];
  /** Those of them whose text is new. */
  fresh: Node[];
  /** Those of them that add to the logic. */
  news: Node[];
  tweaks: Tweak[];
  /** Its condition, or its label, is new. */
  isNewWay: boolean;
  /** It holds more than old statements under a new condition. */
  hasNewWork: boolean;
  /** It stands in a new function or a new branch. There a check of the data is a detail. In old code it may be the point. */
  isInNewCode: boolean;
}

export function editsTo(outline: Outline, comparison: Comparison, isInNewCode: boolean): Edits {
  const [{ compared, old }, { block, conditions, heading = [] }] = [comparison, outline];
  const work = outline.statements.filter((each) => !isAside(each));
  const fresh = work.filter((each) => old.isNewStatement(each, outline, compared));
  const news = old.withNewLogic(fresh, outline, compared);
  const tweaks = [...conditions.map(({ node }) => node), ...work].flatMap((each) => comparison.tweaks.get(each) ?? []);
  const [guard, isNewHeading] = [guardOf(block), old.isNewHeading(outline, compared)];
  const hasNewLabel = (): boolean =>
    (fresh.length > 0 || block.form === 'case') &&
    (old.words.addsDecision(compared) || heading.some((each) => old.words.addsIn(each, compared)));
  const isNewWay =
    (isNewHeading && isBranch(block) && (news.length > 0 || (!guard && hasNewLabel()))) ||
    (guard !== undefined && clausesOf(guard).some(({ node }) => old.isNewClause(node, compared)));
  const hasNewWork = fresh.some((each) => !isNewHeading || !old.isKnownStatement(each, compared));
  return { outline, work, fresh, news, tweaks, isNewWay, hasNewWork, isInNewCode };
}
