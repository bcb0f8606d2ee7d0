/** Assertions that a PR loses as it rewrites, merges or retitles its tests. No break can show the loss of a check on a mere value. */

import { without } from '../results/lists.ts';
import { literalsIn, namesIn, stringOf } from '../syntax/shapes.ts';
import { descendants, fingerprint, type Node } from '../syntax/tree.ts';
import { type Assertion, failsIf, mayAssert, subjectsOf, wordsOf } from './assertions.ts';
import type { Case } from './cases.ts';
import { type CodePattern, quote, type Suspect } from './sighting.ts';
import { callsMore, type Elsewhere, isExplained } from './weakened-tests.ts';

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

const assertionsOf = (cases: readonly Case[]): Assertion[] => cases.flatMap(({ assertions }) => assertions);

/** The first in each old test that no new assertion carries on, and that asks for something which the tests no longer name. */
export function vanishedAssertions(
  olds: readonly Case[],
  news: readonly Case[],
  elsewhere: Elsewhere,
): Suspect<CodePattern>[] {
  const { added } = elsewhere;
  const gone = new Set(without(assertionsOf(olds), assertionsOf(news), (each) => each.fingerprint));
  if (gone.size === 0 || Math.max(gone.size, added.length) > MOST_COMPARED) return [];
  const isUnnamed = unnamedIn(olds, news);
  // An assertion may have been rewritten in a way that the grammar cannot read.
  const paths = new Set(news.flatMap(({ source }) => (source.leftOut.some(mayAssert) ? [] : source.path)));
  return olds.flatMap((test) => {
    const {
      source: { path },
      title,
      assertions,
    } = test;
    const missing = assertions.filter((each) => gone.has(each));
    if (missing.length === 0 || !paths.has(path)) return [];
    const now = news.find((each) => each.source.path === path && each.title === title);
    const isShorter = !now || now.assertions.length < assertions.length;
    const hasNothingNew =
      now !== undefined &&
      !callsMore(test, now) &&
      now.assertions.every((each) => assertions.some((old) => carriesOn(old, each)));
    const isLost = (old: Assertion): boolean =>
      isCutShort(old, added) ||
      (isShorter && !added.some((each) => carriesOn(old, each)) && (hasNothingNew || isUnnamed(old)));
    const lost = missing.find((each) => !isExplained(each, elsewhere) && isLost(each));
    if (!lost) return [];
    const seen = `${title} had a check that no test has now: ${quote((failsIf(lost.node) ?? lost.node).text)}`;
    const oldTest = title.replace(/^"|"$/g, '');
    return { pattern: 'assertion-dropped', file: path, line: now?.body.line ?? 1, seen, oldTest };
  });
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
  const isAsserted = (value: string, old: Assertion): boolean =>
    assertionsOf(untouched).some((each) => wordsOf(each).includes(value) && carriesOn(old, each));
  const isField = ({ field: role = '' }: Node): boolean => /^(?:property|attribute|field)$/.test(role);
  return (old) =>
    old.operands.some(
      (operand) =>
        descendants(operand).some((node) => isField(node) && !names.has(node.text)) ||
        literalsIn(operand).some(
          (value) => !/^(?:true|false|null)$/.test(value) && !values.has(value) && !isAsserted(value, old),
        ),
    );
}

/** The output had to hold a text, and now need hold only parts of it. */
function isCutShort(old: Assertion, added: readonly Assertion[]): boolean {
  const textsIn = ({ operands }: Assertion): string[] =>
    operands.flatMap((operand) => descendants(operand).flatMap((node) => stringOf(node) ?? []));
  const isOfPart = ({ node, operands }: Assertion): boolean =>
    /contain|includes|\bin\b|assertIn/i.test([node, ...operands].map(({ text }) => text.split(/["'`]/)[0]).join());
  const parts = added.filter(isOfPart).flatMap(textsIn);
  return (isOfPart(old) ? textsIn(old) : []).some((text) => {
    const rest = parts.reduce((left, part) => (part.length > 3 ? left.replace(part, '') : left), text);
    return rest !== text && /[\p{L}\d]/u.test(rest) && !parts.some((part) => part.includes(rest));
  });
}
