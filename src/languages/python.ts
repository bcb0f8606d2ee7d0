import { isBlock, unwrap } from '../syntax/shapes.ts';
import { descendants, field, type Node } from '../syntax/tree.ts';
import type { Block } from './blocks.ts';
import { type Fn, hasMark, ownNodes, returnedBy } from './functions.ts';
import type { Language } from './language.ts';
import { around, MOST_LOOKUPS } from './probes.ts';
import { CONSTANTS, type Edit, insert, kindOf, NUMBER, returning } from './spelling.ts';

const isGenerator = (fn: Fn) => ownNodes(fn).some(({ type }) => type === 'yield');
const isFixture = ({ marks }: Fn) => hasMark(marks, /^@(?:\w+\.)*fixture\b/);
/** pytest can be told to look in source files. `test_connection` may still be the program's own. */
const isInlineTest = (fn: Fn) =>
  fn.name.startsWith('test_') &&
  !fn.owner &&
  returnedBy(fn).length === 0 &&
  ownNodes(fn).some(({ type }) => type === 'assert_statement');

export const python: Language = {
  name: 'python',
  endings: ['py'],
  grammars: ['python'],
  functions: ['function_definition', 'lambda'],
  tests: {
    isTest: (fn) => /^test/i.test(fn.name) && !isFixture(fn),
    isTestCode: (fn) => isFixture(fn) || isInlineTest(fn),
  },
  isCompiled: false,
  hasErasedTypes: true,
  hasDocstrings: true,
  unloadable: 'raise ImportError\n',
  values(fn) {
    if (isGenerator(fn)) return { nothing: '', constant: NUMBER };
    const returned = returnedBy(fn).filter(({ type }) => type !== 'none');
    if (returned.length === 0) return { nothing: 'None' };
    const kind = kindOf(field(fn.node, 'return_type')?.text ?? '', returned);
    return { nothing: 'None', constant: kind === 'boolean' ? 'True' : CONSTANTS[kind] };
  },
  returnEarly(fn, value, condition) {
    const { body, statements } = fn;
    if (!isBlock(body)) return [insert(body.start, `${value} if ${condition ?? 'True'} else `)];
    const exit = value && isGenerator(fn) ? `yield ${value}; return` : returning(value);
    return atStartOf({ node: body, statements }, condition ? `if ${condition}: ${exit}` : exit, fn.source.text);
  },
  probes: {
    call: (site) => `_rc_(${site})`,
    enter: (block, call, { source }) => atStartOf(block, call, source.text),
    force: (condition, { toFalse, toTrue }) => around(condition, ' _rc_.force((', `), ${toFalse}, ${toTrue}) `),
    drop(statement, call, fn) {
      const assignment = statement.type === 'expression_statement' ? statement.children[0] : statement;
      const target =
        field(assignment, 'right') && /assignment$/.test(assignment?.type ?? '') && field(assignment, 'left');
      const sharesLine =
        lineBefore(fn.source.text, statement.start).trim() || /^[ \t]*;/.test(fn.source.text.slice(statement.end));
      const isCall = unwrap(statement).type === 'call' && statement.parent?.type === 'block';
      if (sharesLine) return undefined;
      // Without a variable's first assignment the code only crashes, which shows no check.
      const isBound = (name: string): boolean => (firstMentionsIn(fn.node).get(name) ?? Infinity) < statement.start;
      const isDroppable =
        target &&
        (/^(?:attribute|subscript)$/.test(target.type) || (target.type === 'identifier' && isBound(target.text)));
      return isDroppable || isCall ? [insert(statement.start, `if not ${call}: `)] : undefined;
    },
    revert: (expression, was, call) => around(expression, ` ((${was}) if ${call} else (`, ')) '),
    install({ root, text }, { channel, loadSite }) {
      const isDocstring = (node: Node, index: number): boolean => index === 0 && /string$/.test(unwrap(node).type);
      const first = root.children.find(
        (node, index) => node.type !== 'future_import_statement' && !isDocstring(node, index),
      );
      const define = `_rc_ = (lambda names: exec(${JSON.stringify(runtime(channel))}, names) or names["hit"])({})`;
      const lines = ['', ...UNCHECKED, define, `_rc_(${loadSite})`, ''];
      return { edits: [insert(first?.start ?? text.length, lines.join(newlineOf(text)))] };
    },
    reportsLoading: true,
  },
};

const firstMentions = new WeakMap<Node, Map<string, number>>();

/** Where each name first stands. It is asked for at each of a function's statements. */
function firstMentionsIn(node: Node): Map<string, number> {
  const names = (): Node[] => descendants(node).filter(({ type }) => type === 'identifier');
  const mentions =
    firstMentions.get(node) ??
    new Map(
      names()
        .map(({ text, start }) => [text, start] as const)
        .reverse(),
    );
  firstMentions.set(node, mentions);
  return mentions;
}

const newlineOf = (text: string): string => (text.includes('\r\n') ? '\r\n' : '\n');
const lineBefore = (text: string, at: number): string =>
  text.slice(text.lastIndexOf('\n', at - 1) + 1, at).replace('\uFEFF', '');

/** Puts a statement first in a block, on a line of its own. A block that stands on the line of its colon has to leave it. */
function atStartOf({ node, statements }: Pick<Block, 'node' | 'statements'>, statement: string, text: string): Edit[] {
  const newline = newlineOf(text);
  const firstOnItsLine = [statements[0], node.children[0]].find((each) => each && !lineBefore(text, each.start).trim());
  if (firstOnItsLine)
    return [insert(firstOnItsLine.start, statement + newline + lineBefore(text, firstOnItsLine.start))];
  const nextLine = `${newline}${lineBefore(text, node.parent?.start ?? 0)} `;
  return [insert(node.children[0]?.start ?? node.start, nextLine + statement + nextLine)];
}

/** Test commands often check types, style and layout first. */
const UNCHECKED = [
  '# mypy: ignore-errors',
  '# ruff: noqa',
  '# flake8: noqa',
  '# pylint: skip-file',
  '# isort: skip_file',
  '# fmt: off',
];

/** pytest names the running test in a variable. Under unittest it takes a walk up the stack, which a hot loop cannot afford. */
const runtime = (channel: string): string => `
from os import O_APPEND, O_WRONLY, close, environ, open as open_file, read, write
from sys import _getframe, modules
try:
    switch = open_file(${JSON.stringify(`${channel}/on`)}, 0)
    on = int(read(switch, 20))
    close(switch)
except Exception:
    on = None
last, walks = {}, {}
def from_pytest(test):
    path, _, name = test.rpartition(" (")[0].partition("::")
    return path + "\\t" + (name.partition("[")[0] if test.endswith("(call)") else "")
def from_stack(site):
    walks[site] = walks.get(site, 0) + 1
    frame = _getframe() if walks[site] < ${MOST_LOOKUPS} else None
    while frame:
        case = frame.f_code.co_name == "run" and "testMethod" in frame.f_code.co_varnames and frame.f_locals.get("self")
        if case:
            path = getattr(modules.get(type(case).__module__), "__file__", None) or ""
            return path + "\\t" + type(case).__name__ + "::" + case._testMethodName
        frame = frame.f_back
    return ""
def hit(site):
    if on is None:
        return False
    try:
        current = environ.get("PYTEST_CURRENT_TEST")
        test = current or from_stack(site)
        if last.get(site) != test:
            last[site] = test
            log = open_file(${JSON.stringify(`${channel}/log`)}, O_WRONLY | O_APPEND)
            write(log, ("%d\\t%s\\n" % (site, from_pytest(test) if current else test)).encode())
            close(log)
    except Exception:
        pass
    return site == on
hit.force = lambda value, to_false, to_true: (False if hit(to_false) else value) if value else (True if hit(to_true) else value)
`;
