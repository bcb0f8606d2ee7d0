import { byLeavingOutScripts } from '../left-out.ts';
import { dependsOn } from '../project.ts';
import type { Runner } from '../runner.ts';
import { managerOf, packaged } from '../toolchains/node.ts';

export const jest: Runner = {
  ...packaged('jest', 'jest.config.*'),
  starts: /jest(?:\.js)?|(?:react-scripts|craco) test/,
  report: 'junit.xml',
  env: 'JEST_JUNIT_OUTPUT_FILE={report}',
  flags: '--reporters=default --reporters=jest-junit',
  drops: / --watch(?:All)?(?:=true)?(?!\S)| --reporters[= ]\S+/g,
  stop: { flag: '--bail=1' },
  selects: byLeavingOutScripts({ runsEmptyFiles: false }),
  needs: (project) => !dependsOn(project, 'jest-junit') && `Install the reporter: ${managerOf(project).add} jest-junit`,
  deselectingFlags: /-t|--testNamePattern|--testPathIgnorePatterns/,
  selectingKeys: /\/(?:testMatch|roots)\//,
  deselectingKeys: /\/(?:testNamePattern|testPathIgnorePatterns)\//,
  lenientFlags: /--passWithNoTests|--updateSnapshot/,
};
