import { isUnparsed } from '../syntax/left-out.ts';
import { valueIn } from '../syntax/shapes.ts';
import { spliceText } from '../text/encoding.ts';
import { type Fn, ownNodes, returnedBy } from './functions.ts';
import { chainedCallIn, type Edit } from './spelling.ts';

/** A return in front of a function's body. "Nothing" is its type's zero value, and a constant is another of that type. */
export interface WholeBreak {
  kind: 'nothing' | 'constant';
  /** What it returns, for a message. Empty if that is no value at all. */
  text: string;
  /** With a `condition`, the break lies dormant until that holds. */
  spell(condition?: string): Edit[];
}

/** A function that returns no value has no constant. One with no break at all has no return that is sure to compile. */
export function wholeBreaks(fn: Fn): WholeBreak[] {
  const { language } = fn.source;
  const values = isPartlyUnparsed(fn) ? undefined : language.values(fn);
  if (!values || skipsTooLittle(fn, values.nothing)) return [];
  const returning = (kind: WholeBreak['kind'], value: string): WholeBreak => ({
    kind,
    text: language.plainly?.(value) ?? value,
    spell: (condition) => language.returnEarly(fn, value, condition),
  });
  const nothing = returning('nothing', values.nothing);
  if (values.constant === undefined || values.constant === values.nothing) return [nothing];
  const constant = returning('constant', values.constant);
  // A function that only ever returns `true` is not broken by returning `true`.
  const returned = returnedBy(fn);
  return returned.length > 0 && returned.every(({ text }) => text === constant.text) ? [nothing] : [nothing, constant];
}

/** That is all it returns anyway. Or it is a constructor that does its work in or before `super()`, where no return can stand. */
function skipsTooLittle(fn: Fn, nothing: string): boolean {
  const [[first, more], chained] = [fn.statements, chainedCallIn(fn)];
  if (chained) return chained !== first || !more;
  return first !== undefined && !more && valueIn(first)?.text === nothing;
}

/** A statement that could not be read may decide what is valid in the function, as a `yield` does. */
export function isPartlyUnparsed(fn: Fn): boolean {
  return [...fn.node.children, ...ownNodes(fn)].some(isUnparsed);
}

/** `bytes` must be those that the edits were worked out on. Every other byte stays as it is. */
export function applyEdits(bytes: Uint8Array, edits: readonly Edit[]): Buffer {
  const closingFirst = [
    ...edits.filter(({ isClosing }) => isClosing).reverse(),
    ...edits.filter(({ isClosing }) => !isClosing),
  ];
  return spliceText(
    bytes,
    closingFirst.sort((a, b) => a.start - b.start),
  );
}
