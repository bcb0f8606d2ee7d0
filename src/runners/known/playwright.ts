import { dependsOn } from '../project.ts';
import type { Runner } from '../runner.ts';
import { managerOf, node } from '../toolchains/node.ts';

export const playwright: Runner = {
  name: 'playwright',
  toolchain: node,
  starts: /playwright test/,
  isUsedBy: (project) => dependsOn(project, '@playwright/test') || project.has('playwright.config.*'),
  usual: (project) => `${managerOf(project).exec} playwright test`,
  report: 'junit.xml',
  env: 'PLAYWRIGHT_JUNIT_OUTPUT_FILE={report}',
  flags: '--reporter=list,junit',
  drops: / --ui(?!\S)| --shard[= ]\S+/g,
  needsBrowser: true,
  leaves: ['test-results/'],
  steps: (project) => [{ run: `${managerOf(project).exec} playwright install --with-deps` }],
  settings: ['playwright.config.*'],
  deselectingFlags: /--grep|--grep-invert/,
  deselectingKeys: /\/(?:testIgnore|grepInvert)\//,
  lenientFlags: /--pass-with-no-tests/,
};
