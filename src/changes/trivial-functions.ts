/** Functions that nobody would write a test for. Noise is what makes teams switch such checks off. */

import { argumentsOf, type Fn, receiverOf } from '../languages/functions.ts';
import { isTestCode } from '../languages/tests.ts';
import {
  assignmentOf,
  callOf,
  constantsOf,
  isPath,
  isThrow,
  literalOf,
  statementsOf,
  unwrap,
  valueIn,
} from '../syntax/shapes.ts';
import { ancestors, descendants, field, type Node } from '../syntax/tree.ts';
import { endsProgram, isLogCall, prints } from './calls.ts';
import { fails } from './trivial-blocks.ts';

const BOILERPLATE =
  /^(?:toString|ToString|__toString|__repr__|__str__|__unicode__|String|GoString|Dump|Error|to_s|inspect|fmt|__eq__|equals|Equals|__hash__|hashCode|GetHashCode|log_?(?:[Dd]ebug|[Ii]nfo|[Ww]arn)_?)$/;
const CONSTRUCTOR = /^(?:constructor|__init__|initialize|__construct)$/;
const READS_OWN_KEY = /^(?:(?:str|int|bool)\()?(?:self|this)\.#?\w+(?:\[["']\w+["']\]|\.get\(["']\w+["']\))\)?$/;
const COMPUTES = /^(?:sum|min|max|len|sorted|round|abs|any|all|[Mm]ath\.\w+)$/;

export const isTrivialFunction = (fn: Fn): boolean => isIncidental(fn) || passesOn(fn);

/** Not even the loss of its last test is news. */
export function isIncidental(fn: Fn): boolean {
  return (
    isTestCode(fn) ||
    isEntryPoint(fn) ||
    BOILERPLATE.test(fn.name) ||
    buildsException(fn) ||
    (isConstructor(fn) && fn.statements.every(isThrow)) ||
    fn.statements.every((statement) => doesNothing(statement) || isLogCall(statement)) ||
    onlyExits(fn) ||
    fn.statements.every((each) => stores(each) || returnsReceiver(each, fn)) ||
    givesSetter(fn) ||
    printsUsage(fn) ||
    buildsBlank(fn) ||
    /\btesting\.(?:T|B|TB)\b/.test(fn.parameters?.text ?? '')
  );
}

function isEntryPoint({ name, source, node }: Fn): boolean {
  return /^[Mm]ain$/.test(name) || (name === source.language.initializer && !field(node, 'receiver'));
}

/** A plain constructor in Go or Rust. Its break would return much the same value as it does. */
function buildsBlank({ name, parameters, statements: [only, more] }: Fn): boolean {
  const isFactory = /^new/i.test(name) || parameters?.children.length === 0;
  const value = isFactory && only && !more ? valueIn(only) : undefined;
  const literal = value?.text.startsWith('&') ? value.children[0] : value;
  const works = (node: Node): boolean => /^(?:binary|if|match|func|closure)_/.test(node.type);
  return (
    literal !== undefined &&
    /^(?:composite_literal|struct_expression)$/.test(literal.type) &&
    !descendants(literal).some(works)
  );
}

const isConstructor = ({ name, owner }: Fn): boolean => CONSTRUCTOR.test(name) || name === owner;

function buildsException(fn: Fn): boolean {
  const { owner = '', node } = fn;
  if (!isConstructor(fn)) return false;
  const type = ancestors(node).find((each) => field(each, 'name')?.text === owner);
  const heading = type?.text.slice(0, (field(type, 'body')?.start ?? type.start) - type.start) ?? owner;
  return /(?:Error|Exception|Warning)\b/.test(heading);
}

function doesNothing(statement: Node): boolean {
  const isAbstract =
    fails(statement) && /(?:not ?|un)implemented|Unsupported|NotSupported|^todo!/i.test(statement.text);
  return isAbstract || /^(?:pass|\.\.\.|return;?)$/.test(statement.text);
}

/** It exits, as a script's last handler does once it has logged, or its entry point with what `main` gives. */
function onlyExits({ statements }: Fn): boolean {
  return statements.every((each) => isLogCall(each) || endsProgram(each) || each.type.startsWith('import'));
}

function printsUsage({ name, statements }: Fn): boolean {
  return /usage|help/i.test(name) && statements.every((each) => prints(each));
}

/** Only copies a value into a field, as a setter or a plain constructor does. */
function stores(statement: Node): boolean {
  const assignment = assignmentOf(unwrap(statement));
  if (!assignment) return /^return (?:\$?this|self);?$|^super\(\);?$/.test(statement.text);
  return isPath(assignment.left) && isPath(assignment.right);
}

/** Go's way to say `return this`. */
function returnsReceiver({ text }: Node, fn: Fn): boolean {
  const receiver = receiverOf(fn);
  return receiver !== undefined && text === `return ${receiver}`;
}

/** An option in Go, such as `WithTimeout`, is a setter that is called later. */
function givesSetter({ statements: [only, more] }: Fn): boolean {
  const value = only && !more ? valueIn(only) : undefined;
  return value?.type === 'func_literal' && statementsOf(field(value, 'body')).every(stores);
}

/** A getter, or one call that hands on what it was given. `text.trim()` and `sum(prices)` do work of their own. */
function passesOn(fn: Fn): boolean {
  const [only, more] = fn.statements;
  const value = only && !more ? valueIn(only) : undefined;
  if (!value) return false;
  if (READS_OWN_KEY.test(value.text)) return true;
  const given = argumentsOf(fn);
  const isGiven = (text: string) => given.includes(/\w+/.exec(text)?.[0] ?? '');
  const call = callOf(value);
  const literal = literalOf(value);
  if (constantsOf(value)) return literal === 'null' || given.length === 0;
  const read = value.type === 'reference_expression' ? (field(value, 'value') ?? value) : value;
  if (!call) return isPath(read) && !isGiven(read.text);
  if (COMPUTES.test(call.callee)) return false;
  const isHandedOn = (arg: Node) => isPath(arg) || /^(?:\.\.\.|\*\*?|&)\w+$|^\w+\.\.\.$|^\w+=\w+$/.test(arg.text);
  return (
    !/[()[\]"'`/]/.test(call.callee) && !isGiven(call.callee) && !field(value, 'block') && call.args.every(isHandedOn)
  );
}
