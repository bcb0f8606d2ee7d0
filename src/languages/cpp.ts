import { isBlock, namesIn } from '../syntax/shapes.ts';
import { field, hasToken } from '../syntax/tree.ts';
import { declaratorsOf, type Fn, ownNodes } from './functions.ts';
import type { Language } from './language.ts';
import { atTop, lookUp, NUMBER, returning, TEXT, type TypeTable } from './spelling.ts';

/** Any other type may have no default constructor, and a reference needs something to refer to. */
const TYPES: TypeTable = [
  [/\*$/, '0'],
  [/^void$/, ''],
  [/^(?:bool|_Bool)$/, '0', '1'],
  [/^(?:std::)?(?:(?:un)?signed|char|short|int|long|float|double|s?size_t|u?int\d+_t)\b/, '0', NUMBER],
  [/^(?:std::)?string(?:_view)?$/, '""', TEXT],
  [/^std::(?:vector|(?:unordered_)?(?:map|set)|list|deque|optional|(?:unique|shared)_ptr|function)<.*>$/s, '{}'],
];

const isGoogleTest = ({ node }: Fn) => /^TEST(?:_[A-Z]+)?\s*\(/.test(node.text);

export const cpp: Language = {
  name: 'cpp',
  endings: ['c', 'h', 'cc', 'cpp', 'cxx', 'hh', 'hpp', 'hxx'],
  grammars: ['cpp'],
  functions: ['function_definition'],
  tests: {
    isTest: isGoogleTest,
    isTestCode: isGoogleTest,
    titlesOf: ({ parameters }) => (parameters ? namesIn(parameters) : []),
  },
  isCompiled: true,
  hasPlainFields: true,
  values(fn) {
    const { node } = fn;
    const declarators = declaratorsOf(node);
    const isSpecial =
      !isBlock(fn.body) ||
      hasToken(node, 'constexpr') ||
      hasToken(node, 'consteval') ||
      /noreturn/i.test(node.text.slice(0, fn.body.start - node.start)) ||
      declarators.some(({ type }) => /^(?:reference_declarator|operator_cast|parenthesized_declarator)$/.test(type)) ||
      ownNodes(fn).some(({ type }) => type.startsWith('co_'));
    if (isSpecial) return undefined;
    if (declarators[0]?.type === 'pointer_declarator') return { nothing: '0' };
    const trailing = declarators[0]?.children.find(({ type }) => type === 'trailing_return_type')?.children[0];
    const type = (trailing ?? field(node, 'type'))?.text;
    // With no type, it is a constructor, or else a macro such as TEST(a, b).
    if (!type) return fn.owner === fn.name ? { nothing: '' } : undefined;
    return type.endsWith('&') ? undefined : lookUp(TYPES, type);
  },
  returnEarly: (fn, value, condition = '1') => atTop(fn, `if (${condition}) { ${returning(value)}; }`),
};
