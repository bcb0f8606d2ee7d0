/** A function as a tree of its blocks. */

import {
  type Block,
  blockOf,
  choiceIn,
  clausesOf,
  guardOf,
  isIf,
  isList,
  logicalOf,
  looksBoolean,
} from '../languages/blocks.ts';
import { isFunction } from '../languages/functions.ts';
import { statementsOf } from '../syntax/shapes.ts';
import { ancestors, descendants, field, type Node } from '../syntax/tree.ts';
import type { ComparedFunction } from './old-code.ts';

export interface Condition {
  node: Node;
  /** It guards the block, chooses between two expressions, or is a value that is returned or stored. */
  role: 'guard' | 'choice' | 'value';
}

export interface Outline {
  block: Block;
  /** What leads to the block, such as the condition or the `case` label. A function's body has none. */
  heading: Node[] | undefined;
  /** Its own, with those inside a `try` or a `with`. */
  statements: Node[];
  conditions: Condition[];
  inner: Outline[];
}

export function outlineOf(compared: ComparedFunction): Outline {
  const { body, statements } = compared.fn;
  return outline({ node: body, form: isList(body) ? 'list' : 'lone', statements }, undefined, compared);
}

function outline(block: Block, heading: Node[] | undefined, compared: ComparedFunction): Outline {
  const isNamedFunction = (node: Node): boolean =>
    isFunction(compared.fn.source, node) && compared.rewrite(node) === '';
  const innerBlockOf = (node: Node): Block | undefined => (node === block.node ? undefined : blockOf(node));
  const nodes = block.statements
    .filter((statement) => !isNamedFunction(statement))
    .flatMap((statement) => descendants(statement, (node) => !isNamedFunction(node) && !blockOf(node)));
  const own = nodes.filter((node) => !innerBlockOf(node));
  const guard = guardOf(block);
  return {
    block,
    heading,
    statements: [...block.statements, ...own.filter(isList).flatMap(statementsOf)].filter((each) => !isList(each)),
    conditions: [...(guard ? [{ node: guard, role: 'guard' as const }] : []), ...conditionsAmong(own)],
    inner: nodes.flatMap((node) => innerBlockOf(node) ?? []).map((inner) => outline(inner, headingOf(inner), compared)),
  };
}

function headingOf({ node, form, statements: [first] }: Block): Node[] {
  if (form === 'case') return node.parts.filter(({ end }) => end <= (first?.start ?? node.end));
  const holder = node.parent?.type === 'else_clause' ? node.parent.parent : node.parent;
  const before = node.parent?.parts.filter(({ end }) => end <= node.start) ?? [];
  // An `else` is known by the condition of its `if`.
  return isIf(holder) ? [field(holder, 'condition') ?? [], before.at(-1) ?? []].flat() : before;
}

/** A condition inside another is a part of that one. Those of an `if` belong to its block, and a loop's could make it endless. */
function conditionsAmong(nodes: readonly Node[]): Condition[] {
  const found: Condition[] = [];
  for (const node of nodes) {
    const choice = choiceIn(node);
    const isValue = !choice && logicalOf(node) && clausesOf(node).every((clause) => looksBoolean(clause.node));
    if (!choice && !isValue) continue;
    const around = [node, ...ancestors(node)];
    const inCondition = around
      .slice(
        0,
        around.findIndex((each) => isList(each) || blockOf(each)),
      )
      .some((each) => each.field === 'condition' || each.parent?.type === 'for_statement');
    if (!inCondition && !around.includes(found.at(-1)?.node ?? node.children[0] ?? node))
      found.push(choice ? { node: choice, role: 'choice' } : { node, role: 'value' });
  }
  return found;
}
