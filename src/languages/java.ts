import { namesIn, unwrap } from '../syntax/shapes.ts';
import { ancestors, descendants, field, hasToken, type Node } from '../syntax/tree.ts';
import { type Fn, hasMark, marksOn } from './functions.ts';
import type { Language } from './language.ts';
import { around, enterBraces, inFile, MOST_LOOKUPS, revertCondition, revertStatement, runtimeName } from './probes.ts';
import { atTop, insert, lookUp, NUMBER, returning, TEXT, type TypeTable } from './spelling.ts';

const TYPES: TypeTable = [
  [/^void$/, ''],
  [/^(?:byte|short|int|long|float|double|char)$/, '0', NUMBER],
  [/^boolean$/, 'false', 'true'],
  [/^Boolean$/, 'null', 'true'],
  [/^(?:Byte|Short|Integer|Number)$/, 'null', NUMBER],
  [/^Long$/, 'null', `${NUMBER}L`],
  [/^Double$/, 'null', `${NUMBER}.0`],
  [/^(?:String|CharSequence|Object)$/, 'null', TEXT],
  [/^(?:java\.util\.(?:List|Collection)|Iterable)<.*>$/, 'null', 'new java.util.ArrayList<>()'],
  [/^java\.util\.Set<.*>$/, 'null', 'new java.util.HashSet<>()'],
  [/^java\.util\.Map<.*>$/, 'null', 'new java.util.HashMap<>()'],
  [/./, 'null'],
];

export const java: Language = {
  name: 'java',
  endings: ['java'],
  grammars: ['java'],
  functions: ['method_declaration', 'constructor_declaration'],
  tests: {
    isTest: ({ name, node }) =>
      name.startsWith('test') ||
      hasMark(marksOn(node), /^@(?:\w+\.)*(?:(?:Parameterized|Repeated)?Test|TestFactory)\b/),
    isTestCode: ({ marks }) =>
      hasMark(marks, /^@(?:\w+\.)*(?:(?:Parameterized|Repeated)?Test|(?:Before|After)(?:Each|All))\b/),
    // An AssertionError is no Exception.
    caughtBy: /Throwable/,
  },
  isCompiled: true,
  hasPlainFields: true,
  values(fn) {
    const type = field(fn.node, 'type');
    if (type) return lookUp(TYPES, inFull(type.text, fn) + (field(fn.node, 'dimensions')?.text ?? ''));
    return mustAssignFields(fn) ? undefined : { nothing: '' };
  },
  returnEarly: (fn, value, condition = 'true') => atTop(fn, `if (${inFile(condition, fn)}) { ${returning(value)}; }`),
  probes: {
    call: (site) => `_rc_.hit(${site})`,
    enter(block, call, fn) {
      const statement = `${inFile(call, fn)};`;
      if (block.node === fn.body) return atTop(fn, statement);
      // A statement between two labels would be a fall-through, of which the compiler warns.
      if (block.form === 'case' && block.statements.length === 0) return undefined;
      return enterBraces(block, isYielded(block.node) ? `${statement} yield` : statement);
    },
    force: (condition, { toFalse, toTrue }, fn) =>
      isFollowed(condition) ? undefined : around(condition, inFile(' _rc_.force(', fn), `, ${toFalse}, ${toTrue})`),
    revert(expression, was, probe, fn) {
      const call = inFile(probe, fn);
      return (
        revertStatement(expression, was, call) ??
        (isFollowed(expression) ? undefined : revertCondition(expression, was, call))
      );
    },
    drop: (statement, call, fn) =>
      isDroppable(statement, fn) ? around(statement, `if (!${inFile(call, fn)}) { `, ' }') : undefined,
    install(source, { channel }) {
      const start = source.root.children[0]?.start ?? 0;
      return { edits: [insert(start, UNCHECKED), insert(source.text.length, runtime(runtimeName(source), channel))] };
    },
  },
};

/** The compiler follows a condition to see which variables are bound or assigned, and may need a constant to stay one. */
function isFollowed(condition: Node): boolean {
  const binds = (node: Node): boolean =>
    /^(?:assignment_expression|record_pattern)$/.test(node.type) ||
    (node.type === 'instanceof_expression' && field(node, 'name') !== undefined);
  const isConstant = !condition.text.includes('(') && namesIn(condition).every((name) => /^[A-Z]/.test(name));
  return isConstant || descendants(condition).some(binds);
}

/** A collection's type with its package, since a `List` may be some library's own. */
function inFull(type: string, { source }: Fn): string {
  const name = /^(?:List|Collection|Set|Map)(?=<)/.exec(type)?.[0];
  const imports = name ? source.root.children.filter((each) => each.type === 'import_declaration') : [];
  const from =
    imports.find(({ text }) => text.endsWith(`.${name};`)) ??
    imports.find(({ text }) => text.endsWith(' java.util.*;'));
  return from && / java\.util\.[\w*]+;/.test(from.text) ? `java.util.${type}` : type;
}

/** Whether this is the `value;` of `case 1 -> value;` in a switch that is an expression. */
function isYielded(node: Node): boolean {
  if (node.type !== 'expression_statement' || node.parent?.type !== 'switch_rule') return false;
  const [, , whole, holder, outer] = ancestors(node);
  if (holder?.type === 'expression_statement') return outer?.type === 'switch_rule';
  const isArm = /_statement$/.test(holder?.type ?? '') && /^(?:body|consequence|alternative)$/.test(whole?.field ?? '');
  return (
    !isArm && !/^(?:block|constructor_body|switch_block_statement_group|labeled_statement)$/.test(holder?.type ?? '')
  );
}

/** Not if it may give a local variable or a final field its first value. */
function isDroppable(statement: Node, { node }: Fn): boolean {
  if (statement.type !== 'expression_statement' || isYielded(statement)) return false;
  if (!/^(?:(?:assignment|update)_expression|method_invocation)$/.test(unwrap(statement).type)) return false;
  const assigned = descendants(statement).flatMap((each) =>
    each.type === 'assignment_expression' && hasToken(each, '=')
      ? [field(each, 'left')?.text.replace(/^this\./, '')]
      : [],
  );
  const members = node.type === 'constructor_declaration' ? (node.parent?.children ?? []) : [];
  if (members.length > 0 && node.parent?.parent?.type === 'record_declaration') return false;
  return ![...descendants(node), ...members]
    .filter((each) => each.type === 'local_variable_declaration' || isFinalField(each))
    .flatMap(withoutValue)
    .some((name) => assigned.includes(name));
}

const isFinalField = ({ type, children }: Node): boolean =>
  type === 'field_declaration' && children.some((child) => hasToken(child, 'final') && !hasToken(child, 'static'));

const withoutValue = ({ children }: Node): (string | undefined)[] =>
  children
    .filter((child) => child.field === 'declarator' && !field(child, 'value'))
    .map((child) => field(child, 'name')?.text);

/** A constructor may not return before every final field has its value. */
function mustAssignFields({ node }: Fn): boolean {
  if (node.parent?.parent?.type === 'record_declaration') return true;
  return (node.parent?.children ?? []).some((each) => isFinalField(each) && withoutValue(each).length > 0);
}

/** Builds often check style and layout first. */
const UNCHECKED = '/* CHECKSTYLE:OFF */ /* spotless:off */ /* @formatter:off */ ';

/**
 * The running test is the method that the framework called by reflection. One in an abstract class may belong to any subclass.
 * Names are given in full, since the package may have a `String` of its own.
 */
const runtime = (name: string, channel: string): string => `
@java.lang.SuppressWarnings({"all", "PMD"})
final class ${name} {
  private static final int ON = read();
  private static final java.util.Map<java.lang.Integer, java.lang.Integer> LOOKUPS = new java.util.concurrent.ConcurrentHashMap<>();
  private static final java.util.Set<java.lang.String> SEEN = java.util.concurrent.ConcurrentHashMap.newKeySet();

  private static int read() {
    try (java.io.RandomAccessFile file = new java.io.RandomAccessFile(${JSON.stringify(`${channel}/on`)}, "r")) {
      return java.lang.Integer.parseInt(file.readLine());
    } catch (java.lang.Exception error) {
      return -1;
    }
  }

  static boolean force(boolean value, int toFalse, int toTrue) {
    return value != hit(value ? toFalse : toTrue);
  }

  static boolean hit(int site) {
    if (ON >= 0 && LOOKUPS.getOrDefault(site, 0) <= ${MOST_LOOKUPS}) {
      log(site, LOOKUPS.merge(site, 1, java.lang.Integer::sum) > ${MOST_LOOKUPS} ? null : caller());
    }
    return site == ON;
  }

  private static java.lang.StackTraceElement caller() {
    java.lang.StackTraceElement called = null;
    boolean isReflected = false;
    for (java.lang.StackTraceElement frame : new java.lang.Throwable().getStackTrace()) {
      java.lang.String type = frame.getClassName();
      if (isReflected && (type.startsWith("org.junit.") || type.startsWith("junit.") || type.startsWith("org.testng."))) return called;
      isReflected = type.startsWith("java.lang.reflect.") || type.startsWith("jdk.internal.reflect.") || type.startsWith("sun.reflect.");
      if (!isReflected) called = frame;
    }
    return null;
  }

  private static void log(int site, java.lang.StackTraceElement frame) {
    if (!SEEN.add(site + (frame == null ? "" : " " + frame.getClassName() + " " + frame.getMethodName()))) return;
    java.io.File file = new java.io.File(${JSON.stringify(`${channel}/log`)});
    if (!file.exists()) return;
    try (java.io.OutputStream log = new java.io.FileOutputStream(file, true)) {
      log.write((site + "\\t" + (frame == null ? "\\t" : describe(frame)) + "\\n").getBytes(java.nio.charset.StandardCharsets.UTF_8));
    } catch (java.lang.Exception error) {
      return;
    }
  }

  private static java.lang.String describe(java.lang.StackTraceElement frame) {
    try {
      java.lang.Class<?> type = java.lang.Class.forName(frame.getClassName(), false, java.lang.Thread.currentThread().getContextClassLoader());
      if (java.lang.reflect.Modifier.isAbstract(type.getModifiers())) return "\\t";
      java.lang.String file = frame.getClassName().replaceAll("[^.]*$", "").replace('.', '/') + frame.getFileName() + "\\t";
      for (java.lang.reflect.Method method : type.getDeclaredMethods()) {
        if (!method.getName().equals(frame.getMethodName())) continue;
        for (java.lang.annotation.Annotation mark : method.getAnnotations()) {
          if (mark.annotationType().getSimpleName().matches("(Parameterized|Repeated)?Test|TestFactory")) return file + method.getName();
        }
      }
      return file;
    } catch (java.lang.Exception | java.lang.LinkageError error) {
      return "\\t";
    }
  }
}
`;
