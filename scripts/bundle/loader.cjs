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
})(FILE_NAMES, GRAMMAR_NAMES);
