import { unwrap } from '../syntax/shapes.ts';
import { ancestors, descendants, field, type Node } from '../syntax/tree.ts';
import { type Fn, hasMark, marksOn } from './functions.ts';
import type { Language } from './language.ts';
import { around, inFile, revertCondition, runtimeName } from './probes.ts';
import { type Edit, insert, lookUp, NUMBER, returning, TEXT, type TypeTable, type Values } from './spelling.ts';

const TEST = /^#\[(?:\w+::)*(?:test|bench|rstest|test_case|proptest|quickcheck)\b/;
const ONLY_IN_TESTS = /^#!?\[cfg\((?:all\((?:[^()]*,\s{0,80})?)?test\b/;
const DEFAULT = 'Default::default()';
const TYPES: TypeTable = [
  [/^\(\)$/, '()'],
  [/^[iu](?:\d+|size)$/, '0', NUMBER],
  [/^f(?:32|64)$/, '0.0', `${NUMBER}.0`],
  [/^bool$/, 'false', 'true'],
  [/^char$/, "'\\0'", "'x'"],
  [/^&(?:'\w+ )?str$/, '""', TEXT],
  [/^(?:String|PathBuf|Cow<.*\bstr>)$/, '"".into()', `${TEXT}.into()`],
  [/^&(?:'\w+ )?\[[^;]*\]$/, '&[]'],
  [/^(?:\w+::)*fmt::Result$/, 'Ok(())'],
  [/^(?:\w+::)*(?:Hash|BTree)(?:Map|Set)<|^VecDeque<|^(?:\w+::)*Duration$/, DEFAULT],
];

export const rust: Language = {
  name: 'rust',
  endings: ['rs'],
  grammars: ['rust'],
  functions: ['function_item'],
  tests: {
    isTest: ({ node }) => hasMark(marksOn(node), TEST),
    isTestCode: ({ marks }) => hasMark(marks, TEST) || hasMark(marks, ONLY_IN_TESTS),
    inSourceFiles: new RegExp(`${TEST.source}|${ONLY_IN_TESTS.source}`),
  },
  isCompiled: true,
  hasImplicitReturns: true,
  hasPlainFields: true,
  values(fn) {
    if (isOutOfReach(fn.body, fn)) return undefined;
    const type = field(fn.node, 'return_type');
    return type ? valuesOf(type, fn) : { nothing: '' };
  },
  returnEarly: (fn, value, condition = 'true') =>
    atStartOf(fn.body, `if ${inModule(condition, fn)} { ${returning(value)}; }`),
  probes: {
    call: (site) => `_rc_::_hit(${site})`,
    enter({ node, form }, call, fn) {
      if (isOutOfReach(node, fn)) return undefined;
      const statement = `let _ = ${inModule(call, fn)};`;
      return form === 'lone' ? around(node, `{ ${statement} `, ' }') : atStartOf(node, statement);
    },
    force: (condition, { toFalse, toTrue }, fn) =>
      condition.type.startsWith('let_') || isOutOfReach(condition, fn)
        ? undefined
        : around(condition, inModule(' _rc_::_force(', fn), `, ${toFalse}, ${toTrue})`),
    drop: (statement, call, fn) =>
      isDroppable(unwrap(statement), fn) && !isOutOfReach(statement, fn)
        ? around(statement, `if !${inModule(call, fn)} { `, ' }')
        : undefined,
    revert: (expression, was, call, fn) =>
      expression.type.startsWith('let_') || isOutOfReach(expression, fn)
        ? undefined
        : revertCondition(expression, was, inModule(call, fn)),
    install(source, { channel }) {
      const items = source.root.children.filter(
        (item) => /^(?:function|impl|trait|mod)_/.test(item.type) && field(item, 'body'),
      );
      const ending = insert(source.text.length, runtime(runtimeName(source), channel));
      return { edits: [...items.map(({ start }) => insert(start, `${UNCHECKED} `)), ending] };
    },
    mayNotBeBuilt: ({ marks }) => hasMark(marks, /^#!?\[cfg\(/),
  },
};

/**
 * The compiler runs constant code, where no probe can be called. It also runs procedural macros, and not again when another break is
 * switched on. A probe in an allocator would call itself.
 */
function isOutOfReach(node: Node, fn: Fn): boolean {
  const holders = [node, ...ancestors(node)];
  const isConstant = (each: Node): boolean =>
    each.field === 'length' ||
    /^(?:const_item|static_item|const_block|type_arguments|enum_variant)$/.test(each.type) ||
    each.children.some(({ type, text }) => type === 'function_modifiers' && /const/.test(text));
  return (
    hasMark(fn.marks, /^#\[proc_macro/) ||
    fn.source.root.children.some(({ text }) => /^use (?:proc_macro2?|syn|quote)::/.test(text)) ||
    holders.slice(0, holders.indexOf(fn.node) + 1).some(isConstant) ||
    holders.some((each) => field(each, 'trait')?.text.endsWith('GlobalAlloc'))
  );
}

/** The runtime stands at the top level of the file, outside any `mod name { }`. */
function inModule(call: string, fn: Fn): string {
  const depth = ancestors(fn.node).filter(({ type }) => type === 'mod_item').length;
  return inFile(call.replace('_rc_', `${'super::'.repeat(depth)}_rc_`), fn);
}

/** Right after the brace, since a doc comment must stay with the item below it. Only `#![...]` has to come first. */
function atStartOf({ parts }: Node, statement: string): Edit[] {
  const opening = parts.findLast(({ type }) => type === '{' || type === 'inner_attribute_item');
  return opening ? [insert(opening.end, ` ${statement} `)] : [];
}

/** A plain assignment may give a place its first value, or refill one that was moved out of. Neither can be left out. */
function isDroppable(assignment: Node, { node, parameters }: Fn): boolean {
  if (assignment.type !== 'assignment_expression') return assignment.type === 'compound_assignment_expr';
  const [left, right] = [field(assignment, 'left'), field(assignment, 'right')];
  const isCopied = (value: Node | undefined): boolean =>
    /^(?:integer|float|boolean|char)_literal$/.test(value?.type ?? '');
  if (left?.type === 'identifier') {
    const lets = descendants(node).filter(
      (each) => each.type === 'let_declaration' && field(each, 'pattern')?.text === left.text,
    );
    const values = lets.map((each) => field(each, 'value'));
    return values.length > 0 && values.every((value) => value && (isCopied(value) || isCopied(right)));
  }
  if (left?.type !== 'field_expression') return /^(?:unary|index)_expression$/.test(left?.type ?? '');
  const borrowed = parameters?.children.filter(({ text }) => /^(?:\w+: )?&/.test(text)) ?? [];
  const names = borrowed.map((each) => field(each, 'pattern')?.text ?? 'self');
  return isCopied(right) || names.some((name) => left.text.startsWith(`${name}.`));
}

function valuesOf(type: Node, fn: Fn): Values | undefined {
  const known = lookUp(TYPES, type.text);
  if (known) return known;
  if (type.type === 'tuple_type') {
    const each = type.children.flatMap((child) => valuesOf(child, fn) ?? []);
    if (each.length < type.children.length) return undefined;
    const tuple = (values: string[]) => `(${values.join(', ')},)`;
    const constant = tuple(each.map((values) => values.constant ?? values.nothing));
    return { nothing: tuple(each.map(({ nothing }) => nothing)), constant };
  }
  const argument = field(type, 'type_arguments')?.children.find((child) => child.type !== 'lifetime');
  const inner = argument && valuesOf(argument, fn);
  const some = inner?.constant ?? inner?.nothing;
  switch (field(type, 'type')?.text.split('::').at(-1)) {
    case 'Option':
      return { nothing: 'None', constant: some && `Some(${some})` };
    case 'Vec':
      return { nothing: DEFAULT, constant: some && `[${some}].into()` };
    case 'Result':
      return inner && { nothing: `Ok(${inner.nothing})`, constant: inner.constant && `Ok(${inner.constant})` };
    default:
      return derivesDefault(type.text === 'Self' ? fn.owner : type.text, fn) ? { nothing: DEFAULT } : undefined;
  }
}

function derivesDefault(name: string | undefined, { source }: Fn): boolean {
  const item = source.root.children.find(
    (each) => field(each, 'name')?.text === name && !field(each, 'type_parameters'),
  );
  return item !== undefined && marksOn(item).some(({ text }) => /^#\[derive\(.*\bDefault\b/s.test(text));
}

/** Test commands often check style and layout first. These go on each item, as a file that is `include!`d can have no `#![...]`. */
const UNCHECKED =
  '#[rustfmt::skip] #[allow(unused_qualifications, clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)]';

/**
 * libtest runs each test on a thread of that name, so each thread reports a site once. Names that start with `_` may go unused,
 * and `extern crate` also serves a `no_std` crate.
 */
const runtime = (name: string, channel: string): string => `
${UNCHECKED}
mod ${name} {
    #[allow(clippy::all)]
    extern crate std as _std;
    use self::_std::{cell::RefCell, collections::BTreeSet, env, fs, io::Write, string::String, sync::Mutex, thread, vec::Vec};
    pub(super) fn _force(value: bool, to_false: usize, to_true: usize) -> bool {
        value != _hit(if value { to_false } else { to_true })
    }
    pub(super) fn _hit(site: usize) -> bool {
        static _RUN: _std::sync::OnceLock<Option<(usize, String)>> = _std::sync::OnceLock::new();
        static _LOGGED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
        _std::thread_local!(static _SEEN: RefCell<Vec<bool>> = RefCell::new(Vec::new()));
        let Some((on, folder)) = _RUN.get_or_init(|| {
            let on = fs::read_to_string(${JSON.stringify(`${channel}/on`)}).ok()?.parse().ok()?;
            Some((on, env::var("CARGO_MANIFEST_DIR").map(|folder| folder + "/").unwrap_or_default()))
        }) else { return false };
        let is_new = _SEEN.try_with(|seen| {
            let mut seen = seen.borrow_mut();
            if seen.len() <= site { seen.resize(site + 1, false); }
            !_std::mem::replace(&mut seen[site], true)
        });
        if is_new.unwrap_or(true) {
            let thread = is_new.ok().map(|_| thread::current());
            let is_test = |name: &&str| *name != "main" && name.chars().all(|each| each.is_alphanumeric() || "_:#".contains(each));
            let name = thread.as_ref().and_then(|thread| thread.name()).filter(is_test).unwrap_or("");
            let line = _std::format!("{}\\t{}\\t{}\\n", site, folder, name);
            if _LOGGED.lock().map_or(true, |mut logged| logged.insert(line.clone())) {
                let log = fs::OpenOptions::new().append(true).open(${JSON.stringify(`${channel}/log`)});
                drop(log.and_then(|mut log| log.write_all(line.as_bytes())));
            }
        }
        site == *on
    }
}
`;
