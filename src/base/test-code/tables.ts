/** What a test sets aside for its assertions: a value that it expects, or a table of cases. */
import { without } from '../../results/lists.ts';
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
  if (!olds || !news) return false;
  let next = 0;
  for (const row of news) {
    const waiting = olds[next];
    if (waiting && isSame(waiting, row)) next++;
  }
  return next === olds.length;
}

/** The first row of a table whose values the test `now` has in no row. */
export function lostRowOf(table: Node, now: Node): Node | undefined {
  const valuesOf = (row: Node): string => literalsIn(row).join();
  const rows = listsIn(now).flatMap(({ children }) => children);
  return without(rowsOf(table) ?? [], rows, valuesOf).find(valuesOf);
}
