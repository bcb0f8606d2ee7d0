import { isBlock, isThrow, unwrap } from '../syntax/shapes.ts';
import { ancestors, field, hasToken } from '../syntax/tree.ts';
import { type Fn, returnedBy } from './functions.ts';
import type { Language } from './language.ts';
import { around, enterBraces, type Probes } from './probes.ts';
import { atTop, CONSTANTS, insert, kindOf, NUMBER, returning } from './spelling.ts';

/** Function declarations are hoisted, so it can stand at the end of a file, where it moves no line. The file may have a `Map` of its own. */
const runtime = (channel: string): string => `
function _rc_(site) {
  const host = globalThis.process;
  if (!_rc_.last) {
    const fs = host && (host.getBuiltinModule ? host.getBuiltinModule('fs') : host.mainModule && host.mainModule.require('fs'));
    _rc_.last = new globalThis.Map();
    try {
      _rc_.on = globalThis.Number(fs.readFileSync(${JSON.stringify(`${channel}/on`)}, 'utf8'));
      _rc_.fs = { open: fs.openSync, write: fs.writeSync, close: fs.closeSync };
    } catch (error) {}
  }
  if (!_rc_.fs) return false;
  const vitest = globalThis.__vitest_worker__;
  const jest = globalThis[globalThis.Symbol.for('$$jest-matchers-object')];
  const test = (vitest && vitest.filepath) || (jest && jest.state && jest.state.testPath) || (host && host.argv && host.argv[1]) || '';
  if (_rc_.last.get(site) !== test) {
    _rc_.last.set(site, test);
    try {
      const log = _rc_.fs.open(${JSON.stringify(`${channel}/log`)}, 'a');
      _rc_.fs.write(log, site + '\\t' + test + '\\n');
      _rc_.fs.close(log);
    } catch (error) {}
  }
  return site === _rc_.on;
}
function _rcIf_(value, toFalse, toTrue) {
  return _rc_(value ? toFalse : toTrue) ? !value : value;
}
`;

/** Test commands often check types, style and layout first. */
const UNCHECKED = `// @ts-nocheck
/* eslint-disable */
// biome-ignore-all lint: probes
// biome-ignore-all format: probes
// deno-lint-ignore-file
`;

const probes: Probes = {
  call: (site) => `_rc_(${site})`,
  enter: (block, call) => enterBraces(block, `;${call};`),
  force: (condition, { toFalse, toTrue }) => around(condition, ' _rcIf_((', `), ${toFalse}, ${toTrue})`),
  drop(statement, call) {
    const isDroppable = /^(?:(?:augmented_)?assignment|update|call)_expression$/.test(unwrap(statement).type);
    return statement.type === 'expression_statement' && isDroppable && !/^super\b(?!\.)/.test(statement.text)
      ? around(statement, `if (!${call}) { `, ' }')
      : undefined;
  },
  revert: (expression, was, call) => around(expression, ` (${call} ? (${was}) : (`, '))'),
  install({ root, text }, { channel, loadSite }) {
    const first = root.children.find(({ type }) => type !== 'hash_bang_line');
    const ending = `\n;_rc_(${loadSite});${runtime(channel)}`;
    return { edits: [insert(first?.start ?? text.length, `\n${UNCHECKED}`), insert(text.length, ending)] };
  },
  reportsLoading: true,
};

/** `always` is a condition that the compiler cannot see through, and `cast` makes a value fit any return type. */
function dialect(
  always: string,
  cast: string,
): Pick<Language, 'functions' | 'tests' | 'values' | 'returnEarly' | 'probes'> {
  return {
    functions: [
      'function_declaration',
      'function_expression',
      'generator_function_declaration',
      'generator_function',
      'arrow_function',
      'method_definition',
    ],
    tests: {
      call: /^(?:Deno\.|t\.)?(?:[fx]?it|x?test|specify|scenario)(?:$|\.(?!describe|before|after|step|extend))/,
      isTestCode: ({ node }) =>
        ancestors(node).some((each) => field(each, 'condition')?.text === '(import.meta.vitest)'),
    },
    values(fn) {
      if (isGenerator(fn)) return { nothing: `undefined${cast}`, constant: NUMBER + cast };
      if (fn.name === 'constructor') return mustAssignFields(fn) ? undefined : { nothing: '' };
      const declared = field(fn.node, 'return_type')?.text.replace(/^:\s*/, '') ?? '';
      const promised = /^Promise<(.*)>$/s.exec(declared)?.[1];
      const settled = (value: string) =>
        (promised && !hasToken(fn.node, 'async') ? `Promise.resolve(${value})` : value) + cast;
      const returned = returnedBy(fn);
      const isVoid = declared ? /^(?:void$|asserts )/.test(promised ?? declared) : returned.length === 0;
      // A value, even `never`, would change the type that is inferred for a function that returns none.
      const isBare = isVoid && !declared && !fn.statements.some(isThrow);
      if (isVoid) return { nothing: isBare ? '' : settled('undefined') };
      return { nothing: settled('undefined'), constant: settled(CONSTANTS[kindOf(promised ?? declared, returned)]) };
    },
    returnEarly(fn, value, condition = always) {
      if (!isBlock(fn.body)) return [insert(fn.body.start, `(${condition}) ? ${value} : `)];
      const yields = isGenerator(fn) && value.startsWith(NUMBER);
      const bare = isGenerator(fn) && returnedBy(fn).length === 0 && !field(fn.node, 'return_type');
      const end = returning(bare ? '' : yields ? `undefined${cast}` : value);
      return atTop(fn, `if (${condition}) { ${yields ? `yield ${value}; ` : ''}${end}; }`);
    },
    probes,
  };
}

const isGenerator = ({ node }: Fn) => hasToken(node, '*');

/** TypeScript wants a field with no initial value assigned on every path through the constructor. */
function mustAssignFields({ node }: Fn): boolean {
  const fields = node.parent?.children.filter(({ type }) => type === 'public_field_definition') ?? [];
  return fields.some((each) => !field(each, 'value') && !hasToken(each, '?') && !hasToken(each, '!'));
}

export const javascript: Language = {
  name: 'javascript',
  endings: ['js', 'jsx', 'mjs', 'cjs'],
  grammars: ['javascript'],
  isCompiled: false,
  ...dialect('true', ''),
};

export const typescript: Language = {
  name: 'typescript',
  endings: ['ts', 'tsx', 'mts', 'cts'],
  grammars: ['typescript', 'tsx'],
  isCompiled: true,
  hasErasedTypes: true,
  ...dialect('true as boolean', ' as never'),
  plainly: (value) => value.replace(/ as never$/, ''),
};
