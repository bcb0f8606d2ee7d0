import type { Runner } from '../runner.ts';
import { SCRIPT_TESTS } from '../toolchains/node.ts';

export const deno: Runner = {
  name: 'deno',
  toolchain: { tests: SCRIPT_TESTS, install: () => ({ steps: [{ uses: 'denoland/setup-deno@v2' }] }) },
  starts: /deno test/,
  isUsedBy: (project) =>
    project.has('deno.json{,c}') && project.mentions(/Deno\.test|@std\/testing/, ...SCRIPT_TESTS.files),
  usual: () => 'deno test',
  report: 'junit.xml',
  flags: '--junit-path={report}',
  drops: / --watch(?!\S)| --junit-path[= ]\S+/g,
};
