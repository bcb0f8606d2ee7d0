/** What a test sets aside for its assertions: a value that it expects, or a table of cases. */
import { keepsInOrder, without } from '../../results/lists.ts';
import { literalsIn } from '../../syntax/shapes.ts';
import { descendants, field, type Node } from '../../syntax/tree.ts';

const NAMES_EXPECTED = /^(?:want|expect)/i;
const NAMES_TABLE = /^(?:(?:test_?)?cases|tests|table)$/i;
const LIST = /^(?:literal_value|array|array_expression|list|tuple)$/;

const nameOf = (node: Node): string => field(node, 'name', 'left')?.text ?? '';
const hasValue = (node: Node): boolean => field(node, 'value', 'right') !== undefined;
const isTable = (node: Node): boolean =>
  hasValue(node) && (node.type === 'range_clause' || NAMES_TABLE.test(nameOf(node)));
const listsIn = (root: Node): Node[] => descendants(root).filter(({ type }) => LIST.test(type));

export const holdsExpected = (node: Node): boolean =>
  isTable(node) || (hasValue(node) && NAMES_EXPECTED.test(nameOf(node)));

/** Undefined unless the table is written out, with nothing more done to it. */
function rowsOf(node: Node): readonly Node[] | undefined {
  const [list] = isTable(node) ? listsIn(node) : [];
  const withType = list?.parent?.type === 'composite_literal' ? list.parent : list;
  return withType?.text === field(node, 'value', 'right')?.text ? list?.children : undefined;
}

/** Whether a table has each of its old rows, in their order, among any new ones. */
export function keepsRows(was: Node, is: Node, isSame: (old: Node, now: Node) => boolean): boolean {
  const [olds, news] = [rowsOf(was), rowsOf(is)];
  return olds !== undefined && news !== undefined && keepsInOrder(olds, news, isSame);
}

/** The first row of a table whose values the test `now` has in no row. */
export function lostRowOf(table: Node, now: Node): Node | undefined {
  const olds = rowsOf(table);
  if (!olds) return undefined;
  const valuesOf = (row: Node): string => literalsIn(row).join();
  const rows = listsIn(now).flatMap(({ children }) => children);
  return without(olds, rows, valuesOf).find(valuesOf);
}
