/** What an assertion says, in the style of any of the common libraries. */
import { without } from '../results/lists.ts';
import { isUnparsed } from '../syntax/left-out.ts';
import { binaryOf, type Call, callOf, literalOf, literalsIn, namesIn, unwrap } from '../syntax/shapes.ts';
import { ancestors, descendants, field, fingerprint, type Node } from '../syntax/tree.ts';

export interface Assertion {
  node: Node;
  fingerprint: string;
  /** `exact` pins a value. `weak` lets many through: not null, truthy, of a type, above some bound. */
  strength: 'exact' | 'weak' | 'other';
  /** The expressions that it is about, the expected value among them. */
  operands: Node[];
  /** The word that says how they are compared: `toBe`, `assertEqual`, `==`. */
  matcher: string;
}

const ASSERTS =
  /^(?:(?:self|this|\$this|Assert\w*|chai|t|pytest)(?:\.|->|::))?(?:assert|refute|expect(?:$|[.(_A-Z])|raises$)|^(?:Assert|require)\.(?!resolve|cache)|^(?:EXPECT|ASSERT)_|^t\.(?:is|not|true|false|ok|truthy|falsy|(?:deep|strict)?[eE]qual|same|throws\w*|Errorf?|Fatalf?)$|\.assert_\w+$|\.[sS]hould\b|\)\.expect$/;
const EXACT =
  /^(?:===?|is|same|eq|eql|to(?:Be|(?:Strict)?Equal|HaveLength|BeCloseTo|(?:Have)?(?:Been|Be)CalledWith)|assert_(?:eq|called_(?:once_)?with)|assertSame|isEqualTo|(?:EXPECT|ASSERT)_(?:STR)?EQ)$|^(?!.*(?:not|than|greater|less|refute)).*equals?$/i;
const WEAK =
  /^(?:!==?|[<>]=?|is not|in|not in|instanceof|ok|assert|truthy|isinstance|typeof|assert_ne|assert_called(?:_once)?|toHaveBeenCalled)$|(?<!Un)Defined|Truthy|Falsy|Greater|Less|Not_?(?:Null|None|Nil|Equal|StrictEqual|Empty)|Instance|TypeOf|Contain|^assertIn$|^toMatch$|HaveProperty|^assertTrue$|be_truthy|be_a$/i;

/** The outermost ones: `expect(a).toBe(b)` is one assertion, though it is two calls. */
export function assertionsIn(body: Node, leftOut?: ReadonlySet<Node>): Assertion[] {
  return descendants(body, (node) => !leftOut?.has(node) && !isAssertion(node))
    .filter((node) => !leftOut?.has(node) && isAssertion(node))
    .map((node) => ({ node, fingerprint: fingerprint(failsIf(node) ?? node), ...meaningOf(node) }));
}

/** Whether a statement that could not be parsed seems to hold an assertion. */
export function mayAssert(node: Node): boolean {
  return isUnparsed(node) && /assert|expect|refute|should|require\.|\bt\./i.test(node.text);
}

/** Whether an assertion may have been rewritten in a way that the grammar cannot read. */
export function gainsUnparsed(old: Node, now: Node): boolean {
  const unparsedIn = (node: Node): Node[] => descendants(node).filter(mayAssert);
  return without(unparsedIn(now), unparsedIn(old), (node) => fingerprint(node)).length > 0;
}

function isAssertion(node: Node): boolean {
  const callee = callOf(node)?.callee;
  return (
    node.type === 'assert_statement' ||
    (callee !== undefined && ASSERTS.test(callee) && !/^expect\.(?:assertions|hasAssertions|extend)/.test(callee))
  );
}

/** In Go, the condition of the `if` around `t.Errorf` is what is asserted. */
export function failsIf(node: Node): Node | undefined {
  if (!/^t\.(?:Error|Fatal)/.test(node.text)) return undefined;
  return field(
    ancestors(node).find(({ type }) => type === 'if_statement'),
    'condition',
  );
}

type Meaning = Pick<Assertion, 'strength' | 'operands' | 'matcher'>;

function meaningOf(node: Node): Meaning {
  const call = callOf(node);
  const guard = failsIf(node);
  if (guard) return { strength: 'other', operands: [guard], matcher: 'if' };
  const [first] = call ? call.args : node.children;
  if (call && /^(?:expect|assertThat)\(/.test(call.callee)) return ofChain(call);
  if (first && (!call || /^(?:assert|ok|assertTrue|True|IsTrue)$/.test(call.name)) && node.type !== 'macro_invocation')
    return ofCondition(unwrap(first));
  // Python's mocks are the subject of their own assertions: `send.assert_called_with(1)`.
  const mock = /^assert_(?:not_|any_|has_)?(?:call|await)/.test(call?.name ?? '') && field(node, 'function');
  const subject = mock ? field(mock, 'object') : undefined;
  // testify takes the test's context first.
  const args = call?.args.slice(/^(?:assert|require)\.[A-Z]/.test(call.callee) && first?.text === 't' ? 1 : 0) ?? [];
  return graded(call?.name ?? '', [...(subject ? [subject] : []), ...args].slice(0, 2));
}

function ofChain(call: Call): Meaning {
  const start = descendants(call.node)
    .map(callOf)
    .find((each) => each && /^(?:expect|assertThat)$/.test(each.callee));
  // RSpec hands the matcher over as an argument: `.to eq(4)`.
  const handed = /^(?:to|not_to|to_not)$/.test(call.name) ? call.args[0] : undefined;
  const matcher = handed ? (callOf(handed)?.name ?? handed.text) : call.name;
  const expected = (handed ? callOf(handed)?.args : call.args)?.slice(0, 1) ?? [];
  const meaning = graded(matcher, [...(start?.args.slice(0, 1) ?? []), ...expected]);
  const isNegated = /\.(?:not\.\w+|not_to|to_not)$/.test(call.callee);
  const isVague = expected.some(({ text }) => /^expect\.any(?:thing)?\(/.test(text));
  return isNegated || isVague ? { ...meaning, matcher: `not ${matcher}`, strength: 'weak' } : meaning;
}

function ofCondition(condition: Node): Meaning {
  const binary = binaryOf(condition);
  if (binary && !/^(?:and|or|&&|\|\|)$/.test(binary.operator))
    return graded(binary.operator, [binary.left, binary.right]);
  return {
    strength: binary && /and|&&/.test(binary.operator) ? 'other' : 'weak',
    operands: [condition],
    matcher: 'assert',
  };
}

function graded(matcher: string, operands: Node[]): Meaning {
  const isOfType = operands.some(({ text }) => /^(?:typeof\b|type\(|Array\.isArray\()/.test(text));
  const strength = isOfType || WEAK.test(matcher) ? 'weak' : EXACT.test(matcher) ? 'exact' : 'other';
  return { strength, operands, matcher };
}

/** Its operands that are not literals. */
export function subjectsOf({ operands }: Assertion): Node[] {
  return operands.filter((operand) => literalOf(operand) === undefined);
}

/** The names and the literals in its operands. */
export function wordsOf({ operands }: Assertion): string[] {
  return [...new Set(operands.flatMap((operand) => [...namesIn(operand), ...literalsIn(operand)]))];
}
