/** Which of the steps that run tests is the best one to gate on. */
import { posix } from 'node:path';
import type { TestJob } from './test-job.ts';
import { eventsOf } from './workflows.ts';

const SIDELINE =
  /release|publish|deploy|nightly|miri|bench|fuzz|docs|e2e|end-to-end|integration|browser|smoke|msrv|sanit|wasm|windows|macos/i;
const VARIANT = /cover|lint|base|minim|lowest|oldest|without|subset|extra|slow/i;

/** Whether it is for something other than the everyday tests, or needs more than a person's machine has. */
export function isSideline({ path, id, job, workflow, index, lines }: TestJob): boolean {
  if ([job, job.steps[index]].some((each) => each?.['continue-on-error'] === true)) return true;
  // A workflow that ships and also runs for PRs has the everyday tests in it.
  const name = posix.basename(path);
  const file = 'pull_request' in eventsOf(workflow) ? name.replace(/release|publish|deploy/, '') : name;
  const machine = String(job['runs-on']).replace(/\$\{\{.*/, '');
  return /e2e|integration|browser|-bench|-fuzz/.test(lines.tests.join()) || SIDELINE.test(`${file} ${id} ${machine}`);
}

/** More is better. `plainness` only settles a tie. */
export function rankOf(ci: TestJob): { fitness: number; plainness: number } {
  const { path, id, job, workflow, command } = ci;
  const isOnPullRequests = ['pull_request', 'workflow_call'].some((event) => event in eventsOf(workflow));
  const name = `${posix.basename(path)} ${id}`;
  return {
    fitness: (isSideline(ci) ? 0 : 4) + (isOnPullRequests ? 2 : 0) + (command ? 1 : 0),
    plainness: (VARIANT.test(name) || job.services ? 0 : 2000) + (/test/i.test(id) ? 1000 : 0) - name.length,
  };
}
