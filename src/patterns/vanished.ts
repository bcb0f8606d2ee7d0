/** Assertions that a PR loses as it rewrites, merges or retitles its tests. No break can show the loss of a check on a mere value. */

import type { Source } from '../languages/source.ts';
import { without } from '../results/lists.ts';
import { literalsIn, namesIn, stringOf } from '../syntax/shapes.ts';
import { descendants, fingerprint } from '../syntax/tree.ts';
import { type Assertion, subjectsOf } from './assertions.ts';
import type { Case } from './cases.ts';
import { type CodePattern, quote, type Suspect } from './sighting.ts';
import { type Elsewhere, isExplained } from './weakened-tests.ts';

/** Past this many, the tests are written anew, and the work would grow with the square of their number. */
const MOST_COMPARED = 300;

const wordsOf = ({ operands }: Assertion): string[] => [
  ...new Set(operands.flatMap((operand) => [...namesIn(operand), ...literalsIn(operand)])),
];

/** Whether a new assertion is about the same thing as an old one, whatever it now expects. */
export function carriesOn(old: Assertion, now: Assertion): boolean {
  const [words, shared] = [wordsOf(old), new Set(wordsOf(now))];
  const subjects = new Set(subjectsOf(now).map((each) => fingerprint(each)));
  return (
    subjectsOf(old).some((each) => subjects.has(fingerprint(each))) ||
    2 * words.filter((word) => shared.has(word)).length >= words.length
  );
}

/** The first in each old test that no new assertion carries on, and that has a name or a value which the tests no longer have. */
export function vanishedAssertions(
  olds: readonly Case[],
  news: readonly Case[],
  elsewhere: Elsewhere,
): Suspect<CodePattern>[] {
  const { added } = elsewhere;
  const assertionsOf = (cases: readonly Case[]): Assertion[] => cases.flatMap(({ assertions }) => assertions);
  const gone = new Set(without(assertionsOf(olds), assertionsOf(news), (each) => each.fingerprint));
  if (gone.size === 0 || Math.max(gone.size, added.length) > MOST_COMPARED) return [];
  const sources = new Map<string, Source>(news.map(({ source }) => [source.path, source]));
  const kept = new Set([...sources.values()].flatMap(({ root }) => [...namesIn(root), ...literalsIn(root)]));
  const isLost = (old: Assertion): boolean =>
    gone.has(old) &&
    wordsOf(old).some((word) => !kept.has(word)) &&
    !isExplained(old, elsewhere) &&
    !elsewhere.isUnreadNow(old.node) &&
    (!added.some((now) => carriesOn(old, now)) || isCutShort(old, added));
  return olds.flatMap(({ source: { path }, title, assertions }) => {
    const lost = sources.has(path) && assertions.find(isLost);
    if (!lost) return [];
    const line = news.find((now) => now.source.path === path && now.title === title)?.body.line ?? 1;
    const seen = `no test has ${quote(lost.operands.map(({ text }) => text).join(', '))} any more, which ${title} checked`;
    return { pattern: 'assertion-dropped', file: path, line, seen, oldTest: title.replace(/^"|"$/g, '') };
  });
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
