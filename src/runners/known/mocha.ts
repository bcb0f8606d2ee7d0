import { byLeavingOutScripts } from '../left-out.ts';
import type { Runner } from '../runner.ts';
import { packaged, SCRIPT_ENDINGS } from '../toolchains/node.ts';

export const mocha: Runner = {
  ...packaged('mocha', '.mocharc*'),
  starts: /_?mocha/,
  report: 'junit.xml',
  flags: '--reporter xunit --reporter-option output={report}',
  drops: / (?:--watch|-w)(?!\S)/g,
  stop: {
    flag: '--bail',
    variable: 'MOCHA_OPTIONS',
    inheritedBy: {
      endings: SCRIPT_ENDINGS,
      pattern: /child_process|execa|shelljs|cross-spawn|tinyexec|["']zx["']|mocha.(bin|lib.cli)/,
    },
  },
  selects: byLeavingOutScripts({ runsEmptyFiles: true }),
  // As in `istanbul cover _mocha -- FLAGS`.
  flagsFollowDashes: /_mocha$/,
  deselectingFlags: /--(?:ignore|exclude|grep|invert)/,
  selectingKeys: /(?:\/mocha|\.mocharc[.a-z]{0,6})\/spec\//,
  deselectingKeys: /\/mocha\/(?:ignore|exclude)\/|\.mocharc[.a-z]{0,6}\/(?:ignore|exclude|grep)\//,
};
