/** Finds the tests of a parsed file, as its language says that they are written. */
import { binaryOf, type Call, callOf, stringOf } from '../syntax/shapes.ts';
import { ancestors, descendants, field, type Node } from '../syntax/tree.ts';
import { memoized } from '../text/memoized.ts';
import { type Fn, functionsIn, isFunction, isOwner } from './functions.ts';
import type { Source } from './source.ts';

export interface WrittenTest {
  declaredBy: 'call' | 'function';
  /** Without quotes. A computed part stands as it is written in a string, or else as `${code}`. */
  title: string;
  titleNode: Node | undefined;
  /** The titles of the groups, classes, modules and tests around it, from the outermost. */
  groups: string[];
  /** The test that it is a subtest of. */
  parent: WrittenTest | undefined;
  /** The whole call or function. Decorators and attributes may stand before it. */
  node: Node;
  body: Node;
  /** What stands before the body: decorators, or the callee with its table of examples, the title and options. */
  heading: Node[];
}

type Declared = Omit<WrittenTest, 'parent'>;

const GROUP = /(?:^|\.)[fx]?(?:describe|context|suite|feature)\b/i;

/** In the order of the text. */
export const testsIn = memoized(findTests, new WeakMap());

function findTests(source: Source): readonly WrittenTest[] {
  const { isTest } = source.language.tests;
  const functions = new Map((isTest ? functionsIn(source).filter(isTest) : []).map((fn) => [fn.node, fn]));
  const found = new Map<Node, WrittenTest>();
  for (const node of descendants(source.root)) {
    const fn = functions.get(node);
    const test = fn ? declaredByFunction(fn) : declaredByCall(source, callOf(node));
    if (!test) continue;
    const parent = ancestors(node).flatMap((each) => found.get(each) ?? [])[0];
    const around = [...(parent ? [...parent.groups, parent.title] : []), ...groupsAround(node, parent?.node)];
    found.set(node, {
      ...test,
      parent,
      groups: around.length > 0 && !source.language.tests.titlesOf ? around : test.groups,
    });
  }
  return [...found.values()];
}

/** What a runner is asked for, to run this test. A subtest can only be run by the test around it. */
export function selectionName({ parent, groups, title }: WrittenTest): string {
  return parent ? selectionName(parent) : [...groups, title].join('::');
}

/** A test, or a helper of tests, that may stand in a source file. */
export function isTestCode(fn: Fn): boolean {
  return fn.source.language.tests.isTestCode?.(fn) ?? false;
}

function declaredByFunction(fn: Fn): Declared {
  const { node, body, name, owner, marks, source } = fn;
  const titles = source.language.tests.titlesOf?.(fn) ?? (owner ? [owner, name] : [name]);
  const [title, groups, titleNode] = [titles.at(-1) ?? name, titles.slice(0, -1), field(node, 'name', 'declarator')];
  return { declaredBy: 'function', title, titleNode, groups, node, body, heading: marks };
}

function declaredByCall(source: Source, call: Call | undefined): Declared | undefined {
  if (!call || !source.language.tests.call?.test(call.callee)) return undefined;
  const { node, args } = call;
  const callback = args.find((arg) => isFunction(source, arg)) ?? field(node, 'block');
  const body = field(callback, 'body');
  if (!body) return undefined;
  const titleNode = args[0] === callback ? undefined : args[0];
  const heading = [field(node, 'function', 'method') ?? [], args.filter((arg) => arg.end <= body.start)].flat();
  const title = titleNode ? titleIn(titleNode) : '';
  return { declaredBy: 'call', title, titleNode, groups: [], node, body, heading };
}

function titleIn(node: Node): string {
  const sum = binaryOf(node);
  return sum?.operator === '+' ? titleIn(sum.left) + titleIn(sum.right) : (stringOf(node) ?? `\${${node.text}}`);
}

/** Any call with a title counts, since projects wrap `describe` in functions of their own. */
function groupsAround(node: Node, limit: Node | undefined): string[] {
  const around = ancestors(node);
  return (limit ? around.slice(0, around.indexOf(limit)) : around).toReversed().flatMap((each) => {
    if (isOwner(each) || each.type === 'mod_item') return field(each, 'name')?.text ?? [];
    const { callee = '', args: [first] = [] } = callOf(each) ?? {};
    if (!first || first.end > node.start) return [];
    return stringOf(first) ?? (GROUP.test(callee) ? first.text : []);
  });
}
