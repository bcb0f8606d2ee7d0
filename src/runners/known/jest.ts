import { byLeavingOutScripts } from '../left-out.ts';
import type { Runner } from '../runner.ts';
import { packaged } from '../toolchains/node.ts';

export const jest: Runner = {
  ...packaged('jest', 'jest.config.*'),
  starts: /jest(?:\.js)?|(?:react-scripts|react-app-rewired|craco) test/,
  report: 'test-report.json',
  // Outside CI, react-scripts watches unless it is told not to.
  flags: '--watchAll=false --json --outputFile={report}',
  drops: / --watch(?:All)?(?:=true)?(?!\S)| --(?:outputFile|shard)[= ]\S+/g,
  stop: { flag: '--bail=1' },
  selects: byLeavingOutScripts({ runsEmptyFiles: false }),
  deselectingFlags: /-t|--testNamePattern|--testPathIgnorePatterns/,
  selectingKeys: /\/(?:testMatch|roots)\//,
  deselectingKeys: /\/(?:testNamePattern|testPathIgnorePatterns)\//,
  lenientFlags: /--passWithNoTests|--updateSnapshot/,
};
