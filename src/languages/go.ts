import { namesIn } from '../syntax/shapes.ts';
import { field, type Node } from '../syntax/tree.ts';
import type { Fn } from './functions.ts';
import type { Language } from './language.ts';
import { atTop, lookUp, NUMBER, returning, TEXT, type TypeTable, type Values } from './spelling.ts';

const TYPES: TypeTable = [
  [/^(?:u?int\d*|float\d+|byte|rune|uintptr|time\.Duration)$/, '0', NUMBER],
  [/^string$/, '""', TEXT],
  [/^bool$/, 'false', 'true'],
  [/^(?:any|interface\{\})$/, 'nil', NUMBER],
  [/^(?:error$|func\b|chan\b|<-)/, 'nil'],
];

export const go: Language = {
  name: 'go',
  endings: ['go'],
  grammars: ['go'],
  functions: ['function_declaration', 'method_declaration', 'func_literal'],
  tests: {
    call: /^(?:\w+\.Run|It)$/,
    isTest: ({ name }) => /^(?:Test(?!Main$)|Example|Fuzz)/.test(name),
    failByCall: true,
  },
  isCompiled: true,
  hasPlainFields: true,
  initializer: 'init',
  values(fn) {
    const result = field(fn.node, 'result');
    const types = result?.type === 'parameter_list' ? result.children.flatMap(typesOf) : result ? [result] : [];
    const each = types.flatMap((type) => valuesOf(type, variablesOf(fn)) ?? []);
    if (each.length < types.length) return undefined;
    const constant = each.map((values) => values.constant ?? values.nothing).join(', ');
    const nothing = each.map((values) => values.nothing).join(', ');
    return { nothing, constant: constant === nothing ? undefined : constant };
  },
  returnEarly: (fn, value, condition = 'true') => atTop(fn, `if ${condition} { ${returning(value)} };`),
};

const declaredBy = (declaration: Node) => declaration.children.filter((child) => child.field === 'name');

/** `a, b int` is two results. */
function typesOf(declaration: Node): Node[] {
  const type = field(declaration, 'type');
  return type ? Array.from({ length: declaredBy(declaration).length || 1 }, () => type) : [];
}

function variablesOf({ node }: Fn): string[] {
  const lists = node.children.filter(({ type }) => type === 'parameter_list');
  return lists.flatMap((list) => list.children.flatMap(declaredBy)).map(({ text }) => text);
}

/** A parameter may hide a name that the value needs, as `url` does in `func(url string) url.URL`. */
function valuesOf(type: Node, variables: string[]): Values | undefined {
  const { text } = type;
  const isHidden = namesIn(type).some((name) => variables.includes(name));
  const known = lookUp(TYPES, text);
  if (known) return known;
  if (!/^(?:\*|\[\]|map\[)/.test(text)) return isHidden ? undefined : { nothing: `[1]${text}{}[0]` };
  if (isHidden) return { nothing: 'nil' };
  if (text.startsWith('*')) return { nothing: 'nil', constant: `&(&[1]${text.slice(1)}{})[0]` };
  return { nothing: 'nil', constant: text.startsWith('[') ? `make(${text}, 1)` : `${text}{}` };
}
