import { byLeavingOutScripts } from '../left-out.ts';
import type { Runner } from '../runner.ts';
import { node, RUNS_A_FILE, testsImport } from '../toolchains/node.ts';

export const nodeTest: Runner = {
  name: 'node:test',
  toolchain: node,
  starts: /(?:node|tsx)(?: \S+){0,8}? --test/,
  mayStart: RUNS_A_FILE,
  isUsedBy: (project) => testsImport(project, 'node:test'),
  usual: () => 'node --test',
  report: 'junit.xml',
  flags:
    '--test-reporter=spec --test-reporter-destination=stdout --test-reporter=junit --test-reporter-destination={report}',
  // Node takes whatever follows a file name for another file.
  flagsGoFirst: true,
  flagsVariable: 'NODE_OPTIONS',
  selects: byLeavingOutScripts({ runsEmptyFiles: true }),
  drops: / --watch(?!\S)| --test-reporter(?:-destination)?[= ]\S+/g,
  deselectingFlags: /--test-(?:skip|name)-pattern/,
};
