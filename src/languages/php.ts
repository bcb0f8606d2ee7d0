import { isBlock } from '../syntax/shapes.ts';
import { field } from '../syntax/tree.ts';
import { hasMark, ownNodes, returnedBy } from './functions.ts';
import type { Language } from './language.ts';
import { atTop, CONSTANTS, insert, kindOf, lookUp, NUMBER, returning, TEXT, type TypeTable } from './spelling.ts';

/** PHP checks a return type as it runs. Any value but these would fail every caller, whatever the tests assert. */
const TYPES: TypeTable = [
  [/^void$/, ''],
  [/^\??(?:int|float)\b/, '0', NUMBER],
  [/^\??string\b/, '""', TEXT],
  [/^\??bool\b/, 'false', 'true'],
  [/^\??(?:array|iterable)\b/, '[]', CONSTANTS.list],
  [/^mixed$/, 'null', NUMBER],
  [/^\?|\bnull\b/, 'null'],
];

export const php: Language = {
  name: 'php',
  endings: ['php'],
  grammars: ['php'],
  functions: ['function_definition', 'method_declaration', 'anonymous_function', 'arrow_function'],
  tests: { call: /^(?:it|test)$/, isTest: ({ name, marks }) => /^test/i.test(name) || hasMark(marks, /[[\\]Test\]/) },
  isCompiled: false,
  values(fn) {
    if (ownNodes(fn).some(({ type }) => type === 'yield_expression'))
      return isBlock(fn.body) ? { nothing: '' } : undefined;
    const declared = field(fn.node, 'return_type');
    if (declared) return lookUp(TYPES, declared.text);
    const returned = returnedBy(fn);
    if (returned.length === 0) return { nothing: '' };
    const kind = kindOf('', returned);
    return { nothing: 'null', constant: CONSTANTS[kind === 'map' ? 'list' : kind] };
  },
  returnEarly(fn, value, condition = 'true') {
    if (isBlock(fn.body)) return atTop(fn, `if (${condition}) { ${returning(value)}; }`);
    return [insert(fn.body.start, `${condition} ? ${value} : (`), insert(fn.body.end, ')')];
  },
};
