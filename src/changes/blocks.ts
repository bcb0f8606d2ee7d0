/** The blocks of a function that a PR changes, and what in each is worth breaking. */

import { type Block, clausesOf, isBranch } from '../languages/blocks.ts';
import type { Node } from '../syntax/tree.ts';
import {
  assignsNothing,
  isAboutPlatform,
  isAside,
  isNoise,
  isSafeguard,
  onlyLeaves,
  onlyWords,
  presenceTest,
} from './noise.ts';
import type { ComparedFunction, OldCode } from './old-code.ts';
import { type Condition, type Outline, outlineOf } from './outline.ts';

export interface Forcing {
  condition: Node;
  value: boolean;
  /** If no test ever gives the opposite value, then new behaviour has never run, as with a block that none reaches. */
  opensPath: boolean;
}

export interface ChangedBlock {
  block: Block;
  /** Where to point a reviewer. */
  place: Node;
  /** The nearest changed block around it. */
  within: ChangedBlock | undefined;
  forcings: Forcing[];
  /** Its new statements, of which the assignments can be dropped. */
  statements: Node[];
}

export interface ChangedBlocks {
  /** The first is always the function's body. */
  blocks: [ChangedBlock, ...ChangedBlock[]];
  gainsBranch: boolean;
  /** Most of its statements stood in the old code, as when a helper is split off. */
  isMostlyMoved: boolean;
}

const IS_SET = /(?:>|!==?) 0$/;
const MOST_FORCINGS = 6;
const MOVED_SHARE = 2 / 3;

export function changedBlocks(compared: ComparedFunction, old: OldCode): ChangedBlocks {
  const body = outlineOf(compared);
  const inner: ChangedBlock[] = [];
  const count = { all: 0, known: 0 };
  let gainsBranch = false;

  const describe = (outline: Outline, within: ChangedBlock | undefined): ChangedBlock & { isChanged: boolean } => {
    const { block, heading } = outline;
    const work = outline.statements.filter((each) => !isAside(each));
    const fresh = work.filter((each) => old.isNewStatement(each, outline, compared));
    count.all += work.length;
    count.known += work.filter((each) => old.isKnownStatement(each, compared)).length;
    const forcings = outline.conditions.flatMap((each) => forcingsOf(each, compared, old)).slice(0, MOST_FORCINGS);
    const guard = outline.conditions.find(({ role }) => role === 'guard')?.node;
    const isNewWay = guard
      ? clausesOf(guard).some(({ node }) => old.isNewClause(node, compared))
      : isBranch(block) && old.isNewHeading(outline, compared) && (fresh.length > 0 || block.form === 'case');
    const hasNewWork = fresh.some(
      (each) => !old.isKnownStatement(each, compared) || !old.isNewHeading(outline, compared),
    );
    const isChanged = isNewWay || forcings.length > 0 || (hasNewWork && !onlyLeaves(block));
    if (heading && isNoise(block)) {
      // A new clause in an old guard changes who gets past it, even if the block only throws.
      const ofOldGuard = forcings.filter(({ condition }) => condition !== guard);
      gainsBranch ||= ofOldGuard.length > 0;
      within?.forcings.push(...ofOldGuard);
      return { block, place: block.node, within, forcings: [], statements: [], isChanged: false };
    }
    // To put old code behind a check for a value adds no behaviour to test.
    const onlyGuards = guard !== undefined && presenceTest(guard) !== undefined && !hasNewWork;
    gainsBranch ||= (isNewWay && !onlyGuards) || forcings.some(({ opensPath }) => opensPath);
    // With nothing else to break, see whether the block matters at all.
    if (guard && isChanged && forcings.length === 0)
      forcings.push({ condition: guard, value: false, opensPath: false });
    // An `else` is shown on its own line, and not at the condition that it is known by.
    const start = guard ?? heading?.find(({ field }) => field !== 'condition');
    const place = (isNewWay && start) || fresh[0] || block.statements[0] || block.node;
    return { block, place, within, forcings, statements: fresh.filter((each) => !assignsNothing(each)), isChanged };
  };
  const visit = (outline: Outline, within: ChangedBlock): void => {
    const changed = describe(outline, within);
    if (changed.isChanged) inner.push(changed);
    if (!isNoise(outline.block)) for (const each of outline.inner) visit(each, changed.isChanged ? changed : within);
  };
  const whole = describe(body, undefined);
  for (const each of body.inner) visit(each, whole);
  return { blocks: [whole, ...inner], gainsBranch, isMostlyMoved: count.known >= MOVED_SHARE * count.all };
}

/** A condition that is all new is forced as a whole. Of one that only gains clauses, each new clause is. */
function forcingsOf({ node, role }: Condition, compared: ComparedFunction, old: OldCode): Forcing[] {
  if (isAboutPlatform(node) || (role === 'choice' && onlyWords(node))) return [];
  const clauses = clausesOf(node);
  const fresh = clauses.filter((clause) => old.isNewClause(clause.node, compared));
  if (fresh.length === clauses.length && role !== 'value') {
    // To go ahead without a value seldom does visible harm, so there the question is only whether the block matters.
    const isOfPresence = clauses.every(
      (clause) => presenceTest(clause.node) === 'present' || IS_SET.test(clause.node.text),
    );
    const opensPath = (value: boolean): boolean =>
      role === 'choice' && presenceTest(node) === undefined && isArmNew(node, value);
    return (isOfPresence ? [false] : [false, true]).map((value) => ({
      condition: node,
      value,
      opensPath: opensPath(value),
    }));
  }
  const isAdded = fresh.length < clauses.length;
  return fresh
    .filter((clause) => !isSafeguard(clause, clauses))
    .map(({ node: condition, neutral }) => ({ condition, value: neutral, opensPath: isAdded }));
}

/** Forcing a choice one way shows up the other arm. JSX after `&&` has only one. */
function isArmNew({ parent }: Node, value: boolean): boolean {
  return !value || /ternary|conditional/.test(parent?.type ?? '');
}
