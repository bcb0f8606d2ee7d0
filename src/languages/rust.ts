import { field, type Node } from '../syntax/tree.ts';
import { type Fn, hasMark, marksOn } from './functions.ts';
import type { Language } from './language.ts';
import { atTop, lookUp, NUMBER, returning, TEXT, type TypeTable, type Values } from './spelling.ts';

const TEST = /^#\[(?:\w+::)*(?:test|bench|rstest|test_case|proptest|quickcheck)\b/;
const ONLY_IN_TESTS = /^#!?\[cfg\((?:all\((?:[^()]*,\s{0,80})?)?test\b/;
const DEFAULT = 'Default::default()';
const TYPES: TypeTable = [
  [/^\(\)$/, '()'],
  [/^[iu](?:\d+|size)$/, '0', NUMBER],
  [/^f(?:32|64)$/, '0.0', `${NUMBER}.0`],
  [/^bool$/, 'false', 'true'],
  [/^char$/, "'\\0'", "'x'"],
  [/^&(?:'\w+ )?str$/, '""', TEXT],
  [/^(?:String|PathBuf|Cow<.*\bstr>)$/, '"".into()', `${TEXT}.into()`],
  [/^&(?:'\w+ )?\[[^;]*\]$/, '&[]'],
  [/^(?:\w+::)*fmt::Result$/, 'Ok(())'],
  [/^(?:\w+::)*(?:Hash|BTree)(?:Map|Set)<|^VecDeque<|^(?:\w+::)*Duration$/, DEFAULT],
];

export const rust: Language = {
  name: 'rust',
  endings: ['rs'],
  grammars: ['rust'],
  functions: ['function_item'],
  tests: {
    isTest: ({ node }) => hasMark(marksOn(node), TEST),
    isTestCode: ({ marks }) => hasMark(marks, TEST) || hasMark(marks, ONLY_IN_TESTS),
    areInSourceFiles: true,
  },
  isCompiled: true,
  hasImplicitReturns: true,
  hasPlainFields: true,
  values(fn) {
    // The compiler runs a `const fn`, so a break there may be an error in any other place.
    if (fn.node.children.some(({ type, text }) => type === 'function_modifiers' && /const/.test(text)))
      return undefined;
    const type = field(fn.node, 'return_type');
    return type ? valuesOf(type, fn) : { nothing: '' };
  },
  returnEarly: (fn, value, condition = 'true') => atTop(fn, `if ${condition} { ${returning(value)}; }`),
};

function valuesOf(type: Node, fn: Fn): Values | undefined {
  const known = lookUp(TYPES, type.text);
  if (known) return known;
  if (type.type === 'tuple_type') {
    const each = type.children.flatMap((child) => valuesOf(child, fn) ?? []);
    if (each.length < type.children.length) return undefined;
    const tuple = (values: string[]) => `(${values.join(', ')},)`;
    const constant = tuple(each.map((values) => values.constant ?? values.nothing));
    return { nothing: tuple(each.map(({ nothing }) => nothing)), constant };
  }
  const argument = field(type, 'type_arguments')?.children.find((child) => child.type !== 'lifetime');
  const inner = argument && valuesOf(argument, fn);
  const some = inner?.constant ?? inner?.nothing;
  switch (field(type, 'type')?.text.split('::').at(-1)) {
    case 'Option':
      return { nothing: 'None', constant: some && `Some(${some})` };
    case 'Vec':
      return { nothing: DEFAULT, constant: some && `[${some}].into()` };
    case 'Result':
      return inner && { nothing: `Ok(${inner.nothing})`, constant: inner.constant && `Ok(${inner.constant})` };
    default:
      return derivesDefault(type.text === 'Self' ? fn.owner : type.text, fn) ? { nothing: DEFAULT } : undefined;
  }
}

function derivesDefault(name: string | undefined, { source }: Fn): boolean {
  const item = source.root.children.find(
    (each) => field(each, 'name')?.text === name && !field(each, 'type_parameters'),
  );
  return item !== undefined && marksOn(item).some(({ text }) => /^#\[derive\(.*\bDefault\b/s.test(text));
}
