/** A variant with only some of its tests, or with all of them and none from a runner's cache. */
import { makeCommit } from '../git/make-commit.ts';
import type { Job } from '../job/job.ts';
import { selectorFor } from '../runners/selection.ts';
import type { Selection, TestRef } from '../runners/suite.ts';
import { unlessCannotCheck } from '../text/errors.ts';
import { pathMatcher } from '../text/glob.ts';
import type { Variant } from './variants.ts';

export async function everyTest(job: Job, variant: Variant): Promise<Variant> {
  const selector = await selectorFor({ ...job, commit: variant.commit });
  return under(job, variant, await selector.all());
}

/** Undefined if these tests cannot be picked out. The run may still miss one, so look for each in its results. */
export async function onlyTests(job: Job, variant: Variant, tests: readonly TestRef[]): Promise<Variant | undefined> {
  const selector = await selectorFor({ ...job, commit: variant.commit });
  const selection = await selector.only(tests);
  if (!selection?.files.length) return selection && under(job, variant, selection);
  const edits = { parent: variant.commit, files: selection.files, message: 'receipt-check: only some of the tests' };
  const made = await unlessCannotCheck(makeCommit(job.repository, edits));
  return made && under(job, { ...variant, commit: made.commit }, selection);
}

/** Undefined unless the run would have all that the main run had of these files. */
export async function onlyFiles(job: Job, variant: Variant, paths: readonly string[]): Promise<Variant | undefined> {
  // Shards would divide fewer files in another way. And no runner selects the tests in a source file by that file.
  if (job.shard || !paths.every(pathMatcher(job.policy['test-files']))) return undefined;
  const tests = paths.map((file) => ({ file, name: '' }));
  return onlyTests(job, variant, tests);
}

function under({ policy, env, log }: Job, variant: Variant, selection: Selection): Variant {
  const { command = policy.command } = selection;
  return { ...variant, under: { policy: { ...policy, command }, env: { ...env, ...selection.env }, log } };
}
