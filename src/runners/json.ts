import { type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { CannotCheck } from '../text/errors.ts';

export function doesNotParse(path: string, line: number, reason: string): CannotCheck {
  return new CannotCheck(`${path}:${line} does not parse (${reason}). Repair it, and try again.`);
}

export const lineAt = (text: string, offset = 0): number => text.slice(0, offset).split('\n').length;

/** Only a `lenient` file may have comments and trailing commas. */
export function jsonTreeOf(path: string, text: string, { lenient = false } = {}): Node {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { disallowComments: !lenient, allowTrailingComma: lenient });
  if (tree && errors.length === 0) return tree;
  const [first] = errors;
  const reason = first ? printParseErrorCode(first.error).replace(/\B(?=[A-Z])/g, ' ') : 'empty';
  throw doesNotParse(path, lineAt(text, first?.offset ?? text.length), `it is not JSON: ${reason.toLowerCase()}`);
}
