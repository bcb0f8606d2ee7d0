/** The tests that ran at the base and are not in the PR, each with how its old version fares and what succeeds it. */

import type { Changes } from '../../changes/changes.ts';
import { type LostChecks, NOT_COMPARED } from '../../evidence/lost-checks.ts';
import { intersect, subtract } from '../../results/lists.ts';
import { allIds, type Results } from '../../results/results.ts';
import type { Node } from '../../syntax/tree.ts';
import { parentTests, splitId } from '../id-parts.ts';
import type { BothSides, TestCode } from '../test-code/find.ts';
import { assertsNothing, removedCodeFinder } from './excuses.ts';
import { foldedIntoFinder } from './folded.ts';
import { findSuccessors, isSameTest, isSameTitle, neighbours } from './pairing.ts';
import { type Profile, profiler } from './profile.ts';

export interface GoneTest {
  id: string;
  /** On the PR's code. */
  oldVersion: 'passes' | 'fails' | 'did not run';
  successor: string | undefined;
  /** Why its loss may be no harm, if it has no successor. */
  excuse?: 'asserted nothing' | 'perhaps replaced' | undefined;
  /** The function or class that it used, if that is gone too. */
  goneWith?: string | undefined;
}

export interface Shown {
  head: Results;
  /** The base's tests on the PR's code, if that run was due. */
  oldTests?: Results | undefined;
  /** The PR's tests on the base's code, if that run was made. */
  oldCode?: Results | undefined;
  lost?: LostChecks;
  changes?: Changes | undefined;
}

export function traceGone(
  gone: readonly string[],
  arrived: readonly string[],
  { head, oldTests, oldCode, lost = NOT_COMPARED, changes }: Shown,
  code: () => BothSides,
): GoneTest[] {
  if (gone.length === 0) return [];
  // Where tests share an id, the one that is gone is taken to be the one that does worst.
  const failing = intersect(gone, oldTests?.failed ?? []);
  const passing = intersect(subtract(gone, failing), subtract(oldTests?.passed ?? [], head.passed));
  const notRun = subtract(gone, [...failing, ...passing]);

  const { before, after } = code();
  const profile = profiler(before, after);
  const [passes = [], fails = [], unrun = []] = [passing, failing, notRun].map((ids) => ids.map(profile));
  const news = arrived.map(profiler(after, before));
  const ofNewBehaviour = new Set(oldCode ? subtract(arrived, oldCode.passed) : []);
  const successors = findSuccessors({ passing: passes, failing: fails, unrun }, news, ofNewBehaviour);

  // A test that has only moved is not new. One that is only retitled, or asserts nothing, checks nothing new.
  const paired = (isSame: typeof isSameTest): Set<Profile> =>
    new Set([...successors].flatMap(([old, next]) => (isSame(old, next) ? next : [])));
  const [moved, retitled] = [paired(isSameTitle), paired(isSameTest)];
  const fresh = news.filter((test) => !moved.has(test));
  // Two classes with a test of one name may be merged, and then nothing is left of the old one.
  const namesakes = new Map([...moved].map((test) => [test.name, test]));
  const modules = new Set(allIds(head).map((id) => splitId(id).module));
  const namesakeOf = (old: Profile): Profile | undefined =>
    modules.has(old.module) ? undefined : namesakes.get(old.name);
  // Tests that leave their file together may be rewritten in the new one.
  const newHomes = new Map([...successors].map(([old, next]) => [old.module, next]));
  const finderOf = (tests: readonly Profile[]): ((old: Profile) => Profile | undefined) => {
    const beside = neighbours(tests);
    return (old) => beside(old) ?? beside(newHomes.get(old.module) ?? old) ?? namesakeOf(old);
  };
  const neighbourOf = finderOf(fresh);
  const checkingNeighbourOf = finderOf(fresh.filter((test) => !retitled.has(test) && !assertsNothing(test.id, after)));
  const missed = lost.losses.flatMap(({ by }) => by);
  // Where some break was not tried, that no loss was found does not show that there is none.
  const keptChecked = new Set(lost.problem ? [] : subtract(lost.tests, missed));
  const [isStillWritten, removedCodeOf] = [stillWritten(after), removedCodeFinder(changes?.files ?? [], before)];
  const foldedInto = foldedIntoFinder({ before, after });
  const goneIds = new Set(gone);

  const trace = (test: Profile, oldVersion: GoneTest['oldVersion']): GoneTest => {
    const { id } = test;
    const known = successors.get(test)?.id;
    if (known !== undefined && oldVersion === 'passes' && assertsNothing(known, after) && !assertsNothing(id, before))
      return { id, oldVersion, successor: undefined, excuse: 'perhaps replaced' };
    if (known !== undefined || isStillWritten(id)) return { id, oldVersion, successor: known };
    const successor = keptChecked.has(id) ? (foldedInto(id) ?? checkingNeighbourOf(test)?.id) : undefined;
    if (successor !== undefined) return { id, oldVersion, successor };
    // A row of a Go table shows no call by itself.
    const withParents = oldVersion === 'passes' ? [] : [id, ...parentTests(id).filter((each) => goneIds.has(each))];
    const goneWith = withParents.map(removedCodeOf).find(Boolean);
    return { id, oldVersion, successor, goneWith, excuse: goneWith ? undefined : excuseOf(test, oldVersion) };
  };
  const excuseOf = (test: Profile, oldVersion: GoneTest['oldVersion']): GoneTest['excuse'] => {
    if (oldVersion === 'fails') return undefined;
    if (assertsNothing(test.id, before)) return 'asserted nothing';
    const isKnown = oldVersion === 'passes' || before.find(test.id).length > 0;
    return isKnown && (neighbourOf(test) ?? foldedInto(test.id)) ? 'perhaps replaced' : undefined;
  };
  return [
    ...passes.map((test) => trace(test, 'passes')),
    ...fails.map((test) => trace(test, 'fails')),
    ...unrun.map((test) => trace(test, 'did not run')),
  ];
}

/** A test that is in the PR's source and not in its results was switched off, as by `.only`, and not replaced. */
function stillWritten({ ids, find }: TestCode): (id: string) => boolean {
  let running: Set<Node> | undefined;
  return (id) => {
    return find(id).some(({ node, kind, isRow }) => {
      running ??= new Set(ids.flatMap(find).map((written) => written.node));
      return kind === 'test' && !isRow && !running.has(node);
    });
  };
}
