import { isBlock } from '../syntax/shapes.ts';
import { field, hasToken } from '../syntax/tree.ts';
import { type Fn, hasMark, marksOn, ownNodes } from './functions.ts';
import type { Language } from './language.ts';
import { atTop, insert, lookUp, NUMBER, returning, TEXT, type TypeTable } from './spelling.ts';

const TASK = 'System.Threading.Tasks.Task';
const TYPES: TypeTable = [
  [/^void$/, ''],
  [/^(?:s?byte|u?short|u?int|u?long|float|double|decimal)\??$/, '0', NUMBER],
  [/^bool\??$/, 'false', 'true'],
  [/^(?:string|object)\??$/, '""', TEXT],
  [/^Task$/, `${TASK}.CompletedTask`],
  [/./, 'default!'],
];

const isIterator = (fn: Fn) => ownNodes(fn).some(({ type }) => type === 'yield_statement');

export const csharp: Language = {
  name: 'csharp',
  endings: ['cs'],
  grammars: ['tree-sitter-c-sharp/tree-sitter-c_sharp.wasm'],
  functions: ['method_declaration', 'constructor_declaration', 'local_function_statement', 'operator_declaration'],
  tests: {
    isTest: ({ node }) =>
      hasMark(marksOn(node), /[[,]\s?(?:\w*Fact|\w*Theory|Test|TestCase(?:Source)?|(?:Data)?TestMethod)\b/),
    isTestCode: ({ marks }) => hasMark(marks, /^\[(?:Fact|Theory|Test|TestCase|TestMethod|TestFixture|TestClass)\b/),
  },
  isCompiled: true,
  values(fn) {
    const type = field(fn.node, 'returns', 'type');
    // Fields and `out` parameters must be assigned before a return, and a reference must refer to something.
    if (!type || type.type === 'ref_type' || fn.parameters?.children.some((each) => hasToken(each, 'out')))
      return undefined;
    if (isIterator(fn)) return { nothing: '' };
    const awaited = /Task<(.{0,1000})>$/s.exec(type.text)?.[1];
    if (hasToken(fn.node, 'async')) return lookUp(TYPES, awaited ?? 'void');
    const values = lookUp(TYPES, awaited ?? type.text);
    if (!awaited || !values) return values;
    if (!type.text.startsWith('Task<')) return { nothing: 'default!' };
    const done = (value: string) => `${TASK}.FromResult<${awaited}>(${value})`;
    return { nothing: done(values.nothing), constant: values.constant && done(values.constant) };
  },
  // After `if (true)`, the compiler would warn of unreachable code.
  returnEarly(fn, value, condition = '"".Length == 0') {
    const guard = `if (${condition}) { ${isIterator(fn) ? 'yield break' : returning(value)}; }`;
    if (isBlock(fn.body)) return atTop(fn, guard);
    const { start } = fn.body;
    return [
      { start, end: start + '=>'.length, text: `{ ${guard}${value ? ' return ' : ''}` },
      insert(fn.node.end, ' }'),
    ];
  },
};
