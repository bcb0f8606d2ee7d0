/** The blocks and conditions of a function, whichever grammar they come from. */

import { binaryOf, callOf, statementsOf } from '../syntax/shapes.ts';
import { field, type Node } from '../syntax/tree.ts';

/** Statements that may or may not run when the code around them does. */
export interface Block {
  node: Node;
  /** A list in brackets or under a colon, the statements after a `case` label, or one statement or expression by itself. */
  form: 'list' | 'case' | 'lone';
  statements: Node[];
}

const LIST = /^(?:block|statement_block|constructor_body)$/;
const CASE = /^(?:switch_(?:case|default|block_statement_group)|(?:expression|default|type|communication)_case)$/;
const IF = /^(?:if_(?:statement|expression)|elif_clause)$/;
const BRANCH =
  /^(?:else_clause|case_clause|match_arm|switch_rule|catch_clause|except(?:_group)?_clause|let_declaration)$/;
const LOOP = /^(?:for|for_in|enhanced_for|while)_(?:statement|expression)$/;
const CALLBACK = /^(?:arrow_function|function_expression|func_literal|closure_expression|lambda_expression)$/;
const LOGICAL = /^(?:&&|\|\||and|or)$/;

export const isIf = (node: Node | undefined): boolean => IF.test(node?.type ?? '');

/** Braces that always run with the code around them, as a `try` has, make a list but no block. */
export function isList(node: Node): boolean {
  return LIST.test(node.type) && node.children[0]?.type !== 'case_clause' && node.parent?.type !== 'class_definition';
}

export function blockOf(node: Node): Block | undefined {
  const { type, parts, children, parent } = node;
  if (CASE.test(type)) {
    const label = parts.findLast((part) => part.type === ':')?.end ?? 0;
    const after = children.filter(({ start }) => start >= label);
    return {
      node,
      form: 'case',
      statements: after.flatMap((each) => (each.type === 'statement_list' ? each.children : each)),
    };
  }
  if (!parent || !isArm(node, parent)) return undefined;
  if (isList(node)) return { node, form: 'list', statements: statementsOf(node) };
  return CALLBACK.test(parent.type) ? undefined : { node, form: 'lone', statements: [node] };
}

function isArm(node: Node, parent: Node): boolean {
  // An `else if` has arms of its own.
  if (isIf(node) && (node.field === 'alternative' || parent.type === 'else_clause')) return false;
  if (isIf(parent)) return /^(?:consequence|alternative)$/.test(node.field ?? '') && node.type !== 'else_clause';
  if (LOOP.test(parent.type) || CALLBACK.test(parent.type)) return node.field === 'body';
  if (parent.type === 'let_declaration') return node.field === 'alternative';
  return BRANCH.test(parent.type) && node === parent.children.at(-1);
}

/** Whether something chooses this block over others. A loop's or a callback's body is not chosen. */
export function isBranch({ node, form }: Block): boolean {
  return form === 'case' || isIf(node.parent) || BRANCH.test(node.parent?.type ?? '');
}

/** The condition of an `if` whose first arm this is. */
export function guardOf({ node }: Block): Node | undefined {
  return isIf(node.parent) && node.field === 'consequence' ? bare(field(node.parent, 'condition')) : undefined;
}

/** The condition of `a ? b : c`, or of the JSX in `a && <b />`. */
export function choiceIn(node: Node): Node | undefined {
  if (node.type === 'ternary_expression') return bare(field(node, 'condition'));
  if (node.type === 'conditional_expression') return bare(node.children[1]);
  const { left, operator, right } = logicalOf(node) ?? {};
  return operator === '&&' && right?.type.startsWith('jsx_') ? left : undefined;
}

export function logicalOf(node: Node): ReturnType<typeof binaryOf> {
  const binary = node.type.startsWith('b') ? binaryOf(node) : undefined;
  return binary && LOGICAL.test(binary.operator)
    ? { ...binary, left: bare(node.children[0]) ?? binary.left, right: bare(node.children[1]) ?? binary.right }
    : undefined;
}

export interface Clause {
  node: Node;
  /** The value that leaves the decision to the other clauses: true beside `&&`, false beside `||`. */
  neutral: boolean;
}

/** The parts of a condition between its `&&` and `||`. */
export function clausesOf(node: Node, neutral = true): Clause[] {
  const negated = operandOfNot(node);
  if (negated && logicalOf(negated)) return clausesOf(negated);
  const logical = logicalOf(node);
  if (!logical) return [{ node, neutral }];
  return [logical.left, logical.right].flatMap((side) => clausesOf(side, /&&|and/.test(logical.operator)));
}

export function operandOfNot(node: Node): Node | undefined {
  return /^(?:!|not)$/.test(node.parts[0]?.type ?? '') ? bare(node.children[0]) : undefined;
}

const COMPARISON = /^(?:[=!]==?|[<>]=?|instanceof|(?:not )?in|is(?: not)?)$/;
const PREDICATE =
  /^_?(?:is|has|can|should|was)[A-Z_]|^(?:includes|has|some|every|test|any|all|isinstance|equals|matches|contains|(?:starts|ends)_?with)$/i;

/** As opposed to `name || 'nobody'`, which only picks a value. */
export function looksBoolean(node: Node): boolean {
  const name = callOf(node)?.name ?? node.text.slice(-100).split('.').at(-1) ?? '';
  return operandOfNot(node) !== undefined || COMPARISON.test(binaryOf(node)?.operator ?? '') || PREDICATE.test(name);
}

/** Without the brackets around it. */
function bare(node: Node | undefined): Node | undefined {
  return node?.type === 'parenthesized_expression' && node.children.length === 1 ? bare(node.children[0]) : node;
}
