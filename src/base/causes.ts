/** How a test fails, in a line, whatever its runner. */
import type { Failure } from '../reports/highlights.ts';
import { groupBy } from '../results/lists.ts';
import { clip } from '../text/wording.ts';

/** A value that runs up to the next label or the next thing that the test logs. */
const GO_LINES = /\S(?:(?!\.go:\d|--- FAIL|\b(?:got|want|expected):).){0,2000}/.source;
const MISMATCHES = [
  // Vitest and Chai. Without its comment, `to be` starts a phrase such as "to be called".
  /^(?:\w*Error: )?expected (?<got>.+?) to (?:be(?= .{1,400} \/\/ )|(?:deeply |strictly )?equal) (?<expected>.+?)(?: \/\/ .*)?$/m,
  // pytest
  /^(?:E +)?(?:AssertionError: )?assert (?<got>.+?) (?:==|is(?! not)) (?<expected>.+)$/m,
  // The same, where it shortens the values and then shows the part that differs.
  /^E +(?:Drill down .{1,100}\nE +\w{1,100}:|Differing items:\nE|At index \d+ diff:) +(?<got>\S.{0,400}?) != (?<expected>.{1,400}?)(?:\.\.\.)?$/m,
  // JUnit
  /expected: ?<(?<expected>.{0,400}?)> but was: ?<(?<got>.{0,400})>/,
  // Jest, RSpec, testify, Python's mocks, xUnit.net and NUnit
  /^E?[ \t]*expected(?: [a-z]{1,10})? ?: +(?<expected>\S.*)\nE?\s*(?:received|actual|got|but was)(?: [a-z]{1,10})? *: +(?<got>\S.*)$/im,
  // node:assert
  /^ +actual: (?<got>.+),\n +expected: (?<expected>.+),$/m,
  /strictly equal:\s*(?<got>\S.{0,400}?) !== (?<expected>.+?)\]?(?: \{)?$/m,
  // Go, by convention. A quoted value may itself hold these words.
  /\b(?:want|expected):? (?<expected>"(?:\\.|[^"\\])*")[,;]? (?:but )?got:? (?<got>.+)$/im,
  /(?:\bgot:?| =) (?<got>.{1,400}?)[,;]? (?:but )?(?:want|wanted|expected):? (?<expected>.+?),?$/im,
  /^.*(?<!\()\b(?:want|expected):? (?!but )(?<expected>.{1,400}?)[,;]? (?:but )?got:? (?<got>.+)$/im,
  // The same with a line or more for each value, which is also how an example fails.
  new RegExp(`\\bgot:\\s+(?<got>${GO_LINES})\\n *(?:want|expected):\\s+(?<expected>${GO_LINES})$`, 'ims'),
  new RegExp(`\\b(?:want|expected):\\s+(?<expected>${GO_LINES})\\n *got:\\s+(?<got>${GO_LINES})$`, 'ims'),
  // Mockito
  /Wanted:\s(?<expected>.{1,400});\n(?:.{0,400}\n){0,3}Actual invocations? .{0,80}\n(?<got>.{1,400});/,
  // PHPUnit
  /Failed asserting that (?<got>.{1,400}) (?:matches expected|is identical to) (?<expected>.{1,400})\.$/m,
];
/** Rust and unittest do not say which value was expected, and projects differ in which they put first. */
const TWO_SIDES = [
  /^ +left: (.+)\n +right: (.+)$/m,
  /^(?:E +)?AssertionError: (?:\w+ differ: )?(?!assert )(.{1,400}?) != (.+)$/m,
];
/** pytest's error line or that of a Go assertion library, a line that a Go test logged, and otherwise the first that says anything. */
const SUMMARIES = [
  /^E +(\S.*)$/m,
  /(?:\tError: +\t|^ +Error Msg: +)(\S.*)$/m,
  /^ *\w+\.go:\d+: (\S.*)$/m,
  /^[^\S\r\n\u2028\u2029]*(?!===|---|Failed$)(\S.*)$/m,
];
const DIFF_HEADING = /^[ \t]*[-+] (?:Expected|Received|Snapshot|actual|expected)\b|\(-(?:want|got),? \+(?:got|want)\)/m;
/** A value that the runner shortened, or only named. Its diff says more. */
const CUT_SHORT = /…|\.\.\.|^\[(?:- snapshot|Object|Array)\]/;
const NODE_WRAPPER = /^\[Error \[ERR_TEST_FAILURE\]: (.*?)(?:\] \{)?$/;
const LONGEST_SUMMARY = 160;
const LONGEST_LINE = 400;
const LONGEST_VALUE = 60;

/** A message's first line, unless only later ones say what was expected and what came. */
export function headlineOf(message: string): string | undefined {
  const [first = ''] = message.split('\n', 1);
  const [cause, ofFirst] = [message, first].map(describeCause);
  const hasValues = (text = ''): boolean => /^(?:expected .{1,200}, got|left .{1,200}, right) /.test(text);
  return hasValues(cause) && !hasValues(ofFirst) ? cause : first;
}

export function describeCause(message: string): string | undefined {
  // A Go test may start what it logs on the next line.
  const lines = message
    .replace(/(\.go:\d+:(?: Expected)?) *\n\s*/, '$1 ')
    .replace(/(\tError: +\t.{1,200}:)\n\s*/, '$1 ')
    // Mockito gives each argument of a call a line.
    .replace(/\(\n {4}([^;]{1,400})\n\);/g, (_, args: string) => `(${args.replaceAll('\n    ', ' ')});`)
    // An object's address differs between tests that fail alike.
    .replace(/ at 0x[\da-f]+/g, '')
    .split(/\r?\n/)
    .map((line) => line.slice(0, LONGEST_LINE));
  // pytest quotes the test's source, which would read like a failure.
  const errors = lines.filter((line, index) => /^E {2,}/.test(line) || (index === 0 && line.startsWith('assert ')));
  const text = (errors.length > 0 ? errors : lines).join('\n');
  const [, left, right] = TWO_SIDES.map((pattern) => pattern.exec(text)).find(Boolean) ?? [];
  if (left && right && left !== right) return contrast(['left', left], ['right', right]);
  const stated = MISMATCHES.map((pattern) => pattern.exec(text)?.groups).filter((values) => values !== undefined);
  const whole = stated.find((values) => !Object.values(values).some((value) => CUT_SHORT.test(value)));
  const hasDiff = stated.length > 0 || DIFF_HEADING.test(text);
  const { expected, got } =
    whole ??
    (hasDiff ? firstDifference(lines) : undefined) ??
    stated.find((values) => values.expected !== values.got) ??
    {};
  if (expected !== undefined && got !== undefined && expected !== got)
    return contrast(['expected', expected], ['got', got]);
  const summary = SUMMARIES.map((pattern) => pattern.exec(text)?.[1]).find(Boolean);
  return summary && clip(summary.replace(NODE_WRAPPER, '$1').replace(/^AssertionError: /, ''), LONGEST_SUMMARY);
}

/** A diff marks what was expected with a minus, unless a Go test says otherwise. */
function firstDifference(lines: readonly string[]): { expected: string; got: string } | undefined {
  const marked = lines
    .filter((line) => !DIFF_HEADING.test(line))
    .flatMap((line) => /^E?\s*([-+]\s(?!where |and ).*?),?$/s.exec(line)?.[1] ?? []);
  const hasWord = (line: string): boolean => /[\p{L}\d]/u.test(line);
  const first = (mark: string): string | undefined => {
    const own = marked.filter((line) => line[0] === mark);
    return (own.find(hasWord) ?? own[0])?.replace(mark, '').trim();
  };
  const [expected, got] = (lines.some((line) => line.includes('(-got')) ? ['+', '-'] : ['-', '+']).map(first);
  // A diff that was cut off may show no more than a bracket.
  return marked.some(hasWord) ? { expected: expected ?? 'nothing more', got: got ?? 'nothing' } : undefined;
}

type Side = [label: string, value: string];

/** Long values are shown from just before where they differ. */
function contrast([label, one]: Side, [otherLabel, other]: Side): string {
  let same = 0;
  while (same < one.length && one[same] === other[same]) same++;
  const isLong = Math.max(one.length, other.length) > LONGEST_VALUE && same > LONGEST_VALUE / 2;
  const inLine = (value: string): string => value.replace(/\n */g, ' ').trimEnd();
  const show = (value: string): string =>
    clip(inLine(isLong ? `…${value.slice(same - 15).replace(/^[\udc00-\udfff]/, '')}` : value), LONGEST_VALUE) ||
    'no visible text';
  return `${label} ${show(one)}, ${otherLabel} ${show(other)}`;
}

/** The tests with like causes together, the commonest first, and each one's cause if it was kept. */
export function byCause(
  ids: readonly string[],
  failures: readonly Failure[],
): [id: string, cause: string | undefined][] {
  const causes = new Map(failures.map(({ id, message }) => [id, describeCause(message)]));
  const commonestFirst = (tests: readonly string[], keyOf: (id: string) => string): string[][] =>
    [...groupBy(tests, keyOf).values()].sort((a, b) => b.length - a.length);
  const causeOf = (id: string): string => causes.get(id) ?? '';
  const kinds = commonestFirst(ids.filter(causeOf), (id) => causeOf(id).replace(/\d+|'[^']*'|"[^"]*"/g, '_'));
  const ordered = [
    ...kinds.flatMap((kind) => commonestFirst(kind, causeOf).flat()),
    ...ids.filter((id) => !causeOf(id)),
  ];
  return ordered.map((id) => [id, causes.get(id)]);
}
