/** What a PR does to the lines of its tests. A line that only moves, or is only indented anew, is the same line. */

import { languageOf } from '../languages/all.ts';
import { SOURCE_FILE } from '../languages/endings.ts';
import { type Fn, functionsIn, marksOn } from '../languages/functions.ts';
import { isTestCode } from '../languages/tests.ts';
import { without } from '../results/lists.ts';
import { decodeText } from '../text/encoding.ts';
import { type ChangedFile, type Side, treeAt } from './files.ts';
import { isBenchmark } from './left-alone-paths.ts';
import { filesNotRun } from './not-run.ts';

export interface TestEdits {
  /** A test that the command runs gains a line. */
  writesTests: boolean;
  /** The files that the command runs and whose tests gain or lose a line. Deleted files are left out. */
  editedFiles: string[];
  /** What the removed lines call, themselves or through a variable. */
  called: string[];
  removed: RemovedLine[];
}

export interface RemovedLine {
  path: string;
  text: string;
}

interface Line extends RemovedLine {
  /** The names of the functions that a line of its file may call. */
  callsIn: (text: string) => string[];
  /** The lines just above it, nearest first. */
  above: () => string[];
}

const SAYS_NOTHING = /^(?:\W*$|\/\/|#(?!\[)|\/?\*|(?:import|from|use|using|package)\b|.*= ?require\()/;
const CALL =
  /(?<![\p{L}\d_$])([\p{L}_$][\p{L}\d_$]*)[?!]?(?:<[\w ,[\]]*>)?\(|\.([\p{L}_][\p{L}\d_]*)((?:\[[\w ,]*\])?\(|::<|<)?/gu;
const FRAMEWORK =
  /^(?:assert\w*|expect|require|it|test|describe|if|for|while|catch|function|func|async|(?:deep|strict|deepStrict|not)?[eE]qual|to(?:Be|Equal|Throw|Have|Match|Contain|Strict)\w*|(?:Error|Fatal|Log)f?|Run|raises|length|len)$/;
/** `JSON.parse` is not the project's `parse`. Names that a project may give a module of its own are not listed. */
const LIBRARY_MEMBER =
  /(?<![\w$.])(?:JSON|Object|Math|Array|Promise|vi|jest|sinon|os|sys|mock|monkeypatch|pytest|fmt|reflect)(?:\.\w+)+/g;
/** The same for an import from Go's own library, whose `errors.New` and `time.Parse` have so many namesakes. */
const GO_LIBRARY =
  /^(?:import)?[ \t]*"(?:(?:encoding|io|net|net\/http|path)\/)?(bufio|bytes|context|errors|filepath|http|httptest|io|ioutil|json|math|net|regexp|slices|sort|strconv|strings|sync|time|url)"$/gm;
/** An import of the project's own module in JavaScript, or of names in Python. */
const IMPORT =
  /^(?:import|const) (?<names>[^'"=;]{1,500})(?:from |= ?require\()['"](?<module>\.[^'"]*)|^from (?<from>[\w.]+) import (?<list>\([^)]{1,2000}\)|.*)/gm;
const LINES_ABOVE = 30;

/** Of source files among `files`, only the tests that stand in them count. `ids` are all the tests of the PR's own run. */
export function testEdits(files: readonly ChangedFile[], ids: readonly string[]): TestEdits {
  const edited = files.filter(({ path }) => SOURCE_FILE.test(path) && !isBenchmark(path));
  const notRun = filesNotRun(edited, ids);
  const running = new Set(edited.flatMap(({ path, after }) => (after && !notRun.has(path) ? path : [])));
  const before = edited.flatMap((file) => linesOf(file, 'before'));
  const after = edited.flatMap((file) => linesOf(file, 'after'));
  const keyOf = ({ text }: Line): string => lineKey(text);
  // A line that stays in its file must not cancel a new copy of itself in another.
  const inPlace = (line: Line): string => `${line.path}\0${keyOf(line)}`;
  const [left, came] = [without(before, after, inPlace), without(after, before, inPlace)];
  const isRun = ({ path }: Line): boolean => running.has(path);
  const [removed, added] = [without(left, came, keyOf), without(came.filter(isRun), left, keyOf)];
  const called = [...removed, ...edited.flatMap(redirected)].flatMap((line) =>
    withItsSources(line).flatMap(line.callsIn),
  );
  return {
    writesTests: added.length > 0,
    editedFiles: [...new Set([...added, ...removed.filter(isRun)].map(({ path }) => path))],
    called: [...new Set(called)].filter((name) => !FRAMEWORK.test(name)),
    removed,
  };
}

/** Equal for lines that differ only in their layout. */
export const lineKey = (text: string): string => text.replace(/[\s;,'"`]/g, '');

/** The lines that use a name whose import is gone: they stand unchanged, and may now call a stand-in. */
function redirected(file: ChangedFile): Line[] {
  const { before, after } = file;
  if (!before || !after) return [];
  const importsIn = (bytes: Uint8Array): RegExpExecArray[] => [...decodeText(bytes).matchAll(IMPORT)];
  const kept = new Set(importsIn(after).map(({ groups }) => groups?.module ?? groups?.from));
  const names = new Set(
    importsIn(before).flatMap(({ groups: { module, from, names: bound, list } = {} }) =>
      kept.has(module ?? from) ? [] : ((bound ?? list)?.match(/[\w$]+/g) ?? []),
    ),
  );
  return linesOf(file, 'after').filter(({ text }) => text.match(/[\w$]+/g)?.some((word) => names.has(word)));
}

function linesOf(file: ChangedFile, side: Side): Line[] {
  const { path } = file;
  const whole = testCodeOf(file, side);
  const [lines, callsIn] = [whole.split('\n'), callFinder(path, whole)];
  return lines.flatMap((line, index) => {
    const above = (): string[] => lines.slice(Math.max(0, index - LINES_ABOVE), index).reverse();
    return SAYS_NOTHING.test(line.trim()) ? [] : [{ path, text: line.slice(0, 1000), callsIn, above }];
  });
}

/** Of a test file, all but the functions that never run. Of a source file, only its tests and their helpers. */
export function testCodeOf(file: ChangedFile, side: Side): string {
  const [bytes, source] = [file[side], treeAt(file, side)];
  if (!source) return file.isTest && bytes ? decodeText(bytes) : '';
  const functions = functionsIn(source);
  if (!file.isTest) {
    const tests = functions.filter(isTestCode).flatMap(({ node }) => [...marksOn(node), node]);
    return tests.map(({ text }) => text).join('\n');
  }
  return functions.filter(isNeverRun).reduce((text, { node }) => text.replace(node.text, ''), source.text);
}

/** Go keeps benchmarks and examples among the tests. `go test` runs no benchmark, nor an example that states no output. */
function isNeverRun({ source, name, parameters, body }: Fn): boolean {
  if (source.language.name !== 'go') return false;
  if (name.startsWith('Example')) return !/\/\/ *(?:unordered )?output:/i.test(body.text);
  return /^\(\w+ \*testing\.B\b/.test(parameters?.text ?? '');
}

function callFinder(path: string, whole: string): Line['callsIn'] {
  const imported = path.endsWith('.go') ? [...whole.matchAll(GO_LIBRARY)] : [];
  const packages = [...new Set(imported.map(([, name]) => name))];
  const ofLibrary = new RegExp(`(?<![\\w.])(?:${packages.join('|')})\\.\\w+`, 'g');
  const hasProperties = !languageOf(path)?.hasPlainFields;
  return (text) => {
    const own = (packages.length > 0 ? text.replace(ofLibrary, '') : text).replace(LIBRARY_MEMBER, '');
    return [...own.matchAll(CALL)].flatMap(
      ([, call, member, opens]) => call ?? (((hasProperties || opens) && member) || []),
    );
  };
}

/** `assert result == 5` checks whatever gave `result` its value. */
function withItsSources({ text, above }: Line): string[] {
  const wordsOf = (line: string): string[] => line.match(/[\w$]+/g) ?? [];
  const open = new Set(wordsOf(text.replace(/(["'])(?:\\.|(?!\1)[^\\]){0,1000}\1/g, '')));
  const sources = above().filter((line) => {
    const [, assigned = ''] = /^([^=(]{1,200}):?=(?![=>])/.exec(line) ?? [];
    const names = wordsOf(assigned).filter((word) => !/^(?:const|let|var|val|final|mut)$/.test(word));
    return names.filter((name) => open.delete(name)).length > 0;
  });
  return [text, ...sources];
}
