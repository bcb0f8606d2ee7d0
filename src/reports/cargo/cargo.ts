import { clip } from '../../text/wording.ts';
import { cutOff, type Emit, type ReportFormat, type ReportNotes, UnreadableReport } from '../format.ts';
import { detached, suiteFailure } from '../rows.ts';
import { firstLines, type LineReader, lineStream } from '../text/lines.ts';
import { BLOCK_START, Block, RESULT } from './block.ts';

/** The binary's name without its hash is all that every release, and `--verbose`, says of a target. */
const TARGET = /^ {5}Running .*[/\\]([\w-]{1,255})-[0-9a-f]{16}\b|^ {3}Doc-tests ([\w-]{1,255})$/;
const BUILDING = /^(?: {3}Compiling \S+ v\d+\.\d+\.\d| {4}Finished .* target\(s\) in \d)/;
const NOT_BUILT = /^error: could not compile /;
const TARGET_FAILED = /^error: (?:doc)?test failed, to rerun pass /;

class CargoReader implements LineReader {
  readonly #emit: Emit;
  readonly #failuresWanted: number;
  #target = '';
  #block: Block | undefined;
  #hasResult = false;
  #targetHasFailure = false;
  #targetIsSilent = false;

  constructor(emit: Emit, failuresWanted: number) {
    this.#emit = emit;
    this.#failuresWanted = failuresWanted;
  }

  line(untrimmed: string): void {
    const line = untrimmed.trimEnd();
    if (!this.#block) {
      this.#between(line);
      return;
    }
    const rows = this.#block.line(line, this.#target);
    if (!rows) return;
    this.#block = undefined;
    this.#hasResult = true;
    this.#targetHasFailure ||= rows.some(({ status }) => status === 'failed');
    for (const row of rows) this.#emit(row);
  }

  end(rest: string): ReportNotes {
    if (RESULT.test(rest)) this.line(rest);
    else if (rest && !this.#block) throw cutOff('it ends in the middle of a line');
    if (this.#block || this.#targetIsSilent) {
      const target = this.#target ? `the target ${clip(this.#target, 100)}` : 'a target';
      throw cutOff(`${target} has no result. Did a test abort or exit the process?`);
    }
    if (!this.#hasResult) throw cutOff('it ends before any test ran');
    return {};
  }

  /** A line of cargo's own, or of a target with a harness of its own. */
  #between(line: string): void {
    const [, binary, target = binary] = TARGET.exec(line) ?? [];
    const size = BLOCK_START.exec(line)?.[1];
    if (line) this.#targetIsSilent = target !== undefined;
    if (target) {
      this.#target = detached(target);
      this.#targetHasFailure = false;
    } else if (size) {
      this.#block = new Block(Number(size), this.#failuresWanted);
    } else if (NOT_BUILT.test(line)) {
      throw new UnreadableReport(`shows that the tests did not compile: ${clip(line, 200)}`);
    } else if (!this.#targetHasFailure && (TARGET_FAILED.test(line) || line.startsWith('test result: FAILED'))) {
      this.#targetHasFailure = true;
      this.#hasResult = true;
      this.#emit(suiteFailure(this.#target, { summary: line, text: '' }));
    }
  }
}

export const cargoTest: ReportFormat = {
  recognises(head) {
    const [first = '', second = ''] = firstLines(head);
    return (
      BUILDING.test(first) ||
      TARGET.test(first) ||
      (BLOCK_START.test(first) && (second.includes(' ... ') || RESULT.test(second)))
    );
  },
  isMarkedBy: (line) => BLOCK_START.test(line) || TARGET.test(line) || NOT_BUILT.test(line),
  open: (emit, failuresWanted) => lineStream(new CargoReader(emit, failuresWanted)),
};
