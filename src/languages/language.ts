import type { Fn } from './functions.ts';
import type { Probes } from './probes.ts';
import type { Edit, Values } from './spelling.ts';

/** All that we know of one language. To add a language, write one of these and list it in all.ts. */
export interface Language {
  name: string;
  /** Of its files, without the dot. */
  endings: readonly string[];
  /** Each is a name in @vscode/tree-sitter-wasm, or another package's .wasm file. The one that reads most of a file is used. */
  grammars: readonly string[];
  /** The types of node that are functions. Any other lambda or block is a part of the function that holds it. */
  functions: readonly string[];
  tests: TestStyle;

  /** What a broken function returns. Gives nothing if no return is sure to compile. */
  values(fn: Fn): Values | undefined;
  /**
   * Makes a function return `value` at once if `condition` holds. That is source text, and by default always true.
   * The old body stays, so the compiler finds no unused import or variable and no unreachable statement.
   */
  returnEarly(fn: Fn, value: string, condition?: string): Edit[];
  /** Such a value as a reader would write it, where it is spelled oddly so that it is sure to compile. */
  plainly?(value: string): string;
  /** Without these, whole functions are broken one at a time, each under all the tests. */
  probes?: Probes;

  /** A compiler may reject a break. Elsewhere a broken file that fails to load has been run. */
  isCompiled: boolean;
  /** Types have no effect at run time, so an edit to them changes no function. */
  hasErasedTypes?: boolean;
  /** A block returns its last expression without a `return`. */
  hasImplicitReturns?: boolean;
  /** Only a body's first string is documentation. Elsewhere all leading strings are directives, as "use strict" is. */
  hasDocstrings?: boolean;
  /** `cart.total` only reads a field or names a type. Elsewhere it may run a getter. */
  hasPlainFields?: boolean;
  /** The name of a function, other than `main`, that the runtime calls by itself. */
  initializer?: string;
  /** A file's text that fails to load. Given where an installed copy would stand in for a file that is missing. */
  unloadable?: string;
}

/** How a language's tests are written. */
export interface TestStyle {
  /** Matches the callee of a call that declares a test with a title and a callback: `it('adds', () => {})`. */
  call?: RegExp;
  /** Whether a function in a test file is a test. */
  isTest?(fn: Fn): boolean;
  /** The titles of such a test's groups and then its own, if they are not its class and its name. */
  titlesOf?(fn: Fn): string[];
  /** Whether a function is a test or a helper of tests, even in a source file. */
  isTestCode?(fn: Fn): boolean;
  /** Where tests usually stand in the file that they test: matches the attribute of an item that is only for them. */
  inSourceFiles?: RegExp;
  /** A test fails by a call inside an `if`, and nothing is thrown. */
  failByCall?: boolean;
  /** The error types that catch a failed assertion, if the usual catch-all does not. */
  caughtBy?: RegExp;
}

/** Its code runs only once a compiler has accepted it. TypeScript's often runs unchecked. */
export const mustCompile = ({ isCompiled, hasErasedTypes }: Language): boolean => isCompiled && !hasErasedTypes;
