import type { Runner } from '../runner.ts';
import { managerOf, packaged, RUNS_A_FILE } from '../toolchains/node.ts';

export const tape: Runner = {
  ...packaged('tape'),
  starts: /tape/,
  mayStart: RUNS_A_FILE,
  usual: (project) => `${managerOf(project).exec} tape ${project.has('test.js') ? 'test.js' : "'test/**/*.js'"}`,
  report: 'test-report.tap',
  pipe: '| tee',
};
