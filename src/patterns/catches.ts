import { isCatchClause, statementsOf } from '../syntax/shapes.ts';
import { field, type Node } from '../syntax/tree.ts';

export interface Catch {
  /** The names of the errors that it takes. None means all. */
  takes: string;
  statements: Node[];
}

/** A `catch`, `except` or `rescue` clause. */
export function catchOf(node: Node): Catch | undefined {
  if (!isCatchClause(node)) return undefined;
  const body = field(node, 'body') ?? node.children.find(({ type }) => type === 'block');
  const heading = node.children.filter(
    (child) => child !== body && !/^(?:parameter|name|variable)$/.test(child.field ?? ''),
  );
  const takes = heading.filter(({ type }) => type !== 'type_annotation').map(({ text }) => text);
  return { takes: takes.join(' '), statements: statementsOf(body) };
}

export function takesEverything({ takes }: Catch): boolean {
  return takes === '' || /\b(?:(?:Base)?Exception|Throwable|StandardError)\b|\.\.\./.test(takes);
}
