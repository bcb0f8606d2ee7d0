import type { ReportFormat } from '../format.ts';
import { rootElementOf } from '../xml/root.ts';
import { roles, Slicer, type Vocabulary } from '../xml/slices.ts';
import { xmlStream } from '../xml/stream.ts';
import { CaseCollector } from './cases.ts';

const VOCABULARY: Vocabulary = {
  roots: ['testsuites', 'testsuite'],
  // rustdoc ends with its timings.
  trailer: 'report',
  elements: roles({
    container: ['testsuites', 'testsuite', 'testcase'],
    mark: ['skipped', 'flakyFailure', 'flakyError', 'rerunFailure', 'rerunError'],
    text: ['failure', 'error'],
    log: ['system-out', 'system-err', 'properties'],
  }),
  attributes: new Set([
    ...['name', 'classname', 'status', 'result', 'type', 'message', 'file', 'line'],
    ...['tests', 'failures', 'errors', 'disabled', 'timestamp', 'hostname', 'doctest_version'],
  ]),
};

export const junit: ReportFormat = {
  recognises: (head) => VOCABULARY.roots.includes(rootElementOf(head)?.name ?? ''),

  open(emit, failuresWanted) {
    const cases = new CaseCollector(emit);
    // A case may have both a failure and an error.
    const slicer = new Slicer(VOCABULARY, (element) => cases.add(element), 2 * failuresWanted);
    return xmlStream(slicer, () => {
      cases.closeTo(0);
      return { short: cases.totals.shortfall(), written: cases.written.value };
    });
  },
};
