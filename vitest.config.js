import { defineConfig } from 'vitest/config';

const project = (name, folders, testTimeout) => ({
  test: {
    name,
    include: folders.map((folder) => `test/${folder}/**/*.test.js`),
    testTimeout,
    hookTimeout: testTimeout,
  },
});

export default defineConfig({
  test: {
    // Most tests wait on child processes, so one worker for each core keeps them all busy.
    maxWorkers: '100%',
    projects: [
      project('main', ['unit', 'cli', 'action'], 120_000),
      // These need more than Node and git. CONTRIBUTING.md says what.
      project('corpus', ['corpus'], 60_000),
      project('runners', ['runners'], 1_800_000),
      project('workflows', ['workflows'], 300_000),
    ],
  },
});
