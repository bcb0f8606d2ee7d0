/** The parts from which each language spells its breaks. */

import { binaryOf, callOf, literalOf } from '../syntax/shapes.ts';
import type { Node } from '../syntax/tree.ts';
import type { Fn } from './functions.ts';

/** Replaces a stretch of a file's text. Most replace nothing, and only insert. */
export interface Edit {
  start: number;
  end: number;
  text: string;
  /** It ends what an earlier edit began. */
  isClosing?: boolean;
}

/** What the two breaks return. An empty text is a bare `return`. */
export interface Values {
  nothing: string;
  constant?: string | undefined;
}

/** It fits a byte, and is not a number that a test would happen to expect. */
export const NUMBER = '113';
export const TEXT = '"receipt-check"';

/** Rows of a pattern for a type, its zero value, and another value. */
export type TypeTable = readonly (readonly [type: RegExp, nothing: string, constant?: string])[];

export function lookUp(table: TypeTable, type: string): Values | undefined {
  const row = table.find(([pattern]) => pattern.test(type));
  return row && { nothing: row[1], constant: row[2] };
}

export const insert = (at: number, text: string): Edit => ({ start: at, end: at, text });

export const returning = (value: string) => (value ? `return ${value}` : 'return');

/** A constructor's call of another, which Java also spells `outer.super()`. */
export function chainedCallIn({ statements }: Fn): Node | undefined {
  return statements.find(
    ({ type, text }) => type === 'explicit_constructor_invocation' || /^(?:super|this)\s*\(/.test(text),
  );
}

/** Puts a statement first in a body, or after the call of another constructor, which has to come first. */
export function atTop(fn: Fn, statement: string): Edit[] {
  const [{ statements, body }, chained] = [fn, chainedCallIn(fn)];
  if (chained) return [insert(chained.end, `${chained.text.endsWith(';') ? '' : ';'} ${statement}`)];
  return [insert(statements[0]?.start ?? body.end - 1, `${statement} `)];
}

export type Kind = 'boolean' | 'text' | 'list' | 'map' | 'number';

const KIND_BY_TYPE: [RegExp, Kind][] = [
  [/^(?:bool|boolean)\b|^\w+ is /, 'boolean'],
  [/^(?:readonly |Readonly)?(?:list|array|sequence|iterable|tuple)\b|\[\]$/i, 'list'],
  [/^(?:str|string)\b/, 'text'],
  [/^(?:dict|mapping|record|object)\b|^\{/i, 'map'],
  [/^(?:int|float|number)\b/, 'number'],
];
const KIND_BY_NODE: [RegExp, Kind][] = [
  [/^(?:true|false|boolean|not_operator|comparison_operator)$/, 'boolean'],
  [/string/, 'text'],
  [/^(?:array|list|tuple)/, 'list'],
  [/^(?:object|dictionary|hash)(?:_comprehension)?$/, 'map'],
];
const KIND_BY_CALL: [RegExp, Kind][] = [
  [/^(?:test|includes|some|every|has|startsWith|endsWith|isinstance|any|all|bool|Boolean)$/i, 'boolean'],
  [/^(?:join|trim|strip|replace(?:All)?|sub|to(?:Lower|Upper)Case|lower|upper|toFixed|format|str|String)$/, 'text'],
  [/^(?:map|filter|flatMap|split|sort|sorted|list)$/, 'list'],
];

/** What a function seems to return. A constant of that kind also gets past a test that only checks the type. */
export function kindOf(declared: string, returned: readonly Node[]): Kind {
  const match = (table: [RegExp, Kind][], text = '') => table.find(([pattern]) => pattern.test(text))?.[1];
  const seen = (node: Node): Kind | undefined => {
    const binary = binaryOf(node);
    if (binary && /^(?:[=!]==?|[<>]=?|instanceof)$/.test(binary.operator)) return 'boolean';
    if (binary) return literalOf(binary.right)?.startsWith('"') ? 'text' : seen(binary.left);
    const call = callOf(node);
    return match(KIND_BY_NODE, node.type) ?? match(KIND_BY_CALL, call?.callee.startsWith('Promise.') ? '' : call?.name);
  };
  return match(KIND_BY_TYPE, declared) ?? returned.map(seen).find(Boolean) ?? 'number';
}

/** No constant is empty, because a test may expect an empty value, and Python's `assert result` would reject one. */
export const CONSTANTS: Record<Kind, string> = {
  boolean: 'true',
  text: TEXT,
  list: `[${TEXT}]`,
  map: `{ ${TEXT}: ${NUMBER} }`,
  number: NUMBER,
};
