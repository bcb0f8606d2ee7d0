import { groupBy, subtract } from '../results/lists.ts';
import { idMasker } from '../results/masks.ts';

/** A word with a digit in it, such as a port, a process id or a hash. Other words that differ mean another test. */
const VARYING_WORD = /((?:(?<![\p{L}\p{N}])-)?(?<![\p{L}\p{N}])\p{L}*\p{N}[\p{L}\p{N}]*)/u;
/** So much of what stands before a word is enough to tell it from others. */
const CONTEXT_LENGTH = 24;
/** With `--dist loadgroup`, pytest-xdist ends a test's name with that of its group. */
const XDIST_GROUP = String.raw`(?<=[\w\]])@[\w.-]+$`;
/** Past this many differences, the cause is not a few tests that only one machine has. */
const MOST_UNPAIRED = 200;

/**
 * Masks that make the ids of `a` and `b` the same, without touching a test that both sides have. `unpaired` are the ids
 * that no mask explains.
 */
export function proposeMasks(
  a: readonly string[],
  b: readonly string[],
  inBoth: readonly string[],
): { mask: string[]; unpaired: string[] } {
  const shapeOf = (id: string): string =>
    id
      .split(VARYING_WORD)
      .filter((_, index) => index % 2 === 0)
      .join('\0');
  const groupMasks = masksForGroups(a, b, inBoth);
  const ungrouped = idMasker(groupMasks);
  const others = groupBy(b.map(ungrouped), shapeOf);
  const proposed = [...groupBy(a.map(ungrouped), shapeOf)].flatMap(([shape, ids]) => {
    const counterparts = others.get(shape) ?? [];
    return counterparts.length === ids.length ? masksFor(ids, counterparts) : [];
  });
  const mask = [...new Set([...groupMasks, ...proposed])].slice(0, MOST_UNPAIRED).filter((pattern) => {
    const expression = new RegExp(pattern);
    return !inBoth.some((id) => expression.test(id));
  });
  const masked = idMasker(mask);
  const [left, right] = [a.map(masked), b.map(masked)];
  const unpaired = [...subtract(left, right), ...subtract(right, left)];
  return { mask, unpaired: unpaired.length > MOST_UNPAIRED ? [] : unpaired };
}

/** One mask for all groups, unless a test that both sides have also ends like that. */
function masksForGroups(a: readonly string[], b: readonly string[], inBoth: readonly string[]): string[] {
  const suffix = new RegExp(XDIST_GROUP);
  const all = new Set([...a, ...b]);
  const groups = [...all].flatMap((id) => (all.has(id.replace(suffix, '')) && suffix.exec(id)?.[0]) || []);
  if (groups.length === 0) return [];
  return inBoth.some((id) => suffix.test(id))
    ? [...new Set(groups)].map((group) => `${escaped(group)}$`)
    : [XDIST_GROUP];
}

/** One mask for each place at which ids of one shape have other words on the two sides. */
function masksFor(a: readonly string[], b: readonly string[]): string[] {
  const [left = [], right = []] = [a, b].map((ids) => ids.map((id) => id.split(VARYING_WORD)));
  const [pieces = []] = left;
  return pieces.flatMap((_, index) => {
    const [ours = [], theirs = []] = [left, right].map((side) => side.map((each) => each[index] ?? ''));
    if (subtract(ours, theirs).length === 0) return [];
    const word = [...ours, ...theirs].every((each) => /^-?\d+$/.test(each)) ? String.raw`-?\d+` : String.raw`-?[^\W_]+`;
    const signed = [...ours, ...theirs].some((each) => each.startsWith('-')) ? word : word.slice(2);
    const [before = '', after = ''] = [
      pieces[index - 1]?.slice(-CONTEXT_LENGTH),
      pieces[index + 1]?.slice(0, CONTEXT_LENGTH),
    ];
    const inName = before.split('::').at(-1) ?? '';
    // Words of the test's own name are context enough, and then one mask serves every class.
    if (/\p{L}/u.test(inName)) return [`(?<=${escaped(inName)})${signed}`];
    return [`${before ? `(?<=${escaped(before)})` : '^'}${signed}${after && `(?=${escaped(after)})`}`];
  });
}

function escaped(text: string): string {
  return text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
}
