#!/usr/bin/env node
'use strict';
// The checkout may hold this very folder, and a switch of commit or `npm ci` may change or delete it.
// So the first call reads all of its files into memory. Each is compiled only when it is needed.
// Most runs need no grammar, so those are only opened: an open file can still be read after git or npm has removed it.
const loadBundled = ((fileNames, grammarNames) => {
  const { openSync, readFileSync } = require('node:fs');
  const { join } = require('node:path');
  const { pathToFileURL } = require('node:url');
  const { compileFunction } = require('node:vm');
  const tables = new Map();
  let sources;
  let opened;
  let grammars;

  function evaluate(file) {
    sources ??= new Map(fileNames.map((name) => [name, readFileSync(join(__dirname, name))]));
    opened ??= grammarNames.map((name) => [name, openSync(join(__dirname, name))]);
    const filename = join(__dirname, file);
    const scope = {
      module: {},
      require,
      loadBundled,
      __filename: filename,
      importMetaUrl: pathToFileURL(filename).href,
    };
    compileFunction(String(sources.get(file)), Object.keys(scope), { filename })(...Object.values(scope));
    sources.delete(file);
    return scope.module.exports;
  }

  function loadBundled(file, id) {
    if (!tables.has(file)) tables.set(file, evaluate(file));
    return { __esModule: true, ...tables.get(file)[id]() };
  }

  loadBundled.grammars = () => (grammars ??= new Map(opened.map(([name, file]) => [name, readFileSync(file)])));
  return loadBundled;
})(["receipt-check.js","lib-github.js","lib-decoders.js","lib-tree-sitter.js","lib-commander.js","lib-zod.js","lib-common.js"], ["tree-sitter-bash.wasm.br","tree-sitter-cpp.wasm.br","tree-sitter-go.wasm.br","tree-sitter-java.wasm.br","tree-sitter-javascript.wasm.br","tree-sitter-php.wasm.br","tree-sitter-python.wasm.br","tree-sitter-ruby.wasm.br","tree-sitter-rust.wasm.br","tree-sitter-tsx.wasm.br","tree-sitter-typescript.wasm.br","tree-sitter.wasm.br","tree-sitter-c_sharp.wasm.br"]);

(async () => {
var __create = Object.create;
var __defProp = Object.defineProperty;
var __getOwnPropDesc = Object.getOwnPropertyDescriptor;
var __getOwnPropNames = Object.getOwnPropertyNames;
var __getProtoOf = Object.getPrototypeOf;
var __hasOwnProp = Object.prototype.hasOwnProperty;
var __esm = (fn, res, err) => function __init() {
  if (err) throw err[0];
  try {
    return fn && (res = (0, fn[__getOwnPropNames(fn)[0]])(fn = 0)), res;
  } catch (e) {
    throw err = [e], e;
  }
};
var __commonJS = (cb, mod) => function __require() {
  try {
    return mod || (0, cb[__getOwnPropNames(cb)[0]])((mod = { exports: {} }).exports, mod), mod.exports;
  } catch (e) {
    throw mod = 0, e;
  }
};
var __export = (target, all) => {
  for (var name in all)
    __defProp(target, name, { get: all[name], enumerable: true });
};
var __copyProps = (to, from, except, desc) => {
  if (from && typeof from === "object" || typeof from === "function") {
    for (let key of __getOwnPropNames(from))
      if (!__hasOwnProp.call(to, key) && key !== except)
        __defProp(to, key, { get: () => from[key], enumerable: !(desc = __getOwnPropDesc(from, key)) || desc.enumerable });
  }
  return to;
};
var __reExport = (target, mod, secondTarget) => (__copyProps(target, mod, "default"), secondTarget && __copyProps(secondTarget, mod, "default"));
var __toESM = (mod, isNodeMode, target) => (target = mod != null ? __create(__getProtoOf(mod)) : {}, __copyProps(
  // If the importer is in node compatibility mode or this is not an ESM
  // file that has been converted to a CommonJS file using a Babel-
  // compatible transform (i.e. "__esModule" has not been set), then set
  // "default" to the CommonJS "module.exports" for node compatibility.
  isNodeMode || !mod || !mod.__esModule ? __defProp(target, "default", { value: mod, enumerable: true }) : target,
  mod
));

// load:./src/cli/program.ts
var require_program = __commonJS({
  "load:./src/cli/program.ts"(exports, module) {
    module.exports = loadBundled("receipt-check.js", "./src/cli/program.ts");
  }
});

// import:./src/cli/program.ts
var program_exports = {};
__export(program_exports, {
  default: () => import_program.default
});
var import_program;
var init_program = __esm({
  "import:./src/cli/program.ts"() {
    __reExport(program_exports, __toESM(require_program()));
    import_program = __toESM(require_program());
  }
});

// load:./src/os/interrupt.ts
var require_interrupt = __commonJS({
  "load:./src/os/interrupt.ts"(exports, module) {
    module.exports = loadBundled("receipt-check.js", "./src/os/interrupt.ts");
  }
});

// import:./src/os/interrupt.ts
var interrupt_exports = {};
__export(interrupt_exports, {
  default: () => import_interrupt.default
});
var import_interrupt;
var init_interrupt = __esm({
  "import:./src/os/interrupt.ts"() {
    __reExport(interrupt_exports, __toESM(require_interrupt()));
    import_interrupt = __toESM(require_interrupt());
  }
});

// src/cli/main.ts
process.exitCode = 2;
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {
});
var words = process.argv.slice(2);
if (words.join() === "--version") {
  process.stdout.write(`${"1.0.0"}
`);
  process.exitCode = 0;
} else {
  const [{ runProgram }, { abortOnSignals }] = await Promise.all([
    Promise.resolve().then(() => (init_program(), program_exports)),
    Promise.resolve().then(() => (init_interrupt(), interrupt_exports))
  ]);
  const { env, stdout, stderr } = process;
  const host = { cwd: process.cwd(), env, stdin: () => process.stdin, stdout, stderr, signal: abortOnSignals() };
  process.exitCode = await runProgram(words, "1.0.0", host);
}
})();
