import { tally } from '../../results/lists.ts';
import type { Status } from '../../results/results.ts';
import { number } from '../../text/wording.ts';
import { type ReportRow, UnreadableReport } from '../format.ts';
import { appendLine, detached, hold, idOf } from '../rows.ts';

export const BLOCK_START = /^running (\d{1,9}) tests?$/;
export const RESULT = /^test result: (?:ok|FAILED)\. (\d+) passed; (\d+) failed; (\d+) ignored; (\d+) measured;/;

const TEST = /^test (\S.*?) \.\.\.(?: (.*))?$/s;
/** The same after output that did not end its line. */
const LATE_TEST = /test ([\p{ID_Continue}:#]{1,1000}) \.\.\.(?: (.*))?$/su;
const MODE = / - (?:should panic|compile fail|compile)$/;
const IGNORED = /^ignored(?:, |$)/;
/** A path of identifiers, or a doc test. */
const RUST_NAME = /^[\p{ID_Continue}:#]+$|\(line \d+\)$/u;

interface Listed {
  name: string;
  /** Undefined while something else stands where its verdict should. */
  isIgnored: boolean | undefined;
}

/**
 * The output of one test binary, from `running 3 tests` to `test result:`. Tests print into the same stream, so the word
 * after a name is not relied on: the closing list says which failed, and the totals must agree with it all.
 */
export class Block {
  readonly #size: number;
  readonly #failuresWanted: number;
  readonly #listed: Listed[] = [];
  /** How many runs are open that a test has started itself. */
  #nested = 0;
  #section: 'tests' | 'successes' | 'failures' = 'tests';
  /** The names under the latest `failures:`, as long as nothing else has followed them. */
  #failed: string[] | undefined;
  readonly #outputs = new Map<string, string>();
  #printing: string | undefined;

  constructor(size: number, failuresWanted: number) {
    this.#size = size;
    this.#failuresWanted = failuresWanted;
  }

  /** Takes a line, and gives the rows if it was the last. */
  line(line: string, target: string): ReportRow[] | undefined {
    const result = RESULT.exec(line);
    if (this.#section === 'tests' && BLOCK_START.test(line)) this.#nested++;
    else if (this.#nested > 0) this.#nested -= result ? 1 : 0;
    else if (result && this.#isOwn(result)) return this.#rows(target, Number(result[3]));
    else if (line === 'failures:') this.#openSection('failures');
    else if (line === 'successes:') this.#openSection('successes');
    else if (this.#section === 'tests') this.#list(line);
    else if (this.#section === 'failures') this.#addDetail(line);
    return undefined;
  }

  #list(line: string): void {
    const [, name, verdict = ''] = TEST.exec(line) ?? LATE_TEST.exec(line) ?? [];
    if (name) hold(this.#listed, { name: detached(name.trimEnd().replace(MODE, '')), isIgnored: undefined });
    const last = this.#listed.at(-1);
    const word = name ? verdict : line;
    if (last && (IGNORED.test(word) || word === 'ok' || word === 'FAILED')) last.isIgnored ??= IGNORED.test(word);
  }

  #openSection(section: 'successes' | 'failures'): void {
    // A test printed it, if others are still to come. Quiet output lists none.
    if (this.#listed.length > 0 && this.#listed.length < this.#size) return;
    if (section === 'failures') this.#failed = [];
    if (this.#section !== 'failures') this.#section = section;
  }

  #addDetail(line: string): void {
    if (this.#failed && line.startsWith('    ')) {
      hold(this.#failed, detached(line.trim()));
      return;
    }
    if (line) this.#failed = undefined;
    const heading = /^---- (.*?)(?: stdout)? ----$/.exec(line)?.[1];
    if (heading) this.#printing = this.#outputs.size < this.#failuresWanted ? detached(heading) : undefined;
    else if (this.#printing)
      this.#outputs.set(this.#printing, appendLine(this.#outputs.get(this.#printing) ?? '', line));
  }

  /** A test may print a line of totals too. The binary's own agrees with all that came before it. */
  #isOwn(result: RegExpExecArray): boolean {
    const [passed = 0, failed = 0, ignored = 0, measured = 0] = result.slice(1).map(Number);
    const listedAsFailed = this.#section === 'failures' ? this.#failed?.length : 0;
    return passed + failed + ignored + measured === this.#size && failed === listedAsFailed;
  }

  #rows(target: string, ignored: number): ReportRow[] {
    // trybuild and its like print lines of the same shape for the files that one test goes through.
    const tests =
      this.#listed.length > this.#size ? this.#listed.filter(({ name }) => RUST_NAME.test(name)) : this.#listed;
    if (tests.length === 0 && this.#size > 0)
      throw new UnreadableReport('names no tests. Run cargo test without --quiet');
    const failed = tally(this.#failed ?? []);
    const rows = tests.map(({ name, isIgnored }): ReportRow => {
      // Doc tests that a macro makes can share a name.
      const failures = failed.get(name) ?? 0;
      if (failures > 0) failed.set(name, failures - 1);
      const unlessFailed = isIgnored ? 'skipped' : 'passed';
      const failure = () => ({ summary: '', text: this.#outputs.get(name) ?? '' });
      const id = idOf(target, name.replace(/(?: -)? \(line \d+\)$/, ''));
      return { id, status: failures > 0 ? 'failed' : unlessFailed, failure };
    });
    const count = (wanted: Status): number => rows.filter(({ status }) => status === wanted).length;
    if (rows.length === this.#size && count('failed') === (this.#failed?.length ?? 0) && count('skipped') === ignored)
      return rows;
    throw new UnreadableReport(
      `has lines that do not add up to the ${number(this.#size)} tests that a target ran. Run cargo test without --quiet or --nocapture`,
    );
  }
}
