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

// load:@actions/core
var require_core = __commonJS({
  "load:@actions/core"(exports, module) {
    module.exports = loadBundled("lib-github.js", "@actions/core");
  }
});

// load:./src/os/interrupt.ts
var require_interrupt = __commonJS({
  "load:./src/os/interrupt.ts"(exports, module) {
    module.exports = loadBundled("receipt-check.js", "./src/os/interrupt.ts");
  }
});

// load:./src/text/errors.ts
var require_errors = __commonJS({
  "load:./src/text/errors.ts"(exports, module) {
    module.exports = loadBundled("receipt-check.js", "./src/text/errors.ts");
  }
});

// load:./src/action/io.ts
var require_io = __commonJS({
  "load:./src/action/io.ts"(exports, module) {
    module.exports = loadBundled("receipt-check.js", "./src/action/io.ts");
  }
});

// load:./src/action/report.ts
var require_report = __commonJS({
  "load:./src/action/report.ts"(exports, module) {
    module.exports = loadBundled("receipt-check.js", "./src/action/report.ts");
  }
});

// load:./src/action/step.ts
var require_step = __commonJS({
  "load:./src/action/step.ts"(exports, module) {
    module.exports = loadBundled("receipt-check.js", "./src/action/step.ts");
  }
});

// import:./src/action/step.ts
var step_exports = {};
__export(step_exports, {
  default: () => import_step.default
});
var import_step;
var init_step = __esm({
  "import:./src/action/step.ts"() {
    __reExport(step_exports, __toESM(require_step()));
    import_step = __toESM(require_step());
  }
});

// import:@actions/core
var core_exports = {};
__export(core_exports, {
  default: () => import_core.default
});
__reExport(core_exports, __toESM(require_core()));
var import_core = __toESM(require_core());

// import:./src/os/interrupt.ts
var interrupt_exports = {};
__export(interrupt_exports, {
  default: () => import_interrupt.default
});
__reExport(interrupt_exports, __toESM(require_interrupt()));
var import_interrupt = __toESM(require_interrupt());

// import:./src/text/errors.ts
var errors_exports = {};
__export(errors_exports, {
  default: () => import_errors.default
});
__reExport(errors_exports, __toESM(require_errors()));
var import_errors = __toESM(require_errors());

// import:./src/action/io.ts
var io_exports = {};
__export(io_exports, {
  default: () => import_io.default
});
__reExport(io_exports, __toESM(require_io()));
var import_io = __toESM(require_io());

// import:./src/action/report.ts
var report_exports = {};
__export(report_exports, {
  default: () => import_report.default
});
__reExport(report_exports, __toESM(require_report()));
var import_report = __toESM(require_report());

// src/action/main.ts
process.exitCode = 1;
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {
});
var host = { env: process.env, input: core_exports.getInput, stdout: process.stdout, signal: (0, interrupt_exports.abortOnSignals)() };
var report = await Promise.resolve().then(() => (init_step(), step_exports)).then(
  ({ runStep }) => runStep(host),
  (problem) => (0, report_exports.reportError)((0, errors_exports.explainError)(problem), process.env)
);
for (const { level, message, title, file, line } of report.annotations)
  ({ error: core_exports.error, warning: core_exports.warning, notice: core_exports.notice })[level](message, { title, file, startLine: line });
for (const [name, value] of Object.entries(report.outputs)) (0, core_exports.setOutput)(name, value);
if (process.env.GITHUB_STEP_SUMMARY) await core_exports.summary.addRaw(report.summary).write();
if (report.passes) process.exitCode = 0;
var leaveSoon = () => void setTimeout(() => process.exit(), io_exports.LAST_OUTPUT_MS).unref();
if (host.signal.aborted) leaveSoon();
else host.signal.addEventListener("abort", leaveSoon);
})();
