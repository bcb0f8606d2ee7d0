import { posix } from 'node:path';

export interface Language {
  extensions: readonly string[];
  /** Tried in order, until one reads the whole file. */
  grammars: readonly string[];
  /** The types of node that are functions. Any other lambda or block is a part of the function that holds it. */
  functions: readonly string[];
}

const SCRIPT_FUNCTIONS = [
  'function_declaration',
  'function_expression',
  'generator_function_declaration',
  'generator_function',
  'arrow_function',
  'method_definition',
];

export const LANGUAGES = {
  javascript: { extensions: ['js', 'jsx', 'mjs', 'cjs'], grammars: ['javascript'], functions: SCRIPT_FUNCTIONS },
  typescript: { extensions: ['ts', 'tsx', 'mts', 'cts'], grammars: ['typescript', 'tsx'], functions: SCRIPT_FUNCTIONS },
  python: { extensions: ['py'], grammars: ['python'], functions: ['function_definition', 'lambda'] },
  go: {
    extensions: ['go'],
    grammars: ['go'],
    functions: ['function_declaration', 'method_declaration', 'func_literal'],
  },
  rust: { extensions: ['rs'], grammars: ['rust'], functions: ['function_item'] },
  java: { extensions: ['java'], grammars: ['java'], functions: ['method_declaration', 'constructor_declaration'] },
  csharp: {
    extensions: ['cs'],
    grammars: ['c-sharp'],
    functions: ['method_declaration', 'constructor_declaration', 'local_function_statement', 'operator_declaration'],
  },
  ruby: { extensions: ['rb'], grammars: ['ruby'], functions: ['method', 'singleton_method'] },
  php: {
    extensions: ['php'],
    grammars: ['php'],
    functions: ['function_definition', 'method_declaration', 'anonymous_function', 'arrow_function'],
  },
  cpp: {
    extensions: ['c', 'h', 'cc', 'cpp', 'cxx', 'hh', 'hpp', 'hxx'],
    grammars: ['cpp'],
    functions: ['function_definition'],
  },
} satisfies Record<string, Language>;

export type LanguageName = keyof typeof LANGUAGES;

/** Commands are only read, never broken, so the shell is not among the languages. */
export const SHELL_GRAMMAR = 'bash';

export function languageOf(path: string): LanguageName | undefined {
  const extension = posix.extname(path).slice(1);
  // Object.keys forgets which keys an object has.
  return (Object.keys(LANGUAGES) as LanguageName[]).find((name) => LANGUAGES[name].extensions.includes(extension));
}
