/** Code as a flat list of tokens, without what a formatter changes: blanks, commas, semicolons and the kind of quotes. */
import { stringOf } from '../../syntax/shapes.ts';
import type { Node } from '../../syntax/tree.ts';

const EMPTY = /^(?:\[\]|\{\})$/;
const joined = (nodes: readonly Node[]): string => nodes.map(({ type }) => type).join('');

export const isString = (token: string): boolean => token.length > 1 && token[0] === '"';
export const isWord = (token: string): boolean => /^[\p{L}_$]/u.test(token);

export function tokensIn(nodes: readonly Node[], isLeftOut?: (node: Node) => boolean): string[] {
  const tokens: string[] = [];
  const visit = (node: Node): void => {
    if (isLeftOut?.(node)) return;
    const text = node.type === 'regex' ? node.text : stringOf(node);
    if (text !== undefined) tokens.push(`"${text.replace(/\\(['"`])/g, '$1')}"`);
    // An empty list or object is a value of its own.
    else if (node.parts.length === 2 && EMPTY.test(joined(node.parts))) tokens.push(joined(node.parts));
    else if (node.parts.length > 0) node.parts.forEach(visit);
    // Code that the grammar could not read may still use a helper.
    else if (node.type === 'unparsed')
      for (const [token] of node.text.matchAll(/[\p{L}\d_$]+|[^\s,;]/gu)) tokens.push(token);
    else if (/[^\s,;]/.test(node.text)) tokens.push(node.text.trim());
  };
  nodes.forEach(visit);
  return tokens;
}
