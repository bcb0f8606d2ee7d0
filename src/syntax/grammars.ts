import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { brotliDecompressSync } from 'node:zlib';
import type { Parser } from '@vscode/tree-sitter-wasm';
import { memoized } from '../text/memoized.ts';

/** Only dist/ has this. See scripts/bundle/loader.cjs. */
declare const loadBundled: { grammars(): Map<string, Buffer> } | undefined;

export const RUNTIME_MODULE = '@vscode/tree-sitter-wasm/wasm/tree-sitter.wasm';

/** A short name is one of the grammars that come with the runtime. Any other grammar is given as a package's file. */
export const grammarModule = (grammar: string): string =>
  grammar.endsWith('.wasm') ? grammar : RUNTIME_MODULE.replace('.wasm', `-${grammar}.wasm`);

let runtime: ReturnType<typeof startRuntime> | undefined;

/** A parser for one grammar, which is compiled when it is first asked for. */
export const parserFor = memoized(async (grammar: string): Promise<Parser> => {
  runtime ??= startRuntime();
  const { Language, Parser } = await runtime;
  return new Parser().setLanguage(await Language.load(wasm(grammarModule(grammar))));
});

/**
 * The grammars outlive a switch or deletion of the tool's folder in any case. After this, or after the first parse,
 * they also outlive a command that writes into the very files.
 */
export function holdGrammars(): void {
  if (typeof loadBundled !== 'undefined') loadBundled.grammars();
}

async function startRuntime() {
  const { default: treeSitter } = await import('@vscode/tree-sitter-wasm');
  // Keeps V8 from optimising the grammars' huge functions. On 40 files in nine languages, that took
  // more than twice the processor time, and 175 MB instead of 122.
  setFlagsFromString('--liftoff-only');
  const options = { wasmBinary: wasm(RUNTIME_MODULE), locateFile: (name: string) => name };
  await treeSitter.Parser.init(options);
  return treeSitter;
}

function wasm(module: string): Buffer {
  if (typeof loadBundled === 'undefined') return readFileSync(createRequire(import.meta.url).resolve(module));
  const packed = loadBundled.grammars().get(`${basename(module)}.br`);
  if (!packed) throw new Error(`${module} was left out of the bundle.`);
  return brotliDecompressSync(packed);
}
