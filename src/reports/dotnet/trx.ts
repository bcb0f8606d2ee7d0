import type { Status } from '../../results/results.ts';
import { SUITE_ERROR } from '../../results/test-id.ts';
import type { Emit, FailureText, ReportNotes } from '../format.ts';
import { detached, hold, shortfall, suiteFailure } from '../rows.ts';
import { roles, type Vocabulary } from '../xml/slices.ts';
import { type TreeReader, treeFormat, type XmlNode } from '../xml/tree.ts';
import { memberId } from './names.ts';

const RESULTS = ['UnitTestResult', 'TestResult', 'TestResultAggregation', 'GenericTestResult', 'WebTestResult'];

const VOCABULARY: Vocabulary = {
  roots: ['TestRun'],
  elements: roles({
    container: ['TestRun', ...RESULTS, 'UnitTest', 'ResultSummary', 'RunInfo'],
    mark: ['TestMethod', 'Counters', 'Times'],
    text: ['Message', 'StackTrace', 'Text'],
    log: ['StdOut', 'StdErr', 'DebugTrace', 'TextMessages', 'TestEntries', 'TestSettings', 'Properties'],
  }),
  attributes: new Set([
    'id',
    'testId',
    'testName',
    'className',
    'storage',
    'codeBase',
    'outcome',
    'total',
    'creation',
    'finish',
  ]),
};

/** Any other outcome is a failure. So is none: MSTest leaves out its default, which is Error. */
const STATUSES = new Map<string, Status>([
  ['Passed', 'passed'],
  ['PassedButRunAborted', 'passed'],
  ['Completed', 'passed'],
  ['Warning', 'passed'],
  ['NotExecuted', 'skipped'],
  ['Inconclusive', 'skipped'],
  ['Pending', 'skipped'],
]);

interface Result {
  testId: string;
  name: string;
  status: Status;
  failure: FailureText | undefined;
}

/** A result's class is in its definition, which may come later, so the rows wait for the end of the run. */
class TrxReader implements TreeReader {
  readonly #emit: Emit;
  #failuresWanted: number;
  #results: Result[] = [];
  readonly #definitions = new Map<string, { className: string; index: number; uniqueKey: string }>();
  /** The results that have inner results, such as the rows of a data-driven test. */
  readonly #parents = new WeakSet<XmlNode>();
  #runFailure: FailureText | undefined;
  #declared = 0;
  #held = 0;

  constructor(emit: Emit, failuresWanted: number) {
    this.#emit = emit;
    this.#failuresWanted = failuresWanted;
  }

  close(node: XmlNode): void {
    if (node.name === 'UnitTest') this.#define(node);
    else if (node.name === 'TestRun') this.#closeRun(node);
    else if (node.name === 'RunInfo' || node.name === 'ResultSummary') this.#summarise(node);
    else this.#addResult(node);
  }

  timesOf(node: XmlNode): string[] {
    return node.name === 'Times' ? [node.get('creation'), node.get('finish')] : [];
  }

  end(): ReportNotes {
    return { short: shortfall(this.#declared, this.#held) };
  }

  #addResult(node: XmlNode): void {
    const { parent } = node;
    const status = STATUSES.get(node.get('outcome')) ?? 'failed';
    this.#held++;
    if (parent) {
      this.#parents.add(parent);
      parent.holdsFailure ||= status === 'failed' || node.holdsFailure;
    }
    const isParent = this.#parents.has(node);
    if (isParent && (status !== 'failed' || node.holdsFailure)) return;
    // Only an outer result is sure to have a definition, but an ordered test's is not its members'.
    let defined = node;
    while (defined.parent?.name === 'UnitTestResult') defined = defined.parent;
    hold(this.#results, {
      testId: detached(defined.get('testId')),
      name: detached(isParent ? `${node.get('testName')}::${SUITE_ERROR}` : node.get('testName')),
      status,
      failure: status === 'failed' && this.#failuresWanted-- > 0 ? node.failure('Message', 'StackTrace') : undefined,
    });
  }

  #define(node: XmlNode): void {
    const qualified = node.leaf('TestMethod')?.groupName('className') ?? '';
    const className = detached(qualified.replace(/, [^,]+, Version=.*/s, ''));
    // A test has the same id under each target framework, but another assembly.
    const uniqueKey = detached(`${node.get('id')} ${node.leaf('TestMethod')?.get('codeBase') || node.get('storage')}`);
    this.#definitions.set(detached(node.get('id')), { className, index: this.#definitions.size, uniqueKey });
  }

  #summarise(node: XmlNode): void {
    this.#declared += Number(node.leaf('Counters')?.get('total') ?? 0);
    const outcome = node.get('outcome');
    if (!/^(?:Failed|Error|Aborted|Timeout|Disconnected|InProgress|PassedButRunAborted)$/.test(outcome)) return;
    this.#runFailure ??= { summary: node.leaf('Text')?.text ?? `The run's outcome is ${outcome}.`, text: '' };
  }

  #closeRun(run: XmlNode): void {
    for (const { testId, name, status, failure } of this.#results) {
      const { className = '', index, uniqueKey } = this.#definitions.get(testId) ?? {};
      const id = memberId(className, name);
      this.#emit({ id, suite: index, uniqueKey, status, failure: failure && (() => failure) });
    }
    // xUnit.net logs each failed test as an error of the run, so that counts only if no test explains it.
    if (this.#runFailure && !run.holdsFailure) this.#emit(suiteFailure('', this.#runFailure));
    this.#results = [];
    this.#runFailure = undefined;
  }
}

export const trx = treeFormat(VOCABULARY, (emit, failuresWanted) => new TrxReader(emit, failuresWanted));
