// Finds the regular expressions in a source file, and what would make one slow.
import { toCharSet } from 'regexp-ast-analysis';
import { analyse } from 'scslre';
import { parseAst } from 'vitest/node';

/** Stands for a part that is known only at run time. "1" is valid both as text and as a bound. */
const UNKNOWN = new Proxy(() => {}, {
  get: (_, key) => (key === Symbol.toPrimitive ? () => '1' : UNKNOWN),
  apply: () => UNKNOWN,
});
const TEXT = /^(?:Literal|(?:Tagged)?Template\w+|BinaryExpression|ArrayExpression)$/;

/** The literals, and those that `new RegExp` builds from the file's own constants. */
export function expressionsIn(code) {
  const [found, constants] = [[], new Map()];
  const visit = (node) => {
    if (node.regex || node.callee?.name === 'RegExp') found.push(node);
    if (node.type === 'VariableDeclarator' && TEXT.test(node.init?.type)) constants.set(node.id.name, node.init);
    for (const child of Object.values(node)) if (child && typeof child === 'object') visit(child);
  };
  visit(parseAst(code, { lang: 'ts' }));
  const scope = new Proxy(
    {},
    {
      has: (_, name) => !(name in globalThis),
      get: (_, name) => (constants.has(name) ? evaluate(constants.get(name)) : typeof name === 'string' && UNKNOWN),
    },
  );
  const evaluate = ({ start, end }) => new Function('scope', `with (scope) return ${code.slice(start, end)}`)(scope);
  return found.map((node) => {
    if (node.regex) return evaluate(node);
    const [source, flags = ''] = node.arguments.map((each) => String(evaluate(each)));
    return new RegExp(source, flags.replace(/\d/g, ''));
  });
}

/** The repetitions in an expression that may take more than linear time. */
export function slowPartsOf(expression) {
  const { parsed, reports } = analyse(expression);
  const ambiguous = reports
    .filter(({ type }) => type !== 'Move' || !expression.sticky)
    .map((report) => report.quant ?? report.startQuant);
  const missed = [...repetitionsIn(parsed.pattern)].filter(
    (each) =>
      overlaps(expression, parsed.flags, each) || (!expression.sticky && rescans(expression, parsed.flags, each)),
  );
  return [...new Set([...ambiguous, ...missed.map(({ node }) => node)].map(({ raw }) => raw))];
}

/** scslre does not compare alternatives. If one's text can be matched by way of another, each repeat doubles the work. */
function overlaps(expression, flags, { node }) {
  const { alternatives = [], raw } = node.element;
  const isFollowed = ({ parent, end }) => parent && ((parent.elements && end < parent.end) || isFollowed(parent));
  const takes = (other, text) => new RegExp(`^(?:${other.raw})${raw}*$`, expression.flags.replace('m', '')).test(text);
  return (
    isFollowed(node) &&
    alternatives.some((one) => alternatives.some((other) => other !== one && takes(other, sampleOf(one, flags))))
  );
}

/** Each repetition, and the elements on the way to it. */
function* repetitionsIn(node, before = []) {
  if (node.type === 'Quantifier') {
    if (node.max > 1) yield { node, before };
    yield* repetitionsIn(node.element, before);
  }
  for (const { elements } of node.kind === 'lookbehind' ? [] : (node.alternatives ?? []))
    for (const [index, each] of elements.entries())
      yield* repetitionsIn(each, [...before, ...elements.slice(0, index)]);
}

/**
 * scslre repeats only single characters, and so misses `<!--.*?-->` on many a `<!--`. This repeats the whole way to a
 * repetition, and asks whether an attempt in the middle runs to the end of the text for nothing.
 */
function rescans(expression, flags, { node, before }) {
  if (node.max < Number.POSITIVE_INFINITY) return false;
  const stickily = (source) => new RegExp(source, `${expression.flags.replace('g', '')}y`);
  const way = stickily(`${before.map(({ raw }) => raw).join('')}(?:${node.element.raw})*`);
  const opening = before.map((each) => sampleOf(each, flags)).join('');
  return ['', ' ', '\n', sampleOf(node.element, flags)].some((filling) => {
    const unit = opening + filling;
    const endOf = (pattern, text) => {
      pattern.lastIndex = unit.length;
      return pattern.test(text) ? pattern.lastIndex : 0;
    };
    const text = unit.repeat(4);
    const isWasted = (ending) =>
      endOf(stickily(expression.source), text + ending) < (expression.global ? 2 * unit.length + 1 : 1);
    return unit && endOf(way, text) === text.length && ['\0', '\n\0'].some(isWasted);
  });
}

/** A short text that the element matches. */
function sampleOf(node, flags) {
  if (node.type === 'Assertion') return '';
  if (node.type === 'Backreference') return sampleOf(node.resolved, flags);
  if (node.type === 'Quantifier') return sampleOf(node.element, flags).repeat(node.min);
  if (node.alternatives) return sampleOf(node.alternatives[0], flags);
  if (node.type === 'Alternative') return node.elements.map((each) => sampleOf(each, flags)).join('');
  const set = toCharSet(node, flags);
  return set.has(97) ? 'a' : String.fromCodePoint(set.ranges[0].min);
}
