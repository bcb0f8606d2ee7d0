import { isBlock } from '../syntax/shapes.ts';
import { returnedBy } from './functions.ts';
import type { Language } from './language.ts';
import { CONSTANTS, insert, kindOf } from './spelling.ts';

export const ruby: Language = {
  name: 'ruby',
  endings: ['rb'],
  grammars: ['ruby'],
  functions: ['method', 'singleton_method'],
  tests: { call: /^(?:it|test|specify|scenario|should)$/, isTest: ({ name }) => name.startsWith('test') },
  isCompiled: false,
  hasImplicitReturns: true,
  unloadable: 'raise LoadError\n',
  values(fn) {
    if (fn.name === 'initialize' || /\w=$/.test(fn.name)) return { nothing: 'nil' };
    return { nothing: 'nil', constant: CONSTANTS[kindOf(fn.name.endsWith('?') ? 'bool' : '', returnedBy(fn))] };
  },
  returnEarly({ body }, value, condition = 'true') {
    if (isBlock(body)) return [insert(body.start, `return(${value}) if ${condition}; `)];
    return [insert(body.start, `${condition} ? ${value} : (`), insert(body.end, ')')];
  },
};
