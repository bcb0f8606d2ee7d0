import type { Parser } from 'tap-parser';
import { clip } from '../../text/wording.ts';
import { cutOff, type Emit, pastLimit, type ReportFormat, type ReportNotes, UnreadableReport } from '../format.ts';
import { REPORT_LIMITS } from '../limits.ts';
import { appendLine } from '../rows.ts';
import { firstLines, type LineReader, lineStream } from '../text/lines.ts';
import { checkPlan, severalStreams } from './plan.ts';
import { type Notes, pointParser } from './points.ts';

const VERSION = /^TAP version \d+$/i;
const PLAN = /^\d+\.\.\d+(?:\s+#.*)?$/;
/** Plain `go test` has a tab after its "ok". */
const POINT = /^((?:not )?ok)(?: (\d+))?(?= (?! *\t)|$)/;
const BAIL_OUT = /^Bail out!/i;
const SUBTEST = /^# Subtest(?:: |$)/;
/** node:test 20 numbers a file that has no tests of its own by its place among the files. */
const NODE_FILE = /\.[cm]?[jt]sx?$/;
const PROVE_HEADING = /^(?:\[[\d:]+\] )?\S+\.t \.{2,}$/;
const INDENT = 4;

/**
 * Hands tap-parser only the lines that give the stream its structure. It would parse every YAML block, which takes far
 * longer than all the rest, and keep every comment. Points are numbered afresh, so that each finds its notes.
 */
class TapReader implements LineReader {
  readonly #parser: Parser;
  #failuresWanted: number;
  readonly #notes = new Map<number, Notes>();
  /** The latest point, while lines may still belong to it. */
  #point: { notes: Notes; wantsText: boolean } | undefined;
  /** The indentation of the YAML block that is open. */
  #yamlIndent: number | undefined;
  #points = 0;
  readonly #outerNumbers: number[] = [];
  #hasPlan = false;
  #isInSubtest = false;

  constructor(emit: Emit, failuresWanted: number) {
    this.#failuresWanted = failuresWanted;
    this.#parser = pointParser(emit, (point) => {
      const notes = this.#notes.get(point);
      this.#notes.delete(point);
      return notes;
    });
  }

  line(line: string): void {
    const indent = line.search(/\S/);
    if (indent < 0) return;
    const text = line.slice(indent).trimEnd();
    if (this.#yamlIndent !== undefined && indent >= this.#yamlIndent) {
      this.#addYaml(line.slice(this.#yamlIndent).trimEnd());
      return;
    }
    this.#yamlIndent = this.#point && indent > 0 && text === '---' ? indent : undefined;
    if (indent % INDENT === 0 && !line.startsWith('\t') && this.#addStructure(text, indent)) return;
    if (this.#point?.wantsText && text.startsWith('#'))
      this.#point.notes.comments = appendLine(this.#point.notes.comments, text.slice(1).trim());
  }

  end(rest: string): ReportNotes {
    // The rest of a point's line could be a longer name or a directive.
    if (POINT.test(rest)) throw cutOff('its last test has no line ending');
    this.line(rest);
    if (!this.#hasPlan) throw cutOff('it has no plan, such as 1..5');
    this.#parser.end();
    if (this.#parser.planStart === -1 || this.#isInSubtest) throw cutOff('it ends inside a subtest');
    checkPlan(this.#parser, this.#outerNumbers);
    return {};
  }

  #addYaml(line: string): void {
    if (line === '...') {
      this.#yamlIndent = undefined;
      // A comment after this is not about the point. In tape it is the next test's title.
      this.#point = undefined;
    }
    if (!this.#point) return;
    const { notes, wantsText } = this.#point;
    if (line === "type: 'suite'") notes.isSuite = true;
    else if (wantsText) notes.yaml = appendLine(notes.yaml, line);
  }

  /** Passes the line on if it is part of the structure. */
  #addStructure(text: string, indent: number): boolean {
    if (BAIL_OUT.test(text)) throw cutOff(`the run gave up with "${clip(text, 200)}"`);
    if (indent === 0 && PROVE_HEADING.test(text))
      throw new UnreadableReport("is prove's console text. Set PERL_TEST_HARNESS_DUMP_TAP to get each test file's TAP");
    const point = POINT.exec(text);
    const isPlan = !point && PLAN.test(text);
    if (!point && !isPlan && !SUBTEST.test(text) && !(text === '}' && this.#isInSubtest)) return false;
    if (indent >= INDENT * REPORT_LIMITS.depth) throw pastLimit(`${REPORT_LIMITS.depth} levels of nesting`);
    if (indent === 0 && isPlan && this.#hasPlan) throw severalStreams();
    this.#hasPlan ||= indent === 0 && isPlan;
    this.#isInSubtest = indent > 0 || (point !== null && text.endsWith(' {'));
    this.#point = undefined;
    let passed = text;
    if (point) {
      const notes = { yaml: '', comments: '', isSuite: false };
      const wantsText = point[1] !== 'ok' && !/ # (?:todo|skip)/i.test(text) && this.#failuresWanted-- > 0;
      this.#point = { notes, wantsText };
      this.#notes.set(++this.#points, notes);
      if (indent === 0) this.#outerNumbers.push(NODE_FILE.test(text) ? Number.NaN : Number(point[2]));
      passed = `${point[1]} ${this.#points}${text.slice(point[0].length)}`;
    }
    this.#parser.parse(`${' '.repeat(indent)}${passed}\n`);
    return true;
  }
}

export const tap: ReportFormat = {
  recognises(head) {
    // npm prints the script first.
    const lines = firstLines(head).filter((line) => !line.startsWith('> '));
    if (VERSION.test(lines[0] ?? '')) return true;
    const outer = lines.filter((line) => !/^[\s#]/.test(line)).slice(0, 20);
    const points = outer.filter((line) => !PLAN.test(line));
    if (!points.every((line) => /^(?:not )?ok(?: \d+\b| - |$)/.test(line))) return false;
    // Without a plan, a line or two that start with "ok" could be anyone's notes.
    const isCounting = points.length > 2 && points.every((line, index) => /\d+/.exec(line)?.[0] === `${index + 1}`);
    return isCounting || (points.length > 0 && points.length < outer.length);
  },
  isMarkedBy: (line) => VERSION.test(line) || PLAN.test(line) || BAIL_OUT.test(line) || /^(?:not )?ok \d/.test(line),
  // A subtest's failure is told again by each point that closes it.
  open: (emit, failuresWanted) => lineStream(new TapReader(emit, 4 * failuresWanted)),
};
