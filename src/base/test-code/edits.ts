/** What a PR does to the code of a test that it keeps. */
import { type ApiChange, SAME_API } from '../../changes/api.ts';
import { follower, isDocumentation } from '../../changes/same-meaning.ts';
import { type Assertion, assertionsIn, failsIf } from '../../patterns/assertions.ts';
import { catchOf } from '../../patterns/catches.ts';
import { carriesOn } from '../../patterns/dropped.ts';
import { subtract, tally, without } from '../../results/lists.ts';
import { callOf, isReturn, isThrow, literalOf, literalsIn, namesIn, valueIn } from '../../syntax/shapes.ts';
import { ancestors, descendants, fingerprint, type Node, rootOf } from '../../syntax/tree.ts';
import { memoized } from '../../text/memoized.ts';
import type { BothSides, FoundTest } from './find.ts';
import { isRestated } from './restated.ts';
import { holdsExpected, keepsRows, lostRowOf } from './tables.ts';
import { EXAMPLE_OUTPUT, withMarks } from './titles.ts';

/** The mildest first. */
const KINDS = [
  'none',
  /** It keeps up with a new name or parameter, and says what it said. */
  'follows',
  /** Its checks and its values are all still there. */
  'set-up',
  /** Its checks are still there, and some other value is not. */
  'values',
  /** It is edited, and what it checks cannot be read. */
  'unknown',
  /** A check is removed or edited. */
  'checks',
] as const;

export interface TestEdit {
  kind: (typeof KINDS)[number];
  lostCheck?: Node;
  /** If that check is a table, its first row whose values are gone. A whole table is too long to quote. */
  lostRow?: Node | undefined;
  /** Each check is still there, if only with other values in it. */
  keepsForm?: boolean;
  /** Or it is the other way round: the values are all still there, in checks of another form. */
  keepsValues?: boolean;
  /** An assertion that is gone with no other in its place, as opposed to one that expects something else. */
  dropped?: Node | undefined;
}

const NUDGE = 0.1;

/** A test, or a statement outside any. */
type Written = Pick<FoundTest, 'node' | 'code' | 'isRow'> & { text?: string };

const mildestFirst = (a: TestEdit, b: TestEdit): number => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind);

/** Tells how the test `from` of the base differs from `to` in the PR. Of tests that share an id, the one that differs most counts. */
export function editReader({ before, after }: BothSides, api: ApiChange): (from: string, to: string) => TestEdit {
  // The rows of a table share their code, which is as long as they are many.
  const known = new Map<string, TestEdit[]>();
  return (from, to) => {
    const [olds, news] = [before.find(from), after.find(to)];
    const key = JSON.stringify(
      [olds, news].map((all) => all.map(({ path, node, isRow }) => [path, node.start, isRow])),
    );
    const edits = known.get(key) ?? olds.map((old) => closestEdit(old, news, api)).sort(mildestFirst);
    known.set(key, edits);
    // Text that is not found is in a file that has not changed, or counts as shared code.
    return edits.at(-1) ?? { kind: 'none' };
  };
}

/** The edit that makes of `old` the one of `candidates` that is most like it. */
export function closestEdit<T extends Written>(
  old: Written,
  candidates: readonly T[],
  api: ApiChange,
): TestEdit & { now?: T } {
  return candidates.map((now) => ({ ...compare(old, now, api), now })).sort(mildestFirst)[0] ?? { kind: 'unknown' };
}

/** Whether an edit leaves a test's checks and values as they were. */
export const isHarmless = ({ kind }: TestEdit): boolean => KINDS.indexOf(kind) <= KINDS.indexOf('set-up');

function compare(old: Written, now: Written, api: ApiChange): TestEdit {
  if (old.code === now.code) return { kind: 'none' };
  if (EXAMPLE_OUTPUT.exec(old.node.text)?.[0] !== EXAMPLE_OUTPUT.exec(now.node.text)?.[0]) return { kind: 'unknown' };
  const [olds, news] = [withMarks(old.node), withMarks(now.node)];
  const under = (change: ApiChange) => follower(change, old.node, now.node, [old.text ?? '', now.text ?? '']);
  const isKept = (follows: ReturnType<typeof under>): boolean =>
    olds.length === news.length && olds.every((node, index) => follows(node, news[index] ?? now.node));
  const follows = under(api);
  if (isKept(follows)) return { kind: isKept(under(SAME_API)) ? 'set-up' : 'follows' };

  const checks = olds.flatMap(checksIn);
  const newChecks = news.flatMap(checksIn);
  const lostUnless = (matches: (was: Node, is: Node) => boolean): Node[] =>
    lostOf(checks, newChecks, (was, is) => matches(was, is) && waysAround(is, now.node) <= waysAround(was, old.node));
  const isSame = (was: Node, is: Node): boolean => follows(was, is) || keepsRows(was, is, follows);
  const gone = lostUnless(isSame);
  const lost =
    gone.length > 0 ? lostUnless((was, is) => isSame(was, is) || isNudged(was, is) || throwsOther(was, is)) : [];
  const lostCheck = lost.find((check) => !isRestated(check, old.node, now.node));
  const keepsValues = subtract(valuesIn(old), valuesIn(now)).length === 0;
  if (lostCheck) {
    const keepsForm = lostUnless((was, is) => isSame(was, is) || formOf(was) === formOf(is)).length === 0;
    const [dropped, lostRow] = [droppedFrom(old.node, now.node, follows), lostRowOf(lostCheck, now.node)];
    return { kind: 'checks', lostCheck, lostRow, keepsForm, keepsValues, dropped };
  }
  if (gone.length > 0 || !keepsValues) return { kind: 'values' };
  // A test must check in some way, and a table holds what is expected. Only a helper may have no check at all.
  const isHelper = old.text === undefined && /function|method|decorated/.test(old.node.type);
  if ((checks.length === 0 && !isHelper) || old.isRow) return { kind: 'unknown' };
  return { kind: namesIn(old.node).some((name) => api.gone.has(name)) ? 'follows' : 'set-up' };
}

const formOf = memoized(
  (check: Node) =>
    fingerprint(check, (node) => (node.type === 'regex' || literalOf(node) !== undefined ? '_' : undefined)),
  new WeakMap(),
);

/** A budget, such as one for a bundle's size, that moves along with the code and is as tight as it was. */
function isNudged(was: Node, is: Node): boolean {
  const [olds, news] = [literalsIn(was), literalsIn(is)];
  const isNear = (old: string, index: number): boolean =>
    old === news[index] || Math.abs(Number(news[index]) / Number(old) - 1) < NUDGE;
  return formOf(was) === formOf(is) && olds.join() !== news.join() && olds.every(isNear);
}

/** A fake that now throws another error gives the code another input. A throw that fails the test still does. */
const throwsOther = (was: Node, is: Node): boolean => isThrow(was) && isThrow(is);

function droppedFrom(old: Node, now: Node, follows: (old: Node, now: Node) => boolean): Node | undefined {
  const keyOf = ({ fingerprint }: Assertion): string => fingerprint;
  const onlyIn = (a: Node, b: Node): Assertion[] => without(assertionsIn(a), assertionsIn(b), keyOf);
  const isSuccessor = (was: Assertion, is: Assertion): boolean => carriesOn(was, is) || follows(was.node, is.node);
  const unmatched = lostOf(onlyIn(old, now), onlyIn(now, old), isSuccessor);
  // One that has moved to another test is still in the file.
  const countIn = (test: Node, { fingerprint }: Assertion): number =>
    assertedInFile(rootOf(test)).get(fingerprint) ?? 0;
  const gone = unmatched.filter((each) => countIn(now, each) < countIn(old, each));
  const lost = gone.find(({ operands }) => operands.some((each) => literalsIn(each).length > 0)) ?? gone[0];
  return lost && (failsIf(lost.node) ?? lost.node);
}

const assertedInFile = memoized(
  (root: Node) => tally(assertionsIn(root).map(({ fingerprint }) => fingerprint)),
  new WeakMap(),
);

/** The assertions in some test code, and the values that it sets aside for them. */
function checksIn(root: Node): Node[] {
  const expected = descendants(root).flatMap((node) => {
    if (isThrow(node)) return ancestors(node).find(({ type }) => type.startsWith('if_')) ?? node;
    return holdsExpected(node) ? node : [];
  });
  return [...assertionsIn(root).map(({ node }) => failsIf(node) ?? node), ...expected];
}

/** How many conditions, handlers and early returns may keep a check from failing its test. */
function waysAround(check: Node, test: Node): number {
  const isAround = ({ type, children }: Node): boolean => type.startsWith('if_') || children.some(catchOf);
  const leavesFirst = (node: Node): boolean => node.end <= check.start && isReturn(node) && !valueIn(node);
  return ancestors(check).filter(isAround).length + descendants(test).filter(leavesFirst).length;
}

/** Each new check can stand for only one old one. */
function lostOf<T>(olds: T[], news: T[], follows: (old: T, now: T) => boolean): T[] {
  const free = [...news];
  return olds.filter((old) => {
    const index = free.findIndex((now) => follows(old, now));
    return index < 0 || free.splice(index, 1).length === 0;
  });
}

/** Without its title, and the messages of a Go test. */
function valuesIn({ node, text }: Written): string[] {
  const isValue = (each: Node): boolean => literalOf(each) !== undefined;
  const isEntered = (each: Node): boolean => !isValue(each) && !(callOf(each) && failsIf(each));
  const values = withMarks(node).flatMap((part) =>
    descendants(part, isEntered).flatMap((each) => (isDocumentation(each) ? [] : (literalOf(each) ?? []))),
  );
  return values.filter((value) => value !== `"${text}"` && value !== 'null');
}
