import type { Runner } from '../runner.ts';
import { packaged } from '../toolchains/node.ts';

export const tap: Runner = {
  ...packaged('tap', '.taprc'),
  starts: /tap(?! (?:report|build|plugin))/,
  report: 'test-report.tap',
  flags: '--reporter=tap',
  pipe: '| tee',
  drops: / (?:--watch|-w|(?:--reporter[= ]|-R ?)\S+)(?!\S)/g,
  leaves: ['.tap/', '.nyc_output/'],
};
