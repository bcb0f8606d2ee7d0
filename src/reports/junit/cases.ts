import type { Status } from '../../results/results.ts';
import { SUITE_ERROR } from '../../results/test-id.ts';
import type { FailureText, ReportRow } from '../format.ts';
import { checkedSuiteName } from '../rows.ts';
import { LatestTime } from '../written.ts';
import { decodeValue } from '../xml/byte-text.ts';
import type { Attributes, Element } from '../xml/slices.ts';
import { mayBeNodes, nodeTestId } from './node-test.ts';
import { Totals } from './totals.ts';

interface OpenCase extends ReportRow {
  attributes: Attributes;
  isTodo: boolean;
}

interface Container {
  /** The names of the suites down to here. */
  suites: string[];
  /** Which `testsuite` element of the report this is in. */
  suite: number;
  /** Everything down to here is as node:test writes it. */
  isNodes: boolean;
  testCase?: OpenCase;
}

const MESSAGE_BYTES = 2000;
const FAILING = /^(?:fail(?:ed|ure|ing)?|error(?:ed)?|broken|timed?[ _-]?out|crash(?:ed)?|aborted)$/i;
const NOT_RUN = /^(?:skip(?:ped)?|disabled|not[ _-]?run|suppressed)$/i;

/** Turns the elements of one report into test cases, by the rules in docs/reference.md. */
export class CaseCollector {
  readonly totals = new Totals();
  readonly written = new LatestTime();
  readonly #emit: (row: ReportRow) => void;
  readonly #open: Container[] = [];
  #suitesSeen = 0;

  constructor(emit: (row: ReportRow) => void) {
    this.#emit = emit;
  }

  add(element: Element): void {
    this.closeTo(element.depth);
    const { name, attributes } = element;
    const parent = this.#open.at(-1);
    const { suites = [], suite = 0, isNodes = name === 'testsuites' } = parent ?? {};
    if (name === 'testcase') {
      this.#open.push({ suites, suite, isNodes, testCase: openCase(element, suites, suite, isNodes) });
    } else if (name === 'testsuite' || name === 'testsuites') {
      this.totals.declare(element);
      this.written.add(attributes.timestamp ?? '');
      const own = name === 'testsuite' ? checkedSuiteName(decodeValue(attributes.name ?? '')) : '';
      this.#open.push({
        suites: own ? [...suites, own] : suites,
        suite: ++this.#suitesSeen,
        isNodes: isNodes && mayBeNodes(element),
      });
    } else if (parent?.testCase) {
      this.#addOutcome(parent.testCase, element);
    } else if (name === 'failure' || name === 'error') {
      this.totals.addTest('failed');
      const id = [...suites, SUITE_ERROR].join('::');
      this.#emit({ id, status: 'failed', failure: () => failureText(attributes, element) });
    }
  }

  closeTo(depth: number): void {
    while (this.#open.length > depth) {
      const testCase = this.#open.pop()?.testCase;
      if (!testCase) continue;
      if (testCase.isTodo) testCase.status = 'skipped';
      if (testCase.status === 'failed') testCase.failure ??= () => failureText(testCase.attributes);
      this.totals.addTest(testCase.status);
      this.#emit(testCase);
    }
  }

  #addOutcome(testCase: OpenCase, element: Element): void {
    if (element.name === 'failure' || element.name === 'error') {
      testCase.status = 'failed';
      testCase.failure ??= () => failureText(testCase.attributes, element);
    } else if (element.name === 'skipped') {
      testCase.isTodo ||= element.attributes.type === 'todo';
      if (testCase.status === 'passed') testCase.status = 'skipped';
    } else {
      this.totals.addRerun();
      testCase.isFlaky ||= element.name.startsWith('flaky');
    }
  }
}

function openCase({ attributes }: Element, suites: string[], suite: number, isNodes: boolean): OpenCase {
  const classname = decodeValue(attributes.classname ?? '');
  const name = decodeValue(attributes.name ?? '');
  // node:test may call every class "test". Elsewhere suite names vary with the run, so they are the last resort.
  const id = (classname && classname !== 'test' ? [classname, name] : [...suites, name]).join('::');
  const testCase = { id, suite, status: declaredStatus(attributes), isTodo: false, attributes, file: attributes.file };
  if (!isNodes || (classname !== 'test' && (!classname || classname !== suites.join('.')))) return testCase;
  return Object.assign(
    testCase,
    nodeTestId(id, suites, name, suites.length > 0 ? '' : decodeValue(attributes.file ?? '')),
  );
}

function declaredStatus({ status = '', result = '' }: Attributes): Status {
  if (!status && !result) return 'passed';
  if (FAILING.test(status) || FAILING.test(result)) return 'failed';
  return NOT_RUN.test(status) || NOT_RUN.test(result) ? 'skipped' : 'passed';
}

function failureText(test: Attributes, failure?: Element): FailureText {
  const { message = '', file = '', line = '' } = failure?.attributes ?? {};
  return {
    summary: decodeValue(message.slice(0, MESSAGE_BYTES)),
    text: decodeValue(failure?.text ?? ''),
    file: decodeValue((test.file ?? file).slice(0, MESSAGE_BYTES)),
    line: Number(/^\d{1,7}$/.exec(test.line ?? line)?.[0]) || undefined,
  };
}
