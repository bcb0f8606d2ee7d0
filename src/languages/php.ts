import { ownNodes, returnedBy } from '../syntax/functions.ts';
import { isBlock } from '../syntax/shapes.ts';
import { field } from '../syntax/tree.ts';
import {
  atTop,
  CONSTANTS,
  insert,
  kindOf,
  lookUp,
  NUMBER,
  returning,
  type Spelling,
  TEXT,
  type TypeTable,
} from './spelling.ts';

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

export const php: Spelling = {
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
  returnEarly(fn, value) {
    if (isBlock(fn.body)) return atTop(fn, `if (true) { ${returning(value)}; }`);
    return [insert(fn.body.start, `true ? ${value} : (`), insert(fn.body.end, ')')];
  },
};
