import { type Fn, ownNodes, returnedBy } from '../syntax/functions.ts';
import { isBlock } from '../syntax/shapes.ts';
import { field } from '../syntax/tree.ts';
import { CONSTANTS, insert, kindOf, NUMBER, returning, type Spelling } from './spelling.ts';

const isGenerator = (fn: Fn) => ownNodes(fn).some(({ type }) => type === 'yield');

export const python: Spelling = {
  values(fn) {
    if (isGenerator(fn)) return { nothing: '', constant: NUMBER };
    const returned = returnedBy(fn).filter(({ type }) => type !== 'none');
    if (returned.length === 0) return { nothing: 'None' };
    const kind = kindOf(field(fn.node, 'return_type')?.text ?? '', returned);
    return { nothing: 'None', constant: kind === 'boolean' ? 'True' : CONSTANTS[kind] };
  },
  returnEarly(fn, value) {
    const { start } = fn.statements[0] ?? fn.body;
    if (!isBlock(fn.body)) return [insert(start, `${value} if True else `)];
    const statement = value && isGenerator(fn) ? `yield ${value}; return` : returning(value);
    const { text } = fn.source;
    const lineStart = text.lastIndexOf('\n', start - 1) + 1;
    const indent = text.slice(lineStart, start);
    const newline = text[lineStart - 2] === '\r' ? '\r\n' : '\n';
    return [insert(start, indent.trim() ? `${statement}; ` : statement + newline + indent)];
  },
};
