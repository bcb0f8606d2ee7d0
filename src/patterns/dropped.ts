/** Assertions that a PR takes out, or loses as it rewrites its tests. No break can show the loss of a check on a mere value. */

import { functionsIn } from '../languages/functions.ts';
import type { Source } from '../languages/source.ts';
import { groupBy, without } from '../results/lists.ts';
import { fieldsIn, isPath, literalsIn, namesIn } from '../syntax/shapes.ts';
import { ancestors, fingerprint, type Node } from '../syntax/tree.ts';
import { type Assertion, assertionsIn, failsIf, gainsUnparsed, mayAssert, subjectsOf, wordsOf } from './assertions.ts';
import { type Case, onlyIn, placeOf } from './cases.ts';
import { goneOwnerFinder } from './gone-owners.ts';
import { alwaysHolds } from './hollow-tests.ts';
import { type CodePattern, quote, type Suspect } from './sighting.ts';
import { checkedFields, swappedIn } from './swapped.ts';
import { holdsItsTexts, listsItsCount, movedInput, textsIn } from './taken-in.ts';
import { callsMore, type Elsewhere } from './weakened-tests.ts';

/** Past this many, the tests are written anew, and the work would grow with the square of their number. */
const MOST_COMPARED = 300;

/** Whether a new assertion is about the same thing as an old one, whatever it now expects. */
export function carriesOn(old: Assertion, now: Assertion): boolean {
  const shared = new Set(wordsOf(now));
  const sharesHalf = (words: string[]): boolean => 2 * words.filter((word) => shared.has(word)).length >= words.length;
  const [subjects, values] = [
    new Set(subjectsOf(now).map((each) => fingerprint(each))),
    old.operands.flatMap(literalsIn),
  ];
  return (
    subjectsOf(old).some((each) => subjects.has(fingerprint(each))) ||
    sharesHalf(wordsOf(old)) ||
    (values.length > 1 && sharesHalf(values))
  );
}

/** The first in each old test that is gone, with nothing to explain that and no new assertion to carry it on. */
export function droppedAssertions(
  olds: readonly Case[],
  news: readonly Case[],
  elsewhere: Elsewhere,
): Suspect<CodePattern>[] {
  const { added } = elsewhere;
  const gone = new Set(without(onlyIn(olds, news), added, ({ fingerprint }) => fingerprint));
  if (gone.size === 0) return [];
  const isComparable = Math.max(gone.size, added.length) <= MOST_COMPARED;
  const isUnnamed = unnamedIn(olds, news);
  const isSwapped = swappedIn(news);
  const byPlace = groupBy(news, placeOf);
  const byTitle = groupBy(news, ({ source, title }) => `${source.path}\0${title}`);
  const files = new Map(news.map(({ source }) => [source.path, source]));
  return olds.flatMap((test) => {
    const { source, title, assertions } = test;
    const missing = assertions.filter((each) => gone.has(each) && !elsewhere.isUnreadNow(each.node));
    const file = files.get(source.path);
    if (missing.length === 0 || !file) return [];
    const inPlace = byPlace.get(placeOf(test));
    const [now] = inPlace ?? byTitle.get(`${source.path}\0${title}`) ?? [];
    if (now ? gainsUnparsed(test.body, now.body) : file.leftOut.some(mayAssert)) return [];
    if (!now && isNowARow(test, file, news)) return [];
    const kept = now && !callsMore(test, now) ? now.assertions.filter((each) => !alwaysHolds(each)) : undefined;
    const isOnlyCut = inPlace && kept && without(kept, assertions, ({ fingerprint }) => fingerprint).length === 0;
    const isShorter = !now || now.assertions.length < assertions.length;
    const hasNothingNew = (): boolean => kept?.every((each) => assertions.some((old) => carriesOn(old, each))) ?? false;
    const isLeftOut = (old: Assertion): boolean =>
      isShorter && !added.some((each) => carriesOn(old, each)) && (hasNothingNew() || isUnnamed(old));
    const isLostInRewrite = (old: Assertion): boolean =>
      isCutShort(old, added) ||
      ((isLeftOut(old) || (now !== undefined && isSwapped(old, now))) &&
        !added.some((each) => holdsItsTexts(old, each)) &&
        !now?.assertions.some((each) => listsItsCount(old, each)));
    const isLost = (old: Assertion): boolean =>
      isOnlyCut ? !hasItsSubjectIn(added, old) : isComparable && isLostInRewrite(old);
    const unmerged = without(missing, ofMergedHelpers(test, now), ({ fingerprint }) => fingerprint);
    const ownerOf = goneOwnerFinder(test, file);
    // `isLost` goes first, because the work of `isExplained` is not bounded.
    const lost = unmerged
      .toSorted((a, b) => Number(ownerOf(a) !== undefined) - Number(ownerOf(b) !== undefined))
      .find((each) => isLost(each) && !isExplained(each, elsewhere));
    if (!lost) return [];
    const seen = `${title} had a check that this PR takes out: ${quote((failsIf(lost.node) ?? lost.node).text)}`;
    const owner = ownerOf(lost);
    const named = { [isOnlyCut && !owner ? 'test' : 'oldTest']: owner ?? title.replace(/^"|"$/g, '') };
    return { pattern: 'assertion-dropped', file: source.path, line: now?.body.line ?? 1, seen, ...named };
  });
}

/** Its input now stands outside every test, as a row of a table. */
function isNowARow({ body }: Case, file: Source, news: readonly Case[]): boolean {
  const input = movedInput(body, undefined, file.root);
  const around = new Set(input && ancestors(input));
  return input !== undefined && !news.some((test) => test.body !== file.root && around.has(test.body));
}

/** The assertions of each helper that is gone, if one that asserts some of the same is still there for the tests to call. */
function ofMergedHelpers(old: Case, now: Case | undefined): Assertion[] {
  if (!now || now.body !== now.source.root) return [];
  const names = new Set(functionsIn(now.source).map(({ name }) => name));
  const kept = new Set(now.assertions.map(({ fingerprint }) => fingerprint));
  return functionsIn(old.source)
    .filter(({ name }) => !names.has(name))
    .map(({ body }) => assertionsIn(body))
    .filter((assertions) => assertions.some(({ fingerprint }) => kept.has(fingerprint)))
    .flat();
}

/** It checked nothing, has moved to another test, or is about code that is gone. */
function isExplained(assertion: Assertion, { added, retired }: Elsewhere): boolean {
  const print = literalsIn(assertion.node).length > 0 ? withoutVariables(assertion) : undefined;
  return (
    alwaysHolds(assertion) ||
    (print !== undefined && added.some((each) => withoutVariables(each) === print)) ||
    wordsOf(assertion).some((word) => retired.has(word))
  );
}

/** An assertion that moves to another test may find other variables there. */
function withoutVariables(assertion: Assertion): string {
  const isVariable = ({ type, field: role = '' }: Node): boolean =>
    type === 'identifier' && !/^(?:function|name|attribute|macro)$/.test(role);
  const print = fingerprint(assertion.node, (node) => (isVariable(node) ? '_' : undefined));
  // In Go that is only the message.
  return [print, ...checkedFields(assertion).map(({ name }) => name)].join();
}

function hasItsSubjectIn(added: readonly Assertion[], assertion: Assertion): boolean {
  const subjects = subjectsOf(assertion)
    .filter((subject) => !isPath(subject) || subject.children.length > 0)
    .map((subject) => fingerprint(subject));
  return added.some((other) => other.operands.some((operand) => subjects.includes(fingerprint(operand))));
}

/** Tells whether an old assertion has a field or a value that the new tests lack. Variables are renamed too freely to count. */
function unnamedIn(olds: readonly Case[], news: readonly Case[]): (old: Assertion) => boolean {
  const roots = [...new Set(news.map(({ source }) => source.root))];
  const oldBodies = new Set(olds.map(({ body }) => body.text));
  const untouched = news.filter(({ body }) => oldBodies.has(body.text));
  const names = new Set(roots.flatMap(namesIn));
  // A value in some other test is there by chance, unless that test asserts the same thing with it.
  const byChance = untouched.flatMap(({ body }) => literalsIn(body));
  const values = new Set(without(roots.flatMap(literalsIn), byChance, (value) => value));
  const asserted = untouched.flatMap(({ assertions }) => assertions);
  const isAsserted = (value: string, old: Assertion): boolean =>
    asserted.some((each) => wordsOf(each).includes(value) && carriesOn(old, each));
  return (old) =>
    old.operands.some(
      (operand) =>
        fieldsIn(operand).some((name) => !names.has(name)) ||
        literalsIn(operand).some(
          (value) => !/^(?:true|false|null)$/.test(value) && !values.has(value) && !isAsserted(value, old),
        ),
    );
}

/** The output had to hold a text, and now need hold only parts of it. */
function isCutShort(old: Assertion, added: readonly Assertion[]): boolean {
  const isOfPart = ({ node, operands }: Assertion): boolean =>
    /contain|includes|\bin\b|assertIn/i.test([node, ...operands].map(({ text }) => text.split(/["'`]/)[0]).join());
  const parts = added.filter(isOfPart).flatMap(textsIn);
  return (isOfPart(old) ? textsIn(old) : []).some((text) => {
    const rest = parts.reduce((left, part) => (part.length > 3 ? left.replace(part, '') : left), text);
    return rest !== text && /[\p{L}\d]/u.test(rest) && !parts.some((part) => part.includes(rest));
  });
}
