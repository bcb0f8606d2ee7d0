/** Conditions that only ask whether the data is there and well formed, as opposed to a program's own rules. */

import { type Clause, clausesOf, logicalOf, looksBoolean, operandOfNot } from '../languages/blocks.ts';
import { binaryOf, callOf, isBlock, isPath, literalOf, unwrap } from '../syntax/shapes.ts';
import { ancestors, field, type Node } from '../syntax/tree.ts';

const CHECKS_FORM =
  /^(?:isinstance|hasattr|callable|isArray|is_?(?:dir|file)|exists(?:Sync)?|(?:starts|ends)_?with|Has(?:Prefix|Suffix))$/i;
const TAG = /^typeof |(?:type|kind)\b[^\w.]{0,3}$/i;
const EXIT_CODE = /\b(?:return|exit)_?code$/i;
export const TRIMS = /^(?:[lr]?strip|trim(?:Start|End|Space)?)$/i;
const HAS_KEY = /^['"]\w{1,50}['"] in [\w.]{1,50}$/;
const IS_NO_OBJECT = /^typeof \w{1,50} !== ['"]object['"]$/;
const SIZE = /len|size/i;
const COUNT = /^num[A-Z_]/;
const INDEX = /^(?:[ijk]|idx|index|pos|offset)\b|(?:_idx|_index|_pos|Idx|Index|Pos)$/;
/** What cannot be less than nothing in good data, unlike a price or a balance. */
const MEASURE = /^(?:size|len|length|width|height|depth|cols|rows|idx|index|pos|offset|start|end|[ijkwh])$/i;

/** Whether a condition only asks if there is a value, as `if (items)`, `x != null` and `len(x) == 0` do. */
export function presenceTest(condition: Node): 'present' | 'absent' | undefined {
  const negated = operandOfNot(condition);
  if (negated)
    return ({ present: 'absent', absent: 'present', none: undefined } as const)[presenceTest(negated) ?? 'none'];
  // A field of something else, as in `order.gift`, is more often a flag.
  const isVariable = /^(?:(?:this|self)\.)?[\w#$]+$|\.length$/.test(condition.text);
  if (isPath(condition)) return isVariable && !looksBoolean(condition) ? 'present' : undefined;
  // Python's `found := search(text)`.
  const named = condition.type === 'named_expression' && field(condition, 'name');
  if (named) return presenceTest(named);
  const called = callOf(condition)?.name ?? '';
  if (TRIMS.test(called)) return 'present';
  if (/^(?:is_?(?:empty|none|null|nil|blank|zero))$/i.test(called)) return 'absent';
  const { left, operator = '', right } = binaryOf(condition) ?? {};
  const value = literalOf(right);
  const isOfSize = value === '0' && [SIZE, COUNT].some((name) => name.test(left?.text ?? ''));
  if (value !== 'null' && value !== '""' && value !== '"undefined"' && !isOfSize) return undefined;
  return /^(?:===?|is)$/.test(operator) ? 'absent' : 'present';
}

/** What a check of presence, type, bounds or success gives for good input. Undefined for any other condition. */
export function usualValue(condition: Node): boolean | undefined {
  const [negated, logical] = [operandOfNot(condition), logicalOf(condition)];
  if (negated ?? logical) {
    const [first, last = first] = (logical ? [logical.left, logical.right] : [negated]).map(
      (each) => (each && usualValue(each)) ?? null,
    );
    return typeof first === 'boolean' && first === last ? first === !negated : undefined;
  }
  if (CHECKS_FORM.test(callOf(condition)?.name ?? '') || condition.type === 'instanceof_expression') return true;
  const { left, operator = '', right } = binaryOf(condition) ?? {};
  const [subject = '', isEqual] = [left?.text.slice(-100), /^(?:===?|is)$/.test(operator)];
  if (operator === 'instanceof') return true;
  if (right?.text === '-1') return !isEqual;
  if (EXIT_CODE.test(subject) && right?.text === '0') return isEqual;
  if (TAG.test(subject) || (/err$/i.test(subject) && right?.text === 'nil')) return isEqual || operator === 'in';
  if (INDEX.test(subject) && /^[<>]/.test(operator) && SIZE.test(right?.text ?? '')) return operator[0] === '<';
  if (operator[0] === '<' && isIndexedAfter(condition, measuredIn(subject))) return false;
  const isOfMeasure = MEASURE.test(subject.split(/[._]|(?=[A-Z][a-z])/).at(-1) ?? '');
  if (isOfMeasure && /^(?:<=? 0|< 1|>= 0)$/.test(`${operator} ${right?.text}`)) return operator === '>=';
  const presence = presenceTest(condition);
  return presence && presence === 'present';
}

/** The `x` of `len(x)` or `x.length`. */
export const measuredIn = (size: string): string | undefined =>
  /^len\((.+)\)$|^(.+)\.(?:length|size|len\(\))$/.exec(size)?.slice(1).find(Boolean);

/** A check of its length is then one of bounds, and no rule such as that a password must be long. */
function isIndexedAfter(condition: Node, sequence: string | undefined): boolean {
  if (sequence === undefined) return false;
  const around = ancestors(condition).find(isBlock);
  return around?.text.includes(`${sequence}[`, condition.end - around.start) ?? false;
}

/** The `x != null`, the `x` or the `i > 0` that only makes the next clause safe. */
export function isSafeguard({ node }: Clause): boolean {
  const { left, operator = '' } = binaryOf(node) ?? {};
  const { text } = left ?? operandOfNot(node) ?? node;
  const subject = measuredIn(text) ?? text.replace(/^typeof /, '');
  const rest = restOfCondition(node);
  if (presenceTest(node) !== undefined || node.text.startsWith('typeof ')) return rest.includes(subject);
  return /^[<>]/.test(operator) && [']', '-', ' -'].some((end) => rest.includes(`[${subject}${end}`));
}

function restOfCondition(clause: Node): string {
  const around = ancestors(clause);
  const isPart = (node: Node): boolean =>
    Boolean(logicalOf(unwrap(node)) ?? operandOfNot(node)) || unwrap(node) === clause;
  const whole = around[around.findIndex((each) => !isPart(each)) - 1] ?? clause;
  return whole.text.slice(clause.end - whole.start);
}

/** Whether a condition only asks for a value that is missing or out of bounds, and not what the value is like. */
export function findsNoValue(condition: Node): boolean {
  const asksOnlyThat = ({ node }: Clause): boolean => {
    const { operator = '', right } = binaryOf(node) ?? {};
    return literalOf(right) === 'null' || /^[<>]/.test(operator) || IS_NO_OBJECT.test(node.text);
  };
  return usualValue(condition) === false && clausesOf(condition).every(asksOnlyThat);
}

/** The `c <= 'z'` of a test for a letter. No test tries the characters that come after. */
export function endsAlphabet({ node }: Clause): boolean {
  return /^[\w.[\]]{1,50} <= b?['"][zZ9fF]['"]$/.test(node.text);
}

/** `typeof x === 'string'` or `'id' in x`, alone or beside tests for presence. In TypeScript it is mostly there for the compiler. */
export function narrowsType(condition: Node, path: string): boolean {
  return (
    /\.[cm]?tsx?$/.test(path) &&
    (HAS_KEY.test(condition.text) || (/\btypeof /.test(condition.text) && usualValue(condition) !== undefined))
  );
}
