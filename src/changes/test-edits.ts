/** What a PR does to the lines of its tests. A line that only moves, or is only indented anew, is the same line. */

import { languageOf } from '../languages/all.ts';
import { SOURCE_FILE } from '../languages/endings.ts';
import { decodeText } from '../text/encoding.ts';
import { type ChangedFile, without } from './files.ts';
import { isBenchmark } from './left-alone.ts';

export interface TestEdits {
  writesTests: boolean;
  /** What the removed lines call, themselves or through a variable. */
  called: string[];
}

interface Line {
  text: string;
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
/** Test files that some runners name in their ids: how such a file ends, and how such an id starts. */
const NAMED_IN_IDS = [
  { file: /(?<=^|\/)(?:test_\w+|\w+_test)(?=\.py$)/, id: /^(?=[\w.]+::)(?:\w+\.)*(?:test_\w|\w+_test\b)/ },
  { file: /(?<=^|\/)[^/]+\.(?:test|spec)(?=\.[cm]?[jt]sx?$)/, id: /^[^\s:]+\.(?:test|spec)\.[cm]?[jt]sx?::/ },
];
/** An import of the project's own module in JavaScript, or of names in Python. */
const IMPORT =
  /^(?:import|const) (?<names>[^'"=;]{1,500})(?:from |= ?require\()['"](?<module>\.[^'"]*)|^from (?<from>[\w.]+) import (?<list>\([^)]{1,2000}\)|.*)/gm;
/** A function in a Go file, with its indented body. */
const GO_FUNCTION = /^func .*(?:\r?\n(?:[\t ].*|$))*/gm;
const LINES_ABOVE = 30;

/** `ids` are all the tests of the PR's own run. */
export function testEdits(tests: readonly ChangedFile[], ids: readonly string[]): TestEdits {
  const edited = tests.filter(({ path }) => SOURCE_FILE.test(path) && !isBenchmark(path));
  const before = edited.flatMap((file) => linesOf(file.path, file.before));
  const after = edited.flatMap((file) => linesOf(file.path, file.after));
  const running = edited.filter(({ path }) => !isLeftOut(path, ids)).flatMap((file) => linesOf(file.path, file.after));
  const keyOf = ({ text }: Line): string => text.replace(/[\s;,'"`]/g, '');
  const called = [...without(before, after, keyOf), ...edited.flatMap(redirected)].flatMap((line) =>
    withItsSources(line).flatMap(line.callsIn),
  );
  return {
    writesTests: without(running, before, keyOf).length > 0,
    called: [...new Set(called)].filter((name) => !FRAMEWORK.test(name)),
  };
}

/** The lines that use a name whose import is gone: they stand unchanged, and may now call a stand-in. */
function redirected({ path, before, after }: ChangedFile): Line[] {
  if (!before || !after) return [];
  const importsIn = (bytes: Uint8Array): RegExpExecArray[] => [...decodeText(Buffer.from(bytes)).matchAll(IMPORT)];
  const kept = new Set(importsIn(after).map(({ groups }) => groups?.module ?? groups?.from));
  const names = new Set(
    importsIn(before).flatMap(({ groups: { module, from, names: bound, list } = {} }) =>
      kept.has(module ?? from) ? [] : ((bound ?? list)?.match(/[\w$]+/g) ?? []),
    ),
  );
  return linesOf(path, after).filter(({ text }) => text.match(/[\w$]+/g)?.some((word) => names.has(word)));
}

/** The run names its test files, and this is not one of them. Tests that the command does not run are not hollow. */
function isLeftOut(path: string, ids: readonly string[]): boolean {
  return NAMED_IN_IDS.some(({ file, id }) => {
    const name = file.exec(path)?.[0];
    return name !== undefined && ids.some((each) => id.test(each)) && !ids.some((each) => each.includes(name));
  });
}

function linesOf(path: string, bytes: Uint8Array | undefined): Line[] {
  const text = bytes ? decodeText(Buffer.from(bytes)) : '';
  const whole = path.endsWith('.go') ? text.replace(GO_FUNCTION, (fn) => (isNeverRun(fn) ? '' : fn)) : text;
  const [lines, callsIn] = [whole.split('\n'), callFinder(path, whole)];
  return lines.flatMap((line, index) => {
    const above = (): string[] => lines.slice(Math.max(0, index - LINES_ABOVE), index).reverse();
    return SAYS_NOTHING.test(line.trim()) ? [] : [{ text: line.slice(0, 1000), callsIn, above }];
  });
}

/** Go keeps benchmarks and examples among the tests. `go test` runs no benchmark, nor an example that states no output. */
function isNeverRun(fn: string): boolean {
  const isExample = fn.startsWith('func Example');
  return isExample ? !/\/\/ *(?:unordered )?output:/i.test(fn) : /^func \w+\(\w+ \*testing\.B\b/.test(fn);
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
