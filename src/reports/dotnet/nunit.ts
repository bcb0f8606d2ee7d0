import type { Status } from '../../results/results.ts';
import type { ReportFormat } from '../format.ts';
import { idOf, shortfall, suiteFailure } from '../rows.ts';
import { roles } from '../xml/slices.ts';
import { treeFormat, type XmlNode } from '../xml/tree.ts';
import { classOf, memberId, withoutAssemblyPath } from './names.ts';

/** The two versions nest suites and cases alike, and differ in their attributes. */
interface Version {
  roots: string[];
  attributes: string[];
  times(root: XmlNode): string[];
  status(node: XmlNode): Status;
  testId(test: XmlNode): string;
  suiteName(suite: XmlNode): string;
}

function nunit(version: Version): ReportFormat {
  const { roots } = version;
  const elements = roles({
    container: [...roots, 'test-suite', 'test-case', 'failure'],
    text: ['message', 'stack-trace'],
    log: ['output', 'properties', 'settings', 'categories', 'assertions', 'attachments', 'filter'],
  });
  const attributes = new Set(['name', 'result', 'total', 'time', ...version.attributes]);
  return treeFormat({ roots, elements, attributes }, (emit) => {
    let [declared, held] = [0, 0];
    return {
      close(node) {
        if (node.name === 'failure') {
          node.parent?.leaves.push(node, ...node.leaves);
          return;
        }
        const status = version.status(node);
        const failure = () => node.failure('message', 'stack-trace');
        if (node.name === 'test-case') {
          held++;
          emit({ id: version.testId(node), status, failure });
          return;
        }
        if (!node.parent) declared += Number(node.get('total'));
        // Before 2.5 there is no result, and only this child shows that a failure is the suite's own.
        const hasOutcome = node.get('result') || node.leaf('failure');
        if (hasOutcome && status === 'failed' && !node.holdsFailure)
          emit(suiteFailure(version.suiteName(node), failure()));
      },
      timesOf: (node) => (node.parent ? [] : version.times(node)),
      end: () => ({ short: shortfall(declared, held) }),
    };
  });
}

export const nunit3 = nunit({
  roots: ['test-run', 'test-suite'],
  attributes: ['fullname', 'classname', 'label', 'start-time', 'end-time'],
  times: (root) => [root.get('start-time'), root.get('end-time')],
  status(node) {
    const result = node.get('result');
    if (result === 'Passed' || result === 'Warning') return 'passed';
    // Early releases call a test that cannot be run skipped.
    return (result === 'Skipped' || result === 'Inconclusive') && node.get('label') !== 'Invalid'
      ? 'skipped'
      : 'failed';
  },
  testId(test) {
    const [name, fullName] = [test.get('name'), test.get('fullname')];
    // Unlike the class name, the full name has the fixture's arguments.
    if (fullName.endsWith(`.${name}`)) return idOf(fullName.slice(0, -name.length - 1), name);
    return memberId(test.get('classname'), fullName || name);
  },
  suiteName: (suite) => withoutAssemblyPath(suite.get('fullname') || suite.get('name')),
});

export const nunit2 = nunit({
  roots: ['test-results'],
  attributes: ['type', 'executed', 'success', 'date'],
  times: (root) => [`${root.get('date')} ${root.get('time')}`],
  status(node) {
    const result = node.get('result');
    if (/^(?:Ignored|Skipped|Inconclusive)$/i.test(result)) return 'skipped';
    if (result && !/^(?:Success|Passed)$/i.test(result)) return 'failed';
    if (/^false$/i.test(node.get('executed'))) return 'skipped';
    if (result) return 'passed';
    // Both `result` and `success` are optional. Without them, a test that ran has passed unless it holds a failure.
    const success = node.get('success') || (node.leaf('failure') ? '' : node.get('executed'));
    return /^true$/i.test(success) ? 'passed' : 'failed';
  },
  testId(test) {
    const name = test.get('name');
    return memberId(classOf(name) || withoutAssemblyPath(test.parent?.groupName('name') ?? ''), name);
  },
  suiteName(suite) {
    const names = [withoutAssemblyPath(suite.groupName('name'))];
    for (let outer = suite.parent; outer?.get('type') === 'Namespace'; outer = outer.parent)
      names.unshift(outer.groupName('name'));
    return names.join('.');
  },
});
