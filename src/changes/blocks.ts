/** The blocks of a function that a PR changes, and what in each is worth breaking. */

import { type Block, guardOf, isIf } from '../languages/blocks.ts';
import { unwrap } from '../syntax/shapes.ts';
import { ancestors, type Node } from '../syntax/tree.ts';
import { isSlightBlock } from './details.ts';
import { type Drop, dropsOf } from './drops.ts';
import { type Comparison, type Edits, editsTo } from './edits.ts';
import { type Forcing, forcingsOf, lastResort } from './forcings.ts';
import { narrowsType, presenceTest, usualValue } from './guards.ts';
import type { ComparedFunction, OldCode } from './old-code.ts';
import { type Outline, outlineOf } from './outline.ts';
import {
  answersNothing,
  handsPartOn,
  isDefensive,
  isRefusal,
  isTrivialBlock,
  onlyLeaves,
  swallows,
  workIn,
} from './trivial-blocks.ts';
import { type Tweak, tweaksBetween } from './tweaks.ts';

export interface ChangedBlock {
  block: Block;
  /** Where to point a reviewer. */
  place: Node;
  /** The nearest block around it whose logic changes. */
  within: ChangedBlock | undefined;
  /** Its text changes and its logic does not, as with a rename or a new wording. */
  isOnlyTouched?: boolean;
  /** The old code had this way too, and nothing shows that it now gives something else. */
  isRewritten?: boolean;
  /** It does so little that it may go unreached in a PR that is well tested. */
  isSlight?: boolean | undefined;
  forcings: Forcing[];
  tweaks: Tweak[];
  drops: Drop[];
}

export interface ChangedBlocks {
  /** The first is always the function's body. */
  blocks: [ChangedBlock, ...ChangedBlock[]];
  /** The most that the PR does to the function. Code that mostly stood elsewhere, as a helper that is split off did, is not new. */
  change: 'new' | 'branch' | 'logic' | 'touch';
}

const MOVED_SHARE = 2 / 3;

export function changedBlocks(compared: ComparedFunction, old: OldCode): ChangedBlocks {
  const [before, body] = [old.outlineAt(compared.place), outlineOf(compared)];
  const tweaks = before ? tweaksBetween(before, body, compared.fn, (node) => old.words.addsIn(node, compared)) : [];
  const comparison = { compared, old, tweaks: new Map(tweaks.map((tweak) => [tweak.holder, tweak])) };
  const ofBody = editsTo(body, comparison, !before);
  const blocks: ChangedBlocks['blocks'] = [describe(ofBody, comparison, undefined)];
  const [allEdits, ofErrors]: [Edits[], ChangedBlock[]] = [[ofBody], []];
  let gainsBranch = false;

  const visit = (outline: Outline, within: ChangedBlock, isInNewCode: boolean): void => {
    const edits = editsTo(outline, comparison, isInNewCode);
    const changed = describe(edits, comparison, within);
    allEdits.push(edits);
    const guard = guardOf(outline.block);
    const isDetail = isInNewCode || (guard !== undefined && narrowsType(guard, compared.fn.source.path));
    if (isTrivialBlock(outline.block, compared.fn) || (isDetail && isDefensive(outline.block))) {
      const ofOldGuard = editsToGuard(changed);
      within.forcings.push(...ofOldGuard.forcings);
      within.tweaks.push(...ofOldGuard.tweaks);
      gainsBranch ||= ofOldGuard.forcings.length > 0;
      if (ofOldGuard.tweaks.length === 0 && handlesNewError(edits, comparison))
        ofErrors.push({ ...changed, place: guard ?? outline.block.node, drops: [] });
      return;
    }
    const changesLogic = opensWay(edits) || hasBreaks(changed) || isEdited(edits, edits.news);
    gainsBranch ||= opensWay(edits) && !handsPartOn(outline.block);
    if (changesLogic) blocks.push(changed);
    else if (isEdited(edits, edits.fresh)) blocks.push({ ...changed, isOnlyTouched: true });
    for (const each of outline.inner)
      visit(each, changesLogic ? changed : within, isInNewCode || (edits.isNewWay && edits.hasNewWork));
  };
  for (const each of body.inner) visit(each, blocks[0], !before);
  gainsBranch ||= blocks.some(({ forcings }) => forcings.some(({ opensPath }) => opensPath));
  // To raise or swallow an error is the point of a change that adds nothing else to the function.
  if (!gainsBranch && !blocks.some(hasBreaks)) blocks.push(...ofErrors);

  const work = allEdits.flatMap((each) => each.work);
  const known = work.filter((each) => old.isKnownStatement(each, compared));
  const isMostlyMoved = known.length >= MOVED_SHARE * work.length || old.words.isMostlyBorrowed(compared);
  if (!before && !isMostlyMoved && old.words.addsAny(compared)) return { blocks, change: 'new' };
  if (before && gainsBranch && old.words.addsDecision(compared)) return { blocks, change: 'branch' };
  return { blocks, change: tweaks.length > 0 || allEdits.some(({ news }) => news.length > 0) ? 'logic' : 'touch' };
}

function describe(edits: Edits, comparison: Comparison, within: ChangedBlock | undefined): ChangedBlock {
  const { outline, fresh, news, tweaks, isNewWay, isInNewCode } = edits;
  const [{ block, heading }, guard] = [outline, guardOf(outline.block)];
  const forcings = forcingsOf(edits, comparison);
  const isSkipped = forcings.some(({ condition, value }) => condition === guard && !value);
  // A branch is shown at its `if`, and an `else` on its own line, not at the condition that it is known by.
  const start = guard ? block.node.parent : heading?.find(({ field }) => field !== 'condition');
  const place = (isNewWay && start) || tweaks[0]?.holder || news[0] || fresh[0] || block.statements[0] || block.node;
  const isRewritten = !isNewWay && !isInNewCode && tweaks.length === 0;
  const drops = dropsOf(edits, comparison, isSkipped);
  const isSlight = isSlightBlock(edits, within === undefined, isRewritten) || undefined;
  const changed = { block, place, within, isRewritten, isSlight, forcings, tweaks, drops };
  return hasBreaks(changed) ? changed : { ...changed, forcings: lastResort(edits, comparison) };
}

const hasBreaks = ({ forcings, tweaks, drops }: ChangedBlock): boolean =>
  forcings.length + tweaks.length + drops.length > 0;

/** To put old code behind a check for a value adds no behaviour to test. */
function opensWay({ outline, isNewWay, hasNewWork }: Edits): boolean {
  const guard = guardOf(outline.block);
  return isNewWay && (hasNewWork || !guard || !presenceTest(guard));
}

/** An `if` among these statements does not count, since it has blocks of its own. */
function isEdited({ outline, hasNewWork }: Edits, statements: readonly Node[]): boolean {
  return (
    hasNewWork && !onlyLeaves(outline.block) && !statements.every((each) => isIf(unwrap(each)) || answersNothing(each))
  );
}

/** An edit to an old guard changes who gets past it, even if the block only throws. If it only logs, all get past. */
function editsToGuard({ block, forcings, tweaks }: ChangedBlock): Pick<ChangedBlock, 'forcings' | 'tweaks'> {
  const guard = guardOf(block);
  return {
    forcings:
      workIn(block).length > 0 ? forcings.filter(({ condition }) => guard && ancestors(condition).includes(guard)) : [],
    tweaks: tweaks.filter(({ holder }) => holder === guard && isRefusal(block)),
  };
}

/** Old code now refuses by a rule of its own, or goes on after an error. */
function handlesNewError({ outline, isInNewCode }: Edits, { compared, old }: Comparison): boolean {
  const [{ block }, guard] = [outline, guardOf(outline.block)];
  const isNew = !isInNewCode && old.words.addsDecision(compared) && old.isNewHeading(outline, compared);
  return isNew && (guard ? isRefusal(block) && usualValue(guard) === undefined : swallows(block));
}
