import { field, hasToken } from '../syntax/tree.ts';
import { type Fn, hasMark, marksOn } from './functions.ts';
import type { Language } from './language.ts';
import { atTop, lookUp, NUMBER, returning, TEXT, type TypeTable } from './spelling.ts';

const TYPES: TypeTable = [
  [/^void$/, ''],
  [/^(?:byte|short|int|long|float|double|char)$/, '0', NUMBER],
  [/^boolean$/, 'false', 'true'],
  [/^Boolean$/, 'null', 'true'],
  [/^(?:Byte|Short|Integer|Number)$/, 'null', NUMBER],
  [/^Long$/, 'null', `${NUMBER}L`],
  [/^Double$/, 'null', `${NUMBER}.0`],
  [/^(?:String|CharSequence|Object)$/, 'null', TEXT],
  [/^(?:java\.util\.)?(?:List|Collection|Iterable)<.*>$/, 'null', 'new java.util.ArrayList<>()'],
  [/^(?:java\.util\.)?Set<.*>$/, 'null', 'new java.util.HashSet<>()'],
  [/^(?:java\.util\.)?Map<.*>$/, 'null', 'new java.util.HashMap<>()'],
  [/./, 'null'],
];

export const java: Language = {
  name: 'java',
  endings: ['java'],
  grammars: ['java'],
  functions: ['method_declaration', 'constructor_declaration'],
  tests: {
    isTest: ({ name, node }) =>
      name.startsWith('test') ||
      hasMark(marksOn(node), /^@(?:\w+\.)*(?:(?:Parameterized|Repeated)?Test|TestFactory)\b/),
    isTestCode: ({ marks }) =>
      hasMark(marks, /^@(?:\w+\.)*(?:(?:Parameterized|Repeated)?Test|(?:Before|After)(?:Each|All))\b/),
    // An AssertionError is no Exception.
    caughtBy: /Throwable/,
  },
  isCompiled: true,
  hasPlainFields: true,
  values(fn) {
    const type = field(fn.node, 'type');
    if (type) return lookUp(TYPES, type.text + (field(fn.node, 'dimensions')?.text ?? ''));
    return mustAssignFields(fn) ? undefined : { nothing: '' };
  },
  returnEarly: (fn, value, condition = 'true') => atTop(fn, `if (${condition}) { ${returning(value)}; }`),
};

/** A constructor may not return before every final field has its value. */
function mustAssignFields({ node }: Fn): boolean {
  if (node.parent?.parent?.type === 'record_declaration') return true;
  return (node.parent?.children ?? []).some(
    ({ type, children }) =>
      type === 'field_declaration' &&
      children.some((child) => hasToken(child, 'final') && !hasToken(child, 'static')) &&
      children.some((child) => child.field === 'declarator' && !field(child, 'value')),
  );
}
