import type { Runner } from '../runner.ts';
import { packaged } from '../toolchains/node.ts';

export const ava: Runner = {
  ...packaged('ava', 'ava.config.*'),
  starts: /ava/,
  report: 'test-report.tap',
  flags: '--tap',
  pipe: '| tee',
  drops: / (?:--watch|-w|--verbose|-v|--tap|-t)(?!\S)/g,
};
