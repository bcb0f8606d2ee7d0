import { isUnparsed } from '../syntax/left-out.ts';
import { decodeExactly } from '../syntax/text.ts';
import { type Fn, ownNodes, returnedBy } from './functions.ts';
import type { Edit } from './spelling.ts';

export type BreakKind = 'nothing' | 'constant';

export interface Break {
  /** What the broken function returns, for a message. Empty if that is no value at all. */
  returns: string;
  edits: Edit[];
}

/** A function that returns no value has no `constant`. With no `nothing` either, it cannot be tried. */
export type Breaks = Partial<Record<BreakKind, Break>>;

export function breaksOf(fn: Fn): Breaks {
  const { language } = fn.source;
  // A statement that could not be read may decide what is valid here, as a `yield` does.
  const values = [...fn.node.children, ...ownNodes(fn)].some(isUnparsed) ? undefined : language.values(fn);
  if (!values) return {};
  const returning = (value: string) => ({
    returns: value.replace(/ as never$/, ''),
    edits: language.returnEarly(fn, value),
  });
  const nothing = returning(values.nothing);
  if (values.constant === undefined || values.constant === values.nothing) return { nothing };
  const constant = returning(values.constant);
  // A function that only ever returns `true` is not broken by returning `true`.
  const returned = returnedBy(fn);
  const isNoChange = returned.length > 0 && returned.every(({ text }) => text === constant.returns);
  return isNoChange ? { nothing } : { nothing, constant };
}

/**
 * The file with these of its targets broken. `bytes` must be those in which the targets were found.
 * A target with no constant gets "nothing", and one with neither stays whole.
 */
export function applyBreak(bytes: Uint8Array, targets: readonly { breaks: Breaks }[], kind: BreakKind): Buffer {
  return edited(
    bytes,
    targets.flatMap(({ breaks }) => (breaks[kind] ?? breaks.nothing)?.edits ?? []),
  );
}

function edited(bytes: Uint8Array, edits: readonly Edit[]): Buffer {
  const { text, encode } = decodeExactly(bytes);
  let [result, done] = ['', 0];
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(done, edit.start) + edit.text;
    done = edit.end;
  }
  return encode(result + text.slice(done));
}
