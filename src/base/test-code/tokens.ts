/** Code as a flat list of tokens, without what a formatter changes: blanks, commas, semicolons and the kind of quotes. */
import { stringOf } from '../../syntax/shapes.ts';
import type { Node } from '../../syntax/tree.ts';

export const isString = (token: string): boolean => token.length > 1 && token[0] === '"';
export const isWord = (token: string): boolean => /^[\p{L}_$]/u.test(token);

export function tokensIn(nodes: readonly Node[], isLeftOut?: (node: Node) => boolean): string[] {
  const tokens: string[] = [];
  const visit = (node: Node): void => {
    if (isLeftOut?.(node)) return;
    const text = node.type === 'regex' ? node.text : stringOf(node);
    if (text !== undefined) tokens.push(`"${text.replace(/\\(['"`])/g, '$1')}"`);
    // An empty list or object is a value of its own.
    else if (node.parts.length > 0 && node.text !== '[]' && node.text !== '{}') node.parts.forEach(visit);
    else if (/[^\s,;]/.test(node.text)) tokens.push(node.text.trim());
  };
  nodes.forEach(visit);
  return tokens;
}
