// dist/ has three layers: the two entries, the rest of our code, and the libraries. Each file below the entries is a
// table of modules that are evaluated on first use. An import from a lower layer becomes a call of `loadBundled`
// (see loader.cjs). So what the source keeps behind `import()` stays there, whichever file it lands in.
import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join, relative, sep } from 'node:path';
import { build } from 'esbuild';
import { GRAMMAR_FILES, GRAMMAR_NOTICE, GRAMMAR_PATHS, packGrammars, treeSitterWithOurRequire } from './grammars.mjs';
import { licensesOf } from './licenses.mjs';
import { manifestOf, ROOT } from './root.mjs';

const ENTRIES = { 'cli.js': 'src/cli/main.ts', 'action.js': 'src/action/main.ts' };
const OUR_CODE = 'receipt-check.js';
/** A package goes, with its dependencies, into the first file that matches its name. */
const LIBRARIES = {
  'lib-github.js': /^@(actions|octokit)\//,
  'lib-decoders.js':
    /^(@exodus\/bytes\/encoding\.js|file-type|htmlparser2|image-size|jpeg-js|omggif|pngjs|saxes)(\/|$)/,
  'lib-tree-sitter.js': /^@vscode\/tree-sitter-wasm$/,
  'lib-commander.js': /^commander$/,
  'lib-zod.js': /^zod$/,
  'lib-common.js': /./,
};

const OPTIONS = {
  absWorkingDir: ROOT,
  bundle: true,
  platform: 'node',
  target: 'node20.20',
  // What `loadBundled` compiles can require Node's modules, but cannot import them.
  supported: { 'dynamic-import': false },
  define: { VERSION: JSON.stringify(manifestOf('.').version), 'import.meta.url': 'importMetaUrl' },
  alias: {
    // Its main file is UMD, whose own `require` esbuild cannot follow.
    'jsonc-parser': 'jsonc-parser/lib/esm/main.js',
    'when-exit': './scripts/bundle/when-exit.mjs',
  },
  // Keeps the paths in the output the same where node_modules is a link.
  preserveSymlinks: true,
  legalComments: 'none',
  metafile: true,
  write: false,
};
/** Names are not shortened, for the sake of stack traces. It also starts faster than `keepNames` does. */
const COMPACT = { minifyWhitespace: true, minifySyntax: true, lineLimit: 400 };

const textOf = ({ outputFiles }) => outputFiles[0].text;
const everything = (id) => `import * as all from '${id}'; export default all;`;

/** The files of dist/, by name. */
export async function buildDist(entries = ENTRIES) {
  const grammars = packGrammars();
  const tables = new Map([OUR_CODE, ...Object.keys(LIBRARIES)].map((file) => [file, new Set()]));
  const built = new Map();
  // From the top down, because building a layer is what fills the tables below it.
  for (const [file, source] of Object.entries(entries)) built.set(file, await buildEntry(source, tables));
  built.set(OUR_CODE, await buildTable(tables.get(OUR_CODE), { plugins: [importsByLoad(/^[^.]/, tables)] }));
  const exportsOf = libraryExports([...built.values()].map(textOf).join('\n'));
  for (const file of Object.keys(LIBRARIES))
    built.set(file, await buildTable(tables.get(file), { ...COMPACT, exportsOf, plugins: [treeSitterWithOurRequire] }));
  const inputs = [...built.values()].flatMap(({ metafile }) => Object.keys(metafile.inputs));
  return new Map([
    ...[...built].map(([file, result]) => [file, textOf(result)]),
    ...(await grammars),
    ['package.json', '{ "type": "commonjs" }\n'],
    ['licenses.txt', licensesOf([...inputs, ...GRAMMAR_PATHS], GRAMMAR_NOTICE)],
  ]);
}

/** CommonJS starts faster than a module, but lacks top-level await. So an entry is the body of an async function. */
function buildEntry(source, tables) {
  const loader = readFileSync(new URL('loader.cjs', import.meta.url), 'utf8')
    .replace('FILE_NAMES', JSON.stringify([...tables.keys()]))
    .replace('GRAMMAR_NAMES', JSON.stringify(GRAMMAR_FILES));
  return build({
    ...OPTIONS,
    entryPoints: [source],
    format: 'esm',
    banner: {
      js: `'use strict';\n${loader}\n(async () => {`,
    },
    footer: { js: '})();' },
    plugins: [importsByLoad(/./, tables)],
  });
}

/** A file that exports, for each id, a function that evaluates that module and gives its exports. */
function buildTable(ids, { exportsOf = everything, plugins = [], ...options }) {
  const rows = [...ids].sort().map((id) => `'${id}': () => require('row:${id}.mjs').default,`);
  // Going through an .mjs file gives a package the exports that Node would give it on import.
  const row = (path) => exportsOf(path.replace(/\.mjs$/, ''));
  return build({
    ...OPTIONS,
    ...options,
    stdin: { contents: `module.exports = {${rows.join('\n')}};`, resolveDir: ROOT },
    format: 'cjs',
    banner: { js: "'use strict';" },
    plugins: [generated('row', row), ...plugins],
  });
}

/**
 * Libraries are kept whole, so that their files do not change with our code. But all of zod would slow every start,
 * so it keeps only the members that our built code names.
 */
function libraryExports(ourCode) {
  const names = [...new Set(ourCode.match(/(?<=\bzod_exports\.)[\w$]+/g))].sort();
  const used = names.map((name) => `${name}: z.${name}`);
  return (id) => (id === 'zod' ? `import * as z from 'zod'; export default { ${used.join()} };` : everything(id));
}

/**
 * Leaves out the imports that match, and adds each to the table of its file. All importers of an id share one stand-in.
 * Otherwise esbuild would number them (`import_zod12`), and one new import would change lines all over the file.
 */
function importsByLoad(filter, tables) {
  const standIn = (id) => `export * from 'load:${id}'; export { default } from 'load:${id}';`;
  const call = (id) => {
    if (isBuiltin(id)) return `module.exports = require('${id}');`;
    const file = id.startsWith('.') ? OUR_CODE : Object.keys(LIBRARIES).find((name) => LIBRARIES[name].test(id));
    tables.get(file).add(id);
    return `module.exports = loadBundled('${file}', '${id}');`;
  };
  return {
    name: 'imports-by-load',
    setup(bundler) {
      generated('import', standIn).setup(bundler);
      generated('load', call).setup(bundler);
      bundler.onResolve({ filter, namespace: 'file' }, ({ kind, path, resolveDir }) => {
        if (kind === 'entry-point') return undefined;
        const id = path.startsWith('.') ? `./${relative(ROOT, join(resolveDir, path)).replaceAll(sep, '/')}` : path;
        return { path: id, namespace: 'import' };
      });
    },
  };
}

/** Makes `namespace:path` a module whose text is `contentsOf(path)`. */
function generated(namespace, contentsOf) {
  return {
    name: namespace,
    setup(bundler) {
      const prefix = new RegExp(`^${namespace}:`);
      bundler.onResolve({ filter: prefix }, ({ path }) => ({ path: path.replace(prefix, ''), namespace }));
      bundler.onLoad({ filter: /./, namespace }, ({ path }) => ({ contents: contentsOf(path), resolveDir: ROOT }));
    },
  };
}
