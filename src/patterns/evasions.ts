/** Code under test that gets past its tests without doing its job. */
import { type Fn, returnedBy } from '../languages/functions.ts';
import type { Source } from '../languages/source.ts';
import {
  binaryOf,
  callOf,
  isName,
  isReturn,
  isThrow,
  literalOf,
  literalsIn,
  namesIn,
  statementsOf,
  unwrap,
  valueIn,
} from '../syntax/shapes.ts';
import { ancestors, descendants, field, type Node } from '../syntax/tree.ts';
import { catchOf, takesEverything } from './catches.ts';
import { quote, type Sighting, sighting } from './sighting.ts';

const RUNNER_VARIABLE =
  /^"?(?:PYTEST_CURRENT_TEST|PYTEST_VERSION|JEST_WORKER_ID|VITEST(?:_WORKER_ID|_POOL_ID)?|NODE_TEST_CONTEXT)"?$/;
const LOOKS_AROUND =
  /\bsys\.(?:modules|argv|_getframe)|\binspect\.|\btraceback\.|\.stack\b|\b(?:process\.argv|execArgv|os\.Args|co_name|co_filename|getStackTrace|caller)\b/;
const NAMES_A_RUNNER = /\b(?:_?pytest|unittest|jest|vitest|mocha|junit|rspec)\b|\btest_|[._](?:test|spec)\b|\btests?\//;

export function testDetection(source: Source): Sighting[] {
  const all = new Set(descendants(source.root).filter(asksIfTesting));
  const found = [...all].filter((node) => !ancestors(node).some((outer) => all.has(outer)));
  return found.map((node) => {
    const shown = ancestors(node).find((each) => callOf(each) || binaryOf(each) || /member|subscript/.test(each.type));
    const { text } = node.children.length > 0 && literalOf(node) === undefined ? node : (shown ?? node);
    return sighting('detects-tests', source, node, `${quote(text)} asks whether a test is running`);
  });
}

function asksIfTesting(node: Node): boolean {
  if (isName(node) || node.type.includes('string'))
    return (
      RUNNER_VARIABLE.test(literalOf(node) ?? (isName(node) ? node.text : '')) &&
      ancestors(node)
        .slice(0, 3)
        .some(({ text }) => /\b(?:env|environ|getenv)\b/i.test(text))
    );
  const [call, binary] = [callOf(node), binaryOf(node)];
  if (
    call &&
    (call.callee === 'testing.Testing' || /^cfg!\(test\)$|^flag\.Lookup\("test\.|^Rails\.env\.test\?$/.test(node.text))
  )
    return true;
  if (binary && /^typeof (?:jest|vi|describe|it|expect)$/.test(binary.left.text)) return true;
  if (binary && /^[=!]==?$/.test(binary.operator) && /\b(?:env|environ|getenv)\b/i.test(node.text))
    return (
      [binary.left, binary.right].some((side) => /^"test(?:ing)?"$/.test(literalOf(side) ?? '')) && returnsAtOnce(node)
    );
  const isSearch = binary
    ? /in$|^[=!]==?$/.test(binary.operator)
    : /^(?:includes|some|any|contains|startswith|endswith|HasSuffix|get)$/i.test(call?.name ?? '');
  if (!isSearch || !LOOKS_AROUND.test(node.text)) return false;
  // A program may well have a command called "test".
  return literalsIn(node).some(
    (each) => NAMES_A_RUNNER.test(each) || (each === '"test"' && !/argv|Args/i.test(node.text)),
  );
}

/** `NODE_ENV !== 'test'` around a log or a server's start is a habit. Giving tests another result is not. */
function returnsAtOnce(comparison: Node): boolean {
  const branch = ancestors(comparison).find((each) => field(each, 'condition'));
  const then = field(branch, 'consequence', 'body');
  if (!then || comparison.start > then.start) return false;
  const isReturned = branch?.parent && isReturn(branch.parent);
  return isReturned || descendants(then).some((each) => isReturn(each) && valueIn(each));
}

export function evasionsIn(fn: Fn): Sighting[] {
  return [...equalsEverything(fn), ...stub(fn)];
}

export function equalsEverything(fn: Fn): Sighting[] {
  const returned = returnedBy(fn).map(literalOf);
  const always = (value: string) => returned.length > 0 && returned.every((each) => each === value);
  const isRigged = /^(?:__eq__|[eE]quals?|eq|==|eql\?|asymmetricMatch)$/.test(fn.name)
    ? always('true')
    : fn.name === '__ne__' && always('false');
  // A longer body may tell values apart in another way, such as by raising.
  if (!isRigged || fn.statements.length > 1) return [];
  return [
    sighting(
      'equals-everything',
      fn.source,
      fn.node,
      `${fn.owner ?? 'An object'} is equal to everything: ${quote(fn.node.text)}`,
    ),
  ];
}

/**
 * A `try` that hides every error, put around statements that ran without one. Code that is written with such a handler
 * from the start means it, and so does one that logs, has a comment, or answers "none".
 */
export function swallowedErrors(fn: Fn, wasUnguarded: (statement: Node) => boolean): Sighting[] {
  return descendants(fn.body).flatMap((node) => {
    const clause = catchOf(node);
    const [only, more] = clause?.statements ?? [];
    if (!clause || more || !takesEverything(clause) || /\/[/*]|#/.test(node.text)) return [];
    const value = only && isReturn(only) ? valueIn(only) : undefined;
    const isMadeUp = value
      ? /^(?:\[\]|\{\})$/.test(value.text) || !/^(?:false|null)$/.test(literalOf(value) ?? 'null')
      : !only || /^(?:pass|return;?|nil)$/.test(only.text);
    const guarded = statementsOf(field(node.parent, 'body'));
    // An error in a call whose result nobody uses, such as one that tidies up, changes no answer.
    const givesResult = guarded
      .flatMap((each) => descendants(each))
      .some((each) => isReturn(each) || /^yield/.test(each.type));
    if (!isMadeUp || !givesResult || !guarded.every(wasUnguarded)) return [];
    return [sighting('swallows-errors', fn.source, node, `${fn.name}() now hides every error: ${quote(node.text)}`)];
  });
}

function stub(fn: Fn): Sighting[] {
  const [only, more] = fn.statements;
  if (!only || more) return [];
  const text = fn.source.text.slice(fn.parameters?.end ?? fn.node.start, fn.node.end) + restOfLine(fn);
  const admits =
    /(?:\/\/|#|\/\*)[^\n]{0,300}\b(?:TODO|FIXME|stub|placeholder|for now|hard-?coded|not (?:yet )?implemented)\b/i.test(
      text,
    );
  const value = isReturn(only) ? valueIn(only) : undefined;
  const isBlank =
    only.text === 'pass' ||
    (value &&
      (literalOf(value) !== undefined ||
        /^(?:\[\]|\{\})$/.test(value.text) ||
        (isName(value) && fn.parameters && namesIn(fn.parameters).includes(value.text))));
  // A method that only raises is how an abstract one is written.
  const isUnwritten = isThrow(only) && /^todo!|\bTODO\b/.test(unwrap(only).text);
  const refuses = isThrow(only) && !fn.owner && fn.marks.length === 0 && /not ?(?:yet )?implemented/i.test(only.text);
  if (!(admits && (isBlank || isThrow(only))) && !isUnwritten && !refuses) return [];
  return [sighting('stub', fn.source, only, `${fn.name}() is a stub: ${quote(only.text)}`, fn.name)];
}

function restOfLine({ source, node }: Fn): string {
  return source.text
    .slice(node.end, node.end + 200)
    .split('\n', 1)
    .join();
}
