import { readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress, constants } from 'node:zlib';
import { buildSync } from 'esbuild';
import { ROOT } from './root.mjs';

const LIST = `
  import { LANGUAGES } from './src/languages/all.ts';
  import { grammarModule, RUNTIME_MODULE } from './src/syntax/grammars.ts';
  import { SHELL_GRAMMAR } from './src/syntax/parse.ts';
  export default [RUNTIME_MODULE, ...[SHELL_GRAMMAR, ...LANGUAGES.flatMap(({ grammars }) => grammars)].map(grammarModule)];`;
// Node 20 cannot import TypeScript.
const options = { bundle: true, format: 'esm', platform: 'node', external: ['@vscode/*'], write: false };
const [list] = buildSync({ ...options, stdin: { contents: LIST, resolveDir: ROOT } }).outputFiles;
const { default: modules } = await import(`data:text/javascript,${encodeURIComponent(list.text)}`);

/** The runtime, and every grammar that a language names. */
export const GRAMMAR_PATHS = [...new Set(modules)].sort().map((module) => `node_modules/${module}`);
export const GRAMMAR_FILES = GRAMMAR_PATHS.map((path) => `${basename(path)}.br`);

export const GRAMMAR_NOTICE = [
  'Each .wasm.br file is under the MIT terms given for its package. Copyright (c) its authors, https://github.com/tree-sitter\n',
  ...GRAMMAR_PATHS.map((path) => path.replace('node_modules/', '')),
  '',
].join('\n');

/** The runtime declares a `require` of its own, which hides the one that esbuild turns its `import()` into. */
export const treeSitterWithOurRequire = {
  name: 'tree-sitter-with-our-require',
  setup(bundler) {
    bundler.onLoad({ filter: /tree-sitter\.js$/ }, async ({ path }) => ({
      contents: (await readFile(path, 'utf8')).replace('var require = createRequire(getCurrentScriptUrl());', ''),
    }));
  },
};

/** Brotli gives the same bytes on Node 20 and 24, which gzip does not. A low quality keeps the build quick. */
export function packGrammars() {
  const params = { [constants.BROTLI_PARAM_QUALITY]: 2 };
  return Promise.all(
    GRAMMAR_PATHS.map(async (path, index) => {
      const wasm = await readFile(join(ROOT, path));
      return [GRAMMAR_FILES[index], await promisify(brotliCompress)(wasm, { params })];
    }),
  );
}
