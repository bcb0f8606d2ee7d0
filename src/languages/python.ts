import { isBlock } from '../syntax/shapes.ts';
import { field } from '../syntax/tree.ts';
import { type Fn, hasMark, ownNodes, returnedBy } from './functions.ts';
import type { Language } from './language.ts';
import { CONSTANTS, insert, kindOf, NUMBER, returning } from './spelling.ts';

const isGenerator = (fn: Fn) => ownNodes(fn).some(({ type }) => type === 'yield');
const isFixture = ({ marks }: Fn) => hasMark(marks, /^@(?:\w+\.)*fixture\b/);

export const python: Language = {
  name: 'python',
  endings: ['py'],
  grammars: ['python'],
  functions: ['function_definition', 'lambda'],
  tests: { isTest: (fn) => /^test/i.test(fn.name) && !isFixture(fn), isTestCode: isFixture },
  isCompiled: false,
  hasErasedTypes: true,
  hasDocstrings: true,
  unloadable: 'raise ImportError\n',
  values(fn) {
    if (isGenerator(fn)) return { nothing: '', constant: NUMBER };
    const returned = returnedBy(fn).filter(({ type }) => type !== 'none');
    if (returned.length === 0) return { nothing: 'None' };
    const kind = kindOf(field(fn.node, 'return_type')?.text ?? '', returned);
    return { nothing: 'None', constant: kind === 'boolean' ? 'True' : CONSTANTS[kind] };
  },
  returnEarly(fn, value, condition) {
    const {
      body,
      source: { text },
    } = fn;
    const { start } = fn.statements[0] ?? body;
    if (!isBlock(body)) return [insert(start, `${value} if ${condition ?? 'True'} else `)];
    const exit = value && isGenerator(fn) ? `yield ${value}; return` : returning(value);
    const statement = condition ? `if ${condition}: ${exit}` : exit;
    const newline = text.includes('\r\n') ? '\r\n' : '\n';
    const before = (at: number) => text.slice(text.lastIndexOf('\n', at - 1) + 1, at);
    if (!before(start).trim()) return [insert(start, statement + newline + before(start))];
    if (!condition) return [insert(start, `${statement}; `)];
    // An `if` needs a line of its own, so it goes before the whole body, which may have to leave the line of its `def`.
    const first = (body.children[0] ?? body).start;
    if (!before(first).trim()) return [insert(first, statement + newline + before(first))];
    const nextLine = `${newline}${before(fn.node.start).replace('\uFEFF', '')} `;
    return [insert(first, nextLine + statement + nextLine)];
  },
};
