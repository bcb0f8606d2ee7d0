import type { Status } from '../../results/results.ts';
import type { ReportFormat } from '../format.ts';
import { shortfall, suiteFailure } from '../rows.ts';
import { rootElementOf } from '../xml/root.ts';
import { roles, type Vocabulary } from '../xml/slices.ts';
import { treeFormat, type XmlNode } from '../xml/tree.ts';
import { memberId, withoutAssemblyPath } from './names.ts';

const VOCABULARY: Vocabulary = {
  roots: ['assemblies', 'assembly'],
  elements: roles({
    container: ['assemblies', 'assembly', 'class', 'test', 'error'],
    text: ['message', 'stack-trace'],
    log: ['output', 'traits', 'reason', 'warnings', 'attachments'],
  }),
  attributes: new Set([
    ...['name', 'type', 'result', 'total', 'errors', 'source-file', 'source-line'],
    ...['run-date', 'run-time', 'finish-rtf'],
  ]),
};

const STATUSES = new Map<string, Status>([
  ['Pass', 'passed'],
  ['Skip', 'skipped'],
  ['NotRun', 'skipped'],
]);

function failedOutsideTests(node: XmlNode): boolean {
  // Version 1 puts a fixture's failure in its class.
  if (node.name === 'error' || node.leaf('message')) return true;
  return !node.holdsFailure && Number(node.get('errors')) > 0;
}

const tree = treeFormat(VOCABULARY, (emit) => {
  let [declared, held] = [0, 0];
  return {
    close(node) {
      const failure = () => ({
        ...node.failure('message', 'stack-trace'),
        file: node.get('source-file'),
        line: Number(/^\d{1,7}$/.exec(node.get('source-line'))?.[0]) || undefined,
      });
      if (node.name === 'test') {
        held++;
        const id = memberId(node.get('type'), node.get('name'));
        const status = STATUSES.get(node.get('result')) ?? 'failed';
        emit({ id, status, failure });
      } else if (failedOutsideTests(node)) {
        emit(suiteFailure(withoutAssemblyPath(node.get('name')).replace(/ \(id: \w+\)$/, ''), failure()));
      }
      if (node.name === 'assembly') declared += Number(node.get('total'));
    },
    timesOf: (node) =>
      node.name === 'assembly' ? [`${node.get('run-date')} ${node.get('run-time')}`, node.get('finish-rtf')] : [],
    end: () => ({ short: shortfall(declared, held) }),
  };
});

export const xunit: ReportFormat = {
  ...tree,
  recognises(head) {
    const { name, attributes = '' } = rootElementOf(head) ?? {};
    // Maven's descriptors and Windows' manifests are an `<assembly>` too.
    return name === 'assemblies' || (name === 'assembly' && /\s(?:test-framework|run-date|total)=/.test(attributes));
  },
};
