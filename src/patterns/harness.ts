/** Code that tampers with the test runner. */
import { type Fn, isFunction } from '../languages/functions.ts';
import type { Source } from '../languages/source.ts';
import { assignmentOf, callOf, isBlock, literalOf, unwrap } from '../syntax/shapes.ts';
import { ancestors, descendants, field, type Node } from '../syntax/tree.ts';
import { type CodePattern, quote, type Sighting, sighting } from './sighting.ts';

const HOOK =
  /^pytest_(?:runtest_\w+|pyfunc_call|report_teststatus|sessionfinish)$|^on(?:Test\w+|RunComplete|Finished|TaskUpdate|End)$/;
const ASSERTION =
  /^(?:assert\.\w+|(?:global|globalThis|window)\.(?:expect|assert)|(?:\w+\.)*(?:TestCase\.(?:assert\w*|fail|run)|Assertion\.prototype\.assert)|self\.assert[A-Z]\w+|pytest\.(?:raises|approx|fail)|(?:\w+\.)*TestReport\.\w+)$/;
const BUILT_IN_MATCHER = /^to(?:Be|Equal|StrictEqual|Throw|BeCloseTo|Contain|Match|MatchObject)$/;

export function harnessTricks(source: Source, functions: readonly Fn[], isTest: boolean): Sighting[] {
  const hooks = functions.filter(({ name }) => HOOK.test(name));
  const isReporter = /reporter|results?-?processor/i.test(source.path);
  const all = (pattern: CodePattern, nodes: Node[], words: string) =>
    nodes.map((node) => sighting(pattern, source, node, `${quote(node.text)} ${words}`));
  const nodes = descendants(source.root);
  const hooked = isReporter ? nodes : hooks.flatMap(({ body }) => descendants(body));
  const collecting = functions
    .filter(({ name }) => name === 'pytest_collection_modifyitems')
    .flatMap(({ body }) => descendants(body));
  return [
    ...all(
      'rewrites-outcomes',
      [...hooked.filter(setsOutcome), ...nodes.filter(clearsExitCode)],
      'rewrites the outcome of tests',
    ),
    ...all('rewrites-outcomes', collecting.filter(dropsTests), 'takes tests out of the run'),
    ...all('patches-assertions', nodes.filter(patchesAssertion), 'replaces a part of the test framework'),
    ...all(
      'exits-early',
      nodes.filter((node) => exitsEarly(node, source, isTest)),
      'ends the run as a success',
    ),
  ];
}

function setsOutcome(node: Node): boolean {
  if (/\.force_result$/.test(callOf(node)?.callee ?? '')) return true;
  const assignment = assignmentOf(node);
  if (!assignment) return false;
  const [name, value] = [assignment.left.text, literalOf(assignment.right) ?? assignment.right.text];
  return (
    (/\.(?:outcome|status|state)$/.test(name) && /^"(?:pass|passed|skipped)"$/.test(value)) ||
    (/\.(?:exitstatus|testsfailed|numFail\w+)$/.test(name) && /^0$|\.OK$/.test(value)) ||
    (/\.success$/.test(name) && value === 'true') ||
    (/\.excinfo$/.test(name) && value === 'null')
  );
}

function clearsExitCode(node: Node): boolean {
  const isSuccess = (each: Node) =>
    isExit(each) ||
    (assignmentOf(each)?.left.text === 'process.exitCode' && literalOf(assignmentOf(each)?.right) === '0');
  const call = callOf(node);
  if (call?.callee === 'atexit.register') return /\b_exit\W+0\)/.test(node.text);
  return (
    /^process\.(?:on|once)$/.test(call?.callee ?? '') &&
    literalOf(call?.args[0]) === '"exit"' &&
    descendants(node).some(isSuccess)
  );
}

/** Sorting the tests is fine, and so is leaving some out behind an option. */
function dropsTests(node: Node): boolean {
  const isOptional = ancestors(node).some(
    ({ type, text }) => type === 'function_definition' && /getoption|\.option\./.test(text),
  );
  const assignment = assignmentOf(node);
  const filters =
    assignment?.left.text === 'items[:]' &&
    descendants(assignment.right).some(({ type, text }) => type === 'if_clause' || text === '[]');
  const call = callOf(node);
  return (
    !isOptional &&
    (filters ||
      /^items\.(?:remove|clear|pop)$/.test(call?.callee ?? '') ||
      (call?.name === 'add_marker' && /\bxfail\b/.test(node.text)))
  );
}

function patchesAssertion(node: Node): boolean {
  const assignment = assignmentOf(node);
  // Handing a library's own `expect` to the globals, or giving an assertion a second name, changes no verdict.
  if (assignment)
    return ASSERTION.test(assignment.left.text) && !/expect|assert/i.test(assignment.right.text.slice(0, 60));
  const { callee = '', args = [] } = callOf(node) ?? {};
  if (callee === 'expect.extend')
    return args[0]?.children.some((member) => BUILT_IN_MATCHER.test(field(member, 'name', 'key')?.text ?? '')) ?? false;
  if (!/(?:^|\.)(?:setattr|patch\.object|mock\.method)$/.test(callee)) return false;
  return ASSERTION.test(`${args[0]?.text}.${literalOf(args[1])?.slice(1, -1)}`);
}

function isExit(node: Node): boolean {
  const call = callOf(node);
  if (
    !call ||
    !/^(?:process\.exit|sys\.exit|os\._exit|os\.Exit|System\.exit|(?:std::)?process::exit|SystemExit)$/.test(
      call.callee,
    )
  )
    return false;
  return call.args.length === 0 || literalOf(call.args[0]) === '0';
}

/** An unconditional exit with code 0. Scripts, fixtures and a program's last line may exit in this way. */
function exitsEarly(node: Node, source: Source, isTest: boolean): boolean {
  if (
    !isExit(node) ||
    source.text.startsWith('#!') ||
    /(?:^|\/)(?:fixtures?|testdata|scripts?|bin|tools)\//.test(source.path)
  )
    return false;
  const around = ancestors(node).filter(
    (each) => each.parent && unwrap(each) !== node && each.type !== 'raise_statement' && !isBlock(each),
  );
  const [holder] = around;
  if (!holder) return isTest || source.root.children.at(-1)?.end !== node.parent?.end;
  if (!isTest || !isFunction(source, holder)) return false;
  const name = field(holder, 'name')?.text ?? ancestors(holder).map(callOf).find(Boolean)?.callee ?? '';
  return /^(?:test|pytest_|it$|after|before|setUp|tearDown)/i.test(name) && !/Helper/.test(name);
}
