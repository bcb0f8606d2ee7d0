import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

const project = (name, include, timeout, exclude) => ({
  extends: true,
  test: { name, include: [include], exclude, testTimeout: timeout, hookTimeout: timeout },
});

export default defineConfig({
  test: {
    globalSetup: 'test/support/build.js',
    // Much of a test's time is spent waiting on other processes, so it takes more workers than cores to keep them busy.
    maxWorkers: availableParallelism() * 2 + 1,
    // Nothing is mocked, so the source need be loaded only once for each worker.
    isolate: false,
    // The workers start 25,000 processes, each of which copies what glibc has handed out. These keep that small,
    // which saves a quarter of the time.
    env: { MALLOC_ARENA_MAX: '1', MALLOC_MMAP_THRESHOLD_: '65536' },
    execArgv: ['--v8-pool-size=1', '--min-semi-space-size=16'],
    projects: [
      project('main', 'test/**/*.test.js', 300_000, ['test/**/*.*.test.js']),
      // Long series of whole checks, and the largest inputs.
      project('slow', 'test/**/*.slow.test.js', 300_000),
      // These need more than Node and git. CONTRIBUTING.md says what.
      project('corpus', 'test/**/*.corpus.test.js', 60_000),
      project('tools', 'test/**/*.tools.test.js', 600_000),
      project('workflows', 'test/**/*.workflows.test.js', 300_000),
    ],
  },
});
