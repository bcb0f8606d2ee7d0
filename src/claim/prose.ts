/**
 * Finds where a PR's prose says how many tests pass. Most such counts are for a subset, which is harmless: only
 * one above what passed is ever reported. So the care here goes into counts that are no claim about this run.
 */

export interface ProseCount {
  passed: number;
  sentence: string;
}

const COUNT = String.raw`(?<![\w.,#/:=+-])(\d{1,3}(?:,\d{3}){1,3}|\d{1,9})`;
const PASS = String.raw`(?:pass(?:ed|es|ing)?|green)\b(?!-)`;
const TESTS = '(?:tests?|specs|test cases)';
const LINKING = '(?:(?:are|were|all|now|still) ){0,3}';
const OUT_OF = String.raw`(?: ?/ ?[\d,]{1,11}| of [\d,]{1,11})?`;

const CLAIMS = [
  new RegExp(`${COUNT}${OUT_OF} ${TESTS} ${LINKING}${PASS}`, 'gi'),
  // With no noun it must read like a runner's summary, and not like "3 passes" or "5 passing cars".
  new RegExp(
    String.raw`${COUNT}${OUT_OF} (?:pass(?:ed|ing)\b(?!-| (?!in\b|and\b|with\b|on\b|locally\b)\p{L})|pass\W{1,3}\d+ fail)`,
    'giu',
  ),
  new RegExp(String.raw`\b(?:suite|tests) ${LINKING}${PASS}:? \(${COUNT}(?: ${TESTS}|/\d+)?\)`, 'gi'),
];

/** Words that make a count one of another time or place, a wish or a denial. */
const NOT_THIS_RUN = new RegExp(
  String.raw`\b(?:before|previously|earlier|originally|was|used to|revert\w*|without|baseline|on (?:main|master)\b:|` +
    String.raw`upstream|downstream|if|once|when|until|unless|should|must|will|would|expect\w*|make sure|ensure|` +
    String.raw`confirm that|not|never|e\.g|example|combined|in total across|each of|times)\b`,
  'i',
);

/** A run of some other set of tests, which may be larger than the gate's. */
const OTHER_SELECTION = new RegExp(
  String.raw`\s(?:-[ktmp]|--(?:filter|grep|workspace=|project|package))\b|\bdeselected\b|` +
    String.raw`\b(?:vitest|jest|pytest|mocha|rspec|test)(?: run)? (?!\./\.\.\.)[\w.-]*/|` +
    String.raw`\b(?:e2e|end-to-end|integration|browser|smoke|conformance|frontend|backend|manual)\b|\btest:\w`,
  'i',
);

/** Counts of other things that pass. */
const NOT_TESTS = /\b(?:test files|test suites|snapshots|checks|jobs|assertions|lint\w*)\W*$|\bchecks?:/i;

export function passCountsIn(lines: readonly string[]): ProseCount[] {
  return ownLines(lines).flatMap(({ line, leadIn }) => (isAboutAnotherRun(leadIn) ? [] : countsInLine(line)));
}

/** The lines in which the author speaks: not a pasted prompt or changelog, nor a box that is yet to be ticked. */
export function ownLines(lines: readonly string[]): { line: string; leadIn: string }[] {
  const own = [];
  let inBorrowedText = false;
  let leadIn = '';
  for (const line of lines) {
    if (/<summary>[^<]{0,40}(?:prompt|release notes|changelog|original issue)/i.test(line)) inBorrowedText = true;
    // A heading, a prompt or a line ending in a colon says what the lines under it are about.
    if (/^(?:#|\$ )|:\**$/.test(line)) leadIn = line.slice(0, 300);
    if (!inBorrowedText && !/^[-*+] \[ \]/.test(line)) own.push({ line, leadIn });
    if (/<\/details>/i.test(line)) inBorrowedText = false;
  }
  return own;
}

function isAboutAnotherRun(text: string): boolean {
  return NOT_THIS_RUN.test(text) || OTHER_SELECTION.test(text);
}

function countsInLine(line: string): ProseCount[] {
  if (!/pass|green/i.test(line)) return [];
  const plain = line
    .replace(/"[^"]{0,200}"|“[^”]{0,200}”|~~[^~]{0,200}~~/g, '')
    .replace(/[*_`]/g, '')
    .replace(/ {2,}/g, ' ');
  return plain.split(/(?<=[.!?])(?<!e\.g\.) /).flatMap((sentence) => {
    if (isAboutAnotherRun(sentence)) return [];
    return CLAIMS.flatMap((pattern) => [...sentence.matchAll(pattern)]).flatMap(({ 1: count = '', index }) => {
      const before = sentence.slice(Math.max(0, index - 24), index);
      return NOT_TESTS.test(before) || isALabel(before) ? [] : { passed: Number(count.replaceAll(',', '')), sentence };
    });
  });
}

/** In "Node 24 passes" and "the RFC 3339 tests pass" the number is part of a name. */
function isALabel(before: string): boolean {
  const [, word] = /(\p{L}[\p{L}.]{0,24}) $/u.exec(before.replace(/(?:[\d.]{1,24},? (?:and |or )?){1,12}$/, '')) ?? [];
  const leadsToACount =
    /^(?:all|the|and|with|now|has|have|shows?|gives?|reports?|tests?|suite|ran|verified|confirmed|are|ok\.?|total)$/i;
  return word !== undefined && !leadsToACount.test(word);
}
