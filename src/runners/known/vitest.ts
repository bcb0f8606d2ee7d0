import { byLeavingOutScripts } from '../left-out.ts';
import type { Runner } from '../runner.ts';
import { packaged } from '../toolchains/node.ts';

export const vitest: Runner = {
  ...packaged('vitest', 'vitest.config.*'),
  starts: /vitest(?! bench)/,
  report: 'junit.xml',
  flags: '--run --reporter=default --reporter=junit --outputFile.junit={report}',
  onlyOnce: '--run',
  drops:
    / (?:--watch|-w|--ui|--run|--outputFile[^\s=]*=\S+|--reporter[= ]junit|--shard[= ]\S+)(?!\S)|(?<=vitest) (?:watch|dev)\b/g,
  stop: { flag: '--bail=1' },
  selects: byLeavingOutScripts({ runsEmptyFiles: false }),
  settings: ['{vitest,vite}.config.*'],
  deselectingFlags: /-t|--testNamePattern|--exclude/,
  selectingKeys: /\/test\/(?:include|dir)\//,
  deselectingKeys: /\/(?:testNamePattern|test\/exclude)\//,
  lenientFlags: /--passWithNoTests|--dangerouslyIgnoreUnhandledErrors/,
};
