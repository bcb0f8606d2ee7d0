import { type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { CannotCheck } from '../text/errors.ts';

/** `before` is the file's text up to the fault. */
export function doesNotParse(path: string, before: string, reason: string): CannotCheck {
  const line = before.split('\n').length;
  return new CannotCheck(`${path}:${line} does not parse (${reason}). Repair it, and run init again.`);
}

/** Only a `lenient` file may have comments and trailing commas. */
export function jsonTreeOf(path: string, text: string, { lenient = false } = {}): Node {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { disallowComments: !lenient, allowTrailingComma: lenient });
  if (tree && errors.length === 0) return tree;
  const [first] = errors;
  const reason = first ? printParseErrorCode(first.error).replace(/\B(?=[A-Z])/g, ' ') : 'empty';
  throw doesNotParse(path, text.slice(0, first?.offset), `it is not JSON: ${reason.toLowerCase()}`);
}
