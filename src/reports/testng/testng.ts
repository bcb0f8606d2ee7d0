import type { Status } from '../../results/results.ts';
import type { Emit, ReportNotes, ReportRow } from '../format.ts';
import { detached, hold, idOf, shortfall, suiteFailure } from '../rows.ts';
import { roles, type Vocabulary } from '../xml/slices.ts';
import { type TreeReader, treeFormat, type XmlNode } from '../xml/tree.ts';

const VOCABULARY: Vocabulary = {
  roots: ['testng-results'],
  elements: roles({
    container: ['testng-results', 'suite', 'class', 'test-method'],
    text: ['value', 'message', 'full-stacktrace'],
    log: ['reporter-output', 'groups', 'attributes'],
  }),
  attributes: new Set(['name', 'status', 'is-config', 'retried', 'passed', 'failed', 'skipped', 'finished-at']),
};

const STATUSES = new Map<string, Status>([
  ['PASS', 'passed'],
  ['SUCCESS_PERCENTAGE_FAILURE', 'passed'],
  ['SKIP', 'skipped'],
]);

/** A class lists its methods in no order, so attempts are told from results only at its end. */
class TestngReader implements TreeReader {
  readonly #emit: Emit;
  #failuresWanted: number;
  #rows: ReportRow[] = [];
  /** Before version 7, that is all that shows an attempt that was retried. */
  readonly #skipsWithFailure = new Set<ReportRow>();
  readonly #retried = new Set<string>();
  #classes = 0;
  #declared = 0;
  #held = 0;

  constructor(emit: Emit, failuresWanted: number) {
    this.#emit = emit;
    this.#failuresWanted = failuresWanted;
  }

  close(node: XmlNode): void {
    if (node.name === 'test-method') this.#addMethod(node);
    else this.#closeClass();
    // `total` also counts the methods that were left out of the run.
    if (!node.parent) for (const key of ['passed', 'failed', 'skipped']) this.#declared += Number(node.get(key));
  }

  timesOf(node: XmlNode): string[] {
    return node.name === 'suite' ? [node.get('finished-at')] : [];
  }

  end(): ReportNotes {
    return { short: shortfall(this.#declared, this.#held) };
  }

  #addMethod(node: XmlNode): void {
    const className = node.parent?.groupName('name') ?? '';
    const status = STATUSES.get(node.get('status')) ?? 'failed';
    if (node.get('is-config') === 'true') {
      if (status === 'failed') this.#emit(suiteFailure(className, node.failure('message', 'full-stacktrace')));
      return;
    }
    this.#held++;
    const values = node.leaves.filter(({ name }) => name === 'value').map(({ text }) => text.trim());
    const id = detached(idOf(className, node.get('name') + (values.length > 0 ? `[${values.join(', ')}]` : '')));
    if (node.get('retried') === 'true') {
      this.#retried.add(id);
      return;
    }
    const row: ReportRow = { id, suite: this.#classes, status };
    if (status === 'failed' && this.#failuresWanted-- > 0) {
      const failure = node.failure('message', 'full-stacktrace');
      row.failure = () => failure;
    }
    const thrown = status === 'skipped' ? node.leaf('full-stacktrace')?.text : undefined;
    if (thrown && !/^\s*[\w.$]*SkipException/.test(thrown)) this.#skipsWithFailure.add(row);
    hold(this.#rows, row);
  }

  #closeClass(): void {
    const ran = new Set(
      this.#skipsWithFailure.size > 0 ? this.#rows.filter((row) => row.status !== 'skipped').map(({ id }) => id) : [],
    );
    const isAttempt = (row: ReportRow): boolean => this.#skipsWithFailure.has(row) && ran.has(row.id);
    for (const row of this.#skipsWithFailure) if (isAttempt(row)) this.#retried.add(row.id);
    for (const row of this.#rows) {
      row.isFlaky = this.#retried.has(row.id);
      if (!isAttempt(row)) this.#emit(row);
    }
    this.#rows = [];
    this.#skipsWithFailure.clear();
    this.#retried.clear();
    this.#classes++;
  }
}

export const testng = treeFormat(VOCABULARY, (emit, failuresWanted) => new TestngReader(emit, failuresWanted));
