import type { Runner } from '../runner.ts';

export const ctest: Runner = {
  name: 'ctest',
  toolchain: { install: () => ({ steps: [], leaves: ['/build/'] }) },
  starts: /ctest/,
  isUsedBy: (project) =>
    project.has('CMakeLists.txt') &&
    project.mentions(/enable_testing|include\s*\(\s*CTest|add_test/i, '**/CMakeLists.txt'),
  usual: () => 'cmake -S . -B build && cmake --build build && ctest --test-dir build --output-on-failure',
  report: 'junit.xml',
  // A relative path would land in the build folder.
  flags: '--output-junit "$PWD/{report}"',
  drops: / --output-junit \S+/g,
};
