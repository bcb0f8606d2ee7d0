import type { Runner } from '../runner.ts';
import { node, testsImport } from '../toolchains/node.ts';

export const bun: Runner = {
  name: 'bun',
  toolchain: node,
  starts: /bun test/,
  isUsedBy: (project) => testsImport(project, 'bun:test'),
  usual: () => 'bun test',
  report: 'junit.xml',
  flags: '--reporter=junit --reporter-outfile={report}',
  drops: / --watch(?!\S)| --reporter(?:-outfile)?[= ]\S+/g,
};
