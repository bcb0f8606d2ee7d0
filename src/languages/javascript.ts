import { isBlock, isThrow } from '../syntax/shapes.ts';
import { ancestors, field, hasToken } from '../syntax/tree.ts';
import { type Fn, returnedBy } from './functions.ts';
import type { Language } from './language.ts';
import { atTop, CONSTANTS, insert, kindOf, NUMBER, returning } from './spelling.ts';

/** `always` is a condition that the compiler cannot see through, and `cast` makes a value fit any return type. */
function dialect(always: string, cast: string): Pick<Language, 'functions' | 'tests' | 'values' | 'returnEarly'> {
  return {
    functions: [
      'function_declaration',
      'function_expression',
      'generator_function_declaration',
      'generator_function',
      'arrow_function',
      'method_definition',
    ],
    tests: {
      call: /^(?:Deno\.|t\.)?(?:[fx]?it|x?test|specify|scenario)(?:$|\.(?!describe|before|after|step|extend))/,
      isTestCode: ({ node }) =>
        ancestors(node).some((each) => field(each, 'condition')?.text === '(import.meta.vitest)'),
    },
    values(fn) {
      if (isGenerator(fn)) return { nothing: `undefined${cast}`, constant: NUMBER + cast };
      if (fn.name === 'constructor') return mustAssignFields(fn) ? undefined : { nothing: '' };
      const declared = field(fn.node, 'return_type')?.text.replace(/^:\s*/, '') ?? '';
      const promised = /^Promise<(.*)>$/s.exec(declared)?.[1];
      const settled = (value: string) =>
        (promised && !hasToken(fn.node, 'async') ? `Promise.resolve(${value})` : value) + cast;
      const returned = returnedBy(fn);
      const isVoid = declared ? /^(?:void$|asserts )/.test(promised ?? declared) : returned.length === 0;
      // A value, even `never`, would change the type that is inferred for a function that returns none.
      const isBare = isVoid && !declared && !fn.statements.some(isThrow);
      if (isVoid) return { nothing: isBare ? '' : settled('undefined') };
      return { nothing: settled('undefined'), constant: settled(CONSTANTS[kindOf(promised ?? declared, returned)]) };
    },
    returnEarly(fn, value, condition = always) {
      if (!isBlock(fn.body)) return [insert(fn.body.start, `(${condition}) ? ${value} : `)];
      const yields = isGenerator(fn) && value.startsWith(NUMBER);
      const bare = isGenerator(fn) && returnedBy(fn).length === 0 && !field(fn.node, 'return_type');
      const end = returning(bare ? '' : yields ? `undefined${cast}` : value);
      return atTop(fn, `if (${condition}) { ${yields ? `yield ${value}; ` : ''}${end}; }`);
    },
  };
}

const isGenerator = ({ node }: Fn) => hasToken(node, '*');

/** TypeScript wants a field with no initial value assigned on every path through the constructor. */
function mustAssignFields({ node }: Fn): boolean {
  const fields = node.parent?.children.filter(({ type }) => type === 'public_field_definition') ?? [];
  return fields.some((each) => !field(each, 'value') && !hasToken(each, '?') && !hasToken(each, '!'));
}

export const javascript: Language = {
  name: 'javascript',
  endings: ['js', 'jsx', 'mjs', 'cjs'],
  grammars: ['javascript'],
  isCompiled: false,
  ...dialect('true', ''),
};

export const typescript: Language = {
  name: 'typescript',
  endings: ['ts', 'tsx', 'mts', 'cts'],
  grammars: ['typescript', 'tsx'],
  isCompiled: true,
  hasErasedTypes: true,
  ...dialect('true as boolean', ' as never'),
};
