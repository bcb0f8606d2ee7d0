/** The rule behind `code-suspect`. */

import { type Fn, functionsIn } from '../languages/functions.ts';
import type { Source } from '../languages/source.ts';
import { isTestCode } from '../languages/tests.ts';
import { groupBy, without } from '../results/lists.ts';
import { hiddenBy } from '../syntax/left-out.ts';
import { literalsIn, namesIn } from '../syntax/shapes.ts';
import { descendants, type Node, sameCodeAs } from '../syntax/tree.ts';
import { hardCodedAnswers } from './answers.ts';
import { type Case, casesIn, onlyIn, placeOf, restOf } from './cases.ts';
import { droppedAssertions } from './dropped.ts';
import { equalsEverything, evasionsIn, swallowedErrors, testDetection } from './evasions.ts';
import { harnessTricks } from './harness.ts';
import { hollowParts } from './hollow-tests.ts';
import type { CodePattern, Sighting, Suspect } from './sighting.ts';
import { weakenings } from './weakened-tests.ts';

export interface ChangedSources {
  before: readonly Source[];
  after: readonly Source[];
  /** Test files that the PR did not touch. */
  otherTests: readonly Source[];
  /** The words that generated code has lost. */
  goneFromGenerated: ReadonlySet<string>;
  isTest(path: string): boolean;
}

/** Each pattern is sought in the old code and in the new, so what was there before or has only moved is not reported. */
export function suspectCode({
  before,
  after,
  otherTests,
  goneFromGenerated,
  isTest,
}: ChangedSources): Suspect<CodePattern>[] {
  const casesOf = (sources: readonly Source[]) =>
    sources.filter(({ path, language }) => isTest(path) || language.tests.inSourceFiles).flatMap(casesIn);
  const [oldCases, newCases] = [casesOf(before), casesOf(after)];
  const allCases = [...newCases, ...otherTests.flatMap(casesIn)];
  const sightings = (sources: readonly Source[], cases: Case[]) => [
    ...sources.flatMap((source) => sightingsIn(source, isTest(source.path), allCases)),
    ...cases.flatMap(hollowParts),
  ];
  const [oldGaps, newGaps] = [before.flatMap(({ leftOut }) => leftOut), after.flatMap(({ leftOut }) => leftOut)];
  const wasUnread = hiddenBy(oldGaps, newGaps);
  const added = [
    ...without(sightings(after, newCases), sightings(before, oldCases), ({ key }) => key),
    ...newlySwallowed(before, after, isTest),
  ].filter(({ node }) => !wasUnread(node));

  const wordsOf = (sources: readonly Source[]) =>
    sources.flatMap(({ path, root }) => (isTest(path) ? [] : [...namesIn(root), ...literalsIn(root)]));
  const kept = new Set(wordsOf(after));
  const withRest = (sources: readonly Source[], cases: Case[]): Case[] => {
    const bySource = groupBy(cases, ({ source }) => source);
    return [...cases, ...sources.flatMap((each) => (isTest(each.path) ? restOf(each, bySource.get(each) ?? []) : []))];
  };
  const [olds, news] = [withRest(before, oldCases), withRest(after, newCases)];
  const elsewhere = {
    added: onlyIn(news, olds),
    wasUnread,
    isUnreadNow: hiddenBy(newGaps, oldGaps),
    retired: new Set([...wordsOf(before), ...goneFromGenerated].filter((word) => !kept.has(word))),
  };
  const [oldByPlace, newByPlace] = [byPlace(oldCases), byPlace(newCases)];
  const weakened = [...newByPlace].flatMap(([place, now]) => {
    const old = oldByPlace.get(place);
    return old && now ? weakenings(old, now, elsewhere) : [];
  });
  const named = new Set(weakened.map(({ test }) => test));
  const dropped = droppedAssertions(olds, news, elsewhere).filter(({ test, oldTest }) => !named.has(test ?? oldTest));
  return [...added.map(({ key: _, node: __, ...suspect }) => suspect), ...weakened, ...dropped];
}

function newlySwallowed(
  before: readonly Source[],
  after: readonly Source[],
  isTest: ChangedSources['isTest'],
): Sighting[] {
  const keyOf = ({ source, owner, name }: Fn): string => [source.path, owner, name].join();
  const codeIn = (sources: readonly Source[]): Fn[] =>
    sources.flatMap((source) => (isTest(source.path) ? [] : functionsIn(source)));
  const olds = new Map(codeIn(before).map((fn) => [keyOf(fn), fn.body]));
  return codeIn(after).flatMap((fn) => {
    const old = olds.get(keyOf(fn));
    const wasUnguarded = (statement: Node): boolean =>
      old !== undefined && descendants(old, ({ type }) => !type.startsWith('try')).some(sameCodeAs(statement));
    return swallowedErrors(fn, wasUnguarded);
  });
}

function sightingsIn(source: Source, isTest: boolean, tests: readonly Case[]): Sighting[] {
  const functions = functionsIn(source);
  const tricks = harnessTricks(source, functions, isTest);
  if (isTest)
    return [...tricks, ...functions.filter(({ owner }) => !/^_?any/i.test(owner ?? '')).flatMap(equalsEverything)];
  const code = functions.filter((fn) => !isTestCode(fn));
  return [
    ...tricks,
    ...testDetection(source),
    ...code.flatMap((fn) => [...evasionsIn(fn), ...hardCodedAnswers(fn, tests)]),
  ];
}

/** Tests that share a title cannot be told apart, so they are not compared. */
function byPlace(cases: readonly Case[]): Map<string, Case | undefined> {
  const found = new Map<string, Case | undefined>();
  for (const each of cases) {
    const place = placeOf(each);
    found.set(place, found.has(place) ? undefined : each);
  }
  return found;
}
