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
    maxWorkers: availableParallelism() * 3,
    // Nothing is mocked, so the source need be loaded only once for each worker.
    isolate: false,
    projects: [
      project('main', 'test/**/*.test.js', 300_000, ['test/**/*.*.test.js']),
      // These need more than Node and git. CONTRIBUTING.md says what.
      project('corpus', 'test/**/*.corpus.test.js', 60_000),
      project('tools', 'test/**/*.tools.test.js', 600_000),
      project('workflows', 'test/**/*.workflows.test.js', 300_000),
    ],
  },
});
