/** The tests that ran at the base and are not in the PR, each with how its old version fares and what succeeds it. */
import { intersect, subtract } from '../../results/lists.ts';
import { allIds, type Results } from '../../results/results.ts';
import type { Node } from '../../syntax/tree.ts';
import type { BothSides } from '../test-code/find.ts';
import { findSuccessors } from './pairing.ts';
import { type Profile, profiler } from './profile.ts';

export interface GoneTest {
  id: string;
  /** On the PR's code. */
  oldVersion: 'passes' | 'fails' | 'did not run';
  successor: string | undefined;
}

export function traceGone(
  gone: readonly string[],
  arrived: readonly string[],
  head: Results,
  oldTests: Results | undefined,
  code: () => BothSides,
): GoneTest[] {
  if (gone.length === 0) return [];
  // Where tests share an id, the one that is gone is taken to be the one that does worst.
  const failing = intersect(gone, oldTests?.failed ?? []);
  const passing = intersect(subtract(gone, failing), subtract(oldTests?.passed ?? [], head.passed));
  const notRun = subtract(gone, [...failing, ...passing]);

  const profile = profiler(subtract(allIds(head), arrived));
  // With no new test to compare it with, a test's code is of no use.
  const describe = (ids: readonly string[], side: keyof BothSides): Profile[] =>
    ids.map((id) => profile(id, arrived.length > 0 ? code()[side] : undefined));
  const [passes = [], fails = [], unrun = []] = [passing, failing, notRun].map((ids) => describe(ids, 'before'));
  const successors = findSuccessors(passes, [...fails, ...unrun], describe(arrived, 'after'), stillWritten(code));
  const trace = (tests: Profile[], oldVersion: GoneTest['oldVersion']): GoneTest[] =>
    tests.map((test) => ({ id: test.id, oldVersion, successor: successors.get(test)?.id }));
  return [...trace(passes, 'passes'), ...trace(fails, 'fails'), ...trace(unrun, 'did not run')];
}

/** A test that is in the PR's source and not in its results was switched off, as by `.only`, and not replaced. */
function stillWritten(code: () => BothSides): (id: string) => boolean {
  let running: Set<Node> | undefined;
  return (id) => {
    const { ids, find } = code().after;
    return find(id).some(({ node, kind, isRow }) => {
      running ??= new Set(ids.flatMap(find).map((written) => written.node));
      return kind === 'test' && !isRow && !running.has(node);
    });
  };
}
