import { returnedBy } from '../syntax/functions.ts';
import { isBlock } from '../syntax/shapes.ts';
import { CONSTANTS, insert, kindOf, type Spelling } from './spelling.ts';

export const ruby: Spelling = {
  values(fn) {
    if (fn.name === 'initialize' || /\w=$/.test(fn.name)) return { nothing: 'nil' };
    return { nothing: 'nil', constant: CONSTANTS[kindOf(fn.name.endsWith('?') ? 'bool' : '', returnedBy(fn))] };
  },
  returnEarly({ body }, value) {
    if (isBlock(body)) return [insert(body.start, `return(${value}) if true; `)];
    return [insert(body.start, `true ? ${value} : (`), insert(body.end, ')')];
  },
};
