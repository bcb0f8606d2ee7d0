import { createHash } from 'node:crypto';
import { ancestors, type Node } from '../syntax/tree.ts';
import { type Block, isIf } from './blocks.ts';
import type { Fn } from './functions.ts';
import type { Source } from './source.ts';
import type { Edit } from './spelling.ts';

/** Every file of ours holds a name that starts so, which is how one is recognised if it is ever committed. */
export const CHANNEL_PREFIX = 'receipt-check-trace-';

/** Finding the running test on the stack is too slow for a hot loop. After this many calls, a site is put down to any test. */
export const MOST_LOOKUPS = 1000;

/**
 * How a language is traced. A site is a numbered place in the code. A call of it logs the site with the running test, and
 * gives true if it is the break that is switched on. With none on, the code must behave as it did. trace/channel.ts
 * describes the files that a call reads and writes.
 */
export interface Probes {
  call(site: number): string;
  /** Makes `call` the first thing that a block does. Gives nothing where it cannot. */
  enter(block: Block, call: string, fn: Fn): Edit[] | undefined;
  /**
   * Lets a condition be forced. Each of the two sites is called only when it would change the value. Gives nothing if the
   * result may not compile.
   */
  force(condition: Node, sites: { toFalse: number; toTrue: number }, fn: Fn): Edit[] | undefined;
  /** Skips a statement when `call` gives true. Gives nothing unless it is an assignment or a call that the code compiles without. */
  drop(statement: Node, call: string, fn: Fn): Edit[] | undefined;
  /** Puts `was`, which has the same type, in an expression's place when `call` gives true. Gives nothing where it cannot. */
  revert(expression: Node, was: string, call: string, fn: Fn): Edit[] | undefined;
  /** Gives a file what its calls need: edits of its own, and files beside it. Several files may give the same one. */
  install(source: Source, setting: Installation): { edits: Edit[]; files?: { path: string; text: string }[] };
  /** Tests may run an installed or a built copy. So each file also calls a site when it is loaded. */
  reportsLoading?: boolean;
  /** Whether this machine may be building the program without that function. */
  mayNotBeBuilt?(fn: Fn): boolean;
}

export interface Installation {
  /** The channel's folder, with `/` on every platform. */
  channel: string;
  /** The site to call when the file is loaded. */
  loadSite: number;
  /** Whether the commit has a file at this path. */
  exists(path: string): boolean;
}

/** Puts text around a node. Edits are made from the outside in, so those that end at one place are closed in reverse. */
export function around({ start, end }: Pick<Node, 'start' | 'end'>, before: string, after: string): Edit[] {
  return [
    { start, end: start, text: before },
    { start: end, end, text: after, isClosing: true },
  ];
}

/** `enter`, where blocks have braces and statements end in `;`. */
export function enterBraces({ node, form, statements: [first] }: Block, statement: string): Edit[] {
  if (form === 'lone') return around(node, `{ ${statement} `, ' }');
  // A comment may end an empty `case`.
  const start = first?.start ?? node.parts.findLast(({ type }) => type === '{' || type === ':')?.end ?? node.end;
  return [{ start, end: start, text: ` ${statement} ` }];
}

/** `revert` for the condition of an `if`, where there is no `a ? b : c` that fits any type. */
export function revertCondition(expression: Node, was: string, call: string): Edit[] | undefined {
  return isIf(ancestors(expression).find(({ type }) => type !== 'parenthesized_expression'))
    ? around(expression, ` ${call} == true && (${was}) || ${call} == false && (`, ') ')
    : undefined;
}

/** The same for an expression in a statement that declares nothing. */
export function revertStatement(expression: Node, was: string, call: string): Edit[] | undefined {
  const statement = statementAround(expression);
  if (!statement || !/^(?:return|assignment|expression)_statement$/.test(statement.type)) return undefined;
  const { text, start } = statement;
  const old = text.slice(0, expression.start - start) + was + text.slice(expression.end - start);
  return around(statement, `if (${call}) { ${old} } else { `, ' }');
}

export const statementAround = (node: Node): Node | undefined =>
  ancestors(node).find(({ parent }) => /^(?:block|statement_list|\w+_case)$/.test(parent?.type ?? ''));

/** Each file holds its own runtime, so it is built exactly when the file is. Files may share a scope, so the names differ. */
export const runtimeName = ({ path }: Source): string =>
  `_rc_${createHash('sha256').update(path).digest('hex').slice(0, 8)}`;

/** Points a call of `_rc_` at the runtime of the file that it stands in. */
export const inFile = (call: string, { source }: Fn): string => call.replace('_rc_', runtimeName(source));
